#include "compiler/regalloc/live_intervals.h"

#include <algorithm>
#include <bit>
#include <numeric>
#include <utility>

#include "libdexfile/base/check.h"

namespace hexart::compiler {
namespace {

// Coalescing costs time in proportion to a bundle's ranges, so a bundle stops growing at this many.
constexpr size_t kMaxBundleRanges = 512;

// Calls `visit(phi, input)` for the values that flow from the end of a block into phis.
template <typename Visit>
void for_each_phi_input(const MachineFunction& function, uint32_t index, Visit visit) {
  const MachineBlock& block = function.blocks[index];
  if (block.successors.size() != 1) return;
  for (const Phi& phi : function.blocks[block.successors[0]].phis) visit(phi, phi.inputs[block.phi_input]);
}

}  // namespace

bool overlap(std::span<const LiveRange> a, std::span<const LiveRange> b) {
  if (a.size() > b.size()) std::swap(a, b);
  auto other = b.begin();
  for (const LiveRange range : a) {
    other = std::partition_point(other, b.end(), [&](LiveRange candidate) { return candidate.to <= range.from; });
    if (other == b.end()) return false;
    if (other->from < range.to) return true;
  }
  return false;
}

void merge_into(std::vector<LiveRange>& ranges, std::span<const LiveRange> more) {
  size_t old = ranges.size();
  ranges.resize(old + more.size());
  for (size_t out = ranges.size(), left = more.size(); left > 0;) {
    ranges[--out] = old > 0 && ranges[old - 1].from > more[left - 1].from ? ranges[--old] : more[--left];
  }
}

LiveIntervals::LiveIntervals(const MachineFunction& function, Detail detail) : function_(function) {
  find_definitions();
  find_reads();
  if (detail == Detail::all) find_uses();
  build_ranges(detail);
  if (detail == Detail::all) coalesce_phis();
}

void LiveIntervals::find_definitions() {
  block_of_.resize(function_.insts.size());
  definitions_.assign(function_.vregs.size(), kNoIndex);
  for (uint32_t index = 0; index < function_.blocks.size(); ++index) {
    const MachineBlock& block = function_.blocks[index];
    for (const Phi& phi : block.phis) definitions_[phi.result] = block.first;
    for (uint32_t inst = block.first; inst < block.end; ++inst) {
      block_of_[inst] = index;
      for (const Operand& def : function_.insts[inst].defs()) definitions_[def.vreg] = inst;
    }
  }
}

void LiveIntervals::find_uses() {
  uses_ = Table<UsePoint>(function_.vregs.size(), [&](auto add) {
    for (uint32_t index = 0; index < function_.blocks.size(); ++index) {
      const MachineBlock& block = function_.blocks[index];
      for (uint32_t inst = block.first; inst < block.end; ++inst) {
        for (const Operand& use : function_.insts[inst].uses()) {
          if (use.is_allocated())
            add(use.vreg, UsePoint{inst, use.policy == Policy::fixed ? use.location.reg() : kNoReg});
        }
      }
      for_each_phi_input(function_, index, [&](const Phi&, VReg input) {
        if (!function_.vregs[input].is_rematerialized()) add(input, UsePoint{block.end - 1, kNoReg});
      });
    }
  });
}

void LiveIntervals::find_reads() {
  latest_read_.assign(function_.vregs.size(), kNoIndex);
  reads_.reserve(2 * function_.vregs.size());
  for (uint32_t index = 0; index < function_.blocks.size(); ++index) {
    const auto add = [&](VReg vreg, Position position) {
      uint32_t& latest = latest_read_[vreg];
      if (latest != kNoIndex && reads_[latest].block == index) {
        reads_[latest].position = std::max(reads_[latest].position, position);
      } else {
        reads_.push_back({index, position, latest});
        latest = reads_.size() - 1;
      }
    };
    const MachineBlock& block = function_.blocks[index];
    for (uint32_t at = block.first; at < block.end; ++at) {
      const Inst& inst = function_.insts[at];
      for (const Operand& use : inst.uses()) {
        if (use.is_allocated()) add(use.vreg, read_position(at) - (use.policy == Policy::fixed ? 1 : 0));
      }
      for (const uint32_t safepoint : {inst.safepoint, inst.null_check}) {
        for (const VReg value : function_.state_values(safepoint)) add(value, state_position(function_, at, safepoint));
      }
    }
    for_each_phi_input(function_, index, [&](const Phi&, VReg input) { add(input, exit_position(block)); });
  }
}

void LiveIntervals::build_ranges(Detail detail) {
  live_to_.assign(function_.blocks.size(), 0);
  is_live_in_.assign(function_.blocks.size() / 64 + 1, 0);
  range_starts_.reserve(function_.vregs.size() + 1);
  ranges_.reserve(2 * function_.vregs.size());
  for (VReg vreg = 0; vreg < function_.vregs.size(); ++vreg) {
    range_starts_.push_back(ranges_.size());
    if (function_.vregs[vreg].is_rematerialized()) {
      if (detail == Detail::all) add_rematerialized_ranges(vreg);
    } else if (definitions_[vreg] != kNoIndex) {
      add_computed_ranges(vreg);
    } else {
      HEXART_CHECK(latest_read_[vreg] == kNoIndex);
    }
  }
  range_starts_.push_back(ranges_.size());
}

void LiveIntervals::append_range(VReg vreg, LiveRange range) {
  while (ranges_.size() > range_starts_[vreg] && ranges_.back().to >= range.from) {
    range = {std::min(range.from, ranges_.back().from), std::max(range.to, ranges_.back().to)};
    ranges_.pop_back();
  }
  ranges_.push_back(range);
}

// Walks from each use back to the definition, which needs no fixed point and suits irreducible loops.
void LiveIntervals::add_computed_ranges(VReg vreg) {
  const Position start = write_position(definitions_[vreg]);
  const uint32_t home = block_of_[definitions_[vreg]];
  uint32_t last_block = home;
  const auto reach = [&](uint32_t block, Position last) {
    if (live_to_[block] == 0) {
      HEXART_CHECK(block > home);
      is_live_in_[block / 64] |= uint64_t{1} << block % 64;
      last_block = std::max(last_block, block);
      worklist_.push_back(block);
    }
    live_to_[block] = std::max(live_to_[block], last + 1);
  };
  live_to_[home] = start + 1;
  for (uint32_t read = latest_read_[vreg]; read != kNoIndex; read = reads_[read].earlier)
    reach(reads_[read].block, reads_[read].position);
  while (!worklist_.empty()) {
    const MachineBlock& block = function_.blocks[worklist_.back()];
    worklist_.pop_back();
    for (const uint32_t before : block.predecessors) reach(before, exit_position(function_.blocks[before]));
  }

  LiveRange range{start, std::exchange(live_to_[home], 0)};
  for (uint32_t word = home / 64; word <= last_block / 64; ++word) {
    for (uint64_t& bits = is_live_in_[word]; bits != 0; bits &= bits - 1) {
      const uint32_t block = 64 * word + std::countr_zero(bits);
      if (const Position from = read_position(function_.blocks[block].first); from != range.to) {
        ranges_.push_back(range);
        range.from = from;
      }
      range.to = std::exchange(live_to_[block], 0);
    }
  }
  ranges_.push_back(range);
}

// A constant is worth a register throughout a loop that uses it, and otherwise only within a block.
void LiveIntervals::add_rematerialized_ranges(VReg vreg) {
  for (const UsePoint use : uses_[vreg]) {
    if (use.fixed != kNoReg) continue;
    const MachineBlock& block = function_.blocks[block_of_[use.inst]];
    if (block.loop == kNoIndex) {
      append_range(vreg, {entry_position(block) + 1, write_position(use.inst)});
    } else {
      const MachineLoop& loop = function_.loops[block.loop];
      append_range(vreg, {read_position(function_.blocks[loop.header].first),
                          read_position(function_.blocks[loop.end - 1].end)});
    }
  }
}

Position LiveIntervals::live_until(VReg vreg, Position position) const {
  const std::span<const LiveRange> all = ranges(vreg);
  const auto range = std::partition_point(all.begin(), all.end(), [&](LiveRange r) { return r.to <= position; });
  return range != all.end() && range->from <= position ? range->to : 0;
}

std::span<const UsePoint> LiveIntervals::uses_from(VReg vreg, uint32_t inst) const {
  const std::span<const UsePoint> all = uses_[vreg];
  return {std::partition_point(all.begin(), all.end(), [&](UsePoint use) { return use.inst < inst; }), all.end()};
}

std::span<const LiveRange> LiveIntervals::bundle_ranges(VReg bundle) const {
  return merged_index_[bundle] == kNoIndex ? ranges(bundle) : merged_ranges_[merged_index_[bundle]];
}

void LiveIntervals::coalesce_phis() {
  bundles_.resize(function_.vregs.size());
  std::iota(bundles_.begin(), bundles_.end(), 0);
  merged_index_.assign(function_.vregs.size(), kNoIndex);

  struct Copy {
    float frequency;
    VReg result;
    VReg input;
  };
  std::vector<Copy> copies;
  for (uint32_t block = 0; block < function_.blocks.size(); ++block) {
    for_each_phi_input(function_, block, [&](const Phi& phi, VReg input) {
      const VirtualRegister& value = function_.vregs[input];
      if (value.origin == VirtualRegister::Origin::computed && value.type == function_.vregs[phi.result].type) {
        copies.push_back({function_.blocks[block].frequency, phi.result, input});
      }
    });
  }
  std::stable_sort(copies.begin(), copies.end(), [](Copy a, Copy b) { return a.frequency > b.frequency; });
  for (const Copy copy : copies) try_to_coalesce(find_bundle(copy.result), find_bundle(copy.input));
  for (VReg vreg = 0; vreg < bundles_.size(); ++vreg) bundles_[vreg] = find_bundle(vreg);
}

VReg LiveIntervals::find_bundle(VReg vreg) {
  while (bundles_[vreg] != vreg) vreg = bundles_[vreg] = bundles_[bundles_[vreg]];
  return vreg;
}

void LiveIntervals::try_to_coalesce(VReg a, VReg b) {
  if (bundle_ranges(a).size() < bundle_ranges(b).size()) std::swap(a, b);
  if (a == b || bundle_ranges(a).size() > kMaxBundleRanges || overlap(bundle_ranges(a), bundle_ranges(b))) return;
  if (merged_index_[a] == kNoIndex) {
    merged_index_[a] = merged_ranges_.size();
    merged_ranges_.emplace_back(ranges(a).begin(), ranges(a).end());
  }
  merge_into(merged_ranges_[merged_index_[a]], bundle_ranges(b));
  bundles_[b] = a;
}

}  // namespace hexart::compiler
