#include "libdexfile/classfile/jvm_code.h"

#include <fmt/core.h>

#include <algorithm>

#include "libdexfile/archive/byte_reader.h"
#include "libdexfile/descriptor.h"

namespace hexart::dex {
namespace {

using namespace jvm;

enum Mark : uint8_t { kInstruction = 1, kTarget = 2, kHandler = 4, kBoundary = 8 };

// Switch operands are aligned to 4 bytes within the method.
uint32_t switch_operands(uint32_t pc) { return (pc + 4) & ~3U; }

void decode_switch(ByteReader& reader, JvmInstruction& out) {
  reader.take(switch_operands(out.pc) - out.pc - 1);
  out.index = out.pc + reader.be32();
  int64_t count = static_cast<int32_t>(reader.be32());
  if (out.opcode == kTableswitch) count = static_cast<int32_t>(reader.be32()) - count + 1;
  if (count < 0) reader.fail();
  reader.take(static_cast<uint64_t>(count) * (out.opcode == kTableswitch ? 4 : 8));
  out.value = static_cast<int32_t>(count);
}

void decode_wide(ByteReader& reader, JvmInstruction& out) {
  out.opcode = Opcode{reader.u8()};
  out.index = reader.be16();
  if (out.opcode == kIinc) {
    out.value = static_cast<int16_t>(reader.be16());
  } else if (!out.is_load() && !out.is_store() && out.opcode != kRet) {
    reader.fail();
  }
}

class Scanner {
 public:
  Scanner(const JvmCode& code, uint32_t in_count)
      : code_(code), size_(static_cast<uint32_t>(code.bytecode.size())), in_count_(in_count), marks_(size_ + 1) {}

  Checked<JvmMethodShape> scan() && {
    if (in_count_ > code_.max_locals) return Error{"the arguments do not fit into the locals"};
    shape_.definition_counts.resize(code_.max_locals);
    std::fill_n(shape_.definition_counts.begin(), in_count_, 1);
    HEXART_TRY(scan_instructions());
    HEXART_TRY(scan_exception_table());
    HEXART_TRY(make_blocks());
    return std::move(shape_);
  }

 private:
  Checked<> scan_instructions() {
    shape_.instructions.reserve(size_ * 2 / 3 + 1);
    marks_[0] = kTarget;
    bool ok = true;
    const auto mark_target = [&](uint32_t target) {
      ok &= target < size_;
      if (ok) marks_[target] |= kTarget;
    };
    for (uint32_t pc = 0; pc < size_;) {
      const JvmInstruction& instruction = shape_.instructions.emplace_back(decode_jvm(code_.bytecode, pc));
      if (instruction.length == 0) return Error{fmt::format("bad instruction at bytecode offset {}", pc)};
      if (!note_local(instruction)) return Error{fmt::format("illegal local variable at bytecode offset {}", pc)};
      if (instruction.has_target()) mark_target(instruction.index);
      if (instruction.is_switch()) {
        for_each_case(code_.bytecode, instruction, [&](int32_t, uint32_t target) { mark_target(target); });
      }
      if (!ok) return Error{fmt::format("branch out of the method at bytecode offset {}", pc)};
      shape_.has_swap |= instruction.opcode == kSwap;
      marks_[pc] |= kInstruction;
      pc = instruction.next_pc();
      if (instruction.opcode == kJsr) marks_[pc] |= kTarget;
      if (instruction.has_target() || !instruction.falls_through()) marks_[pc] |= kBoundary;
    }
    return {};
  }

  bool note_local(const JvmInstruction& instruction) {
    const bool moves = instruction.is_load() || instruction.is_store();
    if (!moves && instruction.opcode != kIinc && instruction.opcode != kRet) return true;
    const uint32_t width = moves ? register_width(instruction.local_type()) : 1;
    if (instruction.index + width > code_.max_locals) return false;
    shape_.straddles_arguments |= width == 2 && instruction.index + 1 == in_count_;
    uint8_t& definitions = shape_.definition_counts[instruction.index];
    if (instruction.is_store() && definitions < 2) ++definitions;
    return true;
  }

  // Leaves pcs in the catches, for make_blocks to replace.
  Checked<> scan_exception_table() {
    for (ByteReader reader(code_.exception_table); reader.remaining() > 0;) {
      const JvmMethodShape::Catch entry{reader.be16(), reader.be16(), reader.be16(), reader.be16()};
      if (entry.first >= entry.end || entry.end > size_ || entry.handler >= size_) {
        return Error{"illegal range in the exception table"};
      }
      marks_[entry.first] |= kBoundary;
      marks_[entry.end] |= kBoundary;
      marks_[entry.handler] |= kHandler;
      shape_.catches.push_back(entry);
    }
    return {};
  }

  Checked<> make_blocks() {
    std::vector<JvmMethodShape::Block>& blocks = shape_.blocks;
    shape_.block_at.resize(size_ + 1);
    uint32_t position = 0;
    for (uint32_t pc = 0; pc < size_; ++pc) {
      const uint8_t mark = marks_[pc];
      if (mark == 0) continue;
      if ((mark & kInstruction) == 0) {
        return Error{fmt::format("a branch or handler names bytecode offset {}, inside an instruction", pc)};
      }
      if (mark != kInstruction) {
        shape_.block_at[pc] = static_cast<uint16_t>(blocks.size());
        blocks.push_back({position, position, (mark & kHandler) != 0,
                          (mark & kTarget) != 0 || shape_.instructions[position - 1].falls_through()});
      }
      blocks.back().end = ++position;
    }
    shape_.block_at[size_] = static_cast<uint16_t>(blocks.size());
    for (JvmMethodShape::Catch& entry : shape_.catches) {
      for (uint32_t* place : {&entry.first, &entry.end, &entry.handler}) *place = shape_.block_at[*place];
    }
    return {};
  }

  const JvmCode& code_;
  const uint32_t size_, in_count_;
  std::vector<uint8_t> marks_;  // By pc.
  JvmMethodShape shape_;
};

}  // namespace

JvmInstruction decode_jvm(std::span<const uint8_t> bytecode, uint32_t pc) {
  ByteReader reader(bytecode, pc);
  const uint8_t byte = reader.u8();
  JvmInstruction out{Opcode{byte}, pc};
  const auto fold = [&](int opcode, uint32_t index, int32_t value = 0) { out = {Opcode(opcode), pc, 0, index, value}; };
  switch (byte) {
    case kIconstM1 ... kIconst5: fold(kSipush, 0, byte - kIconst0); break;
    case kBipush: fold(kSipush, 0, static_cast<int8_t>(reader.u8())); break;
    case kSipush: out.value = static_cast<int16_t>(reader.be16()); break;
    case kIload0 ... kAload3: fold(kIload + (byte - kIload0) / 4, (byte - kIload0) % 4); break;
    case kIstore0 ... kAstore3: fold(kIstore + (byte - kIstore0) / 4, (byte - kIstore0) % 4); break;
    case kLdcW: fold(kLdc, reader.be16()); break;
    case kLdc:
    case kIload ... kAload:
    case kIstore ... kAstore:
    case kRet:
    case kNewarray: out.index = reader.u8(); break;
    case kIinc:
      out.index = reader.u8();
      out.value = static_cast<int8_t>(reader.u8());
      break;
    case kLdc2W:
    case kGetstatic ... kInvokestatic:
    case kNew:
    case kAnewarray:
    case kCheckcast:
    case kInstanceof: out.index = reader.be16(); break;
    case kInvokeinterface:
    case kInvokedynamic:
    case kMultianewarray:
      out.index = reader.be16();
      out.value = reader.u8();
      if (byte != kMultianewarray && reader.u8() != 0) reader.fail();
      break;
    case kIfeq ... kJsr:
    case kIfnull:
    case kIfnonnull: out.index = pc + static_cast<int16_t>(reader.be16()); break;
    case kGotoW:
    case kJsrW: fold(kGoto + byte - kGotoW, pc + reader.be32()); break;
    case kTableswitch:
    case kLookupswitch: decode_switch(reader, out); break;
    case kWide: decode_wide(reader, out); break;
    case kJsrW + 1 ... UINT8_MAX: reader.fail(); break;
    default: break;
  }
  if (reader.ok()) out.length = static_cast<uint32_t>(reader.position() - bytecode.data()) - pc;
  return out;
}

void for_each_case(std::span<const uint8_t> bytecode, const JvmInstruction& instruction,
                   FunctionRef<void(int32_t key, uint32_t target)> visit) {
  const bool is_table = instruction.opcode == kTableswitch;
  ByteReader reader(bytecode, switch_operands(instruction.pc) + 4);
  const uint32_t low = reader.be32();
  if (is_table) reader.be32();
  for (int32_t i = 0; i < instruction.value; ++i) {
    const auto key = static_cast<int32_t>(is_table ? low + i : reader.be32());
    visit(key, instruction.pc + reader.be32());
  }
}

Checked<JvmMethodShape> JvmMethodShape::scan(const JvmCode& code, uint32_t in_count) {
  return Scanner(code, in_count).scan();
}

}  // namespace hexart::dex
