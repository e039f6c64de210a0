#include "compiler/regalloc/spills.h"

#include <algorithm>
#include <functional>

#include "compiler/regalloc/allocation.h"

namespace hexart::compiler {
namespace {

// A type for each class of slots. References come first in the frame, which keeps the stack maps' bitmaps short.
constexpr Type kSlotClasses[] = {Type::Ref, Type::I32, Type::I64, Type::V128, Type::V256, Type::V512};

Type slot_class_of(Type type) {
  if (type == Type::F32) return Type::I32;
  return type == Type::F64 ? Type::I64 : type;
}

// Slots of one class, for bundles that come in the order in which they start.
class SlotPool {
 public:
  explicit SlotPool(Position cold_start) : cold_start_(cold_start) {}

  // Returns the number of a slot that is free throughout `ranges`.
  uint32_t take(std::span<const LiveRange> ranges) {
    const auto first_cold = std::ranges::partition_point(ranges, [&](LiveRange r) { return r.from < cold_start_; });
    const std::span<const LiveRange> hot(ranges.begin(), first_cold);
    const std::span<const LiveRange> cold(first_cold, ranges.end());
    const auto is_free = [&](uint32_t slot) {
      return !overlap(slots_[slot].hot, ranges) && !overlap(slots_[slot].cold, ranges);
    };
    const auto last_tried = by_end_.begin() + static_cast<ptrdiff_t>(std::min(by_end_.size(), kSlotsToTry));
    auto found = std::find_if(by_end_.begin(), last_tried, is_free);
    if (found == last_tried) {
      found = by_end_.insert(by_end_.begin(), slots_.size());
      slots_.emplace_back();
    }
    const uint32_t number = *found;
    Slot& slot = slots_[number];
    merge_into(slot.hot, hot);
    merge_into(slot.cold, cold);
    slot.end = std::max(slot.end, (hot.empty() ? cold : hot).back().to);
    std::rotate(found, found + 1,
                std::partition_point(found + 1, by_end_.end(), [&](uint32_t it) { return slots_[it].end < slot.end; }));
    return number;
  }

 private:
  // A bundle tries only so many of the slots that come free first, which bounds the search in a huge method.
  static constexpr size_t kSlotsToTry = 32;

  // Most values live on into cold blocks. With those ranges apart, both lists grow at their ends.
  struct Slot {
    std::vector<LiveRange> hot;
    std::vector<LiveRange> cold;
    Position end = 0;  // Of its bundles' lives, not counting the cold parts of those that start hot.
  };

  const Position cold_start_;
  std::vector<Slot> slots_;
  std::vector<uint32_t> by_end_;
};

}  // namespace

Spills::Spills(const MachineFunction& function, const LiveIntervals& intervals, const Assignment& assignment)
    : function_(function), intervals_(intervals), assignment_(assignment), plans_(function.vregs.size()) {
  number_dominator_tree();
  for (VReg vreg = 0; vreg < plans_.size(); ++vreg) {
    if (intervals.definition(vreg) == kNoIndex) continue;
    if (assignment.reg_at(vreg, write_position(intervals.definition(vreg))) == kNoReg) {
      plans_[vreg].kind = Kind::born_in_slot;
      continue;
    }
    find_evictions(vreg);
    if (plans_[vreg].common_dominator != kNoIndex) place_store(vreg);
  }
}

void Spills::number_dominator_tree() {
  const std::vector<MachineBlock>& blocks = function_.blocks;
  tree_size_.assign(blocks.size(), 1);
  for (size_t block = blocks.size() - 1; block > 0; --block) tree_size_[blocks[block].dominator] += tree_size_[block];
  tree_position_.assign(blocks.size(), 0);
  std::vector<uint32_t> numbered(blocks.size(), 1);
  for (size_t block = 1; block < blocks.size(); ++block) {
    const uint32_t parent = blocks[block].dominator;
    tree_position_[block] = tree_position_[parent] + numbered[parent];
    numbered[parent] += tree_size_[block];
  }
}

void Spills::find_evictions(VReg vreg) {
  const Assignment::Segments& segments = assignment_.segments[vreg];
  const std::span<const LiveRange> ranges = intervals_.ranges(vreg);
  const auto same_span = [](Segment segment, LiveRange range) {
    return segment.from == range.from && segment.to == range.to;
  };
  if (std::equal(segments.begin(), segments.end(), ranges.begin(), ranges.end(), same_span)) return;

  const auto in_slot = [&](Position at) {
    return assignment_.reg_at(vreg, at) == kNoReg && intervals_.is_live(vreg, at);
  };
  for (const Segment segment : segments) {
    uint32_t block = intervals_.block_of(segment.from / 2);
    for (; block < function_.blocks.size() && exit_position(function_.blocks[block]) < segment.to; ++block) {
      const auto& successors = function_.blocks[block].successors;
      for (const uint32_t next : successors) {
        const Position start = read_position(function_.blocks[next].first);
        if ((start < segment.from || start >= segment.to) && in_slot(start))
          note_eviction(vreg, successors.size() == 1 ? block : next);
      }
    }
    const bool ends_inside = block < function_.blocks.size() && segment.to > entry_position(function_.blocks[block]);
    if (ends_inside && in_slot(segment.to)) note_eviction(vreg, block);
  }
}

void Spills::note_eviction(VReg vreg, uint32_t block) {
  Plan& plan = plans_[vreg];
  plan.eviction_frequency += function_.blocks[block].frequency;
  if (plan.common_dominator == kNoIndex) plan.common_dominator = block;
  while (!dominates(plan.common_dominator, block))
    plan.common_dominator = function_.blocks[plan.common_dominator].dominator;
}

// The single store goes in the rarest block between the definition and the evictions.
void Spills::place_store(VReg vreg) {
  Plan& plan = plans_[vreg];
  plan.inst = intervals_.definition(vreg);
  const uint32_t home = intervals_.block_of(plan.inst);
  float frequency = function_.blocks[home].frequency;
  for (uint32_t index = plan.common_dominator; index != home; index = function_.blocks[index].dominator) {
    const MachineBlock& block = function_.blocks[index];
    if (block.frequency < 0.99F * frequency && assignment_.reg_at(vreg, entry_position(block)) != kNoReg) {
      frequency = block.frequency;
      plan.inst = block.first;
    }
  }
  // A single store also serves the phis that share the slot, and is smaller.
  plan.kind = plan.eviction_frequency < 0.8F * frequency ? Kind::at_evictions : Kind::once;
}

bool Spills::is_slot_current(VReg vreg, uint32_t block) const {
  const Plan& plan = plans_[vreg];
  return plan.kind == Kind::born_in_slot ||
         (plan.kind == Kind::once && dominates(intervals_.block_of(plan.inst), block));
}

uint32_t Spills::assign_slots(uint32_t offset, std::vector<Location>& homes) const {
  std::vector<VReg> spilled;
  for (VReg vreg = 0; vreg < plans_.size(); ++vreg) {
    const bool computed = function_.vregs[vreg].origin == VirtualRegister::Origin::computed;
    if (computed && plans_[vreg].kind != Kind::never) spilled.push_back(vreg);
  }
  const auto class_of = [&](VReg vreg) { return slot_class_of(function_.vregs[vreg].type); };
  const auto start_of = [&](VReg vreg) { return intervals_.bundle_ranges(intervals_.bundle(vreg)).front().from; };
  std::ranges::sort(spilled, {}, [&](VReg vreg) { return std::pair(start_of(vreg), vreg); });

  const auto first_cold = std::ranges::partition_point(function_.blocks, std::not_fn(&MachineBlock::cold));
  const Position cold_start = read_position(first_cold[-1].end);
  for (const Type kind : kSlotClasses) {
    SlotPool pool(cold_start);
    const uint32_t base = aligned_slot(offset, kind);
    for (const VReg vreg : spilled) {
      if (class_of(vreg) != kind) continue;
      const VReg bundle = intervals_.bundle(vreg);
      if (!homes[bundle].is_slot()) {
        homes[bundle] = {Location::Kind::slot, base + pool.take(intervals_.bundle_ranges(bundle)) * byte_size(kind)};
        offset = std::max(offset, homes[bundle].index + byte_size(kind));
      }
      homes[vreg] = homes[bundle];
    }
  }
  return offset;
}

}  // namespace hexart::compiler
