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
  static const Target* const baseline = x86::new_target({}).release();
  static const Target* const modern = x86::new_target(x86::Features::all()).release();
  if (name == "x86_64") return baseline;
  return name == "x86_64-v3" ? modern : nullptr;
}

}  // namespace hexart::compiler
