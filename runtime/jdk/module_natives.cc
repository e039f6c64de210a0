// The natives through which the JDK tells the VM about modules, and asks about the boot loader's packages.

#include <fmt/core.h>

#include <vector>

#include "libdexfile/descriptor.h"
#include "runtime/classes/loader.h"
#include "runtime/classes/modules.h"
#include "runtime/classes/unloading.h"
#include "runtime/jdk/launcher.h"
#include "runtime/jdk/strings.h"
#include "runtime/jdk/throw.h"
#include "runtime/natives/builtin.h"

namespace hexart {
namespace {

constexpr const char* kIllegalArgument = "java/lang/IllegalArgumentException";

constinit KnownField<Object*> kName{"java/lang/Module", "name"};
constinit KnownField<Object*> kLoader{"java/lang/Module", "loader"};

std::string text_or_empty(Object* string) { return string != nullptr ? to_mutf8(string) : std::string(); }

Result<> check_new_package(Thread& self, Loader* loader, std::string_view module_name, const std::string& name) {
  if (!loader->is_privileged && (name == "java" || name.starts_with("java/"))) {
    return throw_new(self, kIllegalArgument,
                     fmt::format("module {} has a prohibited package name: {}", module_name, dex::dotted_name(name)));
  }
  const Package* package = find_package(loader, name);
  if (package == nullptr || (package->module == java_base_module() && module_name == "java.base")) return {};
  return throw_new(self, "java/lang/IllegalStateException",
                   fmt::format("package {} of module {} is already in {} of the class loader", dex::dotted_name(name),
                               module_name, package->module->is_named() ? "another module" : "the unnamed module"));
}

Result<> define(Thread& self, Object* object, bool is_open, Object* version, Object* location, Array* package_names) {
  Loader* loader = loader_of(kLoader.get(object));
  const std::string name = to_mutf8(kName.get(object));
  std::vector<std::string> packages(package_names->length);
  for (int32_t i = 0; i < package_names->length; ++i) {
    packages[i] = to_internal_name(package_names->element(i));
    HEXART_TRY(check_new_package(self, loader, name, packages[i]));
  }
  Module* module = define_module(loader, object, name, is_open, text_or_empty(version), text_or_empty(location));
  for (const std::string& package : packages) add_package(module, package);
  if (loader->is_unloadable()) unload_classes_if_due(self);
  return {};
}

Result<Module*> defined_module(Thread& self, Object* object) {
  if (object == nullptr) return throw_null_pointer(self);
  if (Module* module = module_of(object)) return module;
  return throw_new(self, kIllegalArgument, "the module has not been defined");
}

// Null if the module keeps no package to itself.
Result<Package*> package_to_export(Thread& self, Object* from, Object* dotted_name) {
  const Module* module = HEXART_TRY(defined_module(self, from));
  if (!module->is_named() || module->is_open) return nullptr;
  Package* package = find_package(module->loader, to_internal_name(dotted_name));
  if (package != nullptr && package->module == module) return package;
  return throw_new(self, kIllegalArgument,
                   fmt::format("module {} has no package {}", module->name->view(), to_mutf8(dotted_name)));
}

Result<> add_reads_edge(Thread& self, Object* from, Object* to) {
  Module* reader = HEXART_TRY(defined_module(self, from));
  add_reads(reader, to != nullptr ? HEXART_TRY(defined_module(self, to)) : nullptr);
  return {};
}

Result<> export_to(Thread& self, Object* from, Object* name, Object* to) {
  Module* target = HEXART_TRY(defined_module(self, to));
  if (Package* package = HEXART_TRY(package_to_export(self, from, name))) add_export(package, target);
  return {};
}

Result<> export_to_all(Thread& self, Object* from, Object* name) {
  if (Package* package = HEXART_TRY(package_to_export(self, from, name))) package->exported_to_all = true;
  return {};
}

Result<> export_to_all_unnamed(Thread& self, Object* from, Object* name) {
  if (Package* package = HEXART_TRY(package_to_export(self, from, name))) add_export(package, nullptr);
  return {};
}

void set_boot_unnamed_module(Thread& /*self*/, Object* object) { bind_module(boot_loader()->unnamed_module, object); }

// Null for a package that the JDK cannot describe, such as one in a module that Proxy has made.
const Symbol* location_of(const Package* package) {
  if (package == nullptr || !package->has_classes) return nullptr;
  if (package->module->is_named()) return package->module->location;
  // It comes from -Xbootclasspath/a.
  const Symbol* origin = nullptr;
  boot_loader()->classes.for_each([&](const Class* klass) {
    if (origin == nullptr && klass->package == package) origin = klass->state->source->origin;
  });
  return origin;
}

Result<Array*> system_package_names(Thread& self) {
  std::vector<std::string> names;
  boot_loader()->packages.for_each([&](const Package* package) {
    if (location_of(package) != nullptr) names.emplace_back(package->name->view());
  });
  return new_string_array(self, names);
}

Result<Object*> system_package_location(Thread& self, Object* name) {
  const Symbol* location = location_of(find_package(boot_loader(), to_mutf8(name)));
  if (location == nullptr) return nullptr;
  return new_platform_string(self, location->view());
}

constexpr Builtin kModuleBuiltins[] = {
    {"defineModule0", "", builtin<define>},
    {"addReads0", "", builtin<add_reads_edge>},
    {"addExports0", "", builtin<export_to>},
    {"addExportsToAll0", "", builtin<export_to_all>},
    {"addExportsToAllUnnamed0", "", builtin<export_to_all_unnamed>},
};
constexpr Builtin kBootLoaderBuiltins[] = {
    {"setBootLoaderUnnamedModule0", "", builtin<set_boot_unnamed_module>},
    {"getSystemPackageNames", "", builtin<system_package_names>},
    {"getSystemPackageLocation", "", builtin<system_package_location>},
};
const BuiltinTable kModuleTable{"java/lang/Module", kModuleBuiltins};
const BuiltinTable kBootLoaderTable{"jdk/internal/loader/BootLoader", kBootLoaderBuiltins};

}  // namespace
}  // namespace hexart
