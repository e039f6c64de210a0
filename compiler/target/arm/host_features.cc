#include "compiler/target/host_features.h"

#include <sys/auxv.h>

#include "compiler/target/arm/arm.h"

namespace hexart::compiler {

arm::Features arm::host_features() {
  const auto capabilities = getauxval(AT_HWCAP);
  return {.divide = (capabilities & HWCAP_ARM_IDIVT) != 0, .fma = (capabilities & HWCAP_ARM_VFPv4) != 0};
}

std::string host_feature_names() {
  // This stops compiling when a feature is added.
  const auto [divide, fma] = arm::host_features();
  return std::string(divide ? "divide" : "") + (divide && fma ? " " : "") + (fma ? "fma" : "");
}

}  // namespace hexart::compiler
