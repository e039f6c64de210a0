#include "compiler/passes/vector_plan.h"

#include <algorithm>

#include "compiler/ir/vector_unit.h"
#include "compiler/passes/rewriter.h"

namespace hexart::compiler {
namespace {

constexpr size_t kMaxNodes = 120;
constexpr int kMaxAccesses = 12;

Type scalar_type(const Node* node) { return node->is(Op::Store) ? node->stored_value()->type() : node->type(); }

class Planner {
 public:
  Planner(const LoopForest& forest, VectorPlan& plan) : forest_(forest), loop_(*plan.loop), plan_(plan) {}

  bool run() {
    if (!collect_nodes()) return false;
    for (Node* phi : loop_.header->phis()) {
      if (!(phi->type() == Type::I32 && step_of(loop_, phi)) && !add_reduction(phi)) return false;
    }
    // Backwards, so that a node is known to be needed before it is looked at.
    for (auto node = nodes_.rbegin(); node != nodes_.rend(); ++node) {
      if (!(*node)->is(Op::Store) && !is_needed_.get((*node)->id())) continue;
      const std::optional<Op> op = is_access((*node)->op()) ? plan_access(*node) : plan_arithmetic(*node);
      if (!op) return false;
      plan_.steps.push_back({*node, *op});
    }
    std::reverse(plan_.steps.begin(), plan_.steps.end());
    return !plan_.steps.empty();
  }

 private:
  // Returns false if the loop does anything but compute, load and store.
  bool collect_nodes() {
    int accesses = 0;
    for (const Block* block : loop_.blocks) {
      if (block != loop_.header && block->has_phis()) return false;
      for (Node* node : block->nodes()) {
        if (node == plan_.counter.test || node->is(Op::Jump) || node->is(Op::Poll)) continue;
        if (node->is(Op::Load) || node->is(Op::Store)) {
          if (node->has(kVolatile | kOpaque) || node->alias() != array_alias(node->memory())) return false;
          plan_.lane_size = byte_size(node->memory());
          ++accesses;
        } else if (node->has_effect(kPinned) && !node->is(Op::Pi)) {
          return false;
        }
        nodes_.push_back(node);
      }
    }
    return accesses > 0 && accesses <= kMaxAccesses && nodes_.size() <= kMaxNodes;
  }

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
    if (!is_integer(phi->type()) || byte_size(phi->type()) != plan_.lane_size) return false;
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

  // Returns false for a counter, which has no vector form.
  bool need(Node* value) {
    value = value->unrefined();
    is_needed_.set(value->id(), true);
    return forest_.is_invariant(loop_, value) || !step_of(loop_, value);
  }

  bool fits_lane(Type type) const {
    return (is_integer(type) || is_float(type)) &&
           (plan_.lane_size < 4 ? type == Type::I32 : byte_size(type) == plan_.lane_size);
  }

  std::optional<Op> plan_access(Node* access) {
    if (byte_size(access->memory()) != plan_.lane_size || !fits_lane(scalar_type(access))) return std::nullopt;
    if (access->index() == nullptr || stride_of(forest_, loop_, access->index()) != 1) return std::nullopt;
    if (access->shift() != log2_size(access->memory())) return std::nullopt;
    if (!forest_.is_invariant(loop_, access->base()->unrefined())) return std::nullopt;
    return access->is(Op::Load) || need(access->stored_value()) ? std::optional(access->op()) : std::nullopt;
  }

  // Whether a lane, read as signed or as unsigned, is the whole value.
  bool is_whole(Node* value, bool as_signed) const {
    if (plan_.lane_size >= 4) return true;
    const int64_t count = int64_t{1} << (8 * plan_.lane_size);
    return range_of(value).within(as_signed ? Range{-count / 2, count / 2 - 1} : Range{0, count - 1});
  }

  std::optional<Op> plan_shift(Node* node) {
    const auto [value, distance] = node->inputs<2>();
    if (!distance->is_constant() || distance->imm() < 0 || distance->imm() >= int64_t{8} * plan_.lane_size) {
      return std::nullopt;
    }
    if (!need(value)) return std::nullopt;
    if (node->is(Op::Shl) || plan_.lane_size >= 4) return node->op();
    if (is_whole(value, false)) return Op::UShr;
    // The bits by which the two right shifts differ lie above the lane.
    return is_whole(value, true) ? std::optional(Op::Shr) : std::nullopt;
  }

  std::optional<Op> plan_arithmetic(Node* node) {
    if (!fits_lane(node->type())) return std::nullopt;
    bool needs_whole_inputs = false;
    switch (node->op()) {
      case Op::Shl:
      case Op::Shr:
      case Op::UShr: return plan_shift(node);
      case Op::Narrow:
        return byte_size(node->memory()) >= plan_.lane_size && need(node->input(0)) ? std::optional(Op::Pi)
                                                                                    : std::nullopt;
      case Op::Div:
        if (!is_float(node->type())) return std::nullopt;
        break;
      case Op::Abs:
      case Op::Min:
      case Op::Max: needs_whole_inputs = true; break;
      case Op::Add:
      case Op::Sub:
      case Op::Mul:
      case Op::Neg:
      case Op::Sqrt:
      case Op::Fma:
      case Op::And:
      case Op::Or:
      case Op::Xor:
      case Op::Not: break;
      default: return std::nullopt;
    }
    for (Node* input : node->inputs()) {
      if (!need(input) || (needs_whole_inputs && !is_whole(input, true))) return std::nullopt;
    }
    return node->op();
  }

  const LoopForest& forest_;
  const Loop& loop_;
  VectorPlan& plan_;
  std::vector<Node*> nodes_;
  IdMap<bool> is_needed_;
};

}  // namespace

bool VectorPlan::is_supported(const VectorUnit& unit, Type vector) const {
  const auto supports_step = [&](const Step& step) {
    return step.op == Op::Pi || unit.supports_vector(step.op, vector, lane_of(scalar_type(step.node)));
  };
  const auto supports_reduction = [&](const Reduction& reduction) {
    const MemoryType lane = lane_of(reduction.phi->type());
    return unit.supports_vector(Op::Reduce, vector, lane) && unit.supports_vector(reduction.op, vector, lane);
  };
  return std::all_of(steps.begin(), steps.end(), supports_step) &&
         std::all_of(reductions.begin(), reductions.end(), supports_reduction);
}

std::optional<VectorPlan> plan_vectors(Graph& graph, const Loop& loop) {
  constexpr size_t kMaxBlocks = 4;
  if (!loop.innermost || loop.blocks.size() > kMaxBlocks) return std::nullopt;
  const std::optional<CounterTest> counter = counting_test(graph, loop);
  if (!counter || counter->step != 1) return std::nullopt;
  VectorPlan plan{&loop, *counter};
  return Planner(graph.loops(), plan).run() ? std::optional(std::move(plan)) : std::nullopt;
}

}  // namespace hexart::compiler
