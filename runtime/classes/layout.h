// Builds a class's record. Nothing here loads, throws or makes the class visible.
#pragma once

#include <span>
#include <utility>
#include <vector>

#include "runtime/classes/class.h"

namespace hexart {
namespace dex {
class ClassDefinition;
}

struct Override {
  Method* inherited;
  Method* method;
};

struct LaidOutClass {
  Class* klass;
  std::vector<Override> overrides;  // Final methods too, which the caller must refuse.
};

struct ClassOutline {
  ClassSpace* space;
  std::string_view name;
  Class* super;
  std::span<Class* const> interfaces;
  uint32_t flags;      // Ours, beside the definition's.
  bool honours_hints;  // Whether the JDK's annotations count.
};

// The class is null if it has too many virtual methods.
LaidOutClass lay_out_class(const dex::ClassDefinition& definition, const ClassOutline& outline);
Class* lay_out_array_class(Class* component, std::string_view name, Class* object, std::span<Class* const> interfaces);
Class* lay_out_primitive_class(Loader* boot, BasicType type, std::string_view name);

// The interface table of each class that has had no interface call.
InterfaceEntry* empty_interface_table();

}  // namespace hexart
