// The compiler's two tiers, as --compiler-backend names them.
#pragma once

#include <cstdint>
#include <string_view>

#include "libdexfile/base/result.h"

namespace hexart::compiler {

enum class Backend : uint8_t { quick, optimizing };

// Also takes dex2oat's spellings.
inline Checked<Backend> find_backend(std::string_view name) {
  if (name == "quick" || name == "Quick") return Backend::quick;
  if (name == "optimizing" || name == "Optimizing") return Backend::optimizing;
  return Error{"expected quick or optimizing"};
}

}  // namespace hexart::compiler
