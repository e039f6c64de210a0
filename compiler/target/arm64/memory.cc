// The ARM64 emitter's addresses, accesses and barriers.
//
// The processor keeps a store-release before any later load-acquire, so these alone make volatile accesses and atomic
// ops sequentially consistent, among themselves and with those of the runtime's C++.
#include <algorithm>

#include "compiler/target/arm64/emitter.h"

namespace hexart::compiler::arm64 {

// --- Addresses ---

Gpr Arm64Emitter::take_address_scratch(ElementAddress content) {
  const size_t taken = oldest_address_;
  oldest_address_ = (taken + 1) % addresses_.size();
  addresses_[taken] = content;
  return kAddressScratch[taken];
}

Gpr Arm64Emitter::address_scratch_other_than(Gpr kept) {
  const Gpr taken = take_address_scratch({});
  return taken != kept ? taken : take_address_scratch({});
}

Mem Arm64Emitter::reach(Gpr base, int32_t offset, Size size) {
  if (is_access_offset(offset, size)) return {base, offset};
  const int32_t rest = is_access_offset(offset % 4096, size) ? offset % 4096 : 0;
  const Gpr nearby = address_scratch_other_than(base);
  a_.add_offset(nearby, base, offset - rest);
  return {nearby, rest};
}

// The arguments on the stack lie above what the prologue really claimed.
Mem Arm64Emitter::slot(Location location, Size size) {
  const auto offset = static_cast<int32_t>(location.index);
  return reach(sp, offset < frame_size_ ? offset : offset - frame_size_ + claimed_size_, size);
}

// The instruction's address, less its offset. Accesses to neighbouring elements share the sum.
Gpr Arm64Emitter::element_address() {
  if (inst_->index().policy == Policy::unused) return base();
  const ElementAddress wanted{inst_->base().vreg, inst_->index().vreg, inst_->address.shift};
  const size_t known = std::find(addresses_.begin(), addresses_.end(), wanted) - addresses_.begin();
  if (known < addresses_.size()) return kAddressScratch[known];
  const Gpr sum = take_address_scratch(wanted);
  a_.alu(Alu::add, Size::x, sum, base(), gpr(inst_->index()), Shift::lsl, wanted.shift);
  return sum;
}

Mem Arm64Emitter::address(Size size) {
  const AddressMode mode = inst_->address;
  const bool scales = mode.shift == static_cast<uint8_t>(size);
  if (inst_->index().policy != Policy::unused && mode.offset == 0 && (mode.shift == 0 || scales)) {
    return {base(), 0, gpr(inst_->index()), mode.shift != 0};
  }
  return reach(element_address(), mode.offset, size);
}

// Ordered and atomic accesses take no offset.
Gpr Arm64Emitter::address_in_register() {
  const Gpr start = element_address();
  if (inst_->address.offset == 0) return start;
  const Gpr sum = address_scratch_other_than(start);
  a_.add_offset(sum, start, inst_->address.offset);
  return sum;
}

void Arm64Emitter::mark_access() {
  if (access_.is_valid()) code_.bind(access_);
}

// --- Loads and stores ---

Datum Arm64Emitter::stored_datum(Size size) const {
  return is_immediate(0) ? Datum(zr, size) : datum_of(input(0).location.reg(), size);
}

void Arm64Emitter::emit_load() {
  const Direction direction =
      is_signed_narrow(inst_->memory) && !is_vector(inst_->type) ? Direction::load_signed : Direction::load;
  const Datum datum = datum_of(result().location.reg(), access_size());
  const Mem from = address(datum.size);
  mark_access();
  // A pair that faults may have changed its other register, which the null check's frame state may need.
  access_.is_valid() ? a_.access(direction, datum, from) : a_.access_or_pair(direction, datum, from);
}

void Arm64Emitter::emit_store() {
  const Mem to = address(access_size());
  mark_access();
  a_.access_or_pair(Direction::store, stored_datum(access_size()), to);
}

void Arm64Emitter::emit_volatile_load() {
  const Gpr from = address_in_register();
  const Gpr value = is_float(inst_->type) ? kScratch : gpr(result());
  mark_access();
  a_.ordered(Ordered::ldar, access_size(), value, from);
  if (is_float(inst_->type)) a_.fmov(size(), vr(result()), value);
  if (is_signed_narrow(inst_->memory)) extend(inst_->memory, value, value);
}

void Arm64Emitter::emit_volatile_store() {
  const Gpr to = address_in_register();
  const bool is_in_float_register = stored_datum(access_size()).is_float;
  if (is_in_float_register) a_.fmov(size(), kScratch, vr(input(0)));
  mark_access();
  a_.ordered(Ordered::stlr, access_size(), is_in_float_register ? kScratch : gpr(input(0)), to);
}

// A release also orders earlier loads, which `ishst` does not.
void Arm64Emitter::emit_fence() {
  switch (static_cast<FenceKind>(inst_->detail)) {
    case FenceKind::acquire: return a_.dmb(Barrier::ishld);
    case FenceKind::store_store: return a_.dmb(Barrier::ishst);
    case FenceKind::release:
    case FenceKind::full: return a_.dmb(Barrier::ish);
  }
}

// --- Atomic ops, which get the old value in the result's register ---

void Arm64Emitter::emit_atomic() {
  const Gpr at = address_in_register();
  const Gpr old = gpr(result());
  const Size size = access_size();
  if (!features_.lse) {
    emit_exclusive_loop(at);
  } else if (inst_->op == MachineOp::Exchange || inst_->op == MachineOp::FetchAdd) {
    a_.atomic(inst_->op == MachineOp::Exchange ? Atomic::swpal : Atomic::ldaddal, size, gpr(input(0)), old, at);
  } else {
    a_.mov(std::max(size, Size::w), old, gpr(input(1)));
    a_.atomic(Atomic::casal, size, old, gpr(input(0)), at);
    if (inst_->op == MachineOp::CompareAndSwap) compare_with_expected();
  }
  if (inst_->op == MachineOp::CompareAndSwap) return a_.cset(old, Cc::eq);
  if (is_signed_narrow(inst_->memory)) extend(inst_->memory, old, old);
}

// A narrow old value arrives zero-extended.
void Arm64Emitter::compare_with_expected() {
  flags_ = nullptr;
  const Size size = access_size();
  if (size >= Size::w) return a_.alu(Alu::subs, size, zr, gpr(result()), gpr(input(1)));
  a_.alu(Alu::subs, Size::w, zr, gpr(result()), gpr(input(1)), size == Size::b ? Extend::uxtb : Extend::uxth);
}

void Arm64Emitter::emit_exclusive_loop(Gpr address) {
  const Size size = access_size();
  const Gpr old = gpr(result());
  Gpr replacement = gpr(input(0));
  const CodeLabel done = code_.new_label();
  const CodeLabel retry = code_.here();
  a_.ordered(Ordered::ldaxr, size, old, address);
  if (inst_->op == MachineOp::FetchAdd) {
    replacement = gpr(inst_->temps()[0]);
    a_.alu(Alu::add, std::max(size, Size::w), replacement, old, gpr(input(0)));
  } else if (inst_->op != MachineOp::Exchange) {
    compare_with_expected();
    a_.b(Cc::ne, done);
  }
  a_.atomic(Atomic::stlxr, size, kScratch, replacement, address);
  a_.branch_on_zero(false, Size::w, kScratch, retry);
  code_.bind(done);
}

}  // namespace hexart::compiler::arm64
