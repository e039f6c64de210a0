// Frees the JIT's code: that which is retired, that which names dying classes, and cold code when the cache is full.
#pragma once

#include <boost/unordered/unordered_flat_set.hpp>

#include "libdexfile/base/function_ref.h"
#include "runtime/code/compiled_code.h"
#include "runtime/heap/suspended_roots.h"

namespace hexart {

class RootPool;

// For the object constants of the JIT's code. Installed code gives its slots back when it is freed.
RootPool& code_constants();

// Makes a record for code that has been copied to `address`, and keeps what freeing it will need. The caller is in
// managed state, and holds `hierarchy_mutex`.
CompiledCode* admit_code(const NewCode& code, uint32_t address);

// Says that a thread was seen running there, which puts off the code's eviction. Any thread may call it.
void note_code_in_use(uintptr_t pc);

// Stops the world and frees code, if the cache has no room for this many bytes or if much of it is retired. It may stay
// too full even so.
void make_room_for_code(Thread& self, size_t size);

// Lives within one stop of the world. Code that a frame is in stays, with all that it names. Other code keeps nothing
// alive, and goes if anything that it names does.
class CodeSweep {
 public:
  CodeSweep();

  // A full collection takes these steps in order.
  void suspend_idle_constants();
  void for_each_running_space(FunctionRef<void(ClassSpace*)> visit) const;
  void retire_unreachable(FunctionRef<bool(Object*)> is_live);

  // Retires idle code that takes up this many bytes, if there is so much. That which was last seen running longest ago
  // goes first.
  void evict(uint64_t bytes);

  void free_retired();

 private:
  boost::unordered_flat_set<const CompiledCode*> running_;
  SuspendedRoots<CompiledCode> constants_;
};

}  // namespace hexart
