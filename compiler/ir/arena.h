// Memory that lives as long as one compilation, and the one container that is built on it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <new>
#include <span>
#include <type_traits>
#include <utility>

namespace hexart::compiler {

// A bump allocator. It runs no destructors.
class Arena {
 public:
  Arena() = default;
  Arena(const Arena&) = delete;
  Arena& operator=(const Arena&) = delete;
  ~Arena();

  void* allocate(size_t bytes) {
    bytes = (bytes + kAlignment - 1) & ~(kAlignment - 1);
    if (bytes > static_cast<size_t>(end_ - top_)) grow(bytes);
    return std::exchange(top_, top_ + bytes);
  }

  template <typename T, typename... Args>
  T* make(Args&&... args) {
    static_assert(std::is_trivially_destructible_v<T>);
    return new (allocate(sizeof(T))) T(std::forward<Args>(args)...);
  }

  // Value-initialized elements.
  template <typename T>
  std::span<T> make_array(size_t count) {
    static_assert(std::is_trivially_destructible_v<T>);
    T* elements = static_cast<T*>(allocate(count * sizeof(T)));  // NOLINT(bugprone-sizeof-expression)
    for (size_t i = 0; i < count; ++i) new (elements + i) T();
    return {elements, count};
  }

  template <typename T>
  std::span<T> copy(std::span<const T> source) {
    const std::span<T> elements = make_array<T>(source.size());
    for (size_t i = 0; i < source.size(); ++i) elements[i] = source[i];
    return elements;
  }

 private:
  static constexpr size_t kAlignment = 8;
  struct alignas(kAlignment) Chunk {
    Chunk* previous;
  };

  void grow(size_t bytes);

  Chunk* chunk_ = nullptr;
  char* top_ = nullptr;
  char* end_ = nullptr;
};

// A growable array that needs no destructor, for the members of objects that live in an arena.
template <typename T>
class ArenaVector {
 public:
  uint32_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  T* begin() const { return data_; }
  T* end() const { return data_ + size_; }
  T& operator[](size_t index) const { return data_[index]; }
  T& back() const { return data_[size_ - 1]; }
  std::span<const T> view() const { return {data_, size_}; }

  void push_back(Arena& arena, T element) {
    if (size_ == capacity_) {
      capacity_ = capacity_ == 0 ? 2 : capacity_ * 2;
      T* grown = arena.make_array<T>(capacity_).data();
      for (uint32_t i = 0; i < size_; ++i) grown[i] = data_[i];
      data_ = grown;
    }
    data_[size_++] = element;
  }
  void pop_back() { --size_; }
  void clear() { size_ = 0; }

 private:
  T* data_ = nullptr;
  uint32_t size_ = 0;
  uint32_t capacity_ = 0;
};

}  // namespace hexart::compiler
