#include "runtime/code/thread_register.h"

#if defined(__i386__)
#include <asm/ldt.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "libdexfile/base/check.h"
#endif

namespace hexart {

#if defined(__i386__)

void prepare_thread_register(ThreadContext& thread) {
  constexpr unsigned kUserPrivilege = 3;
  // There are only three entries, and a new thread inherits its parent's, so all use the one that the first was given.
  static unsigned entry = ~0U;
  user_desc segment{};
  segment.entry_number = __atomic_load_n(&entry, __ATOMIC_RELAXED);
  segment.base_addr = reinterpret_cast<uintptr_t>(&thread);
  segment.limit = 0xfffff;
  segment.seg_32bit = 1;
  segment.limit_in_pages = 1;
  segment.useable = 1;
  if (syscall(SYS_set_thread_area, &segment) != 0) fatal("the kernel refuses a segment for the thread");
  __atomic_store_n(&entry, segment.entry_number, __ATOMIC_RELAXED);
  asm volatile("mov %0, %%fs" : : "r"(segment.entry_number << 3 | kUserPrivilege));
}

#else

void prepare_thread_register(ThreadContext& /*thread*/) {}

#endif

}  // namespace hexart
