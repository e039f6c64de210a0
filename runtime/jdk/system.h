// What the JDK asks about the machine.
#pragma once

#include <cstdint>
#include <ctime>

namespace hexart {

// The processors that this process may run on, or fewer if its control group has a quota.
int32_t available_processors();

int64_t clock_nanos(clockid_t clock);
int64_t current_time_millis();
// From an arbitrary start; never goes back.
int64_t monotonic_nanos();

}  // namespace hexart
