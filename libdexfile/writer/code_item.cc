#include "libdexfile/writer/code_item.h"

#include <algorithm>
#include <map>

#include "libdexfile/dex/dex_format.h"
#include "libdexfile/writer/byte_writer.h"
#include "libdexfile/writer/id_tables.h"
#include "libdexfile/writer/standard_code.h"

namespace hexart::dex {
namespace {

// A range's length has 16 bits, and it must start at an instruction.
std::vector<TryRange> split_long_ranges(const Code& code) {
  std::vector<TryRange> ranges;
  for (const TryRange& range : code.tries) {
    ranges.push_back(range);
    if (range.end - range.start <= UINT16_MAX) continue;
    for (const Instruction& instruction : code.instructions(range.start, range.end)) {
      if (instruction.next_pc() - ranges.back().start <= UINT16_MAX) continue;
      ranges.back().end = instruction.pc;
      ranges.push_back({instruction.pc, range.end, range.first_handler, range.handler_count});
    }
  }
  return ranges;
}

void write_handlers(std::span<const Handler> handlers, ByteWriter& out) {
  const auto count = static_cast<int64_t>(handlers.size());
  out.sleb128(handlers.back().catches_all() ? 1 - count : count);
  for (const Handler& handler : handlers) {
    if (!handler.catches_all()) out.uleb128(handler.type);
    out.uleb128(handler.pc);
  }
}

Checked<> write_tries(const Code& code, std::span<const TryRange> ranges, ByteWriter& out) {
  ByteWriter lists;
  std::map<std::vector<uint8_t>, uint32_t> positions;  // Of each distinct list.
  std::vector<uint32_t> used;
  for (const TryRange& range : ranges) {
    ByteWriter list;
    write_handlers(code.handlers.subspan(range.first_handler, range.handler_count), list);
    const auto [entry, is_new] = positions.try_emplace(std::move(list).take(), lists.position());
    if (is_new) lists.append(std::span(entry->first));
    used.push_back(entry->second);
  }
  ByteWriter count;
  count.uleb128(positions.size());
  if (ranges.size() > UINT16_MAX || count.position() + *std::max_element(used.begin(), used.end()) > UINT16_MAX) {
    return Error{"it has more exception handlers than dex can hold"};
  }
  out.align(4);
  for (size_t i = 0; i < ranges.size(); ++i) {
    out.le32(ranges[i].start);
    out.le16(ranges[i].end - ranges[i].start);
    out.le16(count.position() + used[i]);
  }
  out.append(count.bytes());
  out.append(lists.bytes());
  return {};
}

// Writes the program for dex's debug state machine.
class DebugWriter {
 public:
  DebugWriter(const SortedIds& ids, ByteWriter& out) : ids_(ids), out_(out) {}

  void write(const StandardCode& source, const Code& code, std::span<const uint32_t> pcs) {
    line_ = code.lines.empty() ? 0 : code.lines[0].line;
    out_.uleb128(line_);
    out_.uleb128(source.parameter_names.size());
    for (const uint32_t name : source.parameter_names) write_index(IndexKind::string, name);

    // At one pc, a register's old variable must end before its new one starts.
    std::vector<std::tuple<uint32_t, bool, const StandardCode::Local*>> changes;
    for (const StandardCode::Local& local : source.locals) {
      changes.emplace_back(pcs[local.start], true, &local);
      if (pcs[local.end] < pcs.back()) changes.emplace_back(pcs[local.end], false, &local);
    }
    std::sort(changes.begin(), changes.end());
    auto line = code.lines.begin();
    for (const auto& [pc, starts, local] : changes) {
      for (; line != code.lines.end() && line->pc <= pc; ++line) write_line(*line);
      advance_to(pc);
      write_change(*local, starts);
    }
    for (; line != code.lines.end(); ++line) write_line(*line);
    out_.u8(kDebugEnd);
  }

 private:
  void write_index(IndexKind kind, uint32_t id) { out_.uleb128(id == kNoIndex ? 0 : ids_.index(kind, id) + 1); }

  void advance_to(uint32_t pc) {
    if (pc == pc_) return;
    out_.u8(kDebugAdvancePc);
    out_.uleb128(pc - std::exchange(pc_, pc));
  }

  // One opcode advances both the pc and the line, if the steps are small.
  void write_line(const LineEntry& entry) {
    int64_t step = int64_t{entry.line} - std::exchange(line_, entry.line);
    if (step < kDebugLineBase || step >= kDebugLineBase + kDebugLineRange) {
      out_.u8(kDebugAdvanceLine);
      out_.sleb128(std::exchange(step, 0));
    }
    const auto opcode = [&] {
      return kDebugFirstSpecial + step - kDebugLineBase + int64_t{entry.pc - pc_} * kDebugLineRange;
    };
    if (opcode() > UINT8_MAX) advance_to(entry.pc);
    out_.u8(opcode());
    pc_ = entry.pc;
  }

  void write_change(const StandardCode::Local& local, bool starts) {
    const bool has_signature = local.signature != kNoIndex;
    out_.u8(!starts ? kDebugEndLocal : has_signature ? kDebugStartGenericLocal : kDebugStartLocal);
    out_.uleb128(local.reg);
    if (!starts) return;
    write_index(IndexKind::string, local.name);
    write_index(IndexKind::type, local.type);
    if (has_signature) write_index(IndexKind::string, local.signature);
  }

  const SortedIds& ids_;
  ByteWriter& out_;
  uint32_t pc_ = 0, line_ = 0;
};

}  // namespace

Checked<> write_code(StandardCode source, const SortedIds& ids, ByteWriter& out, ByteWriter& debug_out) {
  source.instructions.renumber([&](IndexKind kind, uint32_t id) { return ids.index(kind, id); });
  std::vector<uint32_t> pcs;
  const OwnedCode encoded = source.instructions.finish({.all_lines = true, .standard = true, .pcs = &pcs});
  const Code code = encoded.view();
  const std::vector<TryRange> ranges = split_long_ranges(code);

  out.le16(code.register_count);
  out.le16(code.in_count);
  out.le16(source.out_count);
  out.le16(ranges.size());
  out.le32(0);
  out.le32(code.size());
  out.append(code.units);
  if (!ranges.empty()) HEXART_TRY(write_tries(code, ranges, out));

  const auto is_known = [](uint32_t name) { return name != kNoIndex; };
  if (!code.lines.empty() || !source.locals.empty() || std::ranges::any_of(source.parameter_names, is_known)) {
    DebugWriter(ids, debug_out).write(source, code, pcs);
  }
  return {};
}

}  // namespace hexart::dex
