// The original loop stays, and finishes what the vector loops before it leave over:
//
//   if (no store meets another access within one vector) {
//     while (a wide vector is left) { up to kIterationsPerPoll wide iterations; if (more are left) poll; }
//     while (a narrow vector is left) { one narrow iteration; }
//   }
//   the original loop
#include <algorithm>

#include "compiler/ir/vector_unit.h"
#include "compiler/passes/passes.h"
#include "compiler/passes/rewriter.h"
#include "compiler/passes/vector_plan.h"

namespace hexart::compiler {
namespace {

constexpr int64_t kIterationsPerPoll = 8192;
constexpr float kLikely = 0.9F;

// A value for each of the original header's phis.
using LoopValues = std::vector<Node*>;

// A block where several paths bring their LoopValues.
class Join {
 public:
  Join(Graph& graph, Block* block, const LoopValues& like) : graph_(graph), block_(block) {
    for (const Node* value : like) phis_.push_back(graph.new_phi(block, value->type()));
  }

  const LoopValues& bind(Builder& b) const {
    b.bind({block_});
    return phis_;
  }
  void jump(Builder& b, const LoopValues& values) const {
    b.jump(block_);
    bring(values);
  }
  void jump_unless(Builder& b, Node* condition, float probability, const LoopValues& values) const {
    b.jump_unless(condition, {block_}, probability);
    bring(values);
  }

 private:
  void bring(const LoopValues& values) const {
    for (size_t i = 0; i < values.size(); ++i) graph_.append_input(phis_[i], values[i]);
  }

  Graph& graph_;
  Block* block_;
  LoopValues phis_;
};

// Makes the vector form of one iteration.
class BodyEmitter {
 public:
  // What is not computed in the loop is broadcast at the end of `before`.
  BodyEmitter(Builder& builder, const VectorPlan& plan, unsigned lanes, Block* before)
      : b_(builder), plan_(plan), lanes_(lanes), before_(before) {}

  Node* broadcast(Node* scalar) { return emit(Op::Broadcast, plan_.lane_of(scalar->type()), {scalar}); }
  void define(const Node* scalar, Node* vector) { vectors_.set(scalar->id(), vector); }

  Node* vector_of(Node* scalar) {
    scalar = scalar->unrefined();
    if (vectors_.get(scalar->id()) == nullptr) define(scalar, outside_loop(broadcast(scalar)));
    return vectors_.get(scalar->id());
  }

  // `counter` is the counter's value in lane 0, and `distances` has each access's index less the counter.
  void emit_steps(Node* counter, const IdMap<Node*>& distances) {
    for (const auto& [node, op] : plan_.steps) {
      if (is_access(op)) {
        emit_access(node, b_.add(counter, distances.get(node->id())));
      } else if (op == Op::LaneIndex) {
        Node* indices = outside_loop(emit(op, MemoryType::I32, {}));
        define(node, emit(Op::Add, MemoryType::I32, {broadcast(counter), indices}));
      } else {
        define(node, emit_arithmetic(node, op));
      }
    }
  }

 private:
  Node* emit(Op op, MemoryType lane, Nodes inputs) {
    return b_.emit(op, vector_type(lanes_, lane), inputs, {.memory = lane});
  }

  Node* outside_loop(Node* vector) {
    move_to_end(vector, before_);
    return vector;
  }

  Node* resize(Node* vector, MemoryType from, MemoryType to) {
    if (byte_size(from) == byte_size(to)) return vector;
    Node* resized = emit(byte_size(from) < byte_size(to) ? Op::ExtendLanes : Op::TruncateLanes, to, {vector});
    resized->attributes().imm = static_cast<int64_t>(from);
    return resized;
  }

  void emit_access(const Node* node, Node* index) {
    const MemoryType element = element_lane(node->memory());
    const MemoryType lane = plan_.lane_of(value_type(element));
    const Access access{element, node->offset(), node->alias(), 0, static_cast<uint8_t>(node->shift())};
    Node* base = node->base()->unrefined();
    if (node->is(Op::Store)) {
      b_.store(access, base, index, resize(vector_of(node->stored_value()), lane, element));
      return;
    }
    const Attributes attributes{.imm = access.offset, .alias = access.alias, .kind = access.shift, .memory = element};
    elements_.set(node->id(), b_.emit(Op::Load, vector_type(lanes_, element), {base, index}, attributes));
    define(node, resize(elements_.get(node->id()), node->memory(), lane));
  }

  Node* emit_arithmetic(Node* node, Op op) {
    const MemoryType lane = plan_.lane_of(node->type());
    Node* first = node->input(0);
    switch (op) {
      case Op::Pi: return vector_of(first);
      case Op::SelectLanes: return emit_choice(node, lane);
      case Op::ExtendLanes:
      case Op::TruncateLanes:
        if (node->is(Op::Narrow)) return resize(elements_.get(first->unrefined()->id()), node->memory(), lane);
        return resize(vector_of(first), plan_.lane_of(first->type()), lane);
      case Op::Shl:
      case Op::Shr:
      case Op::UShr: return emit_shift(op, node, Op::Add);
      case Op::RotateLeft:
      case Op::RotateRight: {
        const bool goes_left = op == Op::RotateLeft;
        Node* upper = emit_shift(Op::Shl, node, goes_left ? Op::Add : Op::Sub);
        return emit(Op::Or, lane, {upper, emit_shift(Op::UShr, node, goes_left ? Op::Sub : Op::Add)});
      }
      case Op::Round: {
        Node* rounded = emit(op, lane, {vector_of(first)});
        rounded->set_kind(node->rounding());
        return rounded;
      }
      default: {
        std::vector<Node*> inputs;
        for (Node* input : node->inputs()) inputs.push_back(vector_of(input));
        return emit(op, lane, inputs);
      }
    }
  }

  // Shifts the node's first input by its second, which `sign` adds to zero or subtracts from it.
  Node* emit_shift(Op op, const Node* node, Op sign) {
    Rewriter r(b_.graph(), before_->last());
    Node* distance = r.make_imm(Op::And, r.make(sign, b_.i32(0), node->input(1)), bit_size(node->type()) - 1);
    return emit(op, plan_.lane_of(node->type()), {vector_of(node->input(0)), distance});
  }

  Node* emit_choice(Node* node, MemoryType lane) {
    const Node* test = node->is(Op::Select) ? node->input(0) : node;
    Node* choice = emit(
        Op::SelectLanes, lane,
        {vector_of(test->input(0)), vector_of(test->input(1)), vector_of(test == node ? b_.i32(1) : node->input(1)),
         vector_of(test == node ? b_.i32(0) : node->input(2))});
    choice->set_kind(test->cond());
    return choice;
  }

  Builder& b_;
  const VectorPlan& plan_;
  unsigned lanes_;
  Block* before_;
  IdMap<Node*> vectors_;
  IdMap<Node*> elements_;  // By load: as they lie in memory.
};

class Vectorizer {
 public:
  Vectorizer(Graph& graph, const LoopForest& forest, const VectorPlan& plan)
      : graph_(graph),
        forest_(forest),
        plan_(plan),
        loop_(*plan.loop),
        step_(plan.counter.step),
        b_(Builder::before(graph, loop_.preheader->last())) {
    for (Node* phi : loop_.header->phis()) phis_.push_back(phi);
  }

  void run() {
    const unsigned lanes = choose_lanes();
    LoopValues values;
    for (const Node* phi : phis_) values.push_back(phi->input(0));
    if (lanes == 0 || state_at(values) == nullptr) return;
    Node* independent = prepare(lanes);
    if (independent->is_constant(0)) return;

    const Join tail(graph_, b_.split().block, values);
    if (!independent->is_constant()) tail.jump_unless(b_, independent, 1 - kLikely, values);
    values = emit_stage(lanes, values, true);
    constexpr unsigned kLongTail = 16;
    const unsigned fewer = plan_.is_supported(*graph_.vector_unit(), lanes / 4) ? lanes / 4 : lanes / 2;
    if (lanes >= kLongTail && plan_.is_supported(*graph_.vector_unit(), fewer))
      values = emit_stage(fewer, values, false);
    tail.jump(b_, values);
    values = tail.bind(b_);
    for (size_t i = 0; i < phis_.size(); ++i) phis_[i]->set_input(0, values[i]);
    if (independent->is_constant() && plan_.counter.cannot_wrap(range_of(plan_.counter.limit))) {
      graph_.remove(header_poll(loop_));
    }
    expect_few_iterations(forest_, loop_, plan_.counter);
  }

 private:
  size_t position_of(const Node* phi) const { return std::find(phis_.begin(), phis_.end(), phi) - phis_.begin(); }

  Node* state_at(const LoopValues& values) {
    return header_state(graph_, loop_, [&](Node* phi) { return values[position_of(phi)]; });
  }

  // The most that the usual run of the loop fills twice. Even odds at the exit mean that nothing is known.
  unsigned choose_lanes() const {
    const Node* test = plan_.counter.test;
    const bool is_profiled = test->is(Op::Branch) && test->block()->probability(0) != 0.5F;
    unsigned limit = kMaxLanes;
    while (is_profiled && limit > 1 && expected_iterations(loop_) < 2 * static_cast<float>(limit)) limit /= 2;
    return plan_.most_lanes(*graph_.vector_unit(), limit);
  }

  // Finds each access's distance from the counter, and returns the condition under which `count` iterations may run
  // step by step instead of one by one: no access may touch what an earlier step touches a few iterations later.
  Node* prepare(int64_t count) {
    Rewriter r(graph_, loop_.preheader->last());
    Node* independent = r.boolean(true);
    Node* init = plan_.counter.phi->input(0);
    std::vector<const Node*> earlier;
    for (const auto& [access, op] : plan_.steps) {
      if (!is_access(op)) continue;
      distances_.set(access->id(), r.make(Op::Sub, in_first_iteration(r, forest_, loop_, access->index()), init));
      for (const Node* other : earlier) {
        if (other->alias() != access->alias() || (other->is(Op::Load) && op == Op::Load)) continue;
        Node* gap = r.make(Op::Sub, distances_.get(access->id()), distances_.get(other->id()));
        gap = r.make_imm(Op::Add, gap, (access->offset() - other->offset()) >> access->shift());
        Node* apart = r.compare_imm(Cond::uge, r.make_imm(Op::Add, r.make_imm(Op::Mul, gap, step_), -1), count - 1);
        Node* distinct = r.compare(Cond::ne, access->base()->unrefined(), other->base()->unrefined());
        independent = r.make(Op::And, independent, apart->is_constant(1) ? apart : r.make(Op::Or, apart, distinct));
      }
      earlier.push_back(access);
    }
    // The test sees the counter plus an offset. One that looks ahead brings the limit nearer; one that looks back
    // must not wrap around.
    const int64_t offset = plan_.counter.offset;
    const bool looks_ahead = offset * step_ >= 0;
    limit_ = r.make_imm(Op::Add, r.make(Op::SignExtend, plan_.counter.limit), looks_ahead ? -offset : 0);
    if (looks_ahead) return independent;
    const int64_t farthest = (step_ > 0 ? int64_t{INT32_MIN} : int64_t{INT32_MAX}) - offset;
    return r.make(Op::And, independent, r.compare_imm(commute(not_beyond()), init, farthest));
  }

  Cond not_beyond() const { return step_ > 0 ? Cond::le : Cond::ge; }
  Node* wide_counter(const LoopValues& values) { return b_.convert(Type::I64, values[position_of(plan_.counter.phi)]); }

  // Runs as many iterations as fill whole vectors.
  LoopValues emit_stage(unsigned lanes, LoopValues values, bool polls) {
    const Join done(graph_, graph_.new_block(), values);
    Node* last = b_.binary_imm(Op::Add, limit_, -step_ * lanes);  // Where the last vector may start.
    done.jump_unless(b_, b_.compare(not_beyond(), wide_counter(values), last), polls ? 1 - kLikely : 0.5F, values);
    if (polls) {
      const Join again(graph_, graph_.new_block(), values);
      again.jump(b_, values);
      values = again.bind(b_);
      Node* next_poll = b_.binary_imm(Op::Add, wide_counter(values), kIterationsPerPoll * lanes * step_);
      values = emit_loop(lanes, values, b_.binary(step_ > 0 ? Op::Min : Op::Max, last, next_poll), kLikely);
      done.jump_unless(b_, b_.compare(not_beyond(), wide_counter(values), last), 1 - kUnlikely, values);
      b_.emit(Op::Poll, {}, {}, state_at(values));
      again.jump(b_, values);
    } else {
      done.jump(b_, emit_loop(lanes, values, last, 0.5F));
    }
    return done.bind(b_);
  }

  // Runs at least once, and goes on while the counter is not beyond `last`.
  LoopValues emit_loop(unsigned lanes, LoopValues values, Node* last, float probability) {
    BodyEmitter body(b_, plan_, lanes, b_.block());
    Node* end = b_.convert(Type::I32, last);
    const Label top = b_.new_label(Type::I32);
    for (const auto& [phi, op] : plan_.reductions) {
      const bool starts_at_zero = op == Op::Add || op == Op::Xor;
      Node* start = body.broadcast(starts_at_zero ? graph_.constant(phi->type(), 0) : values[position_of(phi)]);
      body.define(phi, graph_.new_phi(top.block, start->type(), {start}));
      body.vector_of(phi)->attributes().memory = start->memory();
    }
    Node* start = values[position_of(plan_.counter.phi)];
    b_.jump(top, start);
    Node* counter = b_.bind(top);
    if (step_ > 0 && range_of(plan_.counter.phi->input(0)).min >= 0) counter->add_flags(kNonNegative);
    body.emit_steps(step_ > 0 ? counter : b_.binary_imm(Op::Add, counter, 1 - int64_t{lanes}), distances_);
    Node* next = b_.binary_imm(Op::Add, counter, step_ * lanes);
    b_.jump_if(b_.compare(not_beyond(), next, end), top, probability, next);

    Node* iterations = step_ > 0 ? b_.sub(next, start) : b_.sub(start, next);
    for (size_t i = 0; i < phis_.size(); ++i) {
      const std::optional<int64_t> step = phis_[i]->type() == Type::I32 ? step_of(loop_, phis_[i]) : std::nullopt;
      if (step)
        values[i] = phis_[i] == plan_.counter.phi ? next : b_.add(values[i], b_.binary_imm(Op::Mul, iterations, *step));
    }
    for (const auto& [phi, op] : plan_.reductions) {
      Node* partial = body.vector_of(phi->input(1));
      graph_.append_input(body.vector_of(phi), partial);
      const Attributes attributes{.imm = static_cast<int64_t>(op), .memory = partial->memory()};
      Node*& value = values[position_of(phi)];
      value = b_.binary(op, value, b_.emit(Op::Reduce, phi->type(), {partial}, attributes));
    }
    return values;
  }

  Graph& graph_;
  const LoopForest& forest_;
  const VectorPlan& plan_;
  const Loop& loop_;
  int64_t step_;
  Builder b_;
  std::vector<Node*> phis_;
  Node* limit_ = nullptr;   // An I64. The counter's test passes for all values from the first up to, but not at, this.
  IdMap<Node*> distances_;  // By access: its index, less the counter.
};

}  // namespace

void vectorize_loops(Graph& graph) {
  if (graph.vector_unit() == nullptr) return;
  normalize_loops(graph);
  compute_frequencies(graph);
  const LoopForest& forest = graph.loops();
  std::vector<VectorPlan> plans;
  for (const Loop* loop : forest.loops()) {
    if (loop->header->is_cold()) continue;
    if (std::optional<VectorPlan> plan = plan_vectors(graph, *loop)) plans.push_back(std::move(*plan));
  }
  for (const VectorPlan& plan : plans) Vectorizer(graph, forest, plan).run();
}

}  // namespace hexart::compiler
