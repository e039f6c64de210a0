#include "runtime/classes/access.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "libdexfile/class_definition.h"
#include "libdexfile/descriptor.h"
#include "runtime/classes/loader.h"
#include "runtime/classes/modules.h"
#include "runtime/classes/unloading.h"
#include "runtime/jdk/throw.h"
#include "runtime/options.h"
#include "runtime/threads/thread.h"

namespace hexart {
namespace {

// Loaders that must all give one class for a name.
struct Constraint {
  std::vector<const Loader*> loaders;
  Class* klass = nullptr;

  bool binds(const Loader* loader) const { return std::find(loaders.begin(), loaders.end(), loader) != loaders.end(); }
};

class ConstraintTable {
 public:
  bool add(std::string_view name, Loader* first, Loader* second, Class* required = nullptr) {
    const std::lock_guard lock(mutex_);
    Constraint merged{{}, required != nullptr ? required : find_loaded_class(first, name)};
    Class* other = find_loaded_class(second, name);
    if (other != nullptr && other == merged.klass) return true;
    if (!agree(merged, other)) return false;

    std::vector<Constraint>& constraints = by_name_[std::string(name)];
    const auto is_involved = [&](const Constraint& old) { return old.binds(first) || old.binds(second); };
    for (const Constraint& old : constraints) {
      if (!is_involved(old)) continue;
      if (!agree(merged, old.klass)) return false;
      merged.loaders.insert(merged.loaders.end(), old.loaders.begin(), old.loaders.end());
    }
    for (const Loader* loader : {first, second}) {
      if (!merged.binds(loader)) merged.loaders.push_back(loader);
    }
    std::erase_if(constraints, is_involved);
    constraints.push_back(std::move(merged));
    return true;
  }

  bool admit(const Loader* loader, Class* klass) {
    const std::lock_guard lock(mutex_);
    const auto found = by_name_.find(klass->name->view());
    if (found == by_name_.end()) return true;
    return std::all_of(found->second.begin(), found->second.end(),
                       [&](Constraint& constraint) { return !constraint.binds(loader) || agree(constraint, klass); });
  }

  bool is_bound(std::string_view name, const Loader* loader, const Class* klass) {
    const std::lock_guard lock(mutex_);
    const auto found = by_name_.find(name);
    return found != by_name_.end() && has_binding(found->second, loader, klass);
  }

  std::vector<const Symbol*> names_bound_to(const Loader* loader, const Class* klass) {
    const std::lock_guard lock(mutex_);
    std::vector<const Symbol*> names;
    for (const auto& [name, constraints] : by_name_) {
      if (has_binding(constraints, loader, klass)) names.push_back(intern_symbol(name));
    }
    std::sort(names.begin(), names.end());
    return names;
  }

  void forget_dying() {
    const std::lock_guard lock(mutex_);
    for (auto& [name, constraints] : by_name_) {
      for (Constraint& constraint : constraints) {
        std::erase_if(constraint.loaders, [](const Loader* loader) { return loader->is_dying(); });
        if (constraint.klass != nullptr && is_dying(constraint.klass)) constraint.klass = nullptr;
      }
      // One loader has nobody left to disagree with, unless the name is ruled out for it.
      std::erase_if(constraints, [](const Constraint& it) {
        return it.loaders.size() < (it.klass != nullptr && it.klass->is_primitive() ? 1 : 2);
      });
    }
    std::erase_if(by_name_, [](const auto& named) { return named.second.empty(); });
  }

 private:
  static bool has_binding(const std::vector<Constraint>& constraints, const Loader* loader, const Class* klass) {
    return std::any_of(constraints.begin(), constraints.end(),
                       [&](const Constraint& it) { return it.klass == klass && it.binds(loader); });
  }

  static bool agree(Constraint& constraint, Class* klass) {
    if (constraint.klass == nullptr) constraint.klass = klass;
    return klass == nullptr || constraint.klass == klass;
  }

  std::mutex mutex_;
  // Not by symbol, since a name would then outlast the loaders that use it.
  std::map<std::string, std::vector<Constraint>, std::less<>> by_name_;
};

ConstraintTable& constraints() {
  static auto* const table = new ConstraintTable;
  return *table;
}

Thrown throw_violation(Thread& self, std::string_view name, const Loader* loader, std::string_view other) {
  return throw_new(
      self, "java/lang/LinkageError",
      fmt::format("loader constraint violation: loader {} and {} have different Class objects for the type {}",
                  name_of_loader(loader), other, dex::dotted_name(name)));
}

// Null if the host is not loaded and may not be.
Result<Class*> find_nest_host(Thread* self, Class* klass) {
  if (Class* host = klass->state->nest_host.load_acquire()) return host;
  if (klass->state->source == nullptr) return klass;
  const std::string_view claimed = definition_of(klass).details().nest_host;
  Class* host = claimed.empty() ? klass : find_loaded_class(klass->loader, claimed);
  if (host == nullptr) {
    if (self == nullptr) return nullptr;
    const Result<Class*> loaded = load_class(*self, klass->loader, claimed);
    if (!loaded.ok() && is_pending(*self, "java/lang/VirtualMachineError")) return Thrown{};
    self->take_exception();
    host = loaded.ok() ? loaded.value() : klass;
  }
  if (host != klass && (host->package != klass->package || host->is_array())) host = klass;
  if (host != klass) {
    const std::vector<std::string_view>& members = definition_of(host).details().nest_members;
    if (std::find(members.begin(), members.end(), klass->name->view()) == members.end()) host = klass;
  }
  return klass->state->nest_host.publish(host);
}

Result<bool> is_accessible(Thread* self, Class* from, const Class* named, const Member& member) {
  Class* holder = member.holder;
  if (member.has(flag::kPublic) || from == holder || from->has(flag::kUnchecked)) return true;
  if (member.has(flag::kPrivate)) {
    if (from->package != holder->package) return false;
    const Class* host = HEXART_TRY(find_nest_host(self, from));
    return host != nullptr && host == HEXART_TRY(find_nest_host(self, holder));
  }
  if (from->package == holder->package) return true;
  if (!member.has(flag::kProtected)) return false;
  // An array makes Object.clone public.
  if (named->is_array() && member.name->view() == "clone") return true;
  return from->is_subtype_of(holder) &&
         (member.is_static() || from->is_subtype_of(named) || named->is_subtype_of(from));
}

}  // namespace

bool can_access_class(const Class* from, const Class* target) {
  if (from->package == target->package || from->has(flag::kUnchecked)) return true;
  if (!target->has(flag::kPublic)) return false;
  const Module* module = from->package->module;
  return (is_exported(target->package, module) && can_read(module, target->package->module)) || options().runs_dex;
}

std::string explain_inaccessible_class(const Class* from, const Class* target) {
  if (!target->has(flag::kPublic)) return fmt::format("({})", describe_places(from, target));
  const Module* module = from->package->module;
  const std::string own = name_of_module(module);
  const std::string other = name_of_module(target->package->module);
  if (!can_read(module, target->package->module)) return fmt::format("because {} does not read {}", own, other);
  return fmt::format("because {} does not export {} to {}", other, dex::dotted_name(target->package->name->view()),
                     own);
}

Result<bool> can_access_member(Thread& self, Class* from, const Class* named, const Member& member) {
  return is_accessible(&self, from, named, member);
}

bool peek_can_access_member(Class* from, const Class* named, const Member& member) {
  return is_accessible(nullptr, from, named, member).value();
}

Result<Class*> nest_host_of(Thread& self, Class* klass) { return find_nest_host(&self, klass); }

std::string_view try_constrain_loaders(std::string_view descriptor, Loader* first, Loader* second) {
  // The JDK's own loaders agree by construction.
  if (first == second || (first->is_builtin && second->is_builtin)) return {};
  for (size_t start = 0; (start = descriptor.find('L', start)) != std::string_view::npos;) {
    const size_t end = descriptor.find(';', start);
    const std::string_view name = descriptor.substr(start + 1, end - start - 1);
    // No loader of a program's can define one of these.
    if (!name.starts_with("java/") && !constraints().add(name, first, second)) return name;
    start = end;
  }
  return {};
}

Result<> constrain_loaders(Thread& self, std::string_view descriptor, Loader* first, Loader* second) {
  const std::string_view clash = try_constrain_loaders(descriptor, first, second);
  if (clash.empty()) return {};
  return throw_violation(self, clash, first, "loader " + name_of_loader(second));
}

// No loader gives `void` for any name.
bool rule_out_class(Loader* loader, std::string_view name) {
  return constraints().add(name, loader, loader, primitive_class(BasicType::none));
}

bool is_ruled_out(const Loader* loader, std::string_view name) {
  return constraints().is_bound(name, loader, primitive_class(BasicType::none));
}

std::vector<const Symbol*> ruled_out_classes(const Loader* loader) {
  return constraints().names_bound_to(loader, primitive_class(BasicType::none));
}

void forget_dying_constraints() { constraints().forget_dying(); }

Result<> check_loader_constraints(Thread& self, Loader* loader, Class* klass) {
  if (constraints().admit(loader, klass)) return {};
  return throw_violation(self, klass->name->view(), loader, "a loader whose classes it is linked with");
}

}  // namespace hexart
