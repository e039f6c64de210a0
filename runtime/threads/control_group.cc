#include "runtime/threads/control_group.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <string_view>

#include "runtime/tuning.h"

namespace hexart {
namespace {

// Empty if there is no such file. The kernel gives each of these in one read.
std::string read_text(const std::string& path) {
  const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (file < 0) return {};
  std::array<char, 4096> buffer;
  const ssize_t size = read(file, buffer.data(), buffer.size());
  close(file);
  return {buffer.data(), static_cast<size_t>(std::max<ssize_t>(size, 0))};
}

// Zero for "max" and -1, which mean no limit.
uint64_t leading_number(std::string_view text) {
  uint64_t number = 0;
  std::from_chars(text.begin(), text.end(), number);
  return number;
}

void limit_memory(ControlGroupLimits& limits, std::string_view text) {
  if (const uint64_t bytes = leading_number(text); bytes != 0) limits.memory = std::min(limits.memory, bytes);
}

void limit_processors(ControlGroupLimits& limits, uint64_t quota, std::string_view period_text) {
  const uint64_t period = leading_number(period_text);
  if (quota != 0 && period != 0) limits.processors = std::min<uint64_t>(limits.processors, (quota - 1) / period + 1);
}

// Version 2 has one tree, which names no controller.
void read_group(ControlGroupLimits& limits, std::string_view controller, const std::string& folder) {
  if (controller.empty()) {
    limit_memory(limits, read_text(folder + "/memory.max"));
    const std::string text = read_text(folder + "/cpu.max");
    limit_processors(limits, leading_number(text), std::string_view(text).substr(text.find(' ') + 1));
  } else if (controller == "/memory") {
    limit_memory(limits, read_text(folder + "/memory.limit_in_bytes"));
  } else if (const uint64_t quota = leading_number(read_text(folder + "/cpu.cfs_quota_us")); quota != 0) {
    limit_processors(limits, quota, read_text(folder + "/cpu.cfs_period_us"));
  }
}

}  // namespace

ControlGroupLimits read_control_group_limits(const std::string& membership_file, const std::string& mount_point) {
  ControlGroupLimits limits;
  const std::string lines = read_text(membership_file);
  // Each line is NUMBER:CONTROLLERS:PATH.
  for (size_t start = 0, end = 0; (end = lines.find('\n', start)) != std::string::npos; start = end + 1) {
    std::string_view line = std::string_view(lines).substr(start, end - start);
    line.remove_prefix(line.find(':') + 1);
    const std::string names = "," + std::string(line.substr(0, line.find(':'))) + ",";
    const char* controller = names == ",,"                                 ? ""
                             : names.find(",memory,") != std::string::npos ? "/memory"
                             : names.find(",cpu,") != std::string::npos    ? "/cpu"
                                                                           : nullptr;
    if (controller == nullptr) continue;
    // A container may see its own group mounted as the root, which the last step finds.
    std::string_view path = line.substr(line.find(':') + 1);
    for (; path.starts_with('/') && path.size() > 1; path = path.substr(0, path.rfind('/'))) {
      read_group(limits, controller, mount_point + controller + std::string(path));
    }
    read_group(limits, controller, mount_point + controller);
  }
  return limits;
}

const ControlGroupLimits& control_group_limits() {
  static const ControlGroupLimits limits = tuning().respects_container
                                               ? read_control_group_limits("/proc/self/cgroup", "/sys/fs/cgroup")
                                               : ControlGroupLimits{};
  return limits;
}

}  // namespace hexart
