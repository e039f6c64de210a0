#include "compiler/aot/selection.h"

#include <algorithm>
#include <boost/unordered/unordered_flat_set.hpp>
#include <iterator>
#include <sstream>

#include "compiler/aot/parallel.h"
#include "libdexfile/bytecode/code.h"
#include "libdexfile/pool.h"
#include "runtime/classes/loader.h"
#include "runtime/classes/method_body.h"
#include "runtime/classes/resolve.h"
#include "runtime/image/builder.h"
#include "runtime/image/shadow_classes.h"
#include "runtime/image/shadow_loader.h"
#include "runtime/jdk/builtin_loaders.h"
#include "runtime/jdk/preinitialized.h"
#include "runtime/launch/class_path.h"
#include "runtime/launch/read_ahead.h"
#include "runtime/profile/apply.h"
#include "runtime/threads/thread.h"

namespace hexart::compiler {
namespace {

using Scope = Filter::Scope;

// Calls and back edges below which a method gains less from inlining than its larger code costs to page in.
constexpr uint64_t kHeatWorthSpeed = 40;

// Of several names for one filter, ours comes first.
constexpr Filter kVerify{Scope::everything, false};
constexpr std::pair<std::string_view, Filter> kFilters[] = {
    {"verify", kVerify},
    {"assume-verified", kVerify},
    {"extract", kVerify},
    {"quicken", kVerify},
    {"space-profile", {Scope::profile, true, true}},
    {"space", {Scope::application, true, true}},
    {"speed-profile", {Scope::profile}},
    {"speed", {Scope::application}},
    {"everything-profile", {Scope::profile}},
    {"everything", {Scope::everything}},
};

// Keeps the first of equal methods.
class MethodList {
 public:
  void add(Method* method) {
    if (members_.insert(method).second) methods_.push_back(method);
  }
  bool contains(const Method* method) const { return members_.contains(method); }
  const std::vector<Method*>& methods() const { return methods_; }

 private:
  std::vector<Method*> methods_;
  boost::unordered_flat_set<const Method*> members_;
};

std::optional<uint32_t> type_named_by(const dex::Pool& pool, const dex::Instruction& instruction) {
  switch (instruction.info().index_kind) {
    case dex::IndexKind::type: return instruction.index;
    case dex::IndexKind::field: return pool.field(instruction.index).owner;
    case dex::IndexKind::method: return pool.method(instruction.index).owner;
    default: return std::nullopt;
  }
}

std::vector<Class*> load_classes(Thread& self, std::span<const std::string> names, uint32_t threads) {
  if (threads > 1) {
    for_each_in_parallel(self, names.size(), threads, [&](size_t i) {
      const auto has_it = [&](Loader* loader) { return find_loaded_class(loader, names[i]) != nullptr; };
      if (std::ranges::none_of(builtin_loaders(), has_it)) read_class_ahead(names[i]);
    });
  }
  return load_image_classes(self, names);
}

// The indices of the types, each once, in the order of their first use.
std::vector<uint32_t> types_named_by(const Method* method, const dex::Code& code) {
  const dex::Pool& pool = pool_of(method->holder);
  std::vector<uint32_t> types;
  boost::unordered_flat_set<uint32_t> seen;
  const auto add = [&](uint32_t index) {
    if (seen.insert(index).second) types.push_back(index);
  };
  for (const dex::Instruction& instruction : code.instructions()) {
    if (const std::optional<uint32_t> index = type_named_by(pool, instruction)) add(*index);
    for (const dex::Handler& handler : code.handlers_at(instruction.pc)) {
      if (!handler.catches_all()) add(handler.type);
    }
  }
  return types;
}

// A profile lists only the classes that its runs needed, and the next run may take other paths. Prepares the methods.
std::vector<std::string> classes_named_by(Thread& self, std::span<Method* const> methods, uint32_t threads) {
  // Nothing for a method whose verification has to load a class, which only this thread may do.
  std::vector<std::optional<std::vector<uint32_t>>> types(methods.size());
  for_each_in_parallel(self, methods.size(), threads, [&](size_t i) {
    if (const MethodBody* body = peek_method_body(methods[i])) types[i] = types_named_by(methods[i], body->code);
  });

  std::vector<std::string> names;
  boost::unordered_flat_set<std::string_view> seen;
  for (size_t i = 0; i < methods.size(); ++i) {
    Method* method = methods[i];
    if (method->has(flag::kNative | flag::kAbstract) || is_dormant(method->holder)) continue;
    if (!types[i]) {
      const Result<MethodBody*> body = prepare_method(self, method);
      self.take_exception();
      if (!body.ok()) continue;
      types[i] = types_named_by(method, body.value()->code);
    }
    for (const uint32_t index : *types[i]) {
      const dex::TypeRef type = pool_of(method->holder).type(index);
      if (!type.is_primitive && seen.insert(type.name).second) names.emplace_back(type.name);
    }
  }
  return names;
}

bool is_seldom_run(const Method* method) {
  const MethodProfile* profile = method->state->profile;
  if (profile == nullptr || profile->invocations == 0) return method->has(flag::kClassInitializer);
  return uint64_t{profile->invocations} + profile->back_edges < kHeatWorthSpeed;
}

constexpr std::string_view kBootList =
#include "compiler/aot/boot_list.inc"
    ;

std::vector<CompileRequest> select_boot_methods(Thread& self, uint32_t threads) {
  MethodList wanted;
  std::istringstream lines{std::string(kBootList)};
  for (std::string line; std::getline(lines, line);) {
    std::istringstream words(line);
    std::vector<std::string> names(std::istream_iterator<std::string>(words), {});
    if (names.empty()) continue;
    for (const Class* klass : load_image_classes(self, {names.data(), 1})) {
      for (Method& method : klass->methods) {
        const bool has_run = method.has(flag::kClassInitializer) && is_preinitialized(klass);
        if (!has_run && std::count(names.begin() + 1, names.end(), method.name->view()) != 0) wanted.add(&method);
      }
    }
  }
  load_image_classes(self, classes_named_by(self, wanted.methods(), threads));
  std::vector<CompileRequest> requests;
  for (Method* method : link_image_methods(self, wanted.methods())) {
    profile_of(method);
    requests.push_back({.method = method, .is_ahead_of_time = true, .is_quick = true});
  }
  return requests;
}

}  // namespace

std::optional<Filter> find_filter(std::string_view name) {
  for (const auto& [known, filter] : kFilters) {
    if (name == known) return filter;
  }
  return std::nullopt;
}

std::string_view name_of(Filter filter) {
  if (filter.scope == Scope::boot_list) return "quick";
  return std::ranges::find(kFilters, filter, &std::pair<std::string_view, Filter>::second)->first;
}

std::vector<CompileRequest> select_methods(Thread& self, Filter filter, const SavedProfile& profile, uint32_t threads,
                                           const std::string& extra_class) {
  if (filter.scope == Scope::boot_list) return select_boot_methods(self, threads);
  load_classes(self, classes_to_load(profile), threads);
  std::vector<Class*> whole_classes;
  if (filter.scope != Scope::profile)
    whole_classes = load_classes(self, application_class_path().value().class_names(), threads);

  define_shadow_classes(self, profile);

  MethodList wanted;
  for (Method* method : listed_methods(profile)) wanted.add(method);
  for (const Class* klass : whole_classes) {
    if (klass->loader->is_privileged) continue;
    for (Method& method : klass->methods) {
      if (filter.scope == Scope::everything || !method.has(flag::kClassInitializer)) wanted.add(&method);
    }
  }
  for (const Class* klass : load_image_classes(self, {&extra_class, extra_class.empty() ? 0U : 1U})) {
    for (Method& method : klass->methods) wanted.add(&method);
  }
  load_classes(self, classes_named_by(self, wanted.methods(), threads), threads);
  MethodList linked;
  for (Method* method : link_image_methods(self, wanted.methods())) linked.add(method);
  apply_profile(profile);
  if (!filter.compiles) return {};

  // Linking has made the classes of lambdas, so that the profile's order can take in their methods too.
  MethodList ordered;
  for (Method* method : listed_methods(profile)) {
    if (linked.contains(method)) ordered.add(method);
  }
  for (Method* method : linked.methods()) ordered.add(method);
  std::vector<CompileRequest> requests;
  for (Method* method : ordered.methods()) {
    requests.push_back(
        {.method = method, .is_ahead_of_time = true, .favors_size = filter.favors_size || is_seldom_run(method)});
  }
  // The hot code then fills few pages.
  std::stable_partition(requests.begin(), requests.end(), [](const CompileRequest& it) { return !it.favors_size; });
  return requests;
}

}  // namespace hexart::compiler
