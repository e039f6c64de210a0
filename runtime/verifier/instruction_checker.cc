#include "runtime/verifier/instruction_checker.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <utility>

#include "libdexfile/descriptor.h"

namespace hexart::verifier {
namespace {

using dex::Instruction;
using dex::Opcode;
using dex::Operand;

constexpr std::string_view kConstructor = "<init>";
constexpr std::string_view kThrowable = "java/lang/Throwable";
constexpr uint32_t kThisSite = UINT32_MAX;

// The first letters of the element types that each load takes, from Aget to AgetShort.
constexpr std::string_view kElementsByLoad[] = {"IF", "JD", "L[", "Z", "B", "C", "S"};
// Likewise for fill-array-data, by the logarithm of the element size.
constexpr std::string_view kElementsBySize[] = {"ZB", "CS", "IF", "JD"};
constexpr std::string_view kAnyElements = "L[ZBCSIFJD";

Type type_of(Operand operand) {
  switch (operand) {
    case Operand::i32: return Type::i32;
    case Operand::f32: return Type::f32;
    case Operand::i64: return Type::i64;
    case Operand::f64: return Type::f64;
    default: return Type::object;
  }
}

bool is_narrow(Type type) { return type >= Type::zero && type <= Type::f32; }

bool can_carry(Operand operand, Type type) {
  if (operand == Operand::wide) return is_wide(type);
  return operand == Operand::ref ? is_reference(type) : is_narrow(type);
}

}  // namespace

InstructionChecker::InstructionChecker(const dex::ClassDefinition& holder, const dex::MemberDefinition& method,
                                       const dex::Code& code, Hierarchy& hierarchy, TypeTable& types)
    : holder_(holder),
      method_(method),
      pool_(holder.pool()),
      hierarchy_(hierarchy),
      types_(types),
      own_type_(types.named(hierarchy.own_name())),
      this_type_(own_type_),
      state_(code.register_count + 1, Type::conflict) {
  if (method.name == kConstructor && !holder.super_name().empty()) {
    this_type_ = types.unconstructed(own_type_, kThisSite);
  } else {
    state_.back() = Type::object;
  }
  uint32_t reg = code.first_in();
  if (!method.is_static()) define(reg++, this_type_);
  for (const std::string_view parameter : dex::Parameters(method.descriptor)) {
    define(reg, types.of_descriptor(parameter));
    reg += dex::register_width(parameter[0]);
  }
}

Type InstructionChecker::exception_type(const dex::Handler& handler) {
  return handler.catches_all() ? types_.named(kThrowable) : type_at(handler.type);
}

void InstructionChecker::enter_block(std::span<const Type> state, Type caught) {
  std::copy(state.begin(), state.end(), state_.begin());
  result_ = Type::conflict;
  caught_ = caught;
}

void InstructionChecker::fail(std::string fault) {
  if (fault_.empty()) fault_ = std::move(fault);
}

void InstructionChecker::check(const Instruction& instruction) {
  const Opcode opcode = instruction.opcode;
  const uint32_t a = instruction.a;
  const Type result = std::exchange(result_, Type::conflict);
  const Type caught = std::exchange(caught_, Type::conflict);
  switch (opcode) {
    case Opcode::Move... Opcode::MoveObject:
      if (is_wide(state_[instruction.b]) && opcode == Opcode::MoveWide) require(instruction.b, state_[instruction.b]);
      return check_move(instruction, state_[instruction.b]);
    case Opcode::MoveResult... Opcode::MoveResultObject: return check_move(instruction, result);
    case Opcode::MoveException: return check_move(instruction, caught);
    case Opcode::ReturnVoid... Opcode::ReturnObject: return check_return(instruction);

    case Opcode::Const: return define(a, instruction.literal == 0 ? Type::zero : Type::constant);
    case Opcode::ConstWide: return define(a, Type::wide_constant);
    case Opcode::ConstString: return define(a, types_.named("java/lang/String"));
    case Opcode::ConstClass: return define(a, types_.named("java/lang/Class"));
    case Opcode::ConstMethodHandle: return define(a, types_.named("java/lang/invoke/MethodHandle"));
    case Opcode::ConstMethodType: return define(a, types_.named("java/lang/invoke/MethodType"));
    case Opcode::ConstDynamic... Opcode::ConstDynamicObject:
      return check_move(instruction, types_.of_descriptor(pool_.dynamic(instruction.index).descriptor));

    case Opcode::MonitorEnter:
    case Opcode::MonitorExit: return require_reference(a);
    case Opcode::Throw: return require(a, types_.named(kThrowable));
    case Opcode::IfEq:
    case Opcode::IfNe:
    case Opcode::IfEqz:
    case Opcode::IfNez: return check_equality(instruction);
    case Opcode::CheckCast: require(a, Type::object); return define(a, type_at(instruction.index));
    case Opcode::InstanceOf: type_at(instruction.index); return check_by_table(instruction);
    case Opcode::NewInstance: return check_new_instance(instruction);

    case Opcode::NewArray: require(instruction.b, Type::i32); return define(a, array_type_at(instruction.index));
    case Opcode::FilledNewArray:
    case Opcode::MultiNewArray: return check_array_arguments(instruction);
    case Opcode::ArrayLength: check_array(instruction.b, kAnyElements); return define(a, Type::i32);
    case Opcode::FillArrayData:
      return check_array(a, kElementsBySize[std::countr_zero(instruction.array_data().element_size)]);
    case Opcode::Aget... Opcode::AgetShort: return check_element_access(instruction, opcode);
    case Opcode::Aput... Opcode::AputShort:
      return check_element_access(instruction, Opcode::Aget + (opcode - Opcode::Aput));
    case Opcode::AgetByteOrBoolean:
    case Opcode::AputByteOrBoolean: check_array(instruction.b, "ZB"); return check_by_table(instruction);

    case Opcode::Iget... Opcode::IgetShort: return check_field_access(instruction, Opcode::Iget);
    case Opcode::Iput... Opcode::IputShort: return check_field_access(instruction, Opcode::Iput);
    case Opcode::Sget... Opcode::SgetShort: return check_field_access(instruction, Opcode::Sget);
    case Opcode::Sput... Opcode::SputShort: return check_field_access(instruction, Opcode::Sput);
    default: return instruction.info().is_invoke() ? check_invoke(instruction) : check_by_table(instruction);
  }
}

Type InstructionChecker::type_at(uint32_t index) {
  const dex::TypeRef type = pool_.type(index);
  if (type.is_primitive) fail("the type is primitive");
  return type.name == holder_.name() ? own_type_ : types_.named(type.name);
}

// Overwriting half of a wide value leaves the other half unusable, since `require` looks at both.
void InstructionChecker::define(uint32_t reg, Type type) {
  state_[reg] = type;
  if (is_wide(type)) state_[reg + 1] = high_half(type);
}

void InstructionChecker::replace(Type old_type, Type new_type) {
  types_.charge(state_.size());
  std::replace(state_.begin(), state_.end(), old_type, new_type);
}

void InstructionChecker::require(uint32_t reg, Type wanted) {
  if (!fault_.empty()) return;  // Asking on could load classes while an exception is pending.
  if (!types_.is_assignable(state_[reg], wanted)) return refuse(reg, types_.describe(wanted));
  if (is_wide(wanted) && state_[reg + 1] != high_half(state_[reg])) refuse(reg + 1, "the other half");
}

void InstructionChecker::refuse(uint32_t reg, std::string_view wanted) {
  fail(fmt::format("v{} holds {}, not {}", reg, types_.describe(state_[reg]), wanted));
}

void InstructionChecker::require_reference(uint32_t reg) {
  if (!is_reference(state_[reg])) refuse(reg, "a reference");
}

void InstructionChecker::require_receiver(uint32_t reg, Type owner, std::string_view name,
                                          std::string_view descriptor) {
  require(reg, owner);
  const Type type = state_[reg];
  if (!fault_.empty() || type == own_type_ || is_null(type) ||
      !hierarchy_.is_foreign_protected(types_.name_of(owner), name, descriptor)) {
    return;
  }
  // An array's clone is public. Otherwise only the class's own instances are open to it, and an interface has none.
  for (const Type member : types_.members_of(type)) {
    if (name == "clone" && types_.name_of(member)[0] == '[') continue;
    if ((holder_.flags() & dex::kAccInterface) != 0 || !types_.is_assignable(member, own_type_)) {
      return fail(fmt::format("bad access to the protected member {} through {}", name, types_.describe(member)));
    }
  }
}

// For instructions whose row in opcodes.def says it all.
void InstructionChecker::check_by_table(const Instruction& instruction) {
  const dex::OpcodeInfo& info = instruction.info();
  if (info.b != Operand::none) require(instruction.b, type_of(info.b));
  if (info.c != Operand::none) require(instruction.c, type_of(info.c));
  if (info.defines_a()) {
    define(instruction.a, type_of(info.a));
  } else if (info.a != Operand::none) {
    require(instruction.a, type_of(info.a));
  }
}

void InstructionChecker::check_move(const Instruction& instruction, Type type) {
  if (!can_carry(instruction.info().a, type)) return fail(fmt::format("the source is {}", types_.describe(type)));
  define(instruction.a, type);
}

void InstructionChecker::check_return(const Instruction& instruction) {
  const std::string_view type = dex::return_type(method_.descriptor);
  if (instruction.opcode != (type == "V" ? Opcode::ReturnVoid : dex::value_opcode(Opcode::Return, type[0]))) {
    return fail(fmt::format("the method returns {}", dex::pretty_descriptor(type)));
  }
  if (type != "V") require(instruction.a, types_.of_descriptor(type));
  if (state_.back() != Type::object) fail("the constructor has called no other");
}

void InstructionChecker::check_equality(const Instruction& instruction) {
  const uint32_t other = instruction.info().b == Operand::none ? instruction.a : instruction.b;
  if (is_reference(state_[instruction.a]) && is_reference(state_[other])) return;
  require(instruction.a, Type::i32);
  require(other, Type::i32);
}

void InstructionChecker::check_new_instance(const Instruction& instruction) {
  const Type type = type_at(instruction.index);
  if (types_.name_of(type)[0] == '[') return fail("the type is an array");
  // An object from an earlier round of a loop must not pass for constructed when this one is.
  const Type fresh = types_.unconstructed(type, instruction.pc);
  replace(fresh, Type::conflict);
  define(instruction.a, fresh);
}

Type InstructionChecker::array_type_at(uint32_t index) {
  const Type type = type_at(index);
  if (types_.name_of(type)[0] != '[') fail("the type is not an array");
  return type;
}

void InstructionChecker::check_array_arguments(const Instruction& instruction) {
  result_ = array_type_at(instruction.index);
  if (!fault_.empty()) return;
  const std::string_view element =
      instruction.opcode == Opcode::MultiNewArray ? "I" : types_.name_of(result_).substr(1);
  if (element != "I" && !dex::is_reference_type(element[0])) return fail("the elements are not ints or references");
  for (const uint32_t reg : instruction.arguments) require(reg, types_.of_descriptor(element));
}

// Requires null, or an array whose element type starts with one of these letters.
void InstructionChecker::check_array(uint32_t reg, std::string_view elements) {
  require(reg, Type::object);
  if (!fault_.empty() || is_null(state_[reg])) return;
  types_.charge(types_.members_of(state_[reg]).size());
  for (const Type member : types_.members_of(state_[reg])) {
    const std::string_view name = types_.name_of(member);
    if (name[0] != '[' || elements.find(name[1]) == std::string_view::npos) return refuse(reg, "a suitable array");
  }
}

Type InstructionChecker::element_type(uint32_t reg, Opcode load) {
  check_array(reg, kElementsByLoad[load - Opcode::Aget]);
  // A load from null never completes. Its result is the least type of its kind, for the code that follows.
  Type element = load == Opcode::AgetObject ? Type::null
                 : load == Opcode::AgetWide ? Type::wide_constant
                                            : Type::constant;
  if (!fault_.empty() || is_null(state_[reg])) return element;
  for (const Type member : types_.members_of(state_[reg])) {
    element = types_.merge(element, types_.of_descriptor(types_.name_of(member).substr(1)));
  }
  if (element == Type::conflict) refuse(reg, "one kind of array");
  return element;
}

void InstructionChecker::check_element_access(const Instruction& instruction, Opcode load) {
  const Type element = element_type(instruction.b, load);
  require(instruction.c, Type::i32);
  const Type value = state_[instruction.a];
  if (instruction.info().defines_a()) {
    define(instruction.a, element);
  } else if (load == Opcode::AgetObject) {
    require(instruction.a, Type::object);  // The store checks the class when it runs.
  } else if (!is_null(state_[instruction.b])) {
    require(instruction.a, element);
  } else if (can_carry(load == Opcode::AgetWide ? Operand::wide : Operand::narrow, value)) {
    require(instruction.a, load <= Opcode::AgetWide ? value : Type::i32);
  } else {
    refuse(instruction.a, "an element of that size");
  }
}

void InstructionChecker::check_field_access(const Instruction& instruction, Opcode family) {
  const dex::FieldRef field = pool_.field(instruction.index);
  if (instruction.opcode != dex::access_opcode(family, field.descriptor[0])) {
    return fail(fmt::format("the field's type is {}", dex::pretty_descriptor(field.descriptor)));
  }
  if (instruction.info().b != Operand::none) {
    // A constructor may use its class's own fields before it has called another.
    const auto is_named = [&](const dex::MemberDefinition& own) {
      return own.name == field.name && own.descriptor == field.descriptor;
    };
    const Type owner = type_at(field.owner);
    const bool is_early_use = state_[instruction.b] == this_type_ && this_type_ != own_type_ && owner == own_type_ &&
                              std::any_of(holder_.fields().begin(), holder_.fields().end(), is_named);
    if (!is_early_use) require_receiver(instruction.b, owner, field.name, field.descriptor);
  }
  const Type type = types_.of_descriptor(field.descriptor);
  if (instruction.info().defines_a()) return define(instruction.a, type);
  require(instruction.a, type);
}

void InstructionChecker::check_invoke(const Instruction& instruction) {
  const dex::Arguments& arguments = instruction.arguments;
  const std::string_view descriptor = dex::call_descriptor(pool_, instruction);
  uint32_t position = instruction.info().has_receiver() ? 1 : 0;
  for (const std::string_view parameter : dex::Parameters(descriptor)) {
    const uint32_t last = position + dex::register_width(parameter[0]) - 1;
    if (last >= arguments.size()) return fail("there are too few arguments");
    if (arguments[last] != arguments[position] + last - position) return fail("a wide argument is not a register pair");
    require(arguments[position], types_.of_descriptor(parameter));
    position = last + 1;
  }
  if (position != arguments.size()) return fail("the number of arguments is wrong");
  result_ = types_.of_descriptor(dex::return_type(descriptor));
  if (instruction.opcode == Opcode::InvokeCustom) return;

  const dex::MethodRef method = pool_.method(instruction.index);
  if (method.name[0] == '<' && (method.name != kConstructor || instruction.opcode != Opcode::InvokeDirect)) {
    return fail(fmt::format("{} cannot be called this way", method.name));
  }
  if (instruction.info().has_proto() && !dex::is_signature_polymorphic(pool_.type(method.owner).name, method.name)) {
    return fail(fmt::format("{} is not signature polymorphic", method.name));
  }
  if (instruction.info().has_receiver() && fault_.empty()) check_receiver(instruction, method);
}

void InstructionChecker::check_receiver(const Instruction& instruction, const dex::MethodRef& method) {
  const uint32_t reg = instruction.arguments[0];
  switch (instruction.opcode) {
    case Opcode::InvokeInterface: return require(reg, Type::object);
    // Resolution makes sure that the owner is a supertype.
    case Opcode::InvokeSuper:
      // If it is not, the call throws, whatever its receiver.
      if (state_[reg] != own_type_ && !types_.is_assignable(own_type_, type_at(method.owner))) {
        return require(reg, Type::object);
      }
      [[fallthrough]];
    case Opcode::InvokeSpecial: return require(reg, own_type_);
    default:
      if (method.name == kConstructor) return check_construction(reg, type_at(method.owner), method);
      return require_receiver(reg, type_at(method.owner), method.name, method.descriptor);
  }
}

void InstructionChecker::check_construction(uint32_t reg, Type owner, const dex::MethodRef& method) {
  const Type fresh = state_[reg];
  if (!types_.is_unconstructed(fresh)) return refuse(reg, "an unconstructed object");
  const Type type = types_.constructed(fresh);
  const std::string_view owner_name = types_.name_of(owner);
  if (fresh != this_type_ && owner == type &&
      hierarchy_.is_foreign_protected(owner_name, method.name, method.descriptor)) {
    return fail("bad access to a protected constructor");
  }
  // R8 inlines constructors, so in dex any ancestor's will do.
  const bool is_suitable = owner == type || (fresh == this_type_ && owner_name == holder_.super_name()) ||
                           (holder_.format() == dex::ClassFormat::dex && types_.is_assignable(type, owner));
  if (!is_suitable) return refuse(reg, fmt::format("an unconstructed {}", types_.describe(owner)));
  replace(fresh, type);
  if (fresh == this_type_) state_.back() = Type::object;
}

}  // namespace hexart::verifier
