#include "compiler/passes/edits.h"

#include <algorithm>

#include "compiler/ir/builder.h"

namespace hexart::compiler {

Block* defining_block(const Graph& graph, const Node* value) {
  if (value->block() == nullptr) return graph.entry();
  return value->has_exception_edge() ? value->block()->successor(0) : value->block();
}

void move_to_end(Node* node, Block* block) {
  node->block()->unlink(node);
  block->insert_before(block->last(), node);
}

Node* new_phi_like(Graph& graph, Block* block, const Node* model) {
  Node* phi = graph.new_phi(block, model->type());
  phi->attributes() = model->attributes();
  return phi;
}

void find_live_blocks(Block* definition, std::span<Node* const> users, IdMap<uint32_t>& places,
                      std::vector<Block*>& blocks) {
  places.clear();
  blocks.clear();
  const auto add = [&](Block* block) {
    if (places.get(block->id()) == 0) blocks.push_back(block);
    places.set(block->id(), 1);
  };
  add(definition);
  for (const Node* user : users) add(user->block());
  for (size_t next = 1; next < blocks.size(); ++next) {
    for (Block* from : blocks[next]->predecessors()) add(from);
  }
  std::sort(blocks.begin(), blocks.end(), [](const Block* a, const Block* b) { return a->order() < b->order(); });
  for (uint32_t i = 0; i < blocks.size(); ++i) places.set(blocks[i]->id(), i + 1);
}

int code_size(std::span<Block* const> blocks) {
  constexpr int kCallSize = 12;
  int size = 0;
  for (const Block* block : blocks) {
    for (const Node* node : block->nodes()) {
      if (!node->is(Op::Pi) && !node->is(Op::Jump)) size += node->has_effect(kMayThrow) ? kCallSize : 1;
    }
  }
  return size;
}

void turn_into_pi(Graph& graph, Node* guard, Node* dependency) {
  const TypeFact fact = guard->fact();
  Node* const inputs[] = {guard->refined_value(), dependency};
  graph.morph(guard, Op::Pi, Nodes(inputs, dependency != nullptr ? 2 : 1));
  guard->set_fact(fact);
  guard->set_origin({});
}

void drop_refinement(Graph& graph, Node* refinement) {
  if (refinement->is(Op::Guard)) {
    Builder::before(graph, refinement)
        .guard(refinement->input(0), refinement->reason(), refinement->state())
        ->set_origin(refinement->origin());
  }
  graph.replace(refinement, refinement->refined_value());
}

void StateEditor::find_users(const Node* value, std::vector<Node*>& users) {
  seen_.clear();
  std::vector<const Node*> work{value};
  while (!work.empty()) {
    const Node* node = work.back();
    work.pop_back();
    for (const Use* use : node->uses()) {
      Node* user = use->user();
      if ((node == value && !is_state_node(user)) || seen_.get(user->id())) continue;
      seen_.set(user->id(), true);
      if (is_state_node(user)) {
        work.push_back(user);
      } else if (user->block() != nullptr) {
        users.push_back(user);
      }
    }
  }
}

Node* StateEditor::rewrite(Node* state, FunctionRef<Node*(Node*)> map) {
  if (state == nullptr) return nullptr;
  if (!is_state_node(state)) return map(state);
  if (Node* known = copies_.get(state->id())) return known;
  copies_.set(state->id(), state);
  Node* copy = state;
  const auto own_copy = [&] { return copy != state ? copy : copy = graph_.clone(state); };
  for (uint32_t i = 0; i < state->input_count(); ++i) {
    if (Node* value = rewrite(state->input(i), map); value != state->input(i)) own_copy()->set_input(i, value);
  }
  if (Node* caller = rewrite(state->state(), map); caller != state->state()) own_copy()->set_state(caller);
  copies_.set(state->id(), copy);
  return copy;
}

void RegionCopier::start(std::span<Block* const> region) {
  region_.assign(region.begin(), region.end());
  values_.clear();
  definitions_.clear();
  inside_.clear();
  for (const Block* block : region) inside_.set(block->id(), true);
  for (Block* block : region) {
    if (block->last()->has_exception_edge()) include_successors(block);
  }
  for (const Block* block : region_) {
    for (Node* phi : block->phis()) values_.push_back(phi);
    for (Node* node : block->nodes()) {
      if (node->type() != Type::Void) values_.push_back(node);
    }
  }
}

// The successors of a node that throws cannot be merges, so each copy needs its own.
void RegionCopier::include_successors(Block* block) {
  for (uint32_t i = 0; i < block->successor_count(); ++i) {
    Block* next = block->successor(i);
    if (!is_outside(next)) continue;
    if (next->is_landing_pad()) {
      Builder(graph_, next).jump(graph_.split_before(next->first()->next()));
    } else {
      next = graph_.split_edge(block, i);
    }
    inside_.set(next->id(), true);
    region_.push_back(next);
  }
}

Block* RegionCopier::copy(Nodes entry_values) {
  nodes_.clear();
  blocks_.clear();
  states_.forget();
  size_t next = 0;
  for (const Node* phi : region_[0]->phis()) nodes_.set(phi->id(), entry_values[next++]);
  for (Block* block : region_) copy_nodes(block);

  for (const Block* block : region_) {
    for (const Edge& edge : block->successors()) {
      const bool stays = edge.block != region_[0] && copy_of(edge.block) != nullptr;
      graph_.add_edge(copy_of(block), stays ? copy_of(edge.block) : edge.block, edge.probability);
      for (Node* phi : edge->phis()) graph_.append_input(stays ? copy_of(phi) : phi, copy_of(phi->input(edge.index)));
    }
  }
  for (Node* value : values_) definitions_.push_back({copy_of(value->block()), copy_of(value)});
  return copy_of(region_[0]);
}

void RegionCopier::copy_nodes(Block* block) {
  Block* copy = graph_.new_block();
  copy->set_cold(block->is_cold());
  copy->set_frequency(block->frequency());
  blocks_.set(block->id(), copy);
  inside_.set(copy->id(), true);
  if (block != region_[0]) {
    for (const Node* phi : block->phis()) nodes_.set(phi->id(), new_phi_like(graph_, copy, phi));
  }
  for (const Node* node : block->nodes()) {
    Node* twin = graph_.clone(node);
    if (node->has_exception_edge()) twin->add_flags(kExceptionEdge);
    for (uint32_t i = 0; i < node->input_count(); ++i) twin->set_input(i, copy_of(node->input(i)));
    twin->set_state(states_.rewrite(node->state(), [&](Node* value) { return copy_of(value); }));
    copy->append(twin);
    nodes_.set(node->id(), twin);
  }
}

void RegionCopier::finish() {
  std::vector<Definition> definitions;
  for (size_t i = 0; i < values_.size(); ++i) {
    definitions.assign(1, {values_[i]->block(), values_[i]});
    for (size_t j = i; j < definitions_.size(); j += values_.size()) definitions.push_back(definitions_[j]);
    repair(values_[i], definitions);
  }
  remove_trivial_phis(graph_, new_phis_);
}

void RegionCopier::repair(Node* value, std::span<const Definition> definitions) {
  const auto place_of = [](const Use* use) {
    Block* block = use->user()->block();
    return use->user()->is(Op::Phi) ? block->predecessor(use->index()) : block;
  };
  std::vector<Use*> uses;
  for (Use* use : value->uses()) {
    if (use->user()->block() != nullptr && is_outside(place_of(use))) uses.push_back(use);
  }
  std::vector<Node*> state_users;
  states_.find_users(value, state_users);
  reaching_.clear();
  for (const Definition& definition : definitions) reaching_.set(definition.block->id(), definition.value);

  // No block outside defines the value, so it is the same at its start and its end.
  for (Use* use : uses) use->set(value_at_end(place_of(use), value->type()));
  const Node* previous = nullptr;
  for (Node* user : state_users) {
    if (!is_outside(user->block())) continue;
    Node* reaching = value_at_end(user->block(), value->type());
    if (std::exchange(previous, reaching) != reaching) states_.forget();
    user->set_state(states_.rewrite(user->state(), [&](Node* input) { return input == value ? reaching : input; }));
  }
}

// Puts a phi at every merge on the way back to the definitions. The needless ones go in finish().
Node* RegionCopier::value_at_end(Block* block, Type type) {
  size_t unfilled = new_phis_.size();
  const auto find = [&](Block* from) {
    Block* top = from;
    while (reaching_.get(top->id()) == nullptr && top->predecessor_count() == 1) top = top->predecessor(0);
    if (reaching_.get(top->id()) == nullptr)
      reaching_.set(top->id(), new_phis_.emplace_back(graph_.new_phi(top, type)));
    for (; from != top; from = from->predecessor(0)) reaching_.set(from->id(), reaching_.get(top->id()));
    return reaching_.get(top->id());
  };
  Node* result = find(block);
  while (unfilled < new_phis_.size()) {
    Node* phi = new_phis_[unfilled++];
    for (Block* from : phi->block()->predecessors()) graph_.append_input(phi, find(from));
  }
  return result;
}

void remove_trivial_phis(Graph& graph, std::vector<Node*>& phis) {
  while (!phis.empty()) {
    Node* phi = phis.back();
    phis.pop_back();
    Node* only = nullptr;
    bool trivial = phi->block() != nullptr;
    for (Node* input : phi->inputs()) {
      if (input == phi) continue;
      trivial &= only == nullptr || input == only;
      only = input;
    }
    if (!trivial || only == nullptr) continue;
    for (const Use* use : phi->uses()) {
      if (use->user()->is(Op::Phi) && use->user() != phi) phis.push_back(use->user());
    }
    graph.replace(phi, only);
  }
}

}  // namespace hexart::compiler
