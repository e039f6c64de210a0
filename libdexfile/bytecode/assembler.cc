#include "libdexfile/bytecode/assembler.h"

#include <algorithm>
#include <array>
#include <utility>

#include "libdexfile/base/check.h"
#include "libdexfile/bytecode/encoding.h"

namespace hexart::dex {
namespace {

constexpr uint32_t kUnbound = UINT32_MAX;

// The dex opcodes that can say an operation, shortest first.
struct Candidates {
  uint8_t count = 0;
  uint8_t bytes[4] = {};
};

constexpr std::array<Candidates, kOpcodeCount> kCandidates = [] {
  std::array<Candidates, kOpcodeCount> table{};
  for (uint32_t length = 1; length <= length_of(Format::k51l); ++length) {
    for (size_t byte = 0; byte < kEncodings.size(); ++byte) {
      const auto [opcode, format] = kEncodings[byte];
      if (format == Format::unused || format == Format::extended || length_of(format) != length) continue;
      Candidates& candidates = table[static_cast<size_t>(opcode)];
      candidates.bytes[candidates.count++] = static_cast<uint8_t>(byte);
    }
  }
  return table;
}();

bool is_dense(std::span<const SwitchCase> cases) {
  return !cases.empty() && int64_t{cases.back().key} - cases.front().key + 1 == static_cast<int64_t>(cases.size());
}

}  // namespace

// Lays the code out once. Branch offsets are either all 16 bits or all 32, which spares a relaxation loop.
class CodeAssembler::Writer {
 public:
  Writer(const CodeAssembler& source, const FinishOptions& options, bool far_branches)
      : source_(source), options_(options), far_branches_(far_branches) {
    out_.register_count = static_cast<uint16_t>(source.local_count_ + source.in_count_);
    out_.in_count = static_cast<uint16_t>(source.in_count_);
    out_.units.reserve(source.items_.size() * 2 + source.arguments_.size());
    pcs_.reserve(source.items_.size() + 1);
  }

  // Fails if a branch is out of reach.
  std::optional<OwnedCode> write() && {
    for (const Item& item : source_.items_) {
      pcs_.push_back(pc());
      // Only an instruction that can throw ever shows in a stack trace.
      if (item.line != kNoLine && (options_.all_lines || info_of(item.opcode).can_throw()) &&
          (out_.lines.empty() || out_.lines.back().line != item.line)) {
        out_.lines.push_back({out_.lines.empty() ? 0 : pc(), item.line});
      }
      write_item(item);
    }
    pcs_.push_back(pc());
    if (out_.lines.empty() && !source_.items_.empty() && source_.items_[0].line != kNoLine) {
      out_.lines.push_back({0, source_.items_[0].line});
    }
    if (!resolve_offsets()) return std::nullopt;
    write_tries();
    if (options_.pcs != nullptr) *options_.pcs = std::move(pcs_);
    return std::move(out_);
  }

 private:
  struct Fixup {
    Opcode opcode;
    uint32_t index;  // A label, or the number of a payload.
    uint32_t instruction_pc, offset_pc;
    bool is_wide;
  };

  uint32_t pc() const { return static_cast<uint32_t>(out_.units.size()); }
  uint32_t pc_of(Label label) const {
    HEXART_CHECK(source_.labels_[label.id] != kUnbound);
    return pcs_[source_.labels_[label.id]];
  }
  std::span<const uint16_t> arguments_of(const Item& item) const {
    return std::span(source_.arguments_).subspan(static_cast<size_t>(item.literal), item.b);
  }

  void put(uint64_t bits, int units = 1) {
    for (; units > 0; --units, bits >>= 16) out_.units.push_back(static_cast<uint16_t>(bits));
  }
  void put_offset(const Item& item, int units) {
    fixups_.push_back({item.opcode, item.index, instruction_pc_, pc(), units == 2});
    put(0, units);
  }

  void write_item(const Item& item) {
    const Candidates& candidates = kCandidates[static_cast<size_t>(item.opcode)];
    instruction_pc_ = pc();
    for (uint32_t i = 0; i < candidates.count; ++i) {
      if (try_encoding(item, candidates.bytes[i])) return;
    }
    options_.standard ? write_far_branch(item) : write_extended(item);
  }

  // Only a goto reaches far, so the opposite condition branches over one.
  void write_far_branch(const Item& item) {
    HEXART_CHECK(is_between(item.opcode, Opcode::IfEq, Opcode::IfLez));
    const Opcode opposite = Opcode::IfEq + ((item.opcode - Opcode::IfEq) ^ 1);
    put(kCandidates[static_cast<size_t>(opposite)].bytes[0] | item.a << 8 | item.b << 12);
    put(length_of(Format::k21t) + length_of(Format::k30t));
    write_item({Opcode::Goto, 0, 0, 0, item.index, item.line, 0});
  }

  bool try_encoding(const Item& item, uint8_t byte) {
    const uint32_t a = item.a;
    const uint32_t b = item.b;
    const uint32_t c = item.c;
    const int64_t literal = item.literal;
    // If the operands fit, writes the first unit with `high` in its high byte, and `units` more that hold `rest`.
    const auto encode = [&](bool fits, uint64_t high, uint64_t rest = 0, int units = 0) {
      if (!fits) return false;
      put(byte | high << 8);
      put(rest, units);
      return true;
    };
    const auto encode_branch = [&](bool fits, uint32_t high, int units) {
      if (!encode(fits && (units == 2 || !far_branches_), high)) return false;
      put_offset(item, units);
      return true;
    };
    const bool nibbles = (a | b) < 16;
    const int shift = item.opcode == Opcode::ConstWide ? 48 : 16;

    switch (const Format format = kEncodings[byte].format) {
      case Format::k10x:
      case Format::k11x: return encode(a < 256, a);
      case Format::k12x: return encode(nibbles, a | b << 4);
      case Format::k12a: return encode(a == b && (a | c) < 16, a | c << 4);
      case Format::k11n: return encode(a < 16 && fits_signed(literal, 4), a | literal << 4);
      case Format::k10t: {
        // Only the way back is known by now. Translated code goes without, since saved profiles name its pcs.
        if (!options_.standard || far_branches_ || source_.labels_[item.index] >= pcs_.size() - 1) return false;
        const auto offset = static_cast<int32_t>(pc_of(Label{item.index}) - instruction_pc_);
        return encode(fits_signed(offset, 8), offset & 0xff);
      }
      case Format::k20t:
      case Format::k21t: return encode_branch(a < 256, a, 1);
      case Format::k22t: return encode_branch(nibbles, a | b << 4, 1);
      case Format::k30t:
      case Format::k31t: return encode_branch(a < 256, a, 2);
      case Format::k22x: return encode(a < 256, a, b, 1);
      case Format::k32x: return encode(true, 0, a | b << 16, 2);
      case Format::k23x: return encode((a | b | c) < 256, a, b | c << 8, 1);
      case Format::k21s: return encode(a < 256 && fits_signed(literal, 16), a, literal, 1);
      case Format::k21h: return encode(a < 256 && literal == literal >> shift << shift, a, literal >> shift, 1);
      case Format::k22b: return encode((a | b) < 256 && fits_signed(literal, 8), a, b | literal << 8, 1);
      case Format::k22s: return encode(nibbles && fits_signed(literal, 16), a | b << 4, literal, 1);
      case Format::k31i: return encode(a < 256 && fits_signed(literal, 32), a, literal, 2);
      case Format::k51l: return encode(a < 256, a, literal, 4);
      case Format::k21c: return encode(a < 256 && item.index <= UINT16_MAX, a, item.index, 1);
      case Format::k22c: return encode(nibbles && item.index <= UINT16_MAX, a | b << 4, item.index, 1);
      case Format::k31c: return encode(a < 256, a, item.index, 2);
      case Format::k35c:
      case Format::k45cc: {
        uint64_t packed = 0;
        bool fits = b <= 5 && item.index <= UINT16_MAX;
        for (uint32_t i = 0; fits && i < b; ++i) {
          fits = arguments_of(item)[i] < 16;
          packed |= arguments_of(item)[i] << (4 * i);
        }
        return encode(fits, b << 4 | packed >> 16, item.index | (packed & 0xffff) << 16 | uint64_t{c} << 32,
                      static_cast<int>(length_of(format)) - 1);
      }
      case Format::k3rc:
      case Format::k4rcc: {
        const std::span<const uint16_t> list = arguments_of(item);
        bool fits = b > 0 && b < 256 && item.index <= UINT16_MAX;
        for (uint32_t i = 1; fits && i < b; ++i) fits = list[i] == list[0] + i;
        return fits && encode(true, b, item.index | uint64_t{list[0]} << 16 | uint64_t{c} << 32,
                              static_cast<int>(length_of(format)) - 1);
      }
      default: return false;
    }
  }

  void write_extended(const Item& item) {
    const OpcodeInfo& info = info_of(item.opcode);
    put(kExtendedPrefix | static_cast<uint32_t>(item.opcode) << 8);
    if (info.a != Operand::none) put(item.a);
    if (info.b != Operand::none) put(item.b);
    if (info.c != Operand::none) put(item.c);
    if (info.index_kind != IndexKind::none) put(item.index, 2);
    if (info.has_literal()) put(item.literal, item.opcode == Opcode::ConstWide ? 4 : 2);
    if (info.is_branch() || info.has_payload()) put_offset(item, 2);
    if (info.has_proto()) put(item.c);
    if (info.has_arguments()) {
      put(item.b);
      for (const uint16_t reg : arguments_of(item)) put(reg);
    }
  }

  bool resolve_offsets() {
    for (const Fixup& fixup : fixups_) {
      const uint32_t target = info_of(fixup.opcode).has_payload() ? write_payload(fixup) : pc_of(Label{fixup.index});
      const auto offset = static_cast<int32_t>(target - fixup.instruction_pc);
      if (!fixup.is_wide && !fits_signed(offset, 16)) return false;
      out_.units[fixup.offset_pc] = static_cast<uint16_t>(offset);
      if (fixup.is_wide) out_.units[fixup.offset_pc + 1] = static_cast<uint16_t>(offset >> 16);
    }
    return true;
  }

  uint32_t write_payload(const Fixup& user) {
    if (pc() % 2 != 0) put(0);
    const uint32_t start = pc();
    const Payload& payload = source_.payloads_[user.index];
    if (user.opcode == Opcode::FillArrayData) {
      const std::vector<uint8_t>& bytes = payload.bytes;
      put(kArrayDataPayload);
      put(payload.element_size);
      put(bytes.size() / payload.element_size, 2);
      for (size_t i = 0; i < bytes.size(); i += 2) put(bytes[i] | (i + 1 < bytes.size() ? bytes[i + 1] << 8 : 0));
      return start;
    }
    const bool packed = user.opcode == Opcode::PackedSwitch;
    put(packed ? kPackedSwitchPayload : kSparseSwitchPayload);
    put(payload.cases.size());
    for (size_t i = 0; i < (packed ? 1 : payload.cases.size()); ++i) put(payload.cases[i].key, 2);
    for (const SwitchCase& entry : payload.cases) put(pc_of(entry.target) - user.instruction_pc, 2);
    return start;
  }

  // Sweeps over the ends of all ranges, to cut them into disjoint ones.
  void write_tries() {
    std::vector<std::pair<uint32_t, uint32_t>> events;  // A pc, and the catch that starts or ends there.
    for (uint32_t i = 0; i < source_.catches_.size(); ++i) {
      const uint32_t start = pc_of(source_.catches_[i].start);
      const uint32_t end = pc_of(source_.catches_[i].end);
      if (start < end) events.insert(events.end(), {{start, i}, {end, i}});
    }
    std::sort(events.begin(), events.end());
    std::vector<uint32_t> active;
    for (size_t i = 0; i < events.size(); ++i) {
      const auto [start, number] = events[i];
      const auto position = std::lower_bound(active.begin(), active.end(), number);
      if (position != active.end() && *position == number) {
        active.erase(position);
      } else {
        active.insert(position, number);
      }
      if (!active.empty() && events[i + 1].first != start) write_try(start, events[i + 1].first, active);
    }
  }

  void write_try(uint32_t start, uint32_t end, std::span<const uint32_t> active) {
    std::vector<Handler>& handlers = out_.handlers;
    const auto first = static_cast<uint32_t>(handlers.size());
    for (const uint32_t number : active) {
      handlers.push_back({source_.catches_[number].type, pc_of(source_.catches_[number].handler)});
      if (handlers.back().catches_all()) break;
    }
    TryRange range{start, end, first, static_cast<uint32_t>(handlers.size()) - first};
    if (!out_.tries.empty()) {
      TryRange& previous = out_.tries.back();
      const auto begin = handlers.begin();
      if (std::equal(begin + previous.first_handler, begin + first, begin + first, handlers.end())) {
        handlers.resize(first);
        range.first_handler = previous.first_handler;
        if (previous.end == start) {
          previous.end = end;
          return;
        }
      }
    }
    out_.tries.push_back(range);
  }

  const CodeAssembler& source_;
  const FinishOptions& options_;
  const bool far_branches_;
  OwnedCode out_;
  uint32_t instruction_pc_ = 0;
  std::vector<uint32_t> pcs_;  // Of each item, and of the end.
  std::vector<Fixup> fixups_;
};

CodeAssembler::CodeAssembler(uint32_t local_count, uint32_t in_count) : local_count_(local_count), in_count_(in_count) {
  HEXART_CHECK(local_count + in_count <= UINT16_MAX);
  constexpr size_t kUsualInstructions = 16;
  items_.reserve(kUsualInstructions);
}

Label CodeAssembler::new_label() {
  labels_.push_back(kUnbound);
  return {static_cast<uint32_t>(labels_.size()) - 1};
}

void CodeAssembler::bind(Label label) { labels_[label.id] = instruction_count(); }

void CodeAssembler::add(Opcode opcode, uint32_t a, uint32_t b, uint32_t c, uint32_t index, int64_t literal) {
  items_.push_back(
      {opcode, static_cast<uint16_t>(a), static_cast<uint16_t>(b), static_cast<uint16_t>(c), index, line_, literal});
}

void CodeAssembler::emit(Opcode opcode, uint32_t a, uint32_t b, uint32_t c) { add(opcode, a, b, c, 0, 0); }

void CodeAssembler::emit_const(uint32_t a, int32_t bits) { add(Opcode::Const, a, 0, 0, 0, bits); }

void CodeAssembler::emit_const_wide(uint32_t a, int64_t bits) { add(Opcode::ConstWide, a, 0, 0, 0, bits); }

void CodeAssembler::emit_literal(Opcode opcode, uint32_t a, uint32_t b, int32_t literal) {
  add(opcode, a, b, 0, 0, literal);
}

void CodeAssembler::emit_indexed(Opcode opcode, uint32_t index, uint32_t a, uint32_t b) {
  add(opcode, a, b, 0, index, 0);
}

void CodeAssembler::emit_call(Opcode opcode, uint32_t index, std::span<const uint16_t> arguments, uint32_t proto) {
  add(opcode, 0, static_cast<uint32_t>(arguments.size()), proto, index, static_cast<int64_t>(arguments_.size()));
  arguments_.insert(arguments_.end(), arguments.begin(), arguments.end());
}

void CodeAssembler::emit_call(Opcode opcode, uint32_t index, std::initializer_list<uint32_t> arguments,
                              uint32_t proto) {
  emit_call(opcode, index, std::vector<uint16_t>(arguments.begin(), arguments.end()), proto);
}

void CodeAssembler::emit_branch(Opcode opcode, Label target, uint32_t a, uint32_t b) {
  add(opcode, a, b, 0, target.id, 0);
}

void CodeAssembler::emit_switch(uint32_t a, std::span<const SwitchCase> cases) {
  add(is_dense(cases) ? Opcode::PackedSwitch : Opcode::SparseSwitch, a, 0, 0, static_cast<uint32_t>(payloads_.size()),
      0);
  payloads_.emplace_back().cases.assign(cases.begin(), cases.end());
}

void CodeAssembler::emit_fill_array_data(uint32_t a, uint32_t element_size, std::span<const uint8_t> bytes) {
  add(Opcode::FillArrayData, a, 0, 0, static_cast<uint32_t>(payloads_.size()), 0);
  payloads_.push_back({{}, {bytes.begin(), bytes.end()}, element_size});
}

void CodeAssembler::add_handler(Label start, Label end, uint32_t type, Label handler) {
  catches_.push_back({start, end, handler, type});
}

void CodeAssembler::retarget_last(uint32_t a) {
  HEXART_CHECK(info_of(items_.back().opcode).defines_a());
  items_.back().a = static_cast<uint16_t>(a);
}

void CodeAssembler::renumber(FunctionRef<uint32_t(IndexKind kind, uint32_t index)> new_index) {
  for (Item& item : items_) {
    const OpcodeInfo& info = info_of(item.opcode);
    if (info.index_kind != IndexKind::none) item.index = new_index(info.index_kind, item.index);
    if (info.has_proto()) item.c = static_cast<uint16_t>(new_index(IndexKind::proto, item.c));
  }
  for (Catch& entry : catches_) {
    if (entry.type != Handler::kCatchAll) entry.type = new_index(IndexKind::type, entry.type);
  }
}

OwnedCode CodeAssembler::finish(const FinishOptions& options) const {
  std::optional<OwnedCode> code = Writer(*this, options, false).write();
  if (!code) code = Writer(*this, options, true).write();
  return std::move(*code);
}

}  // namespace hexart::dex
