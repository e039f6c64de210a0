// Control group limits, read from made-up trees.
#include "runtime/threads/control_group.h"

#include <catch2/catch.hpp>
#include <cstdlib>
#include <filesystem>
#include <fstream>

namespace hexart {
namespace {

ControlGroupLimits limits_of(std::initializer_list<std::pair<const char*, const char*>> files) {
  std::string root = std::filesystem::temp_directory_path() / "hexart-groups-XXXXXX";
  REQUIRE(mkdtemp(root.data()) != nullptr);
  for (const auto& [name, text] : files) {
    const std::filesystem::path path = std::filesystem::path(root) / name;
    std::filesystem::create_directories(path.parent_path());
    std::ofstream(path) << text;
  }
  const ControlGroupLimits limits = read_control_group_limits(root + "/membership", root);
  std::filesystem::remove_all(root);
  return limits;
}

TEST_CASE("control groups: the tightest limit on the way to the root holds") {
  const ControlGroupLimits limits = limits_of({{"membership", "0::/slice/service\n"},
                                               {"slice/service/memory.max", "max\n"},
                                               {"slice/service/cpu.max", "250000 100000\n"},
                                               {"slice/memory.max", "1000\n"},
                                               {"slice/cpu.max", "max 100000\n"},
                                               {"memory.max", "2000\n"}});
  CHECK(limits.memory == 1000);
  CHECK(limits.processors == 3);
}

TEST_CASE("control groups: version 1, with the container's group mounted as the root") {
  const ControlGroupLimits limits =
      limits_of({{"membership", "4:memory:/docker/a\n3:cpuset:/\n2:cpu,cpuacct:/docker/a\n"},
                 {"memory/memory.limit_in_bytes", "5000\n"},
                 {"cpu/cpu.cfs_quota_us", "200000\n"},
                 {"cpu/cpu.cfs_period_us", "100000\n"}});
  CHECK(limits.memory == 5000);
  CHECK(limits.processors == 2);
}

TEST_CASE("control groups: no limits") {
  const ControlGroupLimits limits = limits_of({{"membership", "junk\n1:cpu:/\n"}, {"cpu/cpu.cfs_quota_us", "-1\n"}});
  CHECK(limits.memory == UINT64_MAX);
  CHECK(limits.processors == UINT32_MAX);
}

}  // namespace
}  // namespace hexart
