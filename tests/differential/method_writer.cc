// MethodWriter: the frame, the method's two ends, and the instructions that all constructs share.
#include "tests/differential/method_writer.h"

#include <fmt/core.h>

#include <algorithm>

#include "libdexfile/base/check.h"
#include "libdexfile/descriptor.h"

namespace hexart::differential {
namespace {

uint32_t width_of(Type type) { return dex::register_width(type[0]); }

uint32_t total_width(const std::vector<Type>& types) {
  uint32_t width = 0;
  for (const Type type : types) width += width_of(type);
  return width;
}

}  // namespace

MethodWriter::MethodWriter(Program& program, const MethodPlan& plan)
    : program_(program),
      klass_(program.klass),
      dice_(program.dice),
      plan_(plan),
      code_(lay_out_frame(), total_width(plan.parameters)) {}

// Gives the number of locals. Dex's shortest encodings reach only the first registers, so the order varies.
uint32_t MethodWriter::lay_out_frame() {
  constexpr Type kVariableTypes[] = {kInt, kInt, kInt, kLong, kLong, kFloat, kDouble, kBox, kBox, kInteger, "[I"};
  const bool has_temporaries_first = plan_.unused_registers != 0 || dice_.chance(60);
  Reg next = plan_.unused_registers + (has_temporaries_first ? kTemporaries : 0);
  const auto add = [&](Type type) { variables_.push_back({type, std::exchange(next, next + width_of(type))}); };
  add(kInt);
  // Now and then more than a machine has registers for.
  const int count = !plan_.is_main ? dice_.below(2) : dice_.chance(10) ? dice_.between(8, 20) : dice_.between(1, 4);
  for (int i = 0; i < count; ++i) add(dice_.pick(kVariableTypes));
  top_ = first_temporary_ = has_temporaries_first ? 0 : next;
  return next + (has_temporaries_first ? 0 : kTemporaries);
}

dex::OwnedCode MethodWriter::write() && {
  initialize_variables();
  if (plan_.unused_strings != 0) skip_unused_strings();
  for (int i = 0; i < plan_.statements; ++i) statement(plan_.is_main ? 2 : 1);
  return_digest();
  return code_.finish();
}

void MethodWriter::initialize_variables() {
  const std::vector<Variable> locals = std::exchange(variables_, {});
  self_ = code_.in(0);
  Reg next = self_;
  for (const Type type : plan_.parameters) {
    variables_.push_back({widened(type), std::exchange(next, next + width_of(type))});
  }
  variables_.front().role = Role::fixed;
  if (plan_.is_main) {
    variables_.back().role = Role::fixed;
    length_ = variables_.back().reg;
  }
  for (const Variable& local : locals) {
    compute_leaf(local.type, local.reg);
    variables_.push_back(local);
  }
}

void MethodWriter::skip_unused_strings() {
  const Label end = new_label();
  code_.emit_goto(end);
  // A space sorts before all names.
  for (uint32_t i = 0; i < plan_.unused_strings; ++i) {
    code_.emit_indexed(Opcode::ConstString, klass_.string_index(fmt::format(" {}", i)), first_temporary_);
  }
  bind(end);
}

// The main method's result depends on all variables, and on the program's own fields.
void MethodWriter::return_digest() {
  if (plan_.result == "V") return code_.emit(Opcode::ReturnVoid);
  const Reg digest = temporary(plan_.result);
  const auto mix_in = [&](Type type, FunctionRef<Reg()> fetch) {
    const Scope scope(*this);
    is_muted_ = program_.is_next_part_omitted();
    const auto reg = static_cast<uint16_t>(fetch());
    std::vector<uint16_t> arguments{static_cast<uint16_t>(digest), static_cast<uint16_t>(digest + 1), reg};
    if (width_of(type) == 2) arguments.push_back(reg + 1);
    const std::string descriptor = fmt::format("(J{})J", type[0] == '[' ? kObject : type);
    call({Opcode::InvokeStatic, "RandomProgram", "mix", descriptor}, arguments);
    take_result(kLong, digest);
  };
  if (plan_.is_main) {
    code_.emit_const_wide(digest, 0);
    for (const Variable& local : std::vector(variables_)) {
      if (local.role == Role::free) mix_in(local.type, [&] { return local.reg; });
    }
    for (const dex::MemberDefinition& own : klass_.fields()) {
      const Member field{own.is_static() ? Opcode::Sget : Opcode::Iget, klass_.name(), own.name, own.descriptor};
      mix_in(widened(field.descriptor), [&] {
        const Reg reg = temporary(field.descriptor);
        access_field(field, false, reg, 0);
        return reg;
      });
    }
  } else {
    compute(plan_.result, digest, 2);
  }
  code_.emit(dex::value_opcode(Opcode::Return, plan_.result[0]), digest);
}

MethodWriter::Label MethodWriter::here() {
  const Label label = new_label();
  bind(label);
  return label;
}

MethodWriter::Reg MethodWriter::temporary(Type type) {
  HEXART_CHECK(top_ + width_of(type) <= first_temporary_ + kTemporaries);
  return std::exchange(top_, top_ + width_of(type));
}

void MethodWriter::declare(Type type, Reg reg, Role role) {
  if (is_muted_) width_of(type) == 2 ? code_.emit_const_wide(reg, 0) : code_.emit_const(reg, 0);
  variables_.push_back({type, reg, role});
}

// Later variables, which are those of the inner scopes, have the better chance.
std::optional<MethodWriter::Reg> MethodWriter::variable(Type type, std::initializer_list<Role> roles) {
  std::vector<Reg> found;
  for (const Variable& each : variables_) {
    if (each.type == type && std::ranges::count(roles, each.role) != 0) found.push_back(each.reg);
  }
  if (found.empty()) return std::nullopt;
  return dice_.chance(25) ? found.back() : dice_.pick(found);
}

void MethodWriter::move(Type type, Reg to, Reg from) { out().emit(dex::value_opcode(Opcode::Move, type[0]), to, from); }

void MethodWriter::load_bits(Type type, Reg to, int64_t bits) {
  width_of(type) == 2 ? out().emit_const_wide(to, bits) : out().emit_const(to, static_cast<int32_t>(bits));
}

MethodWriter::Reg MethodWriter::integer(int32_t value) {
  const Reg reg = temporary(kInt);
  out().emit_const(reg, value);
  return reg;
}

MethodWriter::Reg MethodWriter::with_literal(Opcode opcode, Reg source, int32_t literal) {
  const Reg reg = temporary(kInt);
  out().emit_literal(opcode, reg, source, literal);
  return reg;
}

void MethodWriter::call(const Member& method, const std::vector<uint16_t>& arguments) {
  out().emit_call(method.opcode, klass_.method_index(method.owner, method.name, method.descriptor), arguments);
}

void MethodWriter::take_result(Type type, Reg to) { out().emit(dex::value_opcode(Opcode::MoveResult, type[0]), to); }

}  // namespace hexart::differential
