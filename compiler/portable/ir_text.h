// Writes the body of a function in LLVM's text form. Only the module links LLVM, so text is what it is given.
#pragma once

#include <fmt/core.h>

#include <iterator>
#include <span>
#include <string>
#include <string_view>

#include "compiler/ir/types.h"

namespace hexart::compiler::portable {

// It is formatted as an operand: the type, then the name.
struct Term {
  std::string type;
  std::string name;
};

}  // namespace hexart::compiler::portable

template <>
struct fmt::formatter<hexart::compiler::portable::Term> {
  static constexpr auto parse(format_parse_context& context) { return context.begin(); }
  static auto format(const hexart::compiler::portable::Term& operand, format_context& context) {
    return fmt::format_to(context.out(), "{} {}", operand.type, operand.name);
  }
};

namespace hexart::compiler::portable {

// A Ref is a `ptr` and a Meta an `i32`. `lane` matters only to a vector.
std::string llvm_type(Type type, MemoryType lane = MemoryType::None);
// As it lies in memory, where a Ref is an `i32`.
std::string llvm_type(MemoryType memory);
inline Term integer(std::string type, int64_t value) { return {std::move(type), std::to_string(value)}; }
std::string join(std::span<const Term> operands);

class IrText {
 public:
  template <typename... Arguments>
  void line(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
    fmt::format_to(std::back_inserter(text_), format, std::forward<Arguments>(arguments)...);
    text_ += '\n';
  }

  template <typename... Arguments>
  Term value(std::string type, fmt::format_string<Arguments...> format, Arguments&&... arguments) {
    Term result{std::move(type), "%" + new_name()};
    text_.append(result.name).append(" = ");
    line(format, std::forward<Arguments>(arguments)...);
    return result;
  }

  std::string new_name() { return "t" + std::to_string(names_++); }

  Term binary(std::string_view op, const Term& a, const Term& b) { return value(a.type, "{} {}, {}", op, a, b.name); }
  Term binary(std::string_view op, const Term& a, int64_t b) { return binary(op, a, integer(a.type, b)); }
  // Does nothing to an operand that has the type already.
  Term cast(std::string_view op, const Term& from, const std::string& type) {
    return from.type == type ? from : value(type, "{} {} to {}", op, from, type);
  }
  // `predicate` starts with icmp or fcmp.
  Term test(std::string_view predicate, const Term& a, const Term& b);
  Term is_true(const Term& condition) { return test("icmp ne", condition, integer(condition.type, 0)); }
  Term select(const Term& condition, const Term& a, const Term& b) {
    return value(a.type, "select {}, {}, {}", condition, a, b);
  }
  Term intrinsic(std::string_view name, const std::string& type, std::initializer_list<Term> arguments) {
    return value(type, "call {} @llvm.{}({})", type, name, join(arguments));
  }
  Term offset(const Term& base, const Term& bytes) { return value("ptr", "getelementptr i8, {}, {}", base, bytes); }
  Term offset(const Term& base, int64_t bytes) { return bytes == 0 ? base : offset(base, integer("i32", bytes)); }

  // From a value to the form that it has in memory, and back.
  Term pack(const Term& value, MemoryType memory);
  Term unpack(const Term& bits, MemoryType memory);
  // The halves of a long.
  Term pair(const Term& low, const Term& high);
  Term low_half(const Term& whole) { return cast("trunc", whole, "i32"); }
  Term high_half(const Term& whole) { return low_half(binary("lshr", whole, 32)); }

  const std::string& text() const { return text_; }

 private:
  std::string text_;
  uint32_t names_ = 0;
};

}  // namespace hexart::compiler::portable
