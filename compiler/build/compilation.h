// What the builders of the root method and of all that is inlined into it share.
#pragma once

#include <memory>
#include <unordered_map>

#include "compiler/build/environment.h"
#include "compiler/build/method_shape.h"
#include "compiler/ir/graph.h"

namespace hexart::compiler {

class Target;

struct BuildOptions {
  bool inlines = true;
  bool uses_intrinsics = true;
  bool is_ahead_of_time = false;  // See CompileRequest.
  bool favors_size = false;
  bool is_quick = false;
  int64_t* inlinings_left = nullptr;  // For bisection. It lasts through all compilations.
  bool logs_inlining = false;
};

struct InliningDecision {
  const Node* invoke;  // Null if the call never became one.
  const Method* callee;
  Origin site;
  uint32_t depth;
  std::string_view objection;  // Empty if it was inlined.
};

class Compilation {
 public:
  Compilation(Graph& graph, Environment& environment, const Target& target, const BuildOptions& options)
      : graph(graph), environment(environment), target(target), options(options) {}

  // The method has a body.
  const MethodShape& shape_of(Method* method);
  // What the verifier guarantees of a value with this descriptor in a member of `referrer`.
  TypeFact declared_fact(const Class* referrer, std::string_view descriptor);

  Graph& graph;
  Environment& environment;
  const Target& target;
  const BuildOptions& options;
  std::vector<Node*> new_invokes;            // The builders add to it, and the inliner takes from it.
  std::vector<const Method*> built_methods;  // The root, and a callee for each time that it was inlined.
  std::vector<InliningDecision> decisions;   // With `logs_inlining`, the latest for each call.

 private:
  std::unordered_map<const Method*, std::unique_ptr<MethodShape>> shapes_;
};

// Fills the graph with the method, to be entered normally or at the loop header `osr_pc`.
void build_graph(Compilation& compilation, Method* method, uint32_t osr_pc = MethodShape::kNoOsr);

}  // namespace hexart::compiler
