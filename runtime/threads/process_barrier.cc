#include "runtime/threads/process_barrier.h"

#include <linux/membarrier.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <atomic>

namespace hexart {

#if defined(__x86_64__) || defined(__i386__)

void publish_to_all_processors() {}

#else

namespace {

bool membarrier(int command) { return syscall(SYS_membarrier, command, 0, 0) == 0; }

// Where the kernel does not offer the first, as on MIPS, flushing the instruction cache interrupts the others already.
int choose_command() {
  if (membarrier(MEMBARRIER_CMD_REGISTER_PRIVATE_EXPEDITED_SYNC_CORE))
    return MEMBARRIER_CMD_PRIVATE_EXPEDITED_SYNC_CORE;
  return membarrier(MEMBARRIER_CMD_REGISTER_PRIVATE_EXPEDITED) ? MEMBARRIER_CMD_PRIVATE_EXPEDITED
                                                               : MEMBARRIER_CMD_GLOBAL;
}

// Registering takes milliseconds once the process has a second thread.
const int command = choose_command();

}  // namespace

// A kernel without the call leaves only the writer's half of the ordering.
void publish_to_all_processors() {
  if (!membarrier(command)) std::atomic_thread_fence(std::memory_order_seq_cst);
}

#endif

}  // namespace hexart
