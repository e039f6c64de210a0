// Runs `hexart compile` as a child, so that nothing it does can harm the daemon.
#pragma once

#include <string>
#include <vector>

#include "tools/cache/cache.h"

namespace hexart {

struct CompileJob {
  const Cache& cache;
  const CacheFolder& folder;
  const Platform& platform;
  std::vector<std::string> options;
  // It has hung when it spends this many seconds of processor time on the same methods, or gets none for five times as
  // long. Time on the clock would prove nothing at idle priority.
  uint32_t patience;
};

struct CompileOutcome {
  enum class Kind : uint8_t {
    done,
    refused,  // It gave a reason, such as a full disk.
    died,     // Or hung, and was killed.
  };

  Kind kind;
  std::string cause{};
  std::vector<std::string> suspects{};  // The methods that it died on.
};

// The caller has no other thread. The child dies with it.
CompileOutcome run_compiler(const CompileJob& job);

}  // namespace hexart
