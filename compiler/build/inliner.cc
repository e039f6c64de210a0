#include "compiler/build/inliner.h"

#include <fmt/core.h>

#include <algorithm>
#include <queue>

#include "compiler/build/method_builder.h"
#include "compiler/ir/facts.h"
#include "compiler/ir/loops.h"
#include "libdexfile/base/printable.h"
#include "libdexfile/bytecode/code.h"
#include "runtime/jdk/stack_trace.h"
#include "runtime/profile/method_profile.h"

namespace hexart::compiler {
namespace {

// Sizes of callees, in code units.
constexpr uint32_t kAccessorSize = 8;  // No larger than the call.
constexpr uint32_t kTinySize = 20;
constexpr uint32_t kWarmSize = 60;
constexpr uint32_t kHotSize = 240;
// Calls for each entry of the compiled code, from which the last two sizes apply.
constexpr float kWarmFrequency = 0.02F;
constexpr float kHotFrequency = 0.2F;
// Without a profile, only a call in a loop is taken to be warm.
constexpr float kLoopFrequency = 1.5F;
// A callee that compiled to more bytes than this gains little from a copy, and costs much.
constexpr uint32_t kMaxCompiledSize = 2500;

// Sizes of the graph, in nodes.
constexpr uint32_t kNodeBudget = 4000;
constexpr uint32_t kTinyNodeBudget = 9000;
constexpr uint32_t kForcedNodeBudget = 40000;

// An image has code for all that ran, and the JIT takes over the few methods that would gain from more inlining.
constexpr uint32_t kHotSizeAhead = 120;
constexpr uint32_t kNodeBudgetAhead = 1500;
constexpr float kRunsWorthInliningAhead = 200;

constexpr uint32_t kMaxDepth = 15;
constexpr uint32_t kMaxForcedDepth = 100;
constexpr uint32_t kMaxRecursion = 1;

// Where a call stands among the methods that are inlined around it.
struct Nesting {
  uint32_t depth = 0;  // Method handle plumbing is not counted.
  uint32_t total_depth = 0;
  uint32_t recursion = 0;

  Nesting(const Method* callee, Origin site, const Node* caller) {
    add(callee, site);
    for (; caller != nullptr; caller = caller->state()) add(callee, caller->origin());
  }

  void add(const Method* callee, Origin frame) {
    const Method* method = record_at<Method>(frame.method);
    ++total_depth;
    depth += method->has(flag::kForceInline | flag::kLambdaForm) ? 0 : 1;
    recursion += method == callee ? 1 : 0;
  }
};

// How often a call has run for each entry of its method, if the profile says.
std::optional<float> local_frequency(Environment& environment, Origin site) {
  const MethodProfile* profile = environment.profile_of(record_at<Method>(site.method));
  if (profile == nullptr || profile->invocations == 0) return std::nullopt;
  return static_cast<float>(profile->calls_at(site.pc)) / static_cast<float>(profile->invocations);
}

// Whether a profile of it would say nothing.
bool is_accessor(const dex::Code& code) {
  if (code.size() > kAccessorSize) return false;
  for (const dex::Instruction& instruction : code.instructions()) {
    if (instruction.info().is_invoke() || instruction.info().is_branch()) return false;
  }
  return true;
}

// The size of the callee, or why no call of it can be inlined.
Expected<uint32_t, const char*> inlinable_size(Compilation& compilation, Method* callee) {
  if (!compilation.options.inlines) return "inlining is off";
  if (callee->has(flag::kDontInline)) return "it is marked @DontInline";
  const MethodBody* body = compilation.environment.body_of(callee);
  if (body == nullptr) return callee->has(flag::kNative) ? "it is native" : "it has no verified code yet";
  if (!body->has_balanced_locks) return "its locks are not balanced";
  if (!compilation.environment.may_stand_in_for(callee)) return "a debugger watches it";
  const uint32_t size = body->code.size();
  if (callee->has(flag::kForceInline)) return size;
  if (compilation.options.is_quick && !is_accessor(body->code)) return "the quick tier inlines only accessors";
  if (compilation.options.favors_size && size > kAccessorSize) return "the caller is compiled for size";
  return size;
}

// A call that stays is considered again in each round.
void log(Compilation& compilation, const Node* invoke, std::string_view objection) {
  if (!compilation.options.logs_inlining) return;
  const Method* callee = record_at<Method>(invoke->meta());
  const Nesting nesting(callee, invoke->origin(), invoke->state()->state());
  std::erase_if(compilation.decisions, [&](const InliningDecision& earlier) { return earlier.invoke == invoke; });
  compilation.decisions.push_back({invoke, callee, invoke->origin(), nesting.total_depth, objection});
}

// Counts an inlining that would otherwise happen.
bool is_within_limit(Compilation& compilation, const Method* callee, Origin site) {
  int64_t* left = compilation.options.inlinings_left;
  if (left == nullptr) return true;
  if (*left == 1) {
    fmt::print(stderr, "// the last inlining within the limit: {} at {}@{}\n", describe(callee),
               describe(record_at<Method>(site.method)), site.pc);
  }
  return (*left)-- > 0;
}

class Inliner {
 public:
  explicit Inliner(Compilation& compilation)
      : compilation_(compilation), graph_(compilation.graph), environment_(compilation.environment) {}

  bool run() {
    const std::vector<Node*> invokes = graph_.collect(Op::Invoke);
    if (invokes.empty()) return false;
    compute_frequencies(graph_);
    graph_.set_phis_complete(true);
    for (Node* invoke : invokes) consider(invoke, invoke->block()->frequency());
    graph_.set_phis_complete(false);
    while (!candidates_.empty()) {
      const Candidate best = candidates_.top();
      candidates_.pop();
      if (accepts(best)) expand(best);
    }
    return changed_;
  }

 private:
  struct Candidate {
    Node* invoke;
    uint32_t size;
    float frequency;

    float priority() const { return frequency / static_cast<float>(size + kTinySize); }
    bool operator<(const Candidate& other) const { return priority() < other.priority(); }
  };

  static Method* callee_of(const Node* invoke) { return record_at<Method>(invoke->meta()); }

  void consider(Node* invoke, float frequency) {
    if (invoke->invoke_kind() >= InvokeKind::virtual_call && !bind(invoke)) {
      return log(compilation_, invoke, "the receiver's class is not known");
    }
    const Expected<uint32_t, const char*> size = inlinable_size(compilation_, callee_of(invoke));
    if (!size.ok()) return log(compilation_, invoke, size.error());
    candidates_.push({invoke, size.value(), frequency});
  }

  bool bind(Node* invoke) {
    Builder b = Builder::before(graph_, invoke);
    Node* receiver = invoke->input(0);
    const Method* target = devirtualize(compilation_, b, callee_of(invoke), receiver);
    if (target == nullptr) return false;
    invoke->set_input(0, receiver);
    invoke->attributes().meta = environment_.name(target);
    invoke->set_kind(InvokeKind::direct_call);
    return changed_ = true;
  }

  // Whether the callee would learn something that its own compilation cannot know, or keep an object from escaping.
  bool has_promising_argument(const Node* invoke) const {
    for (Node* argument : invoke->inputs()) {
      if (argument->unrefined()->is(Op::NewInstance)) return true;
    }
    return false;
  }

  // How often the profile saw the method that is being compiled entered.
  float root_entries(const Node* invoke) const {
    const Node* state = invoke->state();
    while (state->state() != nullptr) state = state->state();
    const MethodProfile* profile = environment_.profile_of(record_at<Method>(state->origin().method));
    return profile != nullptr ? static_cast<float>(profile->invocations) : 0;
  }

  // Why not, or nothing.
  std::string_view objection(const Candidate& candidate, const Nesting& nesting) const {
    const Method* callee = callee_of(candidate.invoke);
    if (nesting.depth > kMaxDepth) return "the calls are nested too deeply";
    if (nesting.recursion > kMaxRecursion) return "it is recursive";
    if (candidate.size <= kTinySize && graph_.node_count() < kTinyNodeBudget &&
        local_frequency(environment_, candidate.invoke->origin()) != 0.0F) {
      return {};
    }
    const bool is_ahead = compilation_.options.is_ahead_of_time;
    if (graph_.node_count() > (is_ahead ? kNodeBudgetAhead : kNodeBudget)) return "the caller has grown too large";
    if (is_ahead && !local_frequency(environment_, candidate.invoke->origin())) {
      return candidate.frequency >= kLoopFrequency && candidate.size <= kWarmSize ? "" : "the call has no profile";
    }
    // A method that has code may have run without being profiled.
    if (environment_.profile_of(callee_of(candidate.invoke)) == nullptr && environment_.compiled_size(callee) == 0)
      return "it has never run";
    if (candidate.frequency < kWarmFrequency) return "the call is cold";
    if (is_ahead && candidate.frequency * root_entries(candidate.invoke) < kRunsWorthInliningAhead)
      return "the call has seldom run";
    const uint32_t hot_size = is_ahead ? kHotSizeAhead : kHotSize;
    if (candidate.size > (candidate.frequency < kHotFrequency ? kWarmSize : hot_size))
      return "it is too large for how often it is called";
    if (environment_.compiled_size(callee) > kMaxCompiledSize && !has_promising_argument(candidate.invoke)) {
      return "its own machine code is too large";
    }
    return {};
  }

  bool accepts(const Candidate& candidate) {
    const Node* invoke = candidate.invoke;
    const Nesting nesting(callee_of(invoke), invoke->origin(), invoke->state()->state());
    const std::string_view reason = objection(candidate, nesting);
    const bool is_allowed = !reason.empty() || is_within_limit(compilation_, callee_of(invoke), invoke->origin());
    log(compilation_, invoke, is_allowed ? reason : "inlining-limit is reached");
    return reason.empty() && is_allowed;
  }

  void expand(const Candidate& candidate) {
    Node* invoke = candidate.invoke;
    Method* callee = callee_of(invoke);
    Node* state = invoke->state();
    const NodeList arguments(invoke->inputs().begin(), invoke->inputs().end());
    Block* pad = graph_.remove_exception_edge(invoke);
    const Catcher catcher = pad != nullptr                    ? Catcher::compiled
                            : invoke->has(kDeoptimizeOnThrow) ? Catcher::interpreter
                                                              : Catcher::caller;
    Builder b(graph_, invoke->block());
    Block* rest = graph_.split_before(invoke);
    compilation_.new_invokes.clear();
    const CallContext context{state, catcher, invoke->source()};
    graph_.set_current_source(invoke->source());
    MethodBuilder::Exits exits = MethodBuilder(compilation_, b, callee, compilation_.shape_of(callee), context)
                                     .build_inlined({arguments.data(), arguments.size()});

    if (Node* exception = exits.thrown.finish(b)) {
      b.jump(pad);
      pad->set_cold(false);
      Node* caught = pad->first();
      graph_.replace(caught, Builder::before(graph_, caught).pi(exception, {.non_null = true}));
    }
    Node* result = exits.returned.finish(b);
    if (b.block() != nullptr) {
      if (invoke->fact().klass != 0 && result->block() != nullptr) result = b.pi(result, invoke->fact());
      b.jump(rest);
    }
    // If the callee never returns, all that used its result is unreachable.
    if (invoke->type() != Type::Void)
      invoke->replace_uses_with(result != nullptr ? result : graph_.constant(invoke->type(), 0));
    graph_.remove(invoke);
    changed_ = true;

    for (Node* inner : compilation_.new_invokes) consider(inner, candidate.frequency * frequency_within(inner, state));
  }

  // Of a new call, for each entry of the inlined method whose caller has `outer_state`.
  float frequency_within(const Node* invoke, const Node* outer_state) const {
    float frequency = 1;
    for (const Node* state = invoke->state(); state != outer_state; state = state->state()) {
      frequency *= local_frequency(environment_, state->origin()).value_or(1);
    }
    return frequency;
  }

  Compilation& compilation_;
  Graph& graph_;
  Environment& environment_;
  std::priority_queue<Candidate> candidates_;
  bool changed_ = false;
};

}  // namespace

Method* devirtualize(Compilation& compilation, Builder& b, Method* callee, Node*& receiver) {
  Environment& environment = compilation.environment;
  const TypeFact fact = type_fact(compilation.graph, receiver);
  Class* bound = record_at<Class>(fact.klass);
  if (bound != nullptr && (fact.exact || bound->has(flag::kFinal))) return environment.select_method(bound, callee);
  if (bound == nullptr || !bound->is_subtype_of(callee->holder)) {
    // Nothing has checked that the receiver implements the interface.
    if (callee->holder->is_interface()) return nullptr;
    bound = callee->holder;
  }
  if (!bound->is_interface() && !callee->holder->is_interface()) {
    Method* inherited = environment.select_method(bound, callee);
    if (inherited != nullptr && !inherited->holder->is_interface() && !inherited->has(flag::kAbstract) &&
        (inherited->has(flag::kFinal) || environment.is_never_overridden(inherited))) {
      return inherited;
    }
  }
  // Arrays are instances of Object and of two interfaces, but count as nobody's implementers.
  Class* sole = bound->is_array() || bound->super == nullptr ? nullptr : environment.sole_implementer(bound);
  Method* selected = sole != nullptr ? environment.select_method(sole, callee) : nullptr;
  if (selected == nullptr) return nullptr;
  environment.assume_sole_implementer(bound, sole);
  receiver = b.pi(receiver, {environment.name(sole), true, true});
  return selected;
}

bool inlines_while_building(Compilation& compilation, Method* callee, Origin site, const Node* caller) {
  const Expected<uint32_t, const char*> size = inlinable_size(compilation, callee);
  const bool is_forced = callee->has(flag::kForceInline);
  if (!size.ok() || (size.value() > kTinySize && !is_forced)) return false;
  const Nesting nesting(callee, site, caller);
  const uint32_t nodes = compilation.graph.node_count();
  const bool was_reached = local_frequency(compilation.environment, site) != 0.0F;
  const bool inlines = is_forced ? nesting.total_depth < kMaxForcedDepth && nodes < kForcedNodeBudget
                                 : nesting.depth <= kMaxDepth && nesting.recursion == 0 && nodes < kTinyNodeBudget &&
                                       (was_reached || size.value() <= kAccessorSize);
  if (!inlines || !is_within_limit(compilation, callee, site)) return false;
  if (compilation.options.logs_inlining)
    compilation.decisions.push_back({nullptr, callee, site, nesting.total_depth, {}});
  return true;
}

std::string describe(const InliningDecision& decision) {
  const bool is_inlined = decision.objection.empty();
  return printable(fmt::format("{} {} at {}{}{}", is_inlined ? "inlined" : "did not inline", describe(decision.callee),
                               describe_as_trace_element({record_at<Method>(decision.site.method), decision.site.pc}),
                               is_inlined ? "" : ": ", decision.objection));
}

bool inline_calls(Compilation& compilation) { return Inliner(compilation).run(); }

}  // namespace hexart::compiler
