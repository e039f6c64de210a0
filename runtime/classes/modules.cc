#include "runtime/classes/modules.h"

#include "libdexfile/descriptor.h"
#include "runtime/classes/loader.h"
#include "runtime/image/anchors.h"
#include "runtime/jdk/mirrors.h"

namespace hexart {
namespace {

Module* make_module(Loader* loader, std::string_view name) {
  auto* module = loader->tables.make<Module>();
  module->name = loader->intern(name);
  module->loader = loader;
  module->object = loader->roots.add_run(1);
  return module;
}

const Symbol* intern_unless_empty(Loader* loader, std::string_view text) {
  return text.empty() ? nullptr : loader->intern(text);
}

bool contains(const Ptr<ModuleLink>& list, const Module* module) {
  for (const ModuleLink* link = list.load_acquire(); link != nullptr; link = link->next) {
    if (link->module.load_acquire() == module) return true;
  }
  return false;
}

// Reading a module, or exporting to it, does not keep it loaded.
struct WeakLinks {
  std::mutex mutex;
  std::vector<std::pair<const Loader*, ModuleLink*>> by_owner;
};

WeakLinks& weak_links() {
  static auto* const instance = new WeakLinks;
  return *instance;
}

// No link ever leaves its list, which a compiler thread may be reading.
void add_link(Loader* owner, Ptr<ModuleLink>& list, Module* module) {
  const std::scoped_lock lock(owner->mutex, weak_links().mutex);
  if (contains(list, module)) return;
  ModuleLink* link = list;
  while (link != nullptr && link->module != nullptr) link = link->next;
  if (link == nullptr) list.store_release(link = owner->tables.make<ModuleLink>(nullptr, list));
  link->module.store_release(module);
  if (module->loader != owner && module->loader->is_unloadable()) weak_links().by_owner.emplace_back(owner, link);
}

Package* package_named(Loader* loader, std::string_view name, Module* module_if_new) {
  if (Package* package = find_package(loader, name)) return package;
  const Symbol* symbol = loader->intern(name);
  const std::lock_guard lock(loader->mutex);
  if (Package* package = loader->packages.find(symbol)) return package;
  auto* package = loader->tables.make<Package>();
  package->name = symbol;
  package->module = module_if_new;
  loader->packages.insert(package, loader->tables);
  return package;
}

}  // namespace

Module* java_base_module() {
  if (anchors.java_base == nullptr) anchors.java_base = make_module(boot_loader(), "java.base");
  return anchors.java_base;
}

void bind_module(Module* module, Object* object) {
  *module->object = object;
  kModuleRecord.set(object, module);
}

Module* define_module(Loader* loader, Object* object, std::string_view name, bool is_open, std::string_view version,
                      std::string_view location) {
  const bool is_java_base = loader == boot_loader() && name == "java.base";
  Module* module = is_java_base ? java_base_module() : make_module(loader, name);
  module->is_open = is_open;
  module->version = intern_unless_empty(loader, version);
  module->location = intern_unless_empty(loader, location);
  bind_module(module, object);
  if (is_java_base) for_each_class([](Class* klass) { update_mirror_module(klass); });
  return module;
}

bool add_package(Module* module, std::string_view name) {
  return package_named(module->loader, name, module)->module == module;
}

Package* find_package(Loader* loader, std::string_view name) { return loader->packages.find(find_symbol(name)); }

Package* package_for_class(Loader* loader, std::string_view class_name) {
  const bool is_booting = loader == boot_loader() && *java_base_module()->object == nullptr;
  Package* package = package_named(loader, dex::package_of(class_name),
                                   is_booting ? java_base_module() : loader->unnamed_module.get());
  if (!package->has_classes) package->has_classes = true;
  return package;
}

void add_reads(Module* from, Module* to) {
  if (to == nullptr) {
    from->reads_all_unnamed = true;
  } else if (!can_read(from, to)) {
    add_link(from->loader, from->reads, to);
  }
}

void add_export(Package* package, Module* to) {
  if (to == nullptr) {
    package->exported_to_all_unnamed = true;
  } else if (!is_exported(package, to)) {
    add_link(package->module->loader, package->exported_to, to);
  }
}

void forget_dying_modules() {
  const std::lock_guard lock(weak_links().mutex);
  std::erase_if(weak_links().by_owner, [](const auto& owned) {
    const auto& [owner, link] = owned;
    if (!owner->is_dying() && !link->module->loader->is_dying()) return false;
    link->module.store_release(nullptr);
    return true;
  });
}

bool can_read(const Module* from, const Module* to) {
  return from == to || !from->is_named() || to == java_base_module() || (from->reads_all_unnamed && !to->is_named()) ||
         contains(from->reads, to);
}

bool is_exported(const Package* package, const Module* to) {
  const Module* module = package->module;
  return package->exported_to_all || module == to || !module->is_named() || module->is_open ||
         (package->exported_to_all_unnamed && !to->is_named()) || contains(package->exported_to, to);
}

}  // namespace hexart
