#include "libdexfile/dex/dex_debug_info.h"

#include <array>
#include <map>

#include "libdexfile/descriptor.h"

namespace hexart::dex {
namespace {

// A register, then a name, a type and a signature. Each index is stored plus one, so that zero stands for none.
using Operands = std::array<uint32_t, 4>;

// Calls `parameter(name)` for each parameter, `position(pc, line)` for each line entry, and `other(pc, opcode,
// operands)` for the rest. False if the program is malformed.
bool run_program(ByteReader reader, uint32_t code_size, auto parameter, auto position, auto other) {
  constexpr int kOperandCounts[kDebugFirstSpecial] = {0, 0, 0, 3, 4, 1, 1, 0, 0, 1};

  uint32_t line = reader.uleb128();
  for (uint32_t left = reader.uleb128(); left > 0 && reader.ok(); --left) parameter(reader.uleb128());
  uint64_t pc = 0;
  for (uint8_t opcode = reader.u8(); opcode != kDebugEnd && pc < code_size; opcode = reader.u8()) {
    if (opcode >= kDebugFirstSpecial) {
      pc += (opcode - kDebugFirstSpecial) / kDebugLineRange;
      line += kDebugLineBase + (opcode - kDebugFirstSpecial) % kDebugLineRange;
      position(static_cast<uint32_t>(pc), line);
    } else if (opcode == kDebugAdvancePc) {
      pc += reader.uleb128();
    } else if (opcode == kDebugAdvanceLine) {
      line += reader.sleb128();
    } else {
      Operands operands{};
      for (int i = 0; i < kOperandCounts[opcode]; ++i) operands[i] = reader.uleb128();
      other(static_cast<uint32_t>(pc), opcode, operands);
    }
  }
  return reader.ok();
}

constexpr auto kIgnore = [](auto... /*arguments*/) {};

class LocalCollector {
 public:
  LocalCollector(const DexTables& dex, uint32_t code_size) : dex_(dex), code_size_(code_size) {}

  std::string_view string(uint32_t stored) const {
    return dex_.has(IndexKind::string, stored - 1) ? dex_.string(stored - 1) : std::string_view();
  }

  void start(uint32_t pc, LocalVariable local) {
    end(pc, local.reg);
    local.start = pc;
    local.end = code_size_;
    latest_[local.reg] = locals_.size();
    locals_.push_back(local);
  }

  void apply(uint32_t pc, uint8_t opcode, const Operands& operands) {
    const auto [reg, name, type, signature] = operands;
    if (opcode == kDebugStartLocal || opcode == kDebugStartGenericLocal) {
      const std::string_view descriptor = dex_.has(IndexKind::type, type - 1) ? dex_.type_descriptor(type - 1) : "";
      start(pc, {pc, pc, string(name), descriptor, reg, string(signature)});
    } else if (opcode == kDebugEndLocal) {
      end(pc, reg);
    } else if (opcode == kDebugRestartLocal && latest_.contains(reg)) {
      start(pc, locals_[latest_[reg]]);
    }
  }

  std::vector<LocalVariable> finish() {
    std::erase_if(locals_, [](const LocalVariable& local) {
      return local.start == local.end || local.name.empty() || !is_valid_field_descriptor(local.descriptor);
    });
    return std::move(locals_);
  }

 private:
  void end(uint32_t pc, uint32_t reg) {
    const auto found = latest_.find(reg);
    if (found != latest_.end()) locals_[found->second].end = std::min(locals_[found->second].end, pc);
  }

  const DexTables& dex_;
  const uint32_t code_size_;
  std::vector<LocalVariable> locals_;
  std::map<uint32_t, size_t> latest_;  // By register.
};

}  // namespace

std::vector<LineEntry> read_dex_lines(const DexTables& dex, uint32_t offset, uint32_t code_size) {
  std::vector<LineEntry> lines;
  const auto add = [&](uint32_t pc, uint32_t line) { lines.push_back({pc, line}); };
  if (!run_program(dex.reader_at(offset), code_size, kIgnore, add, kIgnore)) lines.clear();
  return lines;
}

std::vector<LocalVariable> read_dex_locals(const DexTables& dex, uint32_t offset, const Code& code,
                                           std::string_view holder, const MemberDefinition& method) {
  LocalCollector locals(dex, code.size());
  uint32_t reg = code.first_in();
  if (!method.is_static()) locals.start(0, {0, 0, "this", holder, reg++});
  std::string_view parameters = method.descriptor.substr(1);
  const auto add_parameter = [&](uint32_t name) {
    if (parameters[0] == ')') return;
    const std::string_view type = parameters.substr(0, descriptor_length(parameters));
    locals.start(0, {0, 0, locals.string(name), type, reg});
    reg += register_width(type[0]);
    parameters.remove_prefix(type.size());
  };
  const auto apply = [&](uint32_t pc, uint8_t opcode, const Operands& operands) { locals.apply(pc, opcode, operands); };
  if (!run_program(dex.reader_at(offset), code.size(), add_parameter, kIgnore, apply)) return {};
  return locals.finish();
}

}  // namespace hexart::dex
