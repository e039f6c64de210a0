#include "compiler/regalloc/checker.h"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <optional>

namespace hexart::compiler {
namespace {

// A location holds a value. After a phi it may hold several: they are then equal.
struct Fact {
  uint32_t place;
  VReg vreg;

  auto operator<=>(const Fact&) const = default;
};

uint32_t place_of(Location location) { return location.is_reg() ? location.index : kRegCount + location.index; }

class Facts {
 public:
  bool holds(Location location, VReg vreg) const {
    if (location.is_constant()) return location.index == vreg;
    return location.kind != Location::Kind::none &&
           std::binary_search(facts_.begin(), facts_.end(), Fact{place_of(location), vreg});
  }

  std::vector<VReg> values_in(Location location) const {
    if (location.is_constant()) return {location.index};
    std::vector<VReg> values;
    auto fact = std::lower_bound(facts_.begin(), facts_.end(), Fact{place_of(location), 0});
    for (; fact != facts_.end() && fact->place == place_of(location); ++fact) values.push_back(fact->vreg);
    return values;
  }

  void add(Fact fact) {
    const auto at = std::lower_bound(facts_.begin(), facts_.end(), fact);
    if (at == facts_.end() || *at != fact) facts_.insert(at, fact);
  }

  void set(Location location, const std::vector<VReg>& values) {
    forget([&](Fact fact) { return fact.place == place_of(location); });
    for (const VReg vreg : values) add({place_of(location), vreg});
  }

  template <typename Predicate>
  void forget(Predicate predicate) {
    std::erase_if(facts_, predicate);
  }

  // Keeps what `other` has too, and returns whether that changed anything.
  bool meet(const Facts& other) {
    std::vector<Fact> common;
    std::set_intersection(facts_.begin(), facts_.end(), other.facts_.begin(), other.facts_.end(),
                          std::back_inserter(common));
    facts_.swap(common);
    return facts_.size() != common.size();
  }

  const std::vector<Fact>& all() const { return facts_; }

 private:
  std::vector<Fact> facts_;
};

// Facts only ever disappear, so a check that fails on the way to the fixed point would fail there too.
class Checker {
 public:
  Checker(const MachineFunction& function, const Allocation& allocation)
      : function_(function),
        allocation_(allocation),
        entries_(function.blocks.size()),
        stale_(function.blocks.size()) {}

  Checked<> run() {
    entries_[0].emplace();
    stale_[0] = true;
    while (std::find(stale_.begin(), stale_.end(), true) != stale_.end()) {
      for (uint32_t block = 0; block < stale_.size(); ++block) {
        if (stale_[block]) HEXART_TRY(visit(block));
      }
    }
    return {};
  }

 private:
  Checked<> visit(uint32_t index) {
    const MachineBlock& block = function_.blocks[index];
    stale_[index] = false;
    facts_ = entries_[index].value_or(Facts{});
    for (at_ = block.first; at_ < block.end; ++at_) {
      for (const Move& move : allocation_.moves_before(at_)) apply(move);
      HEXART_TRY(execute(function_.insts[at_]));
    }
    for (const uint32_t successor : block.successors) {
      define_phis(index, successor);
      std::optional<Facts>& entry = entries_[successor];
      if (!entry || entry->meet(facts_)) stale_[successor] = true;
      if (!entry) entry = facts_;
    }
    return {};
  }

  void apply(const Move& move) {
    std::vector<VReg> values = facts_.values_in(move.from);
    if (move.swaps) {
      facts_.set(move.from, facts_.values_in(move.to));
    } else {
      std::erase_if(values, [&](VReg vreg) { return byte_size(function_.vregs[vreg].type) != byte_size(move.type); });
    }
    facts_.set(move.to, values);
  }

  void define_phis(uint32_t from, uint32_t to) {
    std::vector<Fact> renamed;
    for (const Phi& phi : function_.blocks[to].phis) {
      const VReg input = phi.inputs[function_.blocks[from].phi_input];
      for (const Fact fact : facts_.all()) {
        if (fact.vreg == input) renamed.push_back({fact.place, phi.result});
      }
    }
    for (const Phi& phi : function_.blocks[to].phis) facts_.forget([&](Fact fact) { return fact.vreg == phi.result; });
    for (const Fact fact : renamed) facts_.add(fact);
  }

  Error fault(std::string_view what, VReg vreg) const {
    return {fmt::format("instruction {}: v{} {}", at_, vreg, what)};
  }

  Checked<> execute(const Inst& inst) {
    HEXART_TRY(check_operands(inst));
    RegSet overwritten = inst.clobbers;
    for (const Operand& temp : inst.temps()) overwritten |= set_of(temp.location.reg());
    facts_.forget([&](Fact fact) { return fact.place < kRegCount && contains(overwritten, fact.place); });
    for (const uint32_t safepoint : {inst.null_check, inst.safepoint}) {
      if (safepoint != kNoIndex) HEXART_TRY(pass_safepoint(safepoint));
    }
    for (const Operand& def : inst.defs()) {
      facts_.forget([&](Fact fact) { return fact.vreg == def.vreg; });
      facts_.set(def.location, {def.vreg});
    }
    return {};
  }

  Checked<> check_operands(const Inst& inst) const {
    RegSet scratch = inst.clobbers;
    for (const Operand& temp : inst.temps()) {
      if (!temp.location.is_reg() || contains(scratch, temp.location.reg()))
        return fault("is no free temporary", temp.vreg);
      scratch |= set_of(temp.location.reg());
    }
    for (size_t i = 0; i < inst.uses().size(); ++i) {
      const Operand& use = inst.input(i);
      if (!use.is_allocated()) continue;
      if (!facts_.holds(use.location, use.vreg)) return fault("is not where its operand says", use.vreg);
      if (use.policy != Policy::any && !use.location.is_reg()) return fault("needs a register", use.vreg);
      if (use.policy == Policy::fixed || !use.location.is_reg()) continue;
      if (contains(scratch, use.location.reg())) return fault("is in a clobbered register", use.vreg);
      for (const Operand& def : inst.defs()) {
        if (def.location == use.location && !inst.may_share(def, use.vreg))
          return fault("shares its register with a result", use.vreg);
      }
    }
    for (const Operand& operand : all_operands(inst)) {
      if (operand.is_restricted && !contains(inst.restriction, operand.location.reg()))
        return fault("is in a register that is not allowed", operand.vreg);
    }
    return {};
  }

  // The collector may move every object: a copy of a reference that the map leaves out is lost.
  Checked<> pass_safepoint(uint32_t safepoint) {
    const LiveReferences& references = allocation_.references[safepoint];
    std::vector<uint32_t> reported;
    for (const Reg reg : RegsIn{references.registers}) reported.push_back(reg);
    for (const uint32_t slot : references.slots) reported.push_back(place_of({Location::Kind::slot, slot}));
    for (const uint32_t place : reported) {
      const auto is_reference = [&](Fact fact) {
        return fact.place == place && function_.vregs[fact.vreg].type == Type::Ref;
      };
      if (std::none_of(facts_.all().begin(), facts_.all().end(), is_reference)) {
        return Error{fmt::format("instruction {}: its map reports a place that holds no reference", at_)};
      }
    }
    Facts after = facts_;
    after.forget([&](Fact fact) {
      const VirtualRegister& value = function_.vregs[fact.vreg];
      if (is_vector(value.type)) return fact.place < kRegCount;  // A stub saves only scalars.
      return value.type == Type::Ref && value.origin != VirtualRegister::Origin::constant &&
             std::find(reported.begin(), reported.end(), fact.place) == reported.end();
    });
    for (const VReg vreg : function_.state_values(safepoint)) {
      if (!after.holds(allocation_.locate(vreg, state_position(function_, at_, safepoint)), vreg)) {
        return fault("is not where its frame state says", vreg);
      }
    }
    if (function_.safepoints[safepoint].returns) facts_ = std::move(after);
    return {};
  }

  const MachineFunction& function_;
  const Allocation& allocation_;
  std::vector<std::optional<Facts>> entries_;
  std::vector<bool> stale_;
  Facts facts_;
  uint32_t at_ = 0;
};

}  // namespace

Checked<> check_allocation(const MachineFunction& function, const Allocation& allocation) {
  return Checker(function, allocation).run();
}

}  // namespace hexart::compiler
