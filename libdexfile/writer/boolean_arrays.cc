#include "libdexfile/writer/boolean_arrays.h"

#include <boost/dynamic_bitset.hpp>

#include "libdexfile/bytecode/flow.h"
#include "libdexfile/descriptor.h"

namespace hexart::dex {
namespace {

// The registers that may hold an array of booleans, of any number of dimensions. Valid code never indexes a register
// that is a byte[] on one path and a boolean[] on another, so one path is proof enough.
using Holders = boost::dynamic_bitset<>;

bool has_booleans(std::string_view type) { return type[0] == '[' && type.ends_with("[Z"); }

class Analysis {
 public:
  Analysis(const Pool& pool, const MethodFlow& flow)
      : pool_(pool),
        flow_(flow),
        code_(flow.code()),
        on_entry_(flow.blocks().size(), Holders(code_.register_count)),
        is_pending_(flow.blocks().size(), true),
        accesses_(code_.size()) {}

  std::vector<bool> run(const MemberDefinition& method) && {
    uint32_t reg = code_.first_in() + (method.is_static() ? 0 : 1);
    for (const std::string_view parameter : Parameters(method.descriptor)) {
      on_entry_[0][reg] = has_booleans(parameter);
      reg += register_width(parameter[0]);
    }
    for (bool changed = true; std::exchange(changed, false);) {
      for (const uint32_t block : flow_.reverse_postorder()) {
        if (!is_pending_[block]) continue;
        is_pending_[block] = false;
        walk(flow_.blocks()[block], on_entry_[block]);
        changed = true;
      }
    }
    return std::move(accesses_);
  }

 private:
  void walk(const MethodFlow::Block& block, Holders holders) {
    for (const Instruction& instruction : code_.instructions(block.start_pc, block.end_pc)) {
      if (instruction.pc == block.last_pc) flow_to(block.handlers, holders);
      const Opcode opcode = instruction.opcode;
      if (opcode == Opcode::AgetByteOrBoolean || opcode == Opcode::AputByteOrBoolean) {
        accesses_[instruction.pc] = holders[instruction.b];
      }
      if (instruction.info().defines_a() || opcode == Opcode::CheckCast) {
        if (opcode != Opcode::MoveResultObject) holders[instruction.a] = yields_booleans(instruction, holders);
      } else if (instruction.info().has_arguments()) {
        take_result(instruction, holders);
      }
    }
    flow_to(block.successors, holders);
  }

  // The move-result may be in the next block, so it is the call that marks its register.
  void take_result(const Instruction& call, Holders& holders) const {
    const Instruction next = code_.at(call.next_pc());
    if (next.opcode != Opcode::MoveResultObject) return;
    holders[next.a] =
        has_booleans(call.info().is_invoke() ? return_type(call_descriptor(pool_, call)) : pool_.type(call.index).name);
  }

  bool yields_booleans(const Instruction& instruction, const Holders& holders) const {
    switch (instruction.opcode) {
      case Opcode::MoveObject:
      case Opcode::AgetObject: return holders[instruction.b];
      case Opcode::CheckCast:
      case Opcode::NewArray: return has_booleans(pool_.type(instruction.index).name);
      case Opcode::IgetObject:
      case Opcode::SgetObject: return has_booleans(pool_.field(instruction.index).descriptor);
      default: return false;
    }
  }

  void flow_to(std::span<const uint32_t> blocks, const Holders& holders) {
    for (const uint32_t block : blocks) {
      if (holders.is_subset_of(on_entry_[block])) continue;
      on_entry_[block] |= holders;
      is_pending_[block] = true;
    }
  }

  const Pool& pool_;
  const MethodFlow& flow_;
  const Code& code_;
  std::vector<Holders> on_entry_;  // By block.
  std::vector<bool> is_pending_;
  std::vector<bool> accesses_;
};

}  // namespace

std::vector<bool> find_boolean_accesses(const Pool& pool, const MemberDefinition& method, const MethodFlow& flow) {
  return Analysis(pool, flow).run(method);
}

}  // namespace hexart::dex
