// The collector finds references from old objects to young ones by the cards that stores have marked.
#include <vector>

#include "compiler/lower/lowering.h"

namespace hexart::compiler {
namespace {

bool stores_reference(const Node* node) {
  return is_access(node->op()) && !node->is(Op::Load) && node->memory() == MemoryType::Ref;
}

// No card mark is needed for a static field, which is a root, or for null.
bool may_need_mark(const Node* store) {
  return !store->has(kNoBarrier) && store->base()->type() == Type::Ref && !store->stored_value()->is_null();
}

void mark_card(Graph& graph, Environment& environment, Node* store) {
  Builder b = Builder::before(graph, store->next());
  Node* slot = b.binary_imm(Op::Add, b.to_word(store->base()), store->offset());
  if (store->index() != nullptr) slot = b.add(slot, b.binary_imm(Op::Shl, b.to_word(store->index()), store->shift()));
  b.store(vm_access(MemoryType::U8, 0), b.meta(environment.card_table_address()),
          b.binary_imm(Op::UShr, slot, kCardShift), b.i32(kDirtyCard));
}

}  // namespace

void insert_card_marks(Graph& graph, Environment& environment) {
  // For the end of each block: the object that was allocated after the latest safepoint. It needs no mark yet.
  std::vector<const Node*> fresh_at_end(graph.block_count());
  for (const Block* block : graph.blocks()) {
    const Node* fresh = block->predecessor_count() != 0 ? fresh_at_end[block->predecessor(0)->id()] : nullptr;
    for (const Block* predecessor : block->predecessors()) {
      if (fresh_at_end[predecessor->id()] != fresh) fresh = nullptr;
    }
    for (Node* node : block->nodes()) {
      if (node->has_effect(kSafepointBit)) fresh = node->is(Op::NewInstance) || node->is(Op::NewArray) ? node : nullptr;
      if (!stores_reference(node)) continue;
      if (may_need_mark(node) && node->base()->unrefined() != fresh) mark_card(graph, environment, node);
      node->add_flags(kNoBarrier);
    }
    fresh_at_end[block->id()] = fresh;
  }
}

}  // namespace hexart::compiler
