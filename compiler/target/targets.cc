// The machines that the compiler knows.
#include "compiler/target/target.h"
#include "compiler/target/x86/x86_64.h"
#include "libdexfile/base/check.h"

namespace hexart::compiler {

// Targets are never destroyed, since a compiler thread may still run while the process exits.
const Target& host_target() {
  HEXART_CHECK(kHostHasTarget);
  static const Target* const host = x86::new_target(x86::host_features()).release();
  return *host;
}

const Target* find_target(std::string_view name) {
  static constexpr std::array<std::string_view, 4> kNames = {"x86_64", "x86_64-v2", "x86_64-v3", "x86_64-v4"};
  static const auto level = [](int number) { return x86::new_target(x86::Features::of_level(number)).release(); };
  static const std::array<const Target*, 4> targets = {level(1), level(2), level(3), level(4)};
  const size_t index = std::find(kNames.begin(), kNames.end(), name) - kNames.begin();
  return index < targets.size() ? targets[index] : nullptr;
}

}  // namespace hexart::compiler
