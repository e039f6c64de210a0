#include "compiler/passes/memory.h"

namespace hexart::compiler {

void WriteSet::add(Alias alias) {
  constexpr size_t kMaxAliases = 64;
  if (may_change(alias)) return;
  aliases_.push_back(alias);
  everything_ = alias == kAliasAny || aliases_.size() > kMaxAliases;
}

std::vector<WriteSet> WriteSet::of_loops(const LoopForest& forest) {
  std::vector<WriteSet> sets(forest.loops().size());
  for (const Loop* loop : forest.loops()) {
    WriteSet& set = sets[loop->index];
    for (const Block* block : loop->blocks) {
      if (forest.loop_of(block) != loop || set.everything_) continue;
      for (const Node* node : block->nodes()) {
        if (node->has_effect(kClobbers)) set.add(kAliasAny);
        if (node->has_effect(kWrites)) set.add(node->alias());
      }
    }
    if (loop->parent == nullptr) continue;
    for (const Alias alias : set.aliases_) sets[loop->parent->index].add(alias);
    sets[loop->parent->index].everything_ |= set.everything_;
  }
  return sets;
}

}  // namespace hexart::compiler
