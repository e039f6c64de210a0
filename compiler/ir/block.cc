#include "compiler/ir/block.h"

namespace hexart::compiler {

float Block::probability(size_t successor) const {
  float total = 0;
  for (const Edge& edge : successors_) total += edge.probability;
  return total > 0 ? successors_[successor].probability / total : 1 / static_cast<float>(successors_.size());
}

void Block::insert_before(Node* position, Node* node) {
  List& list = node->is(Op::Phi) ? phis_ : nodes_;
  if (node->is(Op::Phi)) position = nullptr;
  Node*& before = position != nullptr ? position->previous_ : list.last;
  node->block_ = this;
  node->previous_ = before;
  node->next_ = position;
  (before != nullptr ? before->next_ : list.first) = node;
  before = node;
}

void Block::unlink(Node* node) {
  List& list = node->is(Op::Phi) ? phis_ : nodes_;
  (node->previous_ != nullptr ? node->previous_->next_ : list.first) = node->next_;
  (node->next_ != nullptr ? node->next_->previous_ : list.last) = node->previous_;
  node->block_ = nullptr;
  node->previous_ = nullptr;
  node->next_ = nullptr;
}

}  // namespace hexart::compiler
