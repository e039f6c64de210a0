#include "runtime/profile/defined_classes.h"

#include <xxhash.h>

#include <algorithm>
#include <iterator>

namespace hexart {
namespace {

// A class that only one run has defined is kept until this many later runs have brought such classes.
constexpr size_t kRunsToWait = 4;

void unite(std::vector<uint32_t>& indices, const std::vector<uint32_t>& more) {
  std::vector<uint32_t> both;
  std::ranges::set_union(indices, more, std::back_inserter(both));
  indices = std::move(both);
}

}  // namespace

uint32_t toggle_class_name(uint32_t hash, std::string_view name) {
  return hash ^ static_cast<uint32_t>(XXH3_64bits(name.data(), name.size()));
}

const DefinedDexFile* DefinedClasses::dex_file_of(const DefinedClass& defined) const {
  if (!defined.is_from_dex()) return nullptr;
  const auto found = dex_files_.find(toggle_class_name(defined.hash, defined.name));
  return found != dex_files_.end() ? &found->second : nullptr;
}

const DefinedClass* DefinedClasses::find(std::string_view name) const {
  const auto found = positions_.find(std::string(name));
  return found != positions_.end() ? &classes_[found->second] : nullptr;
}

const DefinedClass* DefinedClasses::owner_of(std::string_view marked_name) const {
  const std::string_view name = marked_name.substr(1);
  const DefinedClass* own = find(name);
  return own != nullptr ? own : find(name.substr(0, name.rfind("$$")));
}

bool DefinedClasses::has_version(const DefinedClass& other) const {
  const DefinedClass* own = find(other.name);
  return own != nullptr && own->hash == other.hash;
}

void DefinedClasses::add(DefinedClass defined) {
  if (positions_.emplace(defined.name, static_cast<uint32_t>(classes_.size())).second)
    classes_.push_back(std::move(defined));
}

template <typename Predicate>
void DefinedClasses::drop_if(Predicate is_dropped) {
  if (std::erase_if(classes_, is_dropped) == 0) return;
  positions_.clear();
  for (uint32_t i = 0; i < classes_.size(); ++i) positions_.emplace(classes_[i].name, i);
}

void DefinedClasses::drop_outdated(const DefinedClasses& newer) {
  drop_if([&](const DefinedClass& own) { return newer.find(own.name) != nullptr && !newer.has_version(own); });
}

void DefinedClasses::merge(const DefinedClasses& newer) {
  for (const DefinedClass& theirs : newer.classes_) {
    const auto found = positions_.find(theirs.name);
    if (found == positions_.end()) {
      add(theirs);
      continue;
    }
    DefinedClass& own = classes_[found->second];
    own.is_confirmed |= theirs.is_confirmed || theirs.run != own.run;
    unite(own.resolved, theirs.resolved);
    unite(own.call_sites, theirs.call_sites);
  }
  for (const auto& [hash, theirs] : newer.dex_files_) {
    const auto [own, is_new] = dex_files_.try_emplace(hash, theirs);
    if (!is_new) unite(own->second.resolved, theirs.resolved);
  }
  forget_passing_classes();
  limit_weight();
}

void DefinedClasses::forget_passing_classes() {
  std::vector<uint32_t> latest_runs;
  const auto is_of_latest = [&](const DefinedClass& it) { return std::ranges::count(latest_runs, it.run) != 0; };
  for (auto it = classes_.rbegin(); it != classes_.rend() && latest_runs.size() < kRunsToWait; ++it) {
    if (!it->is_confirmed && !is_of_latest(*it)) latest_runs.push_back(it->run);
  }
  drop_if([&](const DefinedClass& it) { return !it.is_confirmed && !is_of_latest(it); });
}

// Unconfirmed classes go first, so that they cannot crowd out what every run needs. A dex file goes with its last
// class.
void DefinedClasses::limit_weight() {
  size_t weight = 0;
  std::map<const DefinedDexFile*, size_t> users;
  for (const DefinedClass& it : classes_) {
    const DefinedDexFile* file = dex_file_of(it);
    weight += weight_of_class(file != nullptr && users[file]++ == 0 ? file->bytes.size() : it.bytes.size());
  }
  for (const bool spares_confirmed : {true, false}) {
    drop_if([&](const DefinedClass& it) {
      if (weight <= kMaxDefinedWeight || (spares_confirmed && it.is_confirmed)) return false;
      const DefinedDexFile* file = dex_file_of(it);
      weight -= weight_of_class(file != nullptr && --users[file] == 0 ? file->bytes.size() : it.bytes.size());
      return true;
    });
  }
  std::erase_if(dex_files_, [&](const auto& entry) { return users[&entry.second] == 0; });
}

}  // namespace hexart
