// Builds the strings, arrays and objects that reflection hands out.
#pragma once

#include <span>
#include <string_view>

#include "libdexfile/base/function_ref.h"
#include "runtime/jdk/known.h"

namespace hexart {

// These give null for what is empty, as the JDK wants an absent attribute.
Result<Object*> string_or_null(Thread& self, std::string_view text);
Result<Object*> bytes_or_null(Thread& self, std::span<const uint8_t> bytes);

inline Result<Object*> mirror_of(const Result<Class*>& klass) {
  if (!klass.ok()) return Thrown{};
  return klass.value()->mirror();
}

// An array of `element_class`, filled in order with what `make_element` gives for each index.
Result<Array*> make_array(Thread& self, const KnownClass& element_class, size_t length,
                          FunctionRef<Result<Object*>(uint32_t)> make_element);
// A Class[].
Result<Array*> make_class_array(Thread& self, std::span<Class* const> classes);
Result<Array*> load_class_array(Thread& self, Loader* loader, std::span<const std::string_view> names);

// Stores what has just been made. The handle is read only afterwards, so making it may have collected.
template <typename T>
Result<> fill(const Handle<>& object, const KnownField<Object*>& field, const Result<T*>& value) {
  field.set(object, HEXART_TRY(value));
  return {};
}

}  // namespace hexart
