#include "tools/stats_file.h"

#include <sys/resource.h>

#include <boost/json/object.hpp>
#include <boost/json/serialize.hpp>
#include <boost/json/value.hpp>
#include <cerrno>
#include <cstdio>
#include <cstring>

#include "runtime/activity.h"
#include "runtime/options.h"
#include "runtime/stats.h"
#include "runtime/stress_modes.h"
#include "tools/commands.h"

namespace hexart {

void write_stats_file() {
  const auto milliseconds = [](uint64_t microseconds) { return static_cast<double>(microseconds) / 1000; };
  boost::json::object json;
  json["classes"] = stats.classes.load();
  json["classes_unloaded"] = stats.classes_unloaded.load();
  json["jit_methods"] = stats.jit_methods.load();
  json["osr_methods"] = stats.osr_methods.load();
  json["aot_methods"] = stats.aot_methods.load();
  json["jit_ms"] = milliseconds(stats.jit_microseconds);
  json["code_bytes"] = stats.code_bytes.load();
  json["freed_code_bytes"] = stats.freed_code_bytes.load();
  json["code_evictions"] = stats.code_evictions.load();
  json["bailouts"] = stats.bailouts.load();
  json["deoptimizations"] = stats.deoptimizations.load();
  json["invalidations"] = stats.invalidations.load();
  json["collections"] = stats.collections.load();
  json["full_collections"] = stats.full_collections.load();
  json["gc_ms"] = milliseconds(stats.gc_microseconds);
  json["gc_pause_max_ms"] = milliseconds(stats.gc_pause_max_microseconds);
  if (stress_modes.collects) json["forced_collections"] = stress_modes.collections.load();
  if (stress_modes.deoptimizes) json["forced_deoptimizations"] = stress_modes.deoptimizations.load();
  if (stress_modes.falsifies_profiles) json["falsified_profiles"] = stress_modes.falsified_profiles.load();
  json["aot_code_ms"] = milliseconds(stats.aot_code_time);
  json["jit_code_ms"] = milliseconds(stats.jit_code_time);
  json["interpreted_ms"] = milliseconds(stats.interpreted_time);
  json["runtime_ms"] = milliseconds(stats.runtime_time);

  boost::json::object& main_thread = json["main_thread_ms"].emplace_object();
  const std::array<int64_t, kActivityCount> times = activity_times();
  for (size_t i = 0; i < kActivityCount; ++i)
    main_thread[name_of(static_cast<Activity>(i))] = milliseconds(times[i] / 1000);
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  json["page_faults"] = usage.ru_minflt + usage.ru_majflt;
  json["kernel_ms"] = milliseconds(uint64_t{1'000'000} * usage.ru_stime.tv_sec + usage.ru_stime.tv_usec);

  const std::string text = boost::json::serialize(json) + "\n";
  const std::string& path = options().stats_file;
  std::FILE* file = std::fopen(path.c_str(), "we");
  const bool written = file != nullptr && std::fputs(text.c_str(), file) >= 0;
  if (file == nullptr || std::fclose(file) != 0 || !written) fail(kFailed, path + ": " + std::strerror(errno));
}

}  // namespace hexart
