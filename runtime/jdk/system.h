// The clocks that the JDK reads.
#pragma once

#include <cstdint>
#include <ctime>

namespace hexart {

int64_t clock_nanos(clockid_t clock);
int64_t current_time_millis();
// From the start of the VM to a moment on the monotonic clock.
int64_t uptime_millis(int64_t moment);

}  // namespace hexart
