#include "runtime/jdk/reflect/boxing.h"

#include "runtime/jdk/throw.h"

namespace hexart {
namespace {

constexpr const char* kIllegalArgument = "java/lang/IllegalArgumentException";

struct Box {
  constexpr Box(BasicType type, const char* name, std::string_view widens_to)
      : type(type), name(name), klass(name), value(name, "value"), widens_to(widens_to) {}

  BasicType type;
  std::string_view name;
  KnownClass klass;
  KnownFieldBase value;
  std::string_view widens_to;
};

constinit Box kBoxes[] = {
    {BasicType::int32, "java/lang/Integer", "IJFD"}, {BasicType::long64, "java/lang/Long", "JFD"},
    {BasicType::boolean, "java/lang/Boolean", "Z"},  {BasicType::double64, "java/lang/Double", "D"},
    {BasicType::float32, "java/lang/Float", "FD"},   {BasicType::char16, "java/lang/Character", "CIJFD"},
    {BasicType::byte, "java/lang/Byte", "BSIJFD"},   {BasicType::short16, "java/lang/Short", "SIJFD"},
};

const Box* find_box(BasicType type) {
  for (const Box& box : kBoxes) {
    if (box.type == type) return &box;
  }
  return nullptr;
}

template <typename T>
Value convert(T value, BasicType to) {
  switch (to) {
    case BasicType::long64: return Value::of(static_cast<int64_t>(value));
    case BasicType::float32: return Value::of(static_cast<float>(value));
    case BasicType::double64: return Value::of(static_cast<double>(value));
    default: return Value::of(value);
  }
}

}  // namespace

const KnownClass& box_class(BasicType type) { return find_box(type)->klass; }

std::string_view box_class_name(BasicType type) { return find_box(type)->name; }

BasicType boxed_type(const Class* klass) {
  for (const Box& box : kBoxes) {
    if (box.klass.peek() == klass) return box.type;
  }
  return BasicType::reference;
}

bool can_widen(BasicType from, BasicType to) {
  const Box* box = find_box(from);
  return from == to || (box != nullptr && box->widens_to.find(static_cast<char>(to)) != std::string_view::npos);
}

Result<Value> widen(Thread& self, Value value, BasicType from, BasicType to) {
  if (from == to) return value;
  if (!can_widen(from, to)) return throw_argument_mismatch(self);
  if (from == BasicType::long64) return convert(value.as<int64_t>(), to);
  if (from == BasicType::float32) return convert(value.as<float>(), to);
  return convert(value.as<int32_t>(), to);
}

Result<Object*> box(Thread& self, BasicType type, Value value) {
  if (type == BasicType::reference) return value.as<Object*>();
  if (type == BasicType::none) return nullptr;
  const Box& box = *find_box(type);
  Object* object = HEXART_TRY(box.klass.allocate(self));
  store_value(type, low_address(object) + box.value.offset(), value);
  return object;
}

Result<Value> unbox(Thread& self, Object* object, BasicType type) {
  if (object == nullptr) return throw_new(self, kIllegalArgument);
  const Box* box = find_box(boxed_type(object->klass));
  if (box == nullptr) return throw_argument_mismatch(self);
  return widen(self, load_value(box->type, low_address(object) + box->value.offset()), box->type, type);
}

Thrown throw_argument_mismatch(Thread& self) { return throw_new(self, kIllegalArgument, "argument type mismatch"); }

}  // namespace hexart
