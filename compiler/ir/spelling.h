// The words of the text form, shared by the printer and the parser. Each list follows the order of its enum.
#pragma once

#include <span>
#include <string_view>

#include "compiler/ir/op.h"
#include "compiler/ir/types.h"

namespace hexart::compiler {

inline constexpr std::string_view kTypeNames[] = {"void", "i32",  "i64",  "f32",  "f64",
                                                  "ref",  "meta", "v128", "v256", "v512"};
inline constexpr std::string_view kMemoryNames[] = {"none", "i8",  "u8",  "i16", "u16", "i32",
                                                    "i64",  "f32", "f64", "ref", "meta"};
inline constexpr std::string_view kCondNames[] = {"eq", "ne", "lt", "le", "gt", "ge", "ult", "ule", "ugt", "uge"};
inline constexpr std::string_view kReasonNames[] = {"null_check",   "bounds_check",   "class_cast", "array_store",
                                                    "zero_divisor", "negative_size",  "unreached",  "receiver_type",
                                                    "null_unseen",  "handler_unused", "unresolved", "hoisted",
                                                    "intrinsic",    "call_target",    "predicate"};
static_assert(std::size(kReasonNames) == kReasonCount);
inline constexpr std::string_view kInvokeNames[] = {"static", "direct", "virtual", "interface"};
inline constexpr std::string_view kFenceNames[] = {"acquire", "release", "store_store", "full"};
inline constexpr std::string_view kRoundingNames[] = {"nearest_even", "down", "up", "toward_zero"};
// By bit number. The exception edge shows as successors instead.
inline constexpr std::string_view kFlagNames[] = {
    "non_null",   "exact",       "volatile",     "opaque",       "immutable",
    "stable",     "no_barrier",  "keeps_memory", "pure",         "deoptimize_on_throw",
    "",           "null_passes", "resume_after", "non_negative", "boxed",
    "dispensable"};

// The names of an op's kinds, one of which follows the op after a dot. Empty if its kind is a plain number.
constexpr std::span<const std::string_view> kind_names(Op op) {
  switch (op) {
    case Op::SelectLanes:
    case Op::Compare: return kCondNames;
    case Op::Guard:
    case Op::Deoptimize: return kReasonNames;
    case Op::Invoke: return kInvokeNames;
    case Op::Fence: return kFenceNames;
    case Op::Round: return kRoundingNames;
    default: return {};
  }
}

constexpr std::string_view kind_key(Op op) { return op == Op::VirtualObject ? "locks" : "shift"; }

constexpr std::string_view imm_key(Op op) {
  if (is_access(op)) return "offset";
  switch (op) {
    case Op::FrameState: return "registers";
    case Op::VirtualObject: return "length";
    case Op::CallLeaf:
    case Op::CallRuntime: return "entrypoint";
    default: return "imm";
  }
}

// The `imm` that goes without saying.
constexpr int64_t default_imm(Op op, uint32_t input_count) {
  if (op == Op::FrameState) return input_count;
  return op == Op::VirtualObject ? -1 : 0;
}

// The alias class that goes without saying is kAliasAny; "array" stands for that of the access's memory type.
inline constexpr std::string_view kVmAliasName = "vm";
inline constexpr std::string_view kArrayAliasName = "array";

}  // namespace hexart::compiler
