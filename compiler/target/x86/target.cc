#include <array>
#include <utility>

#include "compiler/target/emitter.h"
#include "compiler/target/x86/abi.h"
#include "compiler/target/x86/x86.h"

namespace hexart::compiler::x86 {
namespace {

constexpr uint8_t kMaxShift = 3;

class X86Target final : public Target {
 public:
  explicit X86Target(Features features) : features_(features), abi_(abi_of(features.mode)) {}

  Type word_type() const override { return abi_.is_32_bit() ? Type::I32 : Type::I64; }
  RegSet allocatable_registers() const override { return abi_.allocatable; }

  std::string_view register_name(Reg reg) const override {
    static constexpr std::array kCore = {"rax", "rcx", "rdx", "rbx", "rsp", "rbp", "rsi", "rdi",
                                         "r8",  "r9",  "r10", "r11", "r12", "r13", "r14", "r15"};
    static constexpr std::array kFloat = {"xmm0", "xmm1", "xmm2",  "xmm3",  "xmm4",  "xmm5",  "xmm6",  "xmm7",
                                          "xmm8", "xmm9", "xmm10", "xmm11", "xmm12", "xmm13", "xmm14", "xmm15"};
    static constexpr std::array kCore32 = {"eax", "ecx", "edx", "ebx", "esp", "ebp", "esi", "edi"};
    if (abi_.is_32_bit() && class_of(reg) == RegClass::core) return kCore32[reg];
    return (class_of(reg) == RegClass::core ? kCore : kFloat)[hardware_number(reg)];
  }

  const CallingConvention& convention() const override { return abi_.managed; }
  const CallingConvention& c_convention() const override { return abi_.c; }

  RegSet c_caller_saved_registers() const override { return abi_.allocatable & ~abi_.callee_saved_in_c; }

  // 32-bit C packs all arguments on the stack. A float result then passes through their place.
  ArgumentLayout place_c_arguments(std::span<const Type> types) const override {
    if (!abi_.is_32_bit()) return Target::place_c_arguments(types);
    ArgumentLayout layout;
    for (const Type type : types) {
      layout.places.push_back({Location::Kind::slot, layout.stack_size});
      if (type == Type::I64) layout.places.push_back({Location::Kind::slot, layout.stack_size + 4});
      layout.stack_size += byte_size(type);
    }
    layout.stack_size = std::max(layout.stack_size, byte_size(Type::F64));
    return layout;
  }

  bool keeps_pairs(Op op) const override { return x86::keeps_pairs(op); }

  bool supports(MachineOp op, Type type) const override {
    if (is_vector(type)) return false;
    switch (op) {
      case MachineOp::Fma: return features_.fma;
      case MachineOp::Round: return features_.sse41;
      case MachineOp::PopCount: return features_.popcnt;
      case MachineOp::ClearLowestBit:
      case MachineOp::AndNot: return features_.bmi;
      case MachineOp::Rem: return !is_float(type);
      default: return !is_atomic(op) || !is_float(type);
    }
  }

  bool supports_vector(Op op, Type type, MemoryType lane) const override {
    // A long, and so a lane of that size, does not pass through one 32-bit register.
    if (abi_.is_32_bit() && lane == MemoryType::I64) return false;
    return x86::supports_vector(op, type, lane, features_);
  }

  bool can_encode(const AddressShape& address, MemoryType /*memory*/) const override {
    return address.shift <= kMaxShift && std::in_range<int32_t>(address.offset);
  }

  Form form_of(const Inst& inst, std::span<const std::optional<int64_t>> constants) const override {
    return x86::form_of(inst, constants, features_);
  }

  const BranchFormat& branch_format() const override { return kBranchFormat; }

  std::unique_ptr<Emitter> new_emitter(const EmitterContext& context) const override {
    return x86::new_emitter(context, features_);
  }

  GeneratedStubs generate_stubs() const override { return x86::generate_stubs(*this, features_.mode); }

 private:
  Features features_;
  const Abi& abi_;
};

}  // namespace

std::unique_ptr<Target> new_target(Features features) { return std::make_unique<X86Target>(features); }

}  // namespace hexart::compiler::x86
