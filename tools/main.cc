#include <fmt/core.h>

#include <algorithm>
#include <string>
#include <vector>

#include "tools/commands.h"
#include "tools/suggestion.h"
#include "tools/terminal.h"

namespace hexart {
namespace {

struct Command {
  std::string_view name;
  std::string_view summary;
  int (*run)(Arguments arguments);
};

constexpr Command kCommands[] = {
    {"run", "Run a program from dex files, APKs, jars or class folders", run_command},
    {"call", "Run one static method, or many from the standard input", call_command},
    {"compile", "Compile a program ahead of time", compile_command},
    {"daemon", "Compile the programs that have run, in the background", daemon_command},
    {"profile", "Dump, merge, export or import profiles", profile_command},
    {"status", "Say what is compiled, and why an image was not used", status_command},
    {"cache", "List, trim or clear the cache", cache_command},
    {"dex", "Convert class files and jars to dex", dex_command},
    {"verify", "Check every class and method of a file", verify_command},
    {"dump", "List dex code, or an image's machine code", dump_command},
    {"view", "Write a web page of one method's way through the compiler", view_command},
};

void print_usage(std::FILE* stream) {
  std::string text = "Usage: hexart COMMAND [ARGUMENTS...]\n\nCommands:\n";
  for (const Command& command : kCommands) text += fmt::format("  {:<9}{}\n", command.name, command.summary);
  print_help(text + R"(
Each command takes --help.

Examples:
  hexart run app.apk
  hexart status
  hexart help compile
)",
             stream);
}

int refuse(const std::string& name) {
  std::vector<std::string_view> names;
  for (const Command& command : kCommands) names.push_back(command.name);
  // Somebody who is used to java leaves the command out.
  const bool suits_run = name.starts_with('-') || name.find_first_of("./") != std::string::npos;
  const std::string hint = suits_run ? fmt::format(" (did you mean hexart run {}?)", name) : suggestion(name, names);
  return fail(kBadUsage, fmt::format("unknown command {}{}; see hexart --help", name, hint));
}

int dispatch(Arguments arguments) {
  if (arguments.empty()) {
    print_usage(stderr);
    return kBadUsage;
  }
  const std::string& name = arguments.front();
  if (name == "help" && arguments.size() > 1) return dispatch(std::vector<std::string>{arguments[1], "--help"});
  if (name == "--help" || name == "-h" || name == "help") {
    print_usage(stdout);
    return 0;
  }
  if (name == "--version") {
    fmt::print("hexart {}\n", HEXART_VERSION);
    return 0;
  }
  const auto* command =
      std::find_if(std::begin(kCommands), std::end(kCommands), [&](const Command& c) { return c.name == name; });
  return command == std::end(kCommands) ? refuse(name) : command->run(arguments.subspan(1));
}

}  // namespace

}  // namespace hexart

int main(int argc, char** argv) {
  const std::vector<std::string> arguments(argv + 1, argv + argc);
  // ART's own come in forms such as dalvikvm64 and dex2oatd.
  const std::string_view path = argv[0], name = path.substr(path.rfind('/') + 1);
  if (name.starts_with("dalvikvm")) return hexart::dalvikvm_command(arguments);
  if (name.starts_with("dex2oat")) return hexart::dex2oat_command(arguments);
  // The kernel starts a dex file through this link, since it can add no argument.
  if (name == "hexart-run") return hexart::run_command(arguments);
  return hexart::dispatch(arguments);
}
