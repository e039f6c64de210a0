#include "compiler/ir/loops.h"

#include <algorithm>
#include <vector>

#include "compiler/ir/builder.h"
#include "compiler/ir/graph.h"

namespace hexart::compiler {
namespace {

Loop* outermost(Loop* loop) {
  while (loop->parent != nullptr) loop = loop->parent;
  return loop;
}

// Leads the header's entering edges, or else its back edges, through one new block, which becomes its last predecessor.
void gather_edges(Graph& graph, Block* header, FunctionRef<bool(const Block*)> selects) {
  std::vector<Edge> edges;
  for (const Edge& edge : header->predecessors()) {
    if (selects(edge.block)) edges.push_back(edge);
  }
  Block* gathered = graph.new_block();
  std::vector<Node*> values;
  std::vector<Node*> inputs;
  for (const Node* phi : header->phis()) {
    inputs.clear();
    for (const Edge& edge : edges) inputs.push_back(phi->input(edge->successors()[edge.index].index));
    const bool same = std::all_of(inputs.begin(), inputs.end(), [&](const Node* input) { return input == inputs[0]; });
    values.push_back(same ? inputs[0] : graph.new_phi(gathered, phi->type(), inputs));
  }
  for (const Edge& edge : edges) graph.redirect_edge(edge.block, edge.index, gathered);
  Builder(graph, gathered).jump(header);
  size_t next = 0;
  for (Node* phi : header->phis()) graph.append_input(phi, values[next++]);
}

bool is_back_edge(const Block* from, const Block* to) { return from->order() >= to->order(); }

bool ends_the_method_rarely(const Block* block) {
  return block->is_landing_pad() || block->last()->is(Op::Deoptimize) || block->last()->is(Op::Unreachable);
}

// An edge's weight, which is small if it leads into cold code.
float weight(const Block* from, const Edge& edge) {
  return edge->is_cold() && !from->is_cold() ? std::min(edge.probability, kUnlikely) : edge.probability;
}

// Sets the frequencies of a region relative to its first block, and returns how much flows back to that block.
float propagate(std::span<Block* const> region, const std::vector<float>& iterations, float start) {
  for (Block* block : region) block->set_frequency(0);
  region[0]->set_frequency(start);
  float returning = 0;
  for (Block* block : region) {
    if (block != region[0]) block->set_frequency(std::min(block->frequency() * iterations[block->id()], 1e20F));
    float total = 0;
    for (const Edge& edge : block->successors()) total += weight(block, edge);
    for (const Edge& edge : block->successors()) {
      const float share = total > 0 ? weight(block, edge) / total : 1 / static_cast<float>(block->successor_count());
      const float flow = block->frequency() * share;
      if (edge.block == region[0]) returning += flow;
      // What flows out of the region is overwritten when the enclosing one is done.
      if (!is_back_edge(block, edge)) edge->set_frequency(edge->frequency() + flow);
    }
  }
  return returning;
}

}  // namespace

// Havlak's method: a loop is what reaches a back edge from within its header's subtree of the depth-first walk.
LoopForest::LoopForest(Graph& graph) {
  const std::span<Block* const> blocks = graph.blocks();
  Arena& arena = graph.arena();
  loop_of_ = arena.make_array<Loop*>(graph.block_count());

  std::vector<Block*> headers;
  for (Block* block : blocks) {
    const std::span<const Edge> edges = block->predecessors();
    if (std::any_of(edges.begin(), edges.end(), [&](Block* from) { return is_back_edge(from, block); })) {
      headers.push_back(block);
    }
  }
  if (headers.empty()) return;
  std::sort(headers.begin(), headers.end(), [](Block* a, Block* b) { return a->preorder_ > b->preorder_; });

  std::vector<std::vector<Block*>> entries(headers.size());  // For each loop, the outside blocks that lead into it.
  std::vector<Block*> work;
  for (Block* header : headers) {
    Loop* loop = arena.make<Loop>();
    loop->header = header;
    loop->index = loops_.size();
    loops_.push_back(arena, loop);
    loop_of_[header->id()] = loop;
    for (Block* from : header->predecessors()) {
      if (is_back_edge(from, header)) loop->latches.push_back(arena, from);
      (is_back_edge(from, header) ? work : entries[loop->index]).push_back(from);
    }
    while (!work.empty()) {
      Block* block = work.back();
      work.pop_back();
      if (block->preorder_ < header->preorder_ || block->order() < header->order()) {
        loop->irreducible = true;
        entries[loop->index].push_back(block);
      } else if (loop_of(block) == nullptr) {
        loop_of_[block->id()] = loop;
        work.insert(work.end(), block->predecessors().begin(), block->predecessors().end());
      } else if (Loop* inner = outermost(loop_of(block)); inner != loop) {
        inner->parent = loop;
        loop->innermost = false;
        work.insert(work.end(), entries[inner->index].begin(), entries[inner->index].end());
      }
    }
    const std::vector<Block*>& outside = entries[loop->index];
    if (outside.size() == 1 && outside[0]->successor_count() == 1) loop->preheader = outside[0];
  }

  for (uint32_t i = loops_.size(); i-- > 0;) {
    if (loops_[i]->parent != nullptr) loops_[i]->depth = loops_[i]->parent->depth + 1;
  }
  for (Block* block : blocks) {
    for (Loop* loop = loop_of(block); loop != nullptr; loop = loop->parent) loop->blocks.push_back(arena, block);
  }
}

void normalize_loops(Graph& graph) {
  const LoopForest& forest = graph.loops();
  for (const Loop* loop : forest.loops()) {
    if (loop->irreducible) continue;
    Block* header = loop->header;
    if (loop->preheader != nullptr && header->predecessor_count() == 2 && header->predecessor(0) == loop->preheader) {
      continue;
    }
    // Blocks that were made for other headers lead only to those, so the forest knows all of this one's predecessors.
    gather_edges(graph, header, [&](const Block* from) { return !forest.contains(*loop, from); });
    const Block* preheader = header->predecessors().back();
    gather_edges(graph, header, [&](const Block* from) { return from != preheader; });
  }
}

void compute_frequencies(Graph& graph) {
  const std::span<Block* const> blocks = graph.blocks();
  for (Block* block : blocks) block->inferred_cold_ = false;
  for (size_t i = blocks.size(); i-- > 1;) {
    Block* block = blocks[i];
    const std::span<const Edge> edges = block->successors();
    const auto leads_to_cold = [&](Block* to) { return !is_back_edge(block, to) && to->is_cold(); };
    block->inferred_cold_ =
        ends_the_method_rarely(block) || (!edges.empty() && std::all_of(edges.begin(), edges.end(), leads_to_cold));
  }
  for (Block* block : blocks.subspan(1)) {
    const std::span<const Edge> edges = block->predecessors();
    block->inferred_cold_ |= std::all_of(edges.begin(), edges.end(),
                                         [&](Block* from) { return is_back_edge(from, block) || from->is_cold(); });
  }

  constexpr float kMaxIterations = 1000;
  std::vector<float> iterations(graph.block_count(), 1);
  for (const Loop* loop : graph.loops().loops()) {
    const float returning = propagate(loop->blocks.view(), iterations, 1);
    iterations[loop->header->id()] = 1 / std::max(1 - returning, 1 / kMaxIterations);
  }
  propagate(blocks, iterations, 1);
}

}  // namespace hexart::compiler
