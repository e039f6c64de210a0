// The part of a profile that holds the classes which no built-in loader found: those of custom loaders and signed jars,
// proxies, and the ones that a program generates.
#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace hexart {

// Elsewhere in a profile, such a class has this before its name. No other name can start so.
constexpr char kDefinedMark = ';';
inline bool names_defined_class(std::string_view name) { return name.starts_with(kDefinedMark); }

// Bounds what one run records, and what a profile keeps. Each class weighs its bytes, and some for its records.
constexpr size_t kMaxDefinedWeight = 24 << 20;
constexpr size_t weight_of_class(size_t bytes) { return bytes + 1024; }

struct DefinedClass {
  std::string name;
  uint32_t hash = 0;          // See `content_hash`.
  uint32_t run = 0;           // Stands for the first run that defined it.
  bool is_confirmed = false;  // Another run has defined it too.
  // Sorted indices, of the pool's entries that were resolved and of the call sites that were linked.
  std::vector<uint32_t> resolved{};
  std::vector<uint32_t> call_sites{};
  std::vector<uint8_t> bytes{};

  // Its bytes and resolved entries are then those of its file.
  bool is_from_dex() const { return bytes.empty(); }
  bool operator==(const DefinedClass&) const = default;
};

// The classes of a dex file share its bytes and its pool.
struct DefinedDexFile {
  uint32_t hash = 0;
  uint32_t header_offset = 0;
  std::vector<uint32_t> resolved{};
  std::vector<uint8_t> bytes{};

  bool operator==(const DefinedDexFile&) const = default;
};

// Turns a dex file's hash into that of its class of this name, and back.
uint32_t toggle_class_name(uint32_t hash, std::string_view name);

// Has one class for each name, the oldest first.
class DefinedClasses {
 public:
  std::span<const DefinedClass> all() const { return classes_; }
  const std::map<uint32_t, DefinedDexFile>& dex_files() const { return dex_files_; }
  // Null for a class file.
  const DefinedDexFile* dex_file_of(const DefinedClass& defined) const;
  const DefinedClass* find(std::string_view name) const;
  // The class that a marked name stands for; for one of the VM's classes for call sites, its host.
  const DefinedClass* owner_of(std::string_view marked_name) const;
  bool has_version(const DefinedClass& other) const;

  // Does nothing if there is a class of that name.
  void add(DefinedClass defined);
  void add(DefinedDexFile file) { dex_files_.emplace(file.hash, std::move(file)); }
  // Drops the classes of which `newer` has another version.
  void drop_outdated(const DefinedClasses& newer);
  // After that. Also drops what a program generated once and never again, and the oldest if there is too much.
  void merge(const DefinedClasses& newer);

  bool operator==(const DefinedClasses& other) const {
    return classes_ == other.classes_ && dex_files_ == other.dex_files_;
  }

 private:
  template <typename Predicate>
  void drop_if(Predicate is_dropped);
  void forget_passing_classes();
  void limit_weight();

  std::vector<DefinedClass> classes_;
  boost::unordered_flat_map<std::string, uint32_t> positions_;
  std::map<uint32_t, DefinedDexFile> dex_files_;  // By hash.
};

}  // namespace hexart
