// Java's locks, waiting and identity hashes.
#pragma once

#include "runtime/object.h"

namespace hexart {

class Thread;

// May block, and so collect. Never throws.
void monitor_enter(Thread& self, Object* object);
// False if the thread does not hold the lock. Never collects or throws.
[[nodiscard]] bool monitor_exit(Thread& self, Object* object);
bool holds_lock(Thread& self, Object* object);

// Zero waits for ever.
Result<> monitor_wait(Thread& self, Object* object, int64_t milliseconds);
Result<> monitor_notify(Thread& self, Object* object, bool all);

// May collect, but only if another thread holds the lock.
int32_t identity_hash(Thread& self, Object* object);

}  // namespace hexart
