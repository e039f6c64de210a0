// The ARM32 emitter's addresses, accesses and barriers.
//
// ARMv7 has one barrier that orders loads. It follows a volatile load, and both precedes and follows a volatile store
// or an atomic op, as it does in the runtime's C++.
#include "compiler/target/arm/emitter.h"

namespace hexart::compiler::arm {
namespace {

Width width_of(MemoryType memory) { return static_cast<Width>(log2_size(memory)); }

}  // namespace

// --- Addresses ---

// Changes `ip` only for an offset beyond any frame.
Mem ArmEmitter::reach(Gpr base, int32_t offset, RegClass kind) {
  const auto fits = kind == RegClass::core ? is_core_offset : is_float_offset;
  if (fits(offset)) return {base, offset};
  const int32_t low_bits = offset & (kind == RegClass::core ? 0xfff : 0x3fc);
  a_.add_offset(take_link(), base, offset - low_bits);
  return {lr, low_bits};
}

void ArmEmitter::access_slot(Direction direction, Reg reg, Type type, int32_t offset) {
  const Mem slot = reach(sp, offset, class_of(reg));
  class_of(reg) == RegClass::core ? a_.access_or_pair(direction, static_cast<Gpr>(reg), slot)
                                  : a_.access(direction, fpr_of(reg, type), slot);
}

// The instruction's address, less its offset. Accesses to neighbouring elements share the sum.
Gpr ArmEmitter::element_address() {
  if (inst_->index().policy == Policy::unused) return base();
  const ElementAddress wanted{inst_->base().vreg, inst_->index().vreg, inst_->address.shift};
  if (wanted != linked_address_) a_.alu(Alu::add, lr, base(), {gpr(inst_->index()), Shift::lsl, wanted.shift});
  linked_address_ = wanted;
  return lr;
}

Mem ArmEmitter::address(RegClass kind) {
  const AddressMode mode = inst_->address;
  if (kind == RegClass::core && inst_->index().policy != Policy::unused && mode.offset == 0 &&
      mode.shift <= kMaxIndexShift) {
    return {base(), 0, gpr(inst_->index()), mode.shift};
  }
  return reach(element_address(), mode.offset, kind);
}

Gpr ArmEmitter::address_in_register() {
  const Gpr start = element_address();
  if (inst_->address.offset == 0) return start;
  a_.add_offset(take_link(), start, inst_->address.offset);
  return lr;
}

// No access lies in an IT block, so a signal handler can move on from one by changing `pc` alone.
void ArmEmitter::mark_access() {
  if (access_.is_valid()) code_.bind(access_);
}

// --- Loads and stores ---

void ArmEmitter::emit_access() {
  const bool stores = inst_->op == MachineOp::Store;
  const bool is_volatile = inst_->detail != 0;
  const Operand& value = stores ? input(0) : result();
  const Direction direction = stores                            ? Direction::store
                              : is_signed_narrow(inst_->memory) ? Direction::load_signed
                                                                : Direction::load;
  if (is_volatile && stores) a_.dmb(Barrier::ish);
  if (inst_->type == Type::I64) {
    access_whole_long();
  } else if (is_float(inst_->type)) {
    access_float(direction, fpr(value));
  } else {
    access_core(direction, gpr(value));
  }
  if (is_volatile) a_.dmb(Barrier::ish);
}

// `ldrd` and `strd` need alignment. An `ldrd` that faults may also have changed either register, which the null check's
// frame state may need.
void ArmEmitter::access_core(Direction direction, Gpr value) {
  const Mem at = address(RegClass::core);
  const Width width = width_of(inst_->memory);
  const bool may_pair =
      width == Width::word && !inst_->may_be_misaligned && (direction == Direction::store || !access_.is_valid());
  mark_access();
  may_pair ? a_.access_or_pair(direction, value, at) : a_.access(direction, width, value, at);
}

// Only core registers may be accessed at any address.
void ArmEmitter::access_float(Direction direction, Fpr value) {
  if (!inst_->may_be_misaligned) {
    const Mem at = address(RegClass::floats);
    mark_access();
    return a_.access(direction, value, at);
  }
  const Gpr at = address_in_register();
  const auto access_half = [&](Fpr half, int32_t offset) {
    if (direction == Direction::store) a_.vmov(ip, half);
    if (offset == 0) mark_access();
    a_.access(direction, Width::word, ip, {at, offset});
    if (direction == Direction::load) a_.vmov(half, ip);
  };
  access_half(value.low(), 0);
  if (value.is_double) access_half(value.high(), kWordSize);
}

// Only the exclusive accesses are sure to keep a doubleword in one piece.
void ArmEmitter::access_whole_long() {
  const Gpr at = address_in_register();
  mark_access();
  if (inst_->op == MachineOp::Store) return emit_exclusive_loop(at, ip, gpr(inst_->temps()[0]));
  a_.load_exclusive(Width::doubleword, gpr(result()), gpr(high_result()), at);
}

// --- Atomic ops ---

void ArmEmitter::emit_atomic() {
  const Gpr at = address_in_register();
  const Gpr old = gpr(result());
  a_.dmb(Barrier::ish);
  emit_exclusive_loop(at, old, inst_->def_count > 1 ? gpr(high_result()) : ip);
  a_.dmb(Barrier::ish);
  if (inst_->op == MachineOp::CompareAndSwap) return emit_boolean(Cc::eq);
  if (is_signed_narrow(inst_->memory)) a_.extend(extend_of(inst_->memory), old, old);
}

// Leaves `eq` exactly if it has stored. A narrow old value arrives zero-extended.
void ArmEmitter::emit_exclusive_loop(Gpr address, Gpr old, Gpr old_high) {
  const Width width = width_of(inst_->memory);
  const bool is_wide = width == Width::doubleword;
  Gpr low = gpr(input(0));
  Gpr high = is_wide ? gpr(input(1)) : low;
  const CodeLabel done = code_.new_label();
  const CodeLabel retry = code_.here();
  a_.load_exclusive(width, old, old_high, address);
  if (inst_->op == MachineOp::FetchAdd) {
    a_.alu(Alu::add, gpr(inst_->temps().front()), old, low, SetFlags::yes);
    if (is_wide) a_.alu(Alu::adc, gpr(inst_->temps().back()), old_high, high);
    low = gpr(inst_->temps().front());
    high = gpr(inst_->temps().back());
  } else if (inst_->op == MachineOp::CompareAndSwap || inst_->op == MachineOp::CompareExchange) {
    const Gpr expected = gpr(input(is_wide ? 2 : 1));
    if (width < Width::word) a_.extend(width == Width::byte ? Extend::uxtb : Extend::uxth, ip, expected);
    a_.cmp(old, width < Width::word ? ip : expected);
    if (is_wide) {
      a_.it(Cc::eq);
      a_.cmp(old_high, gpr(input(3)));
    }
    a_.b(Cc::ne, done);
  }
  a_.store_exclusive(width, ip, low, high, address);
  a_.cmp_imm(ip, 0);
  a_.b(Cc::ne, retry);
  code_.bind(done);
}

}  // namespace hexart::compiler::arm
