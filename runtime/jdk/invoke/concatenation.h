// String concatenation in generated code.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "runtime/jdk/invoke/generated_class.h"

namespace hexart {

// Measures every piece, then fills one array of the exact size from its end, as the JDK's own strategy does.
class Concatenation {
 public:
  explicit Concatenation(MethodWriter& writer) : writer_(writer) {}

  void add_text(std::string_view text);
  // Writes the code that turns an object or a floating-point value into a string, so the order of calls matters.
  void add_value(Variable value, bool is_string);
  // The new String.
  Variable finish();

 private:
  struct Piece {
    std::string text;
    std::optional<Variable> value;  // Follows the text.
  };

  Variable to_string(Variable object, bool is_string);
  Variable measure();
  Variable allocate(Variable length_and_coder, Variable coder);
  void prepend(Variable cursor, Variable bytes, Variable value);

  MethodWriter& writer_;
  std::vector<Piece> pieces_{1};  // The last one has no value.
};

}  // namespace hexart
