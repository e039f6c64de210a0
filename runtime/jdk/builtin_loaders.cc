#include "runtime/jdk/builtin_loaders.h"

#include <algorithm>
#include <array>
#include <filesystem>

#include "libdexfile/archive/jimage.h"
#include "libdexfile/class_definition.h"
#include "libdexfile/descriptor.h"
#include "runtime/android/layer.h"
#include "runtime/classes/access.h"
#include "runtime/classes/loader.h"
#include "runtime/classes/modules.h"
#include "runtime/image/anchors.h"
#include "runtime/jdk/boot_image.h"
#include "runtime/jdk/callers.h"
#include "runtime/jdk/launcher.h"
#include "runtime/jdk/mirrors.h"
#include "runtime/jdk/patches.h"
#include "runtime/jdk/strings.h"
#include "runtime/jdk/throw.h"
#include "runtime/launch/android_packages.h"
#include "runtime/launch/class_path.h"
#include "runtime/launch/read_ahead.h"
#include "runtime/memory/regions.h"
#include "runtime/natives/builtin.h"
#include "runtime/options.h"

namespace hexart {
namespace {

constinit KnownMethod kPlatformLoader{"jdk/internal/loader/ClassLoaders", "platformClassLoader",
                                      "()Ljava/lang/ClassLoader;"};
constinit KnownMethod kAppLoader{"jdk/internal/loader/ClassLoaders", "appClassLoader", "()Ljava/lang/ClassLoader;"};
constinit KnownMethod kGetNamedPackage{"java/lang/ClassLoader", "getNamedPackage",
                                       "(Ljava/lang/String;Ljava/lang/Module;)Ljava/lang/NamedPackage;"};
constinit KnownMethod kDefinePackage{"java/lang/ClassLoader", "definePackage",
                                     "(Ljava/lang/String;Ljava/lang/String;Ljava/lang/String;Ljava/lang/String;"
                                     "Ljava/lang/String;Ljava/lang/String;Ljava/lang/String;Ljava/net/URL;)"
                                     "Ljava/lang/Package;"};
constinit KnownMethod kEncodePath{"sun/net/www/ParseUtil", "encodePath", "(Ljava/lang/String;)Ljava/lang/String;"};
constinit KnownMethod kNewUrlFromParts{"java/net/URL", "<init>",
                                       "(Ljava/lang/String;Ljava/lang/String;Ljava/lang/String;)V"};
constinit KnownMethod kNewUrl{"java/net/URL", "<init>", "(Ljava/lang/String;)V"};
constinit KnownMethod kNewCodeSource{"java/security/CodeSource", "<init>",
                                     "(Ljava/net/URL;[Ljava/security/CodeSigner;)V"};
constinit KnownMethod kGetProtectionDomain{"java/security/SecureClassLoader", "getProtectionDomain",
                                           "(Ljava/security/CodeSource;)Ljava/security/ProtectionDomain;"};

constinit KnownMethod kGetPackageName{"java/lang/Class", "getPackageName", "()Ljava/lang/String;"};
constinit KnownMethod kPackageByName{"java/lang/ClassLoader", "definePackage",
                                     "(Ljava/lang/String;Ljava/lang/Module;)Ljava/lang/Package;"};
constinit KnownField<Object*> kDescriptor{"java/lang/Module", "descriptor"};
constinit KnownField<bool> kIsOpen{"java/lang/module/ModuleDescriptor", "open"};

constexpr std::array<std::string_view, 6> kPackageAttributes = {
    "Specification-Title",  "Specification-Version",  "Specification-Vendor",
    "Implementation-Title", "Implementation-Version", "Implementation-Vendor",
};

std::array<Loader*, 3> loaders;

Loader* platform_loader() { return loaders[1]; }
Loader* app_loader() { return loaders.back(); }

Result<Object*> new_string_or_null(Thread& self, const Symbol* text) {
  if (text == nullptr) return nullptr;
  return new_string(self, text->view());
}

// The JDK's own way would ask the security manager for leave to see whether the path is a folder.
Result<Object*> url_of_file(Thread& self, std::string_view path) {
  std::error_code ignored;
  const bool needs_slash = !path.ends_with('/') && std::filesystem::is_directory(path, ignored);
  Object* text = HEXART_TRY(new_platform_string(self, std::string(path).append(needs_slash ? "/" : "")));
  const Handle<> encoded{self, HEXART_TRY(kEncodePath.call<Object*>(self, text))};
  const Handle<> scheme{self, HEXART_TRY(intern_string(self, "file"))};
  Object* host = HEXART_TRY(intern_string(self, ""));
  return kNewUrlFromParts.construct(self, scheme.get(), host, encoded.get());
}

// The path of the jar that seals the package follows the others, if there is one.
void note_attributes(Package* package, const ClassPathEntry& entry) {
  const bool is_sealed = entry.manifest.seals(package->name->view());
  const auto attributes = app_loader()->tables.make_slice<Ptr<const Symbol>>(kPackageAttributes.size() + is_sealed);
  for (uint32_t i = 0; i < kPackageAttributes.size(); ++i) {
    const auto value = entry.manifest.package_attribute(package->name->view(), kPackageAttributes[i]);
    if (value) attributes[i] = intern_symbol(*value);
  }
  if (is_sealed) attributes[kPackageAttributes.size()] = intern_symbol(entry.path);
  const std::lock_guard lock(app_loader()->mutex);
  if (package->attributes.empty()) package->attributes = attributes;
}

Result<> define_package(Thread& self, const Package* package, Local<> name) {
  const Handle<Array> texts{self, HEXART_TRY(kStringClass.allocate_array(self, kPackageAttributes.size()))};
  for (uint32_t i = 0; i < kPackageAttributes.size() && i < package->attributes.size; ++i) {
    Object* text = HEXART_TRY(new_string_or_null(self, package->attributes[i]));
    texts->set_element(static_cast<int32_t>(i), text);
  }
  Object* seal = nullptr;
  if (package->attributes.size > kPackageAttributes.size()) {
    seal = HEXART_TRY(url_of_file(self, package->attributes[kPackageAttributes.size()]->view()));
  }
  const Result<> defined =
      kDefinePackage.call(self, app_loader()->object->get(), name.get(), texts->element(0), texts->element(1),
                          texts->element(2), texts->element(3), texts->element(4), texts->element(5), seal);
  // That exception says that another thread came first.
  if (defined.ok() || !is_pending(self, "java/lang/IllegalArgumentException")) return defined;
  self.take_exception();
  return {};
}

// Whether a dex program has a class of its own in this package of the JDK, and Android would use that.
bool is_own_copy(const Package* package, std::string_view name) {
  if (!options().runs_dex || package->module->loader == app_loader() || name.starts_with("java/")) return false;
  if (!is_left_to_apps(package->name->view()) && jdk_image().find_class(package->module->name->view(), name)) {
    return false;
  }
  return application_class_path().ok() && application_class_path().value().has_dex_class(name);
}

Result<Class*> define_from_module(Thread& self, Module* module, std::string_view name) {
  if (Class* patched = HEXART_TRY(define_from_patch(self, module->loader, module->name->view(), name))) return patched;
  const auto bytes = jdk_image().find_class(module->name->view(), name);
  if (!bytes) return nullptr;
  return define_class(self, module->loader, read_jdk_class(*bytes),
                      {.expected_name = name, .origin = module->location->view(), .by_finder = true});
}

Result<Class*> define_from_class_path(Thread& self, std::string_view name) {
  constexpr const char* kUnreadable = "java/lang/ClassFormatError";
  const Checked<ClassPath>& class_path = application_class_path();
  if (!class_path.ok()) return throw_new(self, kUnreadable, class_path.error().message);
  Checked<FoundClass> outcome = find_application_class(name);
  if (!outcome.ok()) return throw_new(self, kUnreadable, outcome.error().message);
  FoundClass& found = outcome.value();
  if (found.entry == nullptr) return nullptr;
  if (found.definition == nullptr && class_path.value().is_guarded(dex::package_of(name))) return nullptr;

  Package* package = package_for_class(app_loader(), name);
  if (package->attributes.empty()) note_attributes(package, *found.entry);
  const DefineOptions options{.expected_name = name, .origin = found.entry->path, .by_finder = true};
  if (found.definition == nullptr) return define_class(self, app_loader(), std::move(found.class_file), options);
  return define_class(self, app_loader(), std::shared_ptr<const dex::ClassDefinition>(std::move(found.definition)),
                      options);
}

// Unlike a request to the platform loader, this throws nothing if the class is absent.
Result<Class*> try_layer(Thread& self, std::string_view name) {
  Class* klass = find_loaded_class(platform_loader(), name);
  if (klass == nullptr) return define_layer_class(self, platform_loader(), name);
  HEXART_TRY(reveal_class(self, klass));
  return klass;
}

// For a name that is in no module.
Result<Class*> find_outside_modules(Thread& self, Loader* loader, std::string_view name) {
  if (loader != app_loader()) return may_be_in_layer(name) ? define_layer_class(self, loader, name) : nullptr;
  if (may_be_in_layer(name) && !is_replaced_by_program(name)) {
    if (Class* klass = HEXART_TRY(try_layer(self, name))) return klass;
  }
  return define_from_class_path(self, name);
}

class BuiltinFinder final : public ClassFinder {
 public:
  Result<Class*> find(Thread& self, Loader* loader, std::string_view name) override {
    const Package* package = nullptr;
    for (Loader* owner : loaders) {
      const Package* known = find_package(owner, dex::package_of(name));
      if (known != nullptr && known->module->location != nullptr) package = known;
    }
    Class* klass = nullptr;
    if (package == nullptr) {
      klass = HEXART_TRY(find_outside_modules(self, loader, name));
    } else if (package->module->is_in_jdk_image()) {
      if (loader == app_loader() && is_own_copy(package, name)) {
        klass = HEXART_TRY(define_from_class_path(self, name));
      } else if (package->module->loader == loader) {
        klass = HEXART_TRY(define_from_module(self, package->module, name));
      } else {
        return try_load_class(self, package->module->loader, name);
      }
    }
    if (klass != nullptr) HEXART_TRY(announce(self, klass));
    return klass;
  }

  Result<> announce(Thread& self, Class* klass) override {
    Package* package = klass->package;
    if (__atomic_load_n(&package->is_announced, __ATOMIC_ACQUIRE) || is_building_image()) return {};
    const Handle<> name{self, HEXART_TRY(new_string(self, dex::dotted_name(package->name->view())))};
    if (package->module->is_named() || package->name->length == 0 || klass->loader != app_loader()) {
      HEXART_TRY(kGetNamedPackage.call(self, klass->loader->object->get(), name.get(), package->module->object->get()));
    } else {
      HEXART_TRY(define_package(self, package, name.local()));
    }
    __atomic_store_n(&package->is_announced, true, __ATOMIC_RELEASE);
    return {};
  }

  // Making one loads some thirty classes, and few programs ever ask.
  Result<Object*> protection_domain(Thread& self, Class* klass) override {
    const bool is_in_layer = klass->loader == platform_loader() && !klass->package->module->is_named();
    if (is_in_layer || is_building_image()) return nullptr;
    // Access control would otherwise ask for the very domain that is being made.
    const PrivilegedScope privileged;
    const std::string_view origin = klass->state->source->origin->view();
    Object* url = klass->package->module->is_named()
                      ? HEXART_TRY(kNewUrl.construct(self, HEXART_TRY(new_platform_string(self, origin))))
                      : HEXART_TRY(url_of_file(self, origin));
    Object* code_source = HEXART_TRY(kNewCodeSource.construct(self, url, nullptr));
    return kGetProtectionDomain.call<Object*>(self, klass->loader->object->get(), code_source);
  }
};

// Android has no modules. Java code decides on reflective access by a module's descriptor.
void open_modules(const Loader* loader) {
  loader->packages.for_each([](const Package* package) {
    Module* module = package->module;
    if (!module->is_named() || module->is_open) return;
    module->is_open = true;
    kIsOpen.set(kDescriptor.get(*module->object), true);
  });
}

Result<Object*> package_of_class(Thread& self, Local<> loader, Class* klass) {
  if (klass->is_primitive() || klass->is_array()) return nullptr;
  HEXART_TRY(reveal_class(self, klass));
  Object* name = HEXART_TRY(kGetPackageName.call<Object*>(self, klass->mirror()));
  return kPackageByName.call<Object*>(self, loader.get(), name, kMirrorModule.get(klass->mirror()));
}

constexpr Builtin kBuiltins[] = {
    {"definePackage", "(Ljava/lang/Class;)Ljava/lang/Package;", builtin<package_of_class>}};
const BuiltinTable kTable{"java/lang/ClassLoader", kBuiltins};

}  // namespace

Result<> install_builtin_finders(Thread& self) {
  static BuiltinFinder& finder = *new BuiltinFinder;
  loaders[0] = boot_loader();
  loaders[1] = loader_of(HEXART_TRY(kPlatformLoader.call<Object*>(self)));
  loaders[2] = loader_of(HEXART_TRY(kAppLoader.call<Object*>(self)));
  loaders[1]->finder = loaders[2]->finder = &finder;
  for (const Symbol* name : anchors.ruled_out) rule_out_class(app_loader(), name->view());
  if (options().runs_dex) std::for_each(loaders.begin(), loaders.end(), open_modules);
  return {};
}

std::span<Loader* const> builtin_loaders() { return loaders; }

Result<> reset_builtin_loaders(Thread& self) {
  for (const Loader* loader : builtin_loaders().subspan(1)) {
    for (Class* klass = loader->object->get()->klass; klass != nullptr; klass = klass->super) {
      Method* reset = klass->declared_method("resetArchivedStates", "()V");
      if (reset != nullptr) HEXART_TRY(call(self, reset, loader->object->get()));
    }
  }
  return {};
}

}  // namespace hexart
