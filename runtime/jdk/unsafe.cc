// jdk.internal.misc.Unsafe. An access names a base object, or null, and an offset. A static field has a null base, and
// its address as its offset.

#include <sched.h>

#include <algorithm>
#include <cstdlib>

#include "runtime/classes/loader.h"
#include "runtime/classes/unloading.h"
#include "runtime/execution/frame.h"
#include "runtime/jdk/instantiate.h"
#include "runtime/jdk/reflect/members.h"
#include "runtime/jdk/strings.h"
#include "runtime/jdk/unsupported.h"
#include "runtime/natives/builtin.h"
#include "runtime/threads/threads.h"

namespace hexart {
namespace {

// The receiver, which plays no part.
using Unsafe = Object*;

template <typename T = uint8_t>
T* locate(Object* base, int64_t offset) {
  return reinterpret_cast<T*>(reinterpret_cast<uintptr_t>(base) + static_cast<uintptr_t>(offset));
}

int64_t address_of(const void* pointer) { return static_cast<int64_t>(reinterpret_cast<uintptr_t>(pointer)); }

// Accesses move bits. So `uint32_t` serves for a float, and for a reference too, as nothing here can collect.
template <typename T>
T get(Thread& /*self*/, Unsafe /*unsafe*/, Object* base, int64_t offset) {
  T value;
  std::memcpy(&value, locate(base, offset), sizeof(T));
  return value;
}

template <typename T>
void put(Thread& /*self*/, Unsafe /*unsafe*/, Object* base, int64_t offset, T value) {
  std::memcpy(locate(base, offset), &value, sizeof(T));
}

template <typename T>
T get_volatile(Thread& /*self*/, Unsafe /*unsafe*/, Object* base, int64_t offset) {
  return __atomic_load_n(locate<T>(base, offset), __ATOMIC_SEQ_CST);
}

template <typename T>
void put_volatile(Thread& /*self*/, Unsafe /*unsafe*/, Object* base, int64_t offset, T value) {
  __atomic_store_n(locate<T>(base, offset), value, __ATOMIC_SEQ_CST);
}

template <typename T>
T exchange(Thread& /*self*/, Unsafe /*unsafe*/, Object* base, int64_t offset, T expected, T desired) {
  __atomic_compare_exchange_n(locate<T>(base, offset), &expected, desired, false, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST);
  return expected;
}

template <auto Exchange, typename T>
bool compare_and_set(Thread& self, Unsafe unsafe, Object* base, int64_t offset, T expected, T desired) {
  return Exchange(self, unsafe, base, offset, expected, desired) == expected;
}

template <auto Get>
bool get_boolean(Thread& self, Unsafe unsafe, Object* base, int64_t offset) {
  return Get(self, unsafe, base, offset) != 0;
}

template <int Order>
void put_reference(Thread& /*self*/, Unsafe /*unsafe*/, Object* base, int64_t offset, uint32_t value) {
  __atomic_store_n(locate<uint32_t>(base, offset), value, Order);
  mark_card(locate(base, offset));
}

uint32_t exchange_reference(Thread& self, Unsafe unsafe, Object* base, int64_t offset, uint32_t expected,
                            uint32_t desired) {
  mark_card(locate(base, offset));
  return exchange(self, unsafe, base, offset, expected, desired);
}

template <int Order>
void fence(Thread& /*self*/) {
  __atomic_thread_fence(Order);
}

int64_t allocate_memory(Thread& /*self*/, Unsafe /*unsafe*/, int64_t size) {
  return address_of(std::malloc(static_cast<size_t>(size)));
}

int64_t reallocate_memory(Thread& /*self*/, Unsafe /*unsafe*/, int64_t address, int64_t size) {
  return address_of(std::realloc(locate(nullptr, address), static_cast<size_t>(size)));
}

void free_memory(Thread& /*self*/, Unsafe /*unsafe*/, int64_t address) { std::free(locate(nullptr, address)); }

void set_memory(Thread& /*self*/, Unsafe /*unsafe*/, Object* base, int64_t offset, int64_t size, int8_t value) {
  std::memset(locate(base, offset), value, static_cast<size_t>(size));
}

void copy_memory(Thread& /*self*/, Unsafe /*unsafe*/, Object* source, int64_t source_offset, Object* target,
                 int64_t target_offset, int64_t size) {
  std::memmove(locate(target, target_offset), locate(source, source_offset), static_cast<size_t>(size));
}

void copy_swap_memory(Thread& self, Unsafe unsafe, Object* source, int64_t source_offset, Object* target,
                      int64_t target_offset, int64_t size, int64_t element_size) {
  copy_memory(self, unsafe, source, source_offset, target, target_offset, size);
  for (int64_t done = 0; done < size; done += element_size) {
    uint8_t* element = locate(target, target_offset + done);
    std::reverse(element, element + element_size);
  }
}

// The JDK keeps a field's reflected object beside its offset. What a program keeps is not known.
void hand_out_address(Thread& self, const Field& field) {
  if (field.holder->space == nullptr) return;
  expose_static_field(field);
  walk_stack(self, [&](const JavaFrame& frame) {
    const Class* caller = frame.method->holder;
    if (caller->name->view() == "jdk/internal/misc/Unsafe") return true;
    if (!caller->name->view().starts_with("jdk/internal/reflect/")) boot_loader()->keep_alive(field.holder);
    return false;
  });
}

template <bool IsStatic>
Result<int64_t> field_offset(Thread& self, Unsafe /*unsafe*/, Object* reflected) {
  const Field* field = field_of_reflected(reflected);
  if (field->is_static() != IsStatic) return throw_new(self, "java/lang/IllegalArgumentException");
  if (IsStatic) hand_out_address(self, *field);
  return field->offset;
}

Result<Object*> static_field_base(Thread& self, Unsafe unsafe, Object* reflected) {
  HEXART_TRY(field_offset<true>(self, unsafe, reflected));
  return nullptr;
}

Result<int64_t> named_field_offset(Thread& self, Unsafe /*unsafe*/, Class* klass, Object* name) {
  const std::string text = to_mutf8(name);
  const Field* field = klass->declared_field(text);
  if (field == nullptr)
    return throw_new(self, "java/lang/InternalError", klass->external_name() + " has no field " + text);
  return field->offset;
}

Result<> require_array(Thread& self, const Class* klass) {
  if (klass->is_array()) return {};
  return throw_new(self, "java/lang/IllegalArgumentException", klass->external_name() + " is not an array class");
}

Result<uint32_t> array_base_offset(Thread& self, Unsafe /*unsafe*/, Class* klass) {
  HEXART_TRY(require_array(self, klass));
  return klass->instance_size;
}

Result<uint32_t> array_index_scale(Thread& self, Unsafe /*unsafe*/, Class* klass) {
  HEXART_TRY(require_array(self, klass));
  return 1U << klass->log2_element_size;
}

bool should_be_initialized(Thread& /*self*/, Unsafe /*unsafe*/, Class* klass) { return !klass->is_initialized(); }
Result<> initialize(Thread& self, Unsafe /*unsafe*/, Class* klass) { return ensure_initialized(self, klass); }
Result<Object*> allocate_instance(Thread& self, Unsafe /*unsafe*/, Class* klass) { return instantiate(self, klass); }

// The Java side has checked the array and the length, but not the offset.
Result<Class*> define(Thread& self, Unsafe /*unsafe*/, Object* name, Array* bytes, int32_t offset, int32_t size,
                      Object* loader, Object* protection_domain) {
  if (offset < 0 || offset > bytes->length - size) return throw_index_out_of_bounds(self, offset, bytes->length);
  const std::string expected_name = name != nullptr ? to_internal_name(name) : "";
  return define_class(self, loader_of(loader), std::span<const uint8_t>(bytes->data<uint8_t>() + offset, size),
                      {.expected_name = expected_name, .origin = "Unsafe", .protection_domain = protection_domain});
}

Result<> throw_exception(Thread& self, Unsafe /*unsafe*/, Object* throwable) {
  return throwable != nullptr ? self.raise(throwable) : throw_null_pointer(self);
}

// The Java side has checked the count against the array.
int32_t load_average(Thread& /*self*/, Unsafe /*unsafe*/, Array* averages, int32_t count) {
  return getloadavg(averages->data<double>(), count);
}

#define HEXART_ACCESSORS(Name, T)                                         \
  {"get" #Name, "", builtin<get<T>>}, {"put" #Name, "", builtin<put<T>>}, \
      {"get" #Name "Volatile", "", builtin<get_volatile<T>>}, {           \
    "put" #Name "Volatile", "", builtin<put_volatile<T>>                  \
  }

constexpr Builtin kUnsafeBuiltins[] = {
    HEXART_ACCESSORS(Byte, int8_t),
    HEXART_ACCESSORS(Char, uint16_t),
    HEXART_ACCESSORS(Short, int16_t),
    HEXART_ACCESSORS(Int, uint32_t),
    HEXART_ACCESSORS(Long, uint64_t),
    HEXART_ACCESSORS(Float, uint32_t),
    HEXART_ACCESSORS(Double, uint64_t),
    {"getBoolean", "", builtin<get_boolean<get<uint8_t>>>},
    {"putBoolean", "", builtin<put<uint8_t>>},
    {"getBooleanVolatile", "", builtin<get_boolean<get_volatile<uint8_t>>>},
    {"putBooleanVolatile", "", builtin<put_volatile<uint8_t>>},
    {"getReference", "", builtin<get<uint32_t>>},
    {"putReference", "", builtin<put_reference<__ATOMIC_RELEASE>>},
    {"getReferenceVolatile", "", builtin<get_volatile<uint32_t>>},
    {"putReferenceVolatile", "", builtin<put_reference<__ATOMIC_SEQ_CST>>},
    {"compareAndExchangeInt", "", builtin<exchange<uint32_t>>},
    {"compareAndExchangeLong", "", builtin<exchange<uint64_t>>},
    {"compareAndExchangeReference", "", builtin<exchange_reference>},
    {"compareAndSetInt", "", builtin<compare_and_set<exchange<uint32_t>, uint32_t>>},
    {"compareAndSetLong", "", builtin<compare_and_set<exchange<uint64_t>, uint64_t>>},
    {"compareAndSetReference", "", builtin<compare_and_set<exchange_reference, uint32_t>>},
    {"loadFence", "", builtin<fence<__ATOMIC_ACQUIRE>>},
    {"storeFence", "", builtin<fence<__ATOMIC_RELEASE>>},
    {"fullFence", "", builtin<fence<__ATOMIC_SEQ_CST>>},
    {"allocateMemory0", "", builtin<allocate_memory>},
    {"reallocateMemory0", "", builtin<reallocate_memory>},
    {"freeMemory0", "", builtin<free_memory>},
    {"setMemory0", "", builtin<set_memory>},
    {"copyMemory0", "", builtin<copy_memory>},
    {"copySwapMemory0", "", builtin<copy_swap_memory>},
    {"objectFieldOffset0", "", builtin<field_offset<false>>},
    {"objectFieldOffset1", "", builtin<named_field_offset>},
    {"staticFieldOffset0", "", builtin<field_offset<true>>},
    {"staticFieldBase0", "", builtin<static_field_base>},
    {"arrayBaseOffset0", "", builtin<array_base_offset>},
    {"arrayIndexScale0", "", builtin<array_index_scale>},
    {"shouldBeInitialized0", "", builtin<should_be_initialized>},
    {"ensureClassInitialized0", "", builtin<initialize>},
    {"allocateInstance", "", builtin<allocate_instance>},
    {"defineClass0", "", builtin<define>},
    {"throwException", "", builtin<throw_exception>},
    {"getLoadAverage0", "", builtin<load_average>},
    {"getUncompressedObject", "", builtin<refuse_native_method>},
    {"writeback0", "", builtin<refuse_native_method>},
    {"writebackPreSync0", "", builtin<refuse_native_method>},
    {"writebackPostSync0", "", builtin<refuse_native_method>},
    {"registerNatives", "", returns<0>},
};
const BuiltinTable kUnsafeTable{"jdk/internal/misc/Unsafe", kUnsafeBuiltins};

bool is_another_thread_in(Thread& self, const Class* klass) {
  bool found = false;
  Threads::stop_the_world(self, [&] {
    Threads::for_each([&](Thread& thread) {
      if (&thread == &self) return;
      walk_stack(thread, [&](const JavaFrame& frame) {
        found = found || (frame.method->holder == klass && !frame.method->name->view().starts_with("closeScope"));
        return !found;
      });
    });
  });
  return found;
}

// The scope already refuses new accesses. Those under way have ended once no thread is inside ScopedMemoryAccess.
bool close_scope(Thread& self, Object* receiver) {
  const Class* klass = receiver->klass;
  while (is_another_thread_in(self, klass)) {
    const NativeScope native(self);
    sched_yield();
  }
  return true;
}

constexpr Builtin kScopedBuiltins[] = {
    {"closeScope0", "", builtin<close_scope>},
    {"registerNatives", "", returns<0>},
};
const BuiltinTable kScopedTable{"jdk/internal/misc/ScopedMemoryAccess", kScopedBuiltins};

}  // namespace
}  // namespace hexart
