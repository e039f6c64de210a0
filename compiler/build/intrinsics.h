// Methods of the JDK that the compiler builds itself: natives that are too hot for the bridge, and Java code for which
// the machine has something better.
#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "compiler/build/method_builder.h"

namespace hexart::compiler {

// The call's value, which is null for a void method; or nothing if the method must be called after all.
using IntrinsicResult = std::optional<Node*>;

// Builds a call of exactly `callee` at the builder's current instruction. The receiver is not null.
IntrinsicResult build_intrinsic(MethodBuilder& builder, Method* callee, Nodes arguments);

// The rest is for the files that define intrinsics.

// An intrinsic covers the usual arguments and guards against the others, which the interpreter then gives to the
// method itself. So it has no effect before its last guard.
struct IntrinsicCall {
  MethodBuilder& method;
  Builder& b;
  Environment& environment;
  Method* callee;
  Nodes arguments;

  Node* operator[](size_t index) const { return arguments[index]; }
  bool may_guard() const { return method.may_speculate(Reason::intrinsic); }
  Node* require(Cond cond, Node* left, Node* right) const;  // Gives `left`.
  Node* require_non_null(Node* object) const;
  // Calls a leaf that may refuse its arguments.
  Node* require_leaf(LeafFunction leaf, Nodes inputs, Flags flags = 0) const;
  // The value, or null if the method is void.
  Node* result(Node* value) const { return callee->result_type() == BasicType::none ? nullptr : value; }
  Node* fold(Node* node) const { return method.fold(node); }
  Node* class_part(Node* klass, MemoryType memory, size_t offset) const;
  // The class that a java.lang.Class, not null, stands for.
  Node* class_in(Node* mirror) const;
  // Between checked ranges, which may overlap.
  void copy_elements(MemoryType element, Node* source, Node* from, Node* target, Node* to, Node* count) const;
  // Null unless the value is statically an array.
  const Class* array_class_of(Node* value) const;
};

struct Intrinsic {
  std::string_view holder;
  std::string_view name;        // Empty for any method of the holder.
  std::string_view descriptor;  // Empty for any overload.
  IntrinsicResult (*build)(const IntrinsicCall&);
};

std::span<const Intrinsic> object_intrinsics();
std::span<const Intrinsic> number_intrinsics();
std::span<const Intrinsic> array_intrinsics();
std::span<const Intrinsic> unsafe_intrinsics();
std::span<const Intrinsic> crypto_intrinsics();

}  // namespace hexart::compiler
