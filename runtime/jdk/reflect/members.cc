#include "runtime/jdk/reflect/members.h"

#include "libdexfile/class_definition.h"
#include "libdexfile/descriptor.h"
#include "runtime/activity.h"
#include "runtime/classes/loader.h"
#include "runtime/jdk/reflect/results.h"
#include "runtime/jdk/strings.h"
#include "runtime/jdk/throw.h"
#include "runtime/natives/builtin.h"

namespace hexart {
namespace {

constexpr uint32_t kFieldModifiers = 0x50df;
constexpr uint32_t kMethodModifiers = 0x1dff;

// What Field, Method and Constructor each declare for themselves.
struct ReflectedKind {
  explicit constexpr ReflectedKind(const char* name)
      : klass(name),
        holder(name, "clazz"),
        slot(name, "slot"),
        modifiers(name, "modifiers"),
        signature(name, "signature"),
        annotations(name, "annotations") {}

  KnownClass klass;
  KnownField<Object*> holder;
  KnownField<int32_t> slot;
  KnownField<int32_t> modifiers;
  KnownField<Object*> signature;
  KnownField<Object*> annotations;
};

struct ExecutableKind : ReflectedKind {
  explicit constexpr ExecutableKind(const char* name)
      : ReflectedKind(name),
        parameter_types(name, "parameterTypes"),
        exception_types(name, "exceptionTypes"),
        parameter_annotations(name, "parameterAnnotations") {}

  KnownField<Object*> parameter_types;
  KnownField<Object*> exception_types;
  KnownField<Object*> parameter_annotations;
};

constexpr const char* kFieldName = "java/lang/reflect/Field";
constinit ReflectedKind kField{kFieldName};
constinit KnownField<Object*> kNameOfField{kFieldName, "name"};
constinit KnownField<Object*> kTypeOfField{kFieldName, "type"};
constinit KnownField<bool> kTrustedFinal{kFieldName, "trustedFinal"};

constexpr const char* kMethodName = "java/lang/reflect/Method";
constinit ExecutableKind kMethod{kMethodName};
constinit KnownField<Object*> kNameOfMethod{kMethodName, "name"};
constinit KnownField<Object*> kReturnType{kMethodName, "returnType"};
constinit KnownField<Object*> kAnnotationDefault{kMethodName, "annotationDefault"};

constinit ExecutableKind kConstructor{"java/lang/reflect/Constructor"};

constinit KnownClass kParameterClass{"java/lang/reflect/Parameter"};
constinit KnownMethod kNewParameter{"java/lang/reflect/Parameter", "<init>",
                                    "(Ljava/lang/String;ILjava/lang/reflect/Executable;I)V"};

const ExecutableKind& kind_of(const Object* executable) {
  return kMethod.klass.is_instance(executable) ? kMethod : kConstructor;
}

Result<Object*> new_member(Thread& self, const ReflectedKind& kind, const Class* holder, uint32_t slot,
                           int32_t modifiers, const dex::Annotated& details) {
  const Handle<> object{self, HEXART_TRY(kind.klass.allocate(self))};
  kind.holder.set(object, holder->mirror());
  kind.slot.set(object, static_cast<int32_t>(slot));
  kind.modifiers.set(object, modifiers);
  HEXART_TRY(fill(object, kind.signature, string_or_null(self, details.signature)));
  HEXART_TRY(fill(object, kind.annotations, bytes_or_null(self, details.annotations)));
  return object.get();
}

uint32_t index_of(const Field* field) { return static_cast<uint32_t>(field - field->holder->fields.begin()); }

dex::Annotated details_of(const Field* field) { return definition_of(field->holder).field_details(index_of(field)); }

dex::MethodDetails details_of(const Method* method) {
  return definition_of(method->holder).method_details(method->index());
}

Result<Array*> get_parameters(Thread& self, Local<> executable) {
  const auto parameters = details_of(method_of_reflected(executable)).parameters;
  if (!parameters) return nullptr;
  return make_array(self, kParameterClass, parameters->size(), [&](uint32_t i) -> Result<Object*> {
    const dex::MethodParameter& parameter = (*parameters)[i];
    if (parameter.has_bad_name) return throw_new(self, "java/lang/IllegalArgumentException");
    Object* name = HEXART_TRY(string_or_null(self, parameter.name));
    return kNewParameter.construct(self, name, parameter.flags, executable.get(), i);
  });
}

Result<Object*> get_executable_type_annotations(Thread& self, Object* executable) {
  return bytes_or_null(self, details_of(method_of_reflected(executable)).type_annotations);
}

Result<Object*> get_field_type_annotations(Thread& self, Object* field) {
  return bytes_or_null(self, details_of(field_of_reflected(field)).type_annotations);
}

constexpr Builtin kExecutableBuiltins[] = {
    {"getParameters0", "", builtin<get_parameters>},
    {"getTypeAnnotationBytes0", "", builtin<get_executable_type_annotations>},
};
constexpr Builtin kFieldBuiltins[] = {{"getTypeAnnotationBytes0", "", builtin<get_field_type_annotations>}};
const BuiltinTable kExecutableTable{"java/lang/reflect/Executable", kExecutableBuiltins};
const BuiltinTable kFieldTable{kFieldName, kFieldBuiltins};

}  // namespace

Result<Object*> reflect_method(Thread& self, Method* method) {
  const ActivityScope activity(Activity::reflection);
  const bool is_constructor = method->has(flag::kConstructor | flag::kClassInitializer);
  const ExecutableKind& kind = is_constructor ? kConstructor : kMethod;
  const dex::MethodDetails details = details_of(method);
  const std::string_view descriptor = method->descriptor->view();
  Loader* loader = method->holder->loader;
  const Handle<> object{
      self, HEXART_TRY(new_member(self, kind, method->holder, method->index(), modifiers_of(*method), details))};
  HEXART_TRY(fill(object, kind.parameter_types, load_parameter_types(self, loader, descriptor)));
  HEXART_TRY(fill(object, kind.exception_types, load_class_array(self, loader, details.exceptions)));
  HEXART_TRY(fill(object, kind.parameter_annotations, bytes_or_null(self, details.parameter_annotations)));
  if (is_constructor) return object.get();
  HEXART_TRY(fill(object, kNameOfMethod, intern_string(self, method->name->view())));
  HEXART_TRY(
      fill(object, kReturnType, mirror_of(load_class_by_descriptor(self, loader, dex::return_type(descriptor)))));
  HEXART_TRY(fill(object, kAnnotationDefault, bytes_or_null(self, details.annotation_default)));
  return object.get();
}

Result<Object*> reflect_field(Thread& self, Field* field) {
  const ActivityScope activity(Activity::reflection);
  const Class* type = HEXART_TRY(load_class_by_descriptor(self, field->holder->loader, field->descriptor->view()));
  const Handle<> object{self, HEXART_TRY(new_member(self, kField, field->holder, index_of(field), modifiers_of(*field),
                                                    details_of(field)))};
  kTypeOfField.set(object, type->mirror());
  kTrustedFinal.set(object, is_immutable(*field));
  HEXART_TRY(fill(object, kNameOfField, intern_string(self, field->name->view())));
  return object.get();
}

Method* method_of_reflected(Object* executable) {
  const ExecutableKind& kind = kind_of(executable);
  return &class_of_mirror(kind.holder.get(executable))->methods[kind.slot.get(executable)];
}

Field* field_of_reflected(Object* field) {
  return &class_of_mirror(kField.holder.get(field))->fields[kField.slot.get(field)];
}

bool is_reflected_field(const Object* member) { return kField.klass.is_instance(member); }

Array* reflected_parameter_types(Object* executable) {
  return static_cast<Array*>(kind_of(executable).parameter_types.get(executable));
}

Result<Array*> load_parameter_types(Thread& self, Loader* loader, std::string_view descriptor) {
  dex::Parameters next(descriptor);
  return make_array(self, kClassClass, dex::parameter_count(descriptor), [&](uint32_t /*index*/) {
    const std::string_view parameter = *next;
    ++next;
    return mirror_of(load_class_by_descriptor(self, loader, parameter));
  });
}

int32_t modifiers_of(const Field& field) { return static_cast<int32_t>(field.flags & kFieldModifiers); }

int32_t modifiers_of(const Method& method) {
  const uint32_t locks = method.has(flag::kDeclaredSynchronized) ? flag::kSynchronized : 0;
  return static_cast<int32_t>((method.flags & kMethodModifiers) | locks);
}

bool is_immutable(const Field& field) {
  return field.has(flag::kFinal) && (field.is_static() || field.holder->has(flag::kHiddenClass | flag::kRecord));
}

}  // namespace hexart
