// The notation of `hexart call` for arguments and results. See docs/android.md.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "libdexfile/base/result.h"
#include "runtime/value.h"

namespace hexart {

class Thread;
struct Class;

// An argument as it was written. The parameter's type says what it means.
struct Literal {
  enum class Kind { bare, quoted, list };

  Kind kind = Kind::bare;
  std::u16string text{};
  std::vector<Literal> elements{};
};

// Reads the literals of a line, which spaces or commas separate.
Checked<std::vector<Literal>> parse_literals(std::string_view line);
// Reads a whole word of the command line, where the shell has done the quoting.
Checked<Literal> parse_word(std::string_view word, const Class* type);
bool takes_text(const Class* type);

// May collect, and a reference in the result is valid only until the next collection. Leaves nothing pending.
Checked<Value> to_value(Thread& self, const Literal& literal, Class* type);

struct ResultStyle {
  bool is_one_line = false;  // Text is quoted if it could otherwise be misread.
  bool has_hex_bytes = false;
};
// UTF-8. Runs the `toString` of an object that is no array.
Result<std::string> format_result(Thread& self, Value value, BasicType type, ResultStyle style);
// The same for any text.
std::string format_text(std::u16string_view text, ResultStyle style);

// Starts the line of a call that failed.
constexpr std::string_view kErrorPrefix = "error: ";

}  // namespace hexart
