#include "runtime/jdk/class_holders.h"

#include "runtime/classes/loader.h"
#include "runtime/jdk/mirrors.h"

namespace hexart {
namespace {

constexpr std::string_view kVarHandlePrefix = "java/lang/invoke/VarHandle";

// Of a class that names classes: its superclass that does so first.
const Class* family_of(const Class* klass) {
  while (klass->super->has(flag::kNamesClasses)) klass = klass->super;
  return klass;
}

}  // namespace

bool names_classes(std::string_view class_name) {
  return class_name == "java/lang/Class" || class_name == "java/lang/ClassLoader" ||
         (class_name.starts_with(kVarHandlePrefix) && class_name.ends_with("$FieldStaticReadOnly"));
}

ClassSpace* space_named_by(Object* object) {
  if (object->klass == kClassClass.peek()) {
    const Class* klass = class_of_mirror(object);
    return klass != nullptr ? klass->space.get() : nullptr;
  }
  if (family_of(object->klass)->name->view().starts_with(kVarHandlePrefix)) return nullptr;
  return kClassLoaderRecord.get(object).get();
}

uint32_t static_address_in(Object* object) {
  const Class* family = family_of(object->klass);
  if (!family->name->view().starts_with(kVarHandlePrefix)) return 0;
  return static_cast<uint32_t>(object->get<int64_t>(family->declared_field("fieldOffset")->offset));
}

bool may_hold_static_address(const Method* method) {
  if (method->holder->loader != boot_loader()) return false;
  const std::string_view name = method->name->view();
  if (method->has(flag::kLambdaForm)) return name.starts_with("get") || name.starts_with("put");
  const std::string_view holder = method->holder->name->view();
  return name == "makeFieldHandle" ||
         (holder.find("Static") != std::string_view::npos &&
          (holder.starts_with(kVarHandlePrefix) || holder.starts_with("jdk/internal/reflect/Unsafe")));
}

}  // namespace hexart
