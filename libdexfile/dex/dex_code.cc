#include "libdexfile/dex/dex_code.h"

#include <fmt/core.h>

#include <bit>
#include <map>

#include "libdexfile/bytecode/encoding.h"
#include "libdexfile/descriptor.h"
#include "libdexfile/dex/dex_debug_info.h"
#include "libdexfile/limits.h"

namespace hexart::dex {
namespace {

// Bounds the work that shared switch tables and overlapping handler lists can demand, for each code unit.
constexpr uint64_t kWorkPerUnit = 256;

struct CodeHeader {
  uint16_t register_count, in_count, out_count, try_count;
  uint32_t debug_info_offset, unit_count;
};

struct TryItem {
  uint32_t start;
  uint16_t length, handlers_offset;
};

uint32_t first_version_with(Opcode opcode) {
  if (opcode == Opcode::InvokePolymorphic || opcode == Opcode::InvokeCustom) return 38;
  return opcode == Opcode::ConstMethodHandle || opcode == Opcode::ConstMethodType ? 39 : 35;
}

class CodeChecker {
 public:
  CodeChecker(const DexTables& dex, const Code& code)
      : dex_(dex), code_(code), starts_(code.size()), budget_(kWorkPerUnit * code.size()) {}

  Checked<> check_instructions() {
    for (uint32_t pc = 0; pc < code_.size();) {
      const uint64_t length = length_at(pc);
      if (length == 0) return Error{fmt::format("unknown opcode {:#04x} at pc {}", code_.units[pc] & 0xff, pc)};
      if (length > code_.size() - pc) return Error{fmt::format("the instruction at pc {} runs past the end", pc)};
      starts_[pc] = is_payload(code_.units[pc]) ? Start::payload : Start::instruction;
      pc += static_cast<uint32_t>(length);
    }
    if (!is_instruction(0)) return Error{"the code starts with no instruction"};
    for (const Instruction& instruction : code_.instructions()) {
      if (const char* fault = find_fault(instruction)) {
        return Error{fmt::format("{} in {} at pc {}", fault, instruction.info().mnemonic, instruction.pc)};
      }
    }
    return {};
  }

  // `reader` stands at the try items, which the handler lists follow.
  Checked<> read_tries(ByteReader reader, uint32_t count, OwnedCode& out) {
    ByteReader items(reader.take(count * sizeof(TryItem)));
    const std::span<const uint8_t> lists = reader.take(reader.remaining());
    std::map<uint32_t, uint32_t> users;  // A range that has each list.
    for (uint32_t i = 0, previous_end = 0; i < count; ++i) {
      const auto item = items.little<TryItem>();
      if (!items.ok() || item.start < previous_end || !is_instruction(item.start) ||
          item.length > code_.size() - item.start) {
        return Error{fmt::format("try range {} is malformed", i)};
      }
      TryRange range{item.start, item.start + item.length, static_cast<uint32_t>(out.handlers.size()), 0};
      const auto [user, is_first] = users.try_emplace(item.handlers_offset, i);
      if (is_first) {
        if (!read_handlers(ByteReader(lists, item.handlers_offset), out.handlers)) {
          return Error{fmt::format("the handlers of try range {} are malformed", i)};
        }
        range.handler_count = static_cast<uint32_t>(out.handlers.size()) - range.first_handler;
      } else {
        range.first_handler = out.tries[user->second].first_handler;
        range.handler_count = out.tries[user->second].handler_count;
      }
      out.tries.push_back(range);
      previous_end = range.end;
    }
    return {};
  }

 private:
  enum class Start : uint8_t { none, instruction, payload };

  bool is_instruction(uint32_t pc) const { return pc < code_.size() && starts_[pc] == Start::instruction; }

  bool spend(uint32_t work) {
    if (work > budget_) return false;
    budget_ -= work;
    return true;
  }

  // Zero for an opcode that this version does not have.
  uint64_t length_at(uint32_t pc) const {
    const uint16_t unit = code_.units[pc];
    if (is_payload(unit)) {
      const uint32_t header = unit == kArrayDataPayload ? 4 : 2;
      return header > code_.size() - pc ? header : payload_length(&code_.units[pc]);
    }
    const auto [opcode, format] = kEncodings[unit & 0xff];
    if (format == Format::unused || format == Format::extended || dex_.version() < first_version_with(opcode)) return 0;
    return length_of(format);
  }

  const char* find_fault(const Instruction& instruction) {
    const OpcodeInfo& info = instruction.info();
    const Format format = kEncodings[code_.units[instruction.pc] & 0xff].format;
    const uint32_t count = instruction.arguments.size();
    if ((format == Format::k35c || format == Format::k45cc) && count > 5) return "too many arguments";

    const uint32_t registers = code_.register_count;
    // A range of arguments that wraps around passes through register 65535, which no method has.
    bool in_range = !info.defines_a() || instruction.a + (is_wide(info.a) ? 1U : 0U) < registers;
    instruction.for_each_use([&](uint32_t reg) { in_range &= reg < registers; });
    if (!in_range) return "a register is out of range";
    if ((info.index_kind != IndexKind::none && !dex_.has(info.index_kind, instruction.index)) ||
        (info.has_proto() && !dex_.has(IndexKind::proto, instruction.proto))) {
      return "an index is out of range";
    }
    if (info.is_branch() && !is_instruction(instruction.target)) return "the target is no instruction";
    if (info.has_payload() && !has_valid_payload(instruction)) return "the payload is malformed";
    return nullptr;
  }

  bool has_valid_payload(const Instruction& instruction) {
    const uint32_t pc = instruction.target;
    if (pc >= code_.size() || pc % 2 != 0 || starts_[pc] != Start::payload) return false;
    if (instruction.opcode == Opcode::FillArrayData) {
      const uint32_t size = code_.units[pc + 1];
      return code_.units[pc] == kArrayDataPayload && std::has_single_bit(size) && size <= sizeof(int64_t);
    }
    const bool is_packed = instruction.opcode == Opcode::PackedSwitch;
    const SwitchTable table = instruction.switch_table();
    if (code_.units[pc] != (is_packed ? kPackedSwitchPayload : kSparseSwitchPayload) || !spend(table.size()))
      return false;
    for (uint32_t i = 0; i < table.size(); ++i) {
      if (!is_instruction(table.target(i)) || (i > 0 && table.key(i) <= table.key(i - 1))) return false;
    }
    return true;
  }

  bool read_handlers(ByteReader reader, std::vector<Handler>& out) {
    const auto add = [&](uint32_t type) {
      out.push_back({type, reader.uleb128()});
      if (!is_instruction(out.back().pc) || !spend(1)) reader.fail();
    };
    const int64_t size = reader.sleb128();
    for (int64_t left = size < 0 ? -size : size; left > 0 && reader.ok(); --left) {
      add(reader.uleb128());
      if (!dex_.is_class_type(out.back().type)) return false;
    }
    if (size <= 0) add(Handler::kCatchAll);
    return reader.ok();
  }

  const DexTables& dex_;
  const Code code_;
  std::vector<Start> starts_;  // By pc.
  uint64_t budget_;
};

}  // namespace

Checked<DexCode> read_dex_code(const DexTables& dex, uint32_t offset, const MemberDefinition& method) {
  ByteReader reader = dex.reader_at(offset);
  const auto header = reader.little<CodeHeader>();
  const std::span<const uint8_t> units = reader.take(uint64_t{2} * header.unit_count);
  if (!reader.ok() || offset % 4 != 0) return Error{"the code is misaligned or out of bounds"};
  if (header.unit_count > kMaxCodeSize)
    return Error{fmt::format("the code is over the limit of {} MiB", kMaxCodeSize >> 19)};
  if (header.in_count > header.register_count ||
      header.in_count != parameter_registers(method.descriptor) + (method.is_static() ? 0 : 1)) {
    return Error{"the argument registers do not match the signature"};
  }

  DexCode code;
  code.units = {reinterpret_cast<const uint16_t*>(units.data()), header.unit_count};
  code.tables.register_count = header.register_count;
  code.tables.in_count = header.in_count;
  CodeChecker checker(dex, code.view());
  HEXART_TRY(checker.check_instructions());
  reader.take(units.size() % 4);
  HEXART_TRY(checker.read_tries(reader, header.try_count, code.tables));
  code.debug_info_offset = header.debug_info_offset;
  if (code.debug_info_offset != 0) code.tables.lines = read_dex_lines(dex, code.debug_info_offset, header.unit_count);
  return code;
}

}  // namespace hexart::dex
