// What the cache remembers of a program's last run, and of the daemon's attempts at an image. Times are Unix seconds.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

namespace hexart {

struct LastRun {
  enum class Image : uint8_t { none, boot, application };

  int64_t ended_at = 0;
  uint64_t microseconds = 0;
  std::string jdk_home;
  std::string platform;
  Image image = Image::none;
  std::string reason;  // Why it did not have the application's image.
  uint32_t aot_methods = 0;
  uint32_t jit_methods = 0;
  uint64_t news = 0;  // How much it met that its image's profile lacks.
  // Sampled, in microseconds.
  uint64_t aot_code_time = 0;
  uint64_t jit_code_time = 0;
  uint64_t interpreted_time = 0;
  uint64_t runtime_time = 0;

  static void fields(auto& self, auto& visit) {
    visit(self.ended_at, self.microseconds, self.jdk_home, self.platform, self.image, self.reason, self.aot_methods,
          self.jit_methods, self.news, self.aot_code_time, self.jit_code_time, self.interpreted_time,
          self.runtime_time);
  }
};

struct SkippedMethod {
  std::string name;
  std::string cause;

  static void fields(auto& self, auto& visit) { visit(self.name, self.cause); }
};

struct BuildNotes {
  uint32_t builds = 0;
  std::vector<SkippedMethod> skipped;
  uint32_t failures = 0;  // Since the last success.
  int64_t failed_at = 0;
  std::string failure;

  // One failure may be bad luck. After the second the daemon rests for a minute, then ever longer, up to 17 hours.
  bool is_resting(int64_t now) const {
    return failures >= 2 && now >= failed_at && now - failed_at < int64_t{60} << (2 * std::min(failures - 2, 5U));
  }

  static void fields(auto& self, auto& visit) {
    visit(self.builds, self.skipped, self.failures, self.failed_at, self.failure);
  }
};

}  // namespace hexart
