// Options for the commands other than `run`, which follows java's rules instead.
#pragma once

#include <boost/program_options/options_description.hpp>
#include <boost/program_options/value_semantic.hpp>
#include <optional>

#include "tools/commands.h"

namespace hexart {

namespace po = boost::program_options;

class CommandLine {
 public:
  // `introduction` is what --help prints before the options.
  CommandLine(std::string_view command, std::string_view introduction);

  po::options_description_easy_init add() { return options_.add_options(); }
  // Takes java's -cp too.
  void add_class_path(std::optional<std::string>& target, const char* help);

  // Stores each option's value, and the other words in `operands`, if there may be any. Gives the exit status if the
  // command is over: it has printed the help, or a complaint.
  std::optional<int> parse(Arguments arguments, std::vector<std::string>* operands = nullptr);

 private:
  std::string command_;
  po::options_description options_;
};

}  // namespace hexart
