// What the tests on the way to a block say about values, and what follows from that.
#pragma once

#include <optional>
#include <vector>

#include "compiler/ir/dominators.h"
#include "compiler/ir/facts.h"
#include "compiler/ir/loops.h"

namespace hexart::compiler {

class PathFacts {
 public:
  // Where the facts behind an answer come from.
  struct Support {
    Block* block = nullptr;  // They all hold at its end. Null if none was needed.
    Node* guard = nullptr;   // The guard that gave the only one, if so.
  };

  // Loops must be normalized.
  explicit PathFacts(Graph& graph);

  // Blocks must come in the dominator tree's preorder. Learns what leads into the block.
  void enter(Block* block);
  // For the rest of the current block, and the blocks that it dominates.
  void learn(Node* condition, bool truth, Node* guard = nullptr);

  std::optional<bool> decide(Node* condition);
  bool is_non_negative(Node* value);
  // Of the latest answer.
  Support support() const;

 private:
  // Either `value cond other`, or, without an `other`, a TypeFact.
  struct Fact {
    Node* other;
    Block* block;
    Node* guard;
    TypeFact type;
    uint32_t next;  // About the same value; 0 ends the list.
    Cond cond;
  };

  void add(Node* value, Fact fact);
  void add_relation(Cond cond, Node* a, Node* b, Node* guard);
  void learn_compare(Cond cond, Node* a, Node* b, Node* guard);
  void learn_inductions(const Loop& loop);
  uint32_t first_fact(const Node* value);
  void rely_on(uint32_t fact);
  void begin_question();

  std::optional<bool> decide_condition(Node* condition);
  std::optional<bool> decide_compare(Cond cond, Node* a, Node* b);
  std::optional<bool> recall(Cond cond, Node* a, Node* b);
  std::optional<bool> decide_integers(Cond cond, Node* a, Node* b);
  TypeFact type_of(Node* object);
  Range range(Node* value, int depth);
  bool is_at_most(Node* a, Node* b, int64_t slack, int depth);
  bool definition_is_at_most(Node* a, Node* b, int64_t slack, int depth);
  bool is_at_most_definition(Node* a, Node* b, int64_t slack, int depth);

  Graph& graph_;
  const DominatorTree& dominators_;
  const LoopForest& loops_;
  Block* block_ = nullptr;
  std::vector<Fact> facts_;
  std::vector<uint32_t> heads_;  // By node.
  uint32_t earliest_used_ = 0;
  uint32_t latest_used_ = 0;
  int budget_ = 0;  // The steps left for this question.
};

}  // namespace hexart::compiler
