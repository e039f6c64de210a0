#include "runtime/profile/saved_profile.h"

#include <algorithm>
#include <boost/container_hash/hash.hpp>
#include <iterator>

namespace hexart {
namespace {

// More than a `TypeProfile` has rows, because different runs see different classes first.
constexpr size_t kMaxReceivers = 8;

// A rebuild is due once the news is worth a fiftieth of the compiled methods. A failed speculation costs every run a
// deoptimization and a compilation, so it weighs more than a method that is merely interpreted.
constexpr size_t kGrowthDivisor = 50;
constexpr size_t kClassWeight = 4;
constexpr size_t kFailureWeight = 16;

void limit_receivers(SavedSite& site) {
  std::stable_sort(site.receivers.begin(), site.receivers.end(), [](auto a, auto b) { return a.count > b.count; });
  if (site.receivers.size() <= kMaxReceivers) return;
  uint32_t& others = site.counts[SavedSite::kOthers];
  others = std::max(others, site.receivers[kMaxReceivers].count);
  site.receivers.resize(kMaxReceivers);
}

}  // namespace

size_t hash_value(const MethodName& method) {
  size_t hash = 0;
  for (const std::string_view part : {method.holder, method.name, method.descriptor}) boost::hash_combine(hash, part);
  return hash;
}

std::string_view SavedProfile::intern(std::string_view text) {
  const auto found = interned_.find(text);
  return found != interned_.end() ? *found : *interned_.insert(text_.emplace_back(text)).first;
}

void SavedProfile::add_class(std::string_view name) {
  if (!has_class(name)) class_set_.insert(classes_.emplace_back(intern(name)));
}

const SavedMethod* SavedProfile::find(const MethodName& id) const {
  const auto found = method_positions_.find(id);
  return found != method_positions_.end() ? &methods_[found->second] : nullptr;
}

SavedMethod& SavedProfile::add_method(const MethodName& id) {
  if (const auto found = method_positions_.find(id); found != method_positions_.end()) return methods_[found->second];
  const MethodName own{intern(id.holder), intern(id.name), intern(id.descriptor)};
  method_positions_.emplace(own, static_cast<uint32_t>(methods_.size()));
  return methods_.emplace_back(SavedMethod{own});
}

void SavedProfile::add_inline_cache(SavedMethod& method, const InlineCache& cache) {
  std::vector<InlineCache>& caches = method.inline_caches;
  auto own = std::partition_point(caches.begin(), caches.end(),
                                  [&](const InlineCache& each) { return each.declared_type < cache.declared_type; });
  if (own == caches.end() || own->declared_type != cache.declared_type) {
    own = caches.insert(own, {intern(cache.declared_type)});
  }
  own->has_others |= cache.has_others;
  for (const std::string_view receiver : cache.receivers) {
    if (std::find(own->receivers.begin(), own->receivers.end(), receiver) != own->receivers.end()) continue;
    if (own->receivers.size() < kMaxReceivers) {
      own->receivers.push_back(intern(receiver));
    } else {
      own->has_others = true;
    }
  }
}

void SavedProfile::merge_site(SavedSite& site, const SavedSite& newer) {
  if (site.kind != newer.kind || site.counts.size() != newer.counts.size()) site = {newer.pc, newer.kind, newer.counts};
  for (size_t i = 0; i < site.counts.size(); ++i) site.counts[i] = std::max(site.counts[i], newer.counts[i]);
  for (const SavedReceiver& receiver : newer.receivers) {
    const auto own = std::find_if(site.receivers.begin(), site.receivers.end(),
                                  [&](const SavedReceiver& each) { return each.name == receiver.name; });
    if (own != site.receivers.end()) {
      own->count = std::max(own->count, receiver.count);
    } else {
      site.receivers.push_back({intern(receiver.name), receiver.count});
    }
    limit_receivers(site);
  }
}

void SavedProfile::merge_measurements(SavedMethod& method, const SavedMethod& newer) {
  if (method.code_hash != newer.code_hash) {
    method = {method.id, method.usage, std::move(method.inline_caches), newer.code_hash};
  }
  method.invocations = std::max(method.invocations, newer.invocations);
  method.back_edges = std::max(method.back_edges, newer.back_edges);

  std::vector<SavedSite> sites;
  sites.reserve(std::max(method.sites.size(), newer.sites.size()));
  auto own = method.sites.begin();
  for (const SavedSite& site : newer.sites) {
    while (own != method.sites.end() && own->pc <= site.pc) sites.push_back(std::move(*own++));
    if (sites.empty() || sites.back().pc != site.pc) sites.push_back({site.pc, site.kind, site.counts});
    merge_site(sites.back(), site);
  }
  std::move(own, method.sites.end(), std::back_inserter(sites));
  method.sites = std::move(sites);

  std::vector<SavedFailure> failures;
  std::set_union(method.failures.begin(), method.failures.end(), newer.failures.begin(), newer.failures.end(),
                 std::back_inserter(failures));
  method.failures = std::move(failures);
}

bool SavedProfile::is_orphan(const SavedMethod& method) const {
  return names_defined_class(method.id.holder) && defined_classes_.owner_of(method.id.holder) == nullptr;
}

void SavedProfile::drop_orphans() {
  if (std::erase_if(methods_, [&](const SavedMethod& method) { return is_orphan(method); }) == 0) return;
  method_positions_.clear();
  for (uint32_t i = 0; i < methods_.size(); ++i) method_positions_.emplace(methods_[i].id, i);
}

void SavedProfile::merge(const SavedProfile& newer) {
  for (const std::string_view name : newer.classes_) add_class(name);
  for (const std::string_view name : newer.extended_classes_) add_extended_class(name);
  defined_classes_.drop_outdated(newer.defined_classes_);
  drop_orphans();
  defined_classes_.merge(newer.defined_classes_);
  drop_orphans();
  for (const SavedMethod& theirs : newer.methods_) {
    if (is_orphan(theirs)) continue;
    SavedMethod& method = add_method(theirs.id);
    method.usage |= theirs.usage;
    for (const InlineCache& cache : theirs.inline_caches) add_inline_cache(method, cache);
    if (theirs.code_hash != 0) merge_measurements(method, theirs);
  }
}

Growth SavedProfile::growth_since(const SavedProfile& earlier) const {
  Growth growth;
  for (const std::string_view name : classes_) growth.classes += earlier.has_class(name) ? 0 : 1;
  for (const std::string_view name : extended_classes_) growth.failures += 1 - earlier.extended_classes_.count(name);
  // A program may generate other classes in every run. So only its first ones are compiled on the word of one run.
  const auto counts = [&](const DefinedClass* defined) {
    return defined != nullptr && (defined->is_confirmed || earlier.defined_classes_.all().empty() ||
                                  earlier.defined_classes_.has_version(*defined));
  };
  for (const DefinedClass& defined : defined_classes_.all()) {
    growth.classes += counts(&defined) && !earlier.defined_classes_.has_version(defined) ? 1 : 0;
  }
  for (const SavedMethod& method : methods_) {
    if (names_defined_class(method.id.holder) && !counts(defined_classes_.owner_of(method.id.holder))) continue;
    const SavedMethod* known = earlier.find(method.id);
    if (known == nullptr || (method.code_hash != 0 && method.code_hash != known->code_hash)) {
      ++growth.methods;
      continue;
    }
    for (const SavedFailure& failure : method.failures) {
      growth.failures += std::binary_search(known->failures.begin(), known->failures.end(), failure) ? 0 : 1;
    }
  }
  const size_t weight = growth.methods + growth.classes * kClassWeight + growth.failures * kFailureWeight;
  growth.is_worth_compiling = weight > earlier.methods_.size() / kGrowthDivisor;
  return growth;
}

}  // namespace hexart
