// Failed guards, in words for a log.
#pragma once

#include <cstdint>
#include <string>

namespace hexart {

enum class Speculation : uint8_t;

// Such as "an index was out of bounds (guard in_bounds)".
std::string describe_failure(Speculation speculation);

}  // namespace hexart
