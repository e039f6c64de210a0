// Vector instructions: NEON, which every ARM64 processor has.
#include <optional>

#include "compiler/target/arm64/emitter.h"

namespace hexart::compiler::arm64 {
namespace {

std::optional<VectorOpcode> integer_opcode(Op op, MemoryType lane) {
  if (lane == MemoryType::I64 && (op == Op::Mul || op == Op::Min || op == Op::Max)) return std::nullopt;
  switch (op) {
    case Op::Add: return neon::add;
    case Op::Sub: return neon::sub;
    case Op::Mul: return neon::mul;
    case Op::Min: return neon::smin;
    case Op::Max: return neon::smax;
    case Op::Neg: return neon::neg;
    case Op::Abs: return neon::abs;
    case Op::And: return neon::and_;
    case Op::Or: return neon::orr;
    case Op::Xor: return neon::eor;
    case Op::Not: return neon::mvn;
    default: return std::nullopt;
  }
}

std::optional<VectorOpcode> float_opcode(Op op) {
  switch (op) {
    case Op::Add: return neon::fadd;
    case Op::Sub: return neon::fsub;
    case Op::Mul: return neon::fmul;
    case Op::Div: return neon::fdiv;
    case Op::Min: return neon::fmin;
    case Op::Max: return neon::fmax;
    case Op::Neg: return neon::fneg;
    case Op::Abs: return neon::fabs;
    case Op::Sqrt: return neon::fsqrt;
    case Op::Fma: return neon::fmla;
    default: return std::nullopt;
  }
}

bool has_floats(MemoryType lane) { return is_float(value_type(lane)); }

std::optional<VectorOpcode> vector_opcode(Op op, MemoryType lane) {
  return has_floats(lane) ? float_opcode(op) : integer_opcode(op, lane);
}

}  // namespace

bool supports_vector(Op op, Type type, MemoryType lane) {
  if (type != Type::V128) return false;
  switch (op) {
    case Op::Load:
    case Op::Store:
    case Op::Phi:
    case Op::LaneIndex:
    case Op::SelectLanes:
    case Op::Broadcast: return true;
    case Op::Reduce: return lane == MemoryType::I32 || lane == MemoryType::I64;
    case Op::Shl:
    case Op::Shr:
    case Op::UShr: return !has_floats(lane);
    case Op::Round: return has_floats(lane);
    default: return vector_opcode(op, lane).has_value();
  }
}

void Arm64Emitter::emit_vector() {
  const auto op = static_cast<Op>(inst_->op);
  const Size lane = size_of(inst_->memory);
  const Vr to = vr(result());
  switch (op) {
    case Op::LaneIndex: return emit_lane_index();
    case Op::SelectLanes: return emit_select_lanes();
    case Op::Reduce: return emit_reduce();
    case Op::Broadcast:
      return is_float(inst_->type) ? a_.dup(lane, to, vr(input(0)), 0) : a_.dup(lane, to, gpr(input(0)));
    case Op::Shl:
    case Op::Shr:
    case Op::UShr:
      if (is_immediate(1)) {
        return a_.vector_shift(immediate(1) == 0 ? Shift::lsl : shift_of(op), lane, to, vr(input(0)), immediate(1));
      }
      // The lowest byte of each lane is its distance to the left.
      a_.dup(Size::b, kFloatScratch, gpr(input(1)));
      if (op != Op::Shl) a_.vector(neon::neg, Size::b, kFloatScratch, kFloatScratch, Vr{});
      return a_.vector(op == Op::Shr ? neon::sshl : neon::ushl, lane, to, vr(input(0)), kFloatScratch);
    case Op::Round: {
      constexpr VectorOpcode kByRounding[] = {neon::frintn, neon::frintm, neon::frintp, neon::frintz};
      return a_.vector(kByRounding[inst_->detail], lane, to, vr(input(0)), Vr{});
    }
    case Op::Fma: transfer(result().location, input(2).location, inst_->type); [[fallthrough]];
    default:
      a_.vector(vector_opcode(op, inst_->memory).value(), lane, to, vr(input(0)),
                inst_->input_count > 1 ? vr(input(1)) : Vr{});
  }
}

void Arm64Emitter::emit_lane_index() {
  const Vr to = vr(result());
  load_float_constant(Size::w, to, 0x03020100);
  a_.uxtl(Size::b, to, to);
  a_.uxtl(Size::h, to, to);
}

// Only "equal", "greater" and "greater or equal" exist, and none holds for a NaN.
void Arm64Emitter::emit_select_lanes() {
  const bool negated = inst_->cond == Cond::ne || is_unsigned(inst_->cond);
  const Cond tested = negated ? compiler::negate(inst_->cond, value_type(inst_->memory)) : inst_->cond;
  const size_t first = tested == Cond::lt || tested == Cond::le ? 1 : 0;
  const Cond cond = first == 1 ? commute(tested) : tested;
  const auto opcodes = has_floats(inst_->memory) ? std::array{neon::fcmeq, neon::fcmgt, neon::fcmge}
                                                 : std::array{neon::cmeq, neon::cmgt, neon::cmge};
  const VectorOpcode test = cond == Cond::eq ? opcodes[0] : opcodes[cond == Cond::gt ? 1 : 2];
  a_.vector(test, size_of(inst_->memory), kFloatScratch, vr(input(first)), vr(input(1 - first)));
  a_.vector(neon::bsl, Size::b, kFloatScratch, vr(input(negated ? 3 : 2)), vr(input(negated ? 2 : 3)));
  a_.vector(neon::orr, Size::b, vr(result()), kFloatScratch, kFloatScratch);
}

// Combines the upper half with the lower, until one lane is left.
void Arm64Emitter::emit_reduce() {
  const Size lane = size_of(inst_->memory);
  const VectorOpcode opcode = vector_opcode(static_cast<Op>(inst_->detail), inst_->memory).value();
  const Vr partial = vr(inst_->temps()[0]);
  a_.dup(Size::x, kFloatScratch, vr(input(0)), 1);
  a_.vector(opcode, lane, partial, vr(input(0)), kFloatScratch);
  if (lane == Size::w) {
    a_.dup(Size::w, kFloatScratch, partial, 1);
    a_.vector(opcode, lane, partial, partial, kFloatScratch);
  }
  a_.fmov(lane, gpr(result()), partial);
}

}  // namespace hexart::compiler::arm64
