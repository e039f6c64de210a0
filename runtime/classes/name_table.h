// Finds records by their interned name. Plain data in an arena, so that an image can hold it.
#pragma once

#include "runtime/classes/symbol.h"
#include "runtime/memory/low_memory.h"

namespace hexart {

// `T` has a member `name`. Readers need no lock; writers exclude each other.
template <typename T>
class NameTable {
 public:
  T* find(const Symbol* name) const {
    const Buckets* buckets = buckets_.load_acquire();
    if (buckets == nullptr || name == nullptr) return nullptr;
    for (uint32_t i = name->hash;; ++i) {
      T* record = buckets->at(i).load_acquire();
      if (record == nullptr || record->name == name) return record;
    }
  }

  // No record of that name is in the table.
  void insert(T* record, Arena& arena) {
    if (buckets_ == nullptr || 2 * (count_ + 1) > buckets_->slots.size) grow(arena);
    buckets_->place(record);
    ++count_;
  }

  template <typename Visit>
  void for_each(Visit visit) const {
    const Buckets* buckets = buckets_.load_acquire();
    if (buckets == nullptr) return;
    for (const Ptr<T>& slot : buckets->slots) {
      if (T* record = slot.load_acquire()) visit(record);
    }
  }

 private:
  struct Buckets {
    Slice<Ptr<T>> slots;

    Ptr<T>& at(uint32_t hash) const { return slots[hash & (slots.size - 1)]; }
    void place(T* record) const {
      uint32_t i = record->name->hash;
      while (at(i) != nullptr) ++i;
      at(i).store_release(record);
    }
  };

  // The old buckets stay readable for whoever is still probing them.
  void grow(Arena& arena) {
    auto* larger = arena.make<Buckets>(arena.make_slice<Ptr<T>>(buckets_ == nullptr ? 16 : 4 * buckets_->slots.size));
    for_each([&](T* record) { larger->place(record); });
    buckets_.store_release(larger);
  }

  Ptr<Buckets> buckets_;
  uint32_t count_ = 0;
};

}  // namespace hexart
