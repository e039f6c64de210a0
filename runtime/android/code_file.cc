// The natives of the dex loaders, and of hexart.android.CodeFile: a dex file or an archive that a program has opened.

#include <fmt/core.h>

#include "libdexfile/archive/zip.h"
#include "libdexfile/descriptor.h"
#include "libdexfile/dex/dex_file.h"
#include "runtime/classes/loader.h"
#include "runtime/heap/heap.h"
#include "runtime/jdk/known.h"
#include "runtime/jdk/strings.h"
#include "runtime/jdk/throw.h"
#include "runtime/launch/android_packages.h"
#include "runtime/natives/builtin.h"

namespace hexart {
namespace {

constexpr const char* kIoException = "java/io/IOException";
constinit KnownField<Object*> kParallelLockMap{"java/lang/ClassLoader", "parallelLockMap"};

struct CodeFile {
  std::string location;
  std::optional<dex::Zip> archive;
  dex::DexFiles dex_files;
};

// The Java object owns one of these, and each class that was defined from the file has a share.
using SharedFile = std::shared_ptr<const CodeFile>;

SharedFile& file_of(int64_t handle) { return *reinterpret_cast<SharedFile*>(static_cast<uintptr_t>(handle)); }

std::string text_of(Array* bytes) { return {bytes->data<char>(), static_cast<size_t>(bytes->length)}; }

Checked<int64_t> parse(const dex::InputFile& input, bool reads_code) {
  CodeFile file{input.location(), {}, {}};
  if (dex::is_bare_dex(input)) {
    if (reads_code) file.dex_files = HEXART_TRY(dex::open_dex(HEXART_TRY(input.read_all()), file.location));
  } else {
    file.archive = HEXART_TRY(dex::Zip::open(input));
    if (reads_code) file.dex_files = HEXART_TRY(dex::open_dex(*file.archive));
  }
  return static_cast<int64_t>(reinterpret_cast<uintptr_t>(new SharedFile(std::make_shared<CodeFile>(std::move(file)))));
}

// Runs `work`, which touches no object, without holding up the collector.
template <typename Work>
auto read_or_throw(Thread& self, Work work) -> Result<decltype(work().value())> {
  auto outcome = [&] {
    const NativeScope reading(self);
    return work();
  }();
  if (!outcome.ok()) return throw_new(self, kIoException, outcome.error().message);
  return std::move(outcome).value();
}

Result<int64_t> open_path(Thread& self, Array* encoded_path, bool reads_code) {
  return read_or_throw(self, [&, path = text_of(encoded_path)]() -> Checked<int64_t> {
    return parse(HEXART_TRY(dex::InputFile::open(path)), reads_code);
  });
}

Result<int64_t> open_memory(Thread& self, Array* contents, Object* name) {
  const dex::Bytes bytes = dex::Bytes::copy_of(std::span(contents->data<uint8_t>(), contents->length));
  return read_or_throw(self, [&, location = to_mutf8(name)] { return parse({bytes, location}, true); });
}

void release(Thread& /*self*/, int64_t handle) { delete &file_of(handle); }

// The rest take the Java object too, which keeps the handle valid for as long as they run.

bool has_code(Thread& /*self*/, Object* /*owner*/, int64_t handle) { return !file_of(handle)->dex_files.empty(); }

Result<Array*> class_names(Thread& self, Object* /*owner*/, int64_t handle) {
  std::vector<std::string> names;
  for (const auto& file : file_of(handle)->dex_files) {
    for (uint32_t i = 0; i < file->class_count(); ++i) names.push_back(dex::dotted_name(file->class_name(i)));
  }
  return new_string_array(self, names);
}

Result<Class*> define_from(Thread& self, Loader* loader, const SharedFile& owner, const dex::DexFile& file,
                           uint32_t number) {
  const std::string_view name = file.class_name(number);
  if (Class* earlier = find_loaded_class(loader, name)) return earlier;
  Checked<std::unique_ptr<dex::ClassDefinition>> parsed = file.define_class(number);
  if (!parsed.ok()) return throw_new(self, "java/lang/ClassFormatError", parsed.error().message);
  std::shared_ptr<const dex::ClassDefinition> definition(parsed.value().release(),
                                                         [owner](const dex::ClassDefinition* it) { delete it; });
  const Result<Class*> defined =
      define_class(self, loader, std::move(definition), {.expected_name = name, .origin = owner->location});
  // Another thread may have come first.
  Class* winner = defined.ok() ? nullptr : find_loaded_class(loader, name);
  if (winner == nullptr) return defined;
  self.take_exception();
  return winner;
}

Result<Class*> define(Thread& self, Object* /*owner*/, int64_t handle, Object* dotted_name, Object* class_loader) {
  const std::string name = to_internal_name(dotted_name);
  for (const auto& file : file_of(handle)->dex_files) {
    if (const std::optional<uint32_t> number = file->find_class(name)) {
      return define_from(self, loader_of(class_loader), file_of(handle), *file, *number);
    }
  }
  return nullptr;
}

const dex::Zip::Entry* find_entry(int64_t handle, Array* name) {
  const std::optional<dex::Zip>& archive = file_of(handle)->archive;
  return archive ? archive->find(text_of(name)) : nullptr;
}

bool has_entry(Thread& /*self*/, Object* /*owner*/, int64_t handle, Array* name) {
  return find_entry(handle, name) != nullptr;
}

Result<Array*> entry_names(Thread& self, Object* /*owner*/, int64_t handle) {
  std::vector<std::string> names;
  if (const std::optional<dex::Zip>& archive = file_of(handle)->archive) {
    for (const dex::Zip::Entry& entry : archive->entries()) names.emplace_back(entry.name);
  }
  return new_string_array(self, names);
}

Result<Array*> read_entry(Thread& self, Object* /*owner*/, int64_t handle, Array* name) {
  const dex::Zip::Entry* entry = find_entry(handle, name);
  if (entry == nullptr) return nullptr;
  const CodeFile& file = *file_of(handle);
  if (entry->size > INT32_MAX) {
    return throw_new(self, kIoException, fmt::format("{}: {} is too large to read", file.location, entry->name));
  }
  const dex::Bytes bytes = HEXART_TRY(read_or_throw(self, [&] { return file.archive->read(*entry); }));
  Array* array =
      HEXART_TRY(allocate_array(self, primitive_array_class(BasicType::byte), static_cast<int32_t>(bytes.size())));
  bytes.text().copy(array->data<char>(), bytes.size());
  return array;
}

bool leaves_to_apps(Thread& /*self*/, Object* package) { return is_left_to_apps(to_internal_name(package)); }

Object* locks_if_builtin(Thread& /*self*/, Object* loader) {
  return loader_of(loader)->is_builtin ? kParallelLockMap.get(loader) : nullptr;
}

constexpr Builtin kBuiltins[] = {
    {"openPath", "", builtin<open_path>},      {"openMemory", "", builtin<open_memory>},
    {"release", "", builtin<release>},         {"hasCode0", "", builtin<has_code>},
    {"classNames0", "", builtin<class_names>}, {"defineClass0", "", builtin<define>},
    {"hasEntry0", "", builtin<has_entry>},     {"entryNames0", "", builtin<entry_names>},
    {"read0", "", builtin<read_entry>},
};
const BuiltinTable kTable{"hexart/android/CodeFile", kBuiltins};
constexpr Builtin kLoaderBuiltins[] = {{"isLeftToApps", "", builtin<leaves_to_apps>},
                                       {"locksIfBuiltin", "", builtin<locks_if_builtin>}};
const BuiltinTable kLoaderTable{"dalvik/system/BaseDexClassLoader", kLoaderBuiltins};

}  // namespace
}  // namespace hexart
