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
constexpr float kTailExitProbability = 0.4F;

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

class Vectorizer {
 public:
  Vectorizer(Graph& graph, const LoopForest& forest, const VectorPlan& plan)
      : graph_(graph), forest_(forest), plan_(plan), loop_(*plan.loop), b_(Builder::before(graph, loop_.preheader->last())) {
    for (Node* phi : loop_.header->phis()) phis_.push_back(phi);
  }

  void run() {
    const std::optional<Type> wide = choose_width();
    LoopValues values;
    for (const Node* phi : phis_) values.push_back(phi->input(0));
    if (!wide || state_at(values) == nullptr) return;
    Node* independent = prepare(lanes(*wide));
    if (independent->is_constant(0)) return;

    const Join tail(graph_, b_.split().block, values);
    if (!independent->is_constant()) tail.jump_unless(b_, independent, 1 - kLikely, values);
    values = emit_stage(*wide, values, true);
    constexpr int64_t kLongTail = 16;
    if (*wide != Type::V128 && lanes(*wide) >= kLongTail && plan_.is_supported(*graph_.vector_unit(), Type::V128)) {
      values = emit_stage(Type::V128, values, false);
    }
    tail.jump(b_, values);
    values = tail.bind(b_);
    for (size_t i = 0; i < phis_.size(); ++i) phis_[i]->set_input(0, values[i]);
    if (independent->is_constant()) shorten_original();
  }

 private:
  int64_t lanes(Type vector) const { return byte_size(vector) / plan_.lane_size; }
  size_t position_of(const Node* phi) const { return std::find(phis_.begin(), phis_.end(), phi) - phis_.begin(); }

  Node* state_at(const LoopValues& values) {
    return header_state(graph_, loop_, [&](Node* phi) { return values[position_of(phi)]; });
  }

  // The widest vector that the usual run of the loop fills twice. Even odds at the exit mean that nothing is known.
  std::optional<Type> choose_width() const {
    const Node* test = plan_.counter.test;
    const bool is_profiled = test->is(Op::Branch) && test->block()->probability(0) != 0.5F;
    const float iterations = loop_.header->frequency() / loop_.preheader->frequency();
    for (const Type vector : {Type::V512, Type::V256, Type::V128}) {
      const bool is_filled = !is_profiled || iterations >= 2 * static_cast<float>(lanes(vector));
      if (is_filled && plan_.is_supported(*graph_.vector_unit(), vector)) return vector;
    }
    return std::nullopt;
  }

  // Finds each access's distance from the counter, and returns the condition under which `count` iterations may run
  // step by step instead of one by one: no access may touch what an earlier step touches a few iterations later.
  Node* prepare(int64_t count) {
    Rewriter r(graph_, loop_.preheader->last());
    Node* independent = r.boolean(true);
    std::vector<const Node*> earlier;
    for (const VectorPlan::Step& step : plan_.steps) {
      const Node* access = step.node;
      if (!is_access(step.op)) continue;
      Node* first = in_first_iteration(r, forest_, loop_, access->index());
      distance_.set(access->id(), r.make(Op::Sub, first, plan_.counter.phi->input(0)));
      for (const Node* other : earlier) {
        if (other->alias() != access->alias() || (other->is(Op::Load) && access->is(Op::Load))) continue;
        Node* gap = r.make(Op::Sub, distance_.get(access->id()), distance_.get(other->id()));
        gap = r.make_imm(Op::Add, gap, ((access->offset() - other->offset()) >> access->shift()) - 1);
        Node* apart = r.compare_imm(Cond::uge, gap, count - 1);
        Node* distinct = r.compare(Cond::ne, access->base()->unrefined(), other->base()->unrefined());
        independent = r.make(Op::And, independent, apart->is_constant(1) ? apart : r.make(Op::Or, apart, distinct));
      }
      earlier.push_back(access);
    }
    // The tested value is the counter plus an offset, and must not have wrapped around.
    limit_ = r.make_imm(Op::Add, r.make(Op::SignExtend, plan_.counter.limit), -std::max<int64_t>(plan_.counter.offset, 0));
    if (plan_.counter.offset >= 0) return independent;
    return r.make(Op::And, independent, r.compare_imm(Cond::ge, plan_.counter.phi->input(0), INT32_MIN - plan_.counter.offset));
  }

  Node* wide_counter(const LoopValues& values) { return b_.convert(Type::I64, values[position_of(plan_.counter.phi)]); }

  // Runs as many iterations as fill whole vectors.
  LoopValues emit_stage(Type vector, LoopValues values, bool polls) {
    const Join done(graph_, graph_.new_block(), values);
    Node* last = b_.binary_imm(Op::Add, limit_, -lanes(vector));  // Where the last vector may start.
    done.jump_unless(b_, b_.compare(Cond::le, wide_counter(values), last), polls ? 1 - kLikely : 0.5F, values);
    if (polls) {
      const Join again(graph_, graph_.new_block(), values);
      again.jump(b_, values);
      values = again.bind(b_);
      Node* next_poll = b_.binary_imm(Op::Add, wide_counter(values), kIterationsPerPoll * lanes(vector));
      values = emit_loop(vector, values, b_.binary(Op::Min, last, next_poll), kLikely);
      done.jump_unless(b_, b_.compare(Cond::le, wide_counter(values), last), 1 - kUnlikely, values);
      b_.emit(Op::Poll, {}, {}, state_at(values));
      again.jump(b_, values);
    } else {
      done.jump(b_, emit_loop(vector, values, last, 0.5F));
    }
    return done.bind(b_);
  }

  // Runs at least once, and goes on while the counter is at most `last`.
  LoopValues emit_loop(Type vector, LoopValues values, Node* last, float probability) {
    vectors_.clear();
    Node* end = b_.convert(Type::I32, last);
    const Label top = b_.new_label(Type::I32);
    for (const auto& [phi, op] : plan_.reductions) {
      const bool starts_at_zero = op == Op::Add || op == Op::Xor;
      Node* start = broadcast(vector, starts_at_zero ? graph_.constant(phi->type(), 0) : values[position_of(phi)]);
      vectors_.set(phi->id(), graph_.new_phi(top.block, vector, {start}));
      vectors_.get(phi->id())->attributes().memory = start->memory();
    }
    Node* start = values[position_of(plan_.counter.phi)];
    Block* before = b_.block();
    b_.jump(top, start);
    Node* counter = b_.bind(top);
    if (range_of(plan_.counter.phi->input(0)).min >= 0) counter->add_flags(kNonNegative);
    for (const VectorPlan::Step& step : plan_.steps) emit_step(vector, step, counter, before);
    Node* next = b_.binary_imm(Op::Add, counter, lanes(vector));
    b_.jump_if(b_.compare(Cond::le, next, end), top, probability, next);

    for (const auto& [phi, op] : plan_.reductions) {
      Node* partial = vectors_.get(phi->input(1)->id());
      graph_.append_input(vectors_.get(phi->id()), partial);
      Node* total = b_.emit(Op::Reduce, phi->type(), {partial}, {.imm = static_cast<int64_t>(op), .memory = partial->memory()});
      values[position_of(phi)] = b_.binary(op, values[position_of(phi)], total);
    }
    Node* iterations = b_.sub(next, start);
    for (size_t i = 0; i < phis_.size(); ++i) {
      if (vectors_.get(phis_[i]->id()) != nullptr) continue;
      const bool is_counter = phis_[i] == plan_.counter.phi;
      values[i] = is_counter ? next : b_.add(values[i], b_.binary_imm(Op::Mul, iterations, *step_of(loop_, phis_[i])));
    }
    return values;
  }

  Node* broadcast(Type vector, Node* scalar) {
    return b_.emit(Op::Broadcast, vector, {scalar}, {.memory = plan_.lane_of(scalar->type())});
  }

  // What is not computed in the loop is broadcast at the end of `before`.
  Node* vector_of(Type vector, Node* scalar, Block* before) {
    scalar = scalar->unrefined();
    if (vectors_.get(scalar->id()) == nullptr) {
      vectors_.set(scalar->id(), broadcast(vector, scalar));
      move_to_end(vectors_.get(scalar->id()), before);
    }
    return vectors_.get(scalar->id());
  }

  void emit_step(Type vector, const VectorPlan::Step& step, Node* counter, Block* before) {
    const Node* node = step.node;
    std::vector<Node*> inputs;
    for (const Use& input : node->inputs()) {
      const char letter = info(node->op()).inputs[input.index()];
      if (letter == 'x') {
        inputs.push_back(b_.add(counter, distance_.get(node->id())));
      } else {
        const bool stays_scalar = letter == 'p' || (letter == 'i' && input.index() == 1);
        inputs.push_back(stays_scalar ? input->unrefined() : vector_of(vector, input, before));
      }
    }
    if (step.op == Op::Pi) return vectors_.set(node->id(), inputs[0]);
    const bool is_store = node->is(Op::Store);
    Attributes attributes = is_access(step.op) ? node->attributes() : Attributes{};
    attributes.flags = 0;
    attributes.memory = plan_.lane_of(is_store ? node->stored_value()->type() : node->type());
    vectors_.set(node->id(), b_.emit(step.op, is_store ? Type::Void : vector, inputs, attributes));
  }

  void shorten_original() {
    graph_.remove(header_poll(loop_));
    Block* block = plan_.counter.test->block();
    if (!plan_.counter.test->is(Op::Branch)) return;
    for (uint32_t i = 0; i < 2; ++i) {
      block->set_probability(i, forest_.contains(loop_, block->successor(i)) ? 1 - kTailExitProbability : kTailExitProbability);
    }
  }

  Graph& graph_;
  const LoopForest& forest_;
  const VectorPlan& plan_;
  const Loop& loop_;
  Builder b_;
  std::vector<Node*> phis_;
  Node* limit_ = nullptr;   // An I64. The counter's test passes for all values from the first up to, but not with, this.
  IdMap<Node*> distance_;   // By access: its index, less the counter.
  IdMap<Node*> vectors_;    // By scalar, in the loop that is being made.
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
