#include "runtime/diagnosis/heap_dump.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <cstring>

#include "libdexfile/base/check.h"
#include "runtime/diagnosis/hprof.h"
#include "runtime/diagnosis/options.h"
#include "runtime/heap/heap.h"
#include "runtime/jdk/strings.h"
#include "runtime/jdk/throw.h"
#include "runtime/natives/builtin.h"
#include "runtime/threads/futex.h"

namespace hexart {
namespace {

Error failure(const std::string& path, int number) { return {fmt::format("{}: {}", path, std::strerror(number))}; }

// Gives its size. A dump that fails leaves no file.
Checked<int64_t> dump_heap(Thread& self, const std::string& path, bool collects_first) {
  if (self.is_in_critical_section()) return Error{path + ": the thread is in a JNI critical section"};
  const int file = open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
  if (file < 0) return failure(path, errno);
  std::FILE* out = fdopen(file, "w");
  HEXART_CHECK(out != nullptr);
  if (collects_first) collect_garbage(self);
  write_hprof(self, out);

  const NativeScope native(self);
  const int64_t size = ftello(out);
  // After a failure nothing more was written, so one more try says what the cause is.
  const bool has_failed = std::ferror(out) != 0;
  const int cause = has_failed && write(file, "", 1) < 0 ? errno : EIO;
  if (std::fclose(out) == 0 && !has_failed) return size;
  const Error error = failure(path, has_failed ? cause : errno);
  unlink(path.c_str());
  return error;
}

// HotSpot's names: a folder gets java_pid123.hprof, and later dumps get a number at the end.
std::string choose_path() {
  std::string path = diagnosis_options().heap_dump_path;
  struct stat status = {};
  if (stat(path.c_str(), &status) == 0 && S_ISDIR(status.st_mode) && !path.ends_with('/')) path += '/';
  if (path.empty() || path.ends_with('/')) path += fmt::format("java_pid{}.hprof", getpid());
  std::string free = path;
  for (int number = 1; lstat(free.c_str(), &status) == 0; ++number) free = fmt::format("{}.{}", path, number);
  return free;
}

void say(Thread& self, const std::string& line) {
  const NativeScope native(self);
  std::puts(line.c_str());
  std::fflush(stdout);
}

Result<> dump_on_request(Thread& self, Object* path, bool only_live_objects) {
  if (path == nullptr) return throw_null_pointer(self);
  const Checked<int64_t> size = dump_heap(self, to_mutf8(path), only_live_objects);
  if (!size.ok()) return throw_new(self, "java/io/IOException", size.error().message);
  return {};
}

Result<> dump_for_bean(Thread& self, Object* /*bean*/, Object* path, bool only_live_objects) {
  return dump_on_request(self, path, only_live_objects);
}

Result<> dump_for_android(Thread& self, Object* path) { return dump_on_request(self, path, true); }

constexpr Builtin kBeanBuiltins[] = {{"dumpHeap0", "", builtin<dump_for_bean>}};
constexpr Builtin kAndroidBuiltins[] = {{"dumpHprofData", "", builtin<dump_for_android>}};
const BuiltinTable kBeanTable{"com/sun/management/internal/HotSpotDiagnostic", kBeanBuiltins};
const BuiltinTable kAndroidTable{"dalvik/system/VMDebug", kAndroidBuiltins};

}  // namespace

void dump_heap_and_say_so(Thread& self) {
  const Instant start = monotonic_now();
  const std::string path = choose_path();
  say(self, fmt::format("Dumping heap to {} ...", path));
  const Checked<int64_t> size = dump_heap(self, path, true);
  if (!size.ok()) return say(self, "Unable to create " + size.error().message);
  const double seconds = static_cast<double>(monotonic_now() - start) / 1e9;
  say(self, fmt::format("Heap dump file created [{} bytes in {:.3f} secs]", size.value(), seconds));
}

void note_out_of_memory(Thread& self, std::string_view message) {
  static constinit std::atomic<bool> has_dumped = false;
  if (!diagnosis_options().dumps_heap_on_out_of_memory || has_dumped.exchange(true)) return;
  say(self, fmt::format("java.lang.OutOfMemoryError: {}", message));
  dump_heap_and_say_so(self);
}

}  // namespace hexart
