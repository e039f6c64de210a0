// The small vocabulary of the IR: value types, conditions, and the attributes that nodes carry.
#pragma once

#include <cstdint>

namespace hexart::compiler {

// The address of a class, method, field, entry or root slot. The IR never looks behind it; 0 means none.
using Meta = uint32_t;

// Booleans, bytes, chars and shorts are I32. A machine word is I32 or I64: see Graph::word_type().
enum class Type : uint8_t { Void, I32, I64, F32, F64, Ref, Meta, V128, V256, V512 };

constexpr bool is_integer(Type type) { return type == Type::I32 || type == Type::I64; }
constexpr bool is_float(Type type) { return type == Type::F32 || type == Type::F64; }
constexpr bool is_vector(Type type) { return type >= Type::V128; }

constexpr unsigned byte_size(Type type) {
  constexpr uint8_t kSizes[] = {0, 4, 8, 4, 8, 4, 4, 16, 32, 64};
  return kSizes[static_cast<int>(type)];
}
constexpr unsigned bit_size(Type type) { return byte_size(type) * 8; }

// How a value lies in memory, or in one lane of a vector. Narrow loads extend to I32 and narrow stores truncate.
enum class MemoryType : uint8_t { None, I8, U8, I16, U16, I32, I64, F32, F64, Ref, Meta };

constexpr Type value_type(MemoryType memory) {
  constexpr Type kTypes[] = {Type::Void, Type::I32, Type::I32, Type::I32, Type::I32, Type::I32,
                             Type::I64,  Type::F32, Type::F64, Type::Ref, Type::Meta};
  return kTypes[static_cast<int>(memory)];
}
// The memory type that holds a whole scalar.
constexpr MemoryType memory_type(Type type) {
  constexpr MemoryType kTypes[] = {MemoryType::None, MemoryType::I32, MemoryType::I64,  MemoryType::F32,
                                   MemoryType::F64,  MemoryType::Ref, MemoryType::Meta, MemoryType::None,
                                   MemoryType::None, MemoryType::None};
  return kTypes[static_cast<int>(type)];
}
constexpr unsigned log2_size(MemoryType memory) {
  constexpr uint8_t kShifts[] = {0, 0, 0, 1, 1, 2, 3, 2, 3, 2, 2};
  return kShifts[static_cast<int>(memory)];
}
constexpr unsigned byte_size(MemoryType memory) { return 1U << log2_size(memory); }

// On integers, the `u` forms are unsigned. On floats they mean "unordered, or": they and `ne` hold for a NaN, and
// the others do not. Ref and Meta values compare with `eq` and `ne` only.
enum class Cond : uint8_t { eq, ne, lt, le, gt, ge, ult, ule, ugt, uge };

constexpr bool is_unsigned(Cond cond) { return cond >= Cond::ult; }

// The condition that holds for (b, a) exactly when `cond` holds for (a, b).
constexpr Cond commute(Cond cond) {
  using enum Cond;
  constexpr Cond kCommuted[] = {eq, ne, gt, ge, lt, le, ugt, uge, ult, ule};
  return kCommuted[static_cast<int>(cond)];
}

// The condition that holds exactly when `cond` does not, for operands of `type`.
constexpr Cond negate(Cond cond, Type type) {
  using enum Cond;
  constexpr Cond kInteger[] = {ne, eq, ge, gt, le, lt, uge, ugt, ule, ult};
  constexpr Cond kFloat[] = {ne, eq, uge, ugt, ule, ult, ge, gt, le, lt};
  return (is_float(type) ? kFloat : kInteger)[static_cast<int>(cond)];
}

// Accesses of different alias classes never overlap, except that kAliasAny overlaps all but kAliasVm. The class of a
// field, static or not, is its Meta.
using Alias = uint32_t;
inline constexpr Alias kAliasAny = 0;  // Unsafe. Such a load stays where it is.
// The VM's own changing words (thread fields, cards, lock words). Such accesses stay as they are and disturb no other.
inline constexpr Alias kAliasVm = 1;
inline constexpr Alias kFirstFieldAlias = 16;

// Signedness is ignored, so byte and boolean arrays share a class, as do short and char arrays. A store into a byte
// array may be wider than its elements.
constexpr Alias array_alias(MemoryType element) {
  if (element == MemoryType::U8) element = MemoryType::I8;
  if (element == MemoryType::U16) element = MemoryType::I16;
  return kAliasVm + static_cast<Alias>(element);
}

// Why compiled code gives up. The runtime records it at the origin, so the next compilation does not repeat it.
// The numbers are those of the runtime's Speculation.
enum class Reason : uint8_t {
  null_check,
  bounds_check,
  class_cast,
  array_store,
  zero_divisor,
  negative_size,
  unreached,      // A path that the profile never saw.
  receiver_type,  // A profiled type was not the actual one.
  null_unseen,
  handler_unused,
  unresolved,  // A class or member that was not linked or initialized yet.
  hoisted,     // A guard that was moved out of a loop, and so may fail where the original would not have run.
  intrinsic,   // Arguments that an intrinsic leaves to the method itself.
  call_target,
  predicate,  // A test before a loop that stands for checks on all its iterations.
};
inline constexpr int kReasonCount = static_cast<int>(Reason::predicate) + 1;

enum class InvokeKind : uint8_t { static_call, direct_call, virtual_call, interface_call };
enum class FenceKind : uint8_t { acquire, release, store_store, full };
enum class Rounding : uint8_t { nearest_even, down, up, toward_zero };

// An instruction of the source program.
struct Origin {
  Meta method = 0;
  uint32_t pc = 0;

  bool operator==(const Origin&) const = default;
};

// An instruction in one inlined copy of its method. Only profilers and listings care.
struct Source {
  Origin origin;
  uint32_t caller = 0;  // The source of the call that was inlined, or zero.
};

using Flags = uint16_t;
enum Flag : Flags {
  // Any node that gives a Ref: see TypeFact.
  kNonNull = 1 << 0,
  kExact = 1 << 1,
  // Memory accesses.
  kVolatile = 1 << 2,   // Sequentially consistent: the back end adds the fences that the machine needs.
  kOpaque = 1 << 3,     // Happens exactly once and atomically, but orders nothing.
  kImmutable = 1 << 4,  // Loads of a location that no longer changes once it can be reached from the base.
  kStable = 1 << 5,     // Loads of a location that changes only from zero.
  kNoBarrier = 1 << 6,  // Ref stores that need no card mark, or have got theirs.
  // Calls.
  kKeepsMemory = 1 << 7,  // Writes nothing that Java code can see, and orders nothing.
  kPure = 1 << 8,         // CallLeaf: a function of its arguments alone.
  // Nodes that may throw.
  kDeoptimizeOnThrow = 1 << 9,  // The method has a handler but the node has no edge: the interpreter finds it.
  kExceptionEdge = 1 << 10,     // The node ends its block. Only Graph sets and clears this.
  // InstanceOf: null gives 1, as in a cast.
  kNullPasses = 1 << 11,
  // FrameState: continue after the instruction, with its result, instead of executing it again.
  kResumeAfter = 1 << 12,
  // VirtualObject: it is made by valueOf, which may give a shared object.
  kBoxed = 1 << 14,
  // Div, Rem: wherever the result is used, the dividend is not negative. Phi: it is never negative.
  kNonNegative = 1 << 13,
  // NewInstance, CallRuntime: only the result matters. If there is no memory for it, the frame deoptimizes.
  kDispensable = 1 << 15,
};

// What is known about a reference. An interface may be named only where it was checked, since the verifier does not.
struct TypeFact {
  Meta klass = 0;  // The value is null or an instance of this class; 0 if unknown.
  bool non_null = false;
  bool exact = false;  // ... and not of a subclass.

  bool operator==(const TypeFact&) const = default;
};

// Describes the location `base + (index << shift) + offset`.
struct Access {
  MemoryType memory = MemoryType::None;
  int32_t offset = 0;
  Alias alias = kAliasAny;
  Flags flags = 0;
  uint8_t shift = 0;
};

// What a node says beyond its op, type and inputs. ops.def tells which op uses which; the others stay zero.
struct Attributes {
  int64_t imm = 0;  // Constant bits, an index, an offset, an entrypoint number or a count.
  Meta meta = 0;
  Meta klass = 0;  // Of the TypeFact.
  Alias alias = 0;
  Flags flags = 0;
  uint8_t kind = 0;  // A Cond, Reason, InvokeKind, FenceKind or Rounding, or the shift of an access.
  MemoryType memory = MemoryType::None;

  bool operator==(const Attributes&) const = default;
};

struct SwitchCase {
  int32_t value;
  uint32_t successor;  // An index into the block's successors.
};

inline constexpr int32_t kBoxValueOffset = 8;

// A field or element of a virtual object.
struct VirtualField {
  int32_t offset;  // From the start of the object.
  MemoryType memory;
};

}  // namespace hexart::compiler
