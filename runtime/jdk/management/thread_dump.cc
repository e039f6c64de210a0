#include "runtime/jdk/management/thread_dump.h"

#include <fmt/core.h>

#include "runtime/config.h"
#include "runtime/jdk/known.h"
#include "runtime/jdk/management/snapshot.h"
#include "runtime/jdk/mirrors.h"
#include "runtime/jdk/stack_trace.h"
#include "runtime/jdk/strings.h"

namespace hexart {
namespace {

constinit KnownField<Object*> kName{"java/lang/Thread", "name"};
constinit KnownField<int32_t> kPriority{"java/lang/Thread", "priority"};

struct StatusText {
  const char* activity;
  const char* state;
};

StatusText text_of(ThreadStatus status) {
  switch (status) {
    case ThreadStatus::sleeping: return {"waiting on condition", "TIMED_WAITING (sleeping)"};
    case ThreadStatus::waiting: return {"in Object.wait()", "WAITING (on object monitor)"};
    case ThreadStatus::timed_waiting: return {"in Object.wait()", "TIMED_WAITING (on object monitor)"};
    case ThreadStatus::parked: return {"waiting on condition", "WAITING (parking)"};
    case ThreadStatus::timed_parked: return {"waiting on condition", "TIMED_WAITING (parking)"};
    case ThreadStatus::blocked: return {"waiting for monitor entry", "BLOCKED (on object monitor)"};
    default: return {"runnable", "RUNNABLE"};
  }
}

std::string name_of(const ThreadSnapshot& thread) { return to_mutf8(kName.get(*thread.thread)); }

// No collection runs while the text is written, so an address names the same object throughout.
std::string describe_lock(Object* object) {
  std::string type = object->klass->external_name();
  if (object->klass == kClassClass.peek()) type += " for " + class_of_mirror(object)->external_name();
  return fmt::format("<{:#018x}> (a {})", low_address(object), type);
}

std::string describe_stack(const ThreadSnapshot& thread) {
  std::string text;
  auto monitor = thread.monitors.begin();
  for (int32_t depth = 0; depth < std::ssize(thread.frames); ++depth) {
    text += fmt::format("\tat {}\n", describe_as_trace_element(thread.frames[depth]));
    if (depth == 0 && thread.blocker != nullptr) {
      const char* wait = thread.is_parked()                       ? "parking to wait for "
                         : thread.status == ThreadStatus::blocked ? "waiting to lock"
                                                                  : "waiting on";
      text += fmt::format("\t- {} {}\n", wait, describe_lock(*thread.blocker));
    }
    for (; monitor != thread.monitors.end() && monitor->depth <= depth; ++monitor) {
      text += fmt::format("\t- locked {}\n", describe_lock(*monitor->object));
    }
  }
  return text;
}

std::string describe_thread(const ThreadSnapshot& thread) {
  const StatusText status = text_of(thread.status);
  return fmt::format("\"{}\" #{}{} prio={} tid={:#018x} nid={:#x} {}\n   java.lang.Thread.State: {}\n{}\n",
                     name_of(thread), thread.id, is_daemon(*thread.thread) ? " daemon" : "",
                     kPriority.get(*thread.thread), thread.id, thread.usage.system_id, status.activity, status.state,
                     describe_stack(thread));
}

std::string describe_deadlock(const std::vector<ThreadSnapshot>& threads, const std::vector<size_t>& ring) {
  std::string text = "Found one Java-level deadlock:\n=============================\n";
  for (const size_t position : ring) {
    const ThreadSnapshot& thread = threads[position];
    text += fmt::format("\"{}\":\n  waiting {} {},\n  which is held by \"{}\"\n\n", name_of(thread),
                        thread.is_parked() ? "for ownable synchronizer" : "to lock monitor",
                        describe_lock(*thread.blocker), name_of(threads[thread.owner.value_or(position)]));
  }
  return text;
}

}  // namespace

std::string dump_threads_as_text(Thread& self) {
  const Snapshot snapshot(self, Snapshot::Detail::monitors);
  std::string text = "Full thread dump hexart (" HEXART_VERSION "):\n\n";
  for (const ThreadSnapshot& thread : snapshot.threads()) text += describe_thread(thread);
  const std::vector<std::vector<size_t>> rings = snapshot.deadlocks(true);
  for (const std::vector<size_t>& ring : rings) text += describe_deadlock(snapshot.threads(), ring);
  if (!rings.empty()) text += fmt::format("Found {} deadlock{}.\n\n", rings.size(), rings.size() == 1 ? "" : "s");
  return text;
}

}  // namespace hexart
