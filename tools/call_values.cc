#include "tools/call_values.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "libdexfile/descriptor.h"
#include "libdexfile/mutf8.h"
#include "runtime/android/layer.h"
#include "runtime/classes/loader.h"
#include "runtime/heap/heap.h"
#include "runtime/jdk/boot.h"
#include "runtime/jdk/mirrors.h"
#include "runtime/jdk/reflect/boxing.h"
#include "runtime/jdk/strings.h"

namespace hexart {
namespace {

using Kind = Literal::Kind;

constexpr int kMaxDepth = 255;  // That of an array type.
constexpr std::string_view kSeparators = " \t,";
constexpr std::string_view kEscapeLetters = "btnfr\"\\'/", kEscapedCharacters = "\b\t\n\f\r\"\\'/";
constexpr size_t kEscapesToWrite = 7;

constinit KnownMethod kToString{"java/lang/String", "valueOf", "(Ljava/lang/Object;)Ljava/lang/String;"};
constinit KnownMethod kParseFloat{"java/lang/Float", "parseFloat", "(Ljava/lang/String;)F"};
constinit KnownMethod kParseDouble{"java/lang/Double", "parseDouble", "(Ljava/lang/String;)D"};
constinit KnownMethod kBase64Decoder{"java/util/Base64", "getDecoder", "()Ljava/util/Base64$Decoder;"};
constinit KnownMethod kDecodeBase64{"java/util/Base64$Decoder", "decode", "(Ljava/lang/String;)[B"};
constinit KnownMethod kHexFormat{"java/util/HexFormat", "of", "()Ljava/util/HexFormat;"};
constinit KnownMethod kDecodeHex{"java/util/HexFormat", "parseHex", "(Ljava/lang/CharSequence;)[B"};

std::optional<uint64_t> parse_digits(std::string_view text, int base) {
  uint64_t number = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number, base);
  return error == std::errc{} && end == text.end() ? std::optional(number) : std::nullopt;
}

class LiteralParser {
 public:
  explicit LiteralParser(std::string_view text) : rest_(text) {}

  // Up to the end, or to the bracket that closes a list.
  Checked<std::vector<Literal>> parse_sequence(int depth) {
    if (depth > kMaxDepth) return Error{"the lists are nested too deeply"};
    std::vector<Literal> literals;
    for (;;) {
      take(rest_.find_first_not_of(kSeparators));
      if (rest_.empty() || rest_.starts_with(']')) break;
      literals.push_back(HEXART_TRY(parse_one(depth)));
    }
    if (take(1).empty() != (depth == 0)) return Error{depth == 0 ? "a ] closes no list" : "a list lacks its ]"};
    return literals;
  }

 private:
  std::string_view take(size_t count) {
    const std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(taken.size());
    return taken;
  }

  Checked<Literal> parse_one(int depth) {
    if (!rest_.starts_with('[') && !rest_.starts_with('"') && !rest_.starts_with('\'')) {
      return Literal{Kind::bare, dex::to_utf16(take(rest_.find_first_of(" \t,]")))};
    }
    const char opening = take(1)[0];
    if (opening == '[') return Literal{Kind::list, {}, HEXART_TRY(parse_sequence(depth + 1))};
    Literal literal{Kind::quoted};
    for (;;) {
      literal.text += dex::to_utf16(take(rest_.find_first_of(std::string{opening, '\\'})));
      if (rest_.empty()) return Error{"a string lacks its closing quote"};
      if (take(1)[0] == opening) return literal;
      literal.text += HEXART_TRY(parse_escape());
    }
  }

  Checked<char16_t> parse_escape() {
    const std::string_view letter = take(1);
    const size_t known = letter.empty() ? std::string_view::npos : kEscapeLetters.find(letter);
    if (known != std::string_view::npos) return static_cast<char16_t>(kEscapedCharacters[known]);
    const std::string_view digits = take(letter == "u" ? 4 : 0);
    if (const auto code = parse_digits(digits, 16); code && digits.size() == 4) return static_cast<char16_t>(*code);
    return Error{fmt::format("a string has the unknown escape \\{}{}", letter, digits)};
  }

  std::string_view rest_;
};

bool is_surrogate_pair(std::u16string_view text, size_t index) {
  return index + 1 < text.size() && (text[index] & 0xfc00) == 0xd800 && (text[index + 1] & 0xfc00) == 0xdc00;
}

bool is_surrogate(char32_t code) { return (code & ~char32_t{0x7ff}) == 0xd800; }
bool needs_escape(char32_t code) { return code < ' ' || (code >= 0x7f && code < 0xa0) || is_surrogate(code); }

std::u32string code_points_of(std::u16string_view text) {
  std::u32string codes;
  for (size_t i = 0; i < text.size(); ++i) {
    const bool is_pair = is_surrogate_pair(text, i);
    codes += is_pair ? 0x10000 + ((text[i] & 0x3ffU) << 10 | (text[i + 1] & 0x3ffU)) : char32_t{text[i]};
    i += is_pair ? 1 : 0;
  }
  return codes;
}

// As Java encodes it, so half of a pair is a question mark.
void append_utf8(std::string& out, char32_t code) {
  const int more = code < 0x80 || is_surrogate(code) ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
  out += is_surrogate(code) ? '?' : static_cast<char>((more == 0 ? 0 : 0xff80U >> more) | code >> (6 * more));
  for (int i = more - 1; i >= 0; --i) out += static_cast<char>(0x80 | (code >> (6 * i) & 0x3f));
}

std::string quote(std::u16string_view text) {
  std::string out = "\"";
  for (const char32_t code : code_points_of(text)) {
    const size_t known = code < 0x80 ? kEscapedCharacters.find(static_cast<char>(code)) : std::string_view::npos;
    if (known < kEscapesToWrite) {
      out += {'\\', kEscapeLetters[known]};
    } else if (needs_escape(code)) {
      out += fmt::format("\\u{:04x}", static_cast<uint32_t>(code));
    } else {
      append_utf8(out, code);
    }
  }
  return out + '"';
}

Error mismatch(const Literal& literal, const Class* type) {
  const std::string name = type->is_array() ? dex::pretty_descriptor(type->name->view()) : type->external_name();
  return {fmt::format("{} is no {}", literal.kind == Kind::list ? "a list" : quote(literal.text), name)};
}

template <typename T>
Checked<T> unless_thrown(Thread& self, const Result<T>& result) {
  if (!result.ok()) return Error{take_exception_text(self)};
  return result.value();
}

// Decimal or 0x, perhaps with smali's suffix. A hexadecimal number, or a byte, may also be the unsigned form.
std::optional<int64_t> parse_integer(std::string_view text, BasicType type) {
  const unsigned bits = 8U << log2_size(type);
  const bool is_negative = text.starts_with('-');
  if (is_negative || text.starts_with('+')) text.remove_prefix(1);
  if (!text.empty() && std::string_view("LlSsTt").find(text.back()) != std::string_view::npos) text.remove_suffix(1);
  const bool is_hex = text.starts_with("0x") || text.starts_with("0X");
  const std::optional<uint64_t> magnitude = parse_digits(text.substr(is_hex ? 2 : 0), is_hex ? 16 : 10);
  const uint64_t sign_bit = uint64_t{1} << (bits - 1);
  const bool may_be_unsigned = is_hex || type == BasicType::byte || type == BasicType::char16;
  if (!magnitude || *magnitude > (is_negative ? sign_bit : (may_be_unsigned ? 2 * sign_bit : sign_bit) - 1)) return {};
  const uint64_t pattern = (is_negative ? -*magnitude : *magnitude) << (64 - bits);
  return static_cast<int64_t>(pattern) >> (64 - bits);
}

template <typename T>
std::optional<Value> parse_real(Thread& self, const KnownMethod& parser, std::u16string_view text) {
  const auto parse = [&]() -> Result<T> { return parser.call<T>(self, HEXART_TRY(new_string(self, text))); };
  const Result<T> number = parse();
  self.take_exception();
  return number.ok() ? std::optional(Value::of(number.value())) : std::nullopt;
}

std::optional<Value> parse_primitive(Thread& self, const Literal& literal, BasicType type) {
  if (type == BasicType::char16 && literal.text.size() == 1) return Value::of(static_cast<uint16_t>(literal.text[0]));
  if (literal.kind != Kind::bare) return std::nullopt;
  if (type == BasicType::float32) return parse_real<float>(self, kParseFloat, literal.text);
  if (type == BasicType::double64) return parse_real<double>(self, kParseDouble, literal.text);
  const std::string text = dex::to_mutf8(literal.text);
  if (type == BasicType::boolean) {
    const bool is_true = text == "true" || text == "1";
    return is_true || text == "false" || text == "0" ? std::optional(Value::of(is_true)) : std::nullopt;
  }
  const std::optional<int64_t> number = parse_integer(text, type);
  if (!number) return std::nullopt;
  if (type == BasicType::char16) return Value::of(static_cast<uint16_t>(*number));
  return type == BasicType::long64 ? Value::of(*number) : Value::of(static_cast<int32_t>(*number));
}

uint32_t address_of_element(Array* array, int32_t index) {
  const uint32_t shift = log2_size(array->klass->component->basic_type);
  return low_address(array) + Array::data_offset(shift) + (static_cast<uint32_t>(index) << shift);
}

template <typename T>
Result<Object*> new_primitive_array(Thread& self, Class* type, std::basic_string_view<T> elements) {
  Array* array = HEXART_TRY(allocate_array(self, type, static_cast<int32_t>(elements.size())));
  elements.copy(array->data<T>(), elements.size());
  return array;
}

Result<Object*> decode_bytes(Thread& self, const KnownMethod& factory, const KnownMethod& decode,
                             std::u16string_view text) {
  const Handle<> decoder{self, HEXART_TRY(factory.call<Object*>(self))};
  Object* digits = HEXART_TRY(new_string(self, text.substr(text.find(':') + 1)));
  return decode.call<Object*>(self, decoder.get(), digits);
}

bool has_encoding(std::u16string_view text) { return text.starts_with(u"hex:") || text.starts_with(u"base64:"); }

Result<Object*> to_bytes(Thread& self, const Literal& literal, Class* type) {
  if (literal.kind == Kind::quoted) return new_primitive_array<char>(self, type, format_text(literal.text, {}));
  if (literal.text.starts_with(u"hex:")) return decode_bytes(self, kHexFormat, kDecodeHex, literal.text);
  return decode_bytes(self, kBase64Decoder, kDecodeBase64, literal.text);
}

Checked<Object*> to_array(Thread& self, const Literal& literal, Class* type) {
  const BasicType element = type->component->basic_type;
  if (element == BasicType::byte && (literal.kind == Kind::quoted || has_encoding(literal.text))) {
    return unless_thrown(self, to_bytes(self, literal, type));
  }
  if (literal.kind != Kind::list) {
    if (element != BasicType::char16) return mismatch(literal, type);
    return unless_thrown(self, new_primitive_array<char16_t>(self, type, literal.text));
  }
  const auto length = static_cast<int32_t>(literal.elements.size());
  const Handle<Array> array{self, HEXART_TRY(unless_thrown(self, allocate_array(self, type, length)))};
  for (int32_t i = 0; i < length; ++i) {
    const Value value = HEXART_TRY(to_value(self, literal.elements[i], type->component));
    store_value(element, address_of_element(array, i), value);
  }
  return array.get();
}

Result<Object*> application_context(Thread& self) {
  return call<Object*>(self, HEXART_TRY(find_layer_method(self, "android/app/ActivityThread", "currentApplication",
                                                          "()Landroid/app/Application;")));
}

Checked<Object*> to_object(Thread& self, const Literal& literal, Class* type) {
  if (literal.kind == Kind::bare && literal.text == u"null") return nullptr;
  if (type->is_array()) return to_array(self, literal, type);
  if (literal.kind == Kind::list) return mismatch(literal, type);
  if (takes_text(type)) return unless_thrown(self, new_string(self, literal.text));
  if (const BasicType boxed = boxed_type(type); boxed != BasicType::reference) {
    return unless_thrown(self, box(self, boxed, HEXART_TRY(to_value(self, literal, primitive_class(boxed)))));
  }
  if (literal.text != u"context" || !may_be_in_layer(type->name->view())) {
    return mismatch(literal, type);
  }
  Object* context = HEXART_TRY(unless_thrown(self, application_context(self)));
  if (!context->klass->is_subtype_of(type)) return mismatch(literal, type);
  return context;
}

// The arrays that a value is being printed in, the innermost first.
struct Enclosing {
  Local<Array> array;
  const Enclosing* outer;
};

Result<std::string> format_value(Thread& self, Value value, BasicType type, ResultStyle style, const Enclosing* outer);

Result<std::string> format_array(Thread& self, Array* elements, ResultStyle style, const Enclosing* outer) {
  const Handle<Array> array{self, elements};
  const BasicType element = array->klass->component->basic_type;
  if (element == BasicType::byte && style.has_hex_bytes) {
    return fmt::format("{:02x}", fmt::join(std::span(array->data<uint8_t>(), array->length), ""));
  }
  int depth = 0;
  for (const Enclosing* it = outer; it != nullptr; it = it->outer) {
    if (it->array.get() == elements || ++depth > kMaxDepth) return std::string("[...]");
  }
  const Enclosing here{array.local(), outer};
  std::string text = "[";
  for (int32_t i = 0; i < array->length; ++i) {
    const Value value = load_value(element, address_of_element(array, i));
    text.append(i == 0 ? "" : ", ").append(HEXART_TRY(format_value(self, value, element, style, &here)));
  }
  return text + ']';
}

Result<std::string> format_value(Thread& self, Value value, BasicType type, ResultStyle style, const Enclosing* outer) {
  if (type == BasicType::long64) return std::to_string(value.as<int64_t>());
  if (type == BasicType::int32 || type == BasicType::short16 || type == BasicType::byte) {
    return std::to_string(value.as<int32_t>());
  }
  Object* object = HEXART_TRY(box(self, type, value));
  if (object == nullptr) return std::string("null");
  if (object->klass->is_array()) return format_array(self, static_cast<Array*>(object), style, outer);
  const bool is_text = kStringClass.is_instance(object) || boxed_type(object->klass) == BasicType::char16;
  Object* string = HEXART_TRY(kToString.call<Object*>(self, object));
  if (string == nullptr) return std::string("null");
  return is_text && outer != nullptr ? quote(to_utf16(string)) : format_text(to_utf16(string), style);
}

}  // namespace

Checked<std::vector<Literal>> parse_literals(std::string_view line) { return LiteralParser(line).parse_sequence(0); }

bool takes_text(const Class* type) { return !type->is_primitive() && kStringClass.peek()->is_subtype_of(type); }

Checked<Literal> parse_word(std::string_view word, const Class* type) {
  Literal whole{takes_text(type) ? Kind::quoted : Kind::bare, dex::to_utf16(word)};
  if (!type->is_array() || word == "null" || has_encoding(whole.text)) return whole;
  if (type->component->basic_type == BasicType::char16 && !word.starts_with('[')) return whole;
  // The outer brackets may be left out.
  std::vector<Literal> literals = HEXART_TRY(parse_literals(word));
  const bool is_whole = literals.size() == 1 && (literals[0].kind == Kind::list ||
                                                 (literals[0].kind == Kind::quoted && type->component->is_primitive()));
  return is_whole ? std::move(literals[0]) : Literal{Kind::list, {}, std::move(literals)};
}

Checked<Value> to_value(Thread& self, const Literal& literal, Class* type) {
  if (!type->is_primitive()) return Value::of(HEXART_TRY(to_object(self, literal, type)));
  if (const std::optional<Value> value = parse_primitive(self, literal, type->basic_type)) return *value;
  return mismatch(literal, type);
}

Result<std::string> format_result(Thread& self, Value value, BasicType type, ResultStyle style) {
  return type == BasicType::none ? std::string() : format_value(self, value, type, style, nullptr);
}

std::string format_text(std::u16string_view text, ResultStyle style) {
  const std::u32string codes = code_points_of(text);
  std::string out;
  for (const char32_t code : codes) append_utf8(out, code);
  const bool could_mislead = out == "null" || out.starts_with('"') || out.starts_with(kErrorPrefix) ||
                             std::ranges::any_of(codes, needs_escape);
  return style.is_one_line && could_mislead ? quote(text) : out;
}

}  // namespace hexart
