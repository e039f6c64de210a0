// Where each virtual register is live and used, along the function's instructions in allocation order.
#pragma once

#include <span>
#include <vector>

#include "compiler/codegen/machine_ir.h"

namespace hexart::compiler {

// An instruction has two positions: it reads at the first and writes at the second. The moves that the allocator puts
// before it read at the position before those, and so does a fixed input, which is the target of such a move.
using Position = uint32_t;

constexpr Position read_position(uint32_t inst) { return 2 * inst; }
constexpr Position write_position(uint32_t inst) { return 2 * inst + 1; }
inline Position entry_position(const MachineBlock& block) { return write_position(block.first); }
inline Position exit_position(const MachineBlock& block) { return write_position(block.end - 1); }

// A safepoint that returns needs its frame state afterwards, to deoptimize.
inline Position state_position(const MachineFunction& function, uint32_t inst, uint32_t safepoint) {
  return function.safepoints[safepoint].returns ? write_position(inst) : read_position(inst);
}

// The positions [from, to).
struct LiveRange {
  Position from;
  Position to;
};

// A use that gains from a register. Frame states keep a value alive but are not uses.
struct UsePoint {
  uint32_t inst;
  Reg fixed;  // Or `kNoReg`.
};

// Lists of items for consecutive keys, in one array.
template <typename T>
class Table {
 public:
  Table() = default;

  // `for_each(add)` must call `add(key, item)` for every item, the same way each time.
  template <typename ForEach>
  Table(size_t key_count, ForEach for_each) : starts_(key_count + 2) {
    for_each([&](uint32_t key, const T&) { ++starts_[key + 2]; });
    for (size_t i = 2; i < starts_.size(); ++i) starts_[i] += starts_[i - 1];
    items_.resize(starts_.back());
    for_each([&](uint32_t key, const T& item) { items_[starts_[key + 1]++] = item; });
  }

  std::span<const T> operator[](uint32_t key) const {
    return {items_.data() + starts_[key], items_.data() + starts_[key + 1]};
  }

 private:
  std::vector<uint32_t> starts_;
  std::vector<T> items_;
};

bool overlap(std::span<const LiveRange> a, std::span<const LiveRange> b);
// Adds the sorted `more` to the sorted `ranges`, which it must not overlap.
void merge_into(std::vector<LiveRange>& ranges, std::span<const LiveRange> more);

class LiveIntervals {
 public:
  // With `ranges` there are no uses, no bundles, and no ranges of rematerialized values.
  enum class Detail : uint8_t { ranges, all };

  explicit LiveIntervals(const MachineFunction& function, Detail detail = Detail::all);

  // Sorted and disjoint. A rematerialized value is "live" only where keeping it in a register can pay.
  std::span<const LiveRange> ranges(VReg vreg) const {
    return {ranges_.data() + range_starts_[vreg], ranges_.data() + range_starts_[vreg + 1]};
  }
  // The end of the range that holds `position`, or 0 if there is none.
  Position live_until(VReg vreg, Position position) const;
  bool is_live(VReg vreg, Position position) const { return live_until(vreg, position) != 0; }

  // The uses from `inst` on.
  std::span<const UsePoint> uses_from(VReg vreg, uint32_t inst) const;
  std::span<const UsePoint> uses_before(VReg vreg, uint32_t inst) const {
    return {uses_[vreg].data(), uses_from(vreg, inst).data()};
  }
  // For a phi, its block's `Begin`. `kNoIndex` for a rematerialized value.
  uint32_t definition(VReg vreg) const { return definitions_[vreg]; }
  uint32_t block_of(uint32_t inst) const { return block_of_[inst]; }

  // Phis are coalesced with their inputs, the most frequent first, into bundles of values that are never live together.
  // A bundle shares a spill slot and prefers one register. It is named by one of its members.
  VReg bundle(VReg vreg) const { return bundles_[vreg]; }
  std::span<const LiveRange> bundle_ranges(VReg bundle) const;
  bool is_coalesced(VReg vreg) const { return merged_index_[bundles_[vreg]] != kNoIndex; }

 private:
  // The last position in one block at which a value is needed, by a use or a frame state.
  struct Read {
    uint32_t block;
    Position position;
    uint32_t earlier;  // The same value's, in another block.
  };

  void find_definitions();
  void find_uses();
  void find_reads();
  void build_ranges(Detail detail);
  void add_computed_ranges(VReg vreg);
  void add_rematerialized_ranges(VReg vreg);
  void append_range(VReg vreg, LiveRange range);
  void coalesce_phis();
  VReg find_bundle(VReg vreg);
  void try_to_coalesce(VReg a, VReg b);

  const MachineFunction& function_;
  std::vector<uint32_t> block_of_;
  std::vector<uint32_t> definitions_;
  Table<UsePoint> uses_;
  std::vector<Read> reads_;
  std::vector<uint32_t> latest_read_;
  std::vector<uint32_t> range_starts_;
  std::vector<LiveRange> ranges_;
  std::vector<VReg> bundles_;
  std::vector<uint32_t> merged_index_;
  std::vector<std::vector<LiveRange>> merged_ranges_;

  // While one value's ranges are built: the blocks where it is live, and how far into each (0 elsewhere).
  std::vector<uint64_t> is_live_in_;
  std::vector<Position> live_to_;
  std::vector<uint32_t> worklist_;
};

}  // namespace hexart::compiler
