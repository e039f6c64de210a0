// Reads the text form that printer.h writes, with declarations that stand in for the runtime. See docs/compiler.md.
#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "compiler/ir/declared_oracle.h"
#include "compiler/ir/graph.h"
#include "compiler/ir/printer.h"
#include "libdexfile/base/result.h"

namespace hexart::compiler {

struct ParsedFunction {
  std::unique_ptr<Graph> graph;
  Names names;
};

// Each graph has passed the verifier. An error starts with its line's number.
Checked<std::vector<ParsedFunction>> parse_functions(std::string_view text, DeclaredOracle& oracle,
                                                     Type word_type = Type::I64);

}  // namespace hexart::compiler
