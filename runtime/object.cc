#include "runtime/object.h"

#include <atomic>

#include "libdexfile/base/check.h"

namespace hexart {
namespace {

template <typename T>
Value load(uint32_t address, bool is_volatile) {
  T* slot = at_address<T>(address);
  return Value::of(is_volatile ? __atomic_load_n(slot, __ATOMIC_SEQ_CST) : *slot);
}

template <typename T>
void store(uint32_t address, Value value, bool is_volatile) {
  T* slot = at_address<T>(address);
  if (is_volatile) {
    __atomic_store_n(slot, value.as<T>(), __ATOMIC_SEQ_CST);
  } else {
    *slot = value.as<T>();
  }
}

}  // namespace

// Floating-point values move as integers, which keeps the bits of every NaN.
Value load_value(BasicType type, uint32_t address, bool is_volatile) {
  switch (type) {
    case BasicType::boolean: return load<uint8_t>(address, is_volatile);
    case BasicType::byte: return load<int8_t>(address, is_volatile);
    case BasicType::char16: return load<uint16_t>(address, is_volatile);
    case BasicType::short16: return load<int16_t>(address, is_volatile);
    case BasicType::int32:
    case BasicType::float32:
    case BasicType::reference: return load<uint32_t>(address, is_volatile);
    case BasicType::long64:
    case BasicType::double64: return load<uint64_t>(address, is_volatile);
    case BasicType::none: break;
  }
  HEXART_UNREACHABLE();
}

void store_value(BasicType type, uint32_t address, Value value, bool is_volatile) {
  if (type == BasicType::reference) {
    // Whoever finds the object through a data race must see its header.
    std::atomic_thread_fence(std::memory_order_release);
    mark_card(at_address<void>(address));
  }
  switch (log2_size(type)) {
    case 0: return store<uint8_t>(address, value, is_volatile);
    case 1: return store<uint16_t>(address, value, is_volatile);
    case 2: return store<uint32_t>(address, value, is_volatile);
    default: return store<uint64_t>(address, value, is_volatile);
  }
}

}  // namespace hexart
