#include "compiler/codegen/machine_printer.h"

#include <fmt/core.h>

#include <array>
#include <iterator>

#include "compiler/ir/spelling.h"
#include "compiler/target/target.h"

namespace hexart::compiler {
namespace {

constexpr std::array kOpNames = {
#define HEXART_OP(name, text, ...) text,
#include "compiler/codegen/machine_ops.def"
#undef HEXART_OP
};

class MachinePrinter {
 public:
  MachinePrinter(const MachineFunction& function, const Target& target, const Allocation* allocation)
      : function_(function), target_(target), allocation_(allocation) {}

  std::vector<MachineLine> lines_of(const MachineBlock& block) {
    for (const Phi& phi : block.phis) {
      print("{} = phi", name_at(phi.result, entry_position(block)));
      for (const VReg input : phi.inputs.first(allocation_ != nullptr ? 0 : phi.inputs.size()))
        print(" {}", name_of(input));
      end_line(MachineLine::Kind::phi, block.first);
    }
    for (uint32_t at = block.first; at < block.end; ++at) {
      if (allocation_ != nullptr) print_moves(at);
      if (function_.insts[at].op == MachineOp::Begin && function_.insts[at].def_count == 0) continue;
      print_inst(at);
      if (at + 1 == block.end && !block.successors.empty()) print(" ->");
      for (size_t i = 0; at + 1 == block.end && i < block.successors.size(); ++i) print(" b{}", block.successors[i]);
      end_line(MachineLine::Kind::instruction, at);
    }
    return std::exchange(lines_, {});
  }

  std::string name_of(Location location) const {
    if (location.is_reg()) return std::string(target_.register_name(location.reg()));
    return location.is_slot() ? fmt::format("slot{}", location.index) : name_of(location.index);
  }

 private:
  template <typename... Args>
  void print(fmt::format_string<Args...> format, Args&&... args) {
    fmt::format_to(std::back_inserter(text_), format, std::forward<Args>(args)...);
  }

  std::string name_of(VReg vreg) const {
    const VirtualRegister& value = function_.vregs[vreg];
    if (!value.is_rematerialized()) return fmt::format("v{}", vreg);
    return fmt::format("{}{}", value.origin == VirtualRegister::Origin::root ? '@' : '#', value.payload);
  }

  std::string name_of(const Operand& operand) const {
    if (allocation_ != nullptr) return name_of(operand.location);
    return name_of(operand.vreg) + (operand.policy == Policy::fixed ? ":" + name_of(operand.location) : "");
  }

  std::string name_at(VReg vreg, Position position) const {
    return allocation_ != nullptr ? name_of(allocation_->locate(vreg, position)) : name_of(vreg);
  }

  std::string address_of(const Inst& inst) const {
    std::string text = fmt::format("{}[", kMemoryNames[static_cast<size_t>(inst.memory)]);
    if (inst.address.from_thread) text += "thread + ";
    if (inst.base().is_allocated()) text += name_of(inst.base()) + " + ";
    if (inst.index().is_allocated()) text += fmt::format("{}*{} + ", name_of(inst.index()), 1 << inst.address.shift);
    return fmt::format("{}{}]", text, inst.address.offset);
  }

  void end_line(MachineLine::Kind kind, uint32_t inst) { lines_.push_back({kind, inst, std::exchange(text_, {})}); }

  void print_moves(uint32_t at) {
    for (const Move& move : allocation_->moves_before(at)) {
      const char* verb = move.swaps ? "swap" : move.to.is_slot() ? "spill" : move.from.is_slot() ? "reload" : "move";
      print("{} = {} {}", name_of(move.to), verb, name_of(move.from));
      end_line(MachineLine::Kind::move, at);
    }
  }

  void print_inst(uint32_t at) {
    const Inst& inst = function_.insts[at];
    for (const Operand& def : inst.defs()) print("{} ", name_of(def));
    print("{}{}", inst.def_count > 0 ? "= " : "", kOpNames[static_cast<size_t>(inst.op)]);
    if (inst.op == MachineOp::Modify) print(".{}", kOpNames[inst.detail]);
    if (has_condition(inst.op))
      print(".{}{}", inst.tests_bits ? "test." : "", kCondNames[static_cast<size_t>(inst.cond)]);
    if (inst.op != MachineOp::Begin && inst.type != Type::Void && inst.def_count + inst.input_count > 0)
      print(".{}", kTypeNames[static_cast<size_t>(inst.type)]);

    const auto inputs = inst.inputs();
    const auto is_memory = [](const Operand& input) { return input.policy == Policy::memory; };
    const char* separator = " ";
    if (inst.has_address && std::none_of(inputs.begin(), inputs.end(), is_memory)) {
      print("{}{}", std::exchange(separator, ", "), address_of(inst));
    }
    for (const Operand& input : inputs) {
      print("{}{}", std::exchange(separator, ", "), is_memory(input) ? address_of(inst) : name_of(input));
    }
    if (inst.shifter.extends != MemoryType::None) print(" extended");
    if (inst.shifter.amount != 0) print(" {} {}", info(inst.shifter.op).name, inst.shifter.amount);
    print_safepoint("null_check", at, inst.null_check);
    print_safepoint("state", at, inst.safepoint);
  }

  void print_safepoint(std::string_view name, uint32_t at, uint32_t safepoint) {
    if (safepoint == kNoIndex) return;
    print(" {}(", name);
    const char* separator = "";
    for (const VReg value : function_.state_values(safepoint)) {
      print("{}{}", std::exchange(separator, " "), name_at(value, state_position(function_, at, safepoint)));
    }
    print(")");
    if (allocation_ == nullptr) return;
    const LiveReferences& references = allocation_->references[safepoint];
    print(" refs(");
    separator = "";
    for (const Reg reg : RegsIn{references.registers})
      print("{}{}", std::exchange(separator, " "), target_.register_name(reg));
    for (const uint32_t slot : references.slots) print("{}slot{}", std::exchange(separator, " "), slot);
    print(")");
  }

  const MachineFunction& function_;
  const Target& target_;
  const Allocation* allocation_;
  std::string text_;
  std::vector<MachineLine> lines_;
};

}  // namespace

std::string to_text(const MachineFunction& function, const Target& target, const Allocation* allocation) {
  std::string text = allocation != nullptr ? fmt::format("frame {}\n", allocation->frame_size) : "";
  for (uint32_t index = 0; index < function.blocks.size(); ++index) {
    const MachineBlock& block = function.blocks[index];
    const bool heads_loop = block.loop != kNoIndex && function.loops[block.loop].header == index;
    text += fmt::format("b{}{}{}: ; frequency {:.3g}\n", index, heads_loop ? " loop" : "", block.cold ? " cold" : "",
                        block.frequency);
    for (const MachineLine& line : to_lines(function, block, target, allocation)) {
      const bool is_numbered = line.kind == MachineLine::Kind::instruction;
      text += fmt::format("{:>5}  {}\n", is_numbered ? std::to_string(line.inst) : "", line.text);
    }
  }
  return text;
}

std::vector<MachineLine> to_lines(const MachineFunction& function, const MachineBlock& block, const Target& target,
                                  const Allocation* allocation) {
  return MachinePrinter(function, target, allocation).lines_of(block);
}

std::string to_text(const MachineFunction& function, Location location, const Target& target) {
  return MachinePrinter(function, target, nullptr).name_of(location);
}

}  // namespace hexart::compiler
