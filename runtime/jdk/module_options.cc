#include "runtime/jdk/module_options.h"

#include <algorithm>

#include "runtime/image/anchors.h"
#include "runtime/jdk/known.h"
#include "runtime/jdk/properties.h"
#include "runtime/jdk/strings.h"
#include "runtime/options.h"

namespace hexart {
namespace {

constexpr const char* kBootstrap = "jdk/internal/module/ModuleBootstrap";

constinit KnownMethod kBootLayer{"java/lang/ModuleLayer", "boot", "()Ljava/lang/ModuleLayer;"};
// These take their properties out of the system's, as they do in a boot with no image.
constinit KnownMethod kAddReads{kBootstrap, "addExtraReads", "(Ljava/lang/ModuleLayer;)V"};
constinit KnownMethod kAddExportsAndOpens{kBootstrap, "addExtraExportsAndOpens", "(Ljava/lang/ModuleLayer;)Z"};
// It adds a layer for a module of the JDK that the boot layer lacks.
constinit KnownMethod kLoadModule{"jdk/internal/module/Modules", "loadModule",
                                  "(Ljava/lang/String;)Ljava/lang/Module;"};

// Stands in for the class path of a module that has none. The cache knows a program by its class path, and the JDK
// takes an empty one for the current folder. No file can have this path.
constexpr std::string_view kPlaceholderPrefix = "/dev/null/modules/";

}  // namespace

bool is_late_module_option(std::string_view property) {
  return property.starts_with("jdk.module.addopens.") || property.starts_with("jdk.module.addexports.") ||
         property.starts_with("jdk.module.addreads.");
}

Result<> apply_late_module_options(Thread& self) {
  const auto& properties = options().properties;
  const auto is_late = [](const auto& property) { return is_late_module_option(property.first); };
  if (!has_image() || std::none_of(properties.begin(), properties.end(), is_late)) return {};
  HEXART_TRY(kAddReads.call(self, HEXART_TRY(kBootLayer.call<Object*>(self))));
  HEXART_TRY(kAddExportsAndOpens.call<bool>(self, HEXART_TRY(kBootLayer.call<Object*>(self))));
  return {};
}

void set_main_module(Options& options, const std::string& name) {
  const bool shapes_graph = std::any_of(options.properties.begin(), options.properties.end(), [](const auto& property) {
    return property.first.starts_with("jdk.module.") && !is_late_module_option(property.first);
  });
  if (shapes_graph) options.properties.emplace_back("jdk.module.main", name);
  if (options.class_path.empty()) options.class_path = std::string(kPlaceholderPrefix) + name;
}

bool stands_for_module(std::string_view class_path) { return class_path.starts_with(kPlaceholderPrefix); }

Result<Object*> enter_main_module(Thread& self, std::string_view name) {
  if (stands_for_module(options().class_path)) HEXART_TRY(set_system_property(self, "java.class.path", ""));
  HEXART_TRY(set_system_property(self, "jdk.module.main", name));
  return kLoadModule.call<Object*>(self, HEXART_TRY(new_string(self, name)));
}

}  // namespace hexart
