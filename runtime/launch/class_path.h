// The application's class path: dex files, archives and folders, opened and in the order that Java searches them.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_set>
#include <vector>

#include "libdexfile/archive/zip.h"
#include "libdexfile/base/function_ref.h"
#include "libdexfile/dex/dex_file.h"
#include "runtime/launch/manifest.h"
#include "runtime/ptr.h"

namespace hexart {

struct Symbol;

struct ClassPathEntry {
  std::string path;  // Absolute.
  bool is_folder = false;
  bool is_multi_release = false;
  std::optional<dex::Zip> archive;
  dex::DexFiles dex_files;
  Manifest manifest;

  // In the archive, in the newest version that this Java takes.
  const dex::Zip::Entry* find_file(const std::string& file) const;
  // The names of the classes that it holds; none for a folder.
  void for_each_class(FunctionRef<void(std::string_view name)> visit) const;
  // The same, with a folder's too.
  std::vector<std::string> class_names() const;
  bool has_dex_class(std::string_view name) const;
};

// A class from a dex file, or one that was read ahead, has a definition. Any other is still a class file.
struct FoundClass {
  const ClassPathEntry* entry = nullptr;  // Null if there is no such class.
  std::unique_ptr<dex::ClassDefinition> definition;
  dex::Bytes class_file;
};

// A dex file that an image holds whole. Opening the class path takes it from there, with nothing to inflate or check.
struct StoredDexFile {
  Ptr<const Symbol> path;  // Of its entry.
  uint32_t member;         // Among the entry's dex files; a container counts as one.
  Slice<const uint8_t> bytes;
};

// Immutable, so threads may share it.
class ClassPath {
 public:
  // Hears of each class file that `find` seeks in a folder, with its bytes if it is there.
  class Observer {
   public:
    virtual void looked_in_folder(const std::string& path, const dex::Bytes* found) = 0;

   protected:
    ~Observer() = default;
  };
  static inline Observer* observer = nullptr;

  // Replaces each entry like "lib/*" with the jars in that folder.
  static std::string expand_wildcards(std::string_view text);
  // Follows each manifest's Class-Path. As in Java, an entry that does not exist is passed over; one that is named
  // like code and cannot be read is an error.
  static Checked<ClassPath> open(std::string_view text, std::span<const StoredDexFile> stored = {});

  const std::vector<std::unique_ptr<ClassPathEntry>>& entries() const { return entries_; }
  // An error if `path`, with which the class path starts, was passed over.
  Checked<const ClassPathEntry*> first_entry(const std::string& path) const;
  // As they were typed.
  const std::vector<std::string>& missing_entries() const { return missing_; }
  // Absolute: the typed entries that exist, and all that manifests name. Nothing else had a say in `entries`.
  const std::vector<std::string>& consulted_paths() const { return consulted_; }
  bool has_dex() const;
  // It has dex code, or a jar whose manifest asks for the Android layer.
  bool wants_android() const;
  bool has_dex_class(std::string_view name) const;
  // Of every entry in turn, folders included, so a name may come twice.
  std::vector<std::string> class_names() const;

  // Whether the package needs the JDK's checks: a signed jar has class files in it, or its seal may be broken.
  bool is_guarded(std::string_view package) const { return guarded_packages_.contains(package); }
  Checked<FoundClass> find(std::string_view class_name) const;

 private:
  enum class Origin { typed, manifest };

  Checked<> add(const std::string& path, Origin origin, std::vector<std::string>& referenced);
  Checked<> read_archive(ClassPathEntry& entry, std::vector<std::string>& referenced);
  void guard_breakable_seals();
  std::span<const uint8_t> stored_dex(const ClassPathEntry& entry, uint32_t member) const;

  std::span<const StoredDexFile> stored_;
  std::vector<std::unique_ptr<ClassPathEntry>> entries_;
  std::vector<std::string> missing_;
  std::vector<std::string> consulted_;
  std::unordered_set<std::string> seen_;
  std::unordered_set<std::string_view> guarded_packages_;
};

// That of `options()`, opened at the first request. A launch from an image may never make one.
const Checked<ClassPath>& application_class_path();

}  // namespace hexart
