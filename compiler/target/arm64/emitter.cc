#include "compiler/target/arm64/emitter.h"

#include <algorithm>
#include <cstddef>
#include <utility>

namespace hexart::compiler::arm64 {
namespace {

constexpr uint8_t kFetchLineSize = 32;

bool is_same_comparison(const Inst& a, const Inst& b) {
  return a.type == b.type && a.tests_bits == b.tests_bits && a.input(0).vreg == b.input(0).vreg &&
         a.input(1).vreg == b.input(1).vreg;
}

Reg scratch_for(RegClass kind) {
  return kind == RegClass::core ? Reg{kScratch} : float_reg(static_cast<unsigned>(kFloatScratch));
}

int32_t claimed_size_of(const EmitterContext& context) {
  const int32_t size = static_cast<int32_t>(context.frame_size) - (context.function.makes_calls ? 0 : kWordSize);
  return (size + kStackAlignment - 1) & -kStackAlignment;
}

}  // namespace

std::unique_ptr<Emitter> new_emitter(const EmitterContext& context, Features features) {
  return std::make_unique<Arm64Emitter>(context, features);
}

Arm64Emitter::Arm64Emitter(const EmitterContext& context, Features features)
    : FunctionEmitter(context), claimed_size_(claimed_size_of(context)), features_(features), a_(code_) {}

void Arm64Emitter::forget_machine_state() {
  flags_ = nullptr;
  addresses_ = {};
}

void Arm64Emitter::begin_block(CodeLabel loop_end) {
  forget_machine_state();
  if (loop_end.is_valid()) code_.align_if_shorter(kFetchLineSize, loop_end);
}

// --- Moves ---

void Arm64Emitter::move(const Move& move) {
  if (!move.swaps) return transfer(move.to, move.from, move.type);
  const RegClass kind = class_of(move.type);
  const Size size = kind == RegClass::core ? Size::x : size_of(function_.widest_type);
  copy_register(scratch_for(kind), move.to.reg(), size);
  copy_register(move.to.reg(), move.from.reg(), size);
  copy_register(move.from.reg(), scratch_for(kind), size);
}

void Arm64Emitter::transfer(Location to, Location from, Type type) {
  if (to == from) return;
  const Size size = size_of(type);
  if (to.is_reg()) {
    if (from.is_reg()) return copy_register(to.reg(), from.reg(), size);
    if (from.is_constant()) return load_constant(to.reg(), function_.vregs[from.index]);
    return a_.access_or_pair(Direction::load, datum_of(to.reg(), size), slot(from, size));
  }
  const Reg source = from.is_reg() ? from.reg() : scratch_for(is_vector(type) ? RegClass::floats : RegClass::core);
  transfer(Location::of_reg(source), from, type);
  a_.access_or_pair(Direction::store, datum_of(source, size), slot(to, size));
}

void Arm64Emitter::copy_register(Reg to, Reg from, Size size) {
  if (class_of(to) == RegClass::core) return a_.mov(size, static_cast<Gpr>(to), static_cast<Gpr>(from));
  const Vr target{hardware_number(to)};
  const Vr source{hardware_number(from)};
  size == Size::q ? a_.vector(neon::orr, Size::b, target, source, source)
                  : a_.float_unary(FloatUnary::fmov, size, target, source);
}

void Arm64Emitter::load_constant(Reg to, const VirtualRegister& value) {
  const Size size = size_of(value.type);
  if (class_of(to) == RegClass::floats) return load_float_constant(size, Vr{hardware_number(to)}, value.payload);
  const auto reg = static_cast<Gpr>(to);
  if (value.origin == VirtualRegister::Origin::constant) return a_.mov_imm(size, reg, value.payload);
  const auto offset = static_cast<int32_t>(value.payload % (4096 * bytes_in(size)));
  a_.mov_imm(Size::w, reg, value.payload - offset);
  a_.access(Direction::load, {reg, size}, {reg, offset});
}

// Building the bits in a core register is no slower than a load, and leaves the code without literal pools.
void Arm64Emitter::load_float_constant(Size size, Vr to, int64_t bits) {
  if (is_float_immediate(bits, size)) return a_.fmov_imm(size, to, bits);
  if (bits != 0) a_.mov_imm(size, kScratch, bits);
  a_.fmov(size, to, bits != 0 ? kScratch : zr);
}

// --- Instructions ---

void Arm64Emitter::instruction(const Inst& inst, CodeLabel access) {
  using enum MachineOp;
  inst_ = &inst;
  access_ = access;
  if (is_atomic(inst.op)) return emit_atomic();
  switch (inst.op) {
    case Thread: return a_.mov(Size::x, gpr(result()), kThread);
    case Compare: return a_.cset(gpr(result()), compare());
    case CompareThreeWay: return emit_three_way();
    case Select: return emit_select();
    case Load: return inst.detail != 0 ? emit_volatile_load() : emit_load();
    case Store: return inst.detail != 0 ? emit_volatile_store() : emit_store();
    case StoreArgument:
      return a_.access_or_pair(Direction::store, stored_datum(size()), reach(sp, inst.detail, size()));
    case Fence: return emit_fence();
    case Call:
    case CallRuntime:
    case CallLeaf: return emit_call();
    case Return: return emit_return();
    case Unreachable: return a_.udf();
    default:
      if (class_of(inst.type) == RegClass::core && !is_vector(type_of(result()))) return emit_integer();
      return is_vector(inst.type) || is_vector(type_of(result())) ? emit_vector() : emit_float();
  }
}

// --- Frames and calls ---

void Arm64Emitter::enter_frame() {
  if (function_.makes_calls && claimed_size_ == 2 * kWordSize) {
    return a_.pair(Direction::store, {zr, Size::x}, {lr, Size::x}, sp, -claimed_size_, Indexing::pre);
  }
  if (claimed_size_ != 0) a_.add_offset(sp, sp, -claimed_size_);
  if (function_.makes_calls) a_.access(Direction::store, {lr, Size::x}, reach(sp, claimed_size_ - kWordSize, Size::x));
}

// The return address is read from the frame, where the runtime may have replaced it.
void Arm64Emitter::emit_return() {
  if (function_.makes_calls && claimed_size_ == 2 * kWordSize) {
    a_.pair(Direction::load, {kScratch, Size::x}, {lr, Size::x}, sp, claimed_size_, Indexing::post);
  } else {
    if (function_.makes_calls) a_.access(Direction::load, {lr, Size::x}, reach(sp, claimed_size_ - kWordSize, Size::x));
    if (claimed_size_ != 0) a_.add_offset(sp, sp, claimed_size_);
  }
  a_.indirect(Indirect::ret, lr);
}

void Arm64Emitter::emit_call() {
  if (inst_->op == MachineOp::CallRuntime) return a_.mov_imm(Size::w, kHidden, inst_->detail);
  const bool is_leaf = inst_->op == MachineOp::CallLeaf;
  if (is_leaf) {
    const int32_t function = int32_t{offsetof(ThreadContext, leaf_functions)} + kWordSize * inst_->detail;
    a_.access(Direction::load, {kScratch, Size::x}, {kThread, function});
  } else {
    a_.access(Direction::load, {kScratch, Size::w}, {kHidden});
  }
  a_.indirect(Indirect::blr, kScratch);
  forget_machine_state();
  // C leaves the upper half of a 32-bit result undefined.
  if (is_leaf && (inst_->type == Type::I32 || inst_->type == Type::Ref)) a_.mov(Size::w, gpr(result()), gpr(result()));
}

void Arm64Emitter::call_stub(uint32_t address) {
  a_.bl(veneers_.label_of(address, code_));
  forget_machine_state();
}

void Arm64Emitter::finish() {
  for (const Veneer& veneer : veneers_) {
    code_.bind(veneer.label);
    a_.mov_imm(Size::w, kScratch, veneer.stub);
    a_.indirect(Indirect::br, kScratch);
  }
}

// --- Conditions ---

void Arm64Emitter::set_flags() {
  if (flags_ != nullptr && is_same_comparison(*flags_, *inst_)) return;
  flags_ = inst_;
  if (is_float(inst_->type)) {
    return a_.fcmp(size(), vr(input(0)), is_immediate(1) ? std::nullopt : std::optional(vr(input(1))));
  }
  const Alu op = inst_->tests_bits ? Alu::ands : Alu::subs;
  is_immediate(1) ? a_.alu_imm(op, size(), zr, gpr(input(0)), immediate(1))
                  : a_.alu(op, size(), zr, gpr(input(0)), gpr(input(1)));
}

Cc Arm64Emitter::compare() {
  set_flags();
  return cc_of(inst_->cond, inst_->type);
}

bool Arm64Emitter::try_branch_without_flags(bool when, CodeLabel target) {
  if (is_float(inst_->type) || !is_immediate(1)) return false;
  const Cond cond = when ? inst_->cond : negate(inst_->cond, inst_->type);
  const Gpr value = gpr(input(0));
  const uint64_t constant = size() == Size::x ? immediate(1) : static_cast<uint32_t>(immediate(1));
  if (inst_->tests_bits) {
    if (!std::has_single_bit(constant)) return false;
    a_.branch_on_bit(cond == Cond::eq, value, std::countr_zero(constant), target);
  } else if (constant == 0 && (cond == Cond::eq || cond == Cond::ne)) {
    a_.branch_on_zero(cond == Cond::eq, size(), value, target);
  } else if (constant == 0 && (cond == Cond::lt || cond == Cond::ge)) {
    a_.branch_on_bit(cond == Cond::ge, value, bits_in(size()) - 1, target);
  } else {
    return false;
  }
  return true;
}

void Arm64Emitter::branch(const Inst& inst, bool when, CodeLabel target, CodeLabel /*access*/) {
  inst_ = &inst;
  if (has_condition(inst.op)) {
    if (try_branch_without_flags(when, target)) return;
    const Cc cc = compare();
    return a_.b(when ? cc : negate(cc), target);
  }
  if (inst.op == MachineOp::Poll) {
    a_.access(Direction::load, {kScratch, Size::w}, {kThread, offsetof(ThreadContext, poll)});
    a_.branch_on_zero(false, Size::w, kScratch, target);
  } else {
    a_.access(Direction::load, {kScratch, Size::x}, {kThread, offsetof(ThreadContext, stack_limit)});
    a_.alu(Alu::subs, Size::x, zr, sp, kScratch);
    a_.b(Cc::lo, target);
  }
  // The stub comes back here.
  forget_machine_state();
}

// The instruction may increment or invert its second choice, which makes 1 or -1 of the zero register.
void Arm64Emitter::emit_select() {
  Cc cc = compare();
  if (is_float(type_of(result()))) return emit_float_select(cc);
  size_t first = 2;
  size_t second = 3;
  if (is_immediate(first) && immediate(first) != 0) {
    std::swap(first, second);
    cc = negate(cc);
  }
  constexpr std::array kChoices = {Choice::csinv, Choice::csel, Choice::csinc};
  a_.choose(kChoices[1 + (is_immediate(second) ? immediate(second) : 0)], size_of(type_of(result())), gpr(result()),
            gpr(input(first)), gpr(input(second)), cc);
}

// If both choices are constants, nothing else is in the result's register.
void Arm64Emitter::emit_float_select(Cc cc) {
  const Size size = size_of(type_of(result()));
  const auto choice = [&](size_t index, Vr spare) {
    if (!is_immediate(index)) return vr(input(index));
    load_float_constant(size, spare, immediate(index));
    return spare;
  };
  const Vr if_true = choice(2, kFloatScratch);
  const Vr if_false = choice(3, is_immediate(2) ? vr(result()) : kFloatScratch);
  a_.fcsel(size, vr(result()), if_true, if_false, cc);
}

// `lt` holds for a NaN and `mi` does not.
void Arm64Emitter::emit_three_way() {
  set_flags();
  a_.cset(gpr(result()), Cc::ne);
  a_.cneg(Size::w, gpr(result()), gpr(result()), is_float(inst_->type) && inst_->detail > 0 ? Cc::mi : Cc::lt);
}

// --- Switches ---

void Arm64Emitter::add_constant(Alu op, Gpr to, Gpr from, int32_t value) {
  if (is_add_immediate(value, Size::w)) return a_.alu_imm(op, Size::w, to, from, value);
  const Gpr constant = take_address_scratch({});
  a_.mov_imm(Size::w, constant, value);
  a_.alu(op, Size::w, to, from, constant);
}

void Arm64Emitter::branch_on_key(const Inst& inst, Cond cond, int32_t key, CodeLabel target) {
  add_constant(Alu::subs, zr, gpr(inst.input(0)), key);
  a_.b(cc_of(cond, Type::I32), target);
}

// The table follows the jump, so that `adr` reaches it in a function of any size.
void Arm64Emitter::jump_table(const Inst& inst, int32_t first_key, std::span<const CodeLabel> targets) {
  constexpr int32_t kDispatchSize = 16;
  const Gpr index = first_key == 0 ? gpr(inst.input(0)) : kScratch;
  const CodeLabel outside = code_.new_label();
  if (first_key != 0) add_constant(Alu::sub, index, gpr(inst.input(0)), first_key);
  add_constant(Alu::subs, zr, index, static_cast<int32_t>(targets.size()));
  a_.b(Cc::hs, outside);

  const Gpr table = take_address_scratch({});
  a_.adr(table, kDispatchSize);
  a_.access(Direction::load_signed, {kScratch, Size::w}, {table, 0, index, true});
  a_.alu(Alu::add, Size::x, kScratch, table, kScratch);
  a_.indirect(Indirect::br, kScratch);
  const CodeLabel start = code_.here();
  for (const CodeLabel target : targets) code_.emit_difference(target, start);
  code_.bind(outside);
}

}  // namespace hexart::compiler::arm64
