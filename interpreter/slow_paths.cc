#include "interpreter/slow_paths.h"

#include "interpreter/locks.h"
#include "libdexfile/base/check.h"
#include "libdexfile/bytecode/code.h"
#include "runtime/classes/method_body.h"
#include "runtime/classes/unloading.h"
#include "runtime/code/abi.h"
#include "runtime/code/compiled_code.h"
#include "runtime/code/held_code.h"
#include "runtime/execution/engines.h"
#include "runtime/execution/operands.h"
#include "runtime/heap/arrays.h"
#include "runtime/heap/heap.h"
#include "runtime/jdk/throw.h"
#include "runtime/jvmti/hooks.h"
#include "runtime/stress_modes.h"

namespace hexart::interpreter {
namespace {

void poll(Thread& self) {
  self.poll_safepoint();
  if (stress_modes.collects) stress_safepoint(self);
}

Op* enter_handler(Thread& self, Frame& frame, uint32_t pc) {
  // A handler may close a loop that has no back edge.
  poll(self);
  if (engines.jit != nullptr) record_failure(frame.method, pc, Speculation::handler_unused);
  if (jvmti::is_on) jvmti::note_catch(self, pc);
  const Object* exception = self.take_exception();
  const dex::Instruction first = instruction_at(frame.method, pc);
  if (first.opcode == dex::Opcode::MoveException) frame.registers()[first.a] = low_address(exception);
  return ThreadedCode::of(frame)->op_at(pc);
}

// The inline caches that hold a class which may be unloaded before the calling method.
class WeakCaches {
 public:
  static void add(CallOp& call, const Class* caller) {
    WeakCaches& all = instance();
    const std::lock_guard lock(all.mutex_);
    all.caches_.push_back({&call, caller});
  }

 private:
  struct Cache {
    CallOp* call;
    const Class* caller;
  };

  WeakCaches() {
    add_unloading_listener([] { instance().clear_dying(); });
  }

  static WeakCaches& instance() {
    static auto* const all = new WeakCaches;
    return *all;
  }

  void clear_dying() {
    std::erase_if(caches_, [](const Cache& cache) {
      if (!is_dying(cache.caller) && !is_dying(cache.call->cached_class)) return false;
      cache.call->cached_class = nullptr;
      cache.call->cached_code = nullptr;
      return true;
    });
  }

  std::mutex mutex_;
  std::vector<Cache> caches_;
};

// A method that an agent watches is not worth compiling yet, so it counts on for a while.
void request_code(Thread& self, Method* method, uint32_t pc) {
  if (!jvmti::is_on || !jvmti::is_watched(method)) return engines.jit->request(self, method, pc);
  constexpr uint32_t kPatience = 1000;
  MethodProfile& profile = profile_of(method);
  const bool is_call = pc == Jit::kMethodEntry;
  uint32_t& count = is_call ? profile.invocations : profile.back_edges;
  if (count > UINT32_MAX - kPatience) count /= 2;
  (is_call ? profile.invocation_limit : profile.back_edge_limit) = count + kPatience;
}

}  // namespace

void raise_implicit_exception(Thread& self, Speculation failed) {
  Frame& frame = *self.top_frame;
  if (engines.jit != nullptr) record_failure(frame.method, frame.dex_pc(), failed);
  const dex::Instruction instruction = instruction_at(frame.method, frame.dex_pc());
  const auto integer = [&](uint32_t reg) { return static_cast<int32_t>(frame.registers()[reg]); };
  const auto object = [&](uint32_t reg) { return at_address<Array>(frame.registers()[reg]); };
  switch (failed) {
    case Speculation::not_null: throw_null_pointer(self); break;
    case Speculation::nonzero_divisor: throw_divide_by_zero(self); break;
    case Speculation::nonnegative_size: throw_negative_array_size(self, integer(instruction.b)); break;
    case Speculation::store_succeeds: throw_array_store(self, object(instruction.a)->klass); break;
    case Speculation::in_bounds:
      throw_index_out_of_bounds(self, integer(instruction.c), object(instruction.b)->length);
      break;
    case Speculation::cast_succeeds:
      throw_class_cast(self, object(instruction.a)->klass,
                       ThreadedCode::of(frame)->own_op_at(instruction.pc)->c_as<Class>());
      break;
    default: HEXART_UNREACHABLE();
  }
}

Op* unwind(Thread& self, const Frame* base) {
  for (;;) {
    Frame& frame = *self.top_frame;
    if (jvmti::is_on) jvmti::note_throw(self);
    const dex::Handler* handler =
        frame.method->has(flag::kNative) ? nullptr : find_handler(self, frame.method, frame.dex_pc());
    if (handler != nullptr) return enter_handler(self, frame, handler->pc);
    if (jvmti::is_on) jvmti::note_unwinding(self);
    // If this throws too, its exception takes the place of the pending one.
    if (frame.lock != nullptr) static_cast<void>(unlock_frame(self));
    self.top_frame = frame.previous;
    self.frames_top = reinterpret_cast<uint8_t*>(&frame);
    if (&frame == base) return nullptr;
  }
}

Result<> prepare_call(Thread& self, const ThreadedCode* code) {
  if (self.frames_limit - self.frames_top < static_cast<ptrdiff_t>(code->frame_bytes))
    return throw_stack_overflow(self);
  // Another thread may give a method handle a new form, which leaves nothing to keep the old one's class.
  const ClassPins pins(code->method->holder);
  poll(self);
  if (engines.jit != nullptr && code->profile->invocations >= code->profile->invocation_limit &&
      !await_held_code(code->method)) {
    request_code(self, code->method, Jit::kMethodEntry);
  }
  return {};
}

const CompiledCode* pass_back_edge(Thread& self, uint32_t pc) {
  poll(self);
  Method* method = self.top_frame->method;
  const MethodProfile* profile = ThreadedCode::of(*self.top_frame)->profile;
  if (profile == nullptr || profile->back_edges < profile->back_edge_limit) return nullptr;
  request_code(self, method, pc);
  if (jvmti::is_on && !jvmti::may_run_compiled(self, method)) return nullptr;

  // Code that is entered here has no way to overflow the stack with the frame's locks held.
  const auto stack_pointer = reinterpret_cast<uintptr_t>(__builtin_frame_address(0));
  return stack_pointer - 2 * kMaxFrameSize > self.native_limit ? find_osr_code(method, pc) : nullptr;
}

void record_type(TypeProfile& profile, Class* klass) { profile.record(klass); }

Result<> replace_stub(Thread& self, CallOp& call, ThreadedCode* stub) {
  call.cached_code.compare_exchange(stub, HEXART_TRY(prepare_threaded_code(self, stub->method)));
  return {};
}

Result<ThreadedCode*> fill_inline_cache(Thread& self, CallOp& call, Class* receiver, Method* callee) {
  ThreadedCode* code = HEXART_TRY(prepare_callee(self, callee));
  if (call.cached_code.compare_exchange(nullptr, code) != nullptr) return code;
  call.cached_class.store_release(receiver);
  const Class* caller = self.top_frame->method->holder;
  if (receiver->space != nullptr && receiver->space != caller->space) WeakCaches::add(call, caller);
  return code;
}

Result<Array*> make_array_from_arguments(Thread& self, Class* array_class) {
  Frame& frame = *self.top_frame;
  const dex::Instruction instruction = instruction_at(frame.method, frame.dex_pc());
  const dex::Arguments& arguments = instruction.arguments;
  const uint32_t* registers = frame.registers();
  if (instruction.opcode == dex::Opcode::MultiNewArray) {
    std::vector<int32_t> lengths;
    for (const uint16_t reg : arguments) lengths.push_back(static_cast<int32_t>(registers[reg]));
    return allocate_multi_array(self, array_class, lengths);
  }

  Array* array = HEXART_TRY(allocate_array(self, array_class, static_cast<int32_t>(arguments.size())));
  uint32_t address = low_address(array) + array_class->instance_size;
  for (const uint16_t reg : arguments) {
    store_value(array_class->component->basic_type, address, Value{registers[reg]});
    address += 1U << array_class->log2_element_size;
  }
  return array;
}

}  // namespace hexart::interpreter
