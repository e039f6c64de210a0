#include "compiler/passes/memory.h"

#include "compiler/passes/rewriter.h"

namespace hexart::compiler {
namespace {

bool has_own_identity(const Node* object) { return is_allocation(object) || object->is(Op::Object); }

// The variable part of the index, and the distance in bytes from where that points.
std::pair<const Node*, int64_t> split(const Location& location) {
  constexpr int64_t kNear = 1 << 16;  // No wrap-around can make indices this close equal.
  const Node* index = location.index;
  if (index == nullptr || !has_constant_operand(index, Op::Add)) return {index, location.offset};
  const int64_t distance = index->input(1)->imm();
  if (distance < -kNear || distance > kNear) return {index, location.offset};
  return {index->input(0)->unrefined(), location.offset + distance * (int64_t{1} << location.shift)};
}

}  // namespace

Location Location::of(const Node* access) {
  const Type type = access->is(Op::Load) ? access->type() : access->stored_value()->type();
  return {access->base()->unrefined(),
          access->index() != nullptr ? access->index()->unrefined() : nullptr,
          access->offset(),
          access->alias(),
          static_cast<uint8_t>(access->shift()),
          static_cast<uint8_t>(is_vector(type) ? byte_size(type) : byte_size(access->memory()))};
}

bool Location::may_overlap(const Location& other) const {
  if (alias != other.alias) return false;
  if (base != other.base && has_own_identity(base) && has_own_identity(other.base)) return false;
  // Whichever objects they are in, accesses at different distances from the same index do not meet.
  const auto [variable, start] = split(*this);
  const auto [other_variable, other_start] = split(other);
  if (variable != other_variable || shift != other.shift || base->type() != Type::Ref) return true;
  return start < other_start + other.size && other_start < start + size;
}

bool looks_without_keeping(const Use& use) {
  const Node* user = use.user();
  switch (user->op()) {
    case Op::Load:
    case Op::Store:
      return use.index() == 0 && user->index() == nullptr &&
             (user->alias() >= kFirstFieldAlias || user->alias() == array_alias(user->memory()));
    case Op::Pi:
    case Op::Compare:
    case Op::LoadClass:
    case Op::InstanceOf:
    case Op::Fence:
    case Op::KeepAlive:
    case Op::MonitorEnter:
    case Op::MonitorExit: return true;
    default: return false;
  }
}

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
