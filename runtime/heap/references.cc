#include "runtime/heap/references.h"

#include "runtime/heap/roots.h"
#include "runtime/heap/spaces.h"
#include "runtime/threads/futex.h"

namespace hexart {
namespace {

constexpr int64_t kSoftMillisecondsPerFreeMiB = 1000;

constinit Root pending_head;
// Changes when a collection leaves references pending.
std::atomic<uint32_t> pending_serial{0};

// SoftReference's clock, which gives the time of the latest collection.
int64_t soft_clock = 0;

void advance_soft_clock() {
  static const Instant start = monotonic_now();
  soft_clock = (monotonic_now() - start) / kNanosecondsPerMillisecond;
  if (reference_layout.clock != 0) *at_address<int64_t>(reference_layout.clock) = soft_clock;
}

Object* referent_of(Object* reference) { return reference->get<Object*>(reference_layout.referent); }

void make_pending(Object* reference) {
  reference->set(reference_layout.discovered, pending_head.get());
  pending_head = reference;
}

void update_or_clear(Trace& trace, Object* reference) {
  Object* referent = trace.find(referent_of(reference));
  reference->set(reference_layout.referent, referent);
  if (referent == nullptr) make_pending(reference);
}

void update_or_revive(Trace& trace, Object* reference) {
  Object* referent = trace.find(referent_of(reference));
  if (referent == nullptr) {
    referent = trace.keep(referent_of(reference));
    reference->set(reference_layout.next, reference);
    make_pending(reference);
  }
  reference->set(reference_layout.referent, referent);
}

}  // namespace

ReferentPolicy ReferentPolicy::keeping_recent_soft(uint32_t free_bytes) {
  return ReferentPolicy(soft_clock - free_bytes / kMiB * kSoftMillisecondsPerFreeMiB);
}

void trace_live_objects(Trace& trace, uint32_t lowest) {
  visit_strong_roots(lowest, [&](Root& root) { root = trace.keep(root); });

  // Soft and weak references are cleared before finalization revives anything, and phantom ones after.
  std::vector<Object*> discovered;
  std::vector<Object*> finals;
  std::vector<Object*> phantoms;
  for (trace.drain(discovered); !discovered.empty(); trace.drain(discovered)) {
    for (Object* reference : discovered) {
      switch (reference->klass->kind) {
        case ClassKind::final_reference: finals.push_back(reference); break;
        case ClassKind::phantom_reference: phantoms.push_back(reference); break;
        default: update_or_clear(trace, reference);
      }
    }
    for (Object* reference : finals) update_or_revive(trace, reference);
    discovered.clear();
    finals.clear();
  }
  for (Object* reference : phantoms) update_or_clear(trace, reference);
  RootPool::visit_all(
      RootPool::Strength::weak, [&](Root& root) { root = trace.find(root); }, lowest);

  advance_soft_clock();
  if (pending_head != nullptr) {
    ++pending_serial;
    futex_wake(&pending_serial);
  }
}

Root& pending_references() { return pending_head; }

void wait_for_pending_references(Thread& self) {
  while (pending_head == nullptr) {
    const uint32_t seen = pending_serial;
    const NativeScope native(self);
    futex_wait(&pending_serial, seen);
  }
}

}  // namespace hexart
