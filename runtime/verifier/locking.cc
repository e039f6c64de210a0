#include "runtime/verifier/locking.h"

#include <algorithm>
#include <map>
#include <optional>

#include "libdexfile/bytecode/flow.h"

namespace hexart::verifier {
namespace {

using dex::Instruction;
using dex::Opcode;

constexpr uint32_t kMaxDepth = 32;

struct Locks {
  uint32_t depth = 0;
  // For each register that is known to hold a locked object, a bit for each depth at which it was locked.
  std::map<uint32_t, uint32_t> registers;

  void keep_only(uint32_t reg, uint32_t bits) {
    if ((registers[reg] &= bits) == 0) registers.erase(reg);
  }
  uint32_t bits_of(uint32_t reg) const { return registers.contains(reg) ? registers.at(reg) : 0; }
};

class LockAnalysis {
 public:
  LockAnalysis(const dex::Pool& pool, const dex::MemberDefinition& method, const dex::Code& code)
      : pool_(pool),
        code_(code),
        flow_(code, method.descriptor, method.is_static()),
        on_entry_(flow_.blocks().size()) {}

  bool run() {
    flow_to(0, {});
    while (!work_.empty() && is_balanced_) {
      const uint32_t block = work_.back();
      work_.pop_back();
      walk(flow_.blocks()[block], *on_entry_[block]);
    }
    return is_balanced_;
  }

  // After `run`.
  Locks locks_before(uint32_t pc) {
    const uint32_t block = flow_.block_at(pc);
    if (block == dex::MethodFlow::kNoBlock) return {};
    Locks locks = on_entry_[block].value_or(Locks{});
    copies_.clear();
    for (const Instruction& instruction : code_.instructions(flow_.blocks()[block].start_pc, pc))
      step(instruction, locks);
    return locks;
  }

 private:
  void step(const Instruction& instruction, Locks& locks) {
    if (instruction.opcode == Opcode::MonitorEnter) enter(instruction.a, locks);
    if (instruction.opcode == Opcode::MonitorExit) exit(instruction.a, locks);
    if (instruction.info().defines_a()) define(instruction, locks);
  }

  void flow_to(uint32_t block, const Locks& locks) {
    std::optional<Locks>& known = on_entry_[block];
    Locks merged = locks;
    if (known) {
      is_balanced_ &= known->depth == locks.depth;
      for (const auto& [reg, bits] : locks.registers) merged.keep_only(reg, known->bits_of(reg));
      if (merged.registers == known->registers) return;
    }
    known = std::move(merged);
    work_.push_back(block);
  }

  void walk(const dex::MethodFlow::Block& block, Locks locks) {
    copies_.clear();
    for (const Instruction& instruction : code_.instructions(block.start_pc, block.end_pc)) {
      const dex::OpcodeInfo& info = instruction.info();
      if (info.can_throw() && instruction.opcode != Opcode::MonitorExit) {
        is_balanced_ &= locks.depth == 0 || catches_everything(instruction.pc);
        if (instruction.pc == block.last_pc) {
          for (const uint32_t handler : block.handlers) flow_to(handler, locks);
        }
      }
      is_balanced_ &= !info.is_return() || locks.depth == 0;
      step(instruction, locks);
    }
    for (const uint32_t successor : block.successors) flow_to(successor, locks);
  }

  bool catches_everything(uint32_t pc) const {
    const std::span<const dex::Handler> handlers = code_.handlers_at(pc);
    return std::any_of(handlers.begin(), handlers.end(), [&](const dex::Handler& handler) {
      return handler.catches_all() || pool_.type(handler.type).name == "java/lang/Throwable";
    });
  }

  void enter(uint32_t reg, Locks& locks) {
    if (locks.depth == kMaxDepth) {
      is_balanced_ = false;
      return;
    }
    const uint32_t bit = 1U << locks.depth++;
    const uint32_t value = value_of(reg);
    for (const auto& [other, other_value] : copies_) {
      if (other_value == value) locks.registers[other] |= bit;
    }
  }

  void exit(uint32_t reg, Locks& locks) {
    const uint32_t bit = locks.depth == 0 ? 0 : 1U << --locks.depth;
    is_balanced_ &= (locks.bits_of(reg) & bit) != 0;
    for (const auto& [other, bits] : std::map(locks.registers)) locks.keep_only(other, ~bit);
  }

  // A wide value needs no care: verified code cannot use either of its halves as an object.
  void define(const Instruction& instruction, Locks& locks) {
    const bool is_copy = instruction.opcode == Opcode::MoveObject;
    const uint32_t bits = is_copy ? locks.bits_of(instruction.b) : 0;
    locks.registers.erase(instruction.a);
    if (bits != 0) locks.registers[instruction.a] = bits;
    if (is_copy) {
      copies_[instruction.a] = value_of(instruction.b);
    } else {
      copies_.erase(instruction.a);
    }
  }

  uint32_t value_of(uint32_t reg) { return copies_.try_emplace(reg, next_value_++).first->second; }

  const dex::Pool& pool_;
  const dex::Code& code_;
  const dex::MethodFlow flow_;
  std::vector<std::optional<Locks>> on_entry_;  // By block.
  std::vector<uint32_t> work_;
  // Value numbers within the block: javac locks an object after it has made the copy that it will unlock.
  std::map<uint32_t, uint32_t> copies_;
  uint32_t next_value_ = 0;
  bool is_balanced_ = true;
};

bool uses_locks(const dex::Code& code) {
  for (const Instruction& instruction : code.instructions()) {
    if (instruction.opcode == Opcode::MonitorEnter || instruction.opcode == Opcode::MonitorExit) return true;
  }
  return false;
}

}  // namespace

bool has_balanced_locks(const dex::Pool& pool, const dex::MemberDefinition& method, const dex::Code& code) {
  return !uses_locks(code) || LockAnalysis(pool, method, code).run();
}

std::vector<std::vector<uint32_t>> locked_registers(const dex::Pool& pool, const dex::MemberDefinition& method,
                                                    const dex::Code& code, uint32_t pc) {
  if (!uses_locks(code)) return {};
  LockAnalysis analysis(pool, method, code);
  if (!analysis.run()) return {};
  const Locks locks = analysis.locks_before(pc);
  std::vector<std::vector<uint32_t>> holders(locks.depth);
  for (const auto& [reg, bits] : locks.registers) {
    for (uint32_t depth = 0; depth < locks.depth; ++depth) {
      if ((bits >> depth & 1) != 0) holders[depth].push_back(reg);
    }
  }
  return holders;
}

}  // namespace hexart::verifier
