#include "compiler/codegen/fusion.h"

#include <bit>

#include "compiler/codegen/patterns.h"
#include "compiler/target/target.h"

namespace hexart::compiler {
namespace {

class Fuser {
 public:
  Fuser(const Node* node, const Patterns& patterns, const Target& target)
      : node_(node), patterns_(patterns), target_(target) {}

  // With a constant as `other` nothing would be saved, since that would then need a register.
  std::optional<Fusion> fuse(Node* other, Node* term) const {
    if (!patterns_.can_cover(term)) return std::nullopt;
    if (other->is_constant()) return node_->is(Op::And) ? bit_field(term, other->imm()) : std::nullopt;
    if (term->is(Op::Mul) && (node_->is(Op::Add) || node_->is(Op::Sub))) {
      const MachineOp op = node_->is(Op::Add) ? MachineOp::MultiplyAdd : MachineOp::MultiplySub;
      return offer({{.op = op}, {term->input(0), term->input(1), other}});
    }
    std::optional<Shifter> shifter = shifter_of(term);
    if (!shifter) return extended(other, term, 0);
    Node* shifted = term->input(0);
    if (shifter->op == Op::Shl && patterns_.can_cover(shifted)) {
      if (std::optional<Fusion> fusion = extended(other, shifted, shifter->amount)) return fusion;
    }
    return offer({{.op = machine_op(node_->op()), .shifter = *shifter}, {other, shifted}});
  }

 private:
  static std::optional<Shifter> shifter_of(const Node* term) {
    const bool is_shift = term->op() >= Op::Shl && term->op() <= Op::RotateRight;
    if (!is_shift || !term->input(1)->is_constant()) return std::nullopt;
    const bool negates = term->is(Op::RotateLeft);
    const int64_t distance = negates ? -term->input(1)->imm() : term->input(1)->imm();
    const auto amount = static_cast<uint8_t>(distance & (bit_size(term->type()) - 1));
    return amount == 0 ? std::nullopt : std::optional(Shifter{negates ? Op::RotateRight : term->op(), amount});
  }

  std::optional<Fusion> extended(Node* other, const Node* term, uint8_t amount) const {
    if (!term->is(Op::Narrow) && !term->is(Op::SignExtend)) return std::nullopt;
    const Shifter shifter{Op::Shl, amount, term->is(Op::Narrow) ? term->memory() : MemoryType::I32};
    return offer({{.op = machine_op(node_->op()), .shifter = shifter}, {other, term->input(0)}});
  }

  // The field must end within the value, or the bits that the shift brings in would matter.
  std::optional<Fusion> bit_field(const Node* term, uint64_t mask) const {
    const std::optional<Shifter> shifter = shifter_of(term);
    if (!shifter || (shifter->op != Op::UShr && shifter->op != Op::Shr)) return std::nullopt;
    const int width = std::countr_one(mask);
    if (width == 0 || width != std::popcount(mask) || shifter->amount + width > int(bit_size(node_->type()))) {
      return std::nullopt;
    }
    return offer({{.op = MachineOp::ExtractBits, .shifter = *shifter, .detail = width}, {term->input(0)}});
  }

  std::optional<Fusion> offer(Fusion fusion) const {
    fusion.inst.type = node_->type();
    return target_.can_fuse(fusion.inst) ? std::optional(fusion) : std::nullopt;
  }

  const Node* node_;
  const Patterns& patterns_;
  const Target& target_;
};

}  // namespace

std::optional<Fusion> fuse(const Node* node, const Patterns& patterns, const Target& target) {
  const Op op = node->op();
  const bool may_fuse = op == Op::Add || op == Op::Sub || op == Op::And || op == Op::Or || op == Op::Xor;
  if (!may_fuse || !is_integer(node->type())) return std::nullopt;
  const Fuser fuser(node, patterns, target);
  const auto [left, right] = node->inputs<2>();
  std::optional<Fusion> fusion = fuser.fuse(left, right);
  return fusion || op == Op::Sub ? fusion : fuser.fuse(right, left);
}

}  // namespace hexart::compiler
