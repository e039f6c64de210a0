// The layout of objects and arrays.
//
// A raw `Object*` expires at any call that takes a `Thread&`, since such a call may collect. A `Handle` survives it.
#pragma once

#include "runtime/ptr.h"
#include "runtime/value.h"

namespace hexart {

struct Class;

constexpr uint32_t kObjectAlignment = 8;
constexpr uint32_t kCardShift = 9;
constexpr uint8_t kDirtyCard = 1;

// One byte for each card of the low 4 GiB. It lies below 2 GiB, so code can name it in a displacement.
extern uint8_t* card_table;

inline void mark_card(const void* slot) { card_table[low_address(slot) >> kCardShift] = kDirtyCard; }

struct Object {
  Ptr<Class> klass;
  uint32_t lock_word;  // See runtime/threads/lock_word.h. Zero in a new object.

  template <typename T>
  T* slot(uint32_t offset) {
    return at_address<T>(low_address(this) + offset);
  }

  // `T` is a primitive or a pointer to a kind of object.
  template <typename T>
  T get(uint32_t offset) {
    if constexpr (std::is_pointer_v<T>) {
      return static_cast<T>(slot<Ptr<Object>>(offset)->get());
    } else {
      return *slot<T>(offset);
    }
  }

  template <typename T>
  void set(uint32_t offset, T value) {
    if constexpr (std::is_pointer_v<T> || std::is_null_pointer_v<T>) {
      slot<Ptr<Object>>(offset)->store_release(value);
      mark_card(slot<void>(offset));
    } else {
      *slot<T>(offset) = value;
    }
  }
};

struct Array : Object {
  static constexpr uint32_t kLengthOffset = 8;
  static constexpr uint32_t data_offset(uint32_t log2_element_size) { return log2_element_size == 3 ? 16 : 12; }

  int32_t length;

  // `T` is a primitive, or `Ptr<Object>`. Whoever writes references through this marks the cards.
  template <typename T>
  T* data() {
    return slot<T>(data_offset(sizeof(T) == 8 ? 3 : 0));
  }

  Object* element(int32_t index) { return data<Ptr<Object>>()[index]; }
  // Checks neither the index nor the type.
  void set_element(int32_t index, Object* value) { set(data_offset(2) + 4 * static_cast<uint32_t>(index), value); }
};

// Reads or writes a field or an element of any type. The store marks the card, which is harmless for a static field.
Value load_value(BasicType type, uint32_t address, bool is_volatile = false);
void store_value(BasicType type, uint32_t address, Value value, bool is_volatile = false);

}  // namespace hexart
