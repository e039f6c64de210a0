#include "runtime/jdk/launcher.h"

#include <algorithm>

#include "libdexfile/mutf8.h"
#include "runtime/classes/dispatch.h"
#include "runtime/classes/initialize.h"
#include "runtime/classes/loader.h"
#include "runtime/heap/heap.h"
#include "runtime/jdk/mirrors.h"
#include "runtime/jdk/strings.h"
#include "runtime/jdk/throw.h"
#include "runtime/launch/manifest.h"
#include "runtime/options.h"

namespace hexart {
namespace {

constinit KnownMethod kMakePlatformString{"sun/launcher/LauncherHelper", "makePlatformString",
                                          "(Z[B)Ljava/lang/String;"};
constinit KnownMethod kAddExportsOrOpens{"sun/launcher/LauncherHelper", "addExportsOrOpens", "(Ljava/lang/String;Z)V"};
constinit KnownMethod kSystemLoader{"java/lang/ClassLoader", "getSystemClassLoader", "()Ljava/lang/ClassLoader;"};

}  // namespace

Result<Object*> new_platform_string(Thread& self, std::string_view bytes) {
  if (dex::is_ascii(bytes) || options().runs_dex) return new_string(self, bytes);
  Array* array = HEXART_TRY(allocate_array(self, primitive_array_class(BasicType::byte), bytes.size()));
  bytes.copy(array->data<char>(), bytes.size());
  return kMakePlatformString.call<Object*>(self, true, array);
}

Result<> apply_launch_attributes(Thread& self, const Manifest& manifest) {
  for (const bool opens : {false, true}) {
    if (const auto packages = manifest.main_attribute(opens ? "Add-Opens" : "Add-Exports")) {
      HEXART_TRY(kAddExportsOrOpens.call(self, HEXART_TRY(new_string(self, *packages)), opens));
    }
  }
  return {};
}

Result<MainMethod> find_main_method(Thread& self, std::string_view class_name) {
  std::string name(class_name);
  std::replace(name.begin(), name.end(), '.', '/');
  Loader* loader = loader_of(HEXART_TRY(kSystemLoader.call<Object*>(self)));
  const Result<Class*> loaded = try_load_class(self, loader, name);
  if (!loaded.ok() && !is_pending(self, "java/lang/ClassNotFoundException")) return Thrown{};
  self.take_exception();
  if (!loaded.ok() || loaded.value() == nullptr) return MainMethod{};

  Method* method = lookup_method(loaded.value(), find_symbol("main"), find_symbol("([Ljava/lang/String;)V"));
  const bool is_callable = method != nullptr && method->is_static() && method->has(flag::kPublic);
  return MainMethod{loaded.value(), is_callable ? method : nullptr};
}

Result<> call_main_method(Thread& self, const MainMethod& main, std::span<const std::string> arguments) {
  const Handle<Array> strings{self, HEXART_TRY(kStringClass.allocate_array(self, arguments.size()))};
  for (int32_t i = 0; i < strings->length; ++i) {
    Object* string = HEXART_TRY(new_platform_string(self, arguments[i]));
    strings->set_element(i, string);
  }
  HEXART_TRY(ensure_initialized(self, main.klass));
  return call(self, main.method, strings.get());
}

}  // namespace hexart
