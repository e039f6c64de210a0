#include "tools/dump/class_listing.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "libdexfile/archive/byte_reader.h"
#include "libdexfile/descriptor.h"

namespace hexart {
namespace {

using dex::IndexKind;

enum Owner : uint8_t { kClass = 1, kField = 2, kMethod = 4, kAny = kClass | kField | kMethod };

struct Modifier {
  uint32_t flags;
  uint8_t owners;
  const char* name;
};

constexpr Modifier kModifiers[] = {
    {dex::kAccPublic, kAny, "public"},
    {dex::kAccPrivate, kAny, "private"},
    {dex::kAccProtected, kAny, "protected"},
    {dex::kAccStatic, kAny, "static"},
    {dex::kAccFinal, kAny, "final"},
    {dex::kAccSynchronized | dex::kAccDeclaredSynchronized, kMethod, "synchronized"},
    {dex::kAccVolatile, kField, "volatile"},
    {dex::kAccTransient, kField, "transient"},
    {dex::kAccBridge, kMethod, "bridge"},
    {dex::kAccVarargs, kMethod, "varargs"},
    {dex::kAccNative, kMethod, "native"},
    {dex::kAccAbstract, kAny, "abstract"},
    {dex::kAccStrict, kMethod, "strictfp"},
    {dex::kAccSynthetic, kAny, "synthetic"},
    {dex::kAccAnnotation, kClass, "annotation"},
    {dex::kAccEnum, kAny, "enum"},
};

std::string modifiers(uint32_t flags, Owner owner) {
  std::string text;
  for (const Modifier& modifier : kModifiers) {
    if ((modifier.flags & flags) != 0 && (modifier.owners & owner) != 0) text.append(modifier.name) += ' ';
  }
  return text;
}

std::string quoted(std::string_view text) {
  std::string result = "\"";
  for (const char letter : text) {
    if (letter == '"' || letter == '\\') result += '\\';
    result += letter;
  }
  return result + '"';
}

// Spells what an index stands for, as smali would.
std::string describe_index(const dex::Pool& pool, IndexKind kind, uint32_t index) {
  const auto type = [&](uint32_t number) { return describe_index(pool, IndexKind::type, number); };
  switch (kind) {
    case IndexKind::none: break;
    case IndexKind::string: return quoted(pool.string(index));
    case IndexKind::proto: return std::string(pool.proto(index));
    case IndexKind::type: {
      const dex::TypeRef ref = pool.type(index);
      return ref.is_primitive ? std::string(ref.name) : dex::descriptor_of_name(ref.name);
    }
    case IndexKind::field: {
      const dex::FieldRef ref = pool.field(index);
      return fmt::format("{}->{}:{}", type(ref.owner), ref.name, ref.descriptor);
    }
    case IndexKind::method: {
      const dex::MethodRef ref = pool.method(index);
      return fmt::format("{}->{}{}", type(ref.owner), ref.name, ref.descriptor);
    }
    case IndexKind::method_handle: {
      const dex::MethodHandleRef ref = pool.method_handle(index);
      return describe_index(pool, ref.is_field() ? IndexKind::field : IndexKind::method, ref.member);
    }
    case IndexKind::call_site:
    case IndexKind::dynamic: {
      const dex::BootstrapCall call = kind == IndexKind::dynamic ? pool.dynamic(index) : pool.call_site(index);
      return fmt::format("{}:{} from {}", call.name, call.descriptor,
                         describe_index(pool, IndexKind::method_handle, call.bootstrap));
    }
  }
  return {};
}

std::string describe_constant(const dex::Pool& pool, const dex::Constant& constant) {
  using Kind = dex::Constant::Kind;
  switch (constant.kind) {
    case Kind::boolean: return constant.bits != 0 ? "true" : "false";
    case Kind::f32: return fmt::to_string(std::bit_cast<float>(static_cast<uint32_t>(constant.bits)));
    case Kind::f64: return fmt::to_string(std::bit_cast<double>(constant.bits));
    case Kind::null: return "null";
    case Kind::string: return describe_index(pool, IndexKind::string, constant.index());
    case Kind::type: return describe_index(pool, IndexKind::type, constant.index());
    case Kind::method_type: return describe_index(pool, IndexKind::proto, constant.index());
    case Kind::method_handle: return describe_index(pool, IndexKind::method_handle, constant.index());
    case Kind::dynamic: return describe_index(pool, IndexKind::dynamic, constant.index());
    default: return fmt::to_string(constant.bits);
  }
}

void list_payload(const dex::Instruction& instruction, CodeLineVisitor visit) {
  if (instruction.info().is_switch()) {
    const dex::SwitchTable table = instruction.switch_table();
    for (uint32_t i = 0; i < table.size(); ++i)
      visit({}, fmt::format("{:>12}case {} ->{}", "", table.key(i), table.target(i)));
    return;
  }
  constexpr uint32_t kBytesInRow = 32;
  const dex::ArrayData data = instruction.array_data();
  for (dex::ByteReader reader({data.bytes, size_t{data.count} * data.element_size}); reader.remaining() > 0;) {
    std::string row;
    for (uint32_t done = 0; done < kBytesInRow && reader.remaining() > 0; done += data.element_size) {
      const std::span<const uint8_t> element = reader.take(data.element_size);
      row += fmt::format(" {:02x}", fmt::join(element.rbegin(), element.rend(), ""));
    }
    visit({}, fmt::format("{:>11}{}", "", row));
  }
}

void list_header(const dex::ClassDefinition& definition) {
  const bool is_interface = (definition.flags() & dex::kAccInterface) != 0;
  print_line("{}{} {}", modifiers(definition.flags(), kClass), is_interface ? "interface" : "class",
             dex::dotted_name(definition.name()));
  if (!definition.super_name().empty()) print_line("  extends {}", dex::dotted_name(definition.super_name()));
  for (const std::string_view name : definition.interfaces()) print_line("  implements {}", dex::dotted_name(name));
  if (!definition.source_file().empty()) print_line("  source {}", definition.source_file());
}

void list_fields(const dex::ClassDefinition& definition) {
  for (uint32_t i = 0; i < definition.fields().size(); ++i) {
    const dex::MemberDefinition& field = definition.fields()[i];
    const std::optional<dex::Constant> value = definition.initial_value(i);
    print_line("  field {}{}:{}{}", modifiers(field.flags, kField), field.name, field.descriptor,
               value ? " = " + describe_constant(definition.pool(), *value) : "");
  }
}

}  // namespace

void list_code(const dex::Pool& pool, const dex::Code& code, CodeLineVisitor visit) {
  visit({}, fmt::format("    {} registers, the last {} for arguments", code.register_count, code.in_count));
  std::optional<uint32_t> source_line;
  for (const dex::Instruction& instruction : code.instructions()) {
    if (instruction.opcode == dex::Opcode::Nop && instruction.length > 1) continue;
    if (const auto here = code.line_at(instruction.pc); std::exchange(source_line, here) != here && here) {
      visit({}, fmt::format("    line {}", *here));
    }
    const dex::OpcodeInfo& info = instruction.info();
    std::string operand = describe_index(pool, info.index_kind, instruction.index);
    if (info.has_proto()) operand.append(", ").append(pool.proto(instruction.proto));
    visit(instruction.pc, fmt::format("{:>8}: {}{}{}", instruction.pc, to_string(instruction),
                                      operand.empty() ? "" : "  // ", operand));
    if (info.has_payload()) list_payload(instruction, visit);
  }
  for (const dex::TryRange& range : code.tries) {
    for (const dex::Handler& handler : code.handlers_at(range.start)) {
      visit({}, fmt::format("    try {} to {} catch {} ->{}", range.start, range.end,
                            handler.catches_all() ? "all" : describe_index(pool, IndexKind::type, handler.type),
                            handler.pc));
    }
  }
}

bool list_class_definition(const dex::ClassDefinition& definition, const DumpFilter& filter) {
  const auto is_admitted = [&](const dex::MemberDefinition& method) {
    return filter.admits_method(std::string(method.name).append(method.descriptor));
  };
  const bool wants_all = filter.method_text.empty();
  if (!wants_all && std::ranges::none_of(definition.methods(), is_admitted)) return false;
  list_header(definition);
  if (wants_all) list_fields(definition);
  for (uint32_t i = 0; i < definition.methods().size(); ++i) {
    const dex::MemberDefinition& method = definition.methods()[i];
    if (!is_admitted(method)) continue;
    print_line("  method {}{}{}", modifiers(method.flags, kMethod), method.name, method.descriptor);
    if (!method.has_code() || !filter.shows_code) continue;
    if (const Checked<dex::Code> code = definition.code(i); code.ok()) {
      list_code(definition.pool(), code.value(), [](auto /*pc*/, const std::string& text) { print_line("{}", text); });
    } else {
      print_line("    malformed: {}", code.error().message);
    }
  }
  print_line("");
  return true;
}

}  // namespace hexart
