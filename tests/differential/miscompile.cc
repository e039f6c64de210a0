// A fault for the reducer and scripts/bisect to find. The linker puts it after reduce-strength, in a test executable.
#include "compiler/ir/graph.h"

namespace hexart::compiler {

void real_pass(Graph& graph) __asm__("__real_" WRAPPED_PASS);
void faulty_pass(Graph& graph) __asm__("__wrap_" WRAPPED_PASS);

// Takes x ^ 0xff00ff for x | 0xff00ff.
void faulty_pass(Graph& graph) {
  constexpr int64_t kMask = 0xff00ff;
  real_pass(graph);
  for (Node* node : graph.collect(Op::Xor)) {
    if (node->input(1)->is_constant(kMask)) graph.morph(node, Op::Or, {node->input(0), node->input(1)});
  }
}

}  // namespace hexart::compiler
