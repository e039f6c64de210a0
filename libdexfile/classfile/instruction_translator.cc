#include "libdexfile/classfile/instruction_translator.h"

#include <algorithm>
#include <bit>

#include "libdexfile/classfile/constant_pool.h"

namespace hexart::dex {
namespace {

constexpr uint32_t kJava5 = 49;
constexpr size_t kMaxDimensions = 255;

// By the offset of an array load or store in its family.
constexpr std::string_view kElementTypes = "IJFDLBCS";

char detail_of(std::string_view descriptor) {
  if (descriptor[0] == '[') return descriptor[1];
  return descriptor[0] == 'L' ? '\0' : descriptor[0];
}

ValueKind operand_kind(Operand operand) { return is_wide(operand) ? ValueKind::wide : ValueKind::narrow; }

// The JVM orders its arithmetic by operation and then by type, and dex the other way round.
Opcode arithmetic_opcode(int opcode) {
  constexpr Opcode kAdd[] = {Opcode::AddInt, Opcode::AddLong, Opcode::AddFloat, Opcode::AddDouble};
  if (opcode <= jvm::kDrem) return kAdd[(opcode - jvm::kIadd) % 4] + (opcode - jvm::kIadd) / 4;
  const Opcode first = opcode < jvm::kIand ? Opcode::ShlInt : Opcode::AndInt;
  const int offset = opcode - (opcode < jvm::kIand ? jvm::kIshl : jvm::kIand);
  return first + offset / 2 + offset % 2 * (Opcode::AddLong - Opcode::AddInt);
}

uint32_t element_size(char type) {
  if (type == 'Z' || type == 'B') return 1;
  return type == 'C' || type == 'S' ? 2 : 4 * register_width(type);
}

}  // namespace

FrameLayout::FrameLayout(const JvmCode& code, const JvmMethodShape& shape, uint32_t in_count)
    : in_count(in_count),
      // A swap needs a slot to spare, and a handler one for its exception.
      stack_size(std::max<uint32_t>(code.max_stack + (shape.has_swap ? 1 : 0), shape.catches.empty() ? 0 : 1)),
      locals_in_place(shape.straddles_arguments ? 0 : in_count),
      first_in(stack_size + code.max_locals - locals_in_place) {}

InstructionTranslator::InstructionTranslator(const JvmMethod& method, const JvmMethodShape& shape,
                                             const FrameLayout& frame, CodeAssembler& assembler, OperandStack& stack)
    : method_(method),
      pool_(method.pool),
      shape_(shape),
      frame_(frame),
      assembler_(assembler),
      stack_(stack),
      local_details_(method.code.max_locals) {}

void InstructionTranslator::translate_entry() {
  uint32_t local = 0;
  const auto receive = [&](std::string_view type) {
    if (frame_.locals_in_place == 0) {
      assembler_.emit(value_opcode(Opcode::Move, type[0]), frame_.register_of(local), frame_.first_in + local);
    }
    if (type[0] == '[') note_definition(local, detail_of(type));
    local += register_width(type[0]);
  };
  if (!method_.definition.is_static()) receive("L");
  for (const std::string_view parameter : Parameters(method_.definition.descriptor)) receive(parameter);
}

size_t InstructionTranslator::translate(std::span<const JvmInstruction> rest, bool has_handlers) {
  using namespace jvm;
  using Op = dex::Opcode;
  const JvmInstruction& instruction = rest[0];
  const int opcode = instruction.opcode;
  const uint32_t index = instruction.index;
  switch (opcode) {
    case kAconstNull: stack_.push_constant(ValueKind::ref, 0); break;
    case kSipush:
    case kFconst0 ... kFconst2:
      stack_.push_constant(ValueKind::narrow, *constant_of(instruction, ValueKind::narrow));
      break;
    case kLconst0 ... kLconst1:
    case kDconst0 ... kDconst1:
      stack_.push_constant(ValueKind::wide, *constant_of(instruction, ValueKind::wide));
      break;
    case kLdc:
    case kLdc2W: load_constant(instruction); break;

    case kIload ... kAload:
      stack_.push_register(kind_of(instruction.local_type()), frame_.register_of(index),
                           opcode == kAload ? local_details_[index] : '\0');
      break;
    case kIstore ... kAstore: store_local(instruction); break;
    case kIinc:
      stack_.release(frame_.register_of(index), 1);
      assembler_.emit_literal(Op::AddIntLit, frame_.register_of(index), frame_.register_of(index), instruction.value);
      break;
    case kIaload ... kSaload: load_element(kElementTypes[opcode - kIaload]); break;
    case kIastore ... kSastore: store_element(kElementTypes[opcode - kIastore]); break;

    case kPop ... kPop2: stack_.drop(opcode - kPop + 1); break;
    case kDup ... kDup2X2: stack_.duplicate((opcode - kDup) / 3 + 1, (opcode - kDup) % 3); break;
    case kSwap:
      stack_.duplicate(1, 1);
      stack_.drop(1);
      break;

    case kIadd ... kDrem:
    case kIshl ... kLxor: binary(arithmetic_opcode(opcode)); break;
    case kIneg ... kDneg: unary(opcode == kDneg ? Op::NegDouble : Op::NegInt + 2 * (opcode - kIneg)); break;
    case kI2l ... kI2s: unary(Op::IntToLong + (opcode - kI2l), opcode >= kI2s - 2 ? "SCB"[kI2s - opcode] : '\0'); break;
    case kLcmp: binary(Op::CmpLong); break;
    case kFcmpl ... kDcmpg: binary(Op::CmplFloat + (opcode - kFcmpl)); break;

    case kIreturn ... kAreturn: return_value(kElementTypes[opcode - kIreturn]); break;
    case jvm::kReturn: assembler_.emit(Op::ReturnVoid); break;
    case kAthrow: assembler_.emit(Op::Throw, stack_.pop_register(ValueKind::ref)); break;
    case kMonitorenter:
    case kMonitorexit:
      assembler_.emit(Op::MonitorEnter + (opcode - kMonitorenter), stack_.pop_register(ValueKind::ref));
      break;

    case kGetstatic ... kPutfield: access_field(instruction); break;
    case kInvokevirtual ... kInvokedynamic: return invoke(rest);
    case kNew:
      if (expect(index, Tag::type)) push_typed_result(Op::NewInstance, index, "L");
      break;
    case kNewarray: return new_primitive_array(rest);
    case kAnewarray: new_reference_array(index); break;
    case kMultianewarray: new_multi_array(instruction); break;
    case kArraylength: {
      const uint32_t array = stack_.pop_register(ValueKind::ref);
      assembler_.emit(Op::ArrayLength, stack_.push_result(ValueKind::narrow), array);
      break;
    }
    case kCheckcast: return check_cast(rest, has_handlers);
    case kInstanceof:
      if (expect(index, Tag::type)) push_typed_result(Op::InstanceOf, index, "Z", stack_.pop_register(ValueKind::ref));
      break;
    default: break;
  }
  return 1;
}

bool InstructionTranslator::expect(uint32_t index, Tag tag) {
  if (pool_.tag(index) != tag) stack_.fail("wrong kind of constant");
  return stack_.error() == nullptr;
}

// Valid code reads a local only after defining it, so a single definition tells what every load gets.
void InstructionTranslator::note_definition(uint32_t local, char detail) {
  if (shape_.definition_counts[local] == 1) local_details_[local] = detail;
}

void InstructionTranslator::push_typed_result(Opcode opcode, uint32_t index, std::string_view descriptor, uint32_t b) {
  assembler_.emit_indexed(opcode, index, stack_.push_result(kind_of(descriptor[0]), detail_of(descriptor)), b);
}

// The JVM narrows an int that is returned as a smaller type, or stored as a boolean.
uint32_t InstructionTranslator::load_narrowed(const StackValue& value, char type) {
  const size_t position = std::string_view("BCSZ").find(type);
  const bool is_small_already = value.is_constant ? value.bits == (value.bits & 1) : value.detail == type;
  if (position == std::string_view::npos || method_.trust == Trust::trusted || is_small_already) {
    return stack_.load(value);
  }
  if (type == 'Z') {
    assembler_.emit_literal(Opcode::AndIntLit, value.home, stack_.load(value), 1);
  } else {
    assembler_.emit(Opcode::IntToByte + static_cast<int>(position), value.home, stack_.load(value));
  }
  return value.home;
}

// The bits of the number that the instruction pushes, if it is of that kind.
std::optional<int64_t> InstructionTranslator::constant_of(const JvmInstruction& instruction, ValueKind kind) const {
  const int opcode = instruction.opcode;
  const Tag tag = opcode == jvm::kLdc || opcode == jvm::kLdc2W ? pool_.tag(instruction.index) : Tag::none;
  if (kind == ValueKind::narrow) {
    if (opcode == jvm::kSipush) return instruction.value;
    if (opcode >= jvm::kFconst0 && opcode <= jvm::kFconst2) {
      return std::bit_cast<int32_t>(static_cast<float>(opcode - jvm::kFconst0));
    }
    if (opcode != jvm::kLdc || (tag != Tag::i32 && tag != Tag::f32)) return std::nullopt;
    return static_cast<int32_t>(pool_.loadable(instruction.index)->bits);
  }
  if (opcode == jvm::kLconst0 || opcode == jvm::kLconst1) return opcode - jvm::kLconst0;
  if (opcode == jvm::kDconst0 || opcode == jvm::kDconst1) {
    return std::bit_cast<int64_t>(static_cast<double>(opcode - jvm::kDconst0));
  }
  if (opcode != jvm::kLdc2W || (tag != Tag::i64 && tag != Tag::f64)) return std::nullopt;
  return pool_.loadable(instruction.index)->bits;
}

void InstructionTranslator::load_constant(const JvmInstruction& instruction) {
  const bool is_wide = instruction.opcode == jvm::kLdc2W;
  const ValueKind kind = is_wide ? ValueKind::wide : ValueKind::narrow;
  if (const std::optional<int64_t> bits = constant_of(instruction, kind)) return stack_.push_constant(kind, *bits);

  const Tag tag = pool_.tag(instruction.index);
  const std::string_view type = tag == Tag::dynamic ? pool_.descriptor_of(instruction.index) : "L";
  const auto load = [&](Opcode opcode) { push_typed_result(opcode, pool_.loadable(instruction.index)->index(), type); };
  if (is_wide == is_wide_type(type[0])) {
    if (tag == Tag::string) return load(Opcode::ConstString);
    if (tag == Tag::type && method_.version >= kJava5) return load(Opcode::ConstClass);
    if (tag == Tag::method_type) return load(Opcode::ConstMethodType);
    if (tag == Tag::method_handle) return load(Opcode::ConstMethodHandle);
    if (tag == Tag::dynamic) return load(value_opcode(Opcode::ConstDynamic, type[0]));
  }
  stack_.fail("wrong kind of constant");
}

void InstructionTranslator::store_local(const JvmInstruction& instruction) {
  if (instruction.opcode == jvm::kAstore && !stack_.values().empty()) {
    note_definition(instruction.index, stack_.values().back().detail);
  }
  stack_.pop_into_local(kind_of(instruction.local_type()), frame_.register_of(instruction.index));
}

void InstructionTranslator::load_element(char type) {
  const uint32_t index = stack_.pop_register(ValueKind::narrow);
  const StackValue array = stack_.pop(ValueKind::ref);
  if (type == 'B' && array.detail == 'Z') type = 'Z';
  const Opcode opcode =
      type == 'B' && array.detail != 'B' ? Opcode::AgetByteOrBoolean : access_opcode(Opcode::Aget, type);
  const uint32_t array_register = stack_.load(array);
  assembler_.emit(opcode, stack_.push_result(kind_of(type), type == 'L' ? '\0' : type), array_register, index);
}

void InstructionTranslator::store_element(char type) {
  const StackValue value = stack_.pop(kind_of(type));
  const uint32_t index = stack_.pop_register(ValueKind::narrow);
  const StackValue array = stack_.pop(ValueKind::ref);
  if (type == 'B' && array.detail == 'Z') type = 'Z';
  const Opcode opcode =
      type == 'B' && array.detail != 'B' ? Opcode::AputByteOrBoolean : access_opcode(Opcode::Aput, type);
  const uint32_t source = type == 'Z' ? load_narrowed(value, type) : stack_.load(value);
  assembler_.emit(opcode, source, stack_.load(array), index);
}

void InstructionTranslator::unary(Opcode opcode, char detail) {
  const OpcodeInfo& info = info_of(opcode);
  const StackValue value = stack_.pop(operand_kind(info.b));
  if (opcode == Opcode::IntToLong && value.is_constant) return stack_.push_constant(ValueKind::wide, value.bits);
  const uint32_t source = stack_.load(value);
  assembler_.emit(opcode, stack_.push_result(operand_kind(info.a), detail), source);
}

void InstructionTranslator::binary(Opcode opcode) {
  const OpcodeInfo& info = info_of(opcode);
  const StackValue right = stack_.pop(operand_kind(info.c));
  const StackValue left = stack_.pop(operand_kind(info.b));
  const auto with_literal = [&](Opcode operation, const StackValue& operand, int64_t literal) {
    const uint32_t source = stack_.load(operand);
    assembler_.emit_literal(Opcode::AddIntLit + (operation - Opcode::AddInt), stack_.push_result(ValueKind::narrow),
                            source, static_cast<int32_t>(literal));
  };
  if (is_between(opcode, Opcode::AddInt, Opcode::UshrInt)) {
    if (right.is_constant && opcode == Opcode::SubInt) return with_literal(Opcode::AddInt, left, -right.bits);
    if (right.is_constant) return with_literal(opcode, left, right.bits);
    // These commute, but for subtraction, whose literal form is the reverse one.
    if (left.is_constant && (opcode <= Opcode::MulInt || is_between(opcode, Opcode::AndInt, Opcode::XorInt))) {
      return with_literal(opcode, right, left.bits);
    }
  }
  const uint32_t b = stack_.load(left);
  const uint32_t c = stack_.load(right);
  assembler_.emit(opcode, stack_.push_result(operand_kind(info.a)), b, c);
}

void InstructionTranslator::return_value(char type) {
  const StackValue value = stack_.pop(kind_of(type));
  const char declared = type == 'I' ? return_type(method_.definition.descriptor)[0] : type;
  assembler_.emit(value_opcode(Opcode::Return, type), load_narrowed(value, declared));
}

void InstructionTranslator::access_field(const JvmInstruction& instruction) {
  if (!expect(instruction.index, Tag::field)) return;
  const std::string_view descriptor = pool_.descriptor_of(instruction.index);
  const char type = descriptor[0];
  const bool is_static = instruction.opcode <= jvm::kPutstatic;
  const auto pop_object = [&] { return is_static ? 0 : stack_.pop_register(ValueKind::ref); };
  if (instruction.opcode == jvm::kGetstatic || instruction.opcode == jvm::kGetfield) {
    const Opcode opcode = access_opcode(is_static ? Opcode::Sget : Opcode::Iget, type);
    return push_typed_result(opcode, instruction.index, descriptor, pop_object());
  }
  const StackValue value = stack_.pop(kind_of(type));
  const uint32_t source = type == 'Z' ? load_narrowed(value, type) : stack_.load(value);
  assembler_.emit_indexed(access_opcode(is_static ? Opcode::Sput : Opcode::Iput, type), instruction.index, source,
                          pop_object());
}

size_t InstructionTranslator::invoke(std::span<const JvmInstruction> rest) {
  const JvmInstruction& instruction = rest[0];
  const bool is_dynamic = instruction.opcode == jvm::kInvokedynamic;
  std::optional<uint32_t> index;
  if (is_dynamic) {
    index = pool_.call_site_at(&method_.code.bytecode[instruction.pc]);
  } else if (pool_.has(IndexKind::method, instruction.index)) {
    index = instruction.index;
  }
  if (!index) {
    stack_.fail("wrong kind of constant");
    return 1;
  }
  const Opcode opcode = is_dynamic ? Opcode::InvokeCustom : invoke_opcode(instruction, pool_.method(*index));
  const std::string_view descriptor = pool_.descriptor_of(instruction.index);
  pop_arguments(descriptor, info_of(opcode).has_receiver());
  if (arguments_.size() > UINT8_MAX ||
      (opcode == Opcode::InvokeInterface && arguments_.size() != static_cast<size_t>(instruction.value))) {
    stack_.fail("wrong number of arguments");
  }
  assembler_.emit_call(opcode, *index, arguments_, info_of(opcode).has_proto() ? pool_.proto_of(*index) : 0);
  return 1 + take_result(return_type(descriptor), rest.subspan(1));
}

Opcode InstructionTranslator::invoke_opcode(const JvmInstruction& instruction, const MethodRef& method) {
  const int opcode = instruction.opcode;
  // In a file of any version, since the JDK's reflection accessors claim to be older than static interface methods.
  const bool may_be_either = opcode == jvm::kInvokespecial || opcode == jvm::kInvokestatic;
  if (!may_be_either && (method.owner_kind == OwnerKind::interface) != (opcode == jvm::kInvokeinterface)) {
    stack_.fail("wrong kind of constant");
  }
  if (opcode == jvm::kInvokespecial) return method.name == "<init>" ? Opcode::InvokeDirect : Opcode::InvokeSpecial;
  if (method.name[0] == '<') stack_.fail("illegal call to an initializer");
  if (opcode == jvm::kInvokeinterface) return Opcode::InvokeInterface;
  const bool is_polymorphic = is_signature_polymorphic(pool_.class_name(method.owner), method.name);
  if (opcode == jvm::kInvokestatic) {
    return is_polymorphic && method.name.starts_with("linkTo") ? Opcode::InvokePolymorphicStatic : Opcode::InvokeStatic;
  }
  return is_polymorphic ? Opcode::InvokePolymorphic : Opcode::InvokeVirtual;
}

void InstructionTranslator::pop_arguments(std::string_view descriptor, bool has_receiver) {
  argument_kinds_.assign(has_receiver ? 1 : 0, ValueKind::ref);
  for (const std::string_view parameter : Parameters(descriptor)) argument_kinds_.push_back(kind_of(parameter[0]));
  arguments_.clear();
  for (size_t i = argument_kinds_.size(); i-- > 0;) {
    const auto reg = static_cast<uint16_t>(stack_.pop_register(argument_kinds_[i]));
    if (argument_kinds_[i] == ValueKind::wide) arguments_.push_back(reg + 1);
    arguments_.push_back(reg);
  }
  std::reverse(arguments_.begin(), arguments_.end());
}

// Returns how many of the following instructions it has dealt with.
size_t InstructionTranslator::take_result(std::string_view type, std::span<const JvmInstruction> following) {
  if (type[0] == 'V') return 0;
  if (!following.empty() && following[0].opcode == (is_wide_type(type[0]) ? jvm::kPop2 : jvm::kPop)) return 1;
  assembler_.emit(value_opcode(Opcode::MoveResult, type[0]), stack_.push_result(kind_of(type[0]), detail_of(type)));
  return 0;
}

size_t InstructionTranslator::new_primitive_array(std::span<const JvmInstruction> rest) {
  const StackValue length = stack_.pop(ValueKind::narrow);
  if (rest[0].index - ConstantPool::kFirstArrayCode >= ConstantPool::kArrayCodeCount) stack_.fail("illegal array type");
  if (stack_.error() != nullptr) return 1;
  const uint32_t type = pool_.primitive_array(rest[0].index);
  const std::string_view descriptor = pool_.type(type).name;
  push_typed_result(Opcode::NewArray, type, descriptor, stack_.load(length));
  return 1 + (length.is_constant ? fill_array(length.home, descriptor[1], length.bits, rest.subspan(1)) : 0);
}

// Turns an array initializer, where each element is `dup; index; constant; store`, into one fill-array-data.
size_t InstructionTranslator::fill_array(uint32_t array, char type, int64_t length,
                                         std::span<const JvmInstruction> following) {
  constexpr size_t kStep = 4;
  const size_t store = jvm::kIastore + kElementTypes.find(type == 'Z' ? 'B' : type);
  std::vector<uint8_t> bytes;
  size_t count = 0;
  for (; static_cast<int64_t>(count) < length && following.size() >= kStep; ++count) {
    const std::optional<int64_t> bits = constant_of(following[2], kind_of(type));
    if (following[0].opcode != jvm::kDup ||
        constant_of(following[1], ValueKind::narrow) != static_cast<int64_t>(count) || !bits ||
        following[3].opcode != store) {
      break;
    }
    const int64_t element = type == 'Z' ? *bits & 1 : *bits;
    for (uint32_t i = 0; i < element_size(type); ++i) bytes.push_back(static_cast<uint8_t>(element >> (8 * i)));
    following = following.subspan(kStep);
  }
  if (count > 0) assembler_.emit_fill_array_data(array, element_size(type), bytes);
  return count * kStep;
}

void InstructionTranslator::new_reference_array(uint32_t element_class) {
  if (!expect(element_class, Tag::type)) return;
  if (pool_.class_name(element_class).find_first_not_of('[') >= kMaxDimensions) stack_.fail("too many dimensions");
  push_typed_result(Opcode::NewArray, pool_.array_of(element_class), "L", stack_.pop_register(ValueKind::narrow));
}

void InstructionTranslator::new_multi_array(const JvmInstruction& instruction) {
  if (!expect(instruction.index, Tag::type)) return;
  const auto dimensions = static_cast<size_t>(instruction.value);
  if (dimensions == 0 || pool_.class_name(instruction.index).find_first_not_of('[') < dimensions) {
    return stack_.fail("illegal number of dimensions");
  }
  arguments_.resize(dimensions);
  for (size_t i = dimensions; i-- > 0;) arguments_[i] = static_cast<uint16_t>(stack_.pop_register(ValueKind::narrow));
  assembler_.emit_call(Opcode::MultiNewArray, instruction.index, arguments_);
  take_result("L", {});
}

// To the verifier, check-cast changes the type of its register, so that register must hold no other value.
size_t InstructionTranslator::check_cast(std::span<const JvmInstruction> rest, bool has_handlers) {
  const uint32_t type = rest[0].index;
  const StackValue value = stack_.pop(ValueKind::ref);
  if (!expect(type, Tag::type)) return 1;
  const std::string_view name = pool_.class_name(type);
  const uint32_t source = stack_.load(value);
  stack_.push_register(ValueKind::ref, source, name[0] == '[' ? detail_of(name) : '\0');

  // If no handler can see the local, a store that follows may come first.
  const bool is_shared = source != value.home && method_.trust != Trust::trusted;
  if (rest.size() > 1 && rest[1].opcode == jvm::kAstore && !has_handlers &&
      !(is_shared && source < frame_.stack_size)) {
    store_local(rest[1]);
    assembler_.emit_indexed(Opcode::CheckCast, type, frame_.register_of(rest[1].index));
    return 2;
  }
  assembler_.emit_indexed(Opcode::CheckCast, type, is_shared ? stack_.settle_top() : source);
  return 1;
}

}  // namespace hexart::dex
