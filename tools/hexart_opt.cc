// hexart-opt: reads IR text, runs passes on it and prints the result. The FileCheck tests are built on it.
#include <fmt/core.h>

#include <algorithm>
#include <boost/algorithm/string/classification.hpp>
#include <boost/algorithm/string/split.hpp>
#include <boost/program_options.hpp>
#include <fstream>
#include <iostream>
#include <sstream>

#include "compiler/codegen/generate_code.h"
#include "compiler/ir/loops.h"
#include "compiler/ir/parser.h"
#include "compiler/passes/pipeline.h"
#include "compiler/portable/portable.h"
#include "compiler/target/target.h"

namespace hexart::compiler {
namespace {

namespace po = boost::program_options;

constexpr int kBadInput = 1;
constexpr int kBadUsage = 2;

struct Request {
  std::string file;
  std::string passes;
  std::string emit = "ir";
  std::string target = "x86_64-v3";
  std::string strategy = "linear-scan";
  bool word32 = false;
  bool is_portable = false;
  PassOptions options;
};

void run_pipeline(Graph& graph, PassDriver& driver) {
  const auto inline_nothing = [](Graph&) { return false; };
  const auto lower_nothing = [](Graph&) {};
  optimize(graph, driver, {inline_nothing, lower_nothing});
}

Checked<> run_pass(Graph& graph, PassDriver& driver, const std::string& name) {
  const std::span<const Pass> passes = all_passes();
  const auto pass = std::find_if(passes.begin(), passes.end(), [&](const Pass& p) { return p.name == name; });
  if (pass != passes.end()) {
    driver.run(graph, *pass);
  } else if (name == "pipeline") {
    run_pipeline(graph, driver);
  } else if (name == "frequencies") {
    compute_frequencies(graph);
  } else if (!name.empty()) {
    return Error{fmt::format("there is no pass '{}'; --help lists them", name)};
  }
  return {};
}

// The graph as IR, as machine IR, or as bytes in the form that `llvm-mc --disassemble` reads.
Checked<std::string> listing_of(Graph& graph, const Names& names, const Request& request) {
  if (request.emit == "ir") return to_text(graph, names);
  graph.split_critical_edges();
  compute_frequencies(graph);
  std::string text;
  CodegenOptions options{
      .verify = true, .implicit_null_checks = true, .strategy = find_allocation_strategy(request.strategy).value()};
  if (request.emit == "selected") options.selected_listing = &text;
  if (request.emit == "allocated") options.allocated_listing = &text;
  const auto generate = request.is_portable ? generate_portable_code : generate_code;
  const MachineCode code = HEXART_TRY(generate(graph, *find_target(request.target), options));
  if (request.emit == "bytes") {
    for (const uint8_t byte : code.code) text += fmt::format("{:#04x} ", byte);
  }
  return fmt::format("# func @{}\n{}", graph.name(), text);
}

int fail(int status, std::string_view message) {
  fmt::print(stderr, "hexart-opt: {}\n", message);
  return status;
}

int run(const Request& request) {
  const std::ifstream file(request.file == "-" ? "/dev/stdin" : request.file);
  if (!file) return fail(kBadInput, fmt::format("cannot read {}", request.file));
  const std::string text = (std::ostringstream() << file.rdbuf()).str();
  DeclaredOracle oracle;
  Checked<std::vector<ParsedFunction>> functions =
      parse_functions(text, oracle, request.word32 ? Type::I32 : find_target(request.target)->word_type());
  if (!functions.ok()) return fail(kBadInput, fmt::format("{}:{}", request.file, functions.error().message));

  std::vector<std::string> passes;
  boost::split(passes, request.passes, boost::is_any_of(","));
  Names names;
  PassDriver driver(request.options, &names);
  for (ParsedFunction& function : functions.value()) {
    names = std::move(function.names);
    function.graph->set_vector_unit(find_target(request.target));
    for (const std::string& name : passes) {
      const Checked<> outcome = run_pass(*function.graph, driver, name);
      if (!outcome.ok()) return fail(kBadUsage, outcome.error().message);
    }
    const Checked<std::string> listing = listing_of(*function.graph, names, request);
    if (!listing.ok()) return fail(kBadInput, fmt::format("@{}: {}", function.graph->name(), listing.error().message));
    fmt::print("{}\n", listing.value());
  }
  if (request.options.time) fmt::print("{}", driver.timing_report());
  return 0;
}

int run_command(int argc, char** argv) {
  Request request;
  request.options.verify = true;
  request.options.dump_file = stdout;
  std::string known = "any of these, separated by commas: pipeline, frequencies";
  for (const Pass& pass : all_passes()) known += fmt::format(", {}", pass.name);

  po::options_description options("usage: hexart-opt FILE [OPTIONS]");
  po::options_description_easy_init add = options.add_options();
  add("help", "show this text");
  add("file", po::value(&request.file)->required(), "IR text, or - for standard input");
  add("passes", po::value(&request.passes), known.c_str());
  add("dump-after", po::value(&request.options.dump_after), "print the graph after these passes, or all");
  add("disable", po::value(&request.options.disabled), "skip these passes");
  add("limit", po::value(&request.options.limit), "run only this many passes");
  add("time", po::bool_switch(&request.options.time), "print the time of each pass");
  add("emit", po::value(&request.emit), "what to print: ir, selected, allocated or bytes");
  add("target", po::value(&request.target), "the machine: x86_64, or x86_64-v2 to -v4");
  add("register-allocation-strategy", po::value(&request.strategy), "linear-scan, graph-color or single-pass");
  add("portable", po::bool_switch(&request.is_portable), "let LLVM make the code; 'allocated' is then its input");
  add("word32", po::bool_switch(&request.word32), "compile for a 32-bit machine");
  try {
    po::variables_map values;
    po::positional_options_description positional;
    po::store(po::command_line_parser(argc, argv).options(options).positional(positional.add("file", 1)).run(), values);
    if (values.count("help") != 0) {
      std::cout << options;
      return 0;
    }
    po::notify(values);
  } catch (const po::error& error) {
    return fail(kBadUsage, error.what());
  }
  if (request.emit != "ir" && request.emit != "selected" && request.emit != "allocated" && request.emit != "bytes") {
    return fail(kBadUsage, fmt::format("there is no listing '{}'; --help lists them", request.emit));
  }
  if (find_target(request.target) == nullptr || (request.word32 && request.emit != "ir")) {
    return fail(kBadUsage, fmt::format("there is no {}-bit target '{}'", request.word32 ? 32 : 64, request.target));
  }
  if (const Checked<AllocationStrategy> strategy = find_allocation_strategy(request.strategy); !strategy.ok()) {
    return fail(kBadUsage,
                fmt::format("--register-allocation-strategy {}: {}", request.strategy, strategy.error().message));
  }
  return run(request);
}

}  // namespace
}  // namespace hexart::compiler

int main(int argc, char** argv) { return hexart::compiler::run_command(argc, argv); }
