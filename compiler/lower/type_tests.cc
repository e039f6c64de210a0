// Subtype tests, over the display and the hash set that Class describes.
#include "compiler/ir/facts.h"
#include "compiler/lower/lowering.h"

namespace hexart::compiler {
namespace {

constexpr float kNullShare = 0.1F;
constexpr float kLikely = 0.9F;
constexpr uint8_t kPointerShift = 2;

// Leads the paths of a test to its result. For a guard there is no result: each path that may fail has its own guard.
class Outcome {
 public:
  explicit Outcome(Expansion& b) : b_(b), guard_(b.node->is(Op::Guard) ? b.node : nullptr) {}

  void passes_if(Node* condition, float probability) { b_.jump_if(condition, done(), probability, b_.i32(1)); }

  void fails_unless(Node* condition, float probability) {
    if (guard_ != nullptr) {
      add_guard(condition);
    } else {
      b_.jump_unless(condition, done(), 1 - probability, b_.i32(0));
    }
  }

  // Ends the last path, and with it the expansion.
  void is(Node* condition) {
    if (guard_ != nullptr && done_.block == nullptr) return guard_->set_input(0, condition);
    if (guard_ != nullptr) add_guard(condition);
    if (done_.block == nullptr) return b_.finish(condition);
    b_.jump(done_, condition);
    finish();
  }

  // Ends the expansion when no path is left.
  void finish() {
    if (guard_ == nullptr) return b_.finish(done_.phi);
    b_.move_before(guard_);
    b_.finish(guard_->refined_value() != nullptr ? b_.pi(guard_->refined_value(), guard_->fact()) : nullptr);
  }

  const Label& done() {
    if (done_.block == nullptr) done_ = b_.split(guard_ != nullptr ? Type::Void : Type::I32);
    return done_;
  }

 private:
  void add_guard(Node* condition) {
    b_.guard(condition, guard_->reason(), guard_->state())->set_origin(guard_->origin());
  }

  Expansion& b_;
  Node* guard_;
  Label done_;
};

Node* load_part(Expansion& b, Node* klass, MemoryType memory, size_t offset) {
  return b.load(record_access(memory, offset), klass);
}

void probe_secondary_supers(Expansion& b, Outcome& outcome, Node* klass, Node* target, uint32_t hash) {
  outcome.done();
  Node* table = load_part(b, klass, MemoryType::Meta, offsetof(Class, secondary_supers));
  Node* mask = load_part(b, klass, MemoryType::I32, offsetof(Class, secondary_mask));
  const Label probe = b.new_label(Type::I32);
  b.jump(probe, b.i32(static_cast<int32_t>(hash)));
  Node* slot = b.binary(Op::And, b.bind(probe), mask);
  Node* found = b.load(record_access(MemoryType::Meta, 0, kPointerShift), table, slot);
  outcome.passes_if(b.compare(Cond::eq, found, target), 0.6F);
  outcome.fails_unless(b.compare(Cond::ne, found, b.meta(0)), 0.25F);
  b.jump(probe, b.binary_imm(Op::Add, slot, 1));
  outcome.finish();
}

void test_against_any(Expansion& b, Outcome& outcome, Node* klass, Node* target) {
  outcome.passes_if(b.compare(Cond::eq, klass, target), 0.5F);
  // A target that no display holds has the index of what follows the display, which is no class.
  static_assert(offsetof(Class, secondary_supers) == offsetof(Class, display) + sizeof(Class::display));
  Node* index = load_part(b, target, MemoryType::U8, offsetof(Class, display_index));
  Node* shown = b.load(record_access(MemoryType::Meta, offsetof(Class, display), kPointerShift), klass, index);
  outcome.passes_if(b.compare(Cond::eq, shown, target), kLikely);
  outcome.is(call_leaf(b, LeafFunction::is_subtype, {klass, target}, kKeepsMemory));
}

void test_subtype(Expansion& b, Outcome& outcome, Node* klass, Node* target) {
  if (!target->is_constant()) return test_against_any(b, outcome, klass, target);
  const Class* known = record_at<Class>(target->meta_value());
  const Class* element = known;
  while (element->is_array()) element = element->component;
  if (element->is_primitive() || element->has(flag::kFinal)) return outcome.is(b.compare(Cond::eq, klass, target));
  if (known->display_index < Class::kDisplaySize) {
    const size_t offset = offsetof(Class, display) + known->display_index * sizeof(Ptr<Class>);
    return outcome.is(b.compare(Cond::eq, load_part(b, klass, MemoryType::Meta, offset), target));
  }
  if (!known->is_array()) return probe_secondary_supers(b, outcome, klass, target, known->hash);

  Node* kind = load_part(b, klass, MemoryType::U8, offsetof(Class, kind));
  Node* holds_references = b.compare(Cond::eq, kind, b.i32(static_cast<int32_t>(ClassKind::reference_array)));
  if (known->component->super == nullptr) return outcome.is(holds_references);
  outcome.passes_if(b.compare(Cond::eq, klass, target), kLikely);
  outcome.fails_unless(holds_references, 0.5F);
  outcome.is(call_leaf(b, LeafFunction::is_subtype, {klass, target}, kKeepsMemory));
}

// Gives the object's class, on the path where it is not null.
Node* class_unless_null(Expansion& b, Outcome& outcome, Node* object, bool null_passes) {
  if (type_fact(b.graph(), object).non_null) return b.load_class(object);
  if (null_passes) {
    outcome.passes_if(b.compare(Cond::eq, object, b.null()), kNullShare);
  } else {
    outcome.fails_unless(b.compare(Cond::ne, object, b.null()), 1 - kNullShare);
  }
  return b.load_class(b.pi(object, {.non_null = true}));
}

void test_store(Expansion& b, Outcome& outcome, Node* array, Node* value) {
  Environment& environment = b.environment;
  Node* array_class = b.load_class(array);
  // An array is mostly of the very class that it is declared as, and then the value's declared type decides.
  const TypeFact array_fact = type_fact(b.graph(), array);
  const Class* declared = record_at<Class>(array_fact.klass);
  if (declared == nullptr || declared->kind != ClassKind::reference_array) {
    declared = environment.find_boot_class("[Ljava/lang/Object;");
  } else if (array_fact.exact) {
    return test_subtype(b, outcome, class_unless_null(b, outcome, value, true),
                        b.meta(environment.name(declared->component.get())));
  }
  const Class* value_class = record_at<Class>(type_fact(b.graph(), value).klass);
  if (declared != nullptr && (declared->component->super == nullptr ||
                              (value_class != nullptr && value_class->is_subtype_of(declared->component)))) {
    outcome.passes_if(b.compare(Cond::eq, array_class, b.meta(environment.name(declared))), kLikely);
  }
  Node* klass = class_unless_null(b, outcome, value, true);
  test_against_any(b, outcome, klass, load_part(b, array_class, MemoryType::Meta, offsetof(Class, component)));
}

}  // namespace

void lower_type_test(Expansion& b) {
  const Node* test = b.node->is(Op::Guard) ? b.node->input(0) : b.node;
  Outcome outcome(b);
  if (test->is(Op::CanStore)) return test_store(b, outcome, test->input(0), test->input(1));
  test_subtype(b, outcome, class_unless_null(b, outcome, test->input(0), test->has(kNullPasses)), test->input(1));
}

}  // namespace hexart::compiler
