// MethodWriter: the statements other than loops.
#include <fmt/core.h>

#include "libdexfile/descriptor.h"
#include "tests/differential/method_writer.h"

namespace hexart::differential {
namespace {

constexpr Type kElements[] = {kInt, kInt, kInt, kLong, kFloat, kDouble, "Z", "B", "C", "S", kBox};

// A store cuts a value down by itself, but a boolean must be one already.
Type type_to_store(Type type) { return type == "Z" ? type : widened(type); }

}  // namespace

void MethodWriter::block(int depth) {
  for (int count = dice_.pick({1, 1, 2, 2, 3}); count > 0; --count) statement(depth);
}

// The statements inside an omitted one stay, and run one after the other.
void MethodWriter::statement(int depth) {
  const Scope scope(*this);
  is_muted_ = program_.is_next_part_omitted();
  if (depth <= 0 || !has_room() || dice_.chance(35)) return simple_statement();
  --depth;
  const int kind = dice_.below(100);
  if (kind < 20) return conditional(depth);
  if (kind < 43) return plain_loop(depth);
  if (kind < 45) return adding_loop();
  if (kind < 48) return overflowing_loop(depth);
  if (kind < 54) return irreducible_loop(depth);
  if (kind < 64 && plan_.is_main && loop_depth_ == 0) return element_wise_loop();
  if (kind < 69) return switch_statement(depth);
  if (kind < 80) return try_statement(depth);
  if (kind < 86) return synchronized_statement(depth);
  if (kind < 93) return with_new_object(depth);
  if (kind < 96) return with_untyped_constant(depth);
  with_small_array(depth);
}

void MethodWriter::simple_statement() {
  const int kind = dice_.below(100);
  if (kind < 48) return assignment();
  if (kind < 66) {
    Member field = dice_.pick(program_.fields);
    // Most of the fields are arrays, and replacing one of those teaches little.
    if (field.descriptor[0] == '[') field = dice_.pick(program_.fields);
    return access_field(field, true, value(type_to_store(field.descriptor), 2), 1);
  }
  if (kind < 80) {
    const Type element = dice_.pick(kElements);
    return access_element(element, true, value(type_to_store(element), 2), 1);
  }
  if (kind < 89) {
    const bool calls_helper = !program_.helpers.empty() && dice_.chance(70);
    const Member method = calls_helper ? dice_.pick(program_.helpers) : method_returning("V");
    call_with_random_arguments(method, 1);
    const Type result = widened(dex::return_type(method.descriptor));
    if (const std::optional<Reg> reg = variable(result, {Role::free})) take_result(result, *reg);
    return;
  }
  if (kind < 99) return early_exit();
  // Never taken. In dex, a branch to itself needs a nop.
  const Reg any = value(kInt, 0);
  out().emit_branch(Opcode::IfNe, here(), any, any);
}

void MethodWriter::assignment() {
  Variable target = dice_.pick(variables_);
  while (target.role != Role::free) target = dice_.pick(variables_);
  if (dex::is_reference_type(target.type[0]) || dice_.chance(50)) return compute(target.type, target.reg, 2);
  // Accumulating keeps earlier results alive.
  const Opcode sum = target.type == kInt     ? dice_.pick({Opcode::AddInt, Opcode::XorInt})
                     : target.type == kLong  ? dice_.pick({Opcode::AddLong, Opcode::SubLong})
                     : target.type == kFloat ? Opcode::AddFloat
                                             : Opcode::AddDouble;
  out().emit(sum, target.reg, target.reg, value(target.type, 3));
}

void MethodWriter::early_exit() {
  const Label stay = new_label();
  if (!exits_.empty() && dice_.chance(70)) return branch(dice_.pick(exits_), 1);
  branch_almost_always(stay);
  if (holds_lock_ || dice_.chance(50)) {
    const Reg exception = temporary(kObject);
    construct("Trouble", exception, 0);
    out().emit(Opcode::Throw, exception);
  } else if (plan_.result == "V") {
    out().emit(Opcode::ReturnVoid);
  } else {
    out().emit(dex::value_opcode(Opcode::Return, plan_.result[0]), value(plan_.result, 1));
  }
  bind(stay);
}

void MethodWriter::conditional(int depth) {
  const Label other = new_label(), end = new_label();
  dice_.chance(25) ? branch_almost_always(other) : branch(other, 1);
  block(depth);
  if (dice_.chance(50)) return bind(other);
  out().emit_goto(end);
  bind(other);
  block(depth);
  bind(end);
}

void MethodWriter::switch_statement(int depth) {
  const std::vector<Label> arms{new_label(), new_label(), new_label()};
  std::vector<dex::SwitchCase> cases;
  const int most_step = dice_.pick({1, 1, 3, 1000});
  for (int count = dice_.between(1, 8), key = dice_.between(-1, 1); count > 0; --count) {
    cases.push_back({key, dice_.pick(arms)});
    key += dice_.between(1, most_step);
  }
  const Reg any = value(kInt, 1);
  out().emit_switch(dice_.chance(70) ? with_literal(Opcode::AndIntLit, any, 7) : any, cases);
  const Label end = new_label();
  for (const Label arm : arms) {
    if (dice_.chance(60)) out().emit_goto(end);
    bind(arm);
    statement(depth);
  }
  bind(end);
}

void MethodWriter::try_statement(int depth) {
  const Label start = here();
  block(depth);
  const Label end = here(), done = new_label();
  for (int handlers = dice_.pick({1, 1, 2}); handlers > 0; --handlers) {
    out().emit_goto(done);
    const std::string_view caught =
        dice_.pick({"java/lang/RuntimeException", "java/lang/RuntimeException", "java/lang/IndexOutOfBoundsException",
                    "java/lang/ArithmeticException", "java/lang/NullPointerException", "Trouble", ""});
    out().add_handler(start, end, caught.empty() ? dex::Handler::kCatchAll : klass_.type_index(caught), here());
    // An error of the VM must not go unseen.
    if (caught.empty() || dice_.chance(50)) {
      const Reg exception = temporary(kObject);
      out().emit(Opcode::MoveException, exception);
      out().emit_call(Opcode::InvokeVirtual, klass_.method_index("RandomProgram", "note", "(Ljava/lang/Throwable;)V"),
                      {self_, exception});
    }
    statement(depth - 1);
  }
  bind(done);
}

void MethodWriter::synchronized_statement(int depth) {
  const Reg lock = temporary(kBox);
  compute(kBox, lock, dice_.below(2));
  out().emit(Opcode::MonitorEnter, lock);
  const Label start = here();
  std::vector<Label> outer_exits = std::exchange(exits_, {});
  const bool held_lock = std::exchange(holds_lock_, true);
  block(depth);
  exits_ = std::move(outer_exits);
  holds_lock_ = held_lock;

  const Label end = here(), done = new_label();
  out().emit(Opcode::MonitorExit, lock);
  out().emit_goto(done);
  out().add_handler(start, end, dex::Handler::kCatchAll, here());
  const Reg exception = temporary(kObject);
  out().emit(Opcode::MoveException, exception);
  out().emit(Opcode::MonitorExit, lock);
  out().emit(Opcode::Throw, exception);
  bind(done);
}

// An object that may never escape, or seldom, or that a loop keeps replacing.
void MethodWriter::with_new_object(int depth) {
  const Reg box = temporary(kBox);
  construct(dice_.pick(program_.box_classes), box, 1);
  declare(kBox, box, Role::free);
  const auto step = [&] {
    const Scope scope(*this);
    const Label skip = new_label();
    const int kind = dice_.below(4);
    if (kind == 0) branch(skip, 0);
    if (kind <= 1) {
      construct("Box", box, 1);
    } else if (kind == 2) {
      branch_almost_always(skip);
      access_field({Opcode::Iget, "RandomProgram", "shared", kBox}, true, box, 0);
    }
    bind(skip);
    block(depth);
  };
  if (dice_.chance(50)) {
    step();
  } else {
    counted_loop(loop_limit(), 1, [&](Reg /*counter*/, Label /*next*/, Label /*end*/) { step(); });
  }
  const Reg field = temporary(kInt), total = *variable(kInt, {Role::free});
  out().emit_indexed(Opcode::Iget, klass_.field_index("Box", dice_.pick({"a", "b"}), kInt), field, box);
  out().emit(Opcode::AddInt, total, total, field);
}

void MethodWriter::with_small_array(int depth) {
  const Type element = dice_.pick(kElements);
  const uint32_t type = klass_.type_index(fmt::format("[{}", element));
  const Reg array = temporary(kObject);
  const int length = dice_.between(2, 6);
  if (element == kBox || (element == kInt && dice_.chance(60))) {
    const Scope scope(*this);
    std::vector<uint16_t> elements(length);
    for (uint16_t& reg : elements) reg = value(element, 1);
    out().emit_call(Opcode::FilledNewArray, type, elements);
    take_result(kObject, array);
  } else {
    const Scope scope(*this);
    out().emit_indexed(Opcode::NewArray, type, array, plan_.is_main && dice_.chance(20) ? length_ : integer(length));
    const uint32_t size = 1U << (Type("ZBCSIFJD").find(element) / 2);
    std::vector<uint8_t> bytes(size_t{size} * length);
    for (uint8_t& byte : bytes) byte = dice_.below(element == "Z" ? 2 : 256);
    if (dice_.chance(50)) out().emit_fill_array_data(array, size, bytes);
  }
  declare(klass_.pool().type(type).name, array, Role::small_array);
  access_element(element, true, value(type_to_store(element), 1), 0);
  block(depth);
  if (const std::optional<Reg> reg = variable(widened(element), {Role::free})) access_element(element, false, *reg, 0);
}

// Dex gives a constant no type, even where two meet: the same bits may serve as an integer, a real number and null.
void MethodWriter::with_untyped_constant(int depth) {
  const auto [whole, other] =
      dice_.pick({std::pair{kInt, kFloat}, std::pair{kLong, kDouble}, std::pair{kInt, kObject}});
  const Reg reg = temporary(whole);
  const auto load = [&, whole = whole, other = other] {
    other == kObject ? load_bits(whole, reg, 0) : constant(dice_.pick({whole, other}), reg);
  };
  load();
  const Label chosen = new_label();
  branch(chosen, 0);
  load();
  bind(chosen);
  declare(whole, reg, Role::fixed);
  declare(other, reg, Role::fixed);
  block(depth);
  block(depth);
}

}  // namespace hexart::differential
