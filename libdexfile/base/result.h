// A value or the reason why there is none. Bad input and Java exceptions both travel this way.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>

namespace hexart {

// Why an input was refused, in words for the user.
struct Error {
  std::string message;
};

// Stands in for `std::optional`, whose union GCC builds in memory and then reloads as words, stalling each return.
template <typename T>
class PlainOptional {
 public:
  PlainOptional() = default;
  template <typename U>
  PlainOptional(std::in_place_t /*tag*/, U&& value) : value_(std::forward<U>(value)), has_value_(1) {}

  bool has_value() const { return has_value_ != 0; }
  T& operator*() { return value_; }
  const T& operator*() const { return value_; }

 private:
  T value_{};
  uintptr_t has_value_ = 0;
};

template <typename T, typename E>
class [[nodiscard]] Expected {
 public:
  template <typename U = T>
  requires std::is_convertible_v<U&&, T> &&(!std::is_same_v<std::decay_t<U>, E>)Expected(U&& value)
      : value_(std::in_place, std::forward<U>(value)) {}
  Expected(E error) : error_(std::move(error)) {}

  bool ok() const { return value_.has_value(); }
  T& value() & { return *value_; }
  const T& value() const& { return *value_; }
  T value() && { return std::move(*value_); }
  const E& error() const { return error_; }

 private:
  std::conditional_t<std::is_trivially_copyable_v<T> && std::is_default_constructible_v<T>, PlainOptional<T>,
                     std::optional<T>>
      value_;
  [[no_unique_address]] E error_{};
};

template <typename E>
class [[nodiscard]] Expected<void, E> {
 public:
  Expected() = default;
  Expected(E error) : ok_(false), error_(std::move(error)) {}

  bool ok() const { return ok_; }
  void value() const {}
  const E& error() const { return error_; }

 private:
  bool ok_ = true;
  [[no_unique_address]] E error_{};
};

// The outcome of reading input that may be malformed.
template <typename T = void>
using Checked = Expected<T, Error>;

}  // namespace hexart

// Yields the value of an `Expected`, or returns its error from the enclosing function.
#define HEXART_TRY(...)                  \
  ({                                     \
    auto hexart_outcome = (__VA_ARGS__); \
    if (!hexart_outcome.ok()) {          \
      return hexart_outcome.error();     \
    }                                    \
    std::move(hexart_outcome).value();   \
  })
