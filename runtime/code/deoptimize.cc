// Replaces a compiled frame by interpreter frames, and runs those to its end.
#include <fmt/core.h>

#include <cstring>
#include <deque>
#include <vector>

#include "libdexfile/base/check.h"
#include "libdexfile/base/printable.h"
#include "libdexfile/bytecode/code.h"
#include "libdexfile/pool.h"
#include "runtime/activity.h"
#include "runtime/classes/method_body.h"
#include "runtime/code/calls.h"
#include "runtime/code/compiled_frame.h"
#include "runtime/diagnosis/speculations.h"
#include "runtime/execution/held_locks.h"
#include "runtime/execution/invoke.h"
#include "runtime/execution/operands.h"
#include "runtime/heap/heap.h"
#include "runtime/heap/overdraft.h"
#include "runtime/jdk/stack_trace.h"
#include "runtime/options.h"
#include "runtime/profile/method_profile.h"
#include "runtime/stats.h"
#include "runtime/threads/monitor.h"
#include "runtime/threads/threads.h"

namespace hexart {
namespace {

using Type = MappedValue::Type;
using Place = MappedValue::Place;

BasicType storage_type(Type type) {
  switch (type) {
    case Type::i8: return BasicType::byte;
    case Type::i16: return BasicType::short16;
    case Type::i64:
    case Type::f64: return BasicType::long64;
    case Type::ref: return BasicType::reference;
    default: return BasicType::int32;
  }
}

// The type of what the instruction under way at a site gives.
BasicType pending_result_type(const InlineSite& site) {
  if (site.resume == ResumeMode::reexecute) return BasicType::none;
  const auto* method = at_address<Method>(site.method);
  const dex::Instruction instruction = instruction_at(method, site.dex_pc);
  const dex::OpcodeInfo& info = instruction.info();
  if (info.is_invoke()) {
    const std::string_view descriptor = dex::call_descriptor(pool_of(method->holder), instruction);
    return basic_type_of(descriptor[descriptor.rfind(')') + 1]);
  }
  if (info.has_arguments() || (info.defines_a() && info.a == dex::Operand::ref)) return BasicType::reference;
  HEXART_CHECK(!info.defines_a());
  return BasicType::none;
}

// Rebuilds the interpreter's view of the youngest compiled frame, which stays in place meanwhile.
class FrameRebuilder {
 public:
  FrameRebuilder(Thread& self, MachineState& state, const CompiledFrame& frame)
      : self_(self), state_(state), frame_(frame), values_(frame.stack_map().values()) {}
  FrameRebuilder(const FrameRebuilder&) = delete;
  FrameRebuilder& operator=(const FrameRebuilder&) = delete;
  ~FrameRebuilder() {
    while (!objects_.empty()) objects_.pop_back();
  }

  const InlineSite& youngest_site() const { return values_.frames.front().site; }

  // Makes the objects that escape analysis removed, and takes the locks that it elided.
  Result<> materialize() {
    // Without its objects the frame could run none of its handlers.
    const HeapOverdraft overdraft;
    const StackReserveScope reserve(self_);
    for (const MappedObject& object : values_.objects) objects_.emplace_back(self_, HEXART_TRY(allocate(object)));
    for (size_t i = 0; i < objects_.size(); ++i) {
      for (const MappedEntry& field : values_.objects[i].fields) {
        store_value(storage_type(field.value.type), low_address(objects_[i].get()) + field.key, read(field.value));
      }
    }
    for (const MappedFrame& frame : values_.frames) {
      for (const MappedLock& lock : frame.locks) {
        if (lock.elided) monitor_enter(self_, read(lock.object).as<Object*>());
      }
    }
    return {};
  }

  // For a frame that cannot be rebuilt even so.
  void release_locks() {
    for (Object* object : locks_held_by(frame_, state_)) static_cast<void>(monitor_exit(self_, object));
  }

  // Outermost first. They refer to `words`, and expire at the next safepoint.
  std::vector<FrameImage> images(std::vector<uint32_t>& words) const {
    size_t total = 0;
    for (const MappedFrame& frame : values_.frames) total += register_count(frame) + 1;
    words.resize(total);

    std::vector<FrameImage> result;
    uint32_t* registers = words.data();
    for (auto frame = values_.frames.rbegin(); frame != values_.frames.rend(); ++frame) {
      for (const MappedEntry& entry : frame->registers) {
        const Value value = read(entry.value);
        std::memcpy(registers + entry.key, &value.bits, is_wide(storage_type(entry.value.type)) ? 8 : 4);
      }
      const uint32_t lock_register = register_count(*frame);
      result.push_back({at_address<Method>(frame->site.method), frame->site.dex_pc,
                        frame->site.resume == ResumeMode::reexecute, registers,
                        at_address<Object>(registers[lock_register])});
      registers += lock_register + 1;
    }
    return result;
  }

 private:
  static uint32_t register_count(const MappedFrame& frame) {
    return verified_body(at_address<Method>(frame.site.method)).code.register_count;
  }

  Value read(const MappedValue& value) const {
    if (value.place != Place::virtual_object) return frame_.read(value, state_);
    return Value::of(objects_[static_cast<size_t>(value.payload)].get());
  }

  Result<Object*> box(const Class* klass, const MappedObject& object) const {
    Value number = read(object.fields[0].value);
    // A 32-bit machine describes a long as two ints.
    if (object.fields.size() == 2) number.bits = number.as<uint32_t>() | read(object.fields[1].value).bits << 32;
    const std::string descriptor =
        fmt::format("({})L{};", klass->declared_field("value")->descriptor->view(), klass->name->view());
    return call<Object*>(self_, klass->declared_method("valueOf", descriptor), number.bits);
  }

  Result<Object*> allocate(const MappedObject& object) const {
    auto* klass = at_address<Class>(object.klass);
    if (object.is_boxed) return box(klass, object);
    if (!klass->is_array()) return allocate_object(self_, klass);
    int32_t length = 0;
    for (const MappedEntry& field : object.fields) {
      if (field.key == Array::kLengthOffset) length = read(field.value).as<int32_t>();
    }
    return HEXART_TRY(allocate_array(self_, klass, length));
  }

  Thread& self_;
  MachineState& state_;
  const CompiledFrame& frame_;
  FrameValues values_;
  std::deque<Handle<>> objects_;
};

void pop_youngest(Thread& self, MachineState& state) {
  // The frame's code may have been broken again while it was being rebuilt.
  if (state.pc == code_abi.stubs.lazy_deoptimize) undo_diversion(self, state);
  CompiledFrame frame{self, state};
  frame.go_to_caller();
  frame.make_youngest(state);
}

Result<Value> interpret_youngest(Thread& self, MachineState& state) {
  std::vector<uint32_t> words;
  std::vector<FrameImage> images;
  Value result;
  {
    const ActivityScope activity(Activity::deoptimization);
    const CompiledFrame frame{self, state};
    Handle<> exception{self, self.take_exception()};
    Handle<> object_result{self, nullptr};
    FrameRebuilder rebuilder{self, state, frame};
    const BasicType type = exception != nullptr ? BasicType::none : pending_result_type(rebuilder.youngest_site());
    result = result_of(state, type);
    if (type == BasicType::reference) object_result.set(result.as<Object*>());

    if (!rebuilder.materialize().ok()) {
      rebuilder.release_locks();
      pop_youngest(self, state);
      return Thrown{};
    }
    images = rebuilder.images(words);
    if (type == BasicType::reference) result = Value::of(object_result.get());
    self.exception = exception.get();
  }
  pop_youngest(self, state);
  return engines.interpreter->resume(self, images, result);
}

void deoptimize(Thread& self, MachineState& state, const Method* method) {
  ++stats.deoptimizations;
  const Result<Value> result = interpret_youngest(self, state);
  if (result.ok()) {
    set_result(state, method->result_type(), result.value());
  } else {
    unwind_compiled_frames(self, state);
  }
}

}  // namespace

void handle_deoptimize(ThreadContext* thread, MachineState* state) {
  Thread& self = *static_cast<Thread*>(thread);
  const CompiledRunScope scope{self, *state};
  const CompiledFrame frame{self, *state};
  const std::optional<DeoptCause> cause = frame.stack_map().cause();
  HEXART_CHECK(cause.has_value());
  auto* blamed = at_address<Method>(cause->method);
  const auto speculation = static_cast<Speculation>(cause->reason);
  record_failure(blamed, cause->dex_pc, speculation);
  const std::string reason =
      options().verbose_jit || options().verbose_aot
          ? fmt::format("deoptimized at {}: {}", printable(describe_as_trace_element({blamed, cause->dex_pc})),
                        describe_failure(speculation))
          : std::string();
  note_failed_speculation(self, frame.code(), reason.c_str());
  deoptimize(self, *state, frame.code().method);
}

void handle_lazy_deoptimize(ThreadContext* thread, MachineState* state) {
  Thread& self = *static_cast<Thread*>(thread);
  undo_diversion(self, *state);
  const CompiledRunScope scope{self, *state};
  const CompiledFrame frame{self, *state};
  if (self.has_exception() && frame.stack_map().deoptimizes_on_throw()) {
    for (const JavaFrame& site : frame.methods()) record_failure(site.method, site.pc, Speculation::handler_unused);
    note_failed_speculation(self, frame.code(), "an exception reached a handler that was not compiled");
  }
  deoptimize(self, *state, frame.code().method);
}

}  // namespace hexart
