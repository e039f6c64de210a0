#include "runtime/jdk/reflect/results.h"

#include <cstring>

#include "runtime/classes/loader.h"
#include "runtime/heap/heap.h"
#include "runtime/jdk/mirrors.h"
#include "runtime/jdk/strings.h"

namespace hexart {

Result<Object*> string_or_null(Thread& self, std::string_view text) {
  if (text.empty()) return nullptr;
  return new_string(self, text);
}

Result<Object*> bytes_or_null(Thread& self, std::span<const uint8_t> bytes) {
  if (bytes.empty()) return nullptr;
  Array* array =
      HEXART_TRY(allocate_array(self, primitive_array_class(BasicType::byte), static_cast<int32_t>(bytes.size())));
  std::memcpy(array->data<uint8_t>(), bytes.data(), bytes.size());
  return array;
}

Result<Array*> make_array(Thread& self, const KnownClass& element_class, size_t length,
                          FunctionRef<Result<Object*>(uint32_t)> make_element) {
  const Handle<Array> array{self, HEXART_TRY(element_class.allocate_array(self, static_cast<int32_t>(length)))};
  for (uint32_t i = 0; i < length; ++i) {
    Object* element = HEXART_TRY(make_element(i));
    array->set_element(static_cast<int32_t>(i), element);
  }
  return array.get();
}

Result<Array*> make_class_array(Thread& self, std::span<Class* const> classes) {
  return make_array(self, kClassClass, classes.size(), [&](uint32_t i) { return mirror_of(classes[i]); });
}

Result<Array*> load_class_array(Thread& self, Loader* loader, std::span<const std::string_view> names) {
  return make_array(self, kClassClass, names.size(),
                    [&](uint32_t i) { return mirror_of(load_class(self, loader, names[i])); });
}

}  // namespace hexart
