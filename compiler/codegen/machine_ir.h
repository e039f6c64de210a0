// The machine IR: SSA over virtual registers, with one set of opcodes for all targets. The selector folds into an
// instruction what the target can encode, and the target says which registers its operands need. Flags are not
// modelled: an instruction that needs a comparison contains it.
#pragma once

#include <algorithm>
#include <boost/container/small_vector.hpp>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "compiler/ir/arena.h"
#include "compiler/ir/op.h"
#include "compiler/ir/types.h"
#include "compiler/target/registers.h"
#include "runtime/code/stack_map.h"

namespace hexart::compiler {

class Node;

using VReg = uint32_t;
inline constexpr uint32_t kNoIndex = UINT32_MAX;

// The IR's ops keep their meaning and their inputs, less those that became an address.
enum class MachineOp : uint8_t {
#define HEXART_OP(name, ...) name,
#include "compiler/codegen/machine_ops.def"
#undef HEXART_OP
};

constexpr MachineOp machine_op(Op op) { return static_cast<MachineOp>(op); }
constexpr bool is_atomic(MachineOp op) { return op >= MachineOp::CompareAndSwap && op <= MachineOp::FetchAdd; }
constexpr bool has_condition(MachineOp op) {
  return op == MachineOp::Compare || op == MachineOp::Select || op == MachineOp::Guard || op == MachineOp::Branch;
}

// I32 stands for Meta too. It and Ref are zero-extended in a wider register, but see `Target::sign_extends_ints`.
constexpr RegClass class_of(Type type) { return is_float(type) || is_vector(type) ? RegClass::floats : RegClass::core; }

struct VirtualRegister {
  // Only a computed value needs a spill slot: the others can be fetched again from where they came.
  enum class Origin : uint8_t {
    computed,
    constant,        // `payload` has the bits, sign-extended from an I32
    root,            // `payload` is the address of a root slot that never changes its object
    stack_argument,  // `payload` is the byte offset from the caller's stack pointer
  };

  Type type;
  Origin origin = Origin::computed;
  int64_t payload = 0;

  // No instruction defines it: it is available everywhere.
  bool is_rematerialized() const { return origin == Origin::constant || origin == Origin::root; }
};

struct Location {
  enum class Kind : uint8_t { none, reg, slot, constant };

  Kind kind = Kind::none;
  uint32_t index = 0;  // The register, the byte offset from the stack pointer, or the rematerialized `VReg`.

  static Location of_reg(Reg reg) { return {Kind::reg, reg}; }
  bool is_reg() const { return kind == Kind::reg; }
  bool is_slot() const { return kind == Kind::slot; }
  bool is_constant() const { return kind == Kind::constant; }
  Reg reg() const { return static_cast<Reg>(index); }
  bool operator==(const Location&) const = default;
};

enum class Policy : uint8_t {
  reg,        // Any register of the value's class.
  fixed,      // The register in `Operand::location`.
  any,        // A register, or else the value's slot or constant.
  immediate,  // A constant that the instruction encodes.
  memory,     // Not a value: the instruction loads this input from its address.
  unused,     // An absent part of an address.
};

struct Operand {
  VReg vreg = kNoIndex;
  Policy policy = Policy::unused;
  Location location = {};      // Set by the register allocator.
  bool is_restricted = false;  // To the instruction's `restriction`.

  static Operand in_register(VReg vreg) { return {vreg, Policy::reg}; }
  static Operand fixed(VReg vreg, Reg reg) { return {vreg, Policy::fixed, Location::of_reg(reg)}; }
  bool is_allocated() const { return policy <= Policy::any; }
};

// Bit `n` lets the result share a register with input `n`. A two-address instruction writes its result (a copy of one
// input, unless they share) before it has read the others.
using Overlap = uint8_t;
inline constexpr Overlap kOverlapAll = UINT8_MAX;  // The address and the frame states too.

// `base + (index << shift) + offset`. The registers are operands of the instruction.
struct AddressMode {
  int32_t offset = 0;
  uint8_t shift = 0;
  bool from_thread = false;  // The base is the thread.
};

// What an instruction does to its last input before it uses it: an extension from a narrower type, then a shift.
struct Shifter {
  Op op = Op::Shl;  // Or Shr, UShr or RotateRight.
  uint8_t amount = 0;
  MemoryType extends = MemoryType::None;

  bool is_used() const { return amount != 0 || extends != MemoryType::None; }
};

struct Inst {
  MachineOp op;
  Type type = Type::I32;                 // Of its first input, if it has one; else of its result.
  MemoryType memory = MemoryType::None;  // What lies at its address, what `Narrow` cuts to, or a lane.
  Cond cond = Cond::eq;
  bool tests_bits = false;  // It compares `input 0 & input 1` with zero.
  Overlap overlap = kOverlapAll;
  Overlap high_overlap = kOverlapAll;  // Of a second result.
  bool has_address = false;
  bool may_be_misaligned = false;  // A plain Load or Store of a primitive, at an address that the program chose.
  uint16_t def_count = 0;
  uint16_t input_count = 0;
  uint8_t temp_count = 0;
  Shifter shifter = {};
  AddressMode address = {};
  int32_t detail = 0;              // See machine_ops.def.
  uint32_t safepoint = kNoIndex;   // Its call, or its exit to the runtime.
  uint32_t null_check = kNoIndex;  // The exit to take if its access faults.
  uint32_t restriction = 0;
  uint32_t source = 0;          // That of its node.
  RegSet clobbers = 0;          // Nothing survives in these, and only a fixed input may use one.
  Operand* operands = nullptr;  // Results, inputs, base and index if it has an address, temporaries.

  std::span<Operand> defs() const { return {operands, def_count}; }
  std::span<Operand> inputs() const { return {operands + def_count, input_count}; }
  // The inputs and the address registers.
  std::span<Operand> uses() const { return {operands + def_count, input_count + (has_address ? 2U : 0U)}; }
  std::span<Operand> temps() const { return {uses().data() + uses().size(), temp_count}; }
  Operand& def() const { return operands[0]; }
  Operand& input(size_t index) const { return operands[def_count + index]; }
  Operand& base() const { return input(input_count); }
  Operand& index() const { return input(input_count + 1); }

  // Whether a result may replace the value. With two results, one is written before the other's inputs are read, so
  // every use of the value must allow it.
  bool may_share(const Operand& result, VReg vreg) const {
    const Overlap allowed = &result == operands ? overlap : high_overlap;
    if (allowed == kOverlapAll) return true;
    bool found = false;
    for (size_t i = 0; i < uses().size(); ++i) {
      if (input(i).vreg != vreg || input(i).policy == Policy::fixed) continue;
      const bool allows = i < input_count && (allowed >> i & 1) != 0;
      if (!allows && def_count > 1) return false;
      found |= allows;
    }
    return found;
  }
};

struct Safepoint {
  Node* state = nullptr;
  std::span<const VReg> state_values = {};
  uint32_t landing_pad = kNoIndex;  // A block.
  bool returns = true;              // Otherwise only the frame state's values matter to the collector.
  bool deoptimizes_on_throw = false;
  std::optional<DeoptCause> cause = {};
};

struct Phi {
  VReg result;
  std::span<VReg> inputs;  // One for each predecessor.
};

// Starts with a `Begin` and ends with a terminator. No edge is critical, and only a merge has phis.
struct MachineBlock {
  uint32_t first = 0;  // Its instructions are [first, end).
  uint32_t end = 0;
  uint32_t dominator = kNoIndex;
  uint32_t loop = kNoIndex;  // The innermost loop whose span holds it.
  uint32_t phi_input = 0;    // Which input the phis of its first successor take from it.
  float frequency = 1;       // Relative to the entry.
  bool cold = false;
  boost::container::small_vector<uint32_t, 2> predecessors;
  boost::container::small_vector<uint32_t, 2> successors;
  std::vector<Phi> phis;
};

// The blocks [header, end). The cold blocks of a hot loop lie outside this span.
struct MachineLoop {
  uint32_t header;
  uint32_t end;
  uint32_t parent;
};

// Blocks are in allocation order: a block follows its dominator, and the cold blocks follow all others.
struct MachineFunction {
  std::vector<MachineBlock> blocks;
  std::vector<MachineLoop> loops;
  std::vector<Inst> insts;
  std::vector<VirtualRegister> vregs;
  std::vector<Safepoint> safepoints;
  std::vector<VReg> vreg_of_node;  // By id.
  std::vector<std::span<const SwitchCase>> switches;
  std::span<const Source> sources;  // The graph's.
  uint32_t outgoing_size = 0;       // Bytes of stack arguments in its largest call.
  bool makes_calls = false;         // Of any kind, so the stack must be aligned.
  Type widest_type = Type::F64;     // Of what its floating-point registers hold.
  Arena arena;

  VReg add_vreg(const VirtualRegister& vreg) {
    if (is_vector(vreg.type)) widest_type = std::max(widest_type, vreg.type);
    vregs.push_back(vreg);
    return static_cast<VReg>(vregs.size() - 1);
  }

  std::span<const VReg> state_values(uint32_t safepoint) const {
    return safepoint == kNoIndex ? std::span<const VReg>{} : safepoints[safepoint].state_values;
  }
};

}  // namespace hexart::compiler
