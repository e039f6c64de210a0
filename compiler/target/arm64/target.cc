#include <array>
#include <string>
#include <utility>

#include "compiler/target/arm64/abi.h"
#include "compiler/target/arm64/arm64.h"
#include "compiler/target/emitter.h"

namespace hexart::compiler::arm64 {
namespace {

constexpr uint8_t kMaxShiftOfExtended = 4;

class Arm64Target final : public Target {
 public:
  explicit Arm64Target(Features features) : features_(features) {
    for (Reg reg = 0; reg < kRegCount; ++reg) {
      names_[reg] = (class_of(reg) == RegClass::core ? 'x' : 'v') + std::to_string(hardware_number(reg));
    }
  }

  Type word_type() const override { return Type::I64; }
  RegSet allocatable_registers() const override { return kAllocatable; }
  std::string_view register_name(Reg reg) const override { return names_[reg]; }

  const CallingConvention& convention() const override { return kConvention; }
  const CallingConvention& c_convention() const override { return kConvention; }
  RegSet c_caller_saved_registers() const override { return kAllocatable & ~kCalleeSavedInC; }

  bool supports(MachineOp op, Type type) const override {
    if (is_vector(type) || op == MachineOp::Modify || op == MachineOp::ClearLowestBit) return false;
    return !is_float(type) || (op != MachineOp::Rem && !is_atomic(op));
  }

  bool supports_vector(Op op, Type type, MemoryType lane) const override {
    return arm64::supports_vector(op, type, lane);
  }

  bool can_fuse(const Inst& inst) const override {
    const bool adds = inst.op == MachineOp::Add || inst.op == MachineOp::Sub;
    if (inst.shifter.extends != MemoryType::None) return adds && inst.shifter.amount <= kMaxShiftOfExtended;
    return !adds || inst.shifter.op != Op::RotateRight;
  }

  // The emitter adds up what one access cannot hold. An absolute address is better kept in a register.
  bool can_encode(const AddressShape& address, MemoryType memory) const override {
    return memory != MemoryType::None && address.has_base && address.shift < bit_size(Type::I64) &&
           std::in_range<int32_t>(address.offset);
  }

  Form form_of(const Inst& inst, std::span<const std::optional<int64_t>> constants) const override {
    return arm64::form_of(inst, constants, features_);
  }

  const BranchFormat& branch_format() const override { return kBranchFormat; }

  std::unique_ptr<Emitter> new_emitter(const EmitterContext& context) const override {
    return arm64::new_emitter(context, features_);
  }

  GeneratedStubs generate_stubs() const override { return arm64::generate_stubs(*this); }

 private:
  Features features_;
  std::array<std::string, kRegCount> names_;
};

}  // namespace

std::unique_ptr<Target> new_target(Features features) { return std::make_unique<Arm64Target>(features); }

}  // namespace hexart::compiler::arm64
