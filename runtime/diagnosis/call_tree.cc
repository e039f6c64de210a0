#include "runtime/diagnosis/call_tree.h"

#include <fmt/core.h>

#include <boost/json/object.hpp>
#include <boost/json/value.hpp>

#include "libdexfile/base/printable.h"
#include "runtime/diagnosis/page.h"

namespace hexart {

extern const std::string_view kFlameGraphPage;

uint32_t CallTree::child(uint32_t parent, FrameKind kind, std::string_view name) {
  const auto [number, is_new_name] = name_numbers_.try_emplace(std::string(name), names_.size());
  if (is_new_name) names_.push_back(printable(name, ";"));
  const auto [node, is_new] = children_.try_emplace({parent, number->second, static_cast<char>(kind)}, nodes_.size());
  if (is_new) nodes_.push_back({parent, number->second, kind});
  return node->second;
}

void CallTree::write_collapsed(std::FILE* out) const {
  std::vector<const Node*> stack;
  for (const Node& leaf : nodes_) {
    if (leaf.milliseconds == 0) continue;
    for (const Node* node = &leaf; node != nodes_.data(); node = &nodes_[node->parent]) stack.push_back(node);
    std::string line;
    for (; !stack.empty(); stack.pop_back()) {
      const Node& node = *stack.back();
      line += fmt::format("{}_[{}]{}", names_[node.name], static_cast<char>(node.kind), stack.size() > 1 ? ';' : ' ');
    }
    std::fputs(fmt::format("{}{}\n", line, leaf.milliseconds).c_str(), out);
  }
}

void CallTree::write_flame_graph(std::FILE* out, std::string_view title) const {
  boost::json::array nodes;
  for (const Node& node : nodes_) {
    const std::string kind(1, static_cast<char>(node.kind));
    nodes.push_back(boost::json::array{node.parent, node.name, kind, node.milliseconds});
  }
  boost::json::object data;
  data["title"] = printable(title);
  data["names"] = boost::json::array(names_.begin(), names_.end());
  data["nodes"] = std::move(nodes);
  std::fputs(fill_page(kFlameGraphPage, data).c_str(), out);
}

}  // namespace hexart
