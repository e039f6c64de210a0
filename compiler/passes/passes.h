// The optimizations, beside simplify.h. Each is a function of the graph; pipeline.cc lists and orders them.
#pragma once

#include "compiler/ir/graph.h"

namespace hexart::compiler {

// Removes nodes and frame states that nothing needs.
void eliminate_dead_code(Graph& graph);
// Copies a test to the paths that decide it.
void thread_jumps(Graph& graph);
// Shares equal computations, and forwards stored and loaded values to later loads.
void number_values(Graph& graph);
// The same, and also forwards values from one iteration of a loop to the next, which moves loads up.
void carry_values(Graph& graph);
// Decides guards and branches from the tests that dominate them: null, type and bounds checks above all.
void eliminate_checks(Graph& graph);
// Drops the initialization of a class where an earlier one is sure to have passed.
void merge_initializations(Graph& graph);
// Copies the code that uses a phi for a path that brings a new object, which then need not escape into the phi.
void split_merges(Graph& graph);
// Replaces objects that do not escape with their fields' values, and drops their locks.
void replace_allocations(Graph& graph);
// The same for one object. False if it escapes.
bool replace_allocation(Graph& graph, Node* allocation);
// Replaces objects that seldom escape, or that meet in phis, and allocates them only where they do escape.
void sink_allocations(Graph& graph);
// Reads numbers without their boxes, and drops the boxes that do not escape.
void remove_boxes(Graph& graph);
// Moves what does not change out of loops, loads and guards included.
void hoist_invariants(Graph& graph);
// Makes two loops of one that branches on an invariant condition.
void unswitch_loops(Graph& graph);
// Replaces the bounds checks of a counted loop with tests before it.
void predicate_loops(Graph& graph);
// Copies out all iterations of a loop that has only a few, or the first if it differs from the others.
void peel_loops(Graph& graph);
// Turns small branches that are hard to predict into selects.
void form_selects(Graph& graph);
// Replaces a loop that only counts with its results.
void remove_loops(Graph& graph);
// Puts before an element-wise loop one that does the same to whole vectors.
void vectorize_loops(Graph& graph);
// Drops the poll of a loop that ends soon.
void remove_polls(Graph& graph);

// Removes each Pi and each Guard's result. From then on, no load or division may move up.
void strip_refinements(Graph& graph);
// The passes below expect that to have run.

// Puts before a small counted loop one that runs several iterations for each test and poll.
void unroll_loops(Graph& graph);
void reduce_strength(Graph& graph);

}  // namespace hexart::compiler
