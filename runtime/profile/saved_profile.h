// What runs of a program have done, by name, so that it outlasts the process and changes to the program. Missing data
// means unknown, not never. Names are the JVM's (java/lang/String, [I), in modified UTF-8. See docs/profiles.md.
#pragma once

#include <boost/container/small_vector.hpp>
#include <boost/unordered/unordered_flat_map.hpp>
#include <boost/unordered/unordered_flat_set.hpp>
#include <compare>
#include <deque>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/profile/defined_classes.h"
#include "runtime/profile/method_profile.h"

namespace hexart {

// ART's flags, with its values.
namespace usage {
constexpr uint32_t kHot = 1, kStartup = 2, kPostStartup = 4;
constexpr uint32_t kAll = kHot | kStartup | kPostStartup;
}  // namespace usage

inline uint32_t saturating_sum(uint32_t a, uint32_t b) { return a > UINT32_MAX - b ? UINT32_MAX : a + b; }

struct MethodName {
  std::string_view holder;
  std::string_view name;
  std::string_view descriptor;

  auto operator<=>(const MethodName&) const = default;
};
size_t hash_value(const MethodName& method);

struct SavedReceiver {
  std::string_view name;
  uint32_t count;

  bool operator==(const SavedReceiver&) const = default;
};

struct SavedSite {
  // What `counts` holds for `SiteKind::types`. The other kinds have the words of their record in a `MethodProfile`.
  static constexpr size_t kOthers = 0, kNulls = 1;

  uint32_t pc;
  SiteKind kind;
  boost::container::small_vector<uint32_t, 2> counts;
  std::vector<SavedReceiver> receivers{};

  bool operator==(const SavedSite&) const = default;
};

struct SavedFailure {
  uint32_t pc;
  Speculation speculation;

  auto operator<=>(const SavedFailure&) const = default;
};

// Receiver types as ART's text gives them: with no counts, and for all of a method's calls through one type.
struct InlineCache {
  std::string_view declared_type;  // Empty for the only virtual call of a method.
  std::vector<std::string_view> receivers{};
  bool has_others = false;

  bool operator==(const InlineCache&) const = default;
};

struct SavedMethod {
  MethodName id;
  uint32_t usage = 0;
  std::vector<InlineCache> inline_caches{};  // Sorted by declared type.

  // The rest was measured on the code that has this hash. Zero if nothing was measured.
  uint32_t code_hash = 0;
  uint32_t invocations = 0;  // May be zero for a method that ran: some calls are not counted.
  uint32_t back_edges = 0;
  std::vector<SavedSite> sites{};        // Sorted by pc. Those that were never reached are left out.
  std::vector<SavedFailure> failures{};  // Sorted. Handlers that were entered are here too.

  bool operator==(const SavedMethod&) const = default;
};

// What one profile has that an earlier one lacks.
struct Growth {
  size_t classes = 0;
  size_t methods = 0;   // With those that were measured on other code, or not at all.
  size_t failures = 0;  // With extended classes, since each may break compiled code.
  bool is_worth_compiling = false;
};

// Owns the text that its views refer to.
class SavedProfile {
 public:
  SavedProfile() = default;
  SavedProfile(SavedProfile&&) = default;
  SavedProfile& operator=(SavedProfile&&) = default;

  // In the order of loading. The holder of a method need not be here.
  std::span<const std::string_view> classes() const { return classes_; }
  // The direct supertypes of classes that no built-in loader found. Sorted.
  const std::set<std::string_view>& extended_classes() const { return extended_classes_; }
  const DefinedClasses& defined_classes() const { return defined_classes_; }
  // In the order of first calls.
  std::span<const SavedMethod> methods() const { return methods_; }
  bool empty() const { return classes_.empty() && methods_.empty(); }
  bool has_class(std::string_view name) const { return class_set_.contains(name); }
  const SavedMethod* find(const MethodName& id) const;

  // These add nothing twice. The reference lasts until the next addition.
  void add_class(std::string_view name);
  void add_extended_class(std::string_view name) { extended_classes_.insert(intern(name)); }
  void add_defined_class(DefinedClass defined) { defined_classes_.add(std::move(defined)); }
  void add_defined_dex_file(DefinedDexFile file) { defined_classes_.add(std::move(file)); }
  SavedMethod& add_method(const MethodName& id);
  // A copy that lives as long as this profile, as any text that is stored in one of its methods must.
  std::string_view intern(std::string_view text);
  // `method` is one of this profile's. Joins the cache with any that has the same declared type.
  void add_inline_cache(SavedMethod& method, const InlineCache& cache);

  // Takes the union, and the greater of each pair of counts, so that merging the same data again changes nothing.
  // Where the two measured different code, `newer` wins.
  void merge(const SavedProfile& newer);
  // `earlier` is the profile that the present image was compiled from.
  Growth growth_since(const SavedProfile& earlier) const;

  bool operator==(const SavedProfile& other) const {
    return classes_ == other.classes_ && extended_classes_ == other.extended_classes_ &&
           defined_classes_ == other.defined_classes_ && methods_ == other.methods_;
  }

 private:
  bool is_orphan(const SavedMethod& method) const;
  void drop_orphans();
  void merge_measurements(SavedMethod& method, const SavedMethod& newer);
  void merge_site(SavedSite& site, const SavedSite& newer);

  std::deque<std::string> text_;
  boost::unordered_flat_set<std::string_view> interned_;
  std::vector<std::string_view> classes_;
  boost::unordered_flat_set<std::string_view> class_set_;
  std::set<std::string_view> extended_classes_;
  DefinedClasses defined_classes_;
  std::vector<SavedMethod> methods_;
  boost::unordered_flat_map<MethodName, uint32_t> method_positions_;
};

}  // namespace hexart
