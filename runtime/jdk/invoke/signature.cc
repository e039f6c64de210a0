#include "runtime/jdk/invoke/signature.h"

#include <fmt/core.h>

#include "libdexfile/descriptor.h"
#include "runtime/classes/access.h"
#include "runtime/classes/loader.h"
#include "runtime/jdk/mirrors.h"
#include "runtime/jdk/reflect/results.h"
#include "runtime/jdk/strings.h"
#include "runtime/jdk/throw.h"

namespace hexart {
namespace {

constinit KnownClass kMethodHandleClass{"java/lang/invoke/MethodHandle"};
constinit KnownField<Object*> kResultType{"java/lang/invoke/MethodType", "rtype"};
constinit KnownField<Array*> kParameterTypes{"java/lang/invoke/MethodType", "ptypes"};
constinit KnownMethod kFindMethodType{"java/lang/invoke/MethodHandleNatives", "findMethodHandleType",
                                      "(Ljava/lang/Class;[Ljava/lang/Class;)Ljava/lang/invoke/MethodType;"};

constexpr std::pair<std::string_view, HandleIntrinsic> kIntrinsics[] = {
    {"invokeBasic", HandleIntrinsic::invoke_basic},          {"linkToStatic", HandleIntrinsic::link_to_static},
    {"linkToSpecial", HandleIntrinsic::link_to_special},     {"linkToVirtual", HandleIntrinsic::link_to_virtual},
    {"linkToInterface", HandleIntrinsic::link_to_interface},
};

}  // namespace

std::string Signature::descriptor() const {
  std::string text = "(";
  for (const Class* parameter : parameters) text += descriptor_of(parameter);
  return text + ")" + descriptor_of(result);
}

Result<Class*> resolve_type(Thread& self, Class* referrer, std::string_view descriptor) {
  Class* klass = HEXART_TRY(load_class_by_descriptor(self, referrer->loader, descriptor));
  if (klass->is_primitive() || can_access_class(referrer, klass)) return klass;
  return throw_new(
      self, "java/lang/IllegalAccessError",
      fmt::format("failed to access class {} from class {}", klass->external_name(), referrer->external_name()));
}

Result<Signature> resolve_signature(Thread& self, Class* referrer, std::string_view descriptor) {
  Signature signature;
  for (const std::string_view parameter : dex::Parameters(descriptor)) {
    signature.parameters.push_back(HEXART_TRY(resolve_type(self, referrer, parameter)));
  }
  signature.result = HEXART_TRY(resolve_type(self, referrer, dex::return_type(descriptor)));
  return signature;
}

Result<Object*> resolve_method_type(Thread& self, Class* referrer, std::string_view descriptor) {
  const Signature signature = HEXART_TRY(resolve_signature(self, referrer, descriptor));
  Array* parameters = HEXART_TRY(make_class_array(self, signature.parameters));
  return kFindMethodType.call<Object*>(self, signature.result->mirror(), parameters);
}

std::string descriptor_of(const Class* klass) {
  if (klass->is_primitive()) return {static_cast<char>(klass->basic_type)};
  return dex::descriptor_of_name(klass->name->view());
}

std::string descriptor_of_type(Object* type) {
  if (kClassClass.is_instance(type)) return descriptor_of(class_of_mirror(type));
  if (kStringClass.is_instance(type)) return to_mutf8(type);
  Signature signature{class_of_mirror(kResultType.get(type)), {}};
  Array* parameters = kParameterTypes.get(type);
  for (int32_t i = 0; i < parameters->length; ++i)
    signature.parameters.push_back(class_of_mirror(parameters->element(i)));
  return signature.descriptor();
}

HandleIntrinsic intrinsic_of(const Method* method) {
  for (const auto& [name, intrinsic] : kIntrinsics) {
    if (method->has(flag::kPolymorphic) && method->name->view() == name) return intrinsic;
  }
  return HandleIntrinsic::none;
}

Method* find_intrinsic(const Class* holder, std::string_view name) {
  if (holder != kMethodHandleClass.peek()) return nullptr;
  for (Method& method : holder->methods) {
    if (method.name->view() == name && intrinsic_of(&method) != HandleIntrinsic::none) return &method;
  }
  return nullptr;
}

}  // namespace hexart
