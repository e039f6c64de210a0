#include "compiler/ir/node.h"

namespace hexart::compiler {

Effects Node::adjusted_effects() const {
  Effects effects = info(op_).effects;
  if (has_exception_edge()) effects |= kEndsBlockBit;
  switch (op_) {
    case Op::Pi: return input_count_ == 2 ? Effects{kNone} : effects;
    case Op::Load:
      if (has(kVolatile)) return effects | kClobbers;
      if (has(kOpaque)) return effects | kPinned | kRequired;
      if (has(kImmutable)) return kNone;
      // Nothing says where an Unsafe access is safe.
      return alias() == kAliasVm || alias() == kAliasAny ? effects | kPinned : effects;
    case Op::Store: return has(kVolatile) || alias() == kAliasAny ? effects | kClobbers : effects;
    case Op::Fence:
      // These hold back stores, which no pass moves, and let later loads pass.
      if (fence_kind() == FenceKind::release || fence_kind() == FenceKind::store_store) return kPinned | kRequired;
      return effects;
    default:
      if (has(kPure)) return kNone;
      if (has(kDispensable)) return kPinned | kSafepoint;
      return has(kKeepsMemory) ? effects & ~kClobbersBit : effects;
  }
}

}  // namespace hexart::compiler
