// The operations of ops.def and what they may do.
#pragma once

#include <cstdint>
#include <string_view>

namespace hexart::compiler {

enum class Op : uint8_t {
#define HEXART_OP(name, ...) name,
#include "compiler/ir/ops.def"
#undef HEXART_OP
};

// A node with none of these is a function of its inputs, and may be shared, moved or dropped.
using Effects = uint16_t;
enum Effect : Effects {
  kNone = 0,
  kCommutative = 1 << 0,
  kJava = 1 << 1,      // Must be lowered before the back end sees it.
  kFloating = 1 << 2,  // Belongs to no block.
  kPinned = 1 << 3,    // Its place matters.
  kRequired = 1 << 4,  // Stays even if its result is unused.
  kHasState = 1 << 5,  // May have a frame state.
  kMayThrow = 1 << 6,
  kReads = 1 << 7,  // Memory of its alias class.
  kWritesBit = 1 << 8,
  kClobbersBit = 1 << 9,
  kSafepointBit = 1 << 10,
  kEndsBlockBit = 1 << 11,

  kWrites = kWritesBit | kPinned | kRequired,      // Memory of its alias class.
  kClobbers = kClobbersBit | kPinned | kRequired,  // Any memory may have changed afterwards.
  kSafepoint = kSafepointBit | kHasState,          // Objects may move.
  kEndsBlock = kEndsBlockBit | kPinned | kRequired,
  kAllocates = kPinned | kSafepoint | kMayThrow,
  kCalls = kClobbers | kSafepoint | kMayThrow,
};

// The first values are those of Type.
enum class ResultRule : uint8_t { Void, I32, I64, F32, F64, Ref, Meta, Input0, Input1, Given };

struct OpInfo {
  std::string_view name;
  std::string_view inputs;
  ResultRule result;
  Effects effects;
  uint8_t required_inputs;
};

constexpr uint8_t count_required_inputs(std::string_view inputs) {
  const bool open_ended = inputs.ends_with('?') || inputs.ends_with('*');
  return static_cast<uint8_t>(inputs.size() - (open_ended ? 2 : 0));
}

inline constexpr OpInfo kOpInfo[] = {
#define HEXART_OP(name, text, result, inputs, effects) \
  {text, inputs, ResultRule::result, effects, count_required_inputs(inputs)},
#include "compiler/ir/ops.def"
#undef HEXART_OP
};

constexpr const OpInfo& info(Op op) { return kOpInfo[static_cast<int>(op)]; }

// Whether the op has a base, an optional index and an Access.
constexpr bool is_access(Op op) { return op >= Op::Load && op <= Op::FetchAdd; }

}  // namespace hexart::compiler
