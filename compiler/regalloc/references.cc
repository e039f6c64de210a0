#include "compiler/regalloc/references.h"

#include <algorithm>

namespace hexart::compiler {
namespace {

class ReferenceFinder {
 public:
  ReferenceFinder(const MachineFunction& function, const LiveIntervals& intervals,
                  FunctionRef<bool(VReg, uint32_t)> is_slot_current, Allocation& result)
      : function_(function), intervals_(intervals), is_slot_current_(is_slot_current), result_(result) {}

  void run() {
    result_.references.resize(function_.safepoints.size());
    std::vector<uint32_t> returning;
    for (uint32_t at = 0; at < function_.insts.size(); ++at) {
      const Inst& inst = function_.insts[at];
      for (const uint32_t safepoint : {inst.safepoint, inst.null_check}) {
        if (safepoint == kNoIndex) continue;
        if (function_.safepoints[safepoint].returns) {
          returning.push_back(at);
          continue;
        }
        for (const VReg vreg : function_.state_values(safepoint)) {
          if (function_.vregs[vreg].type == Type::Ref) report(safepoint, result_.locate(vreg, read_position(at)));
        }
      }
    }
    for (VReg vreg = 0; vreg < function_.vregs.size(); ++vreg) {
      const VirtualRegister& value = function_.vregs[vreg];
      if (value.type == Type::Ref && value.origin != VirtualRegister::Origin::constant) report_across(vreg, returning);
    }
  }

 private:
  // A reference that is both in a register and in its slot is reported in both, since the object may move.
  void report_across(VReg vreg, const std::vector<uint32_t>& safepoint_insts) {
    const Assignment::Segments& segments = result_.assignment.segments[vreg];
    auto segment = segments.begin();
    auto at = safepoint_insts.begin();
    for (const LiveRange range : intervals_.ranges(vreg)) {
      const uint32_t first = (range.from + 1) / 2;
      if (at != safepoint_insts.end() && *at < first) at = std::lower_bound(at, safepoint_insts.end(), first);
      for (; at != safepoint_insts.end() && write_position(*at) < range.to; ++at) {
        const uint32_t safepoint = function_.insts[*at].safepoint;
        while (segment != segments.end() && segment->to <= write_position(*at)) ++segment;
        const bool has_register = segment != segments.end() && segment->from <= write_position(*at);
        const Location place = has_register ? Location::of_reg(segment->reg) : result_.homes[vreg];
        report(safepoint, place);
        if (place.is_reg() && is_slot_current_(vreg, intervals_.block_of(*at))) report(safepoint, result_.homes[vreg]);
      }
    }
  }

  void report(uint32_t safepoint, Location place) {
    if (place.is_reg()) result_.references[safepoint].registers |= set_of(place.reg());
    if (place.is_slot()) result_.references[safepoint].slots.push_back(place.index);
  }

  const MachineFunction& function_;
  const LiveIntervals& intervals_;
  FunctionRef<bool(VReg, uint32_t)> is_slot_current_;
  Allocation& result_;
};

}  // namespace

void find_references(const MachineFunction& function, const LiveIntervals& intervals,
                     FunctionRef<bool(VReg, uint32_t)> is_slot_current, Allocation& allocation) {
  ReferenceFinder(function, intervals, is_slot_current, allocation).run();
}

}  // namespace hexart::compiler
