// Decides whether a loop can run on vectors, and collects what vectorize_loops.cc needs to make it do so.
#pragma once

#include <optional>
#include <vector>

#include "compiler/passes/induction.h"

namespace hexart::compiler {

// The loop counts up by one and has no other test. It reads and writes consecutive elements, all of one size, and its
// other phis are counters or integer reductions. Sums of floats are left alone, since their order shows.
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
  unsigned lane_size = 0;
  std::vector<Step> steps = {};  // In the loop's order.
  std::vector<Reduction> reductions = {};

  // Narrow lanes hold the low bits of an I32.
  MemoryType lane_of(Type scalar) const {
    return lane_size >= 4 ? memory_type(scalar) : lane_size == 2 ? MemoryType::I16 : MemoryType::I8;
  }
  bool is_supported(const VectorUnit& unit, Type vector) const;
};

std::optional<VectorPlan> plan_vectors(Graph& graph, const Loop& loop);

}  // namespace hexart::compiler
