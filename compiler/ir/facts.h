// What a value's definition says about it, wherever it is used.
#pragma once

#include <cstdint>
#include <optional>

#include "compiler/ir/graph.h"
#include "libdexfile/base/function_ref.h"

namespace hexart::compiler {

// For a Ref. Looks through refinements, constants, allocations, and a few phis.
TypeFact type_fact(Graph& graph, Node* value);
// What follows if both facts hold of one value.
TypeFact combine(Oracle& oracle, TypeFact a, TypeFact b);
// Whether an object (not null) of which `fact` holds is an instance of `klass`, if that is known.
std::optional<bool> is_instance(Oracle& oracle, TypeFact fact, Meta klass);

// Signed bounds, both included.
struct Range {
  int64_t min;
  int64_t max;

  static constexpr Range of(Type type) {
    return type == Type::I64 ? Range{INT64_MIN, INT64_MAX} : Range{INT32_MIN, INT32_MAX};
  }
  bool within(Range other) const { return min >= other.min && max <= other.max; }
};

// The values that a load of an integer memory type can give.
Range range_of(MemoryType memory);
// For an integer. Looks a few operations deep.
Range range_of(Node* value);
// The range of an integer operation's result, given a way to find those of its inputs.
Range range_from_inputs(Node* value, FunctionRef<Range(Node*)> input_range);
// The outcome of comparing any values of two ranges, if it is always the same.
std::optional<bool> decide(Cond cond, Range a, Range b);

}  // namespace hexart::compiler
