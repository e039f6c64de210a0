// LLVM leaves undefined some cases that the IR defines: long shifts, and MIN / -1. Those are spelled out.
#include "compiler/portable/arithmetic.h"

#include <array>

namespace hexart::compiler::portable {
namespace {

class Arithmetic {
 public:
  Arithmetic(IrText& ir, const Machine& machine, const Node* node, std::span<Term> inputs)
      : ir_(ir), machine_(machine), node_(node), in_(inputs), type_(llvm_type(node->type(), node->memory())) {
    const bool resizes = node->is(Op::ExtendLanes) || node->is(Op::TruncateLanes);
    const MemoryType lane = resizes ? static_cast<MemoryType>(node->imm()) : node->memory();
    for (size_t i = 0; i < inputs.size(); ++i) {
      const Type type = node->input(i)->type();
      if (is_vector(type)) inputs[i] = ir.cast("bitcast", inputs[i], llvm_type(type, lane));
      if (i == 0) has_floats_ = is_float(is_vector(type) ? value_type(lane) : type);
    }
  }

  Checked<Term> run() {
    switch (const Op op = node_->op()) {
      case Op::Add: return binary(has_floats_ ? "fadd" : "add");
      case Op::Sub: return binary(has_floats_ ? "fsub" : "sub");
      case Op::Mul: return binary(has_floats_ ? "fmul" : "mul");
      case Op::Div: return has_floats_ ? binary("fdiv") : divide(true, false);
      case Op::Rem: return divide(true, true);
      case Op::UDiv: return divide(false, false);
      case Op::URem: return divide(false, true);
      case Op::MulHigh: return multiply_high("sext");
      case Op::UMulHigh: return multiply_high("zext");
      case Op::Neg: return has_floats_ ? ir_.value(type_, "fneg {}", in_[0]) : negate(in_[0]);
      case Op::Abs: return has_floats_ ? call("fabs") : ir_.intrinsic("abs", type_, {in_[0], is_never_poison()});
      case Op::Min: return has_floats_ ? float_extreme(true) : call("smin");
      case Op::Max: return has_floats_ ? float_extreme(false) : call("smax");
      case Op::Sqrt: return call("sqrt");
      case Op::Fma: return call("fma");
      case Op::Round: return call(std::array{"roundeven", "floor", "ceil", "trunc"}[node_->attributes().kind]);

      case Op::And: return binary("and");
      case Op::Or: return binary("or");
      case Op::Xor: return binary("xor");
      case Op::Not: return ir_.binary("sub", negate(in_[0]), in_each_lane(integer("i32", 1)));
      case Op::Shl: return ir_.binary("shl", in_[0], distance());
      case Op::Shr: return ir_.binary("ashr", in_[0], distance());
      case Op::UShr: return ir_.binary("lshr", in_[0], distance());
      case Op::RotateLeft: return ir_.intrinsic("fshl", type_, {in_[0], in_[0], distance()});
      case Op::RotateRight: return ir_.intrinsic("fshr", type_, {in_[0], in_[0], distance()});
      case Op::PopCount: return count("ctpop", {in_[0]});
      case Op::LeadingZeros: return count("ctlz", {in_[0], is_never_poison()});
      case Op::TrailingZeros: return count("cttz", {in_[0], is_never_poison()});
      case Op::ByteSwap: return call("bswap");

      case Op::Narrow: return ir_.unpack(ir_.pack(in_[0], node_->memory()), node_->memory());
      case Op::SignExtend: return cast("sext");
      case Op::ZeroExtend: return cast("zext");
      case Op::Truncate:
      case Op::LowHalf:
      case Op::TruncateLanes: return cast("trunc");
      case Op::IntToFloat: return cast("sitofp");
      case Op::FloatToInt: return call("fptosi.sat");
      case Op::FloatToFloat: return cast(node_->type() == Type::F64 ? "fpext" : "fptrunc");
      case Op::Bitcast: return cast("bitcast");
      case Op::AddressOf: return cast("ptrtoint");
      case Op::ObjectAt: return cast("inttoptr");

      case Op::Pair: return ir_.pair(in_[0], in_[1]);
      case Op::HighHalf: return ir_.high_half(in_[0]);
      case Op::UMulWide: return multiply_wide("zext", type_);

      case Op::Broadcast: return in_each_lane(in_[0]);
      case Op::Reduce: return reduce();
      case Op::LaneIndex: return lane_indices();
      case Op::ExtendLanes: return cast(is_unsigned_lane() ? "zext" : "sext");
      case Op::SelectLanes: return ir_.select(compare(node_->cond()), in_[2], in_[3]);

      case Op::Compare: return truth_of(node_->cond());
      case Op::CompareThreeWay: return compare_three_way();
      case Op::Select: return ir_.select(ir_.is_true(in_[0]), in_[1], in_[2]);
      default: return Error{fmt::format("'{}' has no translation", info(op).name)};
    }
  }

 private:
  static Term is_never_poison() { return {"i1", "false"}; }

  Term binary(std::string_view op) { return ir_.binary(op, in_[0], in_[1]); }
  Term cast(std::string_view op) { return ir_.cast(op, in_[0], type_); }
  Term call(std::string_view name) { return ir_.value(type_, "call {} @llvm.{}({})", type_, name, join(in_)); }
  Term negate(const Term& value) { return ir_.binary("sub", {type_, "zeroinitializer"}, value); }
  Term count(std::string_view name, std::initializer_list<Term> arguments) {
    return ir_.cast("trunc", ir_.intrinsic(name, in_[0].type, arguments), type_);
  }

  MemoryType lane() const { return is_vector(node_->type()) ? node_->memory() : memory_type(node_->type()); }
  unsigned lane_count() const { return byte_size(node_->type()) / byte_size(lane()); }

  // Gives a scalar the node's type, which may be a scalar one too.
  Term in_each_lane(const Term& scalar) {
    const bool widens = scalar.type == "i32" && byte_size(lane()) == 8;
    Term element = ir_.cast(widens ? "zext" : "trunc", scalar, llvm_type(lane()));
    if (!is_vector(node_->type())) return element;
    const Term first = ir_.value(type_, "insertelement {} poison, {}, i32 0", type_, element);
    return ir_.value(type_, "shufflevector {}, {} poison, <{} x i32> zeroinitializer", first, type_, lane_count());
  }

  Term distance() { return in_each_lane(ir_.binary("and", in_[1], 8 * byte_size(lane()) - 1)); }

  Term multiply_wide(std::string_view extension, const std::string& wide) {
    const Term left = ir_.cast(extension, in_[0], wide);
    return ir_.binary("mul", left, ir_.cast(extension, in_[1], wide));
  }

  Term multiply_high(std::string_view extension) {
    const unsigned bits = bit_size(node_->type());
    return ir_.cast("trunc", ir_.binary("lshr", multiply_wide(extension, fmt::format("i{}", 2 * bits)), bits), type_);
  }

  Term divide(bool is_signed, bool gives_remainder) {
    if (!is_signed) return divide_safely(in_[1], false, gives_remainder);
    const Term negates = ir_.test("icmp eq", in_[1], integer(type_, -1));
    const Term result = divide_safely(ir_.select(negates, integer(type_, 1), in_[1]), true, gives_remainder);
    return gives_remainder ? result : ir_.select(negates, negate(in_[0]), result);
  }

  // Without a divide instruction LLVM would call its library, whereas doubles divide ints exactly.
  Term divide_safely(const Term& divisor, bool is_signed, bool gives_remainder) {
    const char sign = is_signed ? 's' : 'u';
    if (machine_.divides()) {
      return ir_.binary(fmt::format("{}{}", sign, gives_remainder ? "rem" : "div"), in_[0], divisor);
    }
    const auto to_double = [&](const Term& value) { return ir_.cast(fmt::format("{}itofp", sign), value, "double"); };
    const Term dividend = to_double(in_[0]);
    const Term quotient =
        ir_.cast(fmt::format("fpto{}i", sign), ir_.binary("fdiv", dividend, to_double(divisor)), type_);
    return gives_remainder ? ir_.binary("sub", in_[0], ir_.binary("mul", quotient, divisor)) : quotient;
  }

  // Where LLVM 19 has no instructions for these, its expansion fails for doubles on a 32-bit machine. Equal operands
  // may be zeros of different signs, and a sum passes a NaN on.
  Term float_extreme(bool is_min) {
    if (machine_.isa.has_vectors) return call(is_min ? "minimum" : "maximum");
    const std::string bits = fmt::format("i{}", bit_size(node_->type()));
    const Term first = ir_.cast("bitcast", in_[0], bits);
    const Term merged = ir_.binary(is_min ? "or" : "and", first, ir_.cast("bitcast", in_[1], bits));
    const Term if_equal = ir_.cast("bitcast", merged, type_);
    const Term if_unordered = binary("fadd");
    Term result = ir_.select(compare(Cond::eq), if_equal, if_unordered);
    result = ir_.select(compare(Cond::lt), in_[is_min ? 0 : 1], result);
    return ir_.select(compare(Cond::gt), in_[is_min ? 1 : 0], result);
  }

  Term compare(Cond cond) {
    constexpr std::array kInteger = {"eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"};
    constexpr std::array kFloat = {"oeq", "une", "olt", "ole", "ogt", "oge", "ult", "ule", "ugt", "uge"};
    const char* name = (has_floats_ ? kFloat : kInteger)[static_cast<size_t>(cond)];
    return ir_.test(fmt::format("{}cmp {}", has_floats_ ? 'f' : 'i', name), in_[0], in_[1]);
  }

  Term truth_of(Cond cond) { return ir_.cast("zext", compare(cond), type_); }

  Term compare_three_way() {
    const Term is_greater = truth_of(has_floats_ && node_->imm() > 0 ? Cond::ugt : Cond::gt);
    return ir_.binary("sub", is_greater, truth_of(has_floats_ && node_->imm() < 0 ? Cond::ult : Cond::lt));
  }

  Term reduce() {
    const auto op = static_cast<Op>(node_->imm());
    return call(fmt::format("vector.reduce.{}{}", op == Op::Min || op == Op::Max ? "s" : "", info(op).name));
  }

  Term lane_indices() const {
    std::string lanes;
    for (unsigned i = 0; i < lane_count(); ++i) lanes += fmt::format("{}i32 {}", i == 0 ? "<" : ", ", i);
    return {type_, lanes + '>'};
  }

  bool is_unsigned_lane() const {
    const auto from = static_cast<MemoryType>(node_->imm());
    return from == MemoryType::U8 || from == MemoryType::U16;
  }

  IrText& ir_;
  const Machine& machine_;
  const Node* node_;
  std::span<const Term> in_;
  const std::string type_;
  bool has_floats_ = false;
};

}  // namespace

Checked<Term> translate_arithmetic(IrText& ir, const Machine& machine, const Node* node, std::span<Term> inputs) {
  return Arithmetic(ir, machine, node, inputs).run();
}

}  // namespace hexart::compiler::portable
