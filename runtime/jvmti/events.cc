#include "runtime/jvmti/events.h"

#include <algorithm>
#include <bit>
#include <cstring>

#include "runtime/jvmti/frames.h"
#include "runtime/jvmti/hooks.h"
#include "runtime/jvmti/threads.h"
#include "runtime/threads/threads.h"

namespace hexart::jvmti {
namespace {

constexpr EventSet events(std::initializer_list<jvmtiEvent> list) {
  EventSet set = 0;
  for (const jvmtiEvent event : list) set |= bit_of(event);
  return set;
}

// Compiled code cannot send these.
constexpr EventSet kInterpreted = events({JVMTI_EVENT_SINGLE_STEP, JVMTI_EVENT_METHOD_ENTRY, JVMTI_EVENT_METHOD_EXIT});
constexpr EventSet kNotForOneThread =
    events({JVMTI_EVENT_VM_INIT, JVMTI_EVENT_VM_START, JVMTI_EVENT_VM_DEATH, JVMTI_EVENT_THREAD_START});
constexpr EventSet kSupported =
    kInterpreted | kNotForOneThread |
    events({JVMTI_EVENT_THREAD_END, JVMTI_EVENT_CLASS_LOAD, JVMTI_EVENT_CLASS_PREPARE, JVMTI_EVENT_EXCEPTION,
            JVMTI_EVENT_EXCEPTION_CATCH, JVMTI_EVENT_FRAME_POP, JVMTI_EVENT_BREAKPOINT, JVMTI_EVENT_FIELD_ACCESS,
            JVMTI_EVENT_FIELD_MODIFICATION, JVMTI_EVENT_MONITOR_WAIT, JVMTI_EVENT_MONITOR_WAITED,
            JVMTI_EVENT_MONITOR_CONTENDED_ENTER, JVMTI_EVENT_MONITOR_CONTENDED_ENTERED,
            JVMTI_EVENT_GARBAGE_COLLECTION_START, JVMTI_EVENT_GARBAGE_COLLECTION_FINISH, JVMTI_EVENT_OBJECT_FREE});

// Written under `tables_mutex`.
std::atomic<EventSet> global_events{0};
uint8_t global_points = 0;
std::array<int32_t, std::bit_width(uint32_t{kAtEntry})> point_watchers{};

uint8_t points_for(EventSet set) {
  const auto for_any = [&](std::initializer_list<jvmtiEvent> list, PointKind kind) {
    return (set & events(list)) != 0 ? kind : 0;
  };
  return for_any({JVMTI_EVENT_SINGLE_STEP}, kAtInstruction) | for_any({JVMTI_EVENT_METHOD_EXIT}, kAtReturn) |
         for_any({JVMTI_EVENT_FIELD_ACCESS, JVMTI_EVENT_FIELD_MODIFICATION}, kAtField) |
         for_any({JVMTI_EVENT_METHOD_ENTRY}, kAtEntry);
}

// The caller holds `tables_mutex`.
void change_points(uint8_t& share, uint8_t wanted) {
  uint8_t watched = 0;
  for (size_t bit = 0; bit < point_watchers.size(); ++bit) {
    point_watchers[bit] += (wanted >> bit & 1) - (share >> bit & 1);
    if (point_watchers[bit] != 0) watched |= 1U << bit;
  }
  share = wanted;
  watched_points = watched;
}

void change_bits(EventSet& set, EventSet bits, bool are_set) { set = are_set ? set | bits : set & ~bits; }

void set_global_events(Env& env, EventSet bits, bool is_enabled) {
  const std::lock_guard lock(tables_mutex());
  change_bits(env.events, bits, is_enabled);
  EventSet all = 0;
  for (const Env* each : all_envs()) all |= each->events;
  global_events = all;
  change_points(global_points, points_for(all));
}

// The thread is the caller or is stopped.
void set_thread_events(Thread& thread, Env& env, EventSet bits, bool is_enabled) {
  ThreadState& state = state_of(thread);
  {
    const std::lock_guard lock(tables_mutex());
    change_bits(state.envs[&env].events, bits, is_enabled);
    EventSet all = 0;
    for (const auto& [each, own] : state.envs) all |= own.events;
    state.events = all;
  }
  refresh(thread);
}

// Before the JDK has booted there is no thread to see to.
void for_each_stopped_thread(FunctionRef<void(Thread&)> visit) {
  static_cast<void>(detail::run_managed([&](Thread& self) {
    Threads::stop_the_world(self, [&] { Threads::for_each(visit); });
    return JVMTI_ERROR_NONE;
  }));
}

jvmtiError set_mode(jvmtiEnv* given, jvmtiEventMode mode, jvmtiEvent event, jthread thread, ...) {
  Env& env = *static_cast<Env*>(given);
  const bool enables = mode == JVMTI_ENABLE;
  if (!enables && mode != JVMTI_DISABLE) return JVMTI_ERROR_ILLEGAL_ARGUMENT;
  if (event < JVMTI_MIN_EVENT_TYPE_VAL || event > JVMTI_MAX_EVENT_TYPE_VAL) return JVMTI_ERROR_INVALID_EVENT_TYPE;
  const EventSet bit = bit_of(event);
  if (enables && (bit & kSupported) == 0) return JVMTI_ERROR_NOT_AVAILABLE;
  const bool leaves_compiled_code = enables && (bit & kInterpreted) != 0;
  if (thread == nullptr) {
    set_global_events(env, bit, enables);
    if (leaves_compiled_code) for_each_stopped_thread([](Thread& each) { deoptimize_all_frames(each); });
    return JVMTI_ERROR_NONE;
  }
  if ((bit & kNotForOneThread) != 0) return JVMTI_ERROR_ILLEGAL_ARGUMENT;
  return detail::run_managed([&](Thread& self) {
    const Outcome<> outcome = with_stopped_thread(self, Local<>(slot_of(thread)), [&](Thread& target) -> Outcome<> {
      set_thread_events(target, env, bit, enables);
      if (leaves_compiled_code) deoptimize_all_frames(target);
      return {};
    });
    return outcome.ok() ? JVMTI_ERROR_NONE : outcome.error();
  });
}

Outcome<> set_callbacks(Env& env, const Callbacks* callbacks, jint size) {
  if (size < 0) return JVMTI_ERROR_ILLEGAL_ARGUMENT;
  const std::lock_guard lock(tables_mutex());
  env.callbacks = {};
  if (callbacks != nullptr) std::memcpy(&env.callbacks, callbacks, std::min<size_t>(size, sizeof(Callbacks)));
  return {};
}

}  // namespace

EventSet events_of(Thread& thread) {
  return global_events.load(std::memory_order_relaxed) | state_of(thread).events.load(std::memory_order_relaxed);
}

std::vector<std::pair<Env*, Callbacks>> listeners_of(jvmtiEvent event, Thread* thread) {
  std::vector<std::pair<Env*, Callbacks>> listeners;
  if (phase != JVMTI_PHASE_LIVE) return listeners;
  const std::lock_guard lock(tables_mutex());
  for (Env* env : all_envs()) {
    const EventSet own = thread != nullptr ? state_of(*thread).envs[env].events : 0;
    if (((env->events | own) & bit_of(event)) != 0) listeners.emplace_back(env, env->callbacks);
  }
  return listeners;
}

bool must_interpret(Thread& thread) { return (events_of(thread) & kInterpreted) != 0 || state_of(thread).has_action(); }

void refresh(Thread& thread) {
  ThreadState& state = state_of(thread);
  const std::lock_guard lock(tables_mutex());
  change_points(state.points, points_for(state.events) | (state.marks.empty() ? 0 : kAtReturn) |
                                  (state.has_action() ? kAtInstruction : 0));
}

void forget_events(Env& env) {
  set_global_events(env, ~EventSet{0}, false);
  for_each_stopped_thread([&](Thread& thread) { set_thread_events(thread, env, ~EventSet{0}, false); });
}

Event::Event(Thread& self, jvmtiEvent event) : self_(self), exception_(self, self.take_exception()) {
  if (self.java_thread == nullptr || !is_enabled(self, event)) return;
  listeners_ = listeners_of(event, &self);
  if (!listeners_.empty()) outer_scope_ = env_of(self).locals.open();
}

Event::~Event() {
  if (outer_scope_) self_.jni->locals.close(*outer_scope_);
  self_.exception = exception_.get();
}

jvalue Event::convert_value(BasicType type, Value value) {
  jvalue converted{.j = static_cast<jlong>(is_wide(type) ? value.bits : value.as<uint32_t>())};
  if (type == BasicType::reference) converted.l = outer_scope_ ? local(self_, value.as<Object*>()) : nullptr;
  return converted;
}

void note_thread_start(Thread& self) { Event(self, JVMTI_EVENT_THREAD_START).post(&Callbacks::ThreadStart); }

// The same record may go on to serve another Thread, as the first one does when it shuts the VM down.
void note_thread_end(Thread& self) {
  Event(self, JVMTI_EVENT_THREAD_END).post(&Callbacks::ThreadEnd);
  ThreadState& state = state_of(self);
  state.marks.clear();
  state.deferred_writes.clear();
  state.restart.reset();
  state.reported_exception = std::nullopt;
  state.early_result = std::nullopt;
  state.exception_to_throw = std::nullopt;
  const std::lock_guard lock(tables_mutex());
  state.envs.clear();
  state.events = 0;
  change_points(state.points, 0);
}

// Nothing is left to prepare once a class is defined, since its methods are verified one by one.
void note_class_defined(Thread& self, Class* klass) {
  Event(self, JVMTI_EVENT_CLASS_LOAD).post(&Callbacks::ClassLoad, klass);
  Event(self, JVMTI_EVENT_CLASS_PREPARE).post(&Callbacks::ClassPrepare, klass);
}

void note_contention(Thread& self, Object* monitor, bool has_entered) {
  Event(self, has_entered ? JVMTI_EVENT_MONITOR_CONTENDED_ENTERED : JVMTI_EVENT_MONITOR_CONTENDED_ENTER)
      .post(has_entered ? &Callbacks::MonitorContendedEntered : &Callbacks::MonitorContendedEnter, monitor);
}

void note_wait(Thread& self, Object* monitor, int64_t milliseconds) {
  Event(self, JVMTI_EVENT_MONITOR_WAIT).post(&Callbacks::MonitorWait, monitor, milliseconds);
}

void note_wait_end(Thread& self, Object* monitor, bool timed_out) {
  Event(self, JVMTI_EVENT_MONITOR_WAITED).post(&Callbacks::MonitorWaited, monitor, timed_out);
}

void add_event_functions(Table& table) {
  table.SetEventNotificationMode = set_mode;
  provide<set_callbacks>(table.SetEventCallbacks);
}

}  // namespace hexart::jvmti
