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
  kCount,
};

constexpr Handler handler_for(dex::Opcode opcode) { return static_cast<Handler>(opcode); }

// The handler that runs an opcode once it is linked. Opcodes that move the same bits share one.
Handler usual_handler(dex::Opcode opcode);
// The superinstruction for an op and the one after it, or `first` if there is none.
Handler fuse(Handler first, Handler second);

// The address of each handler's label, by number.
const void* const* handler_addresses();

struct ThreadedCode;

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
  // The callee, which saves a call the chain of loads that leads to it. Where the receiver decides, this is an inline
  // cache that is filled once, or again after its class has been unloaded: whoever sets `cached_code` goes on to set
  // `cached_class`.
  union {
    Ptr<Class> cached_class;
    uint32_t last_argument;
  };
  Ptr<ThreadedCode> cached_code;
  Ptr<uint16_t> more_arguments;  // Their number, then the registers. Null if `arguments` has them all.
  uint16_t arguments[kInlineArguments];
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
  // Where a call looks for compiled code: the method's own slot, or one that stays null if the method is so short that
  // interpreting it costs less than entering compiled code, or if an agent is loaded.
  Ptr<Ptr<CompiledCode>> compiled;
  Ptr<MethodProfile> profile;  // Null when there is no JIT.
  uint32_t first_argument;
  uint32_t frame_bytes;
  Ptr<uint32_t> offsets;  // From `entry()` to the op of each pc; made when first needed.

  static ThreadedCode* of(const Frame& frame) {
    return static_cast<ThreadedCode*>(frame.method->state->interpreted.get());
  }

  // A stub has no ops, and only leads calls to the compiled code of a method that has never been interpreted. Its
  // profile is always at its limit, so that a call which finds that code gone takes the slow path.
  bool is_stub() const { return frame_bytes == 0; }

  Op* entry() { return reinterpret_cast<Op*>(this + 1); }
  // A move-result, move-exception or nop has no op, and gives that of the next instruction.
  Op* op_at(uint32_t pc);
  // The same, but past the point that an agent has put before it.
  Op* own_op_at(uint32_t pc);
};

// The method is native, abstract or prepared. Never collects.
ThreadedCode* threaded_code_of(Method* method);
// Prepares the method if need be.
Result<ThreadedCode*> prepare_threaded_code(Thread& self, Method* method);
// The same, but a stub will do.
Result<ThreadedCode*> prepare_callee(Thread& self, Method* method);

}  // namespace hexart::interpreter
