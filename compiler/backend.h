// The compiler's two tiers, and LLVM for images, as --compiler-backend names them.
#pragma once

#include <cstdint>
#include <string_view>

#include "libdexfile/base/result.h"

namespace hexart::compiler {

enum class Backend : uint8_t { quick, optimizing, portable };

// Also takes dex2oat's spellings.
inline Checked<Backend> find_backend(std::string_view name) {
  if (name == "quick" || name == "Quick") return Backend::quick;
  if (name == "optimizing" || name == "Optimizing") return Backend::optimizing;
  if (name == "portable" || name == "Portable") return Backend::portable;
  return Error{"expected quick, optimizing or portable"};
}

}  // namespace hexart::compiler
