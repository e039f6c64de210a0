// JNI_CreateJavaVM, through which a C program embeds the VM. Only libjvm.so has it.

#include <dlfcn.h>
#include <jni.h>
#include <unistd.h>

#include <atomic>
#include <cstdlib>

#include "runtime/jdk/boot.h"
#include "runtime/jni/env.h"
#include "runtime/threads/threads.h"
#include "tools/cache/files.h"
#include "tools/cache/self_command.h"
#include "tools/launch.h"
#include "tools/vm_options.h"

namespace hexart {
namespace {

void (*exit_hook_of_host)(jint status) = nullptr;
constinit pid_t process_of_vm = 0;

bool is_supported(const JavaVMInitArgs& arguments) {
  return arguments.version >= JNI_VERSION_1_2 && arguments.version <= JNI_VERSION_10;
}

Checked<Options> read_options(const JavaVMInitArgs& arguments) {
  Options options;
  HEXART_TRY(begin_vm_options(options));
  for (const JavaVMOption& option : std::span(arguments.options, arguments.nOptions)) {
    const std::string text = option.optionString;
    if (text == "exit") exit_hook_of_host = reinterpret_cast<void (*)(jint)>(option.extraInfo);
    if (text == "exit" || text == "abort" || text == "vfprintf") continue;
    const bool may_be_ignored = arguments.ignoreUnrecognized != 0 && (text.starts_with("-X") || text.starts_with('_'));
    const Checked<size_t> applied = apply_vm_option(options, {&text, 1});
    if (!applied.ok() && !may_be_ignored) return applied.error();
  }
  HEXART_TRY(finish_vm_options(options));
  return options;
}

// In a build folder it lies beside this library.
std::string find_executable() {
  Dl_info library{};
  dladdr(reinterpret_cast<void*>(&find_executable), &library);
  const std::string path = real_path(library.dli_fname);
  const std::string beside = path.substr(0, path.rfind('/') + 1) + "hexart";
  return access(beside.c_str(), X_OK) == 0 ? beside : HEXART_INSTALLED_EXECUTABLE;
}

// For System.exit. The host has its own things to do on the way out.
[[noreturn]] void exit_through_host(int status) {
  if (exit_hook_of_host != nullptr) exit_hook_of_host(status);
  std::exit(status);
}

// Many hosts never call DestroyJavaVM. A child that the host has forked has none of the VM's threads.
[[gnu::destructor]] void finish_with_host() {
  if (process_of_vm == getpid()) run_exit_hooks();
}

Checked<JNIEnv*> create_vm(Options options) {
  set_own_executable(find_executable());
  set_exit_function(exit_through_host);
  HEXART_TRY(configure_vm(std::move(options), Wildcards::keep));
  Thread& self = *HEXART_TRY(start_vm());
  note_program_start();
  process_of_vm = getpid();
  JNIEnv* env = &env_of(self);
  self.enter_native();
  if (!Threads::spawn_unattached([](void*) -> void* { tend_vm(); }, nullptr)) {
    return Error{"there is no room for the VM's own thread"};
  }
  return env;
}

}  // namespace
}  // namespace hexart

// The VM's threads run on while the host exits, so the link sends this library's static destructors here, to be
// dropped. NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" int __wrap___cxa_atexit(void (* /*destructor*/)(void*), void* /*object*/, void* /*library*/) { return 0; }

jint JNI_GetDefaultJavaVMInitArgs(void* arguments) {
  return hexart::is_supported(*static_cast<JavaVMInitArgs*>(arguments)) ? JNI_OK : JNI_EVERSION;
}

jint JNI_CreateJavaVM(JavaVM** vm, void** env, void* given) {
  using namespace hexart;
  const auto& arguments = *static_cast<JavaVMInitArgs*>(given);
  if (!is_supported(arguments)) return JNI_EVERSION;
  // A VM has the process's low addresses for good, so only a refusal of the options allows another try.
  static constinit std::atomic_flag is_taken;
  if (is_taken.test_and_set()) return JNI_EEXIST;
  Checked<Options> options = read_options(arguments);
  if (!options.ok()) {
    is_taken.clear();
    return fail(JNI_EINVAL, options.error().message);
  }
  const Checked<JNIEnv*> created = create_vm(std::move(options).value());
  if (!created.ok()) return fail(JNI_ERR, created.error().message);
  *vm = java_vm();
  *env = created.value();
  return JNI_OK;
}
