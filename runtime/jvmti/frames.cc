// JVMTI's functions on stacks, local variables, and ending a frame early.
#include "runtime/jvmti/frames.h"

#include <algorithm>
#include <cstring>

#include "libdexfile/bytecode/flow.h"
#include "libdexfile/descriptor.h"
#include "libdexfile/pool.h"
#include "runtime/classes/loader.h"
#include "runtime/classes/method_body.h"
#include "runtime/classes/resolve.h"
#include "runtime/code/compiled_frame.h"
#include "runtime/execution/operands.h"
#include "runtime/jni/arguments.h"
#include "runtime/jvmti/events.h"
#include "runtime/jvmti/hooks.h"
#include "runtime/jvmti/locations.h"
#include "runtime/jvmti/threads.h"
#include "runtime/threads/threads.h"

namespace hexart::jvmti {
namespace {

using dex::RegisterKind;

// Valid while its thread stays stopped.
struct StackFrame : JavaFrame {
  Frame* record;  // Its own, or that of its run of compiled frames.
  std::optional<CompiledFrame> compiled{};
  uint32_t inlining_depth = 0;
  uint32_t height = 0;

  bool is_native() const { return method->has(flag::kNative); }
  FrameName name() const { return {height, method}; }
  const dex::Code& code() const { return verified_body(method).code; }
  // Whether its instruction may be a call that has handed over its arguments.
  bool is_under_way() const { return compiled || *record->pc != pc; }

  void deoptimize(Thread& thread) {
    if (compiled && !compiled->is_diverted()) compiled->divert(thread);
  }
};

std::vector<StackFrame> frames_of(Thread& thread) {
  std::vector<StackFrame> frames;
  for (Frame* record = thread.top_frame; record != nullptr; record = record->previous) {
    if (record->method == nullptr) {
      for (CompiledFrame compiled{thread, *record->compiled}; compiled.exists(); compiled.go_to_caller()) {
        for (uint32_t i = 0; i < compiled.methods().size; ++i)
          frames.push_back({compiled.methods()[i], record, compiled, i});
      }
    } else if (record->method->has(flag::kNative)) {
      frames.push_back({{record->method, 0}, record});
    } else if (record->pc != nullptr) {
      frames.push_back({{record->method, record->dex_pc()}, record});
    }
  }
  for (size_t i = 0; i < frames.size(); ++i) frames[i].height = static_cast<uint32_t>(frames.size() - 1 - i);
  return frames;
}

Outcome<> with_frame(Thread& self, Local<> thread, jint depth, FunctionRef<Outcome<>(Thread&, StackFrame&)> work) {
  if (depth < 0) return JVMTI_ERROR_ILLEGAL_ARGUMENT;
  return with_stopped_thread(self, thread, [&](Thread& target) -> Outcome<> {
    std::vector<StackFrame> frames = frames_of(target);
    if (depth >= std::ssize(frames)) return JVMTI_ERROR_NO_MORE_FRAMES;
    return work(target, frames[depth]);
  });
}

// Keeps the frame in the interpreter from the moment that it next runs.
FrameMark& mark(Thread& thread, StackFrame& frame) {
  frame.deoptimize(thread);
  std::vector<FrameMark>& marks = state_of(thread).marks;
  if (const auto found = std::ranges::find(marks, frame.name(), &FrameMark::frame); found != marks.end()) return *found;
  marks.push_back({frame.name(), false});
  refresh(thread);
  return marks.back();
}

// Stacks.

jvmtiFrameInfo info_of(const JavaFrame& frame) {
  return {reinterpret_cast<jmethodID>(frame.method), frame.method->has(flag::kNative) ? jlocation{-1} : frame.pc};
}

Outcome<> get_frame_count(Thread& self, Local<> thread, jint& count) {
  return with_stopped_thread(self, thread, [&](Thread& target) -> Outcome<> {
    count = static_cast<jint>(top_frame_name(target).height + 1);
    return {};
  });
}

Outcome<> get_frame_location(Thread& self, Local<> thread, jint depth, jmethodID& method, jlocation& location) {
  return with_frame(self, thread, depth, [&](Thread& /*target*/, StackFrame& frame) -> Outcome<> {
    method = info_of(frame).method;
    location = info_of(frame).location;
    return {};
  });
}

Outcome<> get_stack_trace(Thread& self, Local<> thread, jint start, jint room, jvmtiFrameInfo& out, jint& count) {
  return with_stopped_thread(self, thread, [&](Thread& target) -> Outcome<> {
    const std::vector<StackFrame> frames = frames_of(target);
    const auto size = static_cast<jint>(frames.size());
    if (room < 0 || start < -size || (start > 0 && start >= size)) return JVMTI_ERROR_ILLEGAL_ARGUMENT;
    const jint first = start < 0 ? size + start : start;
    count = std::min(room, size - first);
    std::transform(frames.begin() + first, frames.begin() + first + count, &out, info_of);
    return {};
  });
}

Outcome<> notify_frame_pop(Thread& self, Local<> thread, jint depth) {
  return with_frame(self, thread, depth, [](Thread& target, StackFrame& frame) -> Outcome<> {
    if (frame.is_native()) return JVMTI_ERROR_OPAQUE_FRAME;
    if (std::exchange(mark(target, frame).reports_pop, true)) return JVMTI_ERROR_DUPLICATE;
    return {};
  });
}

// Registers.

// What a frame that is not native holds now, or will hold once it has deoptimized.
class Registers {
 public:
  Registers(Thread& thread, StackFrame& frame) : thread_(thread), frame_(frame) {
    const dex::MethodFlow& flow = verified_body(frame.method).flow();
    kinds_ = frame.is_under_way() ? flow.kinds_across(frame.pc) : flow.kinds_at(frame.pc);
    words_.resize(kinds_.size() + 2);
    if (frame.compiled) {
      read_compiled_frame();
    } else {
      std::copy_n(frame.record->registers(), kinds_.size(), words_.begin());
    }
  }

  HeldValue hold(uint32_t reg) const { return {Value{words_[reg]}, kinds_[reg] == RegisterKind::reference}; }

  Outcome<Value> read(uint32_t reg, BasicType type) const {
    HEXART_TRY(check(reg, type));
    return Value{words_[reg] | (is_wide(type) ? uint64_t{words_[reg + 1]} << 32 : 0)};
  }

  Outcome<> write(uint32_t reg, BasicType type, Value value) {
    HEXART_TRY(check(reg, type));
    // The collector does not look at a register that is known to be zero.
    const bool is_reference = type == BasicType::reference;
    if (is_reference && kinds_[reg] == RegisterKind::zero && value.bits != 0) return JVMTI_ERROR_TYPE_MISMATCH;
    // Compiled code that is entered at a loop may take a variable for the constant that it was given.
    mark(thread_, frame_);
    for (uint32_t i = 0; i < word_count(type); ++i) {
      RegisterWrite write{frame_.name(), reg + i, {Value{value.bits >> 32 * i}, is_reference}};
      if (frame_.compiled) {
        state_of(thread_).deferred_writes.push_back(std::move(write));
      } else {
        apply(write, *frame_.record);
      }
    }
    return {};
  }

 private:
  void read_compiled_frame() {
    const FrameValues values = frame_.compiled->stack_map().values();
    for (const MappedEntry& entry : values.frames[frame_.inlining_depth].registers) {
      // An object whose constructor has yet to be called may not exist.
      if (entry.value.place == MappedValue::Place::virtual_object) continue;
      const Value value = frame_.compiled->read(entry.value, *frame_.record->compiled);
      const bool is_wide = entry.value.type == MappedValue::Type::i64 || entry.value.type == MappedValue::Type::f64;
      std::memcpy(&words_[entry.key], &value.bits, is_wide ? 8 : 4);
    }
    for (const RegisterWrite& write : state_of(thread_).deferred_writes) {
      if (write.frame == frame_.name()) words_[write.reg] = write.value.get().as<uint32_t>();
    }
  }

  Outcome<> check(uint32_t reg, BasicType type) const {
    const RegisterKind kind = kinds_[reg];
    if (kind == RegisterKind::dead) return JVMTI_ERROR_INVALID_SLOT;
    const RegisterKind wanted = is_wide(type)                  ? RegisterKind::wide_low
                                : type == BasicType::reference ? RegisterKind::reference
                                                               : RegisterKind::narrow;
    if (kind != wanted && (kind != RegisterKind::zero || is_wide(type))) return JVMTI_ERROR_TYPE_MISMATCH;
    return {};
  }

  Thread& thread_;
  StackFrame& frame_;
  std::vector<RegisterKind> kinds_;
  std::vector<uint32_t> words_;
};

// `T` is the C type of a value in JVMTI's functions.
template <typename T>
constexpr BasicType kTypeOf = std::is_same_v<T, jint>      ? BasicType::int32
                              : std::is_same_v<T, jlong>   ? BasicType::long64
                              : std::is_same_v<T, jfloat>  ? BasicType::float32
                              : std::is_same_v<T, jdouble> ? BasicType::double64
                                                           : BasicType::reference;

template <typename T>
Value value_of(T given) {
  if constexpr (std::is_same_v<T, jobject>) {
    return Value::of(object_of(given));
  } else {
    return Value::of(given);
  }
}

// The verifier has not seen what a debugger stores.
Outcome<> check_assignment(const Method* method, std::string_view descriptor, BasicType type, Value value) {
  const BasicType declared = basic_type_of(descriptor[0]);
  if (declared != type && (type != BasicType::int32 || log2_size(declared) >= 2)) return JVMTI_ERROR_TYPE_MISMATCH;
  if (type == BasicType::reference && !suits_declaration(value.as<Object*>(), method->holder, descriptor)) {
    return JVMTI_ERROR_TYPE_MISMATCH;
  }
  return {};
}

std::vector<dex::LocalVariable> variables_in_scope(const StackFrame& frame) {
  std::vector<dex::LocalVariable> variables = debug_info_of(frame.method).locals;
  std::erase_if(variables, [&](const dex::LocalVariable& variable) {
    return frame.pc < variable.start || frame.pc >= variable.end || variable.reg >= frame.code().register_count;
  });
  return variables;
}

// Optimized dex code may move its receiver to another register, or drop it. Then this is null.
Object* receiver_of(Thread& thread, StackFrame& frame) {
  if (frame.is_native()) return at_address<Object>(frame.record->registers()[0]);
  uint32_t reg = frame.code().first_in();
  for (const dex::LocalVariable& variable : variables_in_scope(frame)) {
    if (variable.name == "this") reg = variable.reg;
  }
  const Outcome<Value> value = Registers(thread, frame).read(reg, BasicType::reference);
  Object* object = value.ok() ? value.value().as<Object*>() : nullptr;
  return object != nullptr && object->klass->is_subtype_of(frame.method->holder) ? object : nullptr;
}

Outcome<> get_receiver(Thread& self, Local<> thread, jint depth, jobject& out) {
  return with_frame(self, thread, depth, [&](Thread& target, StackFrame& frame) -> Outcome<> {
    if (frame.method->is_static()) return JVMTI_ERROR_INVALID_SLOT;
    out = local(self, receiver_of(target, frame));
    return {};
  });
}

template <typename T>
Outcome<> get_local(Thread& self, Local<> thread, jint depth, jint slot, T& out) {
  return with_frame(self, thread, depth, [&](Thread& target, StackFrame& frame) -> Outcome<> {
    if (frame.is_native()) return JVMTI_ERROR_OPAQUE_FRAME;
    const uint32_t reg = HEXART_TRY(register_of_slot(frame.code(), slot));
    // This is how the JDK's agent asks for the receiver, and a debugger takes a failure for a broken VM.
    const bool is_receiver = std::is_same_v<T, jobject> && slot == 0 && !frame.method->is_static();
    const Value value = is_receiver ? Value::of(receiver_of(target, frame))
                                    : HEXART_TRY(Registers(target, frame).read(reg, kTypeOf<T>));
    if constexpr (std::is_same_v<T, jobject>) {
      out = local(self, value.as<Object*>());
    } else {
      out = value.as<T>();
    }
    return {};
  });
}

template <typename T>
Outcome<> set_local(Thread& self, Local<> thread, jint depth, jint slot, T given) {
  return with_frame(self, thread, depth, [&](Thread& target, StackFrame& frame) -> Outcome<> {
    if (frame.is_native()) return JVMTI_ERROR_OPAQUE_FRAME;
    const uint32_t reg = HEXART_TRY(register_of_slot(frame.code(), slot));
    const std::vector<dex::LocalVariable> variables = variables_in_scope(frame);
    const auto variable = std::ranges::find(variables, reg, &dex::LocalVariable::reg);
    if (variable == variables.end()) return JVMTI_ERROR_INVALID_SLOT;
    HEXART_TRY(check_assignment(frame.method, variable->descriptor, kTypeOf<T>, value_of(given)));
    return Registers(target, frame).write(reg, kTypeOf<T>, value_of(given));
  });
}

// Ending a frame. That can be done only between two instructions, so the thread must be in an event of a point.

Outcome<> check_may_end(Thread& self, Thread& thread, const StackFrame& frame) {
  const ThreadState& state = state_of(thread);
  if (&thread != &self && !Threads::is_suspended(thread)) return JVMTI_ERROR_THREAD_NOT_SUSPENDED;
  if (frame.record != state.frame_at_point || state.has_action() || !verified_body(frame.method).has_balanced_locks) {
    return JVMTI_ERROR_OPAQUE_FRAME;
  }
  return {};
}

Outcome<> return_early(Thread& self, Local<> thread, BasicType type, FunctionRef<Value()> result) {
  return with_frame(self, thread, 0, [&](Thread& target, StackFrame& frame) -> Outcome<> {
    HEXART_TRY(check_may_end(self, target, frame));
    const BasicType declared = frame.method->result_type();
    if ((declared == BasicType::none) != (type == BasicType::none)) return JVMTI_ERROR_TYPE_MISMATCH;
    HEXART_TRY(check_assignment(frame.method, dex::return_type(frame.method->descriptor->view()), type, result()));
    state_of(target).early_result.emplace(result(), type == BasicType::reference);
    refresh(target);
    return {};
  });
}

template <typename T>
Outcome<> return_value_early(Thread& self, Local<> thread, T given) {
  return return_early(self, thread, kTypeOf<T>, [&] { return value_of(given); });
}

Outcome<> return_void_early(Thread& self, Local<> thread) {
  return return_early(self, thread, BasicType::none, [] { return Value{}; });
}

// The VM also calls Java code on an instruction's behalf, to initialize or link what that needs.
bool is_called_by(const StackFrame& callee, const StackFrame& caller) {
  if (caller.is_native()) return false;
  if (callee.record->interpreter_data != nullptr) return true;
  const dex::Instruction call = instruction_at(caller.method, caller.pc);
  return caller.is_under_way() && call.info().is_invoke() && !is_linked_call(call.opcode) &&
         pool_of(caller.method->holder).method(call.index).name == callee.method->name->view();
}

// The frame returns a zero, and the caller then takes back what that has overwritten, and makes its call again.
Outcome<> pop_frame(Thread& self, Local<> thread) {
  return with_stopped_thread(self, thread, [&](Thread& target) -> Outcome<> {
    std::vector<StackFrame> frames = frames_of(target);
    if (frames.size() < 2) return JVMTI_ERROR_NO_MORE_FRAMES;
    StackFrame& caller = frames[1];
    HEXART_TRY(check_may_end(self, target, frames[0]));
    if (!is_called_by(frames[0], caller)) return JVMTI_ERROR_OPAQUE_FRAME;

    ThreadState& state = state_of(target);
    ThreadState::Restart& restart = state.restart.emplace(ThreadState::Restart{caller.pc, {}});
    const dex::Instruction next = caller.code().at(caller.code().at(caller.pc).next_pc());
    const Registers registers(target, caller);
    for (uint32_t i = 0; !has_point(next.opcode) && i < (dex::is_wide(next.info().a) ? 2U : 1U); ++i) {
      restart.registers.push_back({caller.name(), next.a + i, registers.hold(next.a + i)});
    }
    state.early_result.emplace(Value{}, false);
    mark(target, caller);
    refresh(target);
    return {};
  });
}

}  // namespace

HeldValue::HeldValue(Value value, bool is_reference)
    : bits_(value), root_(is_reference ? process_roots().add(value.as<Object*>()) : nullptr) {}

HeldValue& HeldValue::operator=(HeldValue&& other) noexcept {
  bits_ = other.bits_;
  std::swap(root_, other.root_);
  return *this;
}

HeldValue::~HeldValue() {
  if (root_ != nullptr) process_roots().remove(root_);
}

FrameName top_frame_name(Thread& thread) {
  FrameName name{UINT32_MAX, nullptr};
  walk_stack(thread, [&](const JavaFrame& frame) {
    if (++name.height == 0) name.method = frame.method;
    return true;
  });
  return name;
}

void deoptimize_all_frames(Thread& thread) {
  for (StackFrame& frame : frames_of(thread)) frame.deoptimize(thread);
}

void apply(const RegisterWrite& write, Frame& frame) {
  frame.registers()[write.reg] = write.value.get().as<uint32_t>();
}

void note_frames_rebuilt(Thread& self) {
  std::vector<RegisterWrite>& writes = state_of(self).deferred_writes;
  if (writes.empty()) return;
  const std::vector<StackFrame> frames = frames_of(self);
  std::erase_if(writes, [&](const RegisterWrite& write) {
    const auto frame = std::ranges::find(frames, write.frame, &StackFrame::name);
    if (frame != frames.end() && !frame->compiled) apply(write, *frame->record);
    return frame == frames.end() || !frame->compiled;
  });
}

void add_frame_functions(Table& table) {
  provide<get_frame_count>(table.GetFrameCount);
  provide<get_frame_location>(table.GetFrameLocation);
  provide<get_stack_trace>(table.GetStackTrace);
  provide<notify_frame_pop>(table.NotifyFramePop);
  provide<get_receiver>(table.GetLocalInstance);
  provide<pop_frame>(table.PopFrame);
  provide<return_void_early>(table.ForceEarlyReturnVoid);

#define HEXART_PROVIDE_FOR(Name, T)            \
  provide<get_local<T>>(table.GetLocal##Name); \
  provide<set_local<T>>(table.SetLocal##Name); \
  provide<return_value_early<T>>(table.ForceEarlyReturn##Name);
  HEXART_PROVIDE_FOR(Object, jobject)
  HEXART_PROVIDE_FOR(Int, jint)
  HEXART_PROVIDE_FOR(Long, jlong)
  HEXART_PROVIDE_FOR(Float, jfloat)
  HEXART_PROVIDE_FOR(Double, jdouble)
}

}  // namespace hexart::jvmti
