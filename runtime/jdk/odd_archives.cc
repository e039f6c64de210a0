// Lets the JDK's class loaders read resources from the archives that our zip reader accepts and theirs refuses.
//
// All ZipFiles of one file share a `Source`, which holds its directory, through a cache. URLClassPath asks whether a
// jar exists just before it opens it. At that moment we have the JDK read the directory, and if it cannot, we put a
// Source with a standard directory in the cache. The jar: URLs that the loader gives out then find that too.

#include <fmt/core.h>
#include <sys/mman.h>

#include <boost/locale/encoding_utf.hpp>
#include <cstdio>

#include "libdexfile/archive/zip.h"
#include "runtime/jdk/mirrors.h"
#include "runtime/jdk/strings.h"
#include "runtime/jdk/throw.h"
#include "runtime/natives/builtin.h"
#include "runtime/threads/monitor.h"

namespace hexart {
namespace {

constexpr const char* kMapper = "jdk/internal/loader/FileURLMapper";
constexpr const char* kSource = "java/util/zip/ZipFile$Source";
constexpr const char* kKey = "java/util/zip/ZipFile$Source$Key";
constexpr const char* kRandomAccessFile = "java/io/RandomAccessFile";

constinit KnownMethod kMappedPath{kMapper, "getPath", "()Ljava/lang/String;"};
constinit KnownMethod kNewFile{"java/io/File", "<init>", "(Ljava/lang/String;)V"};
constinit KnownMethod kExists{"java/io/File", "exists", "()Z"};
constinit KnownMethod kToPath{"java/io/File", "toPath", "()Ljava/nio/file/Path;"};
constinit KnownMethod kReadAttributes{"java/nio/file/Files", "readAttributes",
                                      "(Ljava/nio/file/Path;Ljava/lang/Class;[Ljava/nio/file/LinkOption;)"
                                      "Ljava/nio/file/attribute/BasicFileAttributes;"};
constinit KnownClass kAttributesClass{"java/nio/file/attribute/BasicFileAttributes"};
constinit KnownClass kLinkOptionClass{"java/nio/file/LinkOption"};
constinit KnownMethod kOpenFile{kRandomAccessFile, "<init>", "(Ljava/io/File;Ljava/lang/String;)V"};
constinit KnownMethod kCloseFile{kRandomAccessFile, "close", "()V"};
constinit KnownMethod kPut{"java/util/HashMap", "put", "(Ljava/lang/Object;Ljava/lang/Object;)Ljava/lang/Object;"};

constinit KnownClass kCoderClass{"java/util/zip/ZipCoder"};
constinit KnownStatic<Object*> kUtf8Coder{"java/util/zip/ZipCoder", "UTF8"};
constinit KnownMethod kGetSource{kSource, "get",
                                 "(Ljava/io/File;ZLjava/util/zip/ZipCoder;)Ljava/util/zip/ZipFile$Source;"};
constinit KnownMethod kNewSource{kSource, "<init>", "(Ljava/util/zip/ZipFile$Source$Key;ZLjava/util/zip/ZipCoder;)V"};
constinit KnownMethod kNewKey{kKey, "<init>",
                              "(Ljava/io/File;Ljava/nio/file/attribute/BasicFileAttributes;Ljava/util/zip/ZipCoder;)V"};
constinit KnownStatic<Object*> kSources{kSource, "files"};
constinit KnownField<int32_t> kUsers{kSource, "refs"};
constinit KnownField<Object*> kSourceFile{kSource, "zfile"};
constinit KnownField<Object*> kKeyFile{kKey, "file"};

using Stream = std::unique_ptr<std::FILE, decltype(&std::fclose)>;

// A file in memory that is the archive's directory alone. Null if we cannot read the archive either.
Stream write_directory(Thread& self, const std::string& path) {
  const NativeScope native(self);
  const Checked<dex::Zip> archive = dex::Zip::open(path);
  Stream stream(archive.ok() ? fdopen(memfd_create("directory", MFD_CLOEXEC), "w") : nullptr, std::fclose);
  if (stream == nullptr) return stream;
  const std::vector<uint8_t> directory = archive.value().standard_directory();
  if (std::fwrite(directory.data(), directory.size(), 1, stream.get()) != 1 || std::fflush(stream.get()) != 0) {
    stream.reset();
  }
  return stream;
}

template <typename Action>
Result<> with_cache_locked(Thread& self, Action action) {
  monitor_enter(self, kSources.get());
  const Result<> outcome = action();
  static_cast<void>(monitor_exit(self, kSources.get()));
  return outcome;
}

Result<Object*> attributes_of(Thread& self, Local<> file) {
  const Handle<> path{self, HEXART_TRY(kToPath.call<Object*>(self, file.get()))};
  const Class* kind = HEXART_TRY(kAttributesClass.load(self));
  Array* no_options = HEXART_TRY(kLinkOptionClass.allocate_array(self, 0));
  return kReadAttributes.call<Object*>(self, path.get(), kind->mirror(), no_options);
}

// The Source reads its directory from the stream, and is then turned to the real file. It is never released.
Result<> cache_repaired_source(Thread& self, Local<> file, std::FILE* directory) {
  const Handle<> attributes{self, HEXART_TRY(attributes_of(self, file))};
  Object* stand_in = HEXART_TRY(new_string(self, fmt::format("/proc/self/fd/{}", fileno(directory))));
  stand_in = HEXART_TRY(kNewFile.construct(self, stand_in));
  const Handle<> key{self, HEXART_TRY(kNewKey.construct(self, stand_in, attributes.get(), kUtf8Coder.get()))};
  const Handle<> source{self, HEXART_TRY(kNewSource.construct(self, key.get(), false, kUtf8Coder.get()))};
  HEXART_TRY(kCloseFile.call(self, kSourceFile.get(source.get())));

  Object* mode = HEXART_TRY(new_string(self, "r"));
  Object* opened = HEXART_TRY(kOpenFile.construct(self, file.get(), mode));
  kSourceFile.set(source.get(), opened);
  kKeyFile.set(key.get(), file.get());
  return with_cache_locked(self, [&]() -> Result<> {
    HEXART_TRY(kPut.call<Object*>(self, kSources.get(), key.get(), source.get()));
    return {};
  });
}

Result<> cache_source(Thread& self, Local<> file, Local<> path) {
  HEXART_TRY(kCoderClass.get(self));
  const Result<Object*> read = kGetSource.call<Object*>(self, file.get(), false, kUtf8Coder.get());
  if (read.ok()) {
    // It waits in the cache, with no user, for the JarFile that comes next.
    const Handle<> source{self, read.value()};
    return with_cache_locked(self, [&]() -> Result<> {
      kUsers.set(source.get(), kUsers.get(source.get()) - 1);
      return {};
    });
  }
  if (!is_pending(self, "java/util/zip/ZipException")) return Thrown{};
  self.take_exception();
  const Stream directory = write_directory(self, boost::locale::conv::utf_to_utf<char>(to_utf16(path.get())));
  return directory != nullptr ? cache_repaired_source(self, file, directory.get()) : Result<>();
}

Result<bool> jar_exists(Thread& self, Object* mapper) {
  const Handle<> path{self, HEXART_TRY(kMappedPath.call<Object*>(self, mapper))};
  if (path.get() == nullptr) return false;
  const Handle<> file{self, HEXART_TRY(kNewFile.construct(self, path.get()))};
  if (!HEXART_TRY(kExists.call<bool>(self, file.get()))) return false;
  if (cache_source(self, file.local(), path.local()).ok()) return true;
  // The JarFile will meet the same fault, and report it in its own way.
  if (!is_pending(self, "java/lang/Exception")) return Thrown{};
  self.take_exception();
  return true;
}

constexpr Builtin kBuiltins[] = {{"exists", "", builtin<jar_exists>}};
const BuiltinTable kTable{kMapper, kBuiltins};

}  // namespace
}  // namespace hexart
