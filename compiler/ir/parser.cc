#include "compiler/ir/parser.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <unordered_map>

#include "compiler/ir/builder.h"
#include "compiler/ir/spelling.h"
#include "compiler/ir/verifier.h"

namespace hexart::compiler {
namespace {

using Word = std::string_view;

// The words and punctuation of one line. Commas only separate.
class Line {
 public:
  Line(std::string_view text, size_t number) : number_(number) {
    text = text.substr(0, text.find("//"));
    for (size_t start = 0; (start = text.find_first_not_of(" \t\r,", start)) != Word::npos;) {
      const size_t end = std::max(start + 1, std::min(text.find_first_of(" \t\r,()[]{}:=", start), text.size()));
      words_.push_back(text.substr(start, end - start));
      start = end;
    }
  }

  bool at_end() const { return next_ >= words_.size(); }
  Word peek(size_t ahead = 0) const { return next_ + ahead < words_.size() ? words_[next_ + ahead] : Word(); }
  Word take() { return at_end() ? Word() : words_[next_++]; }
  bool accept(Word word) {
    if (peek() != word) return false;
    ++next_;
    return true;
  }
  Checked<> expect(Word word) {
    if (!accept(word)) return expected(fmt::format("'{}'", word), peek());
    return {};
  }
  Error error(std::string_view what) const { return {fmt::format("{}: {}", number_, what)}; }
  Error expected(std::string_view what, Word found) const {
    return error(fmt::format("expected {}, found '{}'", what, found));
  }

  template <typename T>
  Checked<T> number(Word word) const {
    T value{};
    std::from_chars_result result{};
    if constexpr (std::is_integral_v<T>) {
      const bool hex = word.starts_with("0x");
      result = std::from_chars(word.data() + (hex ? 2 : 0), word.data() + word.size(), value, hex ? 16 : 10);
    } else {
      result = std::from_chars(word.data(), word.data() + word.size(), value);
    }
    if (result.ec != std::errc() || result.ptr != word.data() + word.size()) return expected("a number", word);
    return value;
  }

  template <typename Enum>
  Checked<Enum> one_of(std::span<const Word> names, Word word) const {
    const auto found = std::find(names.begin(), names.end(), word);
    if (found == names.end()) return expected(fmt::format("a word such as '{}'", names[1]), word);
    return static_cast<Enum>(found - names.begin());
  }

 private:
  std::vector<Word> words_;
  size_t next_ = 0;
  size_t number_;
};

// `@name`, `&name`, or either with a hexadecimal address.
Checked<Meta> parse_meta(Line& line, DeclaredOracle& oracle) {
  const Word word = line.take();
  if (word.size() < 2 || (word[0] != '@' && word[0] != '&')) return line.expected("@name or &name", word);
  if (word.substr(1).starts_with("0x")) return line.number<Meta>(word.substr(1));
  return oracle.intern(word.substr(1));
}

Checked<> parse_property(Line& line, DeclaredOracle& oracle, Meta meta) {
  // Interning moves symbols, so each use finds this one again.
  const auto symbol = [&] { return oracle.find(meta); };
  const Word key = line.take();
  if (key == "final" || key == "interface" || key == "finalizer") {
    (key == "final"       ? symbol()->is_final
     : key == "interface" ? symbol()->is_interface
                          : symbol()->has_finalizer) = true;
  } else if (key == "extends" || key == "component" || key == "class") {
    const Meta other = HEXART_TRY(parse_meta(line, oracle));
    if (key == "extends" && oracle.is_subtype(other, meta)) return line.error("a class extends itself");
    (key == "extends" ? symbol()->supers.emplace_back()
     : key == "class" ? symbol()->klass
                      : symbol()->component) = other;
  } else if (key == "length") {
    symbol()->length = HEXART_TRY(line.number<int32_t>(line.take()));
  } else if (key == "failed") {
    const auto pc = HEXART_TRY(line.number<uint32_t>(line.take()));
    const auto reason = HEXART_TRY(line.one_of<Reason>(kReasonNames, line.take()));
    symbol()->failures.push_back({pc, reason});
  } else if (key == "[") {
    const auto offset = HEXART_TRY(line.number<int32_t>(line.take()));
    HEXART_TRY(line.expect(":"));
    const bool is_symbol = line.peek().starts_with('&') || line.peek().starts_with('@');
    const int64_t bits =
        is_symbol ? HEXART_TRY(parse_meta(line, oracle)) : HEXART_TRY(line.number<int64_t>(line.take()));
    symbol()->values.push_back({offset, bits});
    return line.expect("]");
  } else {
    return line.expected("a property", key);
  }
  return {};
}

Checked<> parse_declaration(Line& line, DeclaredOracle& oracle) {
  const Meta meta = HEXART_TRY(parse_meta(line, oracle));
  if (oracle.find(meta) == nullptr) return line.error("only names can be declared");
  while (!line.at_end()) HEXART_TRY(parse_property(line, oracle, meta));
  return {};
}

class FunctionParser {
 public:
  FunctionParser(ParsedFunction& function, DeclaredOracle& oracle)
      : graph_(*function.graph), names_(function.names), oracle_(oracle), block_(graph_.entry()) {}

  Checked<> parse_parameters(Line& line) {
    HEXART_TRY(line.expect("("));
    for (int64_t index = 0; !line.accept(")"); ++index) {
      const Word name = line.take();
      HEXART_TRY(line.expect(":"));
      const auto type = HEXART_TRY(line.one_of<Type>(kTypeNames, line.take()));
      Node* node = graph_.new_node(Op::Parameter, type, {}, {.imm = index});
      block_->append(node);
      while (line.peek() != ")" && !line.peek().starts_with('%')) HEXART_TRY(parse_attribute(line, node));
      HEXART_TRY(define(line, name, node));
    }
    return line.expect("{");
  }

  Checked<> parse_line(Line& line) {
    const bool is_label = line.peek(1) == ":" || (line.peek(1) == "cold" && line.peek(2) == ":");
    HEXART_TRY(is_label ? parse_label(line) : parse_node(line));
    at_start_ = false;
    if (!line.at_end()) return line.expected("the end of the line", line.peek());
    return {};
  }

  Checked<> finish(const Line& line) {
    for (const auto& [name, value] : values_) {
      if (is_placeholder(value)) return line.error(fmt::format("{} is not defined", name));
    }
    for (const auto& [name, block] : blocks_) {
      if (block->terminator() == nullptr) return line.error(fmt::format("{} is not defined or does not end", name));
    }
    for (PendingPhi& pending : phis_) HEXART_TRY(order_inputs(line, pending));
    const Checked<> verdict = verify(graph_);
    if (!verdict.ok()) return line.error(verdict.error().message);
    return {};
  }

 private:
  struct PendingPhi {
    Node* phi;
    std::vector<Block*> sources;
  };
  struct Operands {
    std::vector<Node*> values;
    std::vector<Block*> sources;
    std::vector<VirtualField> fields;
  };

  static bool is_placeholder(const Node* node) { return node->is(Op::Unreachable); }
  // Printed numbers are not kept as names, since new nodes and blocks would collide with them.
  static bool is_number(Word word) { return !word.empty() && word.find_first_not_of("0123456789") == Word::npos; }

  Checked<> define(const Line& line, Word name, Node* node) {
    if (!name.starts_with('%')) return line.expected("%name", name);
    Node*& slot = values_[name];
    if (slot != nullptr && !is_placeholder(slot)) return line.error(fmt::format("{} is defined twice", name));
    if (slot != nullptr) slot->replace_uses_with(node);
    slot = node;
    if (!is_number(name.substr(1))) names_.nodes[node->id()] = name.substr(1);
    return {};
  }

  Block* block_named(Word name) {
    Block*& block = blocks_[name];
    if (block == nullptr) block = graph_.new_block();
    if (!name.starts_with('b') || !is_number(name.substr(1))) names_.blocks[block->id()] = name;
    return block;
  }

  Checked<> parse_label(Line& line) {
    const Word name = line.take();
    if (at_start_) blocks_[name] = graph_.entry();
    block_ = block_named(name);
    if (!at_start_ && block_->first() != nullptr) return line.error(fmt::format("{} is defined twice", name));
    block_->set_cold(line.accept("cold"));
    return line.expect(":");
  }

  static bool starts_operand(Word word) {
    constexpr Word kWords[] = {"_", "null", "nanF", "nanD", "infF", "infD"};
    if (word.empty() || word == "->") return false;
    return Word("%@&[-0123456789").find(word[0]) != Word::npos || std::count(kWords, std::end(kWords), word) > 0;
  }

  Checked<Node*> parse_value(Line& line) {
    if (line.peek().starts_with('@')) return graph_.meta(HEXART_TRY(parse_meta(line, oracle_)));
    if (line.peek().starts_with('&')) return graph_.object(HEXART_TRY(parse_meta(line, oracle_)));
    const Word word = line.take();
    if (word == "_") return static_cast<Node*>(nullptr);
    if (word == "null") return graph_.null();
    if (word.starts_with('%')) {
      Node*& value = values_[word];
      if (value == nullptr) value = graph_.new_node(Op::Unreachable, Type::Void);
      return value;
    }
    const Word digits = word.substr(0, word.size() - 1);
    if (word.ends_with('L')) return graph_.i64(HEXART_TRY(line.number<int64_t>(digits)));
    if (word.ends_with('F')) return graph_.f32(HEXART_TRY(line.number<float>(digits)));
    if (word.ends_with('D')) return graph_.f64(HEXART_TRY(line.number<double>(digits)));
    return graph_.constant(Type::I32, HEXART_TRY(line.number<int64_t>(word)));
  }

  Checked<> parse_operand(Line& line, Op op, Operands& operands) {
    const bool bracketed = op == Op::Phi || op == Op::VirtualObject;
    if (bracketed) {
      HEXART_TRY(line.expect("["));
      if (op == Op::Phi) {
        operands.sources.push_back(block_named(line.take()));
      } else {
        const auto memory = HEXART_TRY(line.one_of<MemoryType>(kMemoryNames, line.take()));
        operands.fields.push_back({HEXART_TRY(line.number<int32_t>(line.take())), memory});
      }
      HEXART_TRY(line.expect(":"));
    }
    operands.values.push_back(HEXART_TRY(parse_value(line)));
    if (operands.values.back() == nullptr && op != Op::FrameState) return line.error("only a state may lack an input");
    return bracketed ? line.expect("]") : Checked<>();
  }

  // `op`, `op.kind`, `op.memory` or `op.kind.memory`.
  static Checked<Op> parse_op(Line& line, Attributes& attributes) {
    Word rest = line.take();
    const auto next_part = [&] {
      const Word part = rest.substr(0, rest.find('.'));
      rest.remove_prefix(std::min(part.size() + 1, rest.size()));
      return part;
    };
    const Word name = next_part();
    const OpInfo* row = std::find_if(kOpInfo, std::end(kOpInfo), [&](const OpInfo& op) { return op.name == name; });
    const auto op = static_cast<Op>(row - kOpInfo);
    if (row == std::end(kOpInfo) || op == Op::Constant || op == Op::Object) return line.expected("an op", name);
    if (!kind_names(op).empty()) attributes.kind = HEXART_TRY(line.one_of<uint8_t>(kind_names(op), next_part()));
    if (!rest.empty()) attributes.memory = HEXART_TRY(line.one_of<MemoryType>(kMemoryNames, rest));
    return op;
  }

  Checked<> parse_node(Line& line) {
    const Word name = line.peek(1) == "=" ? line.take() : Word();
    line.accept("=");
    Attributes attributes;
    const Op op = HEXART_TRY(parse_op(line, attributes));
    Type type = value_type(attributes.memory);
    const bool type_is_implied = op == Op::Load && starts_operand(line.peek());
    if (info(op).result == ResultRule::Given && !type_is_implied) {
      type = HEXART_TRY(line.one_of<Type>(kTypeNames, line.take()));
    }
    Operands operands;
    while (starts_operand(line.peek())) HEXART_TRY(parse_operand(line, op, operands));
    if (operands.values.size() < info(op).required_inputs) return line.error("too few inputs");
    if (info(op).result != ResultRule::Given) type = result_type(op, operands.values);
    attributes.imm = default_imm(op, static_cast<uint32_t>(operands.values.size()));

    Node* node = graph_.new_node(op, type, operands.values, attributes);
    if (op == Op::VirtualObject) graph_.set_fields(node, operands.fields);
    if (op == Op::Phi) phis_.push_back({node, std::move(operands.sources)});
    while (!line.at_end() && line.peek() != "->") HEXART_TRY(parse_attribute(line, node));
    if (!node->is_floating()) {
      if (block_->terminator() != nullptr) return line.error("the block has already ended");
      if (node->state() != nullptr && node->origin() == Origin{}) node->set_origin(node->state()->origin());
      block_->append(node);
      if (line.accept("->")) HEXART_TRY(parse_successors(line, node));
    }
    return name.empty() ? Checked<>() : define(line, name, node);
  }

  Checked<> parse_attribute(Line& line, Node* node) {
    Attributes& attributes = node->attributes();
    const Word key = line.take();
    if (!line.accept("=")) {
      if (key.empty()) return line.error("the line ends too early");
      node->add_flags(1 << HEXART_TRY(line.one_of<int>(kFlagNames, key)));
    } else if (key == imm_key(node->op())) {
      attributes.imm = HEXART_TRY(line.number<int64_t>(line.take()));
    } else if (key == kind_key(node->op()) && kind_names(node->op()).empty()) {
      attributes.kind = HEXART_TRY(line.number<uint8_t>(line.take()));
    } else if (key == "meta" || key == "class") {
      (key == "meta" ? attributes.meta : attributes.klass) = HEXART_TRY(parse_meta(line, oracle_));
    } else if (key == "alias") {
      attributes.alias = line.accept(kVmAliasName)      ? kAliasVm
                         : line.accept(kArrayAliasName) ? array_alias(node->memory())
                                                        : HEXART_TRY(parse_meta(line, oracle_));
    } else if (key == "at") {
      const Meta method = HEXART_TRY(parse_meta(line, oracle_));
      HEXART_TRY(line.expect(":"));
      node->set_origin({method, HEXART_TRY(line.number<uint32_t>(line.take()))});
    } else if (key == "state") {
      node->set_state(HEXART_TRY(parse_value(line)));
    } else {
      return line.expected("an attribute", key);
    }
    return {};
  }

  Checked<> parse_successors(Line& line, Node* node) {
    if (!node->is_terminator()) {
      if (!node->has_effect(kMayThrow)) return line.error("this op has no successors");
      node->add_flags(kExceptionEdge);
    }
    float left = 1;
    while (!line.at_end() && line.peek() != "[") {
      Block* target = block_named(line.take());
      float probability = left;
      if (node->is(Op::Branch) && line.peek() != "[" && starts_operand(line.peek())) {
        probability = HEXART_TRY(line.number<float>(line.take()));
        left = 1 - probability;
      }
      graph_.add_edge(block_, target, probability);
    }
    std::vector<SwitchCase> cases;
    while (node->is(Op::Switch) && line.accept("[")) {
      const auto value = HEXART_TRY(line.number<int32_t>(line.take()));
      HEXART_TRY(line.expect(":"));
      cases.push_back({value, HEXART_TRY(line.number<uint32_t>(line.take()))});
      HEXART_TRY(line.expect("]"));
    }
    graph_.set_cases(node, cases);
    return {};
  }

  // Puts a phi's inputs in the order of its block's predecessors.
  static Checked<> order_inputs(const Line& line, PendingPhi& pending) {
    Node* phi = pending.phi;
    const std::vector<Node*> values(phi->inputs().begin(), phi->inputs().end());
    const Error mismatch = line.error("a phi must name each predecessor of its block once");
    if (values.size() != phi->block()->predecessor_count()) return mismatch;
    for (uint32_t i = 0; i < values.size(); ++i) {
      const auto source = std::find(pending.sources.begin(), pending.sources.end(), phi->block()->predecessor(i));
      if (source == pending.sources.end()) return mismatch;
      phi->set_input(i, values[source - pending.sources.begin()]);
      *source = nullptr;
    }
    return {};
  }

  Graph& graph_;
  Names& names_;
  DeclaredOracle& oracle_;
  Block* block_;
  bool at_start_ = true;
  std::unordered_map<Word, Node*> values_;
  std::unordered_map<Word, Block*> blocks_;
  std::vector<PendingPhi> phis_;
};

}  // namespace

Checked<std::vector<ParsedFunction>> parse_functions(std::string_view text, DeclaredOracle& oracle, Type word_type) {
  std::vector<ParsedFunction> functions;
  std::unique_ptr<FunctionParser> parser;
  size_t number = 0;
  while (!text.empty()) {
    const size_t end = std::min(text.find('\n'), text.size() - 1) + 1;
    Line line(text.substr(0, text[end - 1] == '\n' ? end - 1 : end), ++number);
    text.remove_prefix(end);
    if (line.at_end()) continue;
    if (parser != nullptr && line.accept("}")) {
      HEXART_TRY(parser->finish(line));
      parser.reset();
    } else if (parser != nullptr) {
      HEXART_TRY(parser->parse_line(line));
    } else if (line.accept("declare")) {
      HEXART_TRY(parse_declaration(line, oracle));
    } else {
      HEXART_TRY(line.expect("func"));
      const Word name = line.take();
      if (!name.starts_with('@')) return line.expected("@name", name);
      functions.emplace_back().graph = std::make_unique<Graph>(std::string(name.substr(1)), oracle, word_type);
      parser = std::make_unique<FunctionParser>(functions.back(), oracle);
      HEXART_TRY(parser->parse_parameters(line));
    }
  }
  if (parser != nullptr) return Error{fmt::format("{}: the last function does not end", number)};
  return functions;
}

}  // namespace hexart::compiler
