#include "runtime/jdk/module_options.h"

#include <algorithm>

#include "runtime/image/anchors.h"
#include "runtime/jdk/known.h"
#include "runtime/options.h"

namespace hexart {
namespace {

constexpr const char* kBootstrap = "jdk/internal/module/ModuleBootstrap";

constinit KnownMethod kBootLayer{"java/lang/ModuleLayer", "boot", "()Ljava/lang/ModuleLayer;"};
// These take their properties out of the system's, as they do in a boot with no image.
constinit KnownMethod kAddReads{kBootstrap, "addExtraReads", "(Ljava/lang/ModuleLayer;)V"};
constinit KnownMethod kAddExportsAndOpens{kBootstrap, "addExtraExportsAndOpens", "(Ljava/lang/ModuleLayer;)Z"};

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

}  // namespace hexart
