// The steps that start a VM, in the order to take them. Commands and JNI_CreateJavaVM share them.
#pragma once

#include "libdexfile/base/function_ref.h"
#include "libdexfile/base/result.h"
#include "runtime/options.h"

namespace hexart {

class Thread;
struct ClassPathFacts;

enum class Wildcards : bool { keep, expand };

// Makes these the process's options, finds the JDK, and chooses an image.
Checked<> configure_vm(Options options, Wildcards wildcards);

// What the program's image knows of the class path, which can then stay unopened. Null without such an image.
const ClassPathFacts* class_path_facts();

// Boots the JDK on the calling thread, which comes back as "main", in managed state.
Checked<Thread*> start_vm();

// Says that the program was found. A launch that gets no further leaves nothing in the cache.
void note_program_start();

// Samples the running threads and saves the profile, for as long as the process lives. Takes a thread of its own.
[[noreturn]] void tend_vm();

// For a command: runs `program`, which starts the VM and returns only if it fails, while this thread tends it.
int run_on_main_thread(FunctionRef<Checked<>()> program);

}  // namespace hexart
