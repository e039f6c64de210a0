// The 32-bit pointer that the heap, metadata and compiled code all share.
#pragma once

#include <cstddef>
#include <cstdint>

namespace hexart {

inline uint32_t low_address(const void* pointer) { return static_cast<uint32_t>(reinterpret_cast<uintptr_t>(pointer)); }

template <typename T>
T* at_address(uint32_t address) {
  return reinterpret_cast<T*>(static_cast<uintptr_t>(address));
}

constexpr uint32_t align_up(uint32_t size, uint32_t alignment) { return (size + alignment - 1) & ~(alignment - 1); }

// Points below 4 GiB, and has the same layout on every ISA.
template <typename T>
class Ptr {
 public:
  constexpr Ptr() = default;
  constexpr Ptr(std::nullptr_t) {}
  Ptr(T* pointer) : address_(low_address(pointer)) {}

  T* get() const { return at_address<T>(address_); }
  operator T*() const { return get(); }
  T* operator->() const { return get(); }
  uint32_t address() const { return address_; }

  T* load_acquire() const { return at_address<T>(__atomic_load_n(&address_, __ATOMIC_ACQUIRE)); }
  void store_release(T* pointer) { __atomic_store_n(&address_, low_address(pointer), __ATOMIC_RELEASE); }

  // Stores `desired` if the pointer still equals `expected`. Returns the value found either way.
  T* compare_exchange(T* expected, T* desired) {
    uint32_t found = low_address(expected);
    __atomic_compare_exchange_n(&address_, &found, low_address(desired), false, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST);
    return at_address<T>(found);
  }

  // Fills an empty pointer once. Returns the value of whichever thread won.
  T* publish(T* pointer) {
    T* earlier = compare_exchange(nullptr, pointer);
    return earlier != nullptr ? earlier : pointer;
  }

 private:
  uint32_t address_ = 0;
};

// A run of records in an arena.
template <typename T>
struct Slice {
  Ptr<T> data;
  uint32_t size = 0;

  T* begin() const { return data; }
  T* end() const { return data.get() + size; }
  T& operator[](uint32_t index) const { return data.get()[index]; }
  bool empty() const { return size == 0; }
};

struct Object;

// A reference that the collector updates, at a fixed low address. See `RootPool`.
using Root = Ptr<Object>;

}  // namespace hexart
