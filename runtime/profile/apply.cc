#include "runtime/profile/apply.h"

#include <algorithm>

#include "libdexfile/class_definition.h"
#include "libdexfile/descriptor.h"
#include "runtime/classes/loader.h"
#include "runtime/classes/method_body.h"
#include "runtime/image/anchors.h"
#include "runtime/memory/regions.h"
#include "runtime/profile/recording.h"
#include "runtime/profile/virtual_calls.h"

namespace hexart {
namespace {

// An inline cache has no counts. This one makes the compiler trust it.
constexpr uint32_t kPresumedCount = 100;

class LoadedClasses {
 public:
  LoadedClasses() {
    for_each_class([&](Class* klass) {
      if (const std::string_view name = name_in_profiles(klass); !name.empty()) by_name_.emplace(name, klass);
    });
  }

  Class* find(std::string_view name) const {
    const auto found = by_name_.find(name);
    return found != by_name_.end() ? found->second : nullptr;
  }

  Method* find_with_code(const MethodName& id) const {
    const Class* holder = find(id.holder);
    Method* method = holder != nullptr ? holder->declared_method(id.name, id.descriptor) : nullptr;
    return method != nullptr && !method->has(flag::kNative | flag::kAbstract) ? method : nullptr;
  }

 private:
  boost::unordered_flat_map<std::string_view, Class*> by_name_;
};

// The commonest classes get the rows.
TypeProfile resolve_types(std::vector<SavedReceiver> receivers, uint32_t others, uint32_t nulls,
                          const LoadedClasses& classes) {
  std::stable_sort(receivers.begin(), receivers.end(), [](auto a, auto b) { return a.count > b.count; });
  TypeProfile types{.rows = {}, .others = others, .nulls = nulls};
  uint32_t used = 0;
  for (const SavedReceiver& receiver : receivers) {
    Class* klass = classes.find(receiver.name);
    if (klass != nullptr && (klass->is_array() || klass->is_instantiable()) && used < TypeProfile::kRows) {
      types.rows[used++] = {klass, receiver.count};
    } else {
      types.others = saturating_sum(types.others, receiver.count);
    }
  }
  return types;
}

// Empty if the method has no such site, which only a forged file or a clash of hashes can bring about.
std::span<uint32_t> record_at(const MethodProfile& profile, uint32_t pc, SiteKind kind) {
  const std::span<const uint32_t> words = profile.find(pc, kind);
  return {const_cast<uint32_t*>(words.data()), words.size()};
}

void set_types(const MethodProfile& profile, uint32_t pc, const TypeProfile& types) {
  const std::span<uint32_t> record = record_at(profile, pc, SiteKind::types);
  if (!record.empty()) *reinterpret_cast<TypeProfile*>(record.data()) = types;
}

void apply_measurements(Method* method, MethodProfile& profile, const SavedMethod& saved,
                        const LoadedClasses& classes) {
  profile.is_trained = true;
  profile.invocations = saved.invocations;
  profile.back_edges = saved.back_edges;
  for (const SavedSite& site : saved.sites) {
    if (site.kind == SiteKind::types) {
      set_types(
          profile, site.pc,
          resolve_types(site.receivers, site.counts[SavedSite::kOthers], site.counts[SavedSite::kNulls], classes));
    } else if (const std::span<uint32_t> record = record_at(profile, site.pc, site.kind);
               record.size() == site.counts.size()) {
      std::copy(site.counts.begin(), site.counts.end(), record.begin());
    }
  }
  for (const SavedFailure& failure : saved.failures) {
    profile.record_failure(space_of(method->holder).tables, failure.pc, failure.speculation);
  }
}

// Only where nothing was measured.
void apply_inline_caches(const Method* method, const MethodProfile& profile, const SavedMethod& saved,
                         const LoadedClasses& classes) {
  const std::vector<VirtualCall> calls = virtual_calls(method->state->body->code, definition_of(method->holder).pool());
  for (const VirtualCall& call : calls) {
    const InlineCache* cache = inline_cache_for(call, calls.size(), saved.inline_caches);
    if (cache == nullptr || profile.calls_at(call.pc) != 0) continue;
    std::vector<SavedReceiver> receivers;
    for (const std::string_view name : cache->receivers) receivers.push_back({name, kPresumedCount});
    set_types(profile, call.pc, resolve_types(receivers, cache->has_others ? kPresumedCount : 0, 0, classes));
  }
}

// Leaves the hierarchy's facts as some subclass might, so that no code is compiled to rely on them.
void expect_subclasses(const Class* klass) {
  const auto give_up_facts = [](const Class* supertype) {
    ClassState& state = *supertype->state;
    state.has_subtypes = state.has_many_implementers = true;
    state.sole_implementer = nullptr;
    for (const Method& method : supertype->methods) {
      if (!method.has(flag::kStatic | flag::kPrivate | flag::kFinal | flag::kConstructor))
        method.state->overridden = true;
    }
  };
  for (const Class* ancestor = klass; ancestor != nullptr; ancestor = ancestor->super) give_up_facts(ancestor);
  for (const Class* interface : klass->all_interfaces) give_up_facts(interface);
}

void apply_extended_classes(const SavedProfile& profile, const LoadedClasses& classes) {
  Slice<Ptr<Class>> extended = Arena(Region::maps).make_slice<Ptr<Class>>(profile.extended_classes().size());
  extended.size = 0;
  for (const std::string_view name : profile.extended_classes()) {
    Class* klass = classes.find(name);
    if (klass == nullptr) continue;
    if (!klass->has(flag::kFinal) && !klass->is_array()) expect_subclasses(klass);
    extended[extended.size++] = klass;
  }
  anchors.extended_classes = extended;
}

}  // namespace

std::vector<std::string> classes_to_load(const SavedProfile& profile) {
  std::vector<std::string> names;
  boost::unordered_flat_set<std::string_view> seen;
  const auto add = [&](std::string_view name) {
    const bool is_valid = name.starts_with('[') ? dex::is_valid_field_descriptor(name) : dex::is_valid_class_name(name);
    if (is_valid && seen.insert(name).second) names.emplace_back(name);
  };
  for (const std::string_view name : profile.classes()) add(name);
  for (const std::string_view name : profile.extended_classes()) add(name);
  for (const SavedMethod& method : profile.methods()) add(method.id.holder);
  for (const SavedMethod& method : profile.methods()) {
    for (const SavedSite& site : method.sites) {
      for (const SavedReceiver& receiver : site.receivers) add(receiver.name);
    }
    for (const InlineCache& cache : method.inline_caches) {
      for (const std::string_view receiver : cache.receivers) add(receiver);
    }
  }
  return names;
}

std::vector<Method*> listed_methods(const SavedProfile& profile) {
  const LoadedClasses classes;
  std::vector<Method*> methods;
  for (const SavedMethod& saved : profile.methods()) {
    if (Method* method = classes.find_with_code(saved.id)) methods.push_back(method);
  }
  return methods;
}

void apply_profile(const SavedProfile& profile) {
  const LoadedClasses classes;
  apply_extended_classes(profile, classes);
  for (const SavedMethod& saved : profile.methods()) {
    Method* method = classes.find_with_code(saved.id);
    if (method == nullptr || method->state->body == nullptr) continue;
    MethodProfile& own = profile_of(method);
    if (saved.code_hash == own.code_hash) apply_measurements(method, own, saved, classes);
    if (!saved.inline_caches.empty()) apply_inline_caches(method, own, saved, classes);
  }
}

}  // namespace hexart
