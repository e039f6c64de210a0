// Method types: as descriptors, as loaded classes and as java.lang.invoke.MethodType.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "runtime/classes/class.h"
#include "runtime/jdk/linking.h"

namespace hexart {

struct Signature {
  Class* result = nullptr;
  std::vector<Class*> parameters;

  std::string descriptor() const;
  bool operator==(const Signature&) const = default;
};

// Loads the classes that a descriptor names, and checks that `referrer` may access them.
Result<Class*> resolve_type(Thread& self, Class* referrer, std::string_view descriptor);
Result<Signature> resolve_signature(Thread& self, Class* referrer, std::string_view descriptor);
Result<Object*> resolve_method_type(Thread& self, Class* referrer, std::string_view descriptor);

std::string descriptor_of(const Class* klass);
// `type` is a MethodType, a Class, or a String that is a descriptor already.
std::string descriptor_of_type(Object* type);

// `none` for any other method.
HandleIntrinsic intrinsic_of(const Method* method);
// The method of that name if it is an intrinsic, which suits every descriptor; else null.
Method* find_intrinsic(const Class* holder, std::string_view name);

}  // namespace hexart
