#include "runtime/jdk/launcher.h"

#include <algorithm>

#include "libdexfile/mutf8.h"
#include "runtime/classes/dispatch.h"
#include "runtime/classes/initialize.h"
#include "runtime/classes/loader.h"
#include "runtime/heap/heap.h"
#include "runtime/jdk/mirrors.h"
#include "runtime/jdk/module_options.h"
#include "runtime/jdk/properties.h"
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
constinit KnownMethod kShowSettings{"sun/launcher/LauncherHelper", "showSettings", "(ZLjava/lang/String;JJJ)V"};
constinit KnownMethod kListModules{"sun/launcher/LauncherHelper", "listModules", "()V"};
constinit KnownMethod kDescribeModule{"sun/launcher/LauncherHelper", "describeModule", "(Ljava/lang/String;)V"};
constinit KnownMethod kPrintVersion{"java/lang/VersionProps", "print", "(Z)V"};
constinit KnownMethod kClassInModule{"java/lang/Class", "forName",
                                     "(Ljava/lang/Module;Ljava/lang/String;)Ljava/lang/Class;"};
constinit KnownField<Object*> kDescriptor{"java/lang/Module", "descriptor"};
constinit KnownField<Object*> kMainClass{"java/lang/module/ModuleDescriptor", "mainClass"};

MainMethod main_method_of(Class* klass) {
  if (klass == nullptr) return {};
  Method* method = lookup_method(klass, find_symbol("main"), find_symbol("([Ljava/lang/String;)V"));
  const bool is_callable = method != nullptr && method->is_static() && method->has(flag::kPublic);
  return {klass, is_callable ? method : nullptr};
}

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
  return main_method_of(loaded.ok() ? loaded.value() : nullptr);
}

Result<MainMethod> find_module_main_method(Thread& self, std::string_view name) {
  const size_t slash = name.find('/');
  const Handle<> module{self, HEXART_TRY(enter_main_module(self, name.substr(0, slash)))};
  const Handle<> class_name{self, slash != std::string_view::npos
                                      ? HEXART_TRY(new_platform_string(self, name.substr(slash + 1)))
                                      : kMainClass.get(kDescriptor.get(module))};
  if (class_name == nullptr) return MainMethod{};
  HEXART_TRY(set_system_property(self, "jdk.module.main.class", to_mutf8(class_name)));
  Object* mirror = HEXART_TRY(kClassInModule.call<Object*>(self, module.get(), class_name.get()));
  return main_method_of(mirror != nullptr ? class_of_mirror(mirror) : nullptr);
}

Result<> print_report(Thread& self, const LauncherReport& report) {
  using Kind = LauncherReport::Kind;
  const auto size = [](uint64_t bytes) { return static_cast<int64_t>(bytes); };
  Object* subject = HEXART_TRY(new_platform_string(self, report.subject));
  switch (report.kind) {
    case Kind::settings:
      return kShowSettings.call(self, true, subject, size(options().initial_heap), size(options().max_heap),
                                size(options().stack_size));
    case Kind::modules: return kListModules.call(self);
    case Kind::module: return kDescribeModule.call(self, subject);
    default: return kPrintVersion.call(self, report.kind == Kind::version_on_stderr);
  }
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
