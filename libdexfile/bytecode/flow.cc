#include "libdexfile/bytecode/flow.h"

#include <algorithm>
#include <utility>

#include "libdexfile/base/check.h"
#include "libdexfile/debug_info.h"
#include "libdexfile/descriptor.h"

namespace hexart::dex {
namespace {

bool contains(const uint64_t* set, uint32_t reg) { return ((set[reg / 64] >> (reg % 64)) & 1) != 0; }
void insert(uint64_t* set, uint32_t reg) { set[reg / 64] |= uint64_t{1} << (reg % 64); }

// What a run of instructions up to the end of a block does to liveness.
class Summary {
 public:
  static constexpr uint32_t kSets = 3;

  // `storage` is kSets sets of zeros.
  Summary(uint64_t* storage, uint32_t words)
      : read_(storage), written_(storage + words), written_last_(written_ + words), words_(words) {}

  void add_reads(const MethodFlow& flow, const Instruction& instruction, bool with_operands = true) {
    const auto read = [&](uint32_t reg) {
      if (!contains(written_, reg)) insert(read_, reg);
    };
    if (with_operands) instruction.for_each_use(read);
    std::ranges::for_each(flow.kept_at(instruction.pc), read);
  }

  void add_writes(const Instruction& instruction, const MethodFlow::Block& block) {
    if (!instruction.info().defines_a()) return;
    uint64_t* set = instruction.pc == block.last_pc ? written_last_ : written_;
    insert(set, instruction.a);
    if (is_wide(instruction.info().a)) insert(set, instruction.a + 1);
  }

  void add(const MethodFlow& flow, uint32_t start_pc, const MethodFlow::Block& block) {
    for (const Instruction& instruction : flow.code().instructions(start_pc, block.end_pc)) {
      add_reads(flow, instruction);
      add_writes(instruction, block);
    }
  }

  // Computes what is live before the run, given what is live into each block. Says whether `live` changed.
  bool apply(const MethodFlow::Block& block, const uint64_t* live_in, uint64_t* live) const {
    bool changed = false;
    for (uint32_t word = 0; word < words_; ++word) {
      uint64_t bits = 0;
      for (const size_t successor : block.successors) bits |= live_in[successor * words_ + word];
      bits &= ~written_last_[word];
      for (const size_t handler : block.handlers) bits |= live_in[handler * words_ + word];
      bits = (bits & ~written_[word]) | read_[word];
      changed |= bits != std::exchange(live[word], bits);
    }
    return changed;
  }

 private:
  uint64_t* read_;          // Before any write.
  uint64_t* written_;       // By all but the block's last instruction.
  uint64_t* written_last_;  // Not yet done when that instruction throws.
  uint32_t words_;
};

// Verified code never reads half of a wide value that was overwritten, so the stale half needs no attention.
void apply_to_kinds(const Instruction& instruction, RegisterKind* kinds) {
  const OpcodeInfo& info = instruction.info();
  if (!info.defines_a()) return;
  RegisterKind& kind = kinds[instruction.a];
  if (is_wide(info.a)) {
    kind = RegisterKind::wide_low;
    kinds[instruction.a + 1] = RegisterKind::wide_high;
  } else if (instruction.opcode == Opcode::Move || instruction.opcode == Opcode::MoveObject) {
    kind = kinds[instruction.b];
  } else if (instruction.opcode == Opcode::Const && instruction.literal == 0) {
    kind = RegisterKind::zero;
  } else {
    kind = info.a == Operand::ref ? RegisterKind::reference : RegisterKind::narrow;
  }
}

// What a register holds where paths meet, whether or not it is read again. `dead` stands for a conflict.
RegisterKind meet(RegisterKind a, RegisterKind b) {
  if (a > b) std::swap(a, b);
  return a == b || (a == RegisterKind::zero && b <= RegisterKind::reference) ? b : RegisterKind::dead;
}

bool holds(const LocalVariable& local, std::span<const RegisterKind> kinds) {
  const char type = local.descriptor[0];
  if (local.reg >= kinds.size() || register_width(type) > kinds.size() - local.reg) return false;
  const RegisterKind kind = kinds[local.reg];
  if (is_wide_type(type)) return kind == RegisterKind::wide_low && kinds[local.reg + 1] == RegisterKind::wide_high;
  return kind == RegisterKind::zero ||
         kind == (is_reference_type(type) ? RegisterKind::reference : RegisterKind::narrow);
}

}  // namespace

void MethodFlow::apply(const Instruction& instruction, RegisterKind* kinds) const {
  apply_to_kinds(instruction, kinds);
  if (!kept_.empty() && kept_[instruction.pc].defines_null) kinds[instruction.a] = RegisterKind::reference;
}

class MethodFlow::Builder {
 public:
  explicit Builder(MethodFlow& flow) : flow_(flow), code_(flow.code_), marks_(code_.size() + 1) {}

  void find_blocks() {
    mark_reachable();
    for (uint32_t pc = 0; pc < code_.size(); ++pc) {
      if (marks_[pc].starts_block) {
        marks_[pc].block = static_cast<uint32_t>(flow_.blocks_.size());
        flow_.blocks_.push_back({pc, pc, pc, {}, {}});
      }
      if (marks_[pc].reached) flow_.blocks_.back().last_pc = pc;
    }
  }

  void link_blocks() {
    std::vector<uint32_t>& edges = flow_.edges_;
    edges.reserve(edge_bound_ + flow_.blocks_.size());  // The blocks keep views of it.
    const auto since = [&](size_t start) { return std::span<const uint32_t>(edges).subspan(start); };
    for (Block& block : flow_.blocks_) {
      const Instruction last = code_.at(block.last_pc);
      block.end_pc = last.next_pc();
      size_t start = edges.size();
      if (last.info().can_continue()) edges.push_back(marks_[block.end_pc].block);
      last.for_each_target([&](uint32_t pc) { edges.push_back(marks_[pc].block); });
      block.successors = since(start);
      start = edges.size();
      for (const Handler& handler : handlers_of(last)) {
        edges.push_back(marks_[handler.pc].block);
        flow_.blocks_[edges.back()].is_handler = true;
      }
      block.handlers = since(start);
    }
  }

  void order_blocks() {
    enum class State : uint8_t { unseen, open, done };
    std::vector<State> states(flow_.blocks_.size());
    std::vector<std::pair<uint32_t, size_t>> stack;  // A block, and how many of its edges are left.
    const auto open = [&](uint32_t number) {
      states[number] = State::open;
      stack.emplace_back(number, flow_.blocks_[number].successors.size() + flow_.blocks_[number].handlers.size());
    };
    flow_.order_.reserve(states.size());
    open(0);
    while (!stack.empty()) {
      auto& [number, left] = stack.back();
      if (left == 0) {
        states[number] = State::done;
        flow_.order_.push_back(number);
        stack.pop_back();
        continue;
      }
      // The edge that is walked last comes first in the order: the fall-through.
      const Block& block = flow_.blocks_[number];
      const size_t normal = block.successors.size();
      const uint32_t next = --left < normal ? block.successors[left] : block.handlers[left - normal];
      if (states[next] == State::open) flow_.blocks_[next].is_loop_header = true;
      if (states[next] == State::unseen) open(next);
    }
    std::reverse(flow_.order_.begin(), flow_.order_.end());
  }

  void keep_for_debugger(std::span<const LocalVariable> locals, std::string_view descriptor, bool is_static) {
    const std::vector<RegisterKind> entry = entry_kinds(descriptor, is_static);
    const std::vector<uint16_t> arguments = unassigned_arguments(entry);
    std::vector<std::vector<RegisterKind>> kinds_in = certain_kinds(entry);
    flow_.kept_.resize(code_.size());
    for (size_t i = 0; i < kinds_in.size(); ++i) {
      for (const Instruction& instruction : code_.instructions(flow_.blocks_[i].start_pc, flow_.blocks_[i].end_pc)) {
        flow_.kept_[instruction.pc].registers = arguments;
        keep_at(instruction, locals, kinds_in[i]);
      }
    }
  }

  void compute_liveness() {
    const uint32_t words = flow_.words_per_set_;
    const std::vector<Block>& blocks = flow_.blocks_;
    std::vector<uint64_t> storage(blocks.size() * Summary::kSets * words);
    const auto summary = [&](size_t block) { return Summary(storage.data() + block * Summary::kSets * words, words); };
    for (size_t i = 0; i < blocks.size(); ++i) summary(i).add(flow_, blocks[i].start_pc, blocks[i]);

    flow_.live_in_.resize(blocks.size() * words);
    uint64_t* live_in = flow_.live_in_.data();
    for (bool again = true; again;) {
      again = false;
      for (size_t i = blocks.size(); i-- > 0;) {
        const size_t block = flow_.order_[i];
        again |= summary(block).apply(blocks[block], live_in, live_in + block * words) && blocks[block].is_loop_header;
      }
    }
  }

  void compute_kinds(std::string_view descriptor, bool is_static) {
    const size_t registers = code_.register_count;
    flow_.kinds_in_.resize(flow_.blocks_.size() * registers);
    std::vector<RegisterKind> kinds = entry_kinds(descriptor, is_static);
    std::vector<uint8_t> pending(flow_.blocks_.size());
    bool again = false;
    // A live register has the same kind on every path, but for zero and for a zero that was taken for null too soon. So
    // a kind changes three times at most.
    const auto merge_into = [&](uint32_t block) {
      RegisterKind* known = flow_.kinds_in_.data() + block * registers;
      for (uint32_t word = 0; word < flow_.words_per_set_; ++word) {
        for (uint64_t bits = flow_.live_in_[size_t{block} * flow_.words_per_set_ + word]; bits != 0; bits &= bits - 1) {
          const uint32_t reg = word * 64 + __builtin_ctzll(bits);
          const bool is_not_null = known[reg] == RegisterKind::reference && kinds[reg] == RegisterKind::narrow;
          if (!is_not_null && (known[reg] > RegisterKind::zero || kinds[reg] <= known[reg])) continue;
          known[reg] = kinds[reg];
          pending[block] = 1;
          again |= flow_.blocks_[block].is_loop_header;
        }
      }
    };
    merge_into(0);
    std::fill(pending.begin(), pending.end(), 1);
    do {
      again = false;
      for (const uint32_t number : flow_.order_) {
        if (std::exchange(pending[number], 0) == 0) continue;
        const Block& block = flow_.blocks_[number];
        std::copy_n(flow_.kinds_in_.data() + number * registers, registers, kinds.data());
        for (const Instruction& instruction : code_.instructions(block.start_pc, block.end_pc)) {
          if (instruction.pc == block.last_pc) std::for_each(block.handlers.begin(), block.handlers.end(), merge_into);
          flow_.apply(instruction, kinds.data());
        }
        std::for_each(block.successors.begin(), block.successors.end(), merge_into);
      }
    } while (again);
  }

 private:
  struct Mark {
    uint32_t block : 30 = 0;
    bool reached : 1 = false;
    bool starts_block : 1 = false;
  };

  std::span<const Handler> handlers_of(const Instruction& instruction) const {
    if (code_.tries.empty() || !instruction.info().can_throw()) return {};
    return code_.handlers_at(instruction.pc);
  }

  void mark_reachable() {
    std::vector<uint32_t> work;
    const auto start_block = [&](uint32_t pc) {
      if (!marks_[pc].starts_block) work.push_back(pc);
      marks_[pc].starts_block = true;
      ++edge_bound_;
    };
    start_block(0);
    while (!work.empty()) {
      uint32_t pc = work.back();
      work.pop_back();
      while (!marks_[pc].reached) {
        HEXART_CHECK(pc < code_.size());
        marks_[pc].reached = true;
        const Instruction instruction = code_.at(pc);
        const std::span<const Handler> handlers = handlers_of(instruction);
        for (const Handler& handler : handlers) start_block(handler.pc);
        instruction.for_each_target(start_block);
        const OpcodeInfo& info = instruction.info();
        if (!info.can_continue()) break;
        pc = instruction.next_pc();
        if (info.is_branch() || info.is_switch() || !handlers.empty()) start_block(pc);
      }
    }
  }

  std::vector<uint16_t> unassigned_arguments(std::vector<RegisterKind> kinds) const {
    for (const Instruction& instruction : code_.instructions()) {
      if (!instruction.info().defines_a()) continue;
      kinds[instruction.a] = kinds[instruction.a + (is_wide(instruction.info().a) ? 1 : 0)] = RegisterKind::dead;
    }
    std::vector<uint16_t> arguments;
    for (uint32_t reg = code_.first_in(); reg < kinds.size(); ++reg) {
      const bool is_half = (kinds[reg] == RegisterKind::wide_low && kinds[reg + 1] == RegisterKind::dead) ||
                           (kinds[reg] == RegisterKind::wide_high && kinds[reg - 1] == RegisterKind::dead);
      if (kinds[reg] != RegisterKind::dead && !is_half) arguments.push_back(static_cast<uint16_t>(reg));
    }
    return arguments;
  }

  // By block: what each register holds on every path to its start.
  std::vector<std::vector<RegisterKind>> certain_kinds(const std::vector<RegisterKind>& entry) const {
    std::vector<std::vector<RegisterKind>> kinds_in(flow_.blocks_.size());
    kinds_in[0] = entry;
    for (bool again = true; std::exchange(again, false);) {
      for (const uint32_t number : flow_.order_) {
        const Block& block = flow_.blocks_[number];
        std::vector<RegisterKind> kinds = kinds_in[number];
        const auto merge_into = [&](uint32_t next) {
          std::vector<RegisterKind> merged = kinds;
          std::ranges::transform(kinds_in[next], kinds, merged.begin(), meet);
          again |= merged != kinds_in[next] && flow_.blocks_[next].is_loop_header;
          kinds_in[next] = std::move(merged);
        };
        for (const Instruction& instruction : code_.instructions(block.start_pc, block.end_pc)) {
          if (instruction.pc == block.last_pc) std::ranges::for_each(block.handlers, merge_into);
          apply_to_kinds(instruction, kinds.data());
        }
        std::ranges::for_each(block.successors, merge_into);
      }
    }
    return kinds_in;
  }

  // Moves `kinds` past the instruction.
  void keep_at(const Instruction& instruction, std::span<const LocalVariable> locals, std::span<RegisterKind> kinds) {
    Kept& kept = flow_.kept_[instruction.pc];
    const auto keep = [&](uint32_t reg) { kept.registers.push_back(static_cast<uint16_t>(reg)); };
    const auto covers = [](const LocalVariable& local, uint32_t pc) { return local.start <= pc && pc < local.end; };
    if (instruction.info().is_invoke()) instruction.for_each_use(keep);
    for (const LocalVariable& local : locals) {
      if (!covers(local, instruction.pc) || !holds(local, kinds)) continue;
      for (uint32_t i = 0; i < register_width(local.descriptor[0]); ++i) keep(local.reg + i);
    }
    apply_to_kinds(instruction, kinds.data());
    kept.defines_null = instruction.info().defines_a() && kinds[instruction.a] == RegisterKind::zero &&
                        std::ranges::any_of(locals, [&](const LocalVariable& local) {
                          return local.reg == instruction.a && covers(local, instruction.next_pc()) &&
                                 is_reference_type(local.descriptor[0]);
                        });
  }

  std::vector<RegisterKind> entry_kinds(std::string_view descriptor, bool is_static) const {
    std::vector<RegisterKind> kinds(code_.first_in());
    kinds.reserve(code_.register_count);
    if (!is_static) kinds.push_back(RegisterKind::reference);
    for (const std::string_view parameter : Parameters(descriptor)) {
      if (is_wide_type(parameter[0])) {
        kinds.insert(kinds.end(), {RegisterKind::wide_low, RegisterKind::wide_high});
      } else {
        kinds.push_back(is_reference_type(parameter[0]) ? RegisterKind::reference : RegisterKind::narrow);
      }
    }
    HEXART_CHECK(kinds.size() == code_.register_count);
    return kinds;
  }

  MethodFlow& flow_;
  const Code& code_;
  std::vector<Mark> marks_;  // By pc.
  size_t edge_bound_ = 0;    // All edges but those that fall into a branch target.
};

MethodFlow::MethodFlow(const Code& code, std::string_view descriptor, bool is_static,
                       const std::vector<LocalVariable>* locals)
    : code_(code), words_per_set_((code.register_count + 63) / 64) {
  Builder builder(*this);
  builder.find_blocks();
  builder.link_blocks();
  builder.order_blocks();
  if (locals != nullptr) builder.keep_for_debugger(*locals, descriptor, is_static);
  builder.compute_liveness();
  builder.compute_kinds(descriptor, is_static);
}

uint32_t MethodFlow::block_at(uint32_t pc) const {
  const auto block =
      std::partition_point(blocks_.begin(), blocks_.end(), [&](const Block& b) { return b.end_pc <= pc; });
  return block == blocks_.end() || pc < block->start_pc ? kNoBlock : static_cast<uint32_t>(block - blocks_.begin());
}

std::vector<RegisterKind> MethodFlow::kinds_at(uint32_t pc) const { return live_kinds(pc, true); }

std::vector<RegisterKind> MethodFlow::kinds_across(uint32_t pc) const { return live_kinds(pc, false); }

std::vector<RegisterKind> MethodFlow::live_kinds(uint32_t pc, bool with_operands) const {
  const uint32_t number = block_at(pc);
  HEXART_CHECK(number != kNoBlock);
  const Block& block = blocks_[number];
  const RegisterKind* at_start = kinds_in_.data() + size_t{number} * code_.register_count;
  std::vector<RegisterKind> kinds(at_start, at_start + code_.register_count);
  if (pc == block.start_pc && with_operands) return kinds;
  for (const Instruction& instruction : code_.instructions(block.start_pc, pc)) apply(instruction, kinds.data());

  std::vector<uint64_t> storage(size_t{Summary::kSets + 1} * words_per_set_);
  uint64_t* live = storage.data();
  Summary summary(live + words_per_set_, words_per_set_);
  const Instruction first = code_.at(pc);
  summary.add_reads(*this, first, with_operands);
  summary.add_writes(first, block);
  summary.add(*this, first.next_pc(), block);
  summary.apply(block, live_in_.data(), live);
  for (uint32_t reg = 0; reg < kinds.size(); ++reg) {
    if (!contains(live, reg)) kinds[reg] = RegisterKind::dead;
  }
  return kinds;
}

}  // namespace hexart::dex
