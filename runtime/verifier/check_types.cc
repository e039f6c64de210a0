#include "runtime/verifier/check_types.h"

#include <fmt/core.h>

#include <algorithm>
#include <queue>

#include "runtime/verifier/instruction_checker.h"

namespace hexart::verifier {
namespace {

using dex::Instruction;
using dex::Opcode;

// Bounds on the types kept and on the steps taken, far above what a compiler's output needs.
constexpr uint64_t kMaxTypes = uint64_t{1} << 26;
constexpr uint64_t kMaxWork = uint64_t{1} << 30;
// MethodFlow keeps a byte for each register in each block.
constexpr uint64_t kMaxFlowSize = uint64_t{1} << 28;
constexpr const char* kTooComplex = "the method is too complex to verify";

// Keeps a state only where paths join, and walks on from there through branches that are not taken.
class TypeInference {
 public:
  TypeInference(const dex::ClassDefinition& holder, const dex::MemberDefinition& method, const dex::Code& code,
                Hierarchy& hierarchy)
      : code_(code),
        types_(hierarchy),
        checker_(holder, method, code, hierarchy, types_),
        width_(checker_.state().size()) {}

  Checked<> run() {
    const uint64_t blocks = find_joins();
    if (uint64_t{joins_.size()} * width_ > kMaxTypes || blocks * width_ > kMaxFlowSize) return Error{kTooComplex};
    states_.resize(joins_.size() * width_);
    flow_to(0);
    while (!pending_.empty()) {
      const uint32_t number = pending_.top();
      pending_.pop();
      HEXART_TRY(walk_from(number));
    }
    return is_over_budget() ? Checked<>(Error{kTooComplex}) : Checked<>();
  }

 private:
  struct Join {
    uint32_t pc;
    Type caught = Type::null;  // What is thrown to here. Once normal flow arrives too, a conflict.
    bool is_reached = false;
    bool is_pending = false;
  };

  // Gives a bound on the number of blocks.
  size_t find_joins() {
    size_t forks = 0;
    std::vector<uint32_t> pcs(1, 0);
    for (const dex::Handler& handler : code_.handlers) pcs.push_back(handler.pc);
    for (const Instruction& instruction : code_.instructions()) {
      instruction.for_each_target([&](uint32_t pc) { pcs.push_back(pc); });
      const dex::OpcodeInfo& info = instruction.info();
      if (info.is_branch() || info.is_switch() || (info.can_throw() && !code_.tries.empty())) ++forks;
    }
    std::sort(pcs.begin(), pcs.end());
    pcs.erase(std::unique(pcs.begin(), pcs.end()), pcs.end());
    joins_.reserve(pcs.size());
    for (const uint32_t pc : pcs) joins_.push_back({pc});
    return joins_.size() + forks;
  }

  std::span<Type> state_of(size_t number) { return std::span(states_).subspan(number * width_, width_); }

  bool is_over_budget() const { return types_.work() > kMaxWork || types_.set_size() > kMaxTypes; }

  void flow_to(uint32_t pc, Type caught = Type::conflict) {
    if (is_over_budget()) return checker_.fail(kTooComplex);
    const auto join = std::partition_point(joins_.begin(), joins_.end(), [&](const Join& j) { return j.pc < pc; });
    const auto number = static_cast<uint32_t>(join - joins_.begin());
    const std::span<const Type> incoming = checker_.state();
    const std::span<Type> known = state_of(number);
    bool changed = !join->is_reached;
    const auto merge = [&](Type& into, Type type) {
      if (into == type || into == Type::conflict) return;
      const Type merged = types_.merge(into, type);
      changed |= merged != into;
      into = merged;
    };
    merge(join->caught, caught);
    if (join->is_reached) {
      for (size_t reg = 0; reg < width_; ++reg) merge(known[reg], incoming[reg]);
    } else {
      std::copy(incoming.begin(), incoming.end(), known.begin());
    }
    types_.charge(kStepsInLookup + width_);
    join->is_reached = true;
    if (changed && !join->is_pending) pending_.push(number);
    join->is_pending |= changed;
  }

  Checked<> walk_from(uint32_t number) {
    joins_[number].is_pending = false;
    checker_.enter_block(state_of(number), joins_[number].caught);
    const uint32_t end = number + 1 < joins_.size() ? joins_[number + 1].pc : code_.size();
    for (const Instruction& instruction : code_.instructions(joins_[number].pc, end)) {
      step(instruction);
      if (!checker_.fault().empty()) {
        return Error{fmt::format("{} at pc {} ({})", checker_.fault(), instruction.pc, to_string(instruction))};
      }
      if (!instruction.info().can_continue()) return {};
    }
    if (end == code_.size()) return Error{"control falls off the end of the code"};
    flow_to(end);
    return {};
  }

  void step(const Instruction& instruction) {
    if (instruction.opcode == Opcode::Nop && instruction.length > 1) checker_.fail("control runs into a payload");
    if (instruction.info().can_throw() && !code_.tries.empty()) {
      for (const dex::Handler& handler : code_.handlers_at(instruction.pc)) {
        flow_to(handler.pc, checker_.exception_type(handler));
      }
    }
    checker_.check(instruction);
    instruction.for_each_target([&](uint32_t pc) { flow_to(pc); });
    types_.charge(kStepsInLookup);
    if (is_over_budget()) checker_.fail(kTooComplex);
  }

  const dex::Code& code_;
  TypeTable types_;
  InstructionChecker checker_;
  const size_t width_;
  std::vector<Join> joins_;  // Sorted by pc.
  std::vector<Type> states_;
  std::priority_queue<uint32_t, std::vector<uint32_t>, std::greater<>> pending_;
};

}  // namespace

Checked<> check_types(const dex::ClassDefinition& holder, const dex::MemberDefinition& method, const dex::Code& code,
                      Hierarchy& hierarchy) {
  return TypeInference(holder, method, code, hierarchy).run();
}

}  // namespace hexart::verifier
