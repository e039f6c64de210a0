// The system properties that the VM supplies. libjava adds those of the platform.

#include "runtime/jdk/properties.h"

#include <cstdlib>
#include <vector>

#include "runtime/config.h"
#include "runtime/jdk/strings.h"
#include "runtime/natives/builtin.h"
#include "runtime/options.h"

namespace hexart {
namespace {

std::string library_path() {
  constexpr const char* kSystemFolders =
      "/usr/java/packages/lib:/usr/lib/" HEXART_MULTIARCH "/jni:/lib/" HEXART_MULTIARCH ":/usr/lib/" HEXART_MULTIARCH
      ":/usr/lib/jni:/lib:/usr/lib";
  const char* chosen = std::getenv("LD_LIBRARY_PATH");
  return chosen != nullptr && *chosen != '\0' ? std::string(chosen) + ":" + kSystemFolders : kSystemFolders;
}

}  // namespace

std::vector<std::string> vm_property_texts() {
  const Options& given = options();
  std::vector<std::string> texts;
  const auto add = [&](std::string name, std::string value) {
    texts.push_back(std::move(name));
    texts.push_back(std::move(value));
  };
  add("java.vm.specification.name", "Java Virtual Machine Specification");
  add("java.vm.specification.vendor", "Oracle Corporation");
  add("java.vm.specification.version", "17");
  add("java.vm.name", "hexart");
  add("java.vm.vendor", "The hexart project");
  add("java.vm.version", HEXART_VERSION);
  add("java.vm.info", given.use_jit ? "mixed mode" : "interpreted mode");
  if (given.use_jit) add("sun.management.compiler", "hexart");
  add("jdk.debug", "release");
  add("java.home", given.jdk_home);
  add("sun.boot.library.path", given.jdk_home + "/lib");
  add("java.library.path", library_path());
  add("java.class.path", given.class_path);
  if (given.runs_dex) add("file.encoding", "UTF-8");
  // Under an emulator the kernel could not run the JDK's helper for `posix_spawn`, which is built for our own ISA.
  if (const char* launcher = std::getenv("HEXART_LAUNCHER"); launcher != nullptr && *launcher != '\0') {
    add("jdk.lang.Process.launchMechanism", "VFORK");
  }
  for (const auto& [name, value] : given.properties) add(name, value);
  return texts;
}

namespace {

Result<Array*> vm_properties(Thread& self) { return new_string_array(self, vm_property_texts()); }

Result<Array*> vm_arguments(Thread& self) { return new_string_array(self, options().vm_arguments); }

constexpr Builtin kPropertyBuiltins[] = {{"vmProperties", "", builtin<vm_properties>}};
constexpr Builtin kVmBuiltins[] = {{"getRuntimeArguments", "", builtin<vm_arguments>}};
const BuiltinTable kPropertyTable{"jdk/internal/util/SystemProps$Raw", kPropertyBuiltins};
const BuiltinTable kVmTable{"jdk/internal/misc/VM", kVmBuiltins};

constinit KnownMethod kSetProperty{"java/lang/System", "setProperty",
                                   "(Ljava/lang/String;Ljava/lang/String;)Ljava/lang/String;"};

}  // namespace

Result<> set_system_property(Thread& self, std::string_view name, std::string_view value) {
  const Handle<> key{self, HEXART_TRY(new_string(self, name))};
  Object* text = HEXART_TRY(new_string(self, value));
  return kSetProperty.call(self, key.get(), text);
}

}  // namespace hexart
