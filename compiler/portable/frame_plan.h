// Decides which values lie in which frame slots at each safepoint. LLVM cannot say where it keeps a value, so the code
// itself stores all that the runtime needs: the live references, and the values of the frame state.
//
// A value with a *home* is stored once, where it is defined. Any other is stored before each safepoint that needs it,
// in slots that all safepoints share. Each gets whichever costs the fewer stores at run time.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "compiler/ir/graph.h"

namespace hexart::compiler::portable {

struct SavedValue {
  Node* value;
  uint32_t offset;  // In bytes, from the first slot.
};

// Whether a safepoint's code goes on afterwards, so that the collector's changes matter to it.
inline bool resumes(const Node* safepoint) { return !safepoint->is(Op::Guard) && !safepoint->is(Op::Deoptimize); }

class FramePlan {
 public:
  explicit FramePlan(Graph& graph);

  // A method that calls no other cannot recurse, and needs no StackCheck.
  bool is_safepoint(const Node* node) const;
  std::span<const SavedValue> saved_at(const Node* safepoint) const { return saved_[safepoint->id()]; }
  std::optional<uint32_t> home_of(const Node* value) const { return values_[value->id()].home; }
  // Whether it is read from its slot again after a safepoint. A reference may have moved, and what a call's frame state
  // holds would otherwise be spilled a second time.
  bool is_reloaded(const Node* value) const { return values_[value->id()].is_reloaded; }

  uint32_t add_slot(Type type) { return take_slot(size_, type); }
  uint32_t size() const { return size_; }

 private:
  struct Facts {
    float stores = 0;  // How often it would be stored without a home.
    bool is_reloaded = false;
    std::optional<uint32_t> home;
  };

  void find_saved_values();
  void assign_slots();
  uint32_t take_slot(uint32_t& end, Type type) const;

  Graph& graph_;
  const bool makes_calls_;
  std::vector<Node*> safepoints_;
  std::vector<std::vector<SavedValue>> saved_;  // Both by id.
  std::vector<Facts> values_;
  uint32_t size_ = 0;
};

}  // namespace hexart::compiler::portable
