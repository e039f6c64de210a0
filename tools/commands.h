// The commands. Each takes the arguments after its name, and returns the exit status.
#pragma once

#include <span>
#include <string>
#include <string_view>

namespace hexart {

using Arguments = std::span<const std::string>;

constexpr int kFailed = 1;
constexpr int kBadUsage = 2;

// Prints one line of complaint, and returns `status`.
int fail(int status, std::string_view message);

int run_command(Arguments arguments);
int call_command(Arguments arguments);
int compile_command(Arguments arguments);
int daemon_command(Arguments arguments);
int profile_command(Arguments arguments);
int status_command(Arguments arguments);
int cache_command(Arguments arguments);
int dex_command(Arguments arguments);
int verify_command(Arguments arguments);
int dump_command(Arguments arguments);
int view_command(Arguments arguments);

// These answer to links of their names.
int dalvikvm_command(Arguments arguments);
int dex2oat_command(Arguments arguments);

}  // namespace hexart
