#include "compiler/target/x86/emitter.h"

#include <array>
#include <cstddef>
#include <utility>

#include "compiler/target/x86/x86.h"
#include "libdexfile/base/check.h"

namespace hexart::compiler::x86 {
namespace {

constexpr uint8_t kFetchLineSize = 64;

Cc integer_cc(Cond cond) {
  constexpr std::array kCodes = {Cc::e, Cc::ne, Cc::l, Cc::le, Cc::g, Cc::ge, Cc::b, Cc::be, Cc::a, Cc::ae};
  return kCodes[static_cast<size_t>(cond)];
}

// For operands in the order that `exchanges_float_operands` asks for.
Cc float_cc(Cond cond) {
  constexpr std::array kCodes = {Cc::e, Cc::ne, Cc::a, Cc::ae, Cc::a, Cc::ae, Cc::b, Cc::be, Cc::b, Cc::be};
  return kCodes[static_cast<size_t>(cond)];
}

bool is_same_comparison(const Inst& a, const Inst& b) {
  return !a.has_address && !b.has_address && a.type == b.type && a.tests_bits == b.tests_bits &&
         a.input(0).vreg == b.input(0).vreg && a.input(1).vreg == b.input(1).vreg &&
         (!is_float(a.type) || exchanges_float_operands(a.cond) == exchanges_float_operands(b.cond));
}

}  // namespace

std::unique_ptr<Emitter> new_emitter(const EmitterContext& context, Features features) {
  return std::make_unique<X86Emitter>(context, features);
}

// --- Operands ---

Mem X86Emitter::address() const {
  const auto part = [](const Operand& operand) { return operand.policy == Policy::unused ? no_gpr : gpr(operand); };
  const AddressMode mode = inst_->address;
  Mem mem = mode.from_thread ? abi_.thread_field(mode.offset) : Mem{part(inst_->base()), mode.offset};
  mem.index = part(inst_->index());
  mem.shift = mode.shift;
  mem.marker = access_;
  if (mem.base == no_gpr && mem.shift == 0) std::swap(mem.base, mem.index);
  return mem;
}

Rm X86Emitter::rm(Location location) {
  if (location.is_slot()) return Mem{rsp, static_cast<int32_t>(location.index)};
  if (location.is_reg()) {
    const uint8_t number = hardware_number(location.reg());
    return class_of(location.reg()) == RegClass::core ? Rm(static_cast<Gpr>(number)) : Rm(Xmm{number});
  }
  const VirtualRegister& value = function_.vregs[location.index];
  return value.origin == VirtualRegister::Origin::root ? Mem{no_gpr, static_cast<int32_t>(value.payload)}
                                                       : literal(value.payload, size_of(value.type));
}

Mem X86Emitter::literal(int64_t bits, Size size) {
  if (abi_.is_32_bit()) {
    a_.mov_imm(Size::dword, abi_.thread_field(kThreadScratchOffset), bits);
    if (size == Size::qword) a_.mov_imm(Size::dword, abi_.thread_field(kThreadScratchOffset + 4), bits >> 32);
    return abi_.thread_field(kThreadScratchOffset);
  }
  const auto [entry, is_new] = literal_labels_.try_emplace(bits);
  if (is_new) {
    entry->second = code_.new_label();
    literals_.push_back({bits, entry->second});
  }
  return {.label = entry->second};
}

// --- Moves ---

void X86Emitter::move(const Move& move) {
  flags_ = nullptr;
  if (!move.swaps) return transfer(move.to, move.from, move.type, true);
  if (class_of(move.type) == RegClass::core) return a_.xchg(abi_.word, rm(move.to), rm(move.from).gpr());
  const Location scratch = Location::of_reg(float_reg(static_cast<unsigned>(abi_.float_scratch)));
  transfer(scratch, move.to, function_.widest_type, true);
  transfer(move.to, move.from, function_.widest_type, true);
  transfer(move.from, scratch, function_.widest_type, true);
}

void X86Emitter::transfer(Location to, Location from, Type type, bool may_change_flags) {
  if (to == from) return;
  if (is_vector(type)) return move_vector(type, rm(to), rm(from));
  if (from.is_constant() && function_.vregs[from.index].origin == VirtualRegister::Origin::constant) {
    return load_constant(to, function_.vregs[from.index].payload, type, may_change_flags);
  }
  const Size size = size_of(type);
  const Rm target = rm(to);
  const Rm source = rm(from);
  if (target.is_memory() && source.is_memory()) {
    a_.sse(op::load.of(size), abi_.float_scratch, source);
    a_.sse(op::store.of(size), abi_.float_scratch, target);
  } else if (!is_float(type)) {
    a_.mov(size, target, source);
  } else if (target.is_memory()) {
    a_.sse(op::store.of(size), source, target);
  } else {
    a_.sse(source.is_memory() ? op::load.of(size) : op::movaps, target, source);
  }
}

void X86Emitter::load_constant(Location to, int64_t bits, Type type, bool may_change_flags) {
  const Size size = size_of(type);
  const Rm target = rm(to);
  if (target.is_memory() && size == Size::qword && (abi_.is_32_bit() || !std::in_range<int32_t>(bits))) {
    a_.sse(op::load.of(size), abi_.float_scratch, literal(bits));
    a_.sse(op::store.of(size), abi_.float_scratch, target);
  } else if (is_float(type) && !target.is_memory()) {
    bits == 0 ? a_.sse(op::xorps, target.xmm(), target.xmm(), target)
              : a_.sse(op::load.of(size), target, literal(bits, size));
  } else if (bits == 0 && may_change_flags && !target.is_memory()) {
    a_.alu(Alu::xor_, Size::dword, target, target);
  } else {
    a_.mov_imm(size, target, bits);
  }
}

void X86Emitter::extend(MemoryType memory, Gpr to, const Rm& from) {
  if (byte_size(memory) == 1 && !has_byte_form(from)) {
    if (!from.is(to)) a_.mov(Size::dword, to, from);
    if (memory == MemoryType::U8) return a_.alu_imm(Alu::and_, Size::dword, to, UINT8_MAX);
    a_.shift_imm(Shift::shl, Size::dword, to, 24);
    return a_.shift_imm(Shift::sar, Size::dword, to, 24);
  }
  switch (memory) {
    case MemoryType::I8:
    case MemoryType::I16: return a_.movsx(Size::dword, size_of(memory), to, from);
    case MemoryType::U8:
    case MemoryType::U16: return a_.movzx(size_of(memory), to, from);
    default:
      if (!from.is(to)) a_.mov(size_of(memory), to, from);
  }
}

// One side of a copy has 32 bits. Cutting a value must clear the upper half of its register, even in place.
void X86Emitter::emit_copy() {
  const Rm source = rm(input(0));
  if (inst_->detail == 0 || !source.is(gpr(result()))) a_.mov(Size::dword, gpr(result()), source);
}

// --- Instructions ---

void X86Emitter::instruction(const Inst& inst, CodeLabel access) {
  using enum MachineOp;
  inst_ = &inst;
  access_ = access;
  if (inst.op == Compare) return emit_compare();
  if (inst.op == Select) return emit_select();
  flags_ = nullptr;
  if (takes_pairs() && inst.op != Call && inst.op != CallRuntime && inst.op != CallLeaf) return emit_pair();
  if (is_atomic(inst.op)) return emit_atomic();
  if (is_vector(inst.type) || inst.op == Broadcast) return emit_vector();
  if (inst.op == Call || inst.op == CallLeaf || inst.op == Return) leave_wide_vectors();
  switch (inst.op) {
    case Thread: return a_.mov(abi_.word, gpr(result()), abi_.thread_address());
    case Copy: return emit_copy();
    case Address: return a_.lea(size(), gpr(result()), address());
    case CompareThreeWay: return emit_three_way();
    case Load: return emit_load();
    case StoreArgument: return emit_store({rsp, inst.detail});
    case Store: emit_store(address()); return inst.detail != 0 ? emit_full_fence() : void();
    case Modify: return emit_modify();
    case Fence: return static_cast<FenceKind>(inst.detail) == FenceKind::full ? emit_full_fence() : void();
    case Call:
    case CallRuntime:
    case CallLeaf: return emit_call();
    case Return: adjust_stack(Alu::add); return a_.ret();
    case Unreachable: return a_.ud2();
    default: return is_float(inst.type) ? emit_float() : emit_integer();
  }
}

void X86Emitter::emit_load() {
  if (is_float(inst_->type)) return a_.sse(op::load.of(size()), xmm(result()), address());
  extend(inst_->memory, gpr(result()), address());
}

void X86Emitter::emit_store(const Mem& to) {
  const Size size = size_of(inst_->memory);
  if (is_immediate(0)) return a_.mov_imm(size, to, immediate(0));
  is_float(inst_->type) ? a_.sse(op::store.of(size), xmm(input(0)), to) : a_.mov(size, to, gpr(input(0)));
}

void X86Emitter::emit_atomic() {
  const Size size = size_of(inst_->memory);
  const Gpr to = gpr(result());
  if (inst_->op == MachineOp::Exchange) {
    copy_to_result(input(0));
    a_.xchg(size, address(), to);
  } else if (inst_->op == MachineOp::FetchAdd) {
    copy_to_result(input(0));
    a_.lock();
    a_.xadd(size, address(), to);
  } else {
    a_.lock();
    a_.cmpxchg(size, address(), gpr(input(0)));
  }
  if (inst_->op == MachineOp::CompareAndSwap) a_.setcc(Cc::e, to);
  extend(inst_->op == MachineOp::CompareAndSwap ? MemoryType::U8 : inst_->memory, to, to);
}

// A locked no-op is cheaper than `mfence`. It aims below the frame, so that no reload has to wait for it.
void X86Emitter::emit_full_fence() {
  a_.lock();
  a_.alu_imm(Alu::add, Size::dword, Mem{rsp, -64}, 0);
}

void X86Emitter::emit_call() {
  const auto hidden = static_cast<Gpr>(abi_.managed.hidden);
  if (inst_->op == MachineOp::Call) {
    if (abi_.is_32_bit()) return a_.call(Mem{hidden});
    a_.mov(Size::dword, abi_.call_scratch, Mem{hidden});
    a_.call(abi_.call_scratch);
  } else if (inst_->op == MachineOp::CallRuntime) {
    a_.mov_imm(Size::dword, hidden, inst_->detail);
  } else {
    emit_leaf_call();
  }
}

void X86Emitter::emit_leaf_call() {
  a_.call(abi_.thread_field(offsetof(ThreadContext, leaf_functions) + sizeof(uint64_t) * inst_->detail));
  if (abi_.is_32_bit() && is_float(inst_->type)) {
    a_.fstp(size(), Mem{rsp});
    a_.sse(op::load.of(size()), xmm(result()), Mem{rsp});
  }
  // C leaves the upper half of a 32-bit result undefined.
  if (!abi_.is_32_bit() && (inst_->type == Type::I32 || inst_->type == Type::Ref))
    a_.mov(Size::dword, gpr(result()), gpr(result()));
}

void X86Emitter::call_stub(uint32_t address) {
  flags_ = nullptr;
  leave_wide_vectors();
  if (!abi_.is_32_bit()) return a_.call(literal(address));
  auto jump =
      std::find_if(stub_jumps_.begin(), stub_jumps_.end(), [&](const Literal& known) { return known.bits == address; });
  if (jump == stub_jumps_.end()) jump = stub_jumps_.insert(jump, {address, code_.new_label()});
  a_.call(jump->label);
}

void X86Emitter::adjust_stack(Alu op) {
  const int32_t size = frame_size_ - static_cast<int32_t>(abi_.word);
  if (size != 0) a_.alu_imm(op, abi_.word, rsp, size);
}

void X86Emitter::enter_frame() { adjust_stack(Alu::sub); }

void X86Emitter::begin_block(CodeLabel loop_end) {
  flags_ = nullptr;
  if (loop_end.is_valid()) code_.align_if_shorter(kFetchLineSize, loop_end);
}

// --- Conditions ---

X86Emitter::FlagTest X86Emitter::compare() {
  if (takes_pairs()) {
    flags_ = nullptr;
    compare_pairs();
    return {integer_cc(inst_->cond)};
  }
  const bool is_known = flags_ != nullptr && is_same_comparison(*flags_, *inst_);
  flags_ = inst_;
  const Cond cond = inst_->cond;
  if (!is_float(inst_->type)) {
    if (!is_known) compare_integers();
    return {integer_cc(cond)};
  }
  const size_t first = exchanges_float_operands(cond) ? 1 : 0;
  if (!is_known) a_.sse(op::ucomis.of(size()), xmm(input(first)), rm(input(1 - first)));
  return {float_cc(cond), cond == Cond::eq || cond == Cond::ne};
}

void X86Emitter::compare_integers() {
  const Size size = inst_->has_address ? size_of(inst_->memory) : this->size();
  const Rm left = rm(input(0));
  if (!is_immediate(1)) {
    return inst_->tests_bits ? a_.test(size, rm(input(1)), left.gpr()) : a_.alu(Alu::cmp, size, left, rm(input(1)));
  }
  const int32_t constant = immediate(1);
  if (inst_->tests_bits)
    return a_.test_imm(std::in_range<uint8_t>(constant) && has_byte_form(left) ? Size::byte : size, left, constant);
  constant == 0 && !left.is_memory() ? a_.test(size, left, left.gpr()) : a_.alu_imm(Alu::cmp, size, left, constant);
}

void X86Emitter::jump_if(FlagTest test, CodeLabel target) {
  if (!test.minds_nan) return a_.jcc(test.cc, target);
  const CodeLabel after = code_.new_label();
  a_.jcc(Cc::ne, test.cc == Cc::ne ? target : after);
  a_.jcc(test.cc == Cc::ne ? Cc::p : Cc::np, target);
  code_.bind(after);
}

void X86Emitter::branch(const Inst& inst, bool when, CodeLabel target, CodeLabel access) {
  inst_ = &inst;
  access_ = access;
  if (has_condition(inst.op)) {
    const FlagTest test = compare();
    return jump_if(when ? test : test.negated(), target);
  }
  flags_ = nullptr;
  if (inst.op == MachineOp::Poll) {
    a_.alu_imm(Alu::cmp, Size::dword, abi_.thread_field(offsetof(ThreadContext, poll)), 0);
    a_.jcc(Cc::ne, target);
  } else {
    a_.alu(Alu::cmp, abi_.word, rsp, abi_.thread_field(offsetof(ThreadContext, stack_limit)));
    a_.jcc(Cc::b, target);
  }
}

void X86Emitter::emit_compare() {
  const Gpr to = gpr(result());
  // `setcc` keeps the rest of its register, and would wait for whatever wrote that.
  const auto uses = inst_->uses();
  const bool clears_first = !access_.is_valid() && std::none_of(uses.begin(), uses.end(), [this](const Operand& use) {
    return use.location == result().location;
  });
  if (clears_first) {
    a_.alu(Alu::xor_, Size::dword, to, to);
    flags_ = nullptr;
  }
  const FlagTest test = compare();
  a_.setcc(test.cc, to);
  if (!clears_first) a_.movzx(Size::byte, to, to);
  if (!test.minds_nan) return;
  const CodeLabel ordered = code_.new_label();
  a_.jcc(Cc::np, ordered);
  a_.mov_imm(Size::dword, to, test.cc == Cc::ne ? 1 : 0);
  code_.bind(ordered);
}

void X86Emitter::emit_select() {
  FlagTest test = compare();
  const Operand* if_true = &input(2);
  const Operand* if_false = &input(3);
  if (if_true->location == result().location) {
    std::swap(if_true, if_false);
    test = test.negated();
  }
  copy_to_result(*if_false);
  const Type type = type_of(result());
  if (!is_float(type) && !test.minds_nan) return a_.cmov(test.cc, size_of(type), gpr(result()), rm(*if_true));
  const CodeLabel done = code_.new_label();
  jump_if(test.negated(), done);
  copy_to_result(*if_true);
  code_.bind(done);
}

void X86Emitter::emit_three_way() {
  const Gpr to = gpr(result());
  if (!is_float(inst_->type)) {
    const Gpr less = gpr(inst_->temps()[0]);
    a_.alu(Alu::cmp, size(), gpr(input(0)), gpr(input(1)));
    a_.setcc(Cc::g, to);
    a_.setcc(Cc::l, less);
    a_.alu(Alu::sub, Size::byte, to, less);
    return a_.movsx(Size::dword, Size::byte, to, to);
  }
  // A NaN compares as "below", so where it must give 1, the operands and the sign are reversed.
  const size_t first = inst_->detail > 0 ? 1 : 0;
  a_.sse(op::ucomis.of(size()), xmm(input(first)), xmm(input(1 - first)));
  a_.setcc(Cc::a, to);
  a_.movzx(Size::byte, to, to);
  a_.alu_imm(Alu::sbb, Size::dword, to, 0);
  if (first == 1) a_.unary(Unary::neg, Size::dword, to);
}

// --- Switches ---

void X86Emitter::branch_on_key(const Inst& inst, Cond cond, int32_t key, CodeLabel target) {
  a_.alu_imm(Alu::cmp, Size::dword, gpr(inst.input(0)), key);
  a_.jcc(integer_cc(cond), target);
}

void X86Emitter::jump_table(const Inst& inst, int32_t first_key, std::span<const CodeLabel> targets) {
  const Gpr table = gpr(inst.temps()[0]);
  const Gpr offset = gpr(inst.temps()[1]);
  const Gpr index = first_key == 0 ? gpr(inst.input(0)) : offset;
  const CodeLabel outside = code_.new_label();
  jump_tables_.push_back({code_.new_label(), {targets.begin(), targets.end()}});
  if (first_key != 0) a_.lea(Size::dword, index, Mem{gpr(inst.input(0)), static_cast<int32_t>(-int64_t{first_key})});
  a_.alu_imm(Alu::cmp, Size::dword, index, static_cast<int32_t>(targets.size()));
  a_.jcc(Cc::ae, outside);
  a_.load_address(table, jump_tables_.back().label);
  const Mem entry{table, 0, index, 2};
  if (!abi_.is_32_bit()) a_.movsx(Size::qword, Size::dword, offset, entry);
  a_.alu(Alu::add, abi_.word, table, abi_.is_32_bit() ? Rm(entry) : Rm(offset));
  a_.jmp(table);
  code_.bind(outside);
}

// --- The end of the function ---

// Leaves for the current instruction's slow path on `cc`, and returns the label at which that resumes.
CodeLabel X86Emitter::defer(Cc cc) {
  slow_paths_.push_back({inst_, code_.new_label(), code_.new_label()});
  a_.jcc(cc, slow_paths_.back().entry);
  return slow_paths_.back().resume;
}

void X86Emitter::finish() {
  for (const SlowPath& path : slow_paths_) emit_slow_path(path);
  for (const Literal& stub : stub_jumps_) {
    code_.bind(stub.label);
    a_.jmp(literal(stub.bits, Size::dword));
  }
  if (literals_.empty() && jump_tables_.empty()) return;
  a_.ud2();
  code_.align(8);
  for (const Literal& literal : literals_) {
    code_.bind(literal.label);
    code_.emit(literal.bits, 8);
  }
  for (const JumpTable& table : jump_tables_) {
    code_.bind(table.label);
    for (const CodeLabel target : table.targets) code_.emit_difference(target, table.label);
  }
}

}  // namespace hexart::compiler::x86
