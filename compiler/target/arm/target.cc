#include <array>
#include <string>
#include <utility>

#include "compiler/target/arm/abi.h"
#include "compiler/target/arm/arm.h"
#include "compiler/target/emitter.h"

namespace hexart::compiler::arm {
namespace {

class ArmTarget final : public Target {
 public:
  explicit ArmTarget(Features features) : features_(features) {
    for (Reg reg = 0; reg < kRegCount; ++reg) {
      names_[reg] = (class_of(reg) == RegClass::core ? 'r' : 'd') + std::to_string(hardware_number(reg));
    }
  }

  Type word_type() const override { return Type::I32; }
  RegSet allocatable_registers() const override { return kAllocatable; }
  std::string_view register_name(Reg reg) const override { return names_[reg]; }

  const CallingConvention& convention() const override { return kConvention; }
  const CallingConvention& c_convention() const override { return kCConvention; }
  RegSet c_caller_saved_registers() const override { return kAllocatable & ~kCalleeSavedInC; }

  // The integers form a row of words, of which the first four go in registers, and a long starts at an even word. Each
  // float gets a double here, and the emitter packs them.
  ArgumentLayout place_c_arguments(std::span<const Type> types) const override {
    ArgumentLayout layout;
    uint32_t words = 0;
    uint32_t floats = 0;
    const auto place_word = [&] {
      if (words++ < kCConvention.core_argument_count) return layout.places.push_back(Location::of_reg(words - 1));
      layout.places.push_back({Location::Kind::slot, layout.stack_size});
      layout.stack_size += kWordSize;
    };
    for (const Type type : types) {
      if (is_float(type)) {
        layout.places.push_back(Location::of_reg(float_reg(floats++)));
        continue;
      }
      if (type == Type::I64 && words % 2 != 0) {
        place_word();
        layout.places.pop_back();
      }
      place_word();
      if (type == Type::I64) place_word();
    }
    return layout;
  }

  bool supports(MachineOp op, Type type) const override {
    if (is_vector(type)) return false;
    switch (op) {
      case MachineOp::Fma: return features_.fma;
      case MachineOp::Round:
      case MachineOp::PopCount:
      case MachineOp::ClearLowestBit:
      case MachineOp::Modify: return false;
      default: return !is_float(type) || (op != MachineOp::Rem && !is_atomic(op));
    }
  }

  bool supports_vector(Op /*op*/, Type /*type*/, MemoryType /*lane*/) const override { return false; }
  bool keeps_pairs(Op /*op*/) const override { return true; }

  bool can_fuse(const Inst& inst) const override {
    return inst.type == Type::I32 &&
           (inst.shifter.extends == MemoryType::None || (inst.op == MachineOp::Add && inst.shifter.amount == 0));
  }

  // The emitter adds up what one access cannot hold. An absolute address is better kept in a register.
  bool can_encode(const AddressShape& address, MemoryType memory) const override {
    return memory != MemoryType::None && address.has_base && address.shift < bit_size(Type::I32) &&
           std::in_range<int32_t>(address.offset);
  }

  Form form_of(const Inst& inst, std::span<const std::optional<int64_t>> constants) const override {
    return arm::form_of(inst, constants, features_);
  }

  const BranchFormat& branch_format() const override { return kBranchFormat; }

  std::unique_ptr<Emitter> new_emitter(const EmitterContext& context) const override {
    return arm::new_emitter(context, features_);
  }

  GeneratedStubs generate_stubs() const override { return arm::generate_stubs(*this); }

 private:
  Features features_;
  std::array<std::string, kRegCount> names_;
};

}  // namespace

std::unique_ptr<Target> new_target(Features features) { return std::make_unique<ArmTarget>(features); }

}  // namespace hexart::compiler::arm
