#include "compiler/portable/ir_text.h"

namespace hexart::compiler::portable {

std::string llvm_type(Type type, MemoryType lane) {
  if (!is_vector(type)) return type == Type::Void ? "void" : type == Type::Ref ? "ptr" : llvm_type(memory_type(type));
  if (lane == MemoryType::None) lane = MemoryType::I32;
  return fmt::format("<{} x {}>", byte_size(type) / byte_size(lane), llvm_type(lane));
}

std::string llvm_type(MemoryType memory) {
  if (is_float(value_type(memory))) return memory == MemoryType::F32 ? "float" : "double";
  return fmt::format("i{}", 8 * byte_size(memory));
}

std::string join(std::span<const Term> operands) {
  std::string text;
  for (const Term& operand : operands)
    fmt::format_to(std::back_inserter(text), "{}{}", text.empty() ? "" : ", ", operand);
  return text;
}

Term IrText::test(std::string_view predicate, const Term& a, const Term& b) {
  const size_t lanes = a.type.find(" x ");
  return value(lanes == std::string::npos ? "i1" : a.type.substr(0, lanes) + " x i1>", "{} {}, {}", predicate, a,
               b.name);
}

Term IrText::pack(const Term& value, MemoryType memory) {
  return cast(value.type == "ptr" ? "ptrtoint" : "trunc", value, llvm_type(memory));
}

Term IrText::unpack(const Term& bits, MemoryType memory) {
  const bool is_signed = memory == MemoryType::I8 || memory == MemoryType::I16;
  return cast(memory == MemoryType::Ref ? "inttoptr"
              : is_signed               ? "sext"
                                        : "zext",
              bits, llvm_type(value_type(memory)));
}

Term IrText::pair(const Term& low, const Term& high) {
  const Term upper = binary("shl", cast("zext", high, "i64"), 32);
  return binary("or", cast("zext", low, "i64"), upper);
}

}  // namespace hexart::compiler::portable
