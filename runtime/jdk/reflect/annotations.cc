// A class's annotations, and the constants that the JDK's annotation parser asks jdk.internal.reflect.ConstantPool for.

#include "libdexfile/class_definition.h"
#include "runtime/classes/loader.h"
#include "runtime/jdk/reflect/results.h"
#include "runtime/jdk/strings.h"
#include "runtime/jdk/throw.h"
#include "runtime/natives/builtin.h"

namespace hexart {
namespace {

using Kind = dex::AnnotationConstant::Kind;

constexpr const char* kPool = "jdk/internal/reflect/ConstantPool";
constinit KnownClass kPoolClass{kPool};
constinit KnownField<Object*> kPoolOwner{kPool, "constantPoolOop"};

template <dex::AnnotationBytes dex::Annotated::*kAttribute>
Result<Object*> get_annotations(Thread& self, Class* klass) {
  if (klass->state->source == nullptr) return nullptr;
  return bytes_or_null(self, definition_of(klass).details().*kAttribute);
}

Result<Object*> get_constant_pool(Thread& self, Class* klass) {
  if (klass->state->source == nullptr) return nullptr;
  Object* pool = HEXART_TRY(kPoolClass.allocate(self));
  kPoolOwner.set(pool, klass->mirror());
  return pool;
}

Thrown throw_wrong_constant(Thread& self) {
  return throw_new(self, "java/lang/IllegalArgumentException", "Wrong type at constant pool index");
}

Result<dex::AnnotationConstant> find_constant(Thread& self, const Class* owner, uint32_t index, Kind kind) {
  const std::optional<dex::AnnotationConstant> constant = definition_of(owner).annotation_constant(index);
  if (!constant || constant->kind != kind) return throw_wrong_constant(self);
  return *constant;
}

template <typename T, Kind kKind>
Result<T> get_number(Thread& self, Object* /*pool*/, Class* owner, uint32_t index) {
  const Value value{static_cast<uint64_t>(HEXART_TRY(find_constant(self, owner, index, kKind)).bits)};
  return value.as<T>();
}

Result<Object*> get_text(Thread& self, Object* /*pool*/, Class* owner, uint32_t index) {
  return intern_string(self, HEXART_TRY(find_constant(self, owner, index, Kind::utf8)).text);
}

// The parser asks for this where an annotation names its type by something other than a descriptor.
Result<Class*> get_class(Thread& self, Object* /*pool*/, Class* owner, uint32_t index) {
  const dex::ClassDefinition& definition = definition_of(owner);
  if (definition.format() != dex::ClassFormat::class_file || !definition.pool().has(dex::IndexKind::type, index)) {
    return throw_wrong_constant(self);
  }
  return load_class(self, owner->loader, definition.pool().type(index).name);
}

constexpr Builtin kClassBuiltins[] = {
    {"getRawAnnotations", "", builtin<get_annotations<&dex::Annotated::annotations>>},
    {"getRawTypeAnnotations", "", builtin<get_annotations<&dex::Annotated::type_annotations>>},
    {"getConstantPool", "", builtin<get_constant_pool>},
};
constexpr Builtin kPoolBuiltins[] = {
    {"getIntAt0", "", builtin<get_number<int32_t, Kind::i32>>},
    {"getLongAt0", "", builtin<get_number<int64_t, Kind::i64>>},
    {"getFloatAt0", "", builtin<get_number<float, Kind::f32>>},
    {"getDoubleAt0", "", builtin<get_number<double, Kind::f64>>},
    {"getUTF8At0", "", builtin<get_text>},
    {"getClassAt0", "", builtin<get_class>},
};
const BuiltinTable kClassTable{"java/lang/Class", kClassBuiltins};
const BuiltinTable kPoolTable{kPool, kPoolBuiltins};

}  // namespace
}  // namespace hexart
