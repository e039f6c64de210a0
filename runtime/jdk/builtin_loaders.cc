#include "runtime/jdk/builtin_loaders.h"

#include <array>

#include "libdexfile/archive/jimage.h"
#include "libdexfile/class_definition.h"
#include "libdexfile/descriptor.h"
#include "runtime/classes/loader.h"
#include "runtime/classes/modules.h"
#include "runtime/jdk/boot_image.h"
#include "runtime/jdk/launcher.h"
#include "runtime/jdk/mirrors.h"
#include "runtime/jdk/strings.h"
#include "runtime/jdk/throw.h"
#include "runtime/launch/class_path.h"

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
constinit KnownMethod kNewFile{"java/io/File", "<init>", "(Ljava/lang/String;)V"};
constinit KnownMethod kFileToUrl{"sun/net/www/ParseUtil", "fileToEncodedURL", "(Ljava/io/File;)Ljava/net/URL;"};
constinit KnownMethod kNewUrl{"java/net/URL", "<init>", "(Ljava/lang/String;)V"};
constinit KnownMethod kNewCodeSource{"java/security/CodeSource", "<init>",
                                     "(Ljava/net/URL;[Ljava/security/CodeSigner;)V"};
constinit KnownMethod kGetProtectionDomain{"java/security/SecureClassLoader", "getProtectionDomain",
                                           "(Ljava/security/CodeSource;)Ljava/security/ProtectionDomain;"};

constexpr std::array<std::string_view, 6> kPackageAttributes = {
    "Specification-Title",  "Specification-Version",  "Specification-Vendor",
    "Implementation-Title", "Implementation-Version", "Implementation-Vendor",
};

class BuiltinFinder final : public ClassFinder {
 public:
  BuiltinFinder(Loader* platform, Loader* app, const ClassPath& class_path)
      : platform_(platform), app_(app), class_path_(class_path) {}

  Result<Class*> find(Thread& self, Loader* loader, std::string_view name) override {
    const std::string_view package = dex::package_of(name);
    for (Loader* owner : {boot_loader(), platform_, app_}) {
      const Package* known = find_package(owner, package);
      if (known == nullptr || known->module->location == nullptr) continue;
      if (!known->module->is_in_jdk_image()) return nullptr;
      return owner == loader ? define_from_module(self, known->module, name) : try_load_class(self, owner, name);
    }
    return loader == app_ ? define_from_class_path(self, name) : nullptr;
  }

  // Making one loads some thirty classes, and few programs ever ask.
  Result<Object*> protection_domain(Thread& self, Class* klass) override {
    const auto* entry = static_cast<const ClassPathEntry*>(klass->state->source->finder_data);
    const Symbol* module_location = klass->package->module->location;
    Object* url = nullptr;
    if (entry != nullptr) {
      Object* file = HEXART_TRY(kNewFile.construct(self, HEXART_TRY(new_platform_string(self, entry->path))));
      url = HEXART_TRY(kFileToUrl.call<Object*>(self, file));
    } else {
      url = HEXART_TRY(kNewUrl.construct(self, HEXART_TRY(new_string(self, module_location->view()))));
    }
    Object* code_source = HEXART_TRY(kNewCodeSource.construct(self, url, nullptr));
    return kGetProtectionDomain.call<Object*>(self, klass->loader->object->get(), code_source);
  }

 private:
  static bool has_classes(Loader* loader, std::string_view package) {
    const Package* known = find_package(loader, package);
    return known != nullptr && known->has_classes;
  }

  static DefineOptions options_for(std::string_view name, std::string_view origin, const ClassPathEntry* entry) {
    return {.expected_name = name, .origin = origin, .by_finder = true, .finder_data = entry};
  }

  static Result<Class*> define_from_module(Thread& self, Module* module, std::string_view name) {
    const auto bytes = jdk_image().find_class(module->name->view(), name);
    if (!bytes) return nullptr;
    if (!has_classes(module->loader, dex::package_of(name))) HEXART_TRY(name_package(self, module, name));
    return define_class(self, module->loader, dex::Bytes::borrow(*bytes),
                        options_for(name, module->location->view(), nullptr));
  }

  static Result<> name_package(Thread& self, Module* module, std::string_view class_name) {
    Object* name = HEXART_TRY(new_string(self, dex::dotted_name(dex::package_of(class_name))));
    return kGetNamedPackage.call(self, module->loader->object->get(), name, module->object->get());
  }

  Result<Class*> define_from_class_path(Thread& self, std::string_view name) const {
    Checked<FoundClass> outcome = class_path_.find(name);
    if (!outcome.ok()) return throw_new(self, "java/lang/ClassFormatError", outcome.error().message);
    FoundClass& found = outcome.value();
    const std::string_view package = dex::package_of(name);
    if (found.entry == nullptr || (found.from_dex == nullptr && class_path_.is_guarded(package))) return nullptr;
    if (!has_classes(app_, package)) {
      HEXART_TRY(package.empty() ? name_package(self, app_->unnamed_module, name)
                                 : define_package(self, package, found.entry->manifest));
    }
    const DefineOptions options = options_for(name, found.entry->path, found.entry);
    if (found.from_dex == nullptr) return define_class(self, app_, std::move(found.class_file), options);
    return define_class(self, app_, std::shared_ptr<const dex::ClassDefinition>(std::move(found.from_dex)), options);
  }

  Result<> define_package(Thread& self, std::string_view package, const Manifest& manifest) const {
    const Handle<Array> texts{self, HEXART_TRY(kStringClass.allocate_array(self, kPackageAttributes.size()))};
    for (int32_t i = 0; i < texts->length; ++i) {
      if (const auto value = manifest.package_attribute(package, kPackageAttributes[i])) {
        Object* text = HEXART_TRY(new_string(self, *value));
        texts->set_element(i, text);
      }
    }
    Object* name = HEXART_TRY(new_string(self, dex::dotted_name(package)));
    const Result<> defined =
        kDefinePackage.call(self, app_->object->get(), name, texts->element(0), texts->element(1), texts->element(2),
                            texts->element(3), texts->element(4), texts->element(5), nullptr);
    // That exception says that another thread came first.
    if (defined.ok() || !is_pending(self, "java/lang/IllegalArgumentException")) return defined;
    self.take_exception();
    return {};
  }

  Loader* platform_;
  Loader* app_;
  const ClassPath& class_path_;
};

}  // namespace

Result<> install_builtin_finders(Thread& self, const ClassPath& class_path) {
  Loader* platform = loader_of(HEXART_TRY(kPlatformLoader.call<Object*>(self)));
  Loader* app = loader_of(HEXART_TRY(kAppLoader.call<Object*>(self)));
  platform->finder = app->finder = new BuiltinFinder(platform, app, class_path);
  return {};
}

}  // namespace hexart
