// What the `java` launcher does once the JDK has booted.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "runtime/object.h"

namespace hexart {

class Manifest;
class Thread;
struct Method;

// Decodes a file name or a command-line argument as the JDK does.
Result<Object*> new_platform_string(Thread& self, std::string_view bytes);

// Honours Add-Exports and Add-Opens.
Result<> apply_launch_attributes(Thread& self, const Manifest& manifest);

struct MainMethod {
  Class* klass = nullptr;    // Null if the system class loader has no such class.
  Method* method = nullptr;  // Null if the class has no public static void main(String[]).
};
// `class_name` has dots or slashes. Initializes nothing.
Result<MainMethod> find_main_method(Thread& self, std::string_view class_name);

// `name` is a module, or that with a slash and a class.
Result<MainMethod> find_module_main_method(Thread& self, std::string_view name);

struct LauncherReport {
  enum class Kind { version, version_on_stderr, settings, modules, module };

  Kind kind;
  std::string subject;  // The -XshowSettings option, or the module's name.
};
Result<> print_report(Thread& self, const LauncherReport& report);

Result<> call_main_method(Thread& self, const MainMethod& main, std::span<const std::string> arguments);

}  // namespace hexart
