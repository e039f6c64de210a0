#include "libdexfile/classfile/translator.h"

#include <fmt/core.h>

#include <algorithm>
#include <queue>

#include "libdexfile/classfile/attributes.h"
#include "libdexfile/classfile/instruction_translator.h"
#include "libdexfile/classfile/subroutines.h"

namespace hexart::dex {
namespace {

constexpr uint32_t kJava7 = 51;
// Bounds the steps, and so the memory, that nested subroutines, deep stacks and overlapping handlers can demand.
constexpr size_t kMaxWork = size_t{1} << 24;

using Place = Subroutines::Place;

std::vector<LineEntry> read_lines(const JvmMethod& method) {
  std::vector<LineEntry> lines;
  ByteReader attributes(method.code.attributes);
  for_each_attribute(method.pool, attributes, [&](std::string_view name, ByteReader& body) {
    if (name != "LineNumberTable") return;
    lines.reserve(body.be16());
    while (body.remaining() >= 4) lines.push_back({body.be16(), body.be16()});
  });
  const auto by_pc = [](const LineEntry& a, const LineEntry& b) { return a.pc < b.pc; };
  if (!std::is_sorted(lines.begin(), lines.end(), by_pc)) std::stable_sort(lines.begin(), lines.end(), by_pc);
  return lines;
}

// Positions are still bytecode offsets, and registers the numbers of locals. As in the JVM, an entry that makes no
// sense does no harm: it is left out.
std::vector<LocalVariable> read_locals(const JvmMethod& method) {
  std::vector<LocalVariable> locals;
  std::vector<LocalVariable> generic;
  ByteReader attributes(method.code.attributes);
  for_each_attribute(method.pool, attributes, [&](std::string_view name, ByteReader body) {
    const bool is_generic = name == "LocalVariableTypeTable";
    if (!is_generic && name != "LocalVariableTable") return;
    for (uint32_t left = body.be16(); left > 0 && body.ok(); --left) {
      const uint32_t start = body.be16();
      const LocalVariable local{start, start + body.be16(), method.pool.read_utf8(body), method.pool.read_utf8(body),
                                body.be16()};
      if (!body.ok() || local.end > method.code.bytecode.size()) continue;
      if (is_generic) {
        generic.push_back(local);
      } else if (is_valid_field_descriptor(local.descriptor) &&
                 local.reg + register_width(local.descriptor[0]) <= method.code.max_locals) {
        locals.push_back(local);
      }
    }
  });
  const auto place = [](const LocalVariable& local) { return std::pair(local.start, local.reg); };
  std::ranges::sort(generic, {}, place);
  for (LocalVariable& local : locals) {
    const auto found = std::ranges::lower_bound(generic, place(local), {}, place);
    if (found != generic.end() && place(*found) == place(local)) local.signature = found->descriptor;
  }
  return locals;
}

// The condition that holds when the operands change places.
int mirrored(int condition) { return condition < 2 ? condition : 2 + (condition & 1) + (condition < 4 ? 2 : 0); }

// The reachable blocks, and the shape of the stack on entry to each. They outlast a pass of the translator.
struct BlockGraph {
  // One block in one context.
  struct Node {
    bool is_reached = false;
    uint32_t first_kind = 0, kind_count = 0;
  };

  BlockGraph(const JvmCode& code, const JvmMethodShape& shape) : subroutines(code, shape) {}

  Subroutines subroutines;
  std::vector<Node> nodes;  // By context, then by block.
  std::vector<ValueKind> kinds;
};

// One pass over the reachable blocks, lowest first. It can only start a block whose stack it knows.
class Translator {
 public:
  Translator(const JvmMethod& method, const JvmMethodShape& shape, const FrameLayout& frame, BlockGraph& graph,
             bool describes)
      : method_(method),
        shape_(shape),
        frame_(frame),
        graph_(graph),
        block_count_(static_cast<uint32_t>(shape.blocks.size())),
        lines_(read_lines(method)),
        assembler_(frame.first_in, frame.in_count),
        stack_(assembler_, frame.stack_size),
        instructions_(method, shape, frame, assembler_, stack_),
        progress_(describes ? method.code.bytecode.size() + 1 : 0, kNotNoted) {}

  Checked<> run() {
    make_room(static_cast<uint32_t>(graph_.nodes.size()));
    for (uint32_t node = 0; node < graph_.nodes.size(); ++node) {
      if (graph_.nodes[node].is_reached) pending_.push(node);
    }
    instructions_.translate_entry();
    falls_into_ = reach({0, 0});
    for (uint32_t previous = 0; !pending_.empty() && stack_.error() == nullptr;) {
      const uint32_t node = pending_.top();
      pending_.pop();
      kept_order_ &= node >= std::exchange(previous, node);
      translate_node(node);
    }
    if (stack_.error() != nullptr) return Error{fmt::format("{} at bytecode offset {}", stack_.error(), pc_)};
    if (falls_into_) assembler_.emit_goto(entry_label(*falls_into_));
    return {};
  }

  bool kept_order() const { return kept_order_; }

  DescribedCode finish() {
    if (progress_.empty()) return {assembler_.finish(), frame_.stack_size, {}};
    std::vector<uint32_t> pcs;
    DescribedCode result{assembler_.finish({.all_lines = true, .pcs = &pcs}), frame_.stack_size, read_locals(method_)};
    // What was merged into another instruction, or dropped, counts as standing before the next.
    uint32_t next = assembler_.instruction_count();
    for (size_t pc = progress_.size(); pc-- > 0;) next = progress_[pc] = std::min(progress_[pc], next);
    for (LocalVariable& local : result.locals) {
      local.start = local.start == 0 ? 0 : pcs[progress_[local.start]];
      local.end = pcs[progress_[local.end]];
      local.reg = frame_.register_of(local.reg);
    }
    return result;
  }

 private:
  static constexpr uint32_t kNotNoted = UINT32_MAX;

  // Each node has three labels, in this order.
  static Label catch_label(uint32_t node) { return {3 * node}; }
  static Label entry_label(uint32_t node) { return {3 * node + 1}; }
  static Label end_label(uint32_t node) { return {3 * node + 2}; }

  void make_room(uint32_t node_count) {
    if (graph_.nodes.size() < node_count) graph_.nodes.resize(node_count);
    for (; label_count_ < 3 * node_count; ++label_count_) assembler_.new_label();
  }

  // The copies of a subroutine go without local variables.
  void note_progress(uint32_t pc) {
    if (!progress_.empty() && place_.context == 0) progress_[pc] = assembler_.instruction_count();
  }

  void spend(size_t work) {
    work_ += work;
    if (work_ > kMaxWork) stack_.fail("the method is too complex");
  }

  // Notes an edge that carries `values` on the stack, and returns the node that it leads to.
  uint32_t reach(Place place, std::span<const StackValue> values = {}) {
    if (place.block == block_count_) stack_.fail("control falls off the end of the code");
    spend(1 + values.size());
    if (stack_.error() != nullptr) return 0;
    if (graph_.nodes.size() < (place.context + 1) * block_count_) {
      spend(size_t{block_count_} * (3 + shape_.catches.size()));
      make_room((place.context + 1) * block_count_);
    }
    const uint32_t number = place.context * block_count_ + place.block;
    BlockGraph::Node& node = graph_.nodes[number];
    if (!node.is_reached) {
      node = {true, static_cast<uint32_t>(graph_.kinds.size()), static_cast<uint32_t>(values.size())};
      for (const StackValue& value : values) graph_.kinds.push_back(value.kind);
      pending_.push(number);
    } else if (!std::ranges::equal(kinds_of(node), values, {}, {}, &StackValue::kind)) {
      stack_.fail("inconsistent operand stack where paths merge");
    }
    return number;
  }

  std::span<const ValueKind> kinds_of(const BlockGraph::Node& node) const {
    return std::span(graph_.kinds).subspan(node.first_kind, node.kind_count);
  }

  Place place_of(uint32_t block) {
    if (place_.context == 0 || block == block_count_) return {0, block};
    spend(place_.context);
    return graph_.subroutines.jump(place_.context, block);
  }

  // The stack must be settled.
  Label branch_target(uint32_t pc) { return entry_label(reach(place_of(shape_.block_at[pc]), stack_.values())); }

  // Ends the block. The goto is left for the next node to emit, if it is not itself the target.
  void continue_at(Place place) {
    stack_.settle();
    falls_into_ = reach(place, stack_.values());
  }

  void translate_node(uint32_t node) {
    place_ = {node / block_count_, node % block_count_};
    const JvmMethodShape::Block& block = shape_.blocks[place_.block];
    std::span<const JvmInstruction> rest = std::span(shape_.instructions).subspan(block.first, block.end - block.first);
    const JvmInstruction& last = rest.back();
    pc_ = rest[0].pc;
    start_node(node, block);
    const bool has_handlers = add_handlers(node);

    const bool jumps = last.has_target() || last.opcode == jvm::kRet;
    if (jumps) rest = rest.first(rest.size() - 1);
    auto line = std::partition_point(lines_.begin(), lines_.end(), [&](const LineEntry& e) { return e.pc <= pc_; });
    const auto follow_lines = [&] {
      while (line != lines_.end() && line->pc <= pc_) ++line;
      if (line != lines_.begin()) assembler_.set_line(line[-1].line);
    };
    while (!rest.empty() && stack_.error() == nullptr) {
      pc_ = rest[0].pc;
      note_progress(pc_);
      follow_lines();
      if (method_.has_offsets_for_lines) assembler_.set_line(pc_);
      spend(rest[0].is_store() || rest[0].opcode == jvm::kIinc ? 1 + stack_.values().size() : 1);
      rest = rest.subspan(try_store_return_address(rest[0]) ? 1 : instructions_.translate(rest, has_handlers));
    }
    if (stack_.error() != nullptr) return;

    pc_ = last.pc;
    // A jump may be all that there is to a line, as in `break`, or the first thing in a variable's scope.
    if (jumps && !progress_.empty()) {
      note_progress(pc_);
      follow_lines();
    }
    if (jumps) translate_jump(last);
    if (last.falls_through()) continue_at(place_of(place_.block + 1));
    assembler_.bind(end_label(node));
    note_progress(last.next_pc());
  }

  void start_node(uint32_t node, const JvmMethodShape::Block& block) {
    if (falls_into_ && (*falls_into_ != node || block.is_handler)) assembler_.emit_goto(entry_label(*falls_into_));
    falls_into_.reset();
    assembler_.bind(catch_label(node));
    if (block.is_handler) {
      stack_.reset({});
      assembler_.emit(Opcode::MoveException, stack_.push_result(ValueKind::ref));
    }
    assembler_.bind(entry_label(node));
    // Where only exceptions lead, the exception can go straight to the local that is about to receive it.
    if (!block.is_handler || block.has_normal_entry) stack_.reset(kinds_of(graph_.nodes[node]));
  }

  bool add_handlers(uint32_t node) {
    static constexpr StackValue kException{.kind = ValueKind::ref};
    bool is_covered = false;
    spend(shape_.catches.size());
    for (const JvmMethodShape::Catch& entry : shape_.catches) {
      if (place_.block < entry.first || place_.block >= entry.end) continue;
      if (entry.type != 0 && method_.pool.tag(entry.type) != Tag::type) stack_.fail("illegal type in a handler");
      assembler_.add_handler(entry_label(node), end_label(node), entry.type == 0 ? Handler::kCatchAll : entry.type,
                             catch_label(reach(place_of(entry.handler), {&kException, 1})));
      is_covered = true;
      if (entry.type == 0) break;
    }
    return is_covered;
  }

  bool try_store_return_address(const JvmInstruction& instruction) {
    if (place_.context == 0 || instruction.opcode != jvm::kAstore || stack_.values().empty() ||
        stack_.values().back().kind != ValueKind::return_address) {
      return false;
    }
    stack_.drop(1);
    graph_.subroutines.store_return_address(place_.context, instruction.index);
    return true;
  }

  void translate_jump(const JvmInstruction& instruction) {
    switch (const int opcode = instruction.opcode) {
      case jvm::kIfeq... jvm::kIfle: return branch(instruction, opcode - jvm::kIfeq, ValueKind::narrow, false);
      case jvm::kIfIcmpeq... jvm::kIfIcmple:
        return branch(instruction, opcode - jvm::kIfIcmpeq, ValueKind::narrow, true);
      case jvm::kIfAcmpeq... jvm::kIfAcmpne: return branch(instruction, opcode - jvm::kIfAcmpeq, ValueKind::ref, true);
      case jvm::kIfnull... jvm::kIfnonnull: return branch(instruction, opcode - jvm::kIfnull, ValueKind::ref, false);
      case jvm::kGoto: return continue_at(place_of(shape_.block_at[instruction.index]));
      case jvm::kJsr:
        if (method_.version >= kJava7) return stack_.fail("jsr in a class file of Java 7 or later");
        stack_.push_constant(ValueKind::return_address, 0);
        return continue_or_fail(graph_.subroutines.call(place_, shape_.block_at[instruction.index]), "recursive jsr");
      case jvm::kRet:
        return continue_or_fail(graph_.subroutines.ret(place_.context, instruction.index), "ret without an address");
      default: return translate_switch(instruction);
    }
  }

  void continue_or_fail(std::optional<Place> place, const char* cause) {
    if (!place) return stack_.fail(cause);
    continue_at(*place);
  }

  // `condition` is an offset from IfEq.
  void branch(const JvmInstruction& instruction, int condition, ValueKind kind, bool has_two_operands) {
    StackValue right = has_two_operands ? stack_.pop(kind) : StackValue{.is_constant = true};
    StackValue left = stack_.pop(kind);
    const auto is_zero = [](const StackValue& value) { return value.is_constant && value.bits == 0; };
    if (is_zero(left) && !is_zero(right)) {
      std::swap(left, right);
      condition = mirrored(condition);
    }
    stack_.settle();
    const uint32_t a = stack_.load(left);
    const uint32_t b = is_zero(right) ? 0 : stack_.load(right);
    const Opcode family = is_zero(right) ? Opcode::IfEqz : Opcode::IfEq;
    assembler_.emit_branch(family + condition, branch_target(instruction.index), a, b);
  }

  void translate_switch(const JvmInstruction& instruction) {
    const uint32_t selector = stack_.pop_register(ValueKind::narrow);
    stack_.settle();
    std::vector<SwitchCase> cases;
    for_each_case(method_.code.bytecode, instruction, [&](int32_t key, uint32_t target) {
      if (!cases.empty() && key <= cases.back().key) stack_.fail("the keys of a switch are not sorted");
      cases.push_back({key, branch_target(target)});
    });
    assembler_.emit_switch(selector, cases);
    continue_at(place_of(shape_.block_at[instruction.index]));
  }

  const JvmMethod& method_;
  const JvmMethodShape& shape_;
  const FrameLayout& frame_;
  BlockGraph& graph_;
  const uint32_t block_count_;
  const std::vector<LineEntry> lines_;
  CodeAssembler assembler_;
  OperandStack stack_;
  InstructionTranslator instructions_;
  std::vector<uint32_t> progress_;  // By bytecode offset: how many instructions came before. Only for describing.

  std::priority_queue<uint32_t, std::vector<uint32_t>, std::greater<>> pending_;
  std::optional<uint32_t> falls_into_;
  Place place_{0, 0};
  uint32_t pc_ = 0;
  uint32_t label_count_ = 0;
  size_t work_ = 0;
  bool kept_order_ = true;
};

Checked<DescribedCode> run_translator(const JvmMethod& method, bool describes) {
  const uint32_t in_count = parameter_registers(method.definition.descriptor) + (method.definition.is_static() ? 0 : 1);
  const JvmMethodShape shape = HEXART_TRY(JvmMethodShape::scan(method.code, in_count));
  const FrameLayout frame(method.code, shape, in_count);
  if (frame.first_in + in_count > UINT16_MAX) return Error{"the method needs more than 65535 registers"};

  // A loop that is entered at its bottom is found out of order. A second pass knows every stack from the start, and so
  // keeps the layout that the source compiler chose.
  BlockGraph graph(method.code, shape);
  for (bool is_first_pass = true;; is_first_pass = false) {
    Translator translator(method, shape, frame, graph, describes);
    HEXART_TRY(translator.run());
    if (translator.kept_order() || !is_first_pass) return translator.finish();
  }
}

}  // namespace

Checked<OwnedCode> translate(const JvmMethod& method) { return HEXART_TRY(run_translator(method, false)).code; }

Checked<DescribedCode> translate_described(const JvmMethod& method) { return run_translator(method, true); }

std::optional<uint32_t> bytecode_offset_of(JvmMethod method, uint32_t pc) {
  method.has_offsets_for_lines = true;
  const Checked<OwnedCode> code = translate(method);
  return code.ok() ? code.value().view().line_at(pc) : std::nullopt;
}

}  // namespace hexart::dex
