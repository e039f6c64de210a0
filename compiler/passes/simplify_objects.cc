// What type facts and constant objects decide.
#include "compiler/ir/facts.h"
#include "compiler/ir/oracle.h"
#include "compiler/passes/rewriter.h"

namespace hexart::compiler {
namespace {

// The exact class of an object, or 0.
Meta exact_class(Graph& graph, Node* object) {
  const TypeFact fact = type_fact(graph, object);
  return fact.klass != 0 && (fact.exact || graph.oracle().is_leaf(fact.klass)) ? fact.klass : 0;
}

Node* simplify_pi(Graph& graph, Node* pi) {
  Node* value = pi->input(0);
  // A Pi without a fact stands for a test that the IR cannot see.
  if (pi->type() != Type::Ref || pi->fact() == TypeFact{}) return nullptr;
  if (value->is_null()) return pi->has(kNonNull) ? nullptr : value;
  const TypeFact known = type_fact(graph, value);
  const TypeFact fact = pi->fact();
  if (fact.non_null && !known.non_null) return nullptr;
  if (fact.exact) return known.exact && known.klass == fact.klass ? value : nullptr;
  return fact.klass == 0 || is_instance(graph.oracle(), known, fact.klass) == true ? value : nullptr;
}

Node* simplify_instance_of(Rewriter& r, Node* test) {
  const auto [object, klass] = test->inputs<2>();
  if (const std::optional<bool> outcome = decide_instance_of(r.graph(), test, object)) return r.boolean(*outcome);
  const TypeFact fact = type_fact(r.graph(), object);
  if (!klass->is_constant()) return nullptr;
  // If the class is known, only null can change the outcome.
  const std::optional<bool> matches = is_instance(r.graph().oracle(), fact, klass->meta_value());
  return matches ? r.compare(*matches ? Cond::ne : Cond::eq, object, r.graph().null()) : nullptr;
}

bool is_storable(Graph& graph, Node* array, Node* value) {
  const Node* source = value->unrefined();
  if (source->is_null()) return true;
  if (source->is(Op::Load) && source->alias() == array_alias(MemoryType::Ref) &&
      source->base()->unrefined() == array->unrefined()) {
    return true;
  }
  Oracle& oracle = graph.oracle();
  const TypeFact fact = type_fact(graph, array);
  const Meta component = fact.klass != 0 ? oracle.component_type(fact.klass) : 0;
  if (component == 0) return false;
  const bool fits = is_instance(oracle, type_fact(graph, value), component) == true;
  return fits && (fact.exact || oracle.is_leaf(fact.klass));
}

Node* simplify_array_length(Graph& graph, Node* array) {
  if (array->is(Op::NewArray)) return array->input(1);
  const std::optional<int32_t> length =
      array->is(Op::Object) ? graph.oracle().array_length(array->meta()) : std::nullopt;
  return length ? graph.i32(*length) : nullptr;
}

// Whether the access needs no check, since it is to an element that a new array is known to have.
bool is_in_new_array(const Node* access, const Node* index) {
  const Node* array = access->base();
  return array->is(Op::NewArray) && array->input(1)->is_constant() && index->is_constant() &&
         access->alias() == array_alias(array->memory()) && access->shift() == log2_size(array->memory()) &&
         index->imm() >= 0 && index->imm() < array->input(1)->imm();
}

// Moves a constant index into the offset. One that a check still stands for is no Constant, and stays.
Node* fold_index(Node* access) {
  Node* index = access->index();
  if (index == nullptr) return nullptr;
  if (is_in_new_array(access, index->unrefined())) index = index->unrefined();
  if (!index->is_constant() || index->imm() != static_cast<int32_t>(index->imm())) return nullptr;
  const int64_t offset = access->offset() + index->imm() * (int64_t{1} << access->shift());
  if (offset != static_cast<int32_t>(offset)) return nullptr;
  access->remove_last_input();
  access->attributes().imm = offset;
  access->set_kind(0);
  return access;
}

Node* simplify_load(Graph& graph, Node* load) {
  const Node* base = load->base();
  if (const Node* box = load->base()->unrefined(); box->is(Op::Box) && box->alias() == load->alias())
    return box->input(0);
  const bool is_object = base->is(Op::Object);
  if (load->index() != nullptr) return nullptr;
  if (!is_object && !(base->is_constant() && base->type() == Type::Meta)) return nullptr;
  const std::optional<int64_t> bits =
      graph.oracle().constant_load(is_object ? base->meta() : base->meta_value(), is_object, load->access());
  if (!bits) return nullptr;
  return load->type() == Type::Ref ? graph.object(static_cast<Meta>(*bits)) : graph.constant(load->type(), *bits);
}

// A narrow store cuts the value anyway.
Node* simplify_store(Node* store) {
  const Node* value = store->stored_value();
  const unsigned size = byte_size(store->memory());
  if (size >= 4) return nullptr;
  const int64_t mask = (int64_t{1} << (8 * size)) - 1;
  const bool keeps_stored_bits = (value->is(Op::Narrow) && byte_size(value->memory()) >= size) ||
                                 (has_constant_operand(value, Op::And) && (value->input(1)->imm() & mask) == mask);
  if (!keeps_stored_bits) return nullptr;
  store->set_input(1, value->input(0));
  return store;
}

}  // namespace

std::optional<bool> decide_instance_of(Graph& graph, const Node* test, Node* object) {
  if (object->is_null()) return test->has(kNullPasses);
  return decide_instance_of(graph, test, type_fact(graph, object));
}

std::optional<bool> decide_instance_of(Graph& graph, const Node* test, TypeFact object) {
  if (!test->input(1)->is_constant()) return std::nullopt;
  const std::optional<bool> matches = is_instance(graph.oracle(), object, test->input(1)->meta_value());
  return object.non_null || matches == test->has(kNullPasses) ? matches : std::nullopt;
}

Node* simplify_object_op(Rewriter& rewriter, Node* node) {
  Graph& graph = rewriter.graph();
  if (is_access(node->op()) && fold_index(node) != nullptr) return node;
  switch (node->op()) {
    case Op::Pi: return simplify_pi(graph, node);
    case Op::Load: return simplify_load(graph, node);
    case Op::Store: return simplify_store(node);
    case Op::LoadClass: {
      const Meta klass = exact_class(graph, node->input(0));
      return klass != 0 ? graph.meta(klass) : nullptr;
    }
    case Op::ArrayLength: return simplify_array_length(graph, node->input(0)->unrefined());
    case Op::InstanceOf: return simplify_instance_of(rewriter, node);
    case Op::CanStore: return is_storable(graph, node->input(0), node->input(1)) ? rewriter.boolean(true) : nullptr;
    default: return nullptr;
  }
}

}  // namespace hexart::compiler
