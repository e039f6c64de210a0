#include "runtime/jdk/known.h"

#include <fmt/core.h>

#include "libdexfile/base/check.h"
#include "runtime/classes/dispatch.h"
#include "runtime/classes/initialize.h"
#include "runtime/classes/loader.h"
#include "runtime/heap/heap.h"

namespace hexart {

Class* KnownClass::find() const {
  Class* klass = find_loaded_class(boot_loader(), name_);
  if (klass != nullptr) cached_.store_release(klass);
  return klass;
}

Result<Class*> KnownClass::load(Thread& self) const {
  if (Class* klass = peek()) return klass;
  Class* klass = HEXART_TRY(try_load_class(self, boot_loader(), name_));
  if (klass == nullptr) fatal(fmt::format("the JDK has no class {}", name_));
  return klass;
}

Result<Class*> KnownClass::get(Thread& self) const {
  Class* klass = HEXART_TRY(load(self));
  HEXART_TRY(ensure_initialized(self, klass));
  return klass;
}

Result<Object*> KnownClass::allocate(Thread& self) const { return allocate_object(self, HEXART_TRY(get(self))); }

Result<Array*> KnownClass::allocate_array(Thread& self, int32_t length) const {
  Class* element = HEXART_TRY(load(self));
  return hexart::allocate_array(self, HEXART_TRY(array_class_of(self, element)), length);
}

uint32_t KnownFieldBase::find() const {
  const Class* holder = find_loaded_class(boot_loader(), holder_);
  const Field* field = holder != nullptr ? holder->declared_field(name_) : nullptr;
  if (field == nullptr) fatal(fmt::format("the JDK has no field {}.{}", holder_, name_));
  __atomic_store_n(&offset_, field->offset, __ATOMIC_RELAXED);
  return field->offset;
}

Result<Method*> KnownMethod::get(Thread& self) const {
  Class* holder = HEXART_TRY(holder_.get(self));
  if (Method* method = cached_.load_acquire()) return method;
  Method* method = lookup_method(holder, find_symbol(name_), find_symbol(descriptor_));
  if (method == nullptr) fatal(fmt::format("the JDK has no method {}.{}{}", holder->name->view(), name_, descriptor_));
  cached_.store_release(method);
  return method;
}

Result<Method*> KnownMethod::select(Thread& self, Class* receiver) const {
  Method* method = HEXART_TRY(get(self));
  return select_method(self, receiver, method);
}

}  // namespace hexart
