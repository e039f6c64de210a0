#include "compiler/ir/printer.h"

#include <fmt/core.h>

#include <vector>

#include "compiler/ir/oracle.h"
#include "compiler/ir/spelling.h"

namespace hexart::compiler {
namespace {

template <typename Enum>
std::string_view spell(std::span<const std::string_view> names, Enum value) {
  return names[static_cast<size_t>(value)];
}

class Printer {
 public:
  Printer(const Graph& graph, const Names& names) : graph_(graph), names_(names), printed_(graph.node_count()) {}

  std::string take() { return std::exchange(text_, {}); }

  void print_graph(std::span<Block* const> blocks) {
    text_ += "func @" + graph_.name() + "(";
    int64_t position = 0;
    for (const Node* node : blocks[0]->nodes()) {
      if (!node->is(Op::Parameter)) continue;
      text_ += fmt::format("{}{}: {}", position > 0 ? ", " : "", operand(node), spell(kTypeNames, node->type()));
      print_attributes(node, position++);
    }
    text_ += ") {\n";
    for (const Block* block : blocks) {
      text_ += label(block) + (block->is_cold() ? " cold:" : ":");
      if (block->frequency() != 1) text_ += fmt::format("  // {:.3g}", block->frequency());
      text_ += '\n';
      visit_lines(block, [&](const Node* node) {
        if (node->is(Op::Parameter)) return;
        text_ += "  ";
        print_node(node);
        text_ += '\n';
      });
    }
    text_ += "}\n";
  }

  void print_node(const Node* node) {
    const Op op = node->op();
    if (node->type() != Type::Void || op == Op::FrameState) text_ += operand(node) + " = ";
    text_ += info(op).name;
    if (!kind_names(op).empty()) text_ += fmt::format(".{}", spell(kind_names(op), node->attributes().kind));
    if (node->memory() != MemoryType::None) text_ += fmt::format(".{}", spell(kMemoryNames, node->memory()));
    const bool type_is_implied = op == Op::Load && node->type() == value_type(node->memory());
    if (info(op).result == ResultRule::Given && !type_is_implied) {
      text_ += fmt::format(" {}", spell(kTypeNames, node->type()));
    }
    for (uint32_t i = 0; i < node->input_count(); ++i) {
      text_ += i > 0 ? ", " : " ";
      print_input(node, i);
    }
    print_attributes(node, default_imm(op, node->input_count()));
    if (node->is_terminator() && node->block() != nullptr) print_successors(node);
  }

  void visit_lines(const Block* block, FunctionRef<void(const Node*)> visit) {
    for (const Node* phi : block->phis()) visit_line(phi, visit);
    for (const Node* node : block->nodes()) visit_line(node, visit);
  }

 private:
  // States are printed before their first use.
  void visit_line(const Node* node, FunctionRef<void(const Node*)> visit) {
    printed_[node->id()] = true;
    const auto visit_if_new_state = [&](const Node* used) {
      const bool is_state = used != nullptr && (used->is(Op::FrameState) || used->is(Op::VirtualObject));
      if (is_state && !printed_[used->id()]) visit_line(used, visit);
    };
    visit_if_new_state(node->state());
    for (const Node* input : node->inputs()) visit_if_new_state(input);
    visit(node);
  }

  void print_input(const Node* node, uint32_t i) {
    const std::string value = operand(node->input(i));
    if (node->is(Op::Phi) && node->block() != nullptr && i < node->block()->predecessor_count()) {
      text_ += fmt::format("[{}: {}]", label(node->block()->predecessor(i)), value);
    } else if (node->is(Op::VirtualObject) && i < node->fields().size()) {
      const VirtualField field = node->fields()[i];
      text_ += fmt::format("[{} {}: {}]", spell(kMemoryNames, field.memory), field.offset, value);
    } else {
      text_ += value;
    }
  }

  void print_attributes(const Node* node, int64_t usual_imm) {
    const Attributes& attributes = node->attributes();
    if (attributes.imm != usual_imm) text_ += fmt::format(" {}={}", imm_key(node->op()), attributes.imm);
    if (attributes.kind != 0 && kind_names(node->op()).empty()) {
      text_ += fmt::format(" {}={}", kind_key(node->op()), attributes.kind);
    }
    if (attributes.alias != kAliasAny) text_ += " alias=" + alias_name(node);
    if (attributes.meta != 0) text_ += " meta=@" + name_of(attributes.meta);
    if (attributes.klass != 0) text_ += " class=@" + name_of(attributes.klass);
    for (size_t bit = 0; bit < std::size(kFlagNames); ++bit) {
      if (node->has(1 << bit) && !kFlagNames[bit].empty()) text_ += fmt::format(" {}", kFlagNames[bit]);
    }
    const Origin origin = node->origin();
    const bool inherits = node->state() != nullptr && !node->is(Op::FrameState);
    if (origin != (inherits ? node->state()->origin() : Origin{})) {
      text_ += fmt::format(" at=@{}:{}", name_of(origin.method), origin.pc);
    }
    if (node->state() != nullptr) text_ += " state=" + operand(node->state());
  }

  void print_successors(const Node* node) {
    const Block* block = node->block();
    for (uint32_t i = 0; i < block->successor_count(); ++i) {
      text_ += (i > 0 ? ", " : " -> ") + label(block->successor(i));
      if (node->is(Op::Branch) && i == 0 && block->probability(0) != 0.5F) {
        text_ += fmt::format(" {:.4g}", block->probability(0));
      }
    }
    for (const SwitchCase& entry : node->is(Op::Switch) ? node->cases() : std::span<const SwitchCase>()) {
      text_ += fmt::format(" [{}: {}]", entry.value, entry.successor);
    }
  }

  std::string alias_name(const Node* node) const {
    if (node->alias() == kAliasVm) return std::string(kVmAliasName);
    if (node->alias() == array_alias(node->memory())) return std::string(kArrayAliasName);
    return "@" + name_of(node->alias());
  }

  std::string name_of(Meta meta) const {
    std::string name = meta != 0 ? graph_.oracle().name_of(meta) : "";
    return name.empty() ? fmt::format("{:#x}", meta) : name;
  }

  std::string label(const Block* block) const {
    const auto found = names_.blocks.find(block->id());
    return found != names_.blocks.end() ? found->second : fmt::format("b{}", block->id());
  }

  std::string operand(const Node* node) const {
    if (node == nullptr) return "_";
    if (node->is(Op::Object)) return "&" + name_of(node->meta());
    if (node->is_constant()) return literal(node);
    const auto found = names_.nodes.find(node->id());
    return found != names_.nodes.end() ? "%" + found->second : fmt::format("%{}", node->id());
  }

  std::string literal(const Node* node) const {
    switch (node->type()) {
      case Type::I64: return fmt::format("{}L", node->imm());
      case Type::F32: return fmt::format("{}F", node->f32_value());
      case Type::F64: return fmt::format("{}D", node->f64_value());
      case Type::Ref: return "null";
      case Type::Meta: return "@" + name_of(node->meta_value());
      default: return fmt::format("{}", node->imm());
    }
  }

  const Graph& graph_;
  const Names& names_;
  std::vector<bool> printed_;
  std::string text_;
};

}  // namespace

std::string to_text(Graph& graph, const Names& names) {
  Printer printer(graph, names);
  printer.print_graph(graph.blocks());
  return printer.take();
}

void for_each_line(Graph& graph, FunctionRef<void(const Block* block, const Node* node, std::string text)> visit) {
  const Names names;
  Printer printer(graph, names);
  for (const Block* block : graph.blocks()) {
    printer.visit_lines(block, [&](const Node* node) {
      printer.print_node(node);
      visit(block, node, printer.take());
    });
  }
}

std::string to_text(const Graph& graph, const Node* node, const Names& names) {
  Printer printer(graph, names);
  printer.print_node(node);
  return printer.take();
}

}  // namespace hexart::compiler
