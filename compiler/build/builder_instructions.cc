// MethodBuilder: registers, arithmetic, and the choice of what builds each instruction.
#include "compiler/build/method_builder.h"
#include "libdexfile/base/check.h"

namespace hexart::compiler {
namespace {

using dex::Opcode;

Type type_of(dex::Operand operand) {
  switch (operand) {
    case dex::Operand::i64: return Type::I64;
    case dex::Operand::f32: return Type::F32;
    case dex::Operand::f64: return Type::F64;
    default: return Type::I32;
  }
}

// In the order of each of dex's families of binary operations.
constexpr Op kBinaryOps[] = {Op::Add, Op::Sub, Op::Mul, Op::Div, Op::Rem, Op::And,
                             Op::Or,  Op::Xor, Op::Shl, Op::Shr, Op::UShr};

Op binary_op(Opcode opcode) {
  for (const Opcode family : {Opcode::AddIntLit, Opcode::AddDouble, Opcode::AddFloat, Opcode::AddLong}) {
    if (opcode >= family) return kBinaryOps[opcode - family];
  }
  return kBinaryOps[opcode - Opcode::AddInt];
}

}  // namespace

// Constants have no type until they are used, and neither has a phi of nothing but constants.
Node* MethodBuilder::coerce(Builder& b, Node* value, Type type) {
  if (value->type() == type) return value;
  if (type == Type::Ref) return graph_.null();
  if (value->is_constant() || value->type() == Type::Ref)
    return graph_.constant(type, value->is_constant() ? value->imm() : 0);
  return b.bitcast(type, value);
}

void MethodBuilder::set(uint32_t reg, Node* value) {
  registers_[reg] = value;
  if (byte_size(value->type()) == 8) registers_[reg + 1] = nullptr;
}

// Lets the registers that hold `value` profit from what is now known about it.
Node* MethodBuilder::rename(Node* value, Node* refined) {
  for (uint32_t reg = 0; reg < register_count_; ++reg) {
    if (registers_[reg] == value) registers_[reg] = refined;
  }
  return refined;
}

Node* MethodBuilder::arithmetic(Op op, Node* a, Node* b) {
  if ((op == Op::Div || op == Op::Rem) && is_integer(a->type())) {
    b = check(compare(Cond::ne, b, graph_.constant(b->type(), 0)), Reason::zero_divisor, b, {},
              RuntimeCall::throw_divide_by_zero, {});
  }
  return fold(b_.binary(op, a, b));
}

void MethodBuilder::build_arithmetic(const Instruction& instruction) {
  const Opcode opcode = instruction.opcode;
  const dex::OpcodeInfo& info = instruction.info();
  Node* operand = get(instruction.b, type_of(info.b));
  Node* result = nullptr;
  if (info.has_literal()) {
    Node* literal = b_.i32(static_cast<int32_t>(instruction.literal));
    if (opcode == Opcode::RsubIntLit) std::swap(operand, literal);
    result = arithmetic(binary_op(opcode), operand, literal);
  } else if (opcode >= Opcode::AddInt) {
    result = arithmetic(binary_op(opcode), operand, get(instruction.c, type_of(info.c)));
  } else if (opcode >= Opcode::IntToByte) {
    constexpr MemoryType kNarrowed[] = {MemoryType::I8, MemoryType::U16, MemoryType::I16};
    result = fold(b_.narrow(kNarrowed[opcode - Opcode::IntToByte], operand));
  } else if (opcode >= Opcode::IntToLong) {
    result = fold(b_.convert(type_of(info.a), operand));
  } else if (opcode >= Opcode::NegInt) {
    result = fold(b_.unary(opcode == Opcode::NotInt || opcode == Opcode::NotLong ? Op::Not : Op::Neg, operand));
  } else {
    state_before();  // For the branch that follows.
    const bool nan_is_greater = opcode == Opcode::CmpgFloat || opcode == Opcode::CmpgDouble;
    Node* other = get(instruction.c, type_of(info.c));
    result = fold(b_.emit(Op::CompareThreeWay, {operand, other}, {.imm = nan_is_greater ? 1 : -1}));
  }
  set(instruction.a, result);
}

void MethodBuilder::build_instruction(const Instruction& instruction) {
  const Opcode opcode = instruction.opcode;
  switch (opcode) {
    case Opcode::Nop: return;
    case Opcode::Move... Opcode::MoveObject: return set(instruction.a, registers_[instruction.b]);
    case Opcode::MoveResult... Opcode::MoveException: return set(instruction.a, carried());
    case Opcode::ReturnVoid... Opcode::ReturnObject: return build_return(instruction);
    case Opcode::Const: return set(instruction.a, graph_.constant(Type::I32, instruction.literal));
    case Opcode::ConstWide: return set(instruction.a, graph_.i64(instruction.literal));
    case Opcode::ConstString... Opcode::ConstMethodType:
    case Opcode::ConstDynamic... Opcode::ConstDynamicObject: return build_constant(instruction);
    case Opcode::MonitorEnter: {
      Node* object = null_check(get_object(instruction.a));
      b_.emit(Op::MonitorEnter, {object}, {}, state_after());
      return;
    }
    case Opcode::MonitorExit:  // Locks are balanced, so this cannot fail.
      b_.emit(Op::MonitorExit, {get_object(instruction.a)});
      return;
    case Opcode::CheckCast:
    case Opcode::InstanceOf: return build_type_test(instruction);
    case Opcode::ArrayLength: return set(instruction.a, length_of(null_check(get_object(instruction.b))));
    case Opcode::NewInstance: return build_new_instance(instruction);
    case Opcode::NewArray:
    case Opcode::FilledNewArray:
    case Opcode::MultiNewArray: return build_new_array(instruction);
    case Opcode::FillArrayData: return build_fill_array_data(instruction);
    case Opcode::Throw: {
      Node* exception = null_check(get_object(instruction.a));
      return environment_.is_debugged() ? raise(RuntimeCall::throw_object, {exception}) : dispatch_exception(exception);
    }
    case Opcode::Goto: return take_edge(flow_block().successors[0]);
    case Opcode::PackedSwitch:
    case Opcode::SparseSwitch: return build_switch(instruction);
    case Opcode::IfEq... Opcode::IfLez: return build_if(instruction);
    case Opcode::Aget... Opcode::AputShort:
    case Opcode::AgetByteOrBoolean:
    case Opcode::AputByteOrBoolean: return build_array_access(instruction, !instruction.info().defines_a());
    case Opcode::Iget... Opcode::SputShort:
      return build_field_access(instruction, {opcode >= Opcode::Sget, !instruction.info().defines_a()});
    case Opcode::InvokeVirtual... Opcode::InvokeCustom:
    case Opcode::InvokeSpecial:
    case Opcode::InvokePolymorphicStatic: return build_invoke(instruction);
    case Opcode::CmplFloat... Opcode::CmpLong:
    case Opcode::NegInt... Opcode::UshrIntLit: return build_arithmetic(instruction);
  }
  HEXART_UNREACHABLE();
}

}  // namespace hexart::compiler
