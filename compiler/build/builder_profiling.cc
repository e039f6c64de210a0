// MethodBuilder: the quick tier's counting, which fills a method's profile just as the interpreter does. Where the
// profile so far is unanimous, a guard is cheaper than the counting, and the interpreter records the first exception.
#include "compiler/build/method_builder.h"
#include "compiler/ir/facts.h"
#include "runtime/execution/engines.h"
#include "runtime/execution/operands.h"
#include "runtime/profile/method_profile.h"

namespace hexart::compiler {
namespace {

constexpr Access word_at(size_t offset, MemoryType memory = MemoryType::I32) {
  return {memory, static_cast<int32_t>(offset), kAliasVm};
}

Node* increment(Builder& b, Node* record, size_t offset = 0) {
  Node* count = b.add(b.load(word_at(offset), record), b.i32(1));
  b.store(word_at(offset), record, nullptr, count);
  return count;
}

}  // namespace

Node* MethodBuilder::counter_address(const void* record) { return b_.meta(environment_.profile_address(record)); }

void MethodBuilder::count_invocation(Node* state) {
  if (counters_ == nullptr) return;
  Node* count = counter_address(&counters_->invocations);
  Node* limit = b_.load(word_at(0), counter_address(&counters_->invocation_limit));
  b_.if_cold(b_.compare(Cond::uge, b_.load(word_at(0), count), limit), [&] {
    call_runtime(b_, RuntimeCall::report_heat, {b_.meta(method_name_), b_.i32(Jit::kMethodEntry)}, state);
  });
  increment(b_, count);
}

// Entering the loop counts as a back edge too, which saves telling the edges apart.
void MethodBuilder::count_back_edge(Node* state) {
  if (counters_ == nullptr) return;
  Node* count = increment(b_, counter_address(&counters_->back_edges));
  Node* limit = b_.load(word_at(0), counter_address(&counters_->back_edge_limit));
  b_.if_cold(b_.compare(Cond::uge, count, limit), [&] {
    Node* pc = b_.i32(static_cast<int32_t>(state->origin().pc));
    call_runtime(b_, RuntimeCall::report_heat, {b_.meta(method_name_), pc}, state);
  });
}

void MethodBuilder::count_branch(bool taken) {
  if (counters_ == nullptr) return;
  const BranchProfile* branch = counters_->branch_at(instruction_->pc);
  increment(b_, counter_address(taken ? &branch->taken : &branch->not_taken));
}

void MethodBuilder::count_switch_case(uint32_t number) {
  if (counters_ != nullptr) increment(b_, counter_address(&counters_->switch_at(instruction_->pc)[number]));
}

void MethodBuilder::count_invoke(const Instruction& instruction, NodeList& arguments) {
  if (counters_ == nullptr) return;
  const TypeProfile* types = counters_->types_at(instruction.pc);
  if (types == nullptr) {
    increment(b_, counter_address(counters_->call_count_at(instruction.pc)));
    return;
  }
  const CallTarget target = environment_.resolve_invoke(method_, instruction.index, invoke_kind_of(instruction.opcode));
  if (target.method != nullptr && target.dispatch == Dispatch::direct) {
    increment(b_, counter_address(&types->others));  // The receiver's class cannot matter.
    return;
  }
  // A linkage error comes before a NullPointerException.
  if (target.method != nullptr) arguments[0] = null_check(arguments[0]);
  arguments[0] = count_type(arguments[0]);
}

Node* MethodBuilder::count_type(Node* const tested) {
  if (counters_ == nullptr || tested->is_null()) return tested;
  const TypeProfile* types = counters_->types_at(instruction_->pc);
  Node* object = tested;
  const TypeProfile seen = environment_.read_types(*types);
  const TypeProfile::Row& first = seen.rows[0];
  const bool is_unanimous = first.klass != nullptr && first.count == seen.total() && seen.nulls == 0;
  if (is_unanimous && first.count >= count_to_prune() && prunes_paths() && may_speculate(Reason::receiver_type) &&
      may_speculate(Reason::null_check)) {
    object = null_check(object);
    object = guard(compare(Cond::eq, class_of(object), class_constant(first.klass)), Reason::receiver_type, object,
                   {environment_.name(first.klass.get()), true, true});
    increment(b_, counter_address(&types->rows[0].count));
    return object;
  }

  const Label done = b_.new_label();
  if (!type_fact(graph_, object).non_null) {
    const Label is_null = b_.new_label();
    b_.jump_if(b_.compare(Cond::eq, object, b_.null()), is_null, 0.1F);
    Builder on_null(graph_, is_null.block);
    increment(on_null, counter_address(&types->nulls));
    on_null.jump(done);
    object = b_.pi(object, {.non_null = true});
  }
  Node* klass = class_of(object);
  Node* row = counter_address(types);
  const Label is_other = b_.new_cold_label();
  b_.jump_if(b_.compare(Cond::ne, klass, b_.load(word_at(0, MemoryType::Meta), row)), is_other, 0.1F);
  increment(b_, row, offsetof(TypeProfile::Row, count));
  b_.jump(done);
  b_.bind(is_other);
  call_leaf(b_, LeafFunction::record_type, {row, klass});
  b_.jump(done);
  b_.bind(done);
  return tested;
}

void MethodBuilder::count_handler(uint32_t pc) {
  if (counters_ == nullptr) return;
  call_leaf(b_, LeafFunction::record_handler, {b_.meta(method_name_), b_.i32(static_cast<int32_t>(pc))});
}

}  // namespace hexart::compiler
