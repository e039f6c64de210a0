#include "compiler/view/c1_format.h"

#include <fmt/core.h>

#include <cctype>
#include <ctime>

#include "compiler/view/trace.h"
#include "libdexfile/base/printable.h"

namespace hexart::compiler {
namespace {

// The format has no escapes. A quote ends a name, and "<|@" ends a line.
std::string plain(std::string_view text) { return printable(text, "\"|"); }

// Viewers link the words of a line to the values and blocks of those names.
std::string with_viewer_names(std::string text) {
  for (size_t i = 0; i + 1 < text.size(); ++i) {
    if (std::isdigit(static_cast<unsigned char>(text[i + 1])) == 0) continue;
    if (text[i] == '%') text[i] = 'v';
    if (text[i] == 'b' && i > 0 && (text[i - 1] == ' ' || text[i - 1] == '[')) text[i] = 'B';
  }
  return plain(text);
}

// Viewers choose an interval's colour by these.
std::string_view c1_name_of(Type type) {
  switch (type) {
    case Type::I64: return "long";
    case Type::F32: return "float";
    case Type::Ref: return "object";
    default: return class_of(type) == RegClass::core ? "int" : "double";
  }
}

class C1Writer {
 public:
  explicit C1Writer(const Trace& trace) : trace_(trace) {}

  std::string run() {
    section("compilation", [&] {
      line("name \"{}\"", plain(trace_.name));
      line("method \"{}\"", plain(trace_.name));
      line("date {}", int64_t{std::time(nullptr)} * 1000);
    });
    for (const Trace::Stage& stage : trace_.stages) {
      section("cfg", [&] {
        line("name \"{} (after)\"", stage.name);
        for (const Trace::Block& block : stage.blocks) section("block", [&] { write_block(stage, block); });
      });
    }
    if (!trace_.intervals.empty()) section("intervals", [&] { write_intervals(); });
    return std::move(text_);
  }

 private:
  template <typename... Args>
  void line(fmt::format_string<Args...> format, Args&&... args) {
    text_.append(2 * depth_, ' ').append(fmt::format(format, std::forward<Args>(args)...)) += '\n';
  }

  void section(std::string_view name, FunctionRef<void()> body) {
    line("begin_{}", name);
    ++depth_;
    body();
    --depth_;
    line("end_{}", name);
  }

  void list_blocks(std::string_view name, const std::vector<uint32_t>& ids) {
    std::string list;
    for (const uint32_t id : ids) list += fmt::format(" \"B{}\"", id);
    line("{}{}", name, list);
  }

  void write_block(const Trace::Stage& stage, const Trace::Block& block) {
    line("name \"B{}\"", block.id);
    line("from_bci -1");
    line("to_bci -1");
    list_blocks("predecessors", block.predecessors);
    list_blocks("successors", block.successors);
    line("xhandlers");
    line("flags{}{}{}", block.loop_header == block.id ? " \"llh\"" : "", block.is_landing_pad ? " \"ex\"" : "",
         block.is_cold ? " \"cold\"" : "");
    if (block.dominator) line("dominator \"B{}\"", *block.dominator);
    if (block.loop_header) line("loop_index {}", *block.loop_header);
    line("loop_depth {}", block.loop_depth);
    if (stage.is_machine_ir) {
      line("first_lir_id {}", block.positions.from);
      line("last_lir_id {}", block.positions.to - 2);
    }
    section("states", [&] {
      section("locals", [&] {
        line("size 0");
        line("method \"None\"");
      });
    });
    section(stage.is_machine_ir ? "LIR" : "HIR", [&] {
      for (const Trace::Line& it : block.lines) stage.is_machine_ir ? write_instruction(it) : write_node(it);
    });
  }

  void write_node(const Trace::Line& node) {
    const std::string text = node.text.starts_with('%') ? node.text.substr(node.text.find("= ") + 2) : node.text;
    line("{} {} v{} {} <|@", trace_.sources[node.source].origin.pc, node.uses, node.number, with_viewer_names(text));
  }

  void write_instruction(const Trace::Line& instruction) {
    const int64_t position = instruction.is_move ? -1 : int64_t{read_position(instruction.number)};
    line("{} {} <|@", position, with_viewer_names(instruction.text));
  }

  // Each piece is an interval of its own, whose parent is the first.
  void write_intervals() {
    line("name \"{} (after)\"", trace_.stages.back().name);
    uint32_t next_number = trace_.intervals.back().vreg + 1;
    for (const Trace::Interval& interval : trace_.intervals) {
      auto use = interval.uses.begin();
      for (const Trace::Interval::Piece& piece : interval.pieces) {
        std::string details;
        for (const LiveRange range : piece.ranges) details += fmt::format(" [{}, {}[", range.from, range.to);
        for (; use != interval.uses.end() && *use < piece.ranges.back().to; ++use)
          details += fmt::format(" {} S", *use);
        line(R"({} {} "{}" {} -1{} "")", &piece == interval.pieces.data() ? interval.vreg : next_number++,
             c1_name_of(interval.type), piece.location, interval.vreg, details);
      }
    }
  }

  const Trace& trace_;
  std::string text_;
  size_t depth_ = 0;
};

}  // namespace

std::string to_c1_format(const Trace& trace) { return C1Writer(trace).run(); }

}  // namespace hexart::compiler
