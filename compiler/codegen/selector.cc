// Nodes are visited backwards, so all users of a node come first: one that they have all covered has no virtual
// register by its turn, and is skipped.
#include "compiler/codegen/selector.h"

#include <fmt/core.h>

#include <algorithm>
#include <boost/container/small_vector.hpp>
#include <boost/container/static_vector.hpp>

#include "compiler/codegen/block_order.h"
#include "compiler/codegen/frame_states.h"
#include "compiler/codegen/fusion.h"
#include "compiler/codegen/patterns.h"
#include "compiler/ir/facts.h"
#include "compiler/ir/graph.h"
#include "compiler/target/form.h"
#include "compiler/target/target.h"
#include "runtime/code/entrypoints.h"

namespace hexart::compiler {
namespace {

Type machine_type(Type type) { return type == Type::Meta ? Type::I32 : type; }

// Puts the halves of each Pair in its place.
template <typename List>
void unpair(List& nodes) {
  for (auto node = nodes.begin(); node != nodes.end(); ++node) {
    const Node* pair = *node;
    if (!pair->is(Op::Pair)) continue;
    *node = pair->input(1);
    node = nodes.insert(node, pair->input(0));
  }
}

// An instruction whose inputs are still nodes.
struct Draft {
  Inst inst;
  Node* result = nullptr;
  boost::container::static_vector<Node*, Form::kMaxInputs> inputs = {};
  std::optional<AddressPattern> address = {};
  bool may_cover_load = true;
};

class Selector {
 public:
  Selector(Graph& graph, const Target& target, MachineFunction& function)
      : graph_(graph),
        target_(target),
        function_(function),
        blocks_(order_blocks(graph, function)),
        patterns_(graph, target),
        thread_(graph.new_node(Op::Thread, graph.word_type())) {
    function_.vreg_of_node.assign(graph.node_count(), kNoIndex);
    function_.vregs.reserve(graph.node_count() / 4);
    function_.sources = graph.sources();
  }

  Checked<> run() {
    function_.insts.reserve(graph_.node_count() / 2 + 2 * blocks_.size());
    for (size_t index = 0; index < blocks_.size(); ++index) translate_phis(index);
    for (size_t index = blocks_.size(); index-- > 0;) HEXART_TRY(select_block(index));

    std::reverse(function_.insts.begin(), function_.insts.end());
    const auto count = static_cast<uint32_t>(function_.insts.size());
    for (MachineBlock& block : function_.blocks) {
      block.first = count - block.first;
      block.end = count - block.end;
    }
    return {};
  }

 private:
  // --- Values ---

  static bool is_alias(const Node* node) {
    if (node->is(Op::Phi)) return node->input_count() == 1;
    if (node->is(Op::LowHalf) || node->is(Op::HighHalf)) return true;
    return node->is(Op::Bitcast) && machine_type(node->type()) == machine_type(node->input(0)->type());
  }

  bool takes_pair(Type type) const { return type == Type::I64 && graph_.word_type() == Type::I32; }

  // The high half of a pair has the next virtual register.
  VReg vreg_of(Node* node) {
    VReg& vreg = function_.vreg_of_node[node->id()];
    if (vreg != kNoIndex) return vreg;
    if (is_alias(node)) return vreg = vreg_of(node->input(0)) + (node->is(Op::HighHalf) ? 1 : 0);
    if (takes_pair(node->type())) {
      vreg = function_.add_vreg({Type::I32});
      function_.add_vreg({Type::I32});
      return vreg;
    }
    using Origin = VirtualRegister::Origin;
    VirtualRegister value{machine_type(node->type())};
    if (node->is(Op::Object)) value = {value.type, Origin::root, node->meta()};
    if (const std::optional<int64_t> bits = known_bits(node)) value = {value.type, Origin::constant, *bits};
    return vreg = function_.add_vreg(value);
  }

  // Whether the node widens a 32-bit value in the way that its register does anyway.
  bool is_free_extension(const Node* node) const {
    if (!node->is(Op::ZeroExtend) && !node->is(Op::SignExtend)) return node->is(Op::AddressOf);
    return node->is(Op::SignExtend) == target_.sign_extends_ints() || range_of(node->input(0)).min >= 0;
  }

  static std::optional<int64_t> constant_of(const Node* node) {
    while (is_alias(node)) node = node->input(0);
    return known_bits(node);
  }

  // With other users the cut value would exist anyway, and both would need a register.
  static Node* uncut(Node* node) {
    return node != nullptr && node->is(Op::Truncate) && node->has_one_use() ? node->input(0) : node;
  }

  Operand use(Node* node, Policy policy, Reg fixed = kNoReg) {
    while (is_free_extension(node)) {
      node = node->input(0);
      if (policy == Policy::any) policy = Policy::reg;
    }
    return policy == Policy::fixed ? Operand::fixed(vreg_of(node), fixed) : Operand{vreg_of(node), policy};
  }

  void translate_phis(size_t index) {
    for (Node* phi : blocks_[index]->phis()) {
      if (is_alias(phi)) continue;
      const std::span<VReg> inputs = function_.arena.make_array<VReg>(phi->input_count());
      for (size_t i = 0; i < inputs.size(); ++i) inputs[i] = vreg_of(phi->input(i));
      function_.blocks[index].phis.push_back({vreg_of(phi), inputs});
    }
  }

  uint32_t add_safepoint(const Node* node, bool returns) {
    Safepoint safepoint{.returns = returns, .deoptimizes_on_throw = node->has(kDeoptimizeOnThrow)};
    safepoint.state = node->state();
    state_values_.clear();
    for_each_state_value(node->state(), [this](Node* value) { state_values_.push_back(vreg_of(value)); });
    safepoint.state_values = function_.arena.copy<VReg>(state_values_);
    if (node->has_exception_edge()) safepoint.landing_pad = block_->successors[1];
    if (!returns) safepoint.cause = {static_cast<uint8_t>(node->reason()), node->origin().method, node->origin().pc};
    function_.safepoints.push_back(safepoint);
    function_.makes_calls = true;
    return function_.safepoints.size() - 1;
  }

  // --- Instructions ---

  // Gives `inst` the operands in `operands_`.
  void append(Inst inst) {
    inst.operands = function_.arena.copy<Operand>({operands_.data(), operands_.size()}).data();
    operands_.clear();
    function_.insts.push_back(inst);
  }

  // The input that is a load which the instruction can make itself.
  Node* covered_load(const Draft& draft, const Form& form) const {
    if (form.memory_input == Form::kNoInput || !draft.may_cover_load) return nullptr;
    Node* load = draft.inputs[form.memory_input];
    if (!patterns_.can_cover_load(load) || !patterns_.address_of(load)) return nullptr;
    if (is_vector(load->type()) || byte_size(load->memory()) == byte_size(load->type())) return load;
    const bool tests_equality =
        has_condition(draft.inst.op) && (draft.inst.cond == Cond::eq || draft.inst.cond == Cond::ne);
    if (!tests_equality || form.inputs[1] != Policy::immediate) return nullptr;
    const int64_t constant = constant_of(draft.inputs[1]).value_or(-1);
    return constant >= 0 && constant <= range_of(load->memory()).max ? load : nullptr;
  }

  void add_address(Inst& inst, const AddressPattern& address) {
    inst.has_address = true;
    inst.address = {static_cast<int32_t>(address.offset), address.shift,
                    address.base != nullptr && address.base->is(Op::Thread)};
    operands_.push_back(address.base == nullptr || inst.address.from_thread ? Operand{}
                                                                            : use(address.base, Policy::reg));
    operands_.push_back(address.index == nullptr ? Operand{} : use(address.index, Policy::reg));
  }

  void add_results(Node* node, Reg fixed, Reg fixed_high) {
    const auto add = [this](VReg vreg, Reg reg) {
      operands_.push_back(reg == kNoReg ? Operand::in_register(vreg) : Operand::fixed(vreg, reg));
    };
    add(vreg_of(node), fixed);
    if (takes_pair(node->type())) add(vreg_of(node) + 1, fixed_high);
  }

  static Reg result_register(const CallingConvention& convention, Type type) {
    return is_float(type) ? float_reg(convention.float_result) : convention.core_result;
  }

  void add_call_results(Node* call, const CallingConvention& convention) {
    if (call->type() != Type::Void)
      add_results(call, result_register(convention, call->type()), convention.core_result_high);
  }

  void emit(Draft draft) {
    Inst& inst = draft.inst;
    if (const Node* typical = draft.inputs.empty() ? draft.result : draft.inputs[0])
      inst.type = machine_type(typical->type());
    if (takes_pair(inst.type)) {
      unpair(draft.inputs);
      draft.may_cover_load = false;
    }
    std::array<std::optional<int64_t>, Form::kMaxInputs> constants;
    for (size_t i = 0; i < draft.inputs.size(); ++i) constants[i] = constant_of(draft.inputs[i]);
    const Form form = target_.form_of(inst, {constants.data(), draft.inputs.size()});

    const Node* load = covered_load(draft, form);
    if (load != nullptr) {
      draft.address = patterns_.address_of(load);
      if (inst.memory == MemoryType::None) inst.memory = load->memory();
    }
    if (form.ignores_upper_halves) {
      for (Node*& input : draft.inputs) input = uncut(input);
      if (inst.op == MachineOp::Address && draft.address) {
        for (Node** part : {&draft.address->base, &draft.address->index}) *part = uncut(*part);
      }
    }
    if (draft.result != nullptr) add_results(draft.result, form.fixed_result, form.fixed_high_result);
    inst.def_count = operands_.size();
    for (Operand& result : operands_) result.is_restricted = form.restricts_result;
    for (size_t i = 0; i < draft.inputs.size(); ++i) {
      operands_.push_back(draft.inputs[i] == load ? Operand{kNoIndex, Policy::memory}
                                                  : use(draft.inputs[i], form.inputs[i], form.fixed_inputs[i]));
      operands_.back().is_restricted = (form.restricted_inputs >> i & 1) != 0;
    }
    if (draft.address) add_address(inst, *draft.address);
    inst.input_count = draft.inputs.size();
    inst.temp_count = form.temps;
    for (int i = 0; i < form.temps; ++i) {
      operands_.push_back({function_.add_vreg({form.temp_type}), Policy::reg, {}, form.restricts_result});
    }
    inst.overlap = form.overlap;
    inst.high_overlap = form.high_overlap;
    inst.restriction = form.restriction;
    inst.clobbers = form.clobbers;
    append(inst);
  }

  // --- Blocks ---

  Checked<> select_block(size_t index) {
    block_ = &function_.blocks[index];
    block_->end = function_.insts.size();
    for (Node* node = blocks_[index]->last(); node != nullptr; node = node->previous()) {
      if (function_.vreg_of_node[node->id()] == kNoIndex ? !node->has_effect(kRequired) : is_alias(node)) continue;
      const auto start = std::ssize(function_.insts);
      patterns_.set_root(node);
      HEXART_TRY(select(node));
      std::reverse(function_.insts.begin() + start, function_.insts.end());
      for (Inst& inst : std::span(function_.insts).subspan(start)) inst.source = node->source();
    }
    if (index == 0) define_parameters();
    define_call_result(blocks_[index]);
    append({.op = MachineOp::Begin, .def_count = static_cast<uint16_t>(operands_.size())});
    block_->first = function_.insts.size();
    return {};
  }

  std::span<const Type> types_of(std::span<Node* const> nodes) {
    const std::span<Type> types = function_.arena.make_array<Type>(nodes.size());
    std::transform(nodes.begin(), nodes.end(), types.begin(), [](const Node* node) { return node->type(); });
    return types;
  }

  void define_parameters() {
    std::sort(parameters_.begin(), parameters_.end(), [](const Node* a, const Node* b) { return a->imm() < b->imm(); });
    const ArgumentLayout layout = place_arguments(target_.convention(), graph_.word_type(), types_of(parameters_));
    for (size_t i = 0; i < parameters_.size(); ++i) {
      const Location place = layout.places[i];
      const VReg vreg = vreg_of(parameters_[i]);
      operands_.push_back(place.is_reg() ? Operand::fixed(vreg, place.reg()) : Operand{vreg, Policy::any});
      if (place.is_reg()) continue;
      function_.vregs[vreg].origin = VirtualRegister::Origin::stack_argument;
      function_.vregs[vreg].payload = place.index;
    }
  }

  // The result of a call with a landing pad exists only on its normal edge.
  void define_call_result(const Block* block) {
    if (block->predecessor_count() != 1 || block->predecessors()[0].index != 0) return;
    Node* call = block->predecessor(0)->last();
    if (call->has_exception_edge()) add_call_results(call, target_.convention());
  }

  // --- Nodes ---

  static Error unsupported(const Node* node) {
    return {fmt::format("the back end has no form for this '{}'", info(node->op()).name)};
  }

  bool is_supported(const Node* node, Type type) const {
    if (!is_vector(type)) return target_.supports(node->op(), type);
    return target_.supports_vector(node->op(), type, node->memory()) &&
           (!node->is(Op::Reduce) || target_.supports_vector(static_cast<Op>(node->imm()), type, node->memory()));
  }

  Checked<> select(Node* node) {
    const Op op = node->op();
    const Type type =
        node->input_count() > 0 ? node->input(is_access(op) && op != Op::Load ? 1 : 0)->type() : node->type();
    if (node->has_effect(kJava) || !is_supported(node, is_vector(node->type()) ? node->type() : type))
      return unsupported(node);
    if (is_access(op)) return select_access(node);
    if (const std::optional<Fusion> fusion = fuse(node, patterns_, target_)) {
      emit({fusion->inst, node, {fusion->inputs.begin(), fusion->inputs.end()}});
      return {};
    }
    switch (op) {
      case Op::Pi: return unsupported(node);
      case Op::Throw: select_throw(node); break;
      case Op::Parameter: parameters_.push_back(node); break;
      case Op::ZeroExtend:
      case Op::Truncate:
      case Op::AddressOf:
      case Op::ObjectAt: select_copy(node); break;
      case Op::Add: select_add(node); break;
      case Op::And: select_and(node); break;
      case Op::Compare: emit(with_condition(node, patterns_.comparison(node))); break;
      case Op::Select:
      case Op::Branch: emit(with_condition(node, patterns_.condition_of(node->input(0)))); break;
      case Op::Guard: return select_guard(node);
      case Op::Fence: emit({{.op = MachineOp::Fence, .detail = node->attributes().kind}}); break;
      case Op::StackCheck:
      case Op::Poll: select_poll(node); break;
      case Op::Deoptimize: emit({{.op = MachineOp::Deoptimize, .safepoint = add_safepoint(node, false)}}); break;
      case Op::Call:
      case Op::CallRuntime:
      case Op::CallLeaf: select_call(node, op, static_cast<int32_t>(node->imm())); break;
      case Op::Catch: select_catch(node); break;
      case Op::Switch: select_switch(node); break;
      case Op::Return: select_return(node); break;
      default: select_plain(node);
    }
    return {};
  }

  static Node* result_of(Node* node) { return node->type() == Type::Void ? nullptr : node; }

  void select_plain(Node* node) {
    const auto detail = static_cast<int32_t>(node->is(Op::Round) ? node->attributes().kind : node->imm());
    Draft draft{{.op = machine_op(node->op()), .memory = node->memory(), .detail = detail}, result_of(node)};
    if (node->is(Op::SelectLanes)) draft.inst.cond = node->cond();
    draft.inputs.assign(node->inputs().begin(), node->inputs().end());
    if (node->has_effect(kCommutative) && patterns_.prefers_swapped(draft.inputs[0], draft.inputs[1])) {
      std::swap(draft.inputs[0], draft.inputs[1]);
    }
    emit(draft);
  }

  void select_copy(Node* node) {
    Node* source = node->input(0);
    bool fits = is_free_extension(node) || (node->is(Op::ObjectAt) && byte_size(source->type()) == 4);
    if (node->is(Op::Truncate) && target_.sign_extends_ints()) {
      fits = range_of(source).within({INT32_MIN, INT32_MAX});
    } else if (byte_size(source->type()) == 8) {
      fits = target_.sign_extends_ints() || is_free_extension(source) || range_of(source).within({0, UINT32_MAX});
    }
    emit({{.op = MachineOp::Copy, .detail = fits}, node, {source}});
  }

  void select_add(Node* node) {
    const std::optional<AddressPattern> address =
        is_integer(node->type()) && !takes_pair(node->type()) ? patterns_.as_address(node) : std::nullopt;
    address ? emit({{MachineOp::Address}, node, {}, address}) : select_plain(node);
  }

  void select_and(Node* node) {
    for (const size_t side : {0, 1}) {
      const Node* term = node->input(side);
      Node* other = node->input(1 - side);
      if (term->is(Op::Not) && patterns_.can_cover(term) && target_.supports(MachineOp::AndNot, node->type())) {
        return emit({{MachineOp::AndNot}, node, {term->input(0), other}});
      }
      const bool is_one_less = term->is(Op::Add) && term->input(0) == other && term->input(1)->is_constant(-1);
      if (is_one_less && patterns_.can_cover(term) && target_.supports(MachineOp::ClearLowestBit, node->type())) {
        return emit({{MachineOp::ClearLowestBit}, node, {other}});
      }
    }
    select_plain(node);
  }

  static Draft with_condition(Node* node, const ConditionPattern& condition) {
    Draft draft{{.op = machine_op(node->op()), .cond = condition.cond, .tests_bits = condition.tests_bits},
                result_of(node),
                {condition.left, condition.right}};
    draft.may_cover_load = condition.is_sole_use;
    if (node->is(Op::Select)) draft.inputs.insert(draft.inputs.end(), {node->input(1), node->input(2)});
    return draft;
  }

  Checked<> select_guard(Node* node) {
    if (node->type() != Type::Void) return unsupported(node);
    Draft draft = with_condition(node, patterns_.condition_of(node->input(0)));
    draft.inst.safepoint = add_safepoint(node, false);
    emit(draft);
    return {};
  }

  Checked<> select_access(Node* node) {
    Draft draft{{.op = machine_op(node->op()), .memory = node->memory(), .detail = node->has(kVolatile)},
                result_of(node)};
    draft.address = patterns_.address_of(node);
    if (!draft.address) return unsupported(node);
    draft.inst.may_be_misaligned = (node->alias() == kAliasAny || node->alias() == array_alias(MemoryType::I8)) &&
                                   !node->has(kVolatile | kOpaque | kImmutable) && !is_atomic(draft.inst.op) &&
                                   node->memory() < MemoryType::Ref && byte_size(node->memory()) > 1;
    if (!node->is(Op::Store)) {
      for (size_t i = 1; i < info(node->op()).required_inputs; ++i) draft.inputs.push_back(node->input(i));
    } else if (const auto update = patterns_.as_update(node);
               update && target_.supports(MachineOp::Modify, Type::I32)) {
      draft.inst.op = MachineOp::Modify;
      draft.inst.detail = static_cast<int32_t>(update->op);
      draft.inputs = {update->operand};
    } else {
      draft.inputs = {Patterns::stored_bits(node)};
    }
    emit(draft);
    return {};
  }

  // A method that calls no other cannot recurse, and its frame fits in the room that the stubs need anyway.
  void select_poll(Node* node) {
    if (node->is(Op::StackCheck) && !calls_managed_code_ && !node->has_exception_edge()) return;
    emit({{.op = machine_op(node->op()), .safepoint = add_safepoint(node, true)}});
  }

  void select_throw(Node* node) {
    select_call(node, Op::CallRuntime, static_cast<int32_t>(RuntimeCall::throw_object));
    append({MachineOp::Unreachable});
  }

  void select_call(Node* node, Op op, int32_t entrypoint) {
    const bool is_leaf = op == Op::CallLeaf;
    const CallingConvention& convention = is_leaf ? target_.c_convention() : target_.convention();
    boost::container::small_vector<Node*, 16> arguments(node->inputs().begin() + (op == Op::Call ? 1 : 0),
                                                        node->inputs().end());
    const std::span<const Type> types = types_of({arguments.data(), arguments.size()});
    const ArgumentLayout layout =
        is_leaf ? target_.place_c_arguments(types) : place_arguments(convention, graph_.word_type(), types);
    unpair(arguments);
    for (size_t i = 0; i < arguments.size(); ++i) {
      if (!layout.places[i].is_slot()) continue;
      const auto offset = static_cast<int32_t>(layout.places[i].index);
      emit({{.op = MachineOp::StoreArgument, .memory = memory_type(arguments[i]->type()), .detail = offset},
            nullptr,
            {arguments[i]}});
    }
    function_.outgoing_size = std::max(function_.outgoing_size, layout.stack_size);
    function_.makes_calls = true;
    calls_managed_code_ |= op == Op::Call;

    Inst inst{.op = machine_op(op), .type = machine_type(node->type()), .detail = entrypoint};
    if (!is_leaf) inst.safepoint = add_safepoint(node, true);
    inst.clobbers = op == Op::Call ? kAllRegs
                    : is_leaf      ? target_.c_caller_saved_registers()
                                   : set_of(convention.core_result) | set_of(convention.hidden);
    add_call_results(node, convention);
    for (const Operand& result : operands_) inst.clobbers |= set_of(result.location.reg());
    if (node->has_exception_edge()) operands_.clear();
    inst.def_count = operands_.size();
    if (op == Op::Call) operands_.push_back(use(node->input(0), Policy::fixed, convention.hidden));
    for (size_t i = 0; i < arguments.size(); ++i) {
      if (layout.places[i].is_reg()) operands_.push_back(use(arguments[i], Policy::fixed, layout.places[i].reg()));
    }
    inst.input_count = operands_.size() - inst.def_count;
    append(inst);
  }

  void select_catch(Node* node) {
    const AddressPattern pending{thread_, nullptr, 0, offsetof(ThreadContext, exception)};
    emit({{.op = MachineOp::Load, .memory = MemoryType::Ref}, node, {}, pending});
    emit({{.op = MachineOp::Store, .memory = MemoryType::Ref}, nullptr, {patterns_.zero()}, pending});
  }

  void select_switch(Node* node) {
    emit({{.op = MachineOp::Switch, .detail = static_cast<int32_t>(function_.switches.size())},
          nullptr,
          {node->input(0)}});
    function_.switches.push_back(node->cases());
  }

  void select_return(Node* node) {
    const CallingConvention& convention = target_.convention();
    boost::container::static_vector<Node*, 2> parts(node->inputs().begin(), node->inputs().end());
    unpair(parts);
    if (!parts.empty())
      operands_.push_back(use(parts[0], Policy::fixed, result_register(convention, parts[0]->type())));
    if (parts.size() == 2) operands_.push_back(use(parts[1], Policy::fixed, convention.core_result_high));
    append({.op = MachineOp::Return, .type = Type::Void, .input_count = static_cast<uint16_t>(operands_.size())});
  }

  Graph& graph_;
  const Target& target_;
  MachineFunction& function_;
  const std::vector<Block*> blocks_;
  Patterns patterns_;
  Node* thread_;
  MachineBlock* block_ = nullptr;
  boost::container::small_vector<Operand, 32> operands_;
  std::vector<VReg> state_values_;
  std::vector<Node*> parameters_;
  bool calls_managed_code_ = false;  // Among the nodes after the current one.
};

}  // namespace

Checked<> select_instructions(Graph& graph, const Target& target, MachineFunction& function) {
  return Selector(graph, target, function).run();
}

}  // namespace hexart::compiler
