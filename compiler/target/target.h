// What the shared back end asks of a machine: its registers, its calling conventions, the operand forms that it can
// encode, and an emitter.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "compiler/ir/op.h"
#include "compiler/ir/types.h"
#include "compiler/ir/vector_unit.h"
#include "compiler/target/registers.h"
#include "runtime/code/abi.h"

namespace hexart::compiler {

class Emitter;
struct ArgumentLayout;
struct BranchFormat;
struct EmitterContext;
struct Form;
struct Inst;
enum class MachineOp : uint8_t;

// An address as the selector would like to have it.
struct AddressShape {
  bool has_base = false;
  bool has_index = false;
  uint8_t shift = 0;
  int64_t offset = 0;
};

struct GeneratedStubs {
  std::vector<uint8_t> bytes;
  Stubs offsets{};

  // The stubs' addresses once `bytes` lie at `base`.
  Stubs at(uint32_t base) const {
    return {base + offsets.invoke,         base + offsets.invoke_return, base + offsets.bridge,
            base + offsets.runtime_call,   base + offsets.poll,          base + offsets.deoptimize,
            base + offsets.lazy_deoptimize};
  }
};

class Target : public VectorUnit {
 public:
  // Code must be placed at a multiple of this.
  static constexpr uint32_t kCodeAlignment = 64;

  virtual ~Target() = default;

  virtual Type word_type() const = 0;
  // Whether a wider register holds an I32 sign-extended, as MIPS64 demands. A Ref is zero-extended on every machine.
  virtual bool sign_extends_ints() const { return false; }
  virtual RegSet allocatable_registers() const = 0;
  virtual std::string_view register_name(Reg reg) const = 0;

  // That of managed code and of runtime calls.
  virtual const CallingConvention& convention() const = 0;
  virtual const CallingConvention& c_convention() const = 0;
  virtual RegSet c_caller_saved_registers() const = 0;
  // By default as for managed code, but with the registers of `c_convention`.
  virtual ArgumentLayout place_c_arguments(std::span<const Type> types) const;

  // Whether the machine has a scalar op that it need not have. Lowering must ask about Fma, Round and PopCount.
  virtual bool supports(MachineOp op, Type type) const = 0;
  bool supports(Op op, Type type) const { return supports(static_cast<MachineOp>(op), type); }

  // Whether a 32-bit machine does an op on longs in pairs of registers, better than I32 ops or a call would. It may say
  // so of Add, Sub, UMulWide, Compare (lt, ge, ult and uge), the atomic ops, and an atomic Load or Store. It must have
  // Bitcast. In such an instruction a long is two operands, the low half first.
  virtual bool keeps_pairs(Op /*op*/) const { return false; }

  // Whether the machine has `inst`, which has a shifter or is one of the ops that only `fuse` makes.
  virtual bool can_fuse(const Inst& /*inst*/) const { return false; }

  // `memory` is None for address arithmetic. A base with a small offset must always be possible.
  virtual bool can_encode(const AddressShape& address, MemoryType memory) const = 0;
  // How to encode `inst`, which has no operands yet, given those of its inputs that are constants.
  virtual Form form_of(const Inst& inst, std::span<const std::optional<int64_t>> constants) const = 0;

  virtual const BranchFormat& branch_format() const = 0;
  virtual std::unique_ptr<Emitter> new_emitter(const EmitterContext& context) const = 0;
  virtual GeneratedStubs generate_stubs() const = 0;
};

// The machine that this process runs on, with all its features.
const Target& host_target();

// "x86_64" is the baseline of that ISA, and "x86_64-v2" to "x86_64-v4" are its psABI's levels. "x86" has SSE2. "arm64"
// is ARMv8.0, and "arm64-lse" has the atomic instructions of ARMv8.1. "arm" is ARMv7-A with VFPv3-D16, and "arm-v7ve"
// also divides and has VFPv4. Null for an unknown name.
const Target* find_target(std::string_view name);

}  // namespace hexart::compiler
