// The natives of hexart.android.Linux: system calls for android.system.Os, and this machine's values of their
// constants.

#include <fcntl.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <vector>

#include "libdexfile/base/check.h"
#include "runtime/jdk/strings.h"
#include "runtime/natives/builtin.h"

namespace hexart {
namespace {

// Java passes every number and address as a long, and text as bytes.
template <typename T>
struct Argument {
  using Java = int64_t;
  int64_t value;

  T get() const {
    if constexpr (std::is_pointer_v<T>) {
      return reinterpret_cast<T>(static_cast<uintptr_t>(value));
    } else {
      return static_cast<T>(value);
    }
  }
};

template <>
struct Argument<const char*> {
  using Java = Array*;
  std::string value;

  explicit Argument(Array* bytes) : value(bytes->data<char>(), bytes->length) {}
  const char* get() const { return value.c_str(); }
};

// Gives the function's result, or the negated errno.
template <auto Function, typename... Parameters>
int64_t forward(Thread& self, typename Argument<Parameters>::Java... given) {
  const auto run = [&](const Argument<Parameters>&... arguments) {
    const NativeScope blocking(self);
    for (;;) {
      errno = 0;
      const auto result = Function(arguments.get()...);
      if (result != static_cast<decltype(result)>(-1) || errno == 0) return static_cast<int64_t>(result);
      if (errno != EINTR) return -int64_t{errno};
    }
  };
  return run(Argument<Parameters>{given}...);
}

template <auto Function, typename R, typename... Parameters>
constexpr BuiltinFunction adapt(R (* /*signature*/)(Parameters...)) {
  return builtin<forward<Function, Parameters...>>;
}

template <auto Function>
constexpr BuiltinFunction kCall = adapt<Function>(Function);

// These give fixed parameters to the functions that lack them, and flatten structures into arrays of long.

int open_file(const char* path, int flags, mode_t mode) { return open(path, flags, mode); }
int lock_file(int file) { return flock(file, LOCK_EX); }
int control_file(int file, int command, int argument) { return fcntl(file, command, argument); }
// The descriptor is gone even so, and must not be closed again.
int close_file(int file) { return close(file) != 0 && errno != EINTR ? -1 : 0; }
int allocate_file(int file, off_t offset, off_t length) {
  return (errno = posix_fallocate(file, offset, length)) != 0 ? -1 : 0;
}
uintptr_t map_memory(void* address, size_t size, int protection, int flags, int file, off_t offset) {
  return reinterpret_cast<uintptr_t>(mmap(address, size, protection, flags, file, offset));
}

template <typename... Fields>
int flatten(int result, int64_t* out, Fields... fields) {
  ((*out++ = static_cast<int64_t>(fields)), ...);
  return result;
}

template <typename File, int (*Query)(File, struct stat*)>
int status_of(File file, int64_t* out) {
  struct stat it {};
  const int result = Query(file, &it);
  return flatten(result, out, it.st_dev, it.st_ino, it.st_mode, it.st_nlink, it.st_uid, it.st_gid, it.st_rdev,
                 it.st_size, it.st_atim.tv_sec, it.st_atim.tv_nsec, it.st_mtim.tv_sec, it.st_mtim.tv_nsec,
                 it.st_ctim.tv_sec, it.st_ctim.tv_nsec, it.st_blksize, it.st_blocks);
}

template <typename File, int (*Query)(File, struct statvfs*)>
int volume_of(File file, int64_t* out) {
  struct statvfs it {};
  const int result = Query(file, &it);
  return flatten(result, out, it.f_bsize, it.f_frsize, it.f_blocks, it.f_bfree, it.f_bavail, it.f_files, it.f_ffree,
                 it.f_favail, it.f_fsid, it.f_flag, it.f_namemax);
}

int64_t nanoseconds_of(clockid_t clock) {
  timespec now{};
  return clock_gettime(clock, &now) == 0 ? int64_t{now.tv_sec} * 1'000'000'000 + now.tv_nsec : -1;
}

Result<Array*> system_names(Thread& self) {
  utsname it{};
  uname(&it);
  const std::string names[] = {it.sysname, it.nodename, it.release, it.version, it.machine};
  return new_string_array(self, names);
}

Result<Array*> environment(Thread& self) {
  std::vector<std::string> variables;
  for (char** variable = environ; *variable != nullptr; ++variable) variables.emplace_back(*variable);
  return new_string_array(self, variables);
}

Result<Object*> error_text(Thread& self, int32_t number) { return new_string(self, std::strerror(number)); }

Result<Object*> error_name(Thread& self, int32_t number) {
  const char* name = number != 0 ? strerrorname_np(number) : nullptr;
  return name != nullptr ? new_string(self, name) : nullptr;
}

struct NamedConstant {
  std::string_view name;
  int32_t value;
};

constexpr NamedConstant kConstants[] = {
#define HEXART_CONSTANT(name) {#name, name},
#include "runtime/android/constants.def"
#undef HEXART_CONSTANT
};

int32_t constant(Thread& /*self*/, Object* name) {
  const auto* found = std::ranges::find(kConstants, to_mutf8(name), &NamedConstant::name);
  HEXART_CHECK(found != std::end(kConstants));
  return found->value;
}

constexpr Builtin kBuiltins[] = {
    {"access", "", kCall<access>},
    {"chmod", "", kCall<chmod>},
    {"chown", "", kCall<chown>},
    {"clock", "", kCall<nanoseconds_of>},
    {"close", "", kCall<close_file>},
    {"constant", "", builtin<constant>},
    {"dup", "", kCall<dup>},
    {"dup2", "", kCall<dup2>},
    {"environ", "", builtin<environment>},
    {"errorName", "", builtin<error_name>},
    {"fallocate", "", kCall<allocate_file>},
    {"fchmod", "", kCall<fchmod>},
    {"fchown", "", kCall<fchown>},
    {"fcntl", "", kCall<control_file>},
    {"fdatasync", "", kCall<fdatasync>},
    {"flock", "", kCall<lock_file>},
    {"fstat", "", kCall<status_of<int, fstat>>},
    {"fstatvfs", "", kCall<volume_of<int, fstatvfs>>},
    {"fsync", "", kCall<fsync>},
    {"ftruncate", "", kCall<ftruncate>},
    {"getegid", "", kCall<getegid>},
    {"geteuid", "", kCall<geteuid>},
    {"getgid", "", kCall<getgid>},
    {"getpid", "", kCall<getpid>},
    {"getppid", "", kCall<getppid>},
    {"gettid", "", kCall<gettid>},
    {"getuid", "", kCall<getuid>},
    {"isatty", "", kCall<isatty>},
    {"kill", "", kCall<kill>},
    {"lchown", "", kCall<lchown>},
    {"link", "", kCall<link>},
    {"lseek", "", kCall<lseek>},
    {"lstat", "", kCall<status_of<const char*, lstat>>},
    {"mkdir", "", kCall<mkdir>},
    {"mkfifo", "", kCall<mkfifo>},
    {"mmap", "", kCall<map_memory>},
    {"msync", "", kCall<msync>},
    {"munmap", "", kCall<munmap>},
    {"open", "", kCall<open_file>},
    {"pipe", "", kCall<pipe>},
    {"pread", "", kCall<pread>},
    {"pwrite", "", kCall<pwrite>},
    {"read", "", kCall<read>},
    {"readlink", "", kCall<readlink>},
    {"remove", "", kCall<::remove>},
    {"rename", "", kCall<rename>},
    {"setenv", "", kCall<setenv>},
    {"stat", "", kCall<status_of<const char*, stat>>},
    {"statvfs", "", kCall<volume_of<const char*, statvfs>>},
    {"strerror", "", builtin<error_text>},
    {"symlink", "", kCall<symlink>},
    {"sysconf", "", kCall<sysconf>},
    {"umask", "", kCall<umask>},
    {"uname", "", builtin<system_names>},
    {"unlink", "", kCall<unlink>},
    {"unsetenv", "", kCall<unsetenv>},
    {"write", "", kCall<write>},
};
const BuiltinTable kTable{"hexart/android/Linux", kBuiltins};

}  // namespace
}  // namespace hexart
