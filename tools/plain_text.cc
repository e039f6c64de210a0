#include "tools/plain_text.h"

#include <fmt/core.h>

#include <algorithm>
#include <ctime>

namespace hexart {

std::string describe_size(uint64_t bytes) {
  if (bytes < 1U << 20) return fmt::format("{} KiB", (bytes + 1023) / 1024);
  const double mebibytes = static_cast<double>(bytes) / (1U << 20);
  return mebibytes < 1024 ? fmt::format("{:.1f} MiB", mebibytes) : fmt::format("{:.1f} GiB", mebibytes / 1024);
}

std::string describe_age(int64_t time) {
  constexpr std::pair<int64_t, const char*> kUnits[] = {
      {86'400, "day"}, {3'600, "hour"}, {60, "minute"}, {1, "second"}};
  const int64_t age = std::time(nullptr) - time;
  for (const auto& [seconds, name] : kUnits) {
    if (age >= seconds) return fmt::format("{} {}{} ago", age / seconds, name, age / seconds == 1 ? "" : "s");
  }
  return "just now";
}

}  // namespace hexart
