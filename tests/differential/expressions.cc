// MethodWriter: expressions and conditions.
#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

#include "libdexfile/descriptor.h"
#include "tests/differential/method_writer.h"

namespace hexart::differential {
namespace {

using dex::Opcode;
using dex::Operand;

// clang-format off
constexpr int32_t kInts[] = {
    0, 1, -1, 2, 3, 4, 5, 7, 8, 10, 16, 24, 31, 32, 33, 63, 64, 100, 255, 256, 4095, 32767, 65535, 65536, 0xff00ff,
    -2, -7, -16, -128, -32768, -65536, INT32_MAX, INT32_MAX - 1, INT32_MIN, INT32_MIN + 1};
constexpr int64_t kLongs[] = {
    0xffff'ffff, 0x1'0000'0000, 0x8000'0000, -0x1'0000'0000, 0x1'0000'0001, 6007, 1'000'000'000'000'000'009,
    int64_t{1} << 62, int64_t{0x7ff0} << 48, INT64_MAX, INT64_MIN, INT64_MIN + 1};
constexpr double kReals[] = {
    0.0, -0.0, 1, -1, 2, 0.5, -0.5, 0.25, 2.5, 0.1, 3, 1e9, 0x1p31, -0x1p31, 0x1p31 - 0.5, 0x1p63, -0x1p63, 1e19, -1e30,
    3e38, 1e-40, 5e-324, HUGE_VAL, -HUGE_VAL, std::numeric_limits<double>::quiet_NaN()};
// clang-format on

Type type_of(Operand operand) {
  switch (operand) {
    case Operand::i64: return kLong;
    case Operand::f32: return kFloat;
    case Operand::f64: return kDouble;
    default: return kInt;
  }
}

// The comparisons, conversions and arithmetic that give the type.
std::vector<Opcode> operations_giving(Type type) {
  std::vector<Opcode> found;
  for (const auto& [first, last] :
       {std::pair{Opcode::CmplFloat, Opcode::CmpLong}, std::pair{Opcode::NegInt, Opcode::UshrIntLit}}) {
    for (Opcode opcode = first; opcode <= last; opcode = opcode + 1) {
      if (type_of(info_of(opcode).a) == type) found.push_back(opcode);
    }
  }
  return found;
}

// A primitive type that a register holds as `type`.
Type stored_as(Dice& dice, Type type) {
  return type == kInt ? dice.pick<Type>({kInt, kInt, "Z", "B", "C", "S"}) : type;
}

template <typename Predicate>
std::vector<Member> those(const std::vector<Member>& members, Predicate is_wanted) {
  std::vector<Member> found;
  std::ranges::copy_if(members, std::back_inserter(found), is_wanted);
  return found;
}

}  // namespace

MethodWriter::Reg MethodWriter::value(Type type, int depth) {
  if (type == kSelf) return self_;
  if (dice_.chance(depth <= 0 ? 75 : 30)) {
    if (const std::optional<Reg> reg = variable(type)) return *reg;
  }
  const Reg reg = temporary(type);
  compute(type, reg, depth);
  return reg;
}

// Whatever `to` holds meanwhile has the type, since a handler may look.
void MethodWriter::compute(Type type, Reg to, int depth) {
  if (widened(type) != type) return compute_narrow(type, to, depth);
  if (depth <= 0 || !has_room() || type == kSelf) return compute_leaf(type, to);
  const Scope scope(*this);
  if (program_.is_next_part_omitted()) {
    const auto first = std::ranges::find(variables_, type, &Variable::type);
    first != variables_.end() ? move(type, to, first->reg) : load_bits(type, to, 0);
    is_muted_ = true;
  }
  if (dice_.chance(8)) return choice(type, to, depth - 1);
  if (!dex::is_reference_type(type[0])) return compute_number(type, to, depth - 1);
  if (type == kBox) return compute_box(to, depth - 1);
  if (type == kObject) return compute_object(to, depth - 1);
  if (type != kInteger) return compute_leaf(type, to);
  call_with_random_arguments(method_returning(type), depth - 1);
  take_result(type, to);
}

// Takes no temporary.
void MethodWriter::compute_leaf(Type type, Reg to) {
  if (type == kSelf) return move(type, to, self_);
  if (const std::optional<Reg> reg = variable(type); reg && dice_.chance(55)) return move(type, to, *reg);
  if (!dex::is_reference_type(type[0])) return constant(type, to);
  const auto is_own = [&](const Member& field) { return field.descriptor == type && field.owner == "RandomProgram"; };
  access_field(dice_.pick(those(program_.fields, is_own)), false, to, 0);
}

void MethodWriter::compute_narrow(Type type, Reg to, int depth) {
  compute(kInt, to, depth);
  // The verifier lets any int pass for a small type, so the compiler must not rely on its range.
  if (dice_.chance(20)) return;
  if (type == "Z") return out().emit_literal(Opcode::AndIntLit, to, to, 1);
  out().emit(Opcode::IntToByte + static_cast<int>(Type("BCS").find(type)), to, to);
}

void MethodWriter::compute_number(Type type, Reg to, int depth) {
  const int kind = dice_.below(100);
  if (kind < 55) return operation(type, to, depth);
  if (kind < 68) return access_element(stored_as(dice_, type), false, to, depth);
  if (kind < 80) return read_field(type, to, depth);
  if (kind < 84 && dex::is_wide_type(type[0])) return overlapping_operation(type, to, depth);
  if (kind < 82 && type == kInt) return out().emit(Opcode::ArrayLength, to, value("[I", depth));
  if (kind < 90 && type == kInt && program_.uses_method_handles) return call_through_handle(to, depth);
  call_with_random_arguments(method_returning(type), depth);
  take_result(type, to);
}

void MethodWriter::compute_box(Reg to, int depth) {
  const int kind = dice_.below(100);
  if (kind < 50) return construct(dice_.pick(program_.box_classes), to, depth);
  if (kind < 60) return access_element(kBox, false, to, depth);
  const Reg box = temporary(kBox);
  const Label unsuitable = new_label(), end = new_label();
  const bool is_careful = dice_.chance(90);
  if (kind < 72) {
    compute(kObject, box, depth + 1);
    const Reg is_box = temporary(kInt);
    out().emit_indexed(Opcode::InstanceOf, klass_.type_index("Box"), is_box, box);
    if (is_careful) out().emit_branch(Opcode::IfEqz, unsuitable, is_box);
    out().emit_indexed(Opcode::CheckCast, klass_.type_index(dice_.chance(5) ? "HeavyBox" : "Box"), box);
  } else {
    if (kind < 88) {
      read_field(kBox, box, depth);
    } else {
      call_with_random_arguments(method_returning(kBox), depth);
      take_result(kBox, box);
    }
    if (is_careful) out().emit_branch(Opcode::IfEqz, unsuitable, box);
  }
  move(kBox, to, box);
  out().emit_goto(end);
  bind(unsuitable);
  compute_leaf(kBox, to);
  bind(end);
}

void MethodWriter::compute_object(Reg to, int depth) {
  switch (dice_.below(program_.uses_method_handles ? 9 : 7)) {
    case 0: return out().emit_indexed(Opcode::ConstString, klass_.string_index(dice_.pick({"one", "three"})), to);
    case 1: return out().emit_indexed(Opcode::ConstClass, klass_.type_index(dice_.pick({"Box", "[I"})), to);
    case 2: return compute(dice_.pick<Type>({kInteger, "[I", "[LBox;"}), to, depth + 1);
    case 3: return read_field(kObject, to, depth);
    case 7:
    case 8: return out().emit_indexed(Opcode::ConstMethodType, klass_.proto_index(dice_.pick({"()V", "(IJ)I"})), to);
    default: return compute(kBox, to, depth + 1);
  }
}

void MethodWriter::constant(Type type, Reg to) {
  if (type == kFloat) return load_bits(type, to, std::bit_cast<int32_t>(static_cast<float>(dice_.pick(kReals))));
  if (type == kDouble) return load_bits(type, to, std::bit_cast<int64_t>(dice_.pick(kReals)));
  if (dice_.chance(8)) return load_bits(type, to, static_cast<int64_t>(dice_.bits()));
  load_bits(type, to, type == kLong && dice_.chance(50) ? dice_.pick(kLongs) : dice_.pick(kInts));
}

void MethodWriter::operation(Type type, Reg to, int depth) {
  const Opcode opcode = dice_.pick(operations_giving(type));
  const dex::OpcodeInfo& info = info_of(opcode);
  Reg left = to;
  if (type_of(info.b) == type && dice_.chance(40)) {
    compute(type, to, depth);
  } else {
    left = value(type_of(info.b), depth);
  }
  if (info.has_literal()) {
    const int32_t literal = dice_.pick(kInts);
    return out().emit_literal(opcode, to, left, literal == 0 && info.can_throw() && dice_.chance(90) ? 9 : literal);
  }
  if (info.c == Operand::none) return out().emit(opcode, to, left);
  const Reg right = info.can_throw() ? divisor(type, depth) : value(type_of(info.c), depth);
  out().emit(opcode, to, left, right);
}

// Seldom zero.
MethodWriter::Reg MethodWriter::divisor(Type type, int depth) {
  if (dice_.chance(25)) return value(type, depth);
  const Reg reg = temporary(type);
  if (dice_.chance(60)) {
    const int64_t bits = type == kLong && dice_.chance(40) ? dice_.pick(kLongs) : dice_.pick(kInts);
    load_bits(type, reg, bits != 0 ? bits : 6);
    return reg;
  }
  load_bits(type, reg, 1);
  out().emit(type == kLong ? Opcode::OrLong : Opcode::OrInt, reg, reg, value(type, depth));
  return reg;
}

// The result's pair of registers shares one with each operand's, and then moves by half a pair.
void MethodWriter::overlapping_operation(Type type, Reg to, int depth) {
  const Opcode opcode = dice_.pick(operations_giving(type));
  const dex::OpcodeInfo& info = info_of(opcode);
  const Reg low = temporary(kLong), high = temporary(kLong);
  const bool swaps = dice_.chance(50);
  const auto fill = [&](Operand operand, bool is_low) {
    const Reg reg = !is_low ? high : is_wide(operand) ? low : low + 1;
    compute(type_of(operand), reg, depth);
    return reg;
  };
  const Reg left = fill(info.b, !swaps);
  const Reg right = info.c != Operand::none ? fill(info.c, swaps) : 0;
  out().emit(opcode, low + 1, left, right);
  const Reg moved = dice_.pick({low, high});
  move(type, moved, low + 1);
  move(type, to, moved);
}

void MethodWriter::choice(Type type, Reg to, int depth) {
  const Label other = new_label(), end = new_label();
  branch(other, depth);
  compute(type, to, depth);
  out().emit_goto(end);
  bind(other);
  compute(type, to, depth);
  bind(end);
}

void MethodWriter::read_field(Type type, Reg to, int depth) {
  const auto has_type = [&](const Member& field) { return widened(field.descriptor) == type; };
  access_field(dice_.pick(those(program_.fields, has_type)), false, to, depth);
}

void MethodWriter::access_field(const Member& field, bool stores, Reg reg, int depth) {
  const Opcode family = field.opcode + (stores ? Opcode::Iput - Opcode::Iget : 0);
  Reg object = field.opcode == Opcode::Iget ? self_ : 0;
  if (field.owner == "Box") object = value(kBox, depth - 1);
  out().emit_indexed(dex::access_opcode(family, field.descriptor[0]),
                     klass_.field_index(field.owner, field.name, field.descriptor), reg, object);
}

void MethodWriter::access_element(Type element, bool stores, Reg reg, int depth) {
  const std::string array_type = fmt::format("[{}", element);
  const Opcode opcode = dex::access_opcode(stores ? Opcode::Aput : Opcode::Aget, element[0]);
  if (const std::optional<Reg> small = variable(array_type, {Role::small_array}); small && dice_.chance(70)) {
    const Reg index = dice_.chance(80) ? integer(dice_.below(2)) : with_literal(Opcode::AndIntLit, value(kInt, 0), 1);
    return out().emit(opcode, reg, *small, index);
  }
  const Reg array = value(array_type, depth - 1);
  out().emit(opcode, reg, array, index_into(array, depth));
}

// The arrays of a gentle call have at least 72 elements, and its counters stay 8 below their length.
MethodWriter::Reg MethodWriter::index_into(Reg array, int depth) {
  const auto combine = [&](Opcode opcode, Reg left, Reg right) {
    const Reg reg = temporary(kInt);
    out().emit(opcode, reg, left, right);
    return reg;
  };
  const auto length = [&] { return combine(Opcode::ArrayLength, array, 0); };
  const auto last = [&] { return with_literal(Opcode::AddIntLit, length(), -1); };
  if (const std::optional<Reg> counter = variable(kInt, {Role::index}); counter && dice_.chance(70)) {
    switch (dice_.below(8)) {
      case 0: return with_literal(Opcode::AddIntLit, *counter, dice_.pick({1, 5}));
      case 1: return combine(Opcode::AddInt, *counter, with_literal(Opcode::AndIntLit, value(kInt, 0), 7));
      case 2: return with_literal(Opcode::DivIntLit, *counter, 2);
      case 3: return combine(Opcode::SubInt, last(), *counter);
      default: return *counter;
    }
  }
  const int kind = dice_.below(10);
  if (kind < 3) return integer(dice_.pick({0, 2, 63}));
  if (kind < 4 && plan_.is_main) return length_;
  const Reg any = value(kInt, depth - 1);
  if (kind < 8) return with_literal(Opcode::AndIntLit, any, dice_.pick({3, 63}));
  if (kind < 9) return combine(Opcode::AndInt, any, last());
  const Reg positive = with_literal(Opcode::UshrIntLit, any, 1);
  return combine(Opcode::RemInt, positive, length());
}

Member MethodWriter::method_returning(Type type) {
  const auto returns = [&](const Member& method) { return widened(dex::return_type(method.descriptor)) == type; };
  const std::vector<Member> helpers = those(program_.helpers, returns);
  return !helpers.empty() && dice_.chance(50) ? dice_.pick(helpers) : dice_.pick(those(program_.methods, returns));
}

// Adds to the receiver, if there is one.
std::vector<uint16_t> MethodWriter::random_arguments(std::vector<Type> types, std::string_view descriptor, int depth) {
  for (const Type type : dex::Parameters(descriptor)) {
    types.push_back(dex::name_of_descriptor(type) == klass_.name() ? kSelf : type);
  }
  if (types.size() > 3) --depth;
  // Consecutive registers get the call that takes a range.
  const bool is_range = dice_.chance(25);
  std::vector<uint16_t> arguments;
  for (const Type type : types) {
    const Reg reg = is_range ? temporary(type) : value(type, depth);
    if (is_range) compute(type, reg, depth);
    for (uint32_t half = 0; half < dex::register_width(type[0]); ++half) arguments.push_back(reg + half);
  }
  return arguments;
}

void MethodWriter::call_with_random_arguments(const Member& method, int depth) {
  std::vector<Type> receiver;
  if (method.opcode != Opcode::InvokeStatic) {
    const bool is_own = method.owner == "RandomProgram" || method.owner == klass_.name();
    receiver.push_back(is_own ? kSelf : method.owner == "java/lang/Integer" ? kInteger : kBox);
  }
  call(method, random_arguments(receiver, method.descriptor, depth));
}

void MethodWriter::call_through_handle(Reg to, int depth) {
  const auto handle_of = [&](std::string_view name, std::string_view descriptor) {
    return klass_.method_handle_index(
        {dex::HandleKind::invoke_static, klass_.method_index("RandomProgram", name, descriptor)});
  };
  const std::string_view descriptor = dice_.pick({"(II)I", "(IJJI)I"});
  const uint32_t target = handle_of("blend", descriptor);
  std::vector<uint16_t> arguments = random_arguments({}, descriptor, depth);
  if (dice_.chance(50)) {
    arguments.insert(arguments.begin(), temporary(kObject));
    out().emit_indexed(Opcode::ConstMethodHandle, target, arguments[0]);
    out().emit_call(Opcode::InvokePolymorphic,
                    klass_.method_index("java/lang/invoke/MethodHandle", "invokeExact", descriptor), arguments,
                    klass_.proto_index(descriptor));
  } else {
    const uint32_t link = handle_of("link",
                                    "(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;"
                                    "Ljava/lang/invoke/MethodType;Ljava/lang/invoke/MethodHandle;)"
                                    "Ljava/lang/invoke/CallSite;");
    const dex::Constant argument{dex::Constant::Kind::method_handle, target};
    out().emit_call(Opcode::InvokeCustom, klass_.call_site_index(link, "site", descriptor, {argument}), arguments);
  }
  take_result(kInt, to);
}

void MethodWriter::construct(std::string_view klass, Reg to, int depth) {
  const Reg object = temporary(kBox);
  out().emit_indexed(Opcode::NewInstance, klass_.type_index(klass), object);
  const Reg first = value(kInt, depth);
  const Reg second = value(kInt, depth - 1);
  out().emit_call(Opcode::InvokeDirect, klass_.method_index(klass, "<init>", "(II)V"), {object, first, second});
  move(kBox, to, object);
}

void MethodWriter::branch(Label target, int depth) {
  const Scope scope(*this);
  const Opcode relation = Opcode::IfEq + dice_.below(6), equality = Opcode::IfEq + dice_.below(2);
  const auto against_zero = [&](Opcode opcode, Reg reg) {
    out().emit_branch(Opcode::IfEqz + (opcode - Opcode::IfEq), target, reg);
  };
  const auto compare = [&](Opcode opcode, Type type) {
    const Reg left = value(type, depth);
    out().emit_branch(opcode, target, left, value(type, depth - 1));
  };
  const int kind = dice_.below(100);
  if (kind < 35 || !has_room()) return compare(relation, kInt);
  if (kind < 50) return against_zero(relation, value(kInt, depth));
  if (kind < 70) {
    const Opcode opcode = dice_.chance(40) ? Opcode::CmpLong : Opcode::CmplFloat + dice_.below(4);
    const Reg left = value(type_of(info_of(opcode).b), depth);
    const Reg right = value(type_of(info_of(opcode).c), depth - 1);
    const Reg order = temporary(kInt);
    out().emit(opcode, order, left, right);
    return against_zero(relation, order);
  }
  if (kind < 75) return against_zero(equality, value(kBox, depth));
  if (kind < 80) return compare(equality, kBox);
  if (kind < 88) {
    const Reg object = value(dice_.pick({kBox, kObject}), depth);
    const Reg outcome = temporary(kInt);
    const uint32_t type = klass_.type_index(dice_.pick({"HeavyBox", "Box", "Weighable", "[LBox;", "java/lang/Number"}));
    out().emit_indexed(Opcode::InstanceOf, type, outcome, object);
    return against_zero(equality, outcome);
  }
  const Label decided = new_label();
  branch(dice_.pick({target, decided}), depth - 1);
  branch(target, depth - 1);
  bind(decided);
}

// Falls through for one value in eight, or only for those that no gentle call passes.
void MethodWriter::branch_almost_always(Label target) {
  const Scope scope(*this);
  const Reg any = value(kInt, 0);
  if (plan_.is_main && dice_.chance(50)) {
    return out().emit_branch(Opcode::IfLt, target, length_, integer(dice_.between(30, 90)));
  }
  const Reg low_bits = with_literal(Opcode::AndIntLit, any, 7);
  out().emit_branch(Opcode::IfNe, target, low_bits, integer(dice_.pick({3, 6})));
}

}  // namespace hexart::differential
