#include "compiler/target/host_features.h"

#include <sys/auxv.h>

#include "compiler/target/arm64/arm64.h"

namespace hexart::compiler {

arm64::Features arm64::host_features() { return {.lse = (getauxval(AT_HWCAP) & HWCAP_ATOMICS) != 0}; }

std::string host_feature_names() {
  // This stops compiling when a feature is added.
  const auto [lse] = arm64::host_features();
  return lse ? "lse" : "";
}

}  // namespace hexart::compiler
