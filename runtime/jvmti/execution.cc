// Breakpoints and watched fields, and the events that the interpreter sends as it runs.
#include <algorithm>
#include <cstring>
#include <map>
#include <set>

#include "libdexfile/pool.h"
#include "runtime/classes/class_space.h"
#include "runtime/classes/loader.h"
#include "runtime/classes/method_body.h"
#include "runtime/code/dependencies.h"
#include "runtime/execution/held_locks.h"
#include "runtime/execution/operands.h"
#include "runtime/jvmti/events.h"
#include "runtime/jvmti/frames.h"
#include "runtime/jvmti/hooks.h"
#include "runtime/jvmti/locations.h"
#include "runtime/threads/monitor.h"

namespace hexart::jvmti {
namespace {

constexpr const char* kWatchCause = "a debugger watches it, or a method that it includes";

struct Breakpoints {
  uint8_t* flags = nullptr;
  uint32_t count = 0;
};

// A field, and whether it is its assignments that are watched.
using Watch = std::pair<const Field*, bool>;

// Guarded by `tables_mutex`.
struct Watchlist {
  std::unordered_map<const Method*, Breakpoints> methods;
  std::set<Watch> fields;
};

Watchlist& watchlist() {
  static auto& list = *new Watchlist;
  return list;
}

// The caller holds `tables_mutex`.
Breakpoints& breakpoints_of(const Method* method, const dex::Code& code) {
  Breakpoints& breakpoints = watchlist().methods[method];
  if (breakpoints.flags == nullptr)
    breakpoints.flags = space_of(method->holder).state.make_slice<uint8_t>(code.size()).data;
  return breakpoints;
}

template <bool IsSet>
Outcome<> change_breakpoint(Thread& self, Method* method, jlocation location) {
  const Outcome<dex::Code> code = code_of(method);
  if (!code.ok()) return JVMTI_ERROR_INVALID_LOCATION;
  bool is_location = false;
  for (const dex::Instruction& it : code.value().instructions())
    is_location |= it.pc == location && has_point(it.opcode);
  if (!is_location) return JVMTI_ERROR_INVALID_LOCATION;
  {
    const std::lock_guard lock(tables_mutex());
    Breakpoints& breakpoints = breakpoints_of(method, code.value());
    uint8_t& flag = breakpoints.flags[location];
    if ((flag != 0) == IsSet) return IsSet ? JVMTI_ERROR_DUPLICATE : JVMTI_ERROR_NOT_FOUND;
    __atomic_store_n(&flag, IsSet, __ATOMIC_RELAXED);
    breakpoints.count += IsSet ? 1 : -1;
  }
  if (IsSet) invalidate_broken_code(self, std::array<const void*, 1>{method}, kWatchCause);
  return {};
}

// Fields.

bool is_assignment(const dex::Instruction& access) { return !access.info().defines_a(); }

// Names alone decide, since the reference may not be resolved yet.
bool may_touch(const Method* method, Watch watch) {
  const MethodBody* body = method->state->body.load_acquire();
  if (body == nullptr) return false;
  for (const dex::Instruction& instruction : body->code.instructions()) {
    if (instruction.info().index_kind != dex::IndexKind::field || is_assignment(instruction) != watch.second) continue;
    const dex::FieldRef field = pool_of(method->holder).field(instruction.index);
    if (field.name == watch.first->name->view() && field.descriptor == watch.first->descriptor->view()) return true;
  }
  return false;
}

template <bool OfAssignments>
Outcome<> set_watch(Thread& self, Class* /*klass*/, Field* field) {
  const Watch watch{field, OfAssignments};
  if (const std::lock_guard lock(tables_mutex()); !watchlist().fields.insert(watch).second)
    return JVMTI_ERROR_DUPLICATE;
  std::vector<const void*> methods;
  for_each_class([&](const Class* klass) {
    for (const Method& method : klass->methods) {
      if (may_touch(&method, watch)) methods.push_back(&method);
    }
  });
  invalidate_broken_code(self, methods, kWatchCause);
  return {};
}

template <bool OfAssignments>
Outcome<> clear_watch(Thread& /*self*/, Class* /*klass*/, Field* field) {
  const std::lock_guard lock(tables_mutex());
  if (watchlist().fields.erase({field, OfAssignments}) == 0) return JVMTI_ERROR_NOT_FOUND;
  return {};
}

Value value_in(Frame& frame, uint32_t reg, BasicType type) {
  Value value;
  std::memcpy(&value.bits, frame.registers() + reg, type == BasicType::none ? 0 : word_count(type) * sizeof(uint32_t));
  return value;
}

// Resolving the field throws what the instruction itself would.
Result<> report_field(Thread& self, Frame& frame, const dex::Instruction& access) {
  const jvmtiEvent kind = is_assignment(access) ? JVMTI_EVENT_FIELD_MODIFICATION : JVMTI_EVENT_FIELD_ACCESS;
  if (!Event::is_enabled(self, kind)) return {};
  const Field* field = HEXART_TRY(resolve_field_operand(self, frame.method, access));
  if (const std::lock_guard lock(tables_mutex()); !watchlist().fields.contains({field, is_assignment(access)}))
    return {};
  Object* object = field->is_static() ? nullptr : at_address<Object>(frame.registers()[access.b]);
  if (object == nullptr && !field->is_static()) return {};
  const Class* klass = object != nullptr ? object->klass : field->holder;
  Event event(self, kind);
  if (is_assignment(access)) {
    event.post(&Callbacks::FieldModification, frame.method, access.pc, klass, object, field, field->type,
               event.convert_value(field->type, value_in(frame, access.a, field->type)));
  } else {
    event.post(&Callbacks::FieldAccess, frame.method, access.pc, klass, object, field);
  }
  return {};
}

// The end of a frame.

bool has_mark_for(Thread& self, const Method* method) {
  return std::ranges::any_of(state_of(self).marks, [&](const FrameMark& mark) { return mark.frame.method == method; });
}

// Says whether an agent has asked to hear of the youngest frame's end.
bool take_mark(Thread& self) {
  if (!has_mark_for(self, self.top_frame->method)) return false;
  std::vector<FrameMark>& marks = state_of(self).marks;
  const auto found = std::ranges::find(marks, top_frame_name(self), &FrameMark::frame);
  if (found == marks.end()) return false;
  const bool reports_pop = found->reports_pop;
  marks.erase(found);
  refresh(self);
  return reports_pop;
}

void report_exit(Thread& self, bool by_exception, Value result) {
  Method* method = self.top_frame->method;
  {
    Event event(self, JVMTI_EVENT_METHOD_EXIT);
    event.post(&Callbacks::MethodExit, method, by_exception, event.convert_value(method->result_type(), result));
  }
  if (take_mark(self)) Event(self, JVMTI_EVENT_FRAME_POP).post(&Callbacks::FramePop, method, by_exception);
}

void release_locks(Thread& self) {
  bool is_youngest = true;
  walk_locks(self, [&](const JavaFrame& /*frame*/, std::span<Object* const> locks) {
    if (!std::exchange(is_youngest, false)) return;
    for (Object* object : locks) static_cast<void>(monitor_exit(self, object));
  });
  self.top_frame->lock = nullptr;
}

// Does what an agent has left for the thread to do.
Resumption act(Thread& self) {
  ThreadState& state = state_of(self);
  Resumption resumption;
  if (const std::optional<HeldValue> result = std::exchange(state.early_result, std::nullopt)) {
    // A popped frame has never run, as far as events go.
    state.restart ? static_cast<void>(take_mark(self)) : report_exit(self, false, result->get());
    release_locks(self);
    resumption = {.kind = Resumption::Kind::leave, .result = result->get()};
  } else if (const std::optional<ThreadState::Restart> restart = std::exchange(state.restart, std::nullopt)) {
    for (const RegisterWrite& write : restart->registers) apply(write, *self.top_frame);
    resumption = {.kind = Resumption::Kind::restart, .pc = restart->pc};
  } else {
    self.raise(std::exchange(state.exception_to_throw, std::nullopt)->get().as<Object*>());
  }
  refresh(self);
  return resumption;
}

// Lets agents end the youngest frame meanwhile.
class PointScope {
 public:
  explicit PointScope(Thread& self)
      : state_(state_of(self)), outer_(std::exchange(state_.frame_at_point, self.top_frame)) {}
  PointScope(const PointScope&) = delete;
  PointScope& operator=(const PointScope&) = delete;
  ~PointScope() { state_.frame_at_point = outer_; }

 private:
  ThreadState& state_;
  const Frame* outer_;
};

// In the order that JVMTI gives. It stops at an event after which the instruction is not going to run.
void report_point(Thread& self, const uint8_t* breakpoint_flag) {
  const PointScope scope(self);
  const ThreadState& state = state_of(self);
  Frame& frame = *self.top_frame;
  const dex::Instruction instruction = instruction_at(frame.method, frame.dex_pc());
  Event(self, JVMTI_EVENT_SINGLE_STEP).post(&Callbacks::SingleStep, frame.method, instruction.pc);
  if (!state.has_action() && __atomic_load_n(breakpoint_flag, __ATOMIC_RELAXED) != 0) {
    Event(self, JVMTI_EVENT_BREAKPOINT).post(&Callbacks::Breakpoint, frame.method, instruction.pc);
  }
  if (state.has_action()) return;
  if (instruction.info().index_kind == dex::IndexKind::field) static_cast<void>(report_field(self, frame, instruction));
  if (instruction.info().is_return())
    report_exit(self, false, value_in(frame, instruction.a, frame.method->result_type()));
}

// Exceptions.

bool is_reported(Thread& self) {
  const std::optional<HeldValue>& reported = state_of(self).reported_exception;
  return reported && reported->get().as<Object*>() == self.exception;
}

void remember_exception(Thread& self) {
  if (!is_reported(self)) state_of(self).reported_exception.emplace(Value::of(self.exception.get()), true);
}

uint32_t handler_location(const Method* method, uint32_t pc) { return location_from(verified_body(method).code, pc); }

// Its method is null if no Java code will catch the pending exception.
JavaFrame find_catcher(Thread& self) {
  std::vector<JavaFrame> frames;
  walk_stack(self, [&](const JavaFrame& frame) {
    if (!frame.method->has(flag::kNative)) frames.push_back(frame);
    return true;
  });
  for (const JavaFrame& frame : frames) {
    const dex::Handler* handler = find_handler(self, frame.method, frame.pc);
    if (handler != nullptr) return {frame.method, handler_location(frame.method, handler->pc)};
  }
  return {nullptr, 0};
}

}  // namespace

bool is_watched(const Method* method) {
  const std::lock_guard lock(tables_mutex());
  const auto found = watchlist().methods.find(method);
  return (found != watchlist().methods.end() && found->second.count != 0) ||
         std::ranges::any_of(watchlist().fields, [&](Watch watch) { return may_touch(method, watch); });
}

bool may_run_compiled(Thread& self, const Method* method) {
  return !must_interpret(self) && !has_mark_for(self, method);
}

bool watches_exceptions(Thread& self) {
  return (events_of(self) & (bit_of(JVMTI_EVENT_EXCEPTION) | bit_of(JVMTI_EVENT_EXCEPTION_CATCH))) != 0;
}

const uint8_t* breakpoint_flags(const Method* method) {
  const dex::Code& code = verified_body(method).code;
  const std::lock_guard lock(tables_mutex());
  return breakpoints_of(method, code).flags;
}

void pass_entry_point(Thread& self) {
  const PointScope scope(self);
  Event(self, JVMTI_EVENT_METHOD_ENTRY).post(&Callbacks::MethodEntry, self.top_frame->method);
}

Resumption pass_point(Thread& self, const uint8_t* breakpoint_flag) {
  const ThreadState& state = state_of(self);
  if (!state.has_action()) report_point(self, breakpoint_flag);
  return state.has_action() && !self.has_exception() ? act(self) : Resumption{};
}

// A native method's exception counts as thrown by the call.
void note_throw(Thread& self) {
  const Frame& frame = *self.top_frame;
  if (frame.method->has(flag::kNative) || !Event::is_enabled(self, JVMTI_EVENT_EXCEPTION) || is_reported(self)) return;
  const JavaFrame catcher = find_catcher(self);
  Object* exception = self.exception;
  Event(self, JVMTI_EVENT_EXCEPTION)
      .post(&Callbacks::Exception, frame.method, frame.dex_pc(), exception, catcher.method, catcher.pc);
}

void note_catch(Thread& self, uint32_t handler_pc) {
  Method* method = self.top_frame->method;
  Object* exception = self.exception;
  Event(self, JVMTI_EVENT_EXCEPTION_CATCH)
      .post(&Callbacks::ExceptionCatch, method, handler_location(method, handler_pc), exception);
  state_of(self).reported_exception.reset();
}

void note_unwinding(Thread& self) {
  if (self.top_frame->method->has(flag::kNative)) return;
  report_exit(self, true, {});
  if (watches_exceptions(self)) remember_exception(self);
}

void add_execution_functions(Table& table) {
  provide<change_breakpoint<true>>(table.SetBreakpoint);
  provide<change_breakpoint<false>>(table.ClearBreakpoint);
  provide<set_watch<false>>(table.SetFieldAccessWatch);
  provide<clear_watch<false>>(table.ClearFieldAccessWatch);
  provide<set_watch<true>>(table.SetFieldModificationWatch);
  provide<clear_watch<true>>(table.ClearFieldModificationWatch);
}

}  // namespace hexart::jvmti
