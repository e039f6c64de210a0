// MethodWriter: loops.
#include <fmt/core.h>

#include "tests/differential/method_writer.h"

namespace hexart::differential {

// Only the outer loops of the main method are long.
MethodWriter::Reg MethodWriter::loop_limit() {
  const int kind = dice_.below(10);
  if (kind < 2) return integer(dice_.between(2, 4));
  if (!plan_.is_main || loop_depth_ > 0) return with_literal(Opcode::AndIntLit, value(kInt, 0), 3);
  if (kind < 3) return integer(dice_.pick({8, 9, 17}));
  if (kind < 4) return with_literal(Opcode::AndIntLit, value(kInt, 0), 15);
  if (kind < 9) return length_;
  const Reg limit = temporary(kInt);
  out().emit(Opcode::ArrayLength, limit, value("[I", 0));
  out().emit_literal(Opcode::AddIntLit, limit, limit, -9);
  return limit;
}

// Runs between a small number and `limit`, either way, with its test at either end.
void MethodWriter::counted_loop(Reg limit, int step, FunctionRef<void(Reg counter, Label next, Label end)> body) {
  const Reg counter = temporary(kInt);
  const Reg floor =
      dice_.chance(80) ? integer(dice_.pick({0, 0, 1})) : with_literal(Opcode::AndIntLit, value(kInt, 0), 3);
  const bool ascends = dice_.chance(75);
  const Opcode goes_on =
      ascends ? dice_.pick({Opcode::IfLt, Opcode::IfLt, Opcode::IfLe}) : dice_.pick({Opcode::IfGe, Opcode::IfGt});
  const Opcode stops = Opcode::IfEq + ((goes_on - Opcode::IfEq) ^ 1);
  const Reg bound = ascends ? limit : floor;
  move(kInt, counter, ascends ? floor : limit);
  declare(kInt, counter, Role::index);

  const Label next = new_label(), end = new_label(), test = here();
  const bool tests_last = dice_.chance(30);
  if (!tests_last || dice_.chance(70)) out().emit_branch(stops, end, counter, bound);
  const Label start = here();
  ++loop_depth_;
  body(counter, next, end);
  --loop_depth_;
  bind(next);
  out().emit_literal(Opcode::AddIntLit, counter, counter, ascends ? step : -step);
  tests_last ? out().emit_branch(goes_on, start, counter, bound) : out().emit_goto(test);
  bind(end);
  variables_.back().role = Role::fixed;
}

void MethodWriter::loop_body(int depth, Label next, Label end) {
  exits_.insert(exits_.end(), {next, end});
  block(depth);
  exits_.resize(exits_.size() - 2);
}

void MethodWriter::plain_loop(int depth) {
  const Reg limit = loop_limit();
  counted_loop(limit, dice_.pick({1, 1, 1, 2, 3}),
               [&](Reg /*counter*/, Label next, Label end) { loop_body(depth, next, end); });
}

// It does nothing but add a value from outside to a variable.
void MethodWriter::adding_loop() {
  const Type type = dice_.pick<Type>({kInt, kLong});
  const std::optional<Reg> total = variable(type, {Role::free});
  const Reg gain = temporary(type);
  compute(type, gain, 0);
  const Reg limit = loop_limit();
  counted_loop(limit, dice_.pick({1, 1, 2, 3}), [&](Reg /*counter*/, Label /*next*/, Label /*end*/) {
    if (total) out().emit(type == kInt ? Opcode::AddInt : Opcode::AddLong, *total, *total, gain);
  });
}

// Its counter starts anywhere and may wrap around, so a second one ends it.
void MethodWriter::overflowing_loop(int depth) {
  const Reg counter = temporary(kInt), fuel = integer(6);
  compute(kInt, counter, 0);
  const Reg limit = with_literal(Opcode::AddIntLit, counter, 3);
  declare(kInt, counter, Role::fixed);
  const Label next = new_label(), end = new_label(), test = here();
  out().emit_branch(dice_.pick({Opcode::IfGt, Opcode::IfGe, Opcode::IfEq}), end, counter, limit);
  out().emit_literal(Opcode::AddIntLit, fuel, fuel, -1);
  out().emit_branch(Opcode::IfLtz, end, fuel);
  ++loop_depth_;
  loop_body(depth, next, end);
  --loop_depth_;
  bind(next);
  out().emit_literal(Opcode::AddIntLit, counter, counter, dice_.between(1, 2));
  out().emit_goto(test);
  bind(end);
}

// A ring of blocks with several entries, and shortcuts that branches and exceptions take.
void MethodWriter::irreducible_loop(int depth) {
  const Reg fuel = temporary(kInt);
  move(kInt, fuel, loop_limit());
  declare(kInt, fuel, Role::fixed);
  std::vector<Label> ring(dice_.between(2, 3));
  for (Label& label : ring) label = new_label();
  const Label end = new_label();
  for (size_t i = 1; i < ring.size(); ++i) branch(ring[i], 0);
  ++loop_depth_;
  for (const Label label : ring) {
    bind(label);
    out().emit_literal(Opcode::AddIntLit, fuel, fuel, -1);
    out().emit_branch(Opcode::IfLtz, end, fuel);
    statement(depth);
    const int shortcut = dice_.below(5);
    if (shortcut < 2) branch(dice_.pick(ring), 0);
    if (shortcut != 2) continue;
    const Label covered_end = here(), after = new_label();
    out().emit_goto(after);
    out().add_handler(label, covered_end, klass_.type_index("java/lang/RuntimeException"), here());
    out().emit_goto(dice_.pick(ring));
    bind(after);
  }
  --loop_depth_;
  out().emit_goto(ring[0]);
  bind(end);
}

// Mostly what the vectorizer takes, and sometimes what it must refuse, such as a dependence between iterations.
void MethodWriter::element_wise_loop() {
  Lanes lanes{dice_.pick<Type>({kInt, kInt, kInt, kLong, kFloat, kDouble, "B", "C", "S"}), {}, 0};
  const Type type = widened(lanes.element);
  const std::string array_type = fmt::format("[{}", lanes.element);
  for (Reg& array : lanes.arrays) array = value(array_type, 0);
  Reg limit = length_;
  if (dice_.chance(60)) {
    limit = temporary(kInt);
    out().emit(Opcode::ArrayLength, limit, lanes.arrays[0]);
    out().emit_literal(Opcode::AddIntLit, limit, limit, -10);
  }
  counted_loop(limit, 1, [&](Reg counter, Label next, Label /*end*/) {
    lanes.counter = counter;
    if (dice_.chance(10)) branch(next, 0);
    for (int count = dice_.between(1, 2); count > 0; --count) {
      const Scope scope(*this);
      const Reg result = temporary(type);
      is_muted_ |= program_.is_next_part_omitted();
      compute_lanes(lanes, result, dice_.below(3));
      const std::optional<Reg> total = variable(type, {Role::free});
      if (total && dice_.chance(type == kInt || type == kLong ? 35 : 5)) {
        const Opcode sum = type == kFloat ? Opcode::AddFloat : Opcode::AddDouble;
        const int fold = dice_.pick({Opcode::AddInt, Opcode::AddInt, Opcode::XorInt, Opcode::OrInt}) - Opcode::AddInt;
        out().emit(type == kInt    ? Opcode::AddInt + fold
                   : type == kLong ? Opcode::AddLong + fold
                                   : sum,
                   *total, *total, result);
      } else {
        if (type != lanes.element) {
          out().emit(Opcode::IntToByte + static_cast<int>(Type("BCS").find(lanes.element)), result, result);
        }
        access_lane(lanes, Opcode::Aput, result);
      }
    }
  });
}

void MethodWriter::access_lane(const Lanes& lanes, Opcode family, Reg reg) {
  const Scope scope(*this);
  const int offset = dice_.pick({0, 0, 0, 0, 1, 4, 9});
  const Reg index = offset == 0 ? lanes.counter : with_literal(Opcode::AddIntLit, lanes.counter, offset);
  out().emit(dex::access_opcode(family, lanes.element[0]), reg, dice_.pick(lanes.arrays), index);
}

void MethodWriter::compute_lanes(const Lanes& lanes, Reg to, int depth) {
  const Type type = widened(lanes.element);
  if (depth == 0) return dice_.chance(70) ? access_lane(lanes, Opcode::Aget, to) : compute_leaf(type, to);
  const Scope scope(*this);
  const bool is_real = type == kFloat || type == kDouble;
  const auto call_math = [&](std::string_view name, std::initializer_list<Reg> operands) {
    std::vector<uint16_t> arguments;
    for (const Reg reg : operands) {
      arguments.push_back(reg);
      if (type == kLong || type == kDouble) arguments.push_back(reg + 1);
    }
    const std::string descriptor = fmt::format("({}){}", std::string(operands.size(), type[0]), type);
    call({Opcode::InvokeStatic, "java/lang/Math", name, descriptor}, arguments);
    take_result(type, to);
  };
  compute_lanes(lanes, to, depth - 1);
  const int kind = dice_.below(10);
  if (kind == 0) return call_math(type == kDouble ? dice_.pick({"abs", "sqrt", "floor", "rint"}) : "abs", {to});
  if (kind < 3 && !is_real) {
    const Reg distance = dice_.chance(75) ? integer(dice_.pick({1, 7, 9, 17, 33})) : value(kInt, 0);
    return out().emit((type == kInt ? Opcode::ShlInt : Opcode::ShlLong) + dice_.below(3), to, to, distance);
  }
  const Reg other = temporary(type);
  compute_lanes(lanes, other, depth - 1);
  if (kind == 3) return call_math(dice_.pick({"min", "max"}), {to, other});
  if (is_real)
    return out().emit((type == kFloat ? Opcode::AddFloat : Opcode::AddDouble) + dice_.below(4), to, to, other);
  const Opcode opcode =
      dice_.pick({Opcode::AddInt, Opcode::SubInt, Opcode::MulInt, Opcode::AndInt, Opcode::OrInt, Opcode::XorInt});
  out().emit(type == kInt ? opcode : Opcode::AddLong + (opcode - Opcode::AddInt), to, to, other);
}

}  // namespace hexart::differential
