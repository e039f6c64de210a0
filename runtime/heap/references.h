// Soft, weak, final and phantom references, and weak roots.
#pragma once

#include <vector>

#include "runtime/heap/object_scan.h"

namespace hexart {

// Which referents a collection follows like any other field.
class ReferentPolicy {
 public:
  static ReferentPolicy keeping_soft() { return ReferentPolicy(INT64_MIN); }
  static ReferentPolicy clearing_soft() { return ReferentPolicy(INT64_MAX); }
  // The more room there is, the longer an unused soft referent stays.
  static ReferentPolicy keeping_recent_soft(uint32_t free_bytes);

  bool is_strong(Object* reference, ClassKind kind) const {
    if (kind == ClassKind::soft_reference) return reference->get<int64_t>(reference_layout.timestamp) >= oldest_kept_;
    return kind == ClassKind::final_reference && reference->get<Object*>(reference_layout.next) != nullptr;
  }

 private:
  explicit ReferentPolicy(int64_t oldest_kept) : oldest_kept_(oldest_kept) {}

  int64_t oldest_kept_;
};

// One collection's search for live objects.
class Trace {
 public:
  // Where the object is now, or null if it has not been reached.
  virtual Object* find(Object* object) = 0;
  // Makes the object live, and returns where it is now. What it refers to waits for `drain`.
  virtual Object* keep(Object* object) = 0;
  // Reaches all that is strongly reachable. Appends the References whose referents it did not follow.
  virtual void drain(std::vector<Object*>& discovered) = 0;

 protected:
  ~Trace() = default;
};

// Traces from the strong roots, then settles References and weak roots. Objects below `lowest` count as live.
void trace_live_objects(Trace& trace, uint32_t lowest);

// The References that wait for the JDK's handler thread, linked through `discovered`.
Root& pending_references();
void wait_for_pending_references(Thread& self);

}  // namespace hexart
