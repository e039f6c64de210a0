#include <fmt/core.h>

#include "tools/cache/history.h"
#include "tools/cache/record.h"
#include "tools/cache/trim.h"
#include "tools/command_line.h"
#include "tools/plain_text.h"
#include "tools/suggestion.h"
#include "tools/vm_options.h"

namespace hexart {
namespace {

constexpr std::string_view kIntroduction = R"(Usage: hexart cache list
       hexart cache trim [--limit SIZE]
       hexart cache clear [-cp PATH]

list   Shows what each program takes up.
trim   Evicts images, and then profiles, until the cache is within its limit. The daemon does this too.
clear  Removes everything, or all that is known of one program.

The cache is HEXART_CACHE, else $XDG_CACHE_HOME/hexart, else ~/.cache/hexart. Its limit is HEXART_CACHE_LIMIT, else 1g.

Examples:
  hexart cache list
  hexart cache trim --limit 200m
  hexart cache clear -cp app.jar
)";

struct CacheRequest {
  std::string action;
  std::optional<uint64_t> limit;
  std::optional<std::string> class_path;
};

void print_list(const Cache& cache, uint64_t limit) {
  const auto row = [](std::string_view images, std::string_view rest, std::string_view time, std::string_view name) {
    fmt::print("{:>10}{:>10}  {:<16}{}\n", images, rest, time, name);
  };
  row("IMAGES", "PROFILE", "LAST RUN", "CLASS PATH");
  if (const Usage boot = usage_of(cache.boot()); boot.images > 0) row(describe_size(boot.images), "-", "-", "(boot)");
  for (const CacheFolder& program : cache.programs()) {
    const Usage usage = usage_of(program);
    const std::optional<LastRun> run = read_record<LastRun>(program.last_run());
    row(usage.images > 0 ? describe_size(usage.images) : "-", describe_size(usage.rest),
        run ? describe_age(run->ended_at) : "-", printable(program.class_path()));
  }
  fmt::print("{} of {} in {}\n", describe_size(usage_of(cache).total()), describe_size(limit), printable(cache.root()));
}

Checked<> carry_out(const CacheRequest& request) {
  const Cache cache = HEXART_TRY(Cache::open());
  const uint64_t limit = request.limit ? *request.limit : HEXART_TRY(cache_limit());
  if (request.action == "list") {
    print_list(cache, limit);
    return {};
  }
  const uint64_t before = usage_of(cache).total();
  if (request.action == "trim") {
    HEXART_TRY(trim_cache(cache, limit));
  } else if (request.class_path) {
    HEXART_TRY(forget_program(HEXART_TRY(cache.program(*request.class_path))));
  } else {
    HEXART_TRY(clear_cache(cache));
  }
  const uint64_t after = usage_of(cache).total();
  fmt::print("Freed {}; {} is left.\n", describe_size(before - std::min(before, after)), describe_size(after));
  return {};
}

}  // namespace

int cache_command(Arguments arguments) {
  CacheRequest request;
  std::string limit;
  std::vector<std::string> operands;
  CommandLine line("cache", kIntroduction);
  line.add()("limit", po::value(&limit)->value_name("SIZE"), "For trim, such as 200m");
  line.add_class_path(request.class_path, "For clear; also -cp");
  if (const std::optional<int> status = line.parse(arguments, &operands)) return *status;

  request.action = operands.empty() ? "list" : operands.front();
  const std::vector<std::string_view> actions = {"list", "trim", "clear"};
  if (operands.size() > 1 || std::ranges::count(actions, request.action) == 0) {
    return fail(kBadUsage, fmt::format("unexpected argument {}{}; see hexart cache --help", operands.back(),
                                       suggestion(request.action, actions)));
  }
  if (request.class_path && request.action != "clear") return fail(kBadUsage, "-cp goes only with clear");
  if (!limit.empty()) {
    if (request.action != "trim") return fail(kBadUsage, "--limit goes only with trim");
    const Checked<uint64_t> size = parse_size(limit);
    if (!size.ok()) return fail(kBadUsage, "--limit: " + size.error().message);
    request.limit = size.value();
  }
  const Checked<> outcome = carry_out(request);
  return outcome.ok() ? 0 : fail(kFailed, printable(outcome.error().message));
}

}  // namespace hexart
