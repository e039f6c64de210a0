#include "runtime/heap/roots.h"

#include "runtime/execution/frame.h"
#include "runtime/heap/image_space.h"
#include "runtime/heap/references.h"
#include "runtime/jni/env.h"
#include "runtime/threads/monitor_pool.h"
#include "runtime/threads/threads.h"

namespace hexart {

void visit_strong_roots(uint32_t lowest, RootVisitor visit) {
  const auto filter = [&](Root& root) {
    if (root.address() >= lowest) visit(root);
  };
  RootPool::visit_all(RootPool::Strength::strong, visit, lowest);
  visit_image_roots(lowest, visit);
  visit_monitor_roots(filter);
  filter(pending_references());
  Threads::for_each([&](Thread& thread) {
    filter(thread.java_thread);
    filter(thread.exception);
    for (HandleLink* link = thread.handles; link != nullptr; link = link->previous) filter(link->slot);
    visit_jni_roots(thread, filter);
    visit_frame_roots(thread, filter);
  });
}

void visit_all_roots(uint32_t lowest, RootVisitor visit) {
  visit_strong_roots(lowest, visit);
  RootPool::visit_all(RootPool::Strength::weak, visit, lowest);
}

}  // namespace hexart
