// The limits that Linux control groups, and so containers, set on this process.
#pragma once

#include <cstdint>
#include <string>

namespace hexart {

struct ControlGroupLimits {
  uint64_t memory = UINT64_MAX;
  uint32_t processors = UINT32_MAX;  // The quota, rounded up.
};

// The tightest limits of the process's groups and those above them, in either version of the interface.
ControlGroupLimits read_control_group_limits(const std::string& membership_file, const std::string& mount_point);

// Read once. There are none with -XX:-UseContainerSupport.
const ControlGroupLimits& control_group_limits();

}  // namespace hexart
