// A record's equals, hashCode and toString, as java.lang.runtime.ObjectMethods defines them.

#include <fmt/core.h>

#include <algorithm>

#include "runtime/classes/resolve.h"
#include "runtime/jdk/invoke/concatenation.h"
#include "runtime/jdk/invoke/signature.h"
#include "runtime/jdk/reflect/boxing.h"
#include "runtime/jdk/strings.h"

namespace hexart {
namespace {

using dex::Opcode;
using Kind = dex::Constant::Kind;
using Components = std::vector<Field*>;

constexpr size_t kFirstGetter = 2;  // The record's class and the names come before.
constinit KnownMethod kGetSimpleName{"java/lang/Class", "getSimpleName", "()Ljava/lang/String;"};

// Nothing unless every getter reads an instance field of the host.
std::optional<Components> find_components(const CallSite& site) {
  if (!site.argument_is(0, Kind::type) || !site.argument_is(1, Kind::string)) return std::nullopt;
  const dex::Pool& pool = pool_of(site.host);
  if (peek_class(site.host, site.call.arguments[0].index()) != site.host) return std::nullopt;
  Components components;
  for (size_t i = kFirstGetter; i < site.call.arguments.size(); ++i) {
    if (!site.argument_is(i, Kind::method_handle)) return std::nullopt;
    const dex::MethodHandleRef getter = pool.method_handle(site.call.arguments[i].index());
    if (getter.kind != dex::HandleKind::get_field) return std::nullopt;
    const dex::FieldRef ref = pool.field(getter.member);
    Field* field = site.host->declared_field(find_symbol(ref.name), find_symbol(ref.descriptor));
    if (peek_class(site.host, ref.owner) != site.host || field == nullptr || field->is_static()) return std::nullopt;
    components.push_back(field);
  }
  return components;
}

Variable get_component(MethodWriter& writer, Variable record, Field* field) {
  return writer.get_field(writer.holder().field_index(field), field->type, record);
}

void branch_if_unequal(MethodWriter& writer, Variable left, Variable right, dex::Label unequal) {
  dex::CodeAssembler& code = writer.code();
  if (left.type == BasicType::reference) {
    const dex::Label equal = code.new_label();
    code.emit_branch(Opcode::IfEq, equal, left.first_register, right.first_register);
    code.emit_branch(Opcode::IfEqz, unequal, left.first_register);
    const Variable same =
        writer.call(Opcode::InvokeVirtual, "java/lang/Object", "equals", "(Ljava/lang/Object;)Z", {left, right});
    code.emit_branch(Opcode::IfEqz, unequal, same.first_register);
    code.bind(equal);
  } else if (is_wide(left.type) || left.type == BasicType::float32) {
    const Variable order = writer.call(Opcode::InvokeStatic, box_class_name(left.type), "compare",
                                       fmt::format("({0}{0})I", static_cast<char>(left.type)), {left, right});
    code.emit_branch(Opcode::IfNez, unequal, order.first_register);
  } else {
    code.emit_branch(Opcode::IfNe, unequal, left.first_register, right.first_register);
  }
}

void write_equals(MethodWriter& writer, Class* record, const Components& components) {
  dex::CodeAssembler& code = writer.code();
  const Variable self = writer.parameters()[0], other = writer.parameters()[1];
  const dex::Label equal = code.new_label(), unequal = code.new_label();
  const uint32_t type = writer.holder().type_index(record);
  code.emit_branch(Opcode::IfEq, equal, self.first_register, other.first_register);
  code.emit_branch(Opcode::IfEqz, unequal,
                   writer.indexed(Opcode::InstanceOf, type, BasicType::int32, other.first_register).first_register);
  code.emit_indexed(Opcode::CheckCast, type, other.first_register);
  // The JDK compares the last component first.
  for (auto field = components.rbegin(); field != components.rend(); ++field) {
    const Variable left = get_component(writer, self, *field);
    branch_if_unequal(writer, left, get_component(writer, other, *field), unequal);
  }
  code.bind(equal);
  writer.return_value(writer.constant(1));
  code.bind(unequal);
  writer.return_value(writer.constant(0));
}

void write_hash_code(MethodWriter& writer, const Components& components) {
  dex::CodeAssembler& code = writer.code();
  const Variable hash = writer.constant(0);
  for (Field* field : components) {
    const Variable value = get_component(writer, writer.parameters()[0], field);
    code.emit_literal(Opcode::MulIntLit, hash.first_register, hash.first_register, 31);
    const dex::Label next = code.new_label();
    if (value.type == BasicType::reference) {
      code.emit_branch(Opcode::IfEqz, next, value.first_register);
      writer.invoke(Opcode::InvokeVirtual, "java/lang/Object", "hashCode", "()I", {value});
    } else {
      writer.invoke(Opcode::InvokeStatic, box_class_name(value.type), "hashCode",
                    fmt::format("({})I", static_cast<char>(value.type)), {value});
    }
    const Variable part = writer.take_result(BasicType::int32);
    code.emit(Opcode::AddInt, hash.first_register, hash.first_register, part.first_register);
    code.bind(next);
  }
  writer.return_value(hash);
}

Result<Method*> generate_to_string(Thread& self, const CallSite& site, const Components& components) {
  std::string names;
  for (const Field* field : components) names += (names.empty() ? "" : ";") + std::string(field->name->view());
  if (names != pool_of(site.host).string(site.call.arguments[1].index())) return nullptr;
  const std::string simple_name = to_mutf8(HEXART_TRY(kGetSimpleName.call<Object*>(self, site.host->mirror())));
  return GeneratedClass(site, "ToString").finish(self, [&](MethodWriter& writer) {
    Concatenation text(writer);
    text.add_text(simple_name + "[");
    std::string_view separator;
    for (Field* field : components) {
      text.add_text(fmt::format("{}{}=", std::exchange(separator, ", "), field->name->view()));
      text.add_value(get_component(writer, writer.parameters()[0], field),
                     field->descriptor->view() == "Ljava/lang/String;");
    }
    text.add_text("]");
    writer.return_value(text.finish());
  });
}

}  // namespace

Result<Method*> generate_record_method(Thread& self, const CallSite& site) {
  const std::optional<Components> components = find_components(site);
  if (!components) return nullptr;
  const auto is = [&](std::string_view name, std::string_view after_record) {
    return site.call.name == name &&
           site.call.descriptor == fmt::format("({}{}", descriptor_of(site.host), after_record);
  };
  if (is("equals", "Ljava/lang/Object;)Z")) {
    return GeneratedClass(site, "Equals").finish(self, [&](MethodWriter& writer) {
      write_equals(writer, site.host, *components);
    });
  }
  if (is("hashCode", ")I")) {
    return GeneratedClass(site, "HashCode").finish(self, [&](MethodWriter& writer) {
      write_hash_code(writer, *components);
    });
  }
  if (is("toString", ")Ljava/lang/String;")) return generate_to_string(self, site, *components);
  return nullptr;
}

}  // namespace hexart
