// The page's script gets:
//
//   methods    the root, then those that were inlined: name, and lines of [pc or -1, text]
//   sources    [method, pc, the call's source or 0]
//   blocks     each distinct one once, with lines of [number, text, source, whether it is a move]
//   stages     name, and indices of blocks
//   intervals  name, pieces of [location, whether that is a register, from, to], and the positions of uses
//   code       pieces of machine code: part, inst, and code of [offset, bytes, text]
#include "tools/dump/compiler_page.h"

#include <fmt/format.h>

#include <boost/json/serialize.hpp>
#include <unordered_map>

#include "compiler/ir/spelling.h"
#include "compiler/view/trace.h"
#include "libdexfile/bytecode/code.h"
#include "runtime/classes/loader.h"
#include "runtime/classes/method_body.h"
#include "runtime/diagnosis/page.h"
#include "tools/dump/class_listing.h"
#include "tools/dump/disassembler.h"

namespace hexart {

extern const std::string_view kCompilerPage;

namespace {

using boost::json::array;
using boost::json::object;
using compiler::CodeMark;
using compiler::Trace;

object describe_method(const Method* method) {
  const dex::Code& code = verified_body(method).code;
  array lines;
  list_code(definition_of(method->holder).pool(), code, [&](std::optional<uint32_t> pc, const std::string& text) {
    lines.push_back(array{pc ? int64_t{*pc} : -1, printable(text)});
  });
  return {{"name", printable(describe(method))}, {"lines", std::move(lines)}};
}

void add_sources(const Trace& trace, object& data) {
  array methods;
  array sources;
  std::unordered_map<compiler::Meta, size_t> numbers;
  sources.push_back(array{0, 0, 0});
  for (const compiler::Source& source : std::span(trace.sources).subspan(1)) {
    const auto [number, is_new] = numbers.try_emplace(source.origin.method, numbers.size());
    if (is_new) methods.push_back(describe_method(at_address<Method>(source.origin.method)));
    sources.push_back(array{number->second, source.origin.pc, source.caller});
  }
  data["methods"] = std::move(methods);
  data["sources"] = std::move(sources);
}

object describe_block(const Trace::Block& block) {
  array lines;
  for (const Trace::Line& line : block.lines) {
    lines.push_back(array{line.number, printable(line.text), line.source, line.is_move});
  }
  object result;
  result["id"] = block.id;
  result["successors"] = array(block.successors.begin(), block.successors.end());
  if (block.loop_header) result["loop"] = *block.loop_header;
  result["depth"] = block.loop_depth;
  // JSON has no infinity.
  result["frequency"] = block.frequency < 1e30F ? block.frequency : 1e30F;
  result["cold"] = block.is_cold;
  result["pad"] = block.is_landing_pad;
  result["from"] = block.positions.from;
  result["to"] = block.positions.to;
  result["lines"] = std::move(lines);
  return result;
}

void add_stages(const Trace& trace, object& data) {
  array blocks;
  array stages;
  std::unordered_map<std::string, size_t> numbers;
  for (const Trace::Stage& stage : trace.stages) {
    array members;
    for (const Trace::Block& block : stage.blocks) {
      object described = describe_block(block);
      const auto [number, is_new] = numbers.try_emplace(boost::json::serialize(described), numbers.size());
      if (is_new) blocks.push_back(std::move(described));
      members.push_back(number->second);
    }
    stages.push_back(object{{"name", stage.name}, {"machine", stage.is_machine_ir}, {"blocks", std::move(members)}});
  }
  data["blocks"] = std::move(blocks);
  data["stages"] = std::move(stages);
}

array describe_intervals(const Trace& trace) {
  array intervals;
  for (const Trace::Interval& interval : trace.intervals) {
    array pieces;
    for (const Trace::Interval::Piece& piece : interval.pieces) {
      for (const auto [from, to] : piece.ranges)
        pieces.push_back(array{piece.location, piece.is_in_register, from, to});
    }
    const std::string_view type = compiler::kTypeNames[static_cast<size_t>(interval.type)];
    intervals.push_back(object{{"name", fmt::format("v{} {}", interval.vreg, type)},
                               {"pieces", std::move(pieces)},
                               {"uses", array(interval.uses.begin(), interval.uses.end())}});
  }
  return intervals;
}

const char* name_of(CodeMark::Part part) {
  constexpr const char* kNames[] = {"moves", "instruction", "exits", "literals"};
  return kNames[static_cast<size_t>(part)];
}

array describe_code(const compiler::MachineCode& machine, const Disassembler& disassembler) {
  array pieces;
  uint32_t offset = 0;
  const auto add_piece = [&](std::string_view part, uint32_t inst, size_t end) {
    array code;
    while (offset < end) {
      const std::span<const uint8_t> rest = std::span(machine.code).subspan(offset);
      const auto [size, text] = part == "literals" ? Disassembler::Instruction{std::min<size_t>(rest.size(), 4), ""}
                                                   : disassembler.decode(rest, offset);
      code.push_back(array{offset, fmt::format("{:02x}", fmt::join(rest.first(size), "")), text});
      offset += size;
    }
    if (!code.empty()) pieces.push_back(object{{"part", part}, {"inst", inst}, {"code", std::move(code)}});
  };
  const std::vector<CodeMark>& marks = machine.marks;
  add_piece("prologue", 0, marks.front().offset);
  for (size_t i = 0; i < marks.size(); ++i) {
    add_piece(name_of(marks[i].part), marks[i].inst, i + 1 < marks.size() ? marks[i + 1].offset : machine.code.size());
  }
  return pieces;
}

}  // namespace

std::string make_compiler_page(const Trace& trace, std::string_view isa, const Disassembler& disassembler) {
  object data;
  data["name"] = printable(trace.name);
  data["isa"] = isa;
  data["size"] = trace.code.code.size();
  data["frame"] = trace.code.frame_size;
  add_sources(trace, data);
  add_stages(trace, data);
  data["intervals"] = describe_intervals(trace);
  data["inlining"] = array(trace.inlining.begin(), trace.inlining.end());
  data["code"] = describe_code(trace.code, disassembler);
  return fill_page(kCompilerPage, data);
}

}  // namespace hexart
