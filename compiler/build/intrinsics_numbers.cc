// Intrinsics for arithmetic, boxing and clocks: each is a few operations of the IR or one call of C.
#include "compiler/build/intrinsics.h"
#include "compiler/target/target.h"
#include "runtime/jdk/math.h"

namespace hexart::compiler {
namespace {

template <Op kOp>
IntrinsicResult operation(const IntrinsicCall& call) {
  return call.fold(call.b.emit(kOp, call.arguments));
}

template <Op kOp, Rounding kRounding = Rounding{}>
IntrinsicResult if_supported(const IntrinsicCall& call) {
  if (!call.method.compilation().target.supports(kOp, call[0]->type())) return std::nullopt;
  return call.fold(call.b.emit(kOp, call.arguments, {.kind = static_cast<uint8_t>(kRounding)}));
}

IntrinsicResult same_bits(const IntrinsicCall& call) {
  return call.fold(call.b.bitcast(type_of(call.callee->result_type()), call[0]));
}

template <Op kOp>
IntrinsicResult unsigned_division(const IntrinsicCall& call) {
  if (!call.may_guard()) return std::nullopt;
  return call.fold(
      call.b.binary(kOp, call[0], call.require(Cond::ne, call[1], call.b.graph().constant(call[1]->type(), 0))));
}

IntrinsicResult check_index(const IntrinsicCall& call) {
  if (!call.may_guard()) return std::nullopt;
  call.require(Cond::ge, call[1], call.b.graph().constant(call[1]->type(), 0));
  return call.require(Cond::ult, call[0], call[1]);
}

// The JDK would divide to find out whether the product fits.
IntrinsicResult multiply_exactly(const IntrinsicCall& call) {
  if (!call.may_guard()) return std::nullopt;
  Builder& b = call.b;
  Node* product = call.fold(b.binary(Op::Mul, call[0], call[1]));
  call.require(Cond::eq, call.fold(b.binary(Op::MulHigh, call[0], call[1])),
               call.fold(b.binary_imm(Op::Shr, product, 63)));
  return product;
}

// BigInteger's methods make a new array unless they are given one that is long enough.
Node* room_for_product(const IntrinsicCall& call, Node* given, Node* length) {
  Builder& b = call.b;
  length = call.require(Cond::ge, length, b.i32(0));
  Join room;
  if (!given->is_null()) {
    const Label too_short = b.new_label();
    b.jump_if(b.compare(Cond::eq, given, b.null()), too_short);
    b.jump_if(b.compare(Cond::lt, call.method.length_of(b.pi(given, {.non_null = true})), length), too_short);
    room.add(b, given);
    b.bind(too_short);
  }
  Node* klass = call.method.class_constant(call.environment.find_boot_class("[I"));
  room.add(b, call.method.new_array(klass, MemoryType::I32, length));
  return room.finish(b);
}

IntrinsicResult multiply_ints(const IntrinsicCall& call) {
  if (!call.may_guard()) return std::nullopt;
  Node* product = room_for_product(call, call[4], call.fold(call.b.add(call[1], call[3])));
  call.require_leaf(LeafFunction::multiply_ints, {call[0], call[1], call[2], call[3], product});
  return product;
}

IntrinsicResult square_ints(const IntrinsicCall& call) {
  if (!call.may_guard()) return std::nullopt;
  call.require_leaf(LeafFunction::multiply_ints, {call[0], call[1], call[0], call[1], call[2]});
  return call[2];
}

// A square lacks the second factor.
IntrinsicResult multiply_montgomery(const IntrinsicCall& call) {
  if (!call.may_guard()) return std::nullopt;
  const auto rest = call.arguments.last(5);
  call.require_leaf(LeafFunction::multiply_montgomery, {call[0], rest[0], rest[1], rest[2], rest[3], rest[4]});
  return rest[4];
}

IntrinsicResult math_function(const IntrinsicCall& call) {
  const std::optional<MathFunction> function = math_function_of(*call.callee);
  if (!function) return std::nullopt;
  if (call.callee->name->view() == "pow" && call[1] == call.b.graph().f64(2))
    return call.b.binary(Op::Mul, call[0], call[0]);
  return call_leaf(call.b, LeafFunction::math_function,
                   {call[0], call.arguments.back(), call.b.i32(static_cast<int32_t>(*function))}, kPure);
}

// The cache is the holder's nested class of that name, whose first box holds `lowest`.
IntrinsicResult box(const IntrinsicCall& call, std::string_view cache_name, int64_t lowest) {
  Environment& environment = call.environment;
  const Class* cache_class = environment.find_boot_class(cache_name);
  const Field* value = call.callee->holder->declared_field("value");
  if (cache_class == nullptr || environment.init_state(cache_class) != InitState::done ||
      value->offset != kBoxValueOffset) {
    return std::nullopt;
  }
  const Field* cache = cache_class->declared_field("cache");
  Node* shared = call.method.load_field(cache, call.b.meta(environment.static_address(cache)));
  Node* result =
      call.method.allocate(Op::Box, {call[0], shared},
                           {.imm = lowest, .alias = environment.name(value), .memory = memory_type_of(value->type)});
  result->set_fact({environment.name(call.callee->holder.get()), true, true});
  return result;
}

IntrinsicResult box_int(const IntrinsicCall& call) { return box(call, "java/lang/Integer$IntegerCache", INT8_MIN); }
IntrinsicResult box_long(const IntrinsicCall& call) { return box(call, "java/lang/Long$LongCache", INT8_MIN); }
IntrinsicResult box_char(const IntrinsicCall& call) { return box(call, "java/lang/Character$CharacterCache", 0); }

template <LeafFunction kLeaf>
IntrinsicResult read_clock(const IntrinsicCall& call) {
  return call_leaf(call.b, kLeaf, {});
}

constexpr Intrinsic kIntrinsics[] = {
    {"java/lang/Math", "abs", "", operation<Op::Abs>},
    {"java/lang/Math", "min", "", operation<Op::Min>},
    {"java/lang/Math", "max", "", operation<Op::Max>},
    {"java/lang/Math", "sqrt", "", operation<Op::Sqrt>},
    {"java/lang/StrictMath", "sqrt", "", operation<Op::Sqrt>},
    {"java/lang/Math", "multiplyHigh", "", operation<Op::MulHigh>},
    {"java/lang/Math", "multiplyExact", "(JJ)J", multiply_exactly},
    {"java/lang/Math", "fma", "", if_supported<Op::Fma>},
    {"java/lang/Math", "floor", "", if_supported<Op::Round, Rounding::down>},
    {"java/lang/Math", "ceil", "", if_supported<Op::Round, Rounding::up>},
    {"java/lang/Math", "rint", "", if_supported<Op::Round, Rounding::nearest_even>},
    {"java/lang/Math", "", "", math_function},
    {"java/lang/StrictMath", "", "", math_function},
    {"java/lang/System", "nanoTime", "", read_clock<LeafFunction::nano_time>},
    {"java/lang/System", "currentTimeMillis", "", read_clock<LeafFunction::time_millis>},
    {"java/lang/Integer", "valueOf", "(I)Ljava/lang/Integer;", box_int},
    {"java/lang/Long", "valueOf", "(J)Ljava/lang/Long;", box_long},
    {"java/lang/Character", "valueOf", "", box_char},
    {"java/lang/Integer", "bitCount", "", if_supported<Op::PopCount>},
    {"java/lang/Integer", "numberOfLeadingZeros", "", operation<Op::LeadingZeros>},
    {"java/lang/Integer", "numberOfTrailingZeros", "", operation<Op::TrailingZeros>},
    {"java/lang/Integer", "reverseBytes", "", operation<Op::ByteSwap>},
    {"java/lang/Integer", "rotateLeft", "", operation<Op::RotateLeft>},
    {"java/lang/Integer", "rotateRight", "", operation<Op::RotateRight>},
    {"java/lang/Integer", "divideUnsigned", "", unsigned_division<Op::UDiv>},
    {"java/lang/Integer", "remainderUnsigned", "", unsigned_division<Op::URem>},
    {"java/lang/Long", "bitCount", "", if_supported<Op::PopCount>},
    {"java/lang/Long", "numberOfLeadingZeros", "", operation<Op::LeadingZeros>},
    {"java/lang/Long", "numberOfTrailingZeros", "", operation<Op::TrailingZeros>},
    {"java/lang/Long", "reverseBytes", "", operation<Op::ByteSwap>},
    {"java/lang/Long", "rotateLeft", "", operation<Op::RotateLeft>},
    {"java/lang/Long", "rotateRight", "", operation<Op::RotateRight>},
    {"java/lang/Long", "divideUnsigned", "", unsigned_division<Op::UDiv>},
    {"java/lang/Long", "remainderUnsigned", "", unsigned_division<Op::URem>},
    {"java/lang/Float", "floatToRawIntBits", "", same_bits},
    {"java/lang/Float", "intBitsToFloat", "", same_bits},
    {"java/lang/Double", "doubleToRawLongBits", "", same_bits},
    {"java/lang/Double", "longBitsToDouble", "", same_bits},
    {"java/math/BigInteger", "implMultiplyToLen", "([II[II[I)[I", multiply_ints},
    {"java/math/BigInteger", "implSquareToLen", "([II[II)[I", square_ints},
    {"java/math/BigInteger", "implMontgomeryMultiply", "([I[I[IIJ[I)[I", multiply_montgomery},
    {"java/math/BigInteger", "implMontgomerySquare", "([I[IIJ[I)[I", multiply_montgomery},
    {"jdk/internal/util/Preconditions", "checkIndex", "", check_index},
};

}  // namespace

std::span<const Intrinsic> number_intrinsics() { return kIntrinsics; }

}  // namespace hexart::compiler
