#include "compiler/codegen/null_checks.h"

#include <algorithm>

namespace hexart::compiler {
namespace {

// No process maps its first page.
constexpr int32_t kUnmappedBytes = 4096;
constexpr uint32_t kMaxDistance = 8;

// The object that a Guard checks for null, or `kNoIndex`.
VReg checked_object(const MachineFunction& function, const Inst& inst) {
  if (inst.op != MachineOp::Guard || inst.type != Type::Ref || inst.cond != Cond::ne) return kNoIndex;
  if (inst.has_address || inst.null_check != kNoIndex) return kNoIndex;
  const VirtualRegister& other = function.vregs[inst.input(1).vreg];
  return other.origin == VirtualRegister::Origin::constant && other.payload == 0 ? inst.input(0).vreg : kNoIndex;
}

bool faults_on_null(const Inst& inst, VReg object) {
  return inst.has_address && inst.op != MachineOp::Address && !is_atomic(inst.op) && inst.base().vreg == object &&
         inst.index().policy == Policy::unused && inst.address.offset >= 0 && inst.address.offset < kUnmappedBytes;
}

// Whether the instruction may run, to no effect, though the check before it has failed.
bool may_precede_check(const Inst& inst, VReg object) {
  const bool only_computes = inst.op <= MachineOp::Select || inst.op == MachineOp::Load ||
                             (inst.op >= MachineOp::Copy && inst.op <= MachineOp::ClearLowestBit);
  const auto uses = inst.uses();
  return only_computes &&
         std::none_of(uses.begin(), uses.end(), [&](const Operand& use) { return use.vreg == object; });
}

// Hands the exit of the guard at `at` to a later access in the block, if there is a suitable one.
bool try_to_fold(MachineFunction& function, uint32_t at, uint32_t end) {
  const VReg object = checked_object(function, function.insts[at]);
  if (object == kNoIndex) return false;
  for (uint32_t next = at + 1; next < std::min(end, at + 1 + kMaxDistance); ++next) {
    Inst& inst = function.insts[next];
    if (inst.null_check != kNoIndex) return false;
    if (faults_on_null(inst, object)) {
      inst.null_check = function.insts[at].safepoint;
      return true;
    }
    if (!may_precede_check(inst, object)) return false;
  }
  return false;
}

}  // namespace

void fold_null_checks(MachineFunction& function) {
  uint32_t kept = 0;
  for (MachineBlock& block : function.blocks) {
    const uint32_t first = kept;
    for (uint32_t at = block.first; at < block.end; ++at) {
      if (!try_to_fold(function, at, block.end)) function.insts[kept++] = function.insts[at];
    }
    block.first = first;
    block.end = kept;
  }
  function.insts.erase(function.insts.begin() + kept, function.insts.end());
}

}  // namespace hexart::compiler
