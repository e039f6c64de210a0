// The interpreter's private form of a method: ops that hold their handler's address and their decoded operands.
#pragma once

#include <cstddef>
#include <cstdint>

#include "libdexfile/bytecode/opcode.h"
#include "runtime/classes/class.h"
#include "runtime/execution/frame.h"
#include "runtime/profile/method_profile.h"

namespace hexart::interpreter {

enum class Handler : uint16_t {
#define HEXART_OPCODE(name, ...) name,
#include "libdexfile/bytecode/opcodes.def"
#define HEXART_HANDLER(name) name,
#include "interpreter/handlers.def"
#define HEXART_PAIR(first, second) first##second,
#include "interpreter/pairs.def"
};

constexpr Handler handler_for(dex::Opcode opcode) { return static_cast<Handler>(opcode); }

// The address of each handler's label, by number.
const void* const* handler_addresses();

// An instruction that neither throws nor has a profile.
//
// Linking writes an op's operands and then its handler, with release order. Threads that race write the same values.
struct Op {
  const void* handler;
  uint16_t a;
  uint16_t b;
  // Register C, a literal, a field's offset, or the address of a class, a method, a table or the op to branch to.
  uint32_t c;

  template <typename T>
  T* c_as() const {
    return at_address<T>(c);
  }
  void set_handler(Handler number) {
    __atomic_store_n(&handler, handler_addresses()[static_cast<size_t>(number)], __ATOMIC_RELEASE);
  }
};

// Any other instruction but a call.
struct SiteOp : Op {
  uint32_t pc;
  uint32_t extra;  // The address of the profile's record, or of a field; the upper half of a wide literal.

  template <typename T>
  T* extra_as() const {
    return at_address<T>(extra);
  }
};

// `a` takes the result, and `b` is the size of the caller's frame in units of 8 bytes.
struct CallOp : SiteOp {
  static constexpr uint32_t kInlineArguments = 4;

  uint32_t under_way;  // What the caller's frame points to during the call.
  // An inline cache, filled once: whoever sets `cached_target` goes on to set `cached_class`. Calls that have no use
  // for one keep other operands here.
  union {
    Ptr<Class> cached_class;
    uint32_t last_argument;
  };
  Ptr<MethodState> cached_target;
  Ptr<uint16_t> more_arguments;  // Their number, then the registers. Null if `arguments` has them all.
  uint16_t arguments[kInlineArguments];

  static CallOp* of(const Frame& caller) {
    return at_address<CallOp>(low_address(caller.pc) - static_cast<uint32_t>(sizeof(SiteOp)));
  }
};

// The cases of a switch in ascending order, then one for the default.
struct SwitchCase {
  int32_t key;
  Ptr<Op> target;
};

// Followed by the ops. A frame has two scratch registers after the method's own, which take an unused result or an
// appendix.
struct alignas(8) ThreadedCode {
  static constexpr uint32_t kScratchRegisters = 2;

  Ptr<Method> method;
  Ptr<MethodProfile> profile;  // Null when there is no JIT.
  uint32_t first_argument;
  uint32_t frame_bytes;
  Ptr<uint32_t> offsets;  // From `entry()` to the op of each pc; made when first needed.

  static ThreadedCode* of(const Frame& frame) { return static_cast<ThreadedCode*>(frame.interpreter_data.get()); }

  Op* entry() { return reinterpret_cast<Op*>(this + 1); }
  // A move-result, move-exception or nop has no op, and gives that of the next instruction.
  Op* op_at(uint32_t pc);
};

// The method is native or prepared. Never collects.
ThreadedCode* threaded_code_of(Method* method);

}  // namespace hexart::interpreter
