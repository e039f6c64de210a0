// MethodBuilder: branches, checks and exceptions.
#include <algorithm>
#include <unordered_map>

#include "compiler/build/method_builder.h"
#include "compiler/ir/facts.h"
#include "runtime/profile/method_profile.h"

namespace hexart::compiler {
namespace {

using dex::Opcode;

// A path is left out only if the others were taken this often.
constexpr uint64_t kCountToPrune = 50;
// An image's code meets other inputs than those that were profiled.
constexpr uint64_t kCountToPruneAhead = 500;
// A method whose behaviour keeps changing is compiled whole.
constexpr uint32_t kMaxPruningRecompilations = 5;

// Counts are samples, so a path that was never seen keeps a small share.
float weight_of(uint64_t count) { return static_cast<float>(count) + 0.5F; }

// An exception that compiled code can have without its being thrown.
struct ExceptionMaker {
  RuntimeCall thrower;
  RuntimeCall maker;
  std::string_view class_name;
};

constexpr ExceptionMaker kExceptionMakers[] = {
    {RuntimeCall::throw_null_pointer, RuntimeCall::make_null_pointer, "java/lang/NullPointerException"},
    {RuntimeCall::throw_divide_by_zero, RuntimeCall::make_divide_by_zero, "java/lang/ArithmeticException"},
    {RuntimeCall::throw_index_out_of_bounds, RuntimeCall::make_index_out_of_bounds,
     "java/lang/ArrayIndexOutOfBoundsException"},
    {RuntimeCall::throw_class_cast, RuntimeCall::make_class_cast, "java/lang/ClassCastException"},
};

}  // namespace

bool MethodBuilder::may_speculate(Reason reason) const { return !environment_.has_failed(origin(), reason); }

uint64_t MethodBuilder::count_to_prune() const {
  return compilation_.options.is_ahead_of_time ? kCountToPruneAhead : kCountToPrune;
}

bool MethodBuilder::prunes_paths() const {
  return profile_ != nullptr && profile_->recompilations < kMaxPruningRecompilations &&
         uint64_t{profile_->invocations} + profile_->back_edges >= count_to_prune();
}

// Branches.

void MethodBuilder::build_if(const Instruction& instruction) {
  constexpr Cond kConditions[] = {Cond::eq, Cond::ne, Cond::lt, Cond::ge, Cond::gt, Cond::le};
  const bool against_zero = instruction.opcode >= Opcode::IfEqz;
  const Cond cond = kConditions[instruction.opcode - (against_zero ? Opcode::IfEqz : Opcode::IfEq)];
  Node* left = registers_[instruction.a];
  Node* right = against_zero ? b_.i32(0) : registers_[instruction.b];
  const Type type = left->type() == Type::Ref || right->type() == Type::Ref ? Type::Ref : Type::I32;
  left = coerce(b_, left, type), right = coerce(b_, right, type);

  const uint32_t not_taken = flow_block().successors[0];
  const uint32_t taken = flow_block().successors[1];
  Node* condition = compare(cond, left, right);
  if (condition->is_constant()) {
    count_branch(condition->imm() != 0);
    return take_edge(condition->imm() != 0 ? taken : not_taken);
  }

  // One outcome of a null test or a type test says more about an object.
  Node* subject = nullptr;
  TypeFact fact{.non_null = true};
  if (right->is_null()) {
    subject = left;
  } else if (against_zero && left->is(Op::InstanceOf) && left->input(1)->is_constant() && cond <= Cond::ne) {
    subject = left->input(0);
    fact.klass = left->input(1)->meta_value();
  }
  const auto subject_if = [&](bool outcome) { return outcome == (cond == Cond::ne) ? subject : nullptr; };

  const BranchProfile* recorded = profile_ != nullptr ? profile_->branch_at(instruction.pc) : nullptr;
  const BranchProfile counts = recorded != nullptr ? *recorded : BranchProfile{};
  if (std::min(counts.taken, counts.not_taken) == 0 && std::max(counts.taken, counts.not_taken) >= count_to_prune() &&
      prunes_paths() && may_speculate(Reason::unreached)) {
    const bool outcome = counts.taken != 0;
    Node* holds = outcome ? condition : compare(negate(cond, type), left, right);
    guard(holds, Reason::unreached, subject_if(outcome), subject_if(outcome) != nullptr ? fact : TypeFact{});
    return take_edge(outcome ? taken : not_taken);
  }

  Block* const arms[] = {graph_.new_block(), graph_.new_block()};
  b_.branch(condition, arms[1], arms[0],
            weight_of(counts.taken) / (weight_of(counts.taken) + weight_of(counts.not_taken)));
  // The arm that renames the subject goes last, so that the other never sees that name.
  const bool first = subject_if(true) == nullptr;
  for (const bool outcome : {first, !first}) {
    b_.move_to_end(arms[outcome ? 1 : 0]);
    if (subject_if(outcome) != nullptr) rename(subject, b_.pi(subject, fact));
    count_branch(outcome);
    take_edge(outcome ? taken : not_taken);
  }
}

void MethodBuilder::build_switch(const Instruction& instruction) {
  const dex::SwitchTable table = instruction.switch_table();
  const std::span<const uint32_t> successors = flow_block().successors;
  Node* value = get(instruction.a, Type::I32);
  if (value->is_constant() || table.size() == 0) {
    uint32_t i = 0;
    while (i < table.size() && table.key(i) != value->imm()) ++i;
    count_switch_case(i);
    return take_edge(successors[i < table.size() ? i + 1 : 0]);
  }

  const std::span<const uint32_t> counts =
      profile_ != nullptr ? profile_->switch_at(instruction.pc) : std::span<const uint32_t>();
  struct Arm {
    uint32_t block;
    uint64_t count;
    uint32_t first_case;  // Takes the counts of all that share the arm.
  };
  std::vector<Arm> arms = {{successors[0], counts.empty() ? 0 : counts.back(), table.size()}};
  std::unordered_map<uint32_t, uint32_t> arm_of = {{successors[0], 0}};
  std::vector<SwitchCase> cases;
  uint64_t total = arms[0].count;
  for (uint32_t i = 0; i < table.size(); ++i) {
    const auto [found, is_new] = arm_of.try_emplace(successors[i + 1], arms.size());
    if (is_new) arms.push_back({successors[i + 1], 0, i});
    const uint32_t count = counts.empty() ? 0 : counts[i];
    arms[found->second].count += count;
    total += count;
    if (found->second != 0) cases.push_back({table.key(i), found->second});
  }

  std::vector<Block*> targets(arms.size());
  for (Block*& target : targets) target = graph_.new_block();
  Block* source = b_.block();
  b_.switch_on(value, cases, targets);
  // The more arms there are, the longer it takes to see them all.
  const bool prunes = total >= count_to_prune() * arms.size() && prunes_paths() && may_speculate(Reason::unreached);
  for (size_t i = 0; i < arms.size(); ++i) {
    source->set_probability(i, weight_of(arms[i].count));
    b_.move_to_end(targets[i]);
    if (prunes && arms[i].count == 0) {
      deoptimize(Reason::unreached);
    } else {
      count_switch_case(arms[i].first_case);
      take_edge(arms[i].block);
    }
  }
}

void MethodBuilder::build_return(const Instruction& instruction) {
  Node* value =
      instruction.opcode == Opcode::ReturnVoid ? nullptr : get(instruction.a, type_of(method_->result_type()));
  if (wrote_final_field_) b_.fence(FenceKind::store_store, receiver_);
  unlock_method();
  if (context_.state != nullptr) {
    exits_.returned.add(b_, value);
  } else {
    b_.return_value(value);
  }
}

// Checks.

void MethodBuilder::deoptimize(Reason reason) { b_.deoptimize(reason, state_before()); }

Node* MethodBuilder::guard(Node* condition, Reason reason, Node* value, TypeFact fact) {
  if (condition->is_constant() && condition->imm() != 0) return value;
  Node* node = b_.guard(condition, reason, state_before(), value, fact);
  node->set_origin(origin());
  return value != nullptr && value->type() == Type::Ref ? rename(value, node) : node;
}

Node* MethodBuilder::check(Node* condition, Reason reason, Node* value, TypeFact fact, RuntimeCall thrower,
                           Nodes arguments) {
  if (condition->is_constant() && condition->imm() != 0) return value;
  if (may_speculate(reason)) return guard(condition, reason, value, fact);
  Block* passed = graph_.new_block();
  Block* failed = graph_.new_block();
  b_.branch(condition, passed, failed, 1 - kUnlikely);
  b_.move_to_end(failed);
  raise(thrower, arguments);
  b_.move_to_end(passed);
  if (value == nullptr) return nullptr;
  return value->type() == Type::Ref ? rename(value, b_.pi(value, fact)) : b_.pi(value);
}

Node* MethodBuilder::null_check(Node* object) {
  if (type_fact(graph_, object).non_null) return object;
  return check(b_.compare(Cond::ne, object, b_.null()), Reason::null_check, object, {.non_null = true},
               RuntimeCall::throw_null_pointer, {});
}

Node* MethodBuilder::size_check(Node* length) {
  return check(compare(Cond::ge, length, b_.i32(0)), Reason::negative_size, length, {},
               RuntimeCall::throw_negative_array_size, {length});
}

// Exceptions.

void MethodBuilder::raise(RuntimeCall thrower, Nodes arguments) {
  // The way to a compiled handler is then a jump, and an exception that nobody looks at is never made.
  for (const ExceptionMaker& known : kExceptionMakers) {
    if (known.thrower != thrower || environment_.is_debugged() || catcher_here(Throws::sometimes) != Catcher::compiled)
      continue;
    const Class* klass = environment_.find_boot_class(known.class_name);
    if (klass == nullptr) break;
    Node* exception = call_runtime(b_, known.maker, arguments, state_before(), kDispensable);
    exception->set_fact({environment_.name(klass), true, true});
    return dispatch_exception(exception);
  }
  route_exceptions(call_runtime(b_, thrower, arguments, state_after()), Throws::sometimes);
  b_.unreachable();
}

Node* MethodBuilder::ask_runtime(RuntimeCall call, Nodes arguments, bool gives_record) {
  return route_exceptions(call_runtime(b_, call, arguments, state_before(), 0, gives_record), Throws::sometimes);
}

Node* MethodBuilder::finish_in_runtime(RuntimeCall call, Nodes arguments) {
  return route_exceptions(call_runtime(b_, call, arguments, state_after()), Throws::sometimes);
}

std::span<const uint32_t> MethodBuilder::handlers() const {
  return instruction_->pc == flow_block().last_pc ? flow_block().handlers : std::span<const uint32_t>();
}

Catcher MethodBuilder::catcher_here(Throws likelihood) const {
  const bool wants_exceptions = !handlers().empty() || is_synchronized_;
  if (!wants_exceptions && context_.catcher != Catcher::compiled) return context_.catcher;
  if (profile_ != nullptr && profile_->has_failed(instruction_->pc, Speculation::handler_unused)) {
    return Catcher::compiled;
  }
  if (likelihood == Throws::rarely) return Catcher::interpreter;
  if (!wants_exceptions || !prunes_paths()) return Catcher::compiled;
  const auto was_entered = [&](uint32_t block) {
    return profile_->was_handler_entered(shape_.flow().blocks()[block].start_pc);
  };
  return std::any_of(handlers().begin(), handlers().end(), was_entered) ? Catcher::compiled : Catcher::interpreter;
}

// `node` was just emitted, and may throw.
Node* MethodBuilder::route_exceptions(Node* node, Throws likelihood) {
  const Catcher catcher = catcher_here(likelihood);
  if (catcher == Catcher::interpreter) node->add_flags(kDeoptimizeOnThrow);
  if (catcher != Catcher::compiled) return node;
  Block* pad = b_.new_landing_pad();
  b_.add_exception_edge(node, pad);
  Block* normal = b_.block();
  b_.move_to_end(pad);
  defer_exception(pad->first());
  b_.move_to_end(normal);
  return node;
}

// Lets the exception wait for others that have the same handlers, unless one of those is built already.
void MethodBuilder::defer_exception(Node* exception) {
  if (handlers().empty()) return dispatch_exception(exception);
  const auto is_started = [&](uint32_t block) {
    return shape_.block(shape_.edge_target(block_, block)).position < position_;
  };
  const bool is_osr = shape_.block_count() != shape_.flow().blocks().size();
  if (is_osr || std::any_of(handlers().begin(), handlers().end(), is_started)) return dispatch_exception(exception);

  const auto handlers_of = [&](uint32_t block) {
    return shape_.flow().code().handlers_at(shape_.flow().blocks()[block].last_pc);
  };
  const std::span<const dex::Handler> own = handlers_of(block_);
  auto group = std::find_if(deferred_.rbegin(), deferred_.rend(), [&](const ExceptionGroup& candidate) {
    const std::span<const dex::Handler> other = handlers_of(candidate.block);
    return std::equal(own.begin(), own.end(), other.begin(), other.end());
  });
  ExceptionGroup& joined = group != deferred_.rend() ? *group : deferred_.emplace_back(ExceptionGroup{block_, {}});
  joined.arrivals.push_back(depart());
  joined.arrivals.back().registers.back() = exception;
}

// Dispatches the waiting exceptions that may go to the block, which is about to be built.
void MethodBuilder::dispatch_deferred(uint32_t handler_block) {
  std::erase_if(deferred_, [&](const ExceptionGroup& group) {
    const std::span<const uint32_t> targets = shape_.flow().blocks()[group.block].handlers;
    if (std::find(targets.begin(), targets.end(), handler_block) == targets.end()) return false;
    merge(group.arrivals, [&](uint32_t slot) {
      if (slot > register_count_) return Type::Ref;
      Type type = Type::Void;
      for (const uint32_t target : targets) {
        if (type == Type::Void) type = type_at_start(target, slot);
      }
      return type;
    });
    block_ = group.block;
    instruction_ = &shape_.block(block_).instructions.back();
    Node* exception = carried();
    exception->add_flags(kNonNull);
    dispatch_exception(exception);
    return true;
  });
}

// Sends an exception from the current instruction to its handler, or out of the method. Changes no register.
void MethodBuilder::dispatch_exception(Node* exception) {
  const auto enter_handler = [&](uint32_t block, Node* caught) {
    Node* saved = std::exchange(carried(), caught);
    count_handler(shape_.flow().blocks()[block].start_pc);
    take_edge(block);
    carried() = saved;
  };
  const std::span<const uint32_t> blocks = handlers();
  for (size_t i = 0; i < blocks.size(); ++i) {
    const dex::Handler& handler = shape_.flow().code().handlers_at(instruction_->pc)[i];
    if (handler.catches_all()) return enter_handler(blocks[i], exception);
    const Class* klass = environment_.resolve_class(method_, handler.type);
    if (klass == nullptr) return rethrow_in_interpreter(exception);
    Node* matches = instance_of(exception, class_constant(klass));
    if (matches->is_constant(0)) continue;
    Block* missed = nullptr;
    if (!matches->is_constant()) {
      Block* matched = graph_.new_block();
      missed = graph_.new_block();
      b_.branch(matches, matched, missed);
      b_.move_to_end(matched);
    }
    enter_handler(blocks[i], b_.pi(exception, {environment_.name(klass), true}));
    if (missed == nullptr) return;
    b_.move_to_end(missed);
  }
  if (context_.catcher == Catcher::interpreter) return rethrow_in_interpreter(exception);
  unlock_method();
  if (context_.catcher == Catcher::compiled) {
    exits_.thrown.add(b_, exception);
  } else {
    b_.throw_exception(exception);
  }
}

void MethodBuilder::rethrow_in_interpreter(Node* exception) {
  const std::span<const uint32_t> blocks = handlers();
  Node* state = make_state(instruction_->pc, kResumeAfter, [&](uint32_t reg) {
    return std::any_of(blocks.begin(), blocks.end(),
                       [&](uint32_t block) { return shape_.flow().is_live_in(block, reg); });
  });
  call_runtime(b_, RuntimeCall::throw_object, {exception}, state, kDeoptimizeOnThrow);
  b_.unreachable();
}

}  // namespace hexart::compiler
