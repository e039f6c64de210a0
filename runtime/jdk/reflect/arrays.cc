// The natives of java.lang.reflect.Array.

#include "runtime/heap/arrays.h"

#include <vector>

#include "runtime/classes/loader.h"
#include "runtime/heap/heap.h"
#include "runtime/jdk/reflect/boxing.h"
#include "runtime/jdk/throw.h"
#include "runtime/natives/builtin.h"

namespace hexart {
namespace {

constexpr const char* kIllegalArgument = "java/lang/IllegalArgumentException";
constexpr int32_t kMaxDimensions = 255;

struct Element {
  BasicType type;
  uint32_t address;  // Expires like an `Object*`.
};

Result<int32_t> get_length(Thread& self, Object* array) {
  if (array == nullptr) return throw_null_pointer(self);
  if (!array->klass->is_array()) return throw_new(self, kIllegalArgument, "Argument is not an array");
  return static_cast<Array*>(array)->length;
}

Result<Element> find_element(Thread& self, Object* array, int32_t index) {
  const int32_t length = HEXART_TRY(get_length(self, array));
  if (index < 0 || index >= length) return throw_new(self, "java/lang/ArrayIndexOutOfBoundsException");
  const Class* klass = array->klass;
  return Element{klass->component->basic_type, low_address(array) + klass->instance_size +
                                                   (static_cast<uint32_t>(index) << klass->log2_element_size)};
}

Result<Element> find_primitive_element(Thread& self, Object* array, int32_t index) {
  if (array != nullptr && array->klass->kind == ClassKind::reference_array) {
    return throw_new(self, kIllegalArgument, "Argument is not an array of primitive type");
  }
  return find_element(self, array, index);
}

Result<Object*> get(Thread& self, Object* array, int32_t index) {
  const Element element = HEXART_TRY(find_element(self, array, index));
  return box(self, element.type, load_value(element.type, element.address));
}

Result<> set(Thread& self, Object* array, int32_t index, Object* object) {
  const Element element = HEXART_TRY(find_element(self, array, index));
  const bool is_reference = element.type == BasicType::reference;
  if (is_reference && object != nullptr && !object->klass->is_subtype_of(array->klass->component)) {
    return throw_new(self, kIllegalArgument, "array element type mismatch");
  }
  const Value value = is_reference ? Value::of(object) : HEXART_TRY(unbox(self, object, element.type));
  store_value(element.type, element.address, value);
  return {};
}

template <typename T, BasicType kType>
Result<T> get_primitive(Thread& self, Object* array, int32_t index) {
  const Element element = HEXART_TRY(find_primitive_element(self, array, index));
  const Value value = HEXART_TRY(widen(self, load_value(element.type, element.address), element.type, kType));
  return value.as<T>();
}

template <typename T, BasicType kType>
Result<> set_primitive(Thread& self, Object* array, int32_t index, T primitive) {
  const Element element = HEXART_TRY(find_primitive_element(self, array, index));
  const Value value = HEXART_TRY(widen(self, Value::of(primitive), kType, element.type));
  store_value(element.type, element.address, value);
  return {};
}

Result<Array*> new_array(Thread& self, Class* component, int32_t length) {
  if (component == nullptr) return throw_null_pointer(self);
  if (length < 0) return throw_negative_array_size(self, length);
  return allocate_array(self, HEXART_TRY(array_class_of(self, component)), length);
}

Result<Array*> new_multi_array(Thread& self, Class* component, Array* dimensions) {
  if (component == nullptr || dimensions == nullptr) return throw_null_pointer(self);
  if (dimensions->length == 0 || dimensions->length > kMaxDimensions) {
    return throw_new(self, kIllegalArgument, "Wrong number of dimensions");
  }
  const std::vector<int32_t> lengths(dimensions->data<int32_t>(), dimensions->data<int32_t>() + dimensions->length);
  Class* klass = component;
  for (const int32_t length : lengths) {
    if (length < 0) return throw_negative_array_size(self, length);
    klass = HEXART_TRY(array_class_of(self, klass));
  }
  return allocate_multi_array(self, klass, lengths);
}

#define HEXART_ACCESSORS(Name, T, type)                                \
  Builtin{"get" #Name, "", builtin<get_primitive<T, type>>}, Builtin { \
    "set" #Name, "", builtin<set_primitive<T, type>>                   \
  }

constexpr Builtin kBuiltins[] = {
    {"newArray", "", builtin<new_array>},
    {"multiNewArray", "", builtin<new_multi_array>},
    {"getLength", "", builtin<get_length>},
    {"get", "", builtin<get>},
    {"set", "", builtin<set>},
    HEXART_ACCESSORS(Boolean, bool, BasicType::boolean),
    HEXART_ACCESSORS(Byte, int8_t, BasicType::byte),
    HEXART_ACCESSORS(Char, uint16_t, BasicType::char16),
    HEXART_ACCESSORS(Short, int16_t, BasicType::short16),
    HEXART_ACCESSORS(Int, int32_t, BasicType::int32),
    HEXART_ACCESSORS(Long, int64_t, BasicType::long64),
    HEXART_ACCESSORS(Float, float, BasicType::float32),
    HEXART_ACCESSORS(Double, double, BasicType::double64),
};
#undef HEXART_ACCESSORS
const BuiltinTable kTable{"java/lang/reflect/Array", kBuiltins};

}  // namespace
}  // namespace hexart
