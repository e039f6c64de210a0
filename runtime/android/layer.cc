#include "runtime/android/layer.h"

#include <algorithm>

#include "libdexfile/archive/zip.h"
#include "libdexfile/base/check.h"
#include "runtime/classes/initialize.h"
#include "runtime/classes/loader.h"
#include "runtime/jdk/builtin_loaders.h"
#include "runtime/launch/class_path.h"
#include "runtime/memory/regions.h"
#include "runtime/natives/builtin.h"
#include "runtime/options.h"

// From scripts/build-layer.
extern "C" const uint8_t hexart_android_layer[], hexart_android_layer_end[];

namespace hexart {
namespace {

constexpr std::string_view kOrigin = "the Android layer";
constexpr std::string_view kAndroidPackages[] = {"android/", "dalvik/", "libcore/"};
constexpr std::string_view kOtherPackages[] = {"hexart/android/", "org/xmlpull/v1/"};
constexpr std::string_view kLibraryPackages[] = {"org/json/", "org/kxml2/io/"};

bool is_under(std::string_view name, std::span<const std::string_view> packages) {
  return std::ranges::any_of(packages, [&](std::string_view package) { return name.starts_with(package); });
}

const dex::Zip& layer_archive() {
  static const auto* const archive = new Checked<dex::Zip>(
      dex::Zip::open(dex::Bytes::borrow({hexart_android_layer, hexart_android_layer_end}), std::string(kOrigin)));
  HEXART_CHECK(archive->ok());
  return archive->value();
}

// ClassLoader's own method only returns null, which sends the search on to java.library.path.
Result<Object*> find_library(Thread& self, Object* loader, Local<> name) {
  if (!options().runs_dex || loader_of(loader) != builtin_loaders().back()) return nullptr;
  Method* check =
      HEXART_TRY(find_layer_method(self, "hexart/android/NativeLibraries", "checkClassPath", "(Ljava/lang/String;)V"));
  HEXART_TRY(call(self, check, name.get()));
  return nullptr;
}

constexpr Builtin kBuiltins[] = {{"findLibrary", "", builtin<find_library>}};
const BuiltinTable kTable{"java/lang/ClassLoader", kBuiltins};

}  // namespace

bool may_be_in_layer(std::string_view class_name) {
  return options().runs_dex && (is_under(class_name, kAndroidPackages) || is_under(class_name, kOtherPackages) ||
                                is_under(class_name, kLibraryPackages));
}

bool is_replaced_by_program(std::string_view class_name) {
  if (!is_under(class_name, kLibraryPackages) || !application_class_path().ok()) return false;
  const Checked<FoundClass> own = application_class_path().value().find(class_name);
  const ClassPathEntry* entry = own.ok() ? own.value().entry : nullptr;
  // The SDK's android.jar has only stubs, and our own jar is this very layer.
  return entry != nullptr && !(entry->archive && entry->archive->find("android/util/Log.class") != nullptr);
}

Result<Class*> define_layer_class(Thread& self, Loader* platform_loader, std::string_view name) {
  const dex::Zip::Entry* entry = layer_archive().find(std::string(name).append(".class"));
  if (entry == nullptr) return nullptr;
  return define_class(self, platform_loader, layer_archive().read(*entry).value(),
                      {.expected_name = name, .origin = kOrigin, .by_finder = true});
}

std::string_view explain_absence(std::string_view class_name) {
  if (!options().runs_dex || !is_under(class_name, kAndroidPackages)) return {};
  return " (not in hexart's Android layer, for which UI, Binder and an APK's bionic .so files are out of scope;"
         " a class that it lacks can be supplied on the class path)";
}

std::string_view explain_unloadable_library() {
  return options().runs_dex
             ? " (a library must be built for Linux with glibc: an APK's bionic .so files are out of scope)"
             : "";
}

Result<Method*> find_layer_method(Thread& self, std::string_view class_name, std::string_view name,
                                  std::string_view descriptor) {
  Class* klass = HEXART_TRY(load_class(self, builtin_loaders()[1], class_name));
  HEXART_TRY(ensure_initialized(self, klass));
  return klass->declared_method(name, descriptor);
}

Result<> extend_jdk_class(Thread& self, const Class* klass) {
  if (!options().runs_dex || klass->name->view() != "java/security/Security" || is_building_image()) return {};
  return call(self, HEXART_TRY(find_layer_method(self, "hexart/android/SecuritySetup", "listProvider", "()V")));
}

}  // namespace hexart
