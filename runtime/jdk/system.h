// The clocks that the JDK reads.
#pragma once

#include <cstdint>
#include <ctime>

namespace hexart {

int64_t clock_nanos(clockid_t clock);
int64_t current_time_millis();

}  // namespace hexart
