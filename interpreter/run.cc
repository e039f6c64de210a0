// One function holds every handler, so that its three variables stay in registers and each handler ends in a jump of
// its own. The handlers themselves are in handlers/.
//
// The thread learns of the running frame only when a handler is about to call out: see SAVE.
#include "interpreter/run.h"

#include <cmath>

#include "interpreter/link.h"
#include "interpreter/locks.h"
#include "interpreter/slow_paths.h"
#include "runtime/arithmetic.h"
#include "runtime/code/calls.h"
#include "runtime/execution/invoke.h"
#include "runtime/execution/operands.h"
#include "runtime/heap/heap.h"
#include "runtime/jdk/throw.h"
#include "runtime/jvmti/hooks.h"
#include "runtime/natives/builtin.h"
#include "runtime/stress_modes.h"
#include "runtime/threads/monitor.h"

namespace hexart::interpreter {
namespace {

// A wide value in a pair of registers is aligned to 4 bytes only.
template <typename T>
[[gnu::always_inline]] inline T load(const void* address) {
  T value;
  __builtin_memcpy(&value, __builtin_assume_aligned(address, alignof(T) < 4 ? alignof(T) : 4), sizeof(T));
  return value;
}

template <typename T>
[[gnu::always_inline]] inline void store(void* address, T value) {
  __builtin_memcpy(__builtin_assume_aligned(address, alignof(T) < 4 ? alignof(T) : 4), &value, sizeof(T));
}

[[gnu::always_inline]] inline void copy_arguments(const CallOp& call, const uint32_t* registers, uint32_t* to) {
  // Copying too many costs less than a branch on their number.
  to[0] = registers[call.arguments[0]];
  to[1] = registers[call.arguments[1]];
  to[2] = registers[call.arguments[2]];
  to[3] = registers[call.arguments[3]];
  if (const uint16_t* more = call.more_arguments) {
    for (uint32_t i = 1; i <= more[0]; ++i) to[CallOp::kInlineArguments - 1 + i] = registers[more[i]];
  }
}

[[gnu::always_inline]] inline void store_result(uint32_t* to, BasicType type, Value value) {
  if (is_wide(type)) {
    store(to, value.bits);
  } else {
    *to = value.as<uint32_t>();
  }
}

constexpr bool needs_linking(Handler handler) {
  return static_cast<size_t>(handler) < dex::kOpcodeCount &&
         dex::kOpcodeInfo[static_cast<size_t>(handler)].index_kind != dex::IndexKind::none;
}

bool is_initializing(const Thread& self, const Class* klass) {
  return klass->state->init == InitState::running && klass->state->initializer == self.lock_id;
}

}  // namespace

#define UNLIKELY(condition) __builtin_expect(static_cast<bool>(condition), 0)

#define FRAME (reinterpret_cast<Frame*>(registers) - 1)
#define SITE static_cast<SiteOp*>(op)
#define CALL static_cast<CallOp*>(op)

// Registers, by the name of the operand.
#define GET(type, operand) load<type>(registers + op->operand)
#define SET(type, operand, value) store<type>(registers + op->operand, value)
#define OBJECT(operand) at_address<Object>(registers[op->operand])
#define ARRAY(operand) at_address<Array>(registers[op->operand])

// The load is ordered before those of the operands, which linking writes first.
#define DISPATCH() goto* __atomic_load_n(&op->handler, __ATOMIC_ACQUIRE)
#define ADVANCE(kind) op = static_cast<kind*>(op) + 1
#define NEXT(kind) \
  ADVANCE(kind);   \
  DISPATCH()

// For a handler that may start a superinstruction: STEP_name does its work and moves on to the next op.
#define STEPPING(name) \
  name:                \
  STEP_##name;         \
  DISPATCH();

#define PUBLISH_FRAME()   \
  self.top_frame = FRAME; \
  self.frames_top = reinterpret_cast<uint8_t*>(FRAME) + ThreadedCode::of(*FRAME)->frame_bytes
// Comes before anything that may collect, throw or walk the stack.
#define SAVE()           \
  FRAME->pc = &SITE->pc; \
  PUBLISH_FRAME()

// Like HEXART_TRY, after a SAVE.
#define OR_THROW(...)                                    \
  ({                                                     \
    const auto outcome = (__VA_ARGS__);                  \
    if (UNLIKELY(!outcome.ok())) goto exception_pending; \
    outcome.value();                                     \
  })

#define NULL_CHECK(pointer) \
  if (UNLIKELY((pointer) == nullptr)) goto null_pointer

#define PROFILE_CLASS(klass_seen)                \
  if constexpr (kProfiling) {                    \
    auto* types = SITE->extra_as<TypeProfile>(); \
    if (types->rows[0].klass == (klass_seen)) {  \
      ++types->rows[0].count;                    \
    } else {                                     \
      record_type(*types, klass_seen);           \
    }                                            \
  }
#define PROFILE_NULL() \
  if constexpr (kProfiling) ++SITE->extra_as<TypeProfile>()->nulls
#define PROFILE_COUNT(index) \
  if constexpr (kProfiling) ++SITE->extra_as<uint32_t>()[index]

template <bool kProfiling>
Result<Value> run(Thread* thread, Frame* base, Op* op) {  // NOLINT(readability-function-size): see above.
  static const void* const kHandlers[] = {
#define HEXART_OPCODE(name, ...) &&name,
#include "libdexfile/bytecode/opcodes.def"
#define HEXART_HANDLER(name) &&name,
#include "interpreter/handlers.def"
#define HEXART_PAIR(first, second) &&first##second,
#include "interpreter/pairs.def"
  };
  if (thread == nullptr) return Value{reinterpret_cast<uintptr_t>(kHandlers)};

  Thread& self = *thread;
  uint32_t* registers = self.top_frame->registers();
  // These carry a value from a handler to a label that several share.
  Method* selected = nullptr;
  ThreadedCode* callee = nullptr;
  Speculation failed{};
  Value result;

  if (op == nullptr) goto exception_pending;
  DISPATCH();

#include "interpreter/handlers/arithmetic.inc"
#include "interpreter/handlers/arrays.inc"
#include "interpreter/handlers/calls.inc"
#include "interpreter/handlers/control.inc"
#include "interpreter/handlers/debugging.inc"
#include "interpreter/handlers/fields.inc"
#include "interpreter/handlers/objects.inc"

// A second op that had to be linked may have got another handler than was expected.
#define HEXART_PAIR(first, second)                                                                               \
  first##second : STEP_##first;                                                                                  \
  if (needs_linking(Handler::second) && __atomic_load_n(&op->handler, __ATOMIC_ACQUIRE) != &&second) DISPATCH(); \
  goto second;
#include "interpreter/pairs.def"

// No op has these handlers: it has no op at all, or it gets another.
Nop:
MoveResult:
MoveResultWide:
MoveResultObject:
MoveException:
IgetObject:
SgetObject:
ConstString:
ConstClass:
ConstMethodHandle:
ConstMethodType:
ConstDynamic:
ConstDynamicWide:
ConstDynamicObject:
InvokeSuper:
InvokeSpecial:
InvokePolymorphicStatic:
Link:
  SAVE();
  if (passes_null_unlinked(FRAME->method, *SITE, registers)) {
    PROFILE_NULL();
    NEXT(SiteOp);
  }
  OR_THROW(link(self, FRAME->method, *SITE));
  DISPATCH();

null_pointer:
  failed = Speculation::not_null;
check_failed:
  SAVE();
  raise_implicit_exception(self, failed);
exception_pending:
  op = unwind(self, base);
  if (op == nullptr) return Thrown{};
  registers = self.top_frame->registers();
  DISPATCH();

leave:
  self.top_frame = base->previous;
  self.frames_top = reinterpret_cast<uint8_t*>(base);
  return result;
}

template Result<Value> run<false>(Thread*, Frame*, Op*);
template Result<Value> run<true>(Thread*, Frame*, Op*);

}  // namespace hexart::interpreter
