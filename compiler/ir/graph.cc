#include "compiler/ir/graph.h"

#include <algorithm>

#include "compiler/ir/dominators.h"
#include "compiler/ir/loops.h"
#include "libdexfile/base/check.h"

namespace hexart::compiler {
namespace {

constexpr size_t kInitialConstantSlots = 64;
constexpr float kExceptionProbability = 1e-5F;

// The slot that holds an equal constant, or the free one where it belongs.
Node*& find_constant(std::vector<Node*>& table, Op op, Type type, const Attributes& attributes) {
  const uint64_t key = static_cast<uint64_t>(attributes.imm) + attributes.meta + static_cast<uint64_t>(type);
  for (auto slot = static_cast<size_t>(((key ^ (key >> 32)) * 0x9e3779b97f4a7c15) >> 40);; ++slot) {
    Node*& node = table[slot & (table.size() - 1)];
    if (node == nullptr) return node;
    if (node->imm() == attributes.imm && node->meta() == attributes.meta && node->is(op) && node->type() == type) {
      return node;
    }
  }
}

}  // namespace

Graph::Graph(std::string name, Oracle& oracle, Type word_type)
    : name_(std::move(name)),
      oracle_(oracle),
      word_type_(word_type),
      entry_(new_block()),
      constants_(kInitialConstantSlots) {}

std::span<Block* const> Graph::blocks() {
  if (!order_.empty()) return order_;
  for (Block* block : all_blocks_) block->preorder_ = 0;

  struct Visit {
    Block* block;
    uint32_t successors_left;
  };
  std::vector<Visit> stack;
  stack.reserve(all_blocks_.size());
  const std::span<Block*> order = arena_.make_array<Block*>(all_blocks_.size());
  size_t first = order.size();
  uint32_t visited = 0;
  const auto enter = [&](Block* block) {
    block->preorder_ = ++visited;
    stack.push_back({block, block->successor_count()});
  };
  enter(entry_);
  while (!stack.empty()) {
    Visit& top = stack.back();
    if (top.successors_left == 0) {
      order[--first] = top.block;
      stack.pop_back();
    } else if (Block* next = top.block->successor(--top.successors_left); next->preorder_ == 0) {
      enter(next);
    }
  }

  if (first != 0) {
    for (Block* block : all_blocks_) {
      if (block->preorder_ == 0) delete_block(block);
    }
    std::erase_if(all_blocks_, [](const Block* block) { return block->removed_; });
  }
  order_ = order.subspan(first);
  for (uint32_t i = 0; i < order_.size(); ++i) order_[i]->order_ = i;
  return order_;
}

const DominatorTree& Graph::dominators() {
  if (dominators_ == nullptr) dominators_ = arena_.make<DominatorTree>(*this);
  return *dominators_;
}

const LoopForest& Graph::loops() {
  if (loops_ == nullptr) loops_ = arena_.make<LoopForest>(*this);
  return *loops_;
}

std::vector<Node*> Graph::collect(Op op) {
  std::vector<Node*> found;
  for (const Block* block : blocks()) {
    for (Node* node : op == Op::Phi ? block->phis() : block->nodes()) {
      if (node->is(op)) found.push_back(node);
    }
  }
  return found;
}

Node* Graph::constant(Type type, int64_t bits) {
  if (type == Type::I32) {
    bits = static_cast<int32_t>(bits);
  } else if (byte_size(type) == 4) {
    bits = static_cast<uint32_t>(bits);
  }
  return intern(Op::Constant, type, {.imm = bits});
}

Node* Graph::object(Meta slot) { return slot == 0 ? null() : intern(Op::Object, Type::Ref, {.meta = slot}); }

Node* Graph::intern(Op op, Type type, const Attributes& attributes) {
  if (constant_count_ >= constants_.size() / 2) {
    std::vector<Node*> grown(constants_.size() * 4);
    for (Node* node : constants_) {
      if (node != nullptr) find_constant(grown, node->op(), node->type(), node->attributes()) = node;
    }
    constants_.swap(grown);
  }
  Node*& node = find_constant(constants_, op, type, attributes);
  if (node == nullptr) {
    node = new_node(op, type, {}, attributes);
    ++constant_count_;
  }
  return node;
}

Node* Graph::new_node(Op op, Type type, Nodes inputs, const Attributes& attributes) {
  Node* node = new (arena_.allocate(sizeof(Node))) Node(op, type, node_count_++);
  node->attributes_ = attributes;
  node->source_ = current_source_;
  node->clear_flags(kExceptionEdge);
  reserve_inputs(node, static_cast<uint32_t>(inputs.size()));
  for (Node* input : inputs) node->inputs_[node->input_count_++].set(input);
  if (op == Op::FrameState || op == Op::VirtualObject) state_nodes_.push_back(node);
  return node;
}

Node* Graph::clone(const Node* node) {
  Node* copy = new_node(node->op(), node->type(), {}, node->attributes());
  reserve_inputs(copy, node->input_count());
  for (Node* input : node->inputs()) copy->inputs_[copy->input_count_++].set(input);
  copy->set_state(node->state());
  copy->origin_ = node->origin_;
  copy->source_ = node->source_;
  copy->table_ = node->table_;
  copy->table_size_ = node->table_size_;
  return copy;
}

Node* Graph::new_phi(Block* block, Type type, Nodes inputs) {
  Node* phi = new_node(Op::Phi, type, inputs);
  block->append(phi);
  return phi;
}

Node* Graph::frame_state(Origin origin, Nodes values, uint32_t register_count, Node* caller, Flags flags) {
  Node* state = new_node(Op::FrameState, Type::Void, values, {.imm = register_count, .flags = flags});
  state->set_origin(origin);
  state->set_state(caller);
  return state;
}

void Graph::reserve_inputs(Node* node, uint32_t capacity) {
  if (capacity <= node->input_capacity_) return;
  const std::span<Use> uses = arena_.make_array<Use>(capacity);
  for (Use& use : uses) use.user_ = node;
  for (uint32_t i = 0; i < node->input_count_; ++i) {
    uses[i].set(node->input(i));
    node->set_input(i, nullptr);
  }
  node->inputs_ = uses.data();
  node->input_capacity_ = capacity;
}

void Graph::append_input(Node* node, Node* value) {
  if (node->input_count_ == node->input_capacity_) reserve_inputs(node, std::max(2U, node->input_count_ * 2));
  node->inputs_[node->input_count_++].set(value);
}

void Graph::set_cases(Node* node, std::span<const SwitchCase> cases) {
  const std::span<SwitchCase> sorted = arena_.copy(cases);
  std::sort(sorted.begin(), sorted.end(), [](SwitchCase a, SwitchCase b) { return a.value < b.value; });
  node->table_ = sorted.data();
  node->table_size_ = static_cast<uint32_t>(sorted.size());
}

void Graph::set_fields(Node* node, std::span<const VirtualField> fields) {
  node->table_ = arena_.copy(fields).data();
  node->table_size_ = static_cast<uint32_t>(fields.size());
}

void Graph::morph(Node* node, Op op, Nodes inputs, const Attributes& attributes) {
  const Flags edge = node->attributes_.flags & kExceptionEdge;
  while (node->input_count() > 0) node->remove_last_input();
  for (Node* input : inputs) append_input(node, input);
  node->op_ = op;
  node->attributes_ = attributes;
  node->add_flags(edge);
  if ((info(op).effects & kHasState) == 0) node->set_state(nullptr);
}

void Graph::drop_inputs(Node* node) {
  while (node->input_count() > 0) node->remove_last_input();
  node->set_state(nullptr);
}

void Graph::remove(Node* node) {
  remove_exception_edge(node);
  drop_inputs(node);
  if (node->block() != nullptr) node->block()->unlink(node);
}

void Graph::replace(Node* node, Node* value) {
  HEXART_CHECK(node != value);
  node->replace_uses_with(value);
  remove(node);
}

void Graph::edges_changed() {
  order_ = {};
  dominators_ = nullptr;
  loops_ = nullptr;
}

Block* Graph::new_block() {
  return all_blocks_.emplace_back(new (arena_.allocate(sizeof(Block))) Block(block_count_++));
}

void Graph::add_edge(Block* from, Block* to, float probability) {
  from->successors_.push_back(arena_, {to, to->predecessor_count(), probability});
  to->predecessors_.push_back(arena_, {from, from->successor_count() - 1});
  edges_changed();
}

// Removes the far end of a successor edge.
void Graph::detach_from_target(const Edge& edge) {
  Block* target = edge.block;
  const uint32_t index = edge.index;
  const uint32_t last = target->predecessor_count() - 1;
  const Edge moved = target->predecessors_[last];
  target->predecessors_[index] = moved;
  moved.block->successors_[moved.index].index = index;
  target->predecessors_.pop_back();
  for (Node* phi : target->phis()) {
    phi->set_input(index, phi->input(last));
    phi->remove_last_input();
  }
  edges_changed();
}

void Graph::remove_edge(Block* from, uint32_t successor) {
  detach_from_target(from->successors_[successor]);
  for (uint32_t i = successor; i + 1 < from->successor_count(); ++i) {
    const Edge edge = from->successors_[i] = from->successors_[i + 1];
    edge.block->predecessors_[edge.index].index = i;
  }
  from->successors_.pop_back();
}

void Graph::redirect_edge(Block* from, uint32_t successor, Block* to) {
  Edge& edge = from->successors_[successor];
  detach_from_target(edge);
  edge.block = to;
  edge.index = to->predecessor_count();
  to->predecessors_.push_back(arena_, {from, successor});
}

Block* Graph::split_edge(Block* from, uint32_t successor) {
  Edge& edge = from->successors_[successor];
  Block* middle = new_block();
  middle->cold_ = from->cold_ || edge->cold_;
  middle->inferred_cold_ = from->inferred_cold_ || edge->inferred_cold_;
  middle->frequency_ = from->frequency_ * std::min(edge.probability, 1.0F);
  middle->append(new_node(Op::Jump, Type::Void));
  middle->predecessors_.push_back(arena_, {from, successor});
  middle->successors_.push_back(arena_, {edge.block, edge.index});
  edge->predecessors_[edge.index] = {middle, 0};
  edge.block = middle;
  edge.index = 0;
  edges_changed();
  return middle;
}

void Graph::split_critical_edges() {
  for (Block* block : blocks()) {
    if (block->successor_count() < 2) continue;
    for (uint32_t i = 0; i < block->successor_count(); ++i) {
      if (block->successor(i)->predecessor_count() > 1) split_edge(block, i);
    }
  }
}

void Graph::move_successors(Block* from, Block* to) {
  to->successors_ = std::exchange(from->successors_, {});
  for (const Edge& edge : to->successors_) edge->predecessors_[edge.index].block = to;
  edges_changed();
}

Block* Graph::split_before(Node* first) {
  Block* block = first->block();
  Block* rest = new_block();
  rest->cold_ = block->cold_;
  rest->frequency_ = block->frequency_;
  rest->nodes_ = {first, block->last()};
  block->nodes_.last = first->previous_;
  (first->previous_ != nullptr ? first->previous_->next_ : block->nodes_.first) = nullptr;
  first->previous_ = nullptr;
  for (Node* node : rest->nodes()) node->block_ = rest;
  move_successors(block, rest);
  return rest;
}

void Graph::merge_with_successor(Block* block) {
  Block* next = block->successor(0);
  HEXART_CHECK(block->last()->is(Op::Jump) && next->predecessor_count() == 1 && next != block);
  for (Node* phi : next->phis()) replace(phi, phi->input(0));
  remove(block->last());
  for (Node* node : next->nodes()) {
    next->unlink(node);
    block->append(node);
  }
  move_successors(next, block);
  next->predecessors_.clear();
  next->removed_ = true;
}

void Graph::fold_to_jump(Block* block, uint32_t successor) {
  for (uint32_t i = block->successor_count(); i-- > 0;) {
    if (i != successor) remove_edge(block, i);
  }
  block->set_probability(0, 1);
  Node* terminator = block->last();
  terminator->clear_flags(kExceptionEdge);
  remove(terminator);
  block->append(new_node(Op::Jump, Type::Void));
}

void Graph::swap_successors(Block* block) {
  std::swap(block->successors_[0], block->successors_[1]);
  for (uint32_t i = 0; i < 2; ++i) block->successor(i)->predecessors_[block->successors_[i].index].index = i;
  edges_changed();
}

void Graph::truncate(Node* first) {
  Block* block = first->block();
  while (block->successor_count() > 0) remove_edge(block, block->successor_count() - 1);
  block->last()->clear_flags(kExceptionEdge);
  for (Node* node : ListRange<Node>(first)) remove(node);
}

void Graph::delete_block(Block* block) {
  if (block->first() != nullptr) truncate(block->first());
  while (block->successor_count() > 0) remove_edge(block, block->successor_count() - 1);
  for (Node* phi : block->phis()) remove(phi);
  block->removed_ = true;
}

Block* Graph::add_exception_edge(Node* node, Block* pad) {
  Block* block = node->block();
  Block* normal = node->next() != nullptr ? split_before(node->next()) : new_block();
  normal->cold_ = block->cold_;
  node->add_flags(kExceptionEdge);
  add_edge(block, normal);
  add_edge(block, pad, kExceptionProbability);
  return normal;
}

Block* Graph::remove_exception_edge(Node* node) {
  if (!node->has_exception_edge()) return nullptr;
  Block* block = node->block();
  Block* pad = block->successor(1);
  node->clear_flags(kExceptionEdge);
  remove_edge(block, 1);
  block->append(new_node(Op::Jump, Type::Void));
  return pad;
}

}  // namespace hexart::compiler
