#include "compiler/passes/vector_plan.h"

#include <algorithm>

#include "compiler/ir/vector_unit.h"
#include "compiler/passes/rewriter.h"

namespace hexart::compiler {
namespace {

constexpr size_t kMaxBlocks = 4;
constexpr size_t kMaxNodes = 120;
constexpr int kMaxAccesses = 12;

Type scalar_type(const Node* node) { return node->is(Op::Store) ? node->stored_value()->type() : node->type(); }

// Empty if the loop does anything but compute, load and store.
std::vector<Node*> collect_nodes(const Loop& loop, const Node* test) {
  std::vector<Node*> nodes;
  int accesses = 0;
  for (const Block* block : loop.blocks) {
    if (block != loop.header && block->has_phis()) return {};
    for (Node* node : block->nodes()) {
      if (node == test || node->is(Op::Jump) || node->is(Op::Poll) || node->is(Op::Pi)) continue;
      if (node->is(Op::Load) || node->is(Op::Store)) {
        if (node->has(kVolatile | kOpaque) || node->alias() != array_alias(node->memory())) return {};
        ++accesses;
      } else if (node->has_effect(kPinned)) {
        return {};
      }
      nodes.push_back(node);
    }
  }
  return accesses > 0 && accesses <= kMaxAccesses && nodes.size() <= kMaxNodes ? nodes : std::vector<Node*>();
}

class Planner {
 public:
  Planner(const LoopForest& forest, VectorPlan& plan)
      : forest_(forest), loop_(*plan.loop), plan_(plan), int_size_(byte_size(plan.int_lane)) {}

  bool run(std::span<Node* const> nodes) {
    for (Node* phi : loop_.header->phis()) {
      if (!(phi->type() == Type::I32 && step_of(loop_, phi)) && !add_reduction(phi)) return false;
    }
    // Backwards, so that a node is known to be needed before it is looked at.
    for (auto node = nodes.rbegin(); node != nodes.rend(); ++node) {
      if (!(*node)->is(Op::Store) && !is_needed_.get((*node)->id())) continue;
      if (!is_integer(scalar_type(*node)) && !is_float(scalar_type(*node))) return false;
      const std::optional<Op> op = is_access((*node)->op()) ? plan_access(*node) : plan_arithmetic(*node);
      if (!op) return false;
      plan_.steps.push_back({*node, *op});
    }
    if (is_needed_.get(plan_.counter.phi->id())) plan_.steps.push_back({plan_.counter.phi, Op::LaneIndex});
    std::reverse(plan_.steps.begin(), plan_.steps.end());
    return !plan_.steps.empty();
  }

 private:
  static std::optional<Op> only_if(bool possible, Op op) { return possible ? std::optional(op) : std::nullopt; }
  bool is_narrow(Type type) const { return type == Type::I32 && int_size_ < 4; }

  // Null if there are none, or several.
  Node* only_user_in_loop(const Node* value) const {
    Node* only = nullptr;
    for (const Use* use : value->uses()) {
      if (forest_.is_invariant(loop_, use->user())) continue;
      if (std::exchange(only, use->user()) != nullptr) return nullptr;
    }
    return only;
  }

  // The phi must lead back to itself through one associative op, with nothing looking at the values on the way.
  bool add_reduction(Node* phi) {
    if (!is_integer(phi->type()) || is_narrow(phi->type())) return false;
    std::optional<Op> kind;
    for (Node *value = phi, *user = nullptr; (user = only_user_in_loop(value)) != phi; value = user) {
      if (user == nullptr) return false;
      const Op op = user->is(Op::Sub) && user->input(0) == value ? Op::Add : user->op();
      const bool associates = op == Op::Add || op == Op::Min || op == Op::Max || (op >= Op::And && op <= Op::Xor);
      if (!associates || kind.value_or(op) != op) return false;
      kind = op;
    }
    if (!kind) return false;
    plan_.reductions.push_back({phi, *kind});
    return need(phi->input(1));
  }

  // Returns false if the value has no vector form.
  bool need(Node* value) {
    value = value->unrefined();
    is_needed_.set(value->id(), true);
    if (!is_integer(value->type()) && !is_float(value->type())) return false;
    return value->type() != Type::I32 || !step_of(loop_, value) || (value == plan_.counter.phi && int_size_ == 4);
  }

  // Whether a lane, read as signed or as unsigned, is the whole value.
  bool is_whole(Node* value, bool as_signed = true) const {
    if (!is_narrow(value->type())) return true;
    const int64_t count = int64_t{1} << (8 * int_size_);
    return range_of(value).within(as_signed ? Range{-count / 2, count / 2 - 1} : Range{0, count - 1});
  }

  bool need_inputs(const Node* node, bool whole = false) {
    const auto is_available = [&](Node* input) { return need(input) && (!whole || is_whole(input)); };
    return std::all_of(node->inputs().begin(), node->inputs().end(), is_available);
  }

  std::optional<Op> plan_access(Node* access) {
    if (access->index() == nullptr || stride_of(forest_, loop_, access->index()) != plan_.counter.step)
      return std::nullopt;
    if (access->shift() != log2_size(access->memory())) return std::nullopt;
    if (!forest_.is_invariant(loop_, access->base()->unrefined())) return std::nullopt;
    return only_if(access->is(Op::Load) || need(access->stored_value()), access->op());
  }

  std::optional<Op> plan_shift(Node* node) {
    const auto [value, distance] = node->inputs<2>();
    const int64_t width = int64_t{8} * byte_size(plan_.lane_of(node->type()));
    if (!distance->is_constant() || node->op() > Op::UShr) {
      return only_if(forest_.is_invariant(loop_, distance) && !is_narrow(node->type()) && need(value), node->op());
    }
    if (distance->imm() < 0 || distance->imm() >= width || !need(value)) return std::nullopt;
    if (node->is(Op::Shl) || !is_narrow(node->type())) return node->op();
    if (is_whole(value, false)) return Op::UShr;
    // The bits by which the two right shifts differ lie above the lane.
    return only_if(is_whole(value), Op::Shr);
  }

  // Cutting to the lane's size does nothing. Cutting an element to its own size only extends it the other way.
  std::optional<Op> plan_narrow(Node* node) {
    const Node* value = node->input(0)->unrefined();
    if (!need_inputs(node)) return std::nullopt;
    if (byte_size(node->memory()) >= int_size_) return Op::Pi;
    const bool is_element = value->is(Op::Load) && !forest_.is_invariant(loop_, value);
    return only_if(is_element && byte_size(value->memory()) == byte_size(node->memory()), Op::ExtendLanes);
  }

  // For a Select, or a Compare that is used as a number.
  std::optional<Op> plan_choice(Node* node) {
    const Node* test = node->is(Op::Select) ? node->input(0) : node;
    if (!test->is(Op::Compare) || test->input(0)->type() != node->type()) return std::nullopt;
    if (is_integer(node->type()) && is_unsigned(test->cond())) return std::nullopt;
    return only_if(need_inputs(test, true) && (test == node || (need(node->input(1)) && need(node->input(2)))),
                   Op::SelectLanes);
  }

  std::optional<Op> plan_arithmetic(Node* node) {
    switch (node->op()) {
      case Op::Shl:
      case Op::Shr:
      case Op::UShr:
      case Op::RotateLeft:
      case Op::RotateRight: return plan_shift(node);
      case Op::Narrow: return plan_narrow(node);
      case Op::Compare:
      case Op::Select: return plan_choice(node);
      case Op::SignExtend: return only_if(int_size_ == 4 && need_inputs(node), Op::ExtendLanes);
      case Op::Truncate: return only_if(int_size_ == 4 && need_inputs(node), Op::TruncateLanes);
      case Op::Div: return only_if(is_float(node->type()) && need_inputs(node), Op::Div);
      case Op::Abs:
      case Op::Min:
      case Op::Max: return only_if(need_inputs(node, true), node->op());
      case Op::Add:
      case Op::Sub:
      case Op::Mul:
      case Op::Neg:
      case Op::Sqrt:
      case Op::Round:
      case Op::Fma:
      case Op::And:
      case Op::Or:
      case Op::Xor:
      case Op::Not: return only_if(need_inputs(node), node->op());
      default: return std::nullopt;
    }
  }

  const LoopForest& forest_;
  const Loop& loop_;
  VectorPlan& plan_;
  unsigned int_size_;
  IdMap<bool> is_needed_;
};

}  // namespace

Type vector_type(unsigned lanes, MemoryType lane) {
  for (const Type type : {Type::V128, Type::V256, Type::V512}) {
    if (byte_size(type) == lanes * byte_size(lane)) return type;
  }
  return Type::Void;
}

MemoryType element_lane(MemoryType element) {
  return element == MemoryType::U8 ? MemoryType::I8 : element == MemoryType::U16 ? MemoryType::I16 : element;
}

bool VectorPlan::is_supported(const VectorUnit& unit, unsigned lanes) const {
  const auto has = [&](Op op, MemoryType lane) {
    return vector_type(lanes, lane) != Type::Void && unit.supports_vector(op, vector_type(lanes, lane), lane);
  };
  const auto supports_step = [&](const Step& step) {
    const MemoryType lane = lane_of(scalar_type(step.node));
    if (is_access(step.op)) {
      const MemoryType element = element_lane(step.node->memory());
      return has(Op::Load, element) &&
             (element == lane || has(step.op == Op::Load ? Op::ExtendLanes : Op::TruncateLanes, lane));
    }
    // The narrower side of a conversion may be a broadcast, which no other step answers for.
    if (step.op == Op::ExtendLanes) return has(step.op, lane) && has(Op::Load, int_lane);
    if (step.op == Op::TruncateLanes) return has(step.op, MemoryType::I64) && has(Op::Load, lane);
    if (step.op == Op::RotateLeft || step.op == Op::RotateRight) return has(Op::Shl, lane) && has(Op::UShr, lane);
    return has(step.op == Op::Pi ? Op::Load : step.op, lane);
  };
  const auto supports_reduction = [&](const Reduction& reduction) {
    const MemoryType lane = lane_of(reduction.phi->type());
    return has(Op::Reduce, lane) && has(reduction.op, lane);
  };
  return std::all_of(steps.begin(), steps.end(), supports_step) &&
         std::all_of(reductions.begin(), reductions.end(), supports_reduction);
}

unsigned VectorPlan::most_lanes(const VectorUnit& unit, unsigned limit) const {
  while (limit > 1 && !is_supported(unit, limit)) limit /= 2;
  return limit > 1 ? limit : 0;
}

std::optional<VectorPlan> plan_vectors(Graph& graph, const Loop& loop) {
  if (!loop.innermost || loop.blocks.size() > kMaxBlocks) return std::nullopt;
  const std::optional<CounterTest> counter = counting_test(graph, loop);
  if (!counter || std::abs(counter->step) != 1) return std::nullopt;
  const std::vector<Node*> nodes = collect_nodes(loop, counter->test);
  // The narrowest lanes that serve make for the most iterations at once.
  for (const MemoryType lane : {MemoryType::I8, MemoryType::I16, MemoryType::I32}) {
    const auto is_too_wide = [&](const Node* node) {
      return is_access(node->op()) && scalar_type(node) == Type::I32 && byte_size(node->memory()) > byte_size(lane);
    };
    const auto has_narrow_element = [&](const Node* node) {
      return is_access(node->op()) && element_lane(node->memory()) == lane;
    };
    if (std::any_of(nodes.begin(), nodes.end(), is_too_wide)) continue;
    if (lane != MemoryType::I32 && std::none_of(nodes.begin(), nodes.end(), has_narrow_element)) continue;
    VectorPlan plan{&loop, *counter, lane};
    if (Planner(graph.loops(), plan).run(nodes) && plan.most_lanes(*graph.vector_unit(), kMaxLanes) != 0) return plan;
  }
  return std::nullopt;
}

}  // namespace hexart::compiler
