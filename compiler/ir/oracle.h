// All that the passes may ask about the program. An answer must stay true for as long as the compiled code is valid,
// so an implementation may record an assumption when it gives one.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "compiler/ir/types.h"

namespace hexart::compiler {

class Oracle {
 public:
  virtual ~Oracle() = default;

  virtual bool is_subtype(Meta klass, Meta super) = 0;
  // For two classes of which neither is a subtype of the other: whether an object could still be an instance of both.
  virtual bool may_overlap(Meta a, Meta b) = 0;
  // Whether every instance of the class has exactly that class. Asked only when a yes would be used.
  virtual bool is_leaf(Meta klass) = 0;
  // The class of the elements of an array of references; else 0.
  virtual Meta component_type(Meta klass) = 0;
  // Whether nothing observes that an instance was allocated: it has no finalizer and is no Reference.
  virtual bool is_removable(Meta klass) = 0;

  // An object constant is the address of its root slot. Within one compilation, equal objects have equal slots.
  virtual Meta class_of(Meta object) = 0;
  virtual std::optional<int32_t> array_length(Meta object) = 0;
  // What a load from a constant base will always give, if that is known: final and @Stable fields, elements of @Stable
  // arrays, metadata. `base` is a root slot if `base_is_object`, else an address. The index is already part of the
  // offset. The result is a constant's bits; for a Ref, a root slot or 0.
  virtual std::optional<int64_t> constant_load(Meta base, bool base_is_object, const Access& access) = 0;

  // Whether compiled code has deoptimized there for that reason.
  virtual bool has_failed(Origin origin, Reason reason) = 0;

  // For dumps: a name for a class, method or field, or nothing if unknown. It must be safe for any value.
  virtual std::string name_of(Meta meta) = 0;
};

}  // namespace hexart::compiler
