#include "compiler/build/method_shape.h"

#include <algorithm>
#include <utility>

#include "libdexfile/descriptor.h"
#include "libdexfile/pool.h"

namespace hexart::compiler {
namespace {

using dex::Opcode;

constexpr RegisterType kObject{'L'};

RegisterType merge(RegisterType a, RegisterType b) {
  if (a == b) return a;
  if (b.letter == RegisterType::kNarrowConstant || b.letter == RegisterType::kWideConstant) std::swap(a, b);
  const bool b_is_wide = byte_size(b.ir_type()) == 8;
  if (a.letter == RegisterType::kNarrowConstant) return b_is_wide ? RegisterType{} : b;
  if (a.letter == RegisterType::kWideConstant) return b_is_wide ? b : RegisterType{};
  return a.is_reference() && b.is_reference() ? kObject : RegisterType{};
}

RegisterType type_of(dex::Operand operand) {
  switch (operand) {
    case dex::Operand::narrow: return {RegisterType::kNarrowConstant};
    case dex::Operand::wide: return {RegisterType::kWideConstant};
    case dex::Operand::ref: return kObject;
    case dex::Operand::f32: return {'F'};
    case dex::Operand::i64: return {'J'};
    case dex::Operand::f64: return {'D'};
    default: return {'I'};
  }
}

RegisterType type_of_name(std::string_view name) { return name[0] == '[' ? RegisterType::of(name) : kObject; }

// The type that an instruction gives to its register A.
RegisterType defined_type(const dex::Instruction& instruction, const dex::Instruction* previous,
                          std::span<const RegisterType> types, const dex::Pool& pool) {
  const Opcode opcode = instruction.opcode;
  const RegisterType declared = type_of(instruction.info().a);
  if (is_between(opcode, Opcode::Move, Opcode::MoveObject)) return types[instruction.b];
  if (is_between(opcode, Opcode::MoveResult, Opcode::MoveResultObject)) {
    if (!previous->info().is_invoke()) return type_of_name(pool.type(previous->index).name);
    return RegisterType::of(dex::return_type(dex::call_descriptor(pool, *previous)));
  }
  if (is_between(opcode, Opcode::Aget, Opcode::AgetObject)) {
    const RegisterType array = types[instruction.b];
    // The elements of null fit any use, as constants do.
    if (array.letter == RegisterType::kNarrowConstant && opcode == Opcode::AgetObject) return array;
    return array.dimensions == 0 ? declared : RegisterType{array.letter, static_cast<uint8_t>(array.dimensions - 1)};
  }
  if (opcode == Opcode::NewArray) return type_of_name(pool.type(instruction.index).name);
  if (declared.letter == 'I') return declared;
  switch (instruction.info().index_kind) {
    case dex::IndexKind::field: return RegisterType::of(pool.field(instruction.index).descriptor);
    case dex::IndexKind::dynamic: return RegisterType::of(pool.dynamic(instruction.index).descriptor);
    default: return declared;
  }
}

bool is_array_access(Opcode opcode) {
  return is_between(opcode, Opcode::Aget, Opcode::AputShort) || opcode == Opcode::AgetByteOrBoolean ||
         opcode == Opcode::AputByteOrBoolean;
}

}  // namespace

RegisterType RegisterType::of(std::string_view descriptor) {
  const size_t dimensions = descriptor.find_first_not_of('[');
  const char letter = descriptor[dimensions];
  const bool is_small_integer = letter == 'Z' || letter == 'B' || letter == 'C' || letter == 'S';
  return {dimensions == 0 && is_small_integer ? 'I' : letter, static_cast<uint8_t>(dimensions)};
}

Type RegisterType::ir_type() const {
  if (is_reference()) return Type::Ref;
  switch (letter) {
    case kUnusable: return Type::Void;
    case kWideConstant:
    case 'J': return Type::I64;
    case 'F': return Type::F32;
    case 'D': return Type::F64;
    default: return Type::I32;
  }
}

MethodShape::MethodShape(const dex::MethodFlow& flow, const dex::Pool& pool, std::string_view descriptor,
                         bool is_static, uint32_t osr_pc)
    : flow_(flow), registers_(flow.code().register_count) {
  decode();
  if (osr_pc != kNoOsr) {
    osr_header_ = flow.block_at(osr_pc);
    blocks_.push_back({.source = osr_header_});
    flow_positions_.resize(flow.blocks().size());
    uint32_t position = 0;
    for (const uint32_t block : flow.reverse_postorder()) flow_positions_[block] = position++;
  }
  order_blocks();
  find_loops();
  infer_types(pool, descriptor, is_static);
}

uint32_t MethodShape::edge_target(uint32_t from, uint32_t to) const {
  const uint32_t osr_entry = block_count() - 1;
  const bool enters_osr_loop = to == osr_header_ && from != osr_entry && flow_positions_[from] < flow_positions_[to];
  return enters_osr_loop ? osr_entry : to;
}

template <typename Visit>
void MethodShape::for_each_successor(uint32_t block, Visit visit) const {
  if (blocks_[block].instructions.empty()) return visit(osr_header_);
  for (const uint32_t next : flow_.blocks()[block].handlers) visit(edge_target(block, next));
  for (const uint32_t next : flow_.blocks()[block].successors) visit(edge_target(block, next));
}

void MethodShape::decode() {
  std::vector<size_t> ends;
  instructions_.reserve(flow_.code().size() / 2 + 2);
  for (const dex::MethodFlow::Block& block : flow_.blocks()) {
    for (const dex::Instruction& instruction : flow_.code().instructions(block.start_pc, block.end_pc)) {
      instructions_.push_back(instruction);
    }
    ends.push_back(instructions_.size());
  }
  size_t start = 0;
  blocks_.reserve(ends.size() + 1);
  for (const size_t end : ends) {
    blocks_.push_back({.source = block_count(), .instructions = std::span(instructions_).subspan(start, end - start)});
    start = end;
  }
  elements_.resize(instructions_.size());
}

void MethodShape::order_blocks() {
  if (osr_header_ == kNoOsr) {
    order_.assign(flow_.reverse_postorder().begin(), flow_.reverse_postorder().end());
  } else {
    struct Step {
      uint32_t block;
      bool is_finished;
    };
    std::vector<bool> seen(block_count());
    std::vector<Step> stack = {{block_count() - 1, false}};
    while (!stack.empty()) {
      const Step step = stack.back();
      stack.pop_back();
      if (step.is_finished) order_.push_back(step.block);
      if (seen[step.block]) continue;
      seen[step.block] = true;
      stack.push_back({step.block, true});
      for_each_successor(step.block, [&](uint32_t next) { stack.push_back({next, false}); });
    }
    std::reverse(order_.begin(), order_.end());
  }
  for (uint32_t position = 0; position < order_.size(); ++position) blocks_[order_[position]].position = position;
}

void MethodShape::find_loops() {
  bool has_loops = false;
  for (const uint32_t block : order_) {
    for_each_successor(block, [&](uint32_t next) {
      if (blocks_[next].position <= blocks_[block].position) has_loops = blocks_[next].is_loop_header = true;
    });
  }
  if (!has_loops) return;

  std::vector<std::vector<uint32_t>> predecessors(block_count());
  for (const uint32_t block : order_) {
    for_each_successor(block, [&](uint32_t next) { predecessors[next].push_back(block); });
  }
  std::vector<uint32_t> visited_for(block_count(), UINT32_MAX);
  std::vector<uint32_t> work;
  for (const uint32_t number : order_) {
    Block& header = blocks_[number];
    if (!header.is_loop_header) continue;
    header.assigned_in_loop.resize(registers_);
    visited_for[number] = number;
    work = {number};
    while (!work.empty() && !header.has_side_entry) {
      const uint32_t block = work.back();
      work.pop_back();
      for (const dex::Instruction& instruction : blocks_[block].instructions) {
        if (instruction.info().defines_a()) header.assigned_in_loop[instruction.a] = true;
      }
      for (const uint32_t previous : predecessors[block]) {
        if (blocks_[previous].position < header.position) {
          header.has_side_entry |= block != number;
        } else if (std::exchange(visited_for[previous], number) != number) {
          work.push_back(previous);
        }
      }
    }
  }
}

void MethodShape::infer_types(const dex::Pool& pool, std::string_view descriptor, bool is_static) {
  enum class Progress : uint8_t { unreached, stale, current };
  const std::span<const dex::MethodFlow::Block> blocks = flow_.blocks();
  std::vector<Progress> progress(blocks.size(), Progress::unreached);
  std::vector<RegisterType> types(registers_);
  types_in_.resize(blocks.size() * registers_);

  bool has_stale = false;
  const auto flow_into = [&](uint32_t block) {
    RegisterType* known = types_in_.data() + size_t{block} * registers_;
    bool changed = progress[block] == Progress::unreached;
    if (changed) std::copy(types.begin(), types.end(), known);
    for (uint32_t reg = 0; reg < registers_; ++reg) {
      if (known[reg] == types[reg] || !flow_.is_live_in(block, reg)) continue;
      const RegisterType merged = merge(known[reg], types[reg]);
      changed |= merged != std::exchange(known[reg], merged);
    }
    if (changed) progress[block] = Progress::stale;
    has_stale |= changed;
  };

  uint32_t reg = flow_.code().first_in();
  if (!is_static) types[reg++] = kObject;
  for (const std::string_view parameter : dex::Parameters(descriptor)) {
    types[reg] = RegisterType::of(parameter);
    reg += dex::register_width(parameter[0]);
  }
  flow_into(0);

  while (std::exchange(has_stale, false)) {
    for (const uint32_t block : flow_.reverse_postorder()) {
      if (progress[block] != Progress::stale) continue;
      progress[block] = Progress::current;
      std::copy_n(types_in_.data() + size_t{block} * registers_, registers_, types.begin());
      for (const dex::Instruction& instruction : blocks_[block].instructions) {
        const size_t index = &instruction - instructions_.data();
        if (instruction.pc == blocks[block].last_pc) {
          for (const uint32_t handler : blocks[block].handlers) flow_into(handler);
        }
        if (is_array_access(instruction.opcode)) elements_[index] = types[instruction.b].letter;
        if (instruction.opcode == Opcode::CheckCast) {
          types[instruction.a] = type_of_name(pool.type(instruction.index).name);
        } else if (instruction.info().defines_a()) {
          types[instruction.a] =
              defined_type(instruction, index > 0 ? &instructions_[index - 1] : nullptr, types, pool);
          if (dex::is_wide(instruction.info().a)) types[instruction.a + 1] = {};
        }
      }
      for (const uint32_t next : blocks[block].successors) flow_into(next);
    }
  }
}

}  // namespace hexart::compiler
