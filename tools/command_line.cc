#include "tools/command_line.h"

#include <fmt/core.h>

#include <algorithm>
#include <boost/program_options/parsers.hpp>
#include <boost/program_options/variables_map.hpp>
#include <sstream>

#include "tools/suggestion.h"
#include "tools/terminal.h"

namespace hexart {

constexpr unsigned kColumns = 120;

CommandLine::CommandLine(std::string_view command, std::string_view introduction)
    : command_(command), options_(std::string(introduction) + "\nOptions", kColumns) {}

void CommandLine::add_class_path(std::optional<std::string>& target, const char* help) {
  const auto store = [&target](const std::string& path) { target = path; };
  add()("class-path", po::value<std::string>()->value_name("PATH")->notifier(store), help);
}

std::optional<int> CommandLine::parse(Arguments arguments, std::vector<std::string>* operands) {
  bool wants_help = false;
  add()("help,h", po::bool_switch(&wants_help), "Print this");
  std::vector words(arguments.begin(), arguments.end());
  std::replace_if(
      words.begin(), words.end(), [](const std::string& word) { return word == "-cp" || word == "-classpath"; },
      "--class-path");
  const auto complain = [&](std::string_view cause) {
    return fail(kBadUsage, fmt::format("{}; see hexart {} --help", cause, command_));
  };
  const auto help = [&] { return (std::ostringstream() << options_).str(); };
  try {
    const po::parsed_options parsed = po::command_line_parser(words).options(options_).run();
    std::vector<std::string> rest = po::collect_unrecognized(parsed.options, po::include_positional);
    if (operands == nullptr && !rest.empty()) return complain("unexpected argument " + rest.front());
    if (operands != nullptr) *operands = std::move(rest);
    po::variables_map values;
    po::store(parsed, values);
    po::notify(values);
  } catch (const po::unknown_option& error) {
    return complain("unknown option " + error.get_option_name() + option_suggestion(error.get_option_name(), help()));
  } catch (const po::error& error) {
    return complain(error.what());
  }
  if (!wants_help) return std::nullopt;
  print_help(help());
  return 0;
}

}  // namespace hexart
