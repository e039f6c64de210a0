// Decides whether a loop can run on vectors, and collects what vectorize_loops.cc needs to make it do so.
#pragma once

#include <optional>
#include <vector>

#include "compiler/passes/induction.h"

namespace hexart::compiler {

inline constexpr unsigned kMaxLanes = 64;

// The loop counts up or down by one and has no other test. It reads and writes consecutive elements, and its other
// phis are counters or integer reductions. Sums of floats are left alone, since their order shows.
struct VectorPlan {
  struct Step {
    Node* node;
    Op op;  // What does the node's work in its lanes; Pi if there is nothing to do.
  };
  struct Reduction {
    Node* phi;
    Op op;
  };

  const Loop* loop;
  CounterTest counter;
  // The lane of every I32 value. A narrow one holds the low bits, which must then be all that matters.
  MemoryType int_lane;
  std::vector<Step> steps = {};  // In the loop's order.
  std::vector<Reduction> reductions = {};

  MemoryType lane_of(Type scalar) const { return scalar == Type::I32 ? int_lane : memory_type(scalar); }
  // Whether the machine can run this many iterations at once.
  bool is_supported(const VectorUnit& unit, unsigned lanes) const;
  // The most that it can, up to a power of two; or 0.
  unsigned most_lanes(const VectorUnit& unit, unsigned limit) const;
};

std::optional<VectorPlan> plan_vectors(Graph& graph, const Loop& loop);

// The vector of exactly that size; Void if there is none.
Type vector_type(unsigned lanes, MemoryType lane);
// The lane that holds an element as it lies in memory.
MemoryType element_lane(MemoryType element);

}  // namespace hexart::compiler
