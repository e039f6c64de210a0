#include "compiler/target/mips/emitter.h"

#include <algorithm>
#include <cstddef>

#include "compiler/target/mips/mips.h"
#include "libdexfile/base/check.h"
#include "runtime/code/entrypoints.h"
#include "runtime/ptr.h"

namespace hexart::compiler::mips {
namespace {

constexpr int32_t kDoubleSize = 8;

// The runtime never sees a function that makes no calls. It leaves its return address in `ra`, so it needs a frame
// only for slots, among which doubles must be aligned.
int32_t claimed_size(const EmitterContext& context, const Abi& abi) {
  const auto size = static_cast<int32_t>(context.frame_size);
  return context.function.makes_calls ? size : static_cast<int32_t>(align_up(size - abi.word_size(), kDoubleSize));
}

}  // namespace

std::unique_ptr<Emitter> new_emitter(const EmitterContext& context, const Abi& abi) {
  return std::make_unique<MipsEmitter>(context, abi);
}

MipsEmitter::MipsEmitter(const EmitterContext& context, const Abi& abi)
    : FunctionEmitter(context), abi_(abi), claimed_size_(claimed_size(context, abi)), a_(code_, abi.is_64_bit) {}

// --- Frames ---

Mem MipsEmitter::slot(Location location) const {
  const auto offset = static_cast<int32_t>(location.index);
  return {sp, offset < frame_size_ ? offset : offset - frame_size_ + claimed_size_};
}

void MipsEmitter::enter_frame() {
  if (claimed_size_ != 0) a_(a_.add_to_word(), sp, sp, -claimed_size_);
  if (function_.makes_calls) a_(a_.store_word(), ra, {sp, frame_size_ - abi_.word_size()});
}

void MipsEmitter::emit_return() {
  if (function_.makes_calls) a_(a_.load_word(), ra, {sp, frame_size_ - abi_.word_size()});
  if (claimed_size_ != 0) a_(a_.add_to_word(), sp, sp, claimed_size_);
  a_.jump_to(ra);
}

void MipsEmitter::begin_block(CodeLabel /*loop_end*/) { held_address_.reset(); }

// --- Moves ---

void MipsEmitter::move(const Move& move) {
  if (!move.swaps) return transfer(move.to, move.from, move.type);
  const Reg scratch = is_float(move.type) ? kFloatScratch : Reg{at};
  copy(scratch, move.to.reg(), Type::F64);
  copy(move.to.reg(), move.from.reg(), Type::F64);
  copy(move.from.reg(), scratch, Type::F64);
}

void MipsEmitter::copy(Reg to, Reg from, Type type) {
  if (to == from) return;
  if (class_of(to) == RegClass::core) return a_.move(to, from);
  from == zero ? load_constant(to, 0, type) : a_(op::mov, format_of(type), to, from);
}

void MipsEmitter::transfer(Location to, Location from, Type type) {
  const MemoryType memory = memory_type(type);
  Reg value = to.is_reg() ? to.reg() : is_float(type) ? kFloatScratch : Reg{t9};
  if (from.is_reg()) {
    value = from.reg();
  } else if (from.is_slot()) {
    a_(load_of(memory), value, slot(from));
  } else if (const VirtualRegister& source = function_.vregs[from.index];
             source.origin == VirtualRegister::Origin::root) {
    a_(load_of(memory), value, displace(zero, static_cast<int32_t>(source.payload)));
  } else if (source.payload == 0 && !is_float(type)) {
    value = zero;
  } else {
    load_constant(value, source.payload, type);
  }
  to.is_reg() ? copy(to.reg(), value, type) : a_(store_of(memory), value, slot(to));
}

// There are no literals: with no loads relative to the program counter, immediates are shorter.
void MipsEmitter::load_constant(Reg to, int64_t bits, Type type) {
  if (!is_float(type)) return a_.load_immediate(to, bits);
  const auto move_part = [&](ToFloat opcode, int64_t part) {
    if (part != 0) a_.load_immediate(t9, part);
    a_(opcode, part != 0 ? t9 : zero, to);
  };
  if (type == Type::F64 && abi_.is_64_bit) return move_part(op::dmtc1, bits);
  move_part(op::mtc1, static_cast<int32_t>(bits));
  if (type == Type::F64) move_part(op::mthc1, bits >> 32);
}

void MipsEmitter::zero_extend(Reg to, Reg from) { abi_.is_64_bit ? a_(op::dext, to, from, 0, 32) : a_.move(to, from); }

void MipsEmitter::emit_copy() {
  if (inst_->detail != 0) return a_.move(result(), input(0));
  result_type() == Type::I32 ? a_(op::sll, result(), input(0), 0) : zero_extend(result(), input(0));
}

// --- Instructions ---

void MipsEmitter::instruction(const Inst& inst, CodeLabel access) {
  using enum MachineOp;
  inst_ = &inst;
  if (is_atomic(inst.op)) return emit_atomic();
  switch (inst.op) {
    case Thread: return a_.move(result(), kThread);
    case Copy: return emit_copy();
    case Bitcast: return emit_bitcast();
    case Compare: return emit_compare();
    case Select: return emit_select();
    case CompareThreeWay: return emit_three_way();
    case Load:
    case Store: return emit_access(access);
    case StoreArgument: return a_(store_of(inst.memory), input(0), {sp, inst.detail});
    case Fence: return emit_fence();
    case Call:
      held_address_.reset();
      a_(op::lw, t9, {abi_.managed.hidden});
      return a_.call_to(t9);
    case CallRuntime: return a_.load_immediate(abi_.managed.hidden, inst.detail);
    case CallLeaf: return emit_leaf_call();
    case Return: return emit_return();
    case Unreachable: return a_.trap();
    default: return is_float(inst.type) ? emit_float() : emit_integer();
  }
}

// --- Calls ---

void MipsEmitter::call_stub(uint32_t address) {
  held_address_.reset();
  a_.call(veneers_.label_of(address, code_));
}

// n64 sign-extends every 32-bit argument and result, even an unsigned one.
void MipsEmitter::emit_leaf_call() {
  const std::string_view parameters = info_of(static_cast<LeafFunction>(inst_->detail)).signature.substr(1);
  for (size_t i = 0; abi_.is_64_bit && i < inst_->input_count; ++i) {
    const bool is_widened = i < parameters.size() && parameters[i] == 'J';
    if (type_of(inst_->input(i)) == Type::Ref && !is_widened) a_(op::sll, input(i), input(i), 0);
  }
  held_address_.reset();
  a_(a_.load_word(), t9,
     {kThread, static_cast<int32_t>(offsetof(ThreadContext, leaf_functions) + sizeof(uint64_t) * inst_->detail)});
  a_.call_to(t9);
  if (inst_->type == Type::Ref) zero_extend(result(), result());
}

// --- Switches ---

void MipsEmitter::branch_on_key(const Inst& inst, Cond cond, int32_t key, CodeLabel target) {
  a_.branch(compare_integers(cond, reg(inst.input(0)), {kNoReg, key}, at, true), target);
}

// The table follows the jump, and holds distances from the address that `bal` finds.
void MipsEmitter::jump_table(const Inst& inst, int32_t first_key, std::span<const CodeLabel> targets) {
  constexpr int32_t kTableDistance = 5 * 4;
  const CodeLabel outside = code_.new_label();
  Reg index = reg(inst.input(0));
  if (first_key != 0) {
    const bool is_near = is_int16(-int64_t{first_key});
    if (!is_near) a_.load_immediate(at, first_key);
    is_near ? a_(op::addiu, at, index, -first_key) : a_(op::subu, at, index, at);
    index = at;
  }
  a_.branch_before_slot(compare_integers(Cond::uge, index, {kNoReg, std::ssize(targets)}, t9, true), outside);
  a_(op::or_, t9, ra, zero);
  a_.link_before_slot();
  a_(op::sll, at, index, 2);
  const CodeLabel linked = code_.here();
  a_(a_.add_words(), at, at, ra);
  a_(op::lw, at, {at, kTableDistance});
  a_(a_.add_words(), at, at, ra);
  a_.jump_to_before_slot(at);
  a_.move(ra, t9);
  for (const CodeLabel target : targets) code_.emit_difference(target, linked);
  code_.bind(outside);
}

// --- The end of the function ---

// Leaves for the current instruction's slow path if `test` holds, and returns the label at which that resumes.
CodeLabel MipsEmitter::defer(Test test) {
  slow_paths_.push_back({inst_, code_.new_label(), code_.new_label()});
  a_.branch(test, slow_paths_.back().entry);
  return slow_paths_.back().resume;
}

void MipsEmitter::finish() {
  for (const SlowPath& path : slow_paths_) {
    inst_ = path.inst;
    held_address_.reset();
    code_.bind(path.entry);
    if (inst_->has_address) {
      access_misaligned(address());
    } else {
      inst_->op == MachineOp::FloatToInt ? correct_float_to_int() : correct_float_min_max();
    }
    a_.jump(path.resume);
  }
  for (const Veneer& veneer : veneers_) {
    code_.bind(veneer.label);
    a_.load_immediate(t9, veneer.stub);
    a_.jump_to(t9);
  }
}

}  // namespace hexart::compiler::mips
