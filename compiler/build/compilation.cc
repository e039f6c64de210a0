#include "compiler/build/compilation.h"

#include "compiler/build/method_builder.h"
#include "libdexfile/descriptor.h"
#include "runtime/stress_modes.h"

namespace hexart::compiler {
namespace {

std::unique_ptr<MethodShape> new_shape(Environment& environment, Method* method, uint32_t osr_pc) {
  environment.note_included(method);
  if (stress_modes.falsifies_profiles) falsify_profile(method);
  return std::make_unique<MethodShape>(environment.body_of(method)->flow(), pool_of(method->holder),
                                       method->descriptor->view(), method->is_static(), osr_pc);
}

}  // namespace

const MethodShape& Compilation::shape_of(Method* method) {
  std::unique_ptr<MethodShape>& shape = shapes_[method];
  if (shape == nullptr) shape = new_shape(environment, method, MethodShape::kNoOsr);
  return *shape;
}

TypeFact Compilation::declared_fact(const Class* referrer, std::string_view descriptor) {
  if (!dex::is_reference_type(descriptor[0]) || descriptor == "Ljava/lang/Object;") return {};
  const Class* klass = environment.find_class(referrer, dex::name_of_descriptor(descriptor));
  if (klass == nullptr) return {};
  const Class* element = klass;
  while (element->is_array()) element = element->component;
  // The verifier lets any object pass for an interface.
  return {.klass = element->is_interface() ? 0 : environment.name(klass)};
}

void build_graph(Compilation& compilation, Method* method, uint32_t osr_pc) {
  const std::unique_ptr<MethodShape> shape = new_shape(compilation.environment, method, osr_pc);
  Builder b(compilation.graph, compilation.graph.entry());
  MethodBuilder builder(compilation, b, method, *shape, {});
  if (osr_pc == MethodShape::kNoOsr) {
    builder.build_root();
  } else {
    builder.build_osr_root();
  }
}

}  // namespace hexart::compiler
