// The MIPS emitter's loads, stores, atomic operations and barriers.
#include <array>

#include "compiler/target/mips/emitter.h"

namespace hexart::compiler::mips {
namespace {

// So that every byte of a doubleword is in reach.
constexpr int32_t kOffsetMargin = 7;

}  // namespace

Read MipsEmitter::load_of(MemoryType memory) const {
  constexpr std::array kLoads = {op::lw, op::lb,   op::lbu,  op::lh, op::lhu, op::lw,
                                 op::ld, op::lwc1, op::ldc1, op::lw, op::lw};
  return memory == MemoryType::Ref && abi_.is_64_bit ? op::lwu : kLoads[static_cast<size_t>(memory)];
}

Write MipsEmitter::store_of(MemoryType memory) {
  constexpr std::array kStores = {op::sw, op::sb,   op::sb,   op::sh, op::sh, op::sw,
                                  op::sd, op::swc1, op::sdc1, op::sw, op::sw};
  return kStores[static_cast<size_t>(memory)];
}

// --- Addresses ---

// The result may be based on `at`, and leaves `t9` free.
Mem MipsEmitter::displace(Reg base, int32_t offset) {
  if (is_int16(offset) && is_int16(offset + kOffsetMargin)) return {base, offset};
  const auto low = static_cast<int16_t>(offset);
  const bool splits = is_int16(low + kOffsetMargin) && std::in_range<int32_t>(int64_t{offset} - low);
  a_.load_immediate(base == zero ? at : t9, splits ? offset - low : offset);
  if (base != zero) a_(a_.add_words(), at, base, t9);
  return {at, splits ? low : 0};
}

// Neighbouring accesses to one array share the sum of its base and index.
Mem MipsEmitter::address() {
  const AddressMode mode = inst_->address;
  const IndexedAddress wanted{mode.from_thread ? Reg{kThread} : reg(inst_->base()), reg(inst_->index()), mode.shift};
  if (wanted.index == zero) return displace(wanted.base, mode.offset);
  if (wanted.base == zero && wanted.shift == 0) return displace(wanted.index, mode.offset);
  const RegSet parts = set_of(wanted.base) | set_of(wanted.index) | set_of(at);
  if (held_address_ != wanted || (a_.take_written() & parts) != 0) {
    if (wanted.shift != 0) a_(a_.shift_word(), at, wanted.index, wanted.shift);
    if (wanted.base != zero) a_(a_.add_words(), at, wanted.base, wanted.shift != 0 ? Reg{at} : wanted.index);
    a_.take_written();
    held_address_ = wanted;
  }
  return displace(at, mode.offset);
}

// --- Loads and stores ---

// A volatile load is followed by an acquiring barrier. A volatile store lies between a releasing one and a full one,
// which keeps it before any later volatile load.
void MipsEmitter::emit_access(CodeLabel access) {
  const bool stores = inst_->op == MachineOp::Store;
  const bool is_volatile = inst_->detail != 0;
  const auto low_bits = static_cast<int32_t>(byte_size(inst_->memory) - 1);
  const Operand& base = inst_->base();
  const bool is_in_object = reg(inst_->index()) == zero && base.is_allocated() && type_of(base) == Type::Ref;
  if (stores && is_volatile) a_.sync(Barrier::release);
  const Mem place = address();
  if (access.is_valid()) a_.pin_next(access);

  if (!inst_->may_be_misaligned || (is_in_object && (inst_->address.offset & low_bits) == 0)) {
    access_aligned(place);
  } else if (is_in_object) {
    // Reading a byte first makes a null object fault where the stack maps say.
    if (access.is_valid()) a_(op::lb, t9, place);
    access_misaligned(place);
  } else {
    // An aligned access must stay in one piece, and most are aligned.
    const bool is_displaced = (place.offset & low_bits) != 0;
    if (is_displaced) a_(a_.add_to_word(), t9, place.base, place.offset);
    a_(op::andi, t9, is_displaced ? Reg{t9} : place.base, low_bits);
    const CodeLabel done = defer({Test::ne, t9});
    access_aligned(place);
    code_.bind(done);
    held_address_.reset();
  }
  if (is_volatile) a_.sync(stores ? Barrier::full : Barrier::acquire);
}

void MipsEmitter::access_aligned(Mem place) {
  inst_->op == MachineOp::Store ? a_(store_of(inst_->memory), input(0), place)
                                : a_(load_of(inst_->memory), result(), place);
}

// The left part holds the most significant bytes.
void MipsEmitter::access_misaligned_word(Reg value, Mem place, bool is_doubleword) {
  const Mem last = place + (is_doubleword ? 7 : 3);
  if (inst_->op == MachineOp::Store) {
    a_(is_doubleword ? op::sdl : op::swl, value, last);
    a_(is_doubleword ? op::sdr : op::swr, value, place);
  } else {
    a_(is_doubleword ? op::ldl : op::lwl, value, last);
    a_(is_doubleword ? op::ldr : op::lwr, value, place);
  }
}

void MipsEmitter::access_misaligned(Mem place) {
  const MemoryType memory = inst_->memory;
  const bool stores = inst_->op == MachineOp::Store;
  const Reg value = stores ? input(0) : result();
  if (byte_size(memory) == 2 && stores) {
    a_(op::sb, value, place);
    a_(abi_.is_64_bit ? op::dsrl : op::srl, t9, value, 8);
    return a_(op::sb, t9, place + 1);
  }
  if (byte_size(memory) == 2) {
    a_(memory == MemoryType::I16 ? op::lb : op::lbu, t9, place + 1);
    a_(op::lbu, value, place);
    a_(op::sll, t9, t9, 8);
    return a_(op::or_, value, value, t9);
  }

  const bool is_doubleword = byte_size(memory) == 8 && abi_.is_64_bit;
  if (class_of(value) == RegClass::core) {
    access_misaligned_word(stores ? value : Reg{t9}, place, is_doubleword);
    if (!stores) is_doubleword ? a_.move(value, t9) : a_(op::sll, value, t9, 0);
    return;
  }
  const auto access_part = [&](Mem part, ToFloat put, FromFloat get) {
    if (stores) a_(get, t9, value);
    access_misaligned_word(t9, part, is_doubleword);
    if (!stores) a_(put, t9, value);
  };
  if (is_doubleword) return access_part(place, op::dmtc1, op::dmfc1);
  access_part(place, op::mtc1, op::mfc1);
  if (memory == MemoryType::F64) access_part(place + 4, op::mthc1, op::mfhc1);
}

// --- Atomic operations ---

void MipsEmitter::emit_atomic() {
  const MachineOp operation = inst_->op;
  const bool compares = operation == MachineOp::CompareAndSwap || operation == MachineOp::CompareExchange;
  const bool gives_outcome = operation == MachineOp::CompareAndSwap;
  const Reg old = result();
  const CodeLabel done = code_.new_label();
  const Mem place = address();
  a_.sync(Barrier::release);

  const CodeLabel retry = code_.here();
  a_(sized(op::ll, op::lld), old, place);
  if (inst_->memory == MemoryType::Ref) zero_extend(old, old);
  if (compares) a_.branch_before_slot({Test::ne, old, input(1)}, done);
  if (gives_outcome) a_.move(old, zero);
  const Reg outcome = gives_outcome ? old : Reg{t9};
  operation == MachineOp::FetchAdd ? a_(sized(op::addu, op::daddu), outcome, old, input(0))
                                   : a_.move(outcome, input(0));
  a_(sized(op::sc, op::scd), outcome, place);
  a_.branch_before_slot({Test::eq, outcome}, retry);
  a_(op::sll, zero, zero, 0);
  code_.bind(done);
  a_.sync(Barrier::full);
}

void MipsEmitter::emit_fence() {
  constexpr std::array kBarriers = {Barrier::acquire, Barrier::release, Barrier::store_store, Barrier::full};
  a_.sync(kBarriers[inst_->detail]);
}

}  // namespace hexart::compiler::mips
