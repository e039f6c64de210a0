#include <algorithm>
#include <array>
#include <utility>

#include "compiler/target/emitter.h"
#include "compiler/target/mips/abi.h"
#include "compiler/target/mips/mips.h"
#include "libdexfile/base/check.h"

namespace hexart::compiler::mips {
namespace {

constexpr uint8_t kMaxShift = 31;

class MipsTarget final : public Target {
 public:
  explicit MipsTarget(const Abi& abi) : abi_(abi) {}

  Type word_type() const override { return abi_.is_64_bit ? Type::I64 : Type::I32; }
  bool sign_extends_ints() const override { return abi_.is_64_bit; }
  RegSet allocatable_registers() const override { return abi_.allocatable; }

  std::string_view register_name(Reg reg) const override {
    static constexpr std::array<const char*, kRegCount> kNames = {
        "zero", "at",  "v0",  "v1",  "a0",  "a1",  "a2",  "a3",  "a4",  "a5",  "a6",  "a7",  "t0",
        "t1",   "t2",  "t3",  "s0",  "s1",  "s2",  "s3",  "s4",  "s5",  "s6",  "s7",  "t8",  "t9",
        "k0",   "k1",  "gp",  "sp",  "fp",  "ra",  "f0",  "f1",  "f2",  "f3",  "f4",  "f5",  "f6",
        "f7",   "f8",  "f9",  "f10", "f11", "f12", "f13", "f14", "f15", "f16", "f17", "f18", "f19",
        "f20",  "f21", "f22", "f23", "f24", "f25", "f26", "f27", "f28", "f29", "f30", "f31"};
    return kNames[reg];
  }

  const CallingConvention& convention() const override { return abi_.managed; }
  const CallingConvention& c_convention() const override { return abi_.managed; }
  RegSet c_caller_saved_registers() const override { return abi_.allocatable & ~abi_.callee_saved_in_c; }

  // n64 gives each argument a doubleword of a structure, and o32 lays the structure out as C does. Its start goes in
  // the core registers, but for the leading floats. Leaf functions take no other floats.
  ArgumentLayout place_c_arguments(std::span<const Type> types) const override {
    const auto word = static_cast<uint32_t>(abi_.word_size());
    const uint32_t in_registers = abi_.is_64_bit ? 8 * word : kO32HomeSize;
    ArgumentLayout layout;
    uint32_t offset = 0;
    for (size_t i = 0; i < types.size(); ++i) {
      const uint32_t size = std::max(byte_size(types[i]), word);
      offset = (offset + size - 1) / size * size;
      if (is_float(types[i])) {
        HEXART_CHECK(i == 0 || (i == 1 && is_float(types[0])));
        layout.places.push_back(Location::of_reg(float_reg(abi_.managed.float_arguments[i])));
      }
      for (uint32_t part = offset; part < offset + size && !is_float(types[i]); part += word) {
        HEXART_CHECK(part < in_registers || !abi_.is_64_bit);
        layout.places.push_back(part < in_registers ? Location::of_reg(a0 + part / word)
                                                    : Location{Location::Kind::slot, part});
      }
      offset += size;
    }
    layout.stack_size = abi_.is_64_bit ? 0 : std::max(offset, in_registers);
    return layout;
  }

  bool can_fuse(const Inst& inst) const override { return inst.op == MachineOp::ExtractBits; }
  bool keeps_pairs(Op op) const override { return op == Op::UMulWide; }

  bool supports(MachineOp op, Type type) const override {
    if (is_vector(type)) return false;
    switch (op) {
      case MachineOp::Fma:
      case MachineOp::Round:
      case MachineOp::PopCount:
      case MachineOp::ClearLowestBit:
      case MachineOp::AndNot:
      case MachineOp::Modify: return false;
      case MachineOp::Rem: return !is_float(type);
      default: return !is_atomic(op) || !is_float(type);
    }
  }

  bool supports_vector(Op /*op*/, Type /*type*/, MemoryType /*lane*/) const override { return false; }

  // The emitter builds in `at` what an instruction cannot hold, which takes no register from the allocator.
  bool can_encode(const AddressShape& address, MemoryType memory) const override {
    return memory != MemoryType::None && address.shift <= kMaxShift && std::in_range<int32_t>(address.offset);
  }

  Form form_of(const Inst& inst, std::span<const std::optional<int64_t>> constants) const override {
    return mips::form_of(inst, constants);
  }

  const BranchFormat& branch_format() const override { return mips::branch_format(abi_.is_64_bit); }
  std::unique_ptr<Emitter> new_emitter(const EmitterContext& context) const override {
    return mips::new_emitter(context, abi_);
  }
  GeneratedStubs generate_stubs() const override { return mips::generate_stubs(*this, abi_); }

 private:
  const Abi& abi_;
};

}  // namespace

const Target& target(Type word_type) {
  static const Target* const mips32 = new MipsTarget(kO32);
  static const Target* const mips64 = new MipsTarget(kN64);
  return word_type == Type::I64 ? *mips64 : *mips32;
}

}  // namespace hexart::compiler::mips
