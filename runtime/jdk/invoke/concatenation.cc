#include "runtime/jdk/invoke/concatenation.h"

#include <fmt/core.h>

#include <algorithm>

#include "libdexfile/descriptor.h"
#include "libdexfile/mutf8.h"
#include "runtime/classes/resolve.h"

namespace hexart {
namespace {

using dex::Opcode;
using Kind = dex::Constant::Kind;

constexpr std::string_view kHelper = "java/lang/StringConcatHelper";
constexpr std::string_view kString = "Ljava/lang/String;";
// StringConcatHelper keeps a length or an index in the low half of a long, and the coder in the high half.
constexpr int64_t kUtf16 = int64_t{1} << 32;

// StringConcatFactory's limit, and the tags in a recipe.
constexpr uint32_t kMaxArgumentRegisters = 200;
constexpr char kArgumentTag = '\1', kConstantTag = '\2';

// The parameter of the overload of `mix` or `prepend` that takes this type.
std::string_view helper_type(BasicType type) {
  switch (type) {
    case BasicType::reference: return kString;
    case BasicType::boolean: return "Z";
    case BasicType::char16: return "C";
    case BasicType::long64: return "J";
    default: return "I";
  }
}

bool is_well_formed(const CallSite& site) {
  const std::string_view descriptor = site.call.descriptor;
  const std::vector<dex::Constant>& arguments = site.call.arguments;
  const auto is_string = [](dex::Constant constant) { return constant.kind == Kind::string; };
  if (arguments.empty() || !std::all_of(arguments.begin(), arguments.end(), is_string)) return false;
  const std::string_view recipe = pool_of(site.host).string(arguments[0].index());
  const auto count = [&](char tag) { return static_cast<size_t>(std::count(recipe.begin(), recipe.end(), tag)); };
  return dex::return_type(descriptor) == kString && dex::parameter_registers(descriptor) <= kMaxArgumentRegisters &&
         count(kArgumentTag) == dex::parameter_count(descriptor) && count(kConstantTag) == arguments.size() - 1;
}

}  // namespace

void Concatenation::add_text(std::string_view text) { pieces_.back().text += text; }

void Concatenation::add_value(Variable value, bool is_string) {
  if (value.type == BasicType::reference) {
    value = to_string(value, is_string);
  } else if (value.type == BasicType::float32 || value.type == BasicType::double64) {
    value = writer_.call(Opcode::InvokeStatic, "java/lang/String", "valueOf",
                         fmt::format("({}){}", static_cast<char>(value.type), kString), {value});
  }
  pieces_.back().value = value;
  pieces_.emplace_back();
}

// Written out, so that each call of toString has a receiver profile of its own.
Variable Concatenation::to_string(Variable object, bool is_string) {
  dex::CodeAssembler& code = writer_.code();
  const dex::Label is_null = code.new_label(), done = code.new_label();
  if (!is_string) {
    code.emit_branch(Opcode::IfEqz, is_null, object.first_register);
    writer_.invoke(Opcode::InvokeVirtual, "java/lang/Object", "toString", "()Ljava/lang/String;", {object});
    writer_.take_result(object);
  }
  code.emit_branch(Opcode::IfNez, done, object.first_register);
  code.bind(is_null);
  code.emit_indexed(Opcode::ConstString, writer_.holder().definition().string_index("null"), object.first_register);
  code.bind(done);
  return object;
}

Variable Concatenation::finish() {
  const Variable cursor = measure();
  const Variable high_half = writer_.new_variable(BasicType::long64);
  writer_.code().emit(Opcode::UshrLong, high_half.first_register, cursor.first_register,
                      writer_.constant(32).first_register);
  const Variable coder = writer_.unary(Opcode::LongToInt, BasicType::int32, high_half);
  const Variable bytes = allocate(cursor, coder);
  for (auto piece = pieces_.rbegin(); piece != pieces_.rend(); ++piece) {
    if (piece->value) prepend(cursor, bytes, *piece->value);
    const std::u16string text = dex::to_utf16(piece->text);
    if (text.size() == 1) {
      prepend(cursor, bytes, {writer_.constant(text[0]).first_register, BasicType::char16});
    } else if (!text.empty()) {
      prepend(cursor, bytes, writer_.string(piece->text));
    }
  }
  return writer_.construct("java/lang/String", "([BB)V", {bytes, coder});
}

Variable Concatenation::measure() {
  int64_t of_texts = 0;
  for (const Piece& piece : pieces_) {
    for (const char16_t unit : dex::to_utf16(piece.text)) of_texts = (of_texts + 1) | (unit > 0xff ? kUtf16 : 0);
  }
  const Variable total = writer_.new_variable(BasicType::long64);
  writer_.code().emit_const_wide(total.first_register, of_texts);
  for (const Piece& piece : pieces_) {
    if (!piece.value) continue;
    writer_.invoke(Opcode::InvokeStatic, kHelper, "mix", fmt::format("(J{})J", helper_type(piece.value->type)),
                   {total, *piece.value});
    writer_.take_result(total);
  }
  return total;
}

Variable Concatenation::allocate(Variable length_and_coder, Variable coder) {
  dex::CodeAssembler& code = writer_.code();
  const uint32_t size = writer_.unary(Opcode::LongToInt, BasicType::int32, length_and_coder).first_register;
  code.emit(Opcode::ShlInt, size, size, coder.first_register);
  const dex::Label fits = code.new_label();
  code.emit_branch(Opcode::IfGez, fits, size);
  writer_.invoke(Opcode::InvokeStatic, kHelper, "newArray", "(J)[B", {length_and_coder});  // Throws.
  code.bind(fits);
  return writer_.indexed(Opcode::NewArray, writer_.holder().definition().type_index("[B"), BasicType::reference, size);
}

void Concatenation::prepend(Variable cursor, Variable bytes, Variable value) {
  writer_.invoke(Opcode::InvokeStatic, kHelper, "prepend", fmt::format("(J[B{})J", helper_type(value.type)),
                 {cursor, bytes, value});
  writer_.take_result(cursor);
}

Result<Method*> generate_concatenation(Thread& self, const CallSite& site) {
  if (!is_well_formed(site)) return nullptr;
  const dex::Pool& pool = pool_of(site.host);
  return GeneratedClass(site, "Concat").finish(self, [&](MethodWriter& writer) {
    Concatenation concatenation(writer);
    auto constant = site.call.arguments.begin();
    auto argument = writer.parameters().begin();
    dex::Parameters type(site.call.descriptor);
    for (const char& byte : pool.string(constant++->index())) {
      if (byte == kArgumentTag) {
        concatenation.add_value(*argument++, *type == kString);
        ++type;
      } else {
        concatenation.add_text(byte == kConstantTag ? pool.string(constant++->index()) : std::string_view(&byte, 1));
      }
    }
    writer.return_value(concatenation.finish());
  });
}

}  // namespace hexart
