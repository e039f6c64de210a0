// The frame's slots are a `byval` parameter: LLVM addresses them from the stack pointer, and they lie just above its
// own frame, where the stack maps can name them. Phis, and values that are reloaded, are variables that LLVM promotes.
#include "compiler/portable/translate.h"

#include <algorithm>
#include <cstddef>
#include <map>

#include "compiler/codegen/patterns.h"
#include "compiler/portable/arithmetic.h"
#include "compiler/target/form.h"
#include "runtime/code/entrypoints.h"

namespace hexart::compiler::portable {
namespace {

// Beyond this LLVM would keep a frame pointer on ARM64, which no call preserves.
constexpr uint32_t kMaxOutgoingSize = 192;
// No C convention has more arguments in registers.
constexpr uint32_t kMaxRegisterArguments = 8;
constexpr int64_t kCertain = 1 << 20;

// The alias classes form a tree, in which a class overlaps its ancestors. The IR's are children of `java`.
enum Tag : uint32_t { slots, constants, heap, vm, java, first_class };

struct InRegister {
  Reg reg;
  Type type;
  Term operand;
};

std::string branch_weights(std::span<const int64_t> weights) {
  std::string text = "!prof !{!\"branch_weights\"";
  for (const int64_t weight : weights) text += fmt::format(", i32 {}", weight);
  return text + '}';
}

int64_t weight_of(const Block* block, size_t successor) {
  if (block->successor(successor)->is_cold() && !block->is_cold()) return 1;
  return 1 + static_cast<int64_t>(block->probability(successor) * kCertain);
}

class Translator {
 public:
  Translator(Graph& graph, const Machine& machine, const HoleFiller& filler, FramePlan& plan)
      : graph_(graph),
        machine_(machine),
        target_(machine.target),
        convention_(target_.convention()),
        filler_(filler),
        plan_(plan),
        word_(llvm_type(graph.word_type())),
        operands_(graph.node_count()) {}

  Checked<Translation> run() {
    receive_arguments();
    for (const Block* block : graph_.blocks()) {
      if (block != graph_.entry()) ir_.line("b{}:", block->id());
      for (Node* phi : block->phis()) {
        variables_.line("%phi{} = alloca {}", phi->id(), type_of(phi));
        define(phi, ir_.value(type_of(phi), "load {}, ptr %phi{}", type_of(phi), phi->id()));
      }
      for (Node* node : block->nodes()) HEXART_TRY(translate(node));
    }
    if (outgoing_size_ > kMaxOutgoingSize) return Error{"it passes too many arguments"};
    return Translation{module(), std::move(surroundings_)};
  }

 private:
  // --- The function ---

  // Every register for parameters must be taken, so that the slots go on the stack.
  void receive_arguments() {
    const Isa& isa = machine_.isa;
    std::vector<Reg> registers(isa.core_parameters.begin(), isa.core_parameters.end());
    for (unsigned i = 0; i < isa.float_parameters; ++i) registers.push_back(float_reg(i));
    for (const Reg reg : registers) {
      parameters_.push_back({class_of(reg) == RegClass::core ? word_ : "double", fmt::format("%in{}", reg)});
    }
    const auto receive = [&](Reg reg, Type type) -> std::optional<Term> {
      const auto found = std::ranges::find(registers, reg);
      if (found == registers.end()) return std::nullopt;
      Term& parameter = parameters_[found - registers.begin()];
      if (type == Type::Ref || is_float(type)) parameter.type = llvm_type(type);
      return ir_.cast("trunc", parameter, llvm_type(type));
    };

    if (const std::optional<Term> thread = receive(isa.thread, Type::Ref)) {
      thread_ = *thread;
    } else {
      surroundings_.thread_slot = plan_.add_slot(Type::Ref);
      thread_ = load_slot("ptr", *surroundings_.thread_slot);
    }
    std::vector<Node*> nodes = graph_.collect(Op::Parameter);
    std::ranges::sort(nodes, {}, &Node::imm);
    std::vector<Type> types;
    types.reserve(nodes.size());
    for (const Node* node : nodes) types.push_back(node->type() == Type::Meta ? Type::I32 : node->type());
    const ArgumentLayout layout = place_arguments(convention_, graph_.word_type(), types);
    for (size_t i = 0; i < nodes.size(); ++i) {
      std::optional<Term> value = layout.places[i].is_reg() ? receive(layout.places[i].reg(), types[i]) : std::nullopt;
      if (!value) {
        const uint32_t slot = plan_.add_slot(types[i]);
        surroundings_.arguments.push_back({{Location::Kind::slot, slot}, layout.places[i], types[i]});
        value = ir_.unpack(load_slot(llvm_type(memory_type(types[i])), slot), memory_type(types[i]));
      }
      operands_[nodes[i]->id()] = *value;
    }
  }

  // Arguments on the stack lie at the very bottom of the frame. LLVM leaves room there for the sake of a call that
  // never happens.
  void reserve_outgoing_arguments(IrText& ir) const {
    const std::vector<Term> arguments(kMaxRegisterArguments + outgoing_size_ / byte_size(graph_.word_type()),
                                      {word_, "undef"});
    ir.line("%sp = call ptr @llvm.stacksave()\n%never = icmp ult ptr %sp, {}", at_address(kMaxFrameSize).name);
    ir.line("br i1 %never, label %reserve, label %body, {}", branch_weights(std::array<int64_t, 2>{1, kCertain}));
    ir.line("reserve:\ncall void %sp({})\nunreachable\nbody:", join(arguments));
  }

  std::string module() {
    parameters_.push_back({fmt::format("ptr byval([{} x i8]) align 8", std::max(plan_.size(), 1U)), "%slots"});
    IrText out;
    out.line("define {} void @method({}) #0 {{", machine_.isa.convention, join(parameters_));
    // Once their address has escaped, each hole may read and write the slots.
    out.line("{}call void asm sideeffect \"\", \"*m\"(ptr elementtype(i8) %slots)", variables_.text());
    if (outgoing_size_ != 0) reserve_outgoing_arguments(out);
    out.line("{}}}", ir_.text());
    // The warning is how the module learns the frame's size.
    out.line(R"(attributes #0 = {{ nounwind noredzone null_pointer_is_valid "no-builtins" "no-realign-stack" )"
             R"("no_callee_saved_registers" "warn-stack-size"="0" "tune-cpu"="generic" "prefer-vector-width"="{}" }})",
             filler_.uses_wide_vectors() ? 512 : 128);
    for (uint32_t tag = 0; tag < first_class + classes_.size(); ++tag) {
      const std::string parent = tag <= heap ? "!{!\"memory\"}" : fmt::format("!{}", 2 * (tag <= java ? heap : java));
      out.line("!{} = !{{!\"{}\", {}, i64 0}}\n!{} = !{{!{}, !{}, i64 0}}", 2 * tag, tag, parent, 2 * tag + 1, 2 * tag,
               2 * tag);
    }
    return out.text();
  }

  // --- Values ---

  static std::string type_of(const Node* node) { return llvm_type(node->type(), node->memory()); }
  static std::string tbaa(uint32_t tag) { return fmt::format("!tbaa !{}", 2 * tag + 1); }
  static Term at_address(uint32_t address) { return {"ptr", fmt::format("inttoptr (i32 {} to ptr)", address)}; }

  Term slot(uint32_t offset) { return ir_.offset({"ptr", "%slots"}, offset); }
  Term load_slot(const std::string& type, uint32_t offset) {
    return ir_.value(type, "load {}, {}, {}", type, slot(offset), tbaa(slots));
  }
  void store_slot(const Term& value, uint32_t offset) {
    ir_.line("store {}, {}, {}", value, slot(offset), tbaa(slots));
  }
  Term load_from_thread(const std::string& type, size_t offset) {
    return ir_.value(type, "load volatile {}, {}, {}", type, ir_.offset(thread_, static_cast<int64_t>(offset)),
                     tbaa(vm));
  }

  void define(const Node* node, const Term& value) {
    operands_[node->id()] = value;
    if (const std::optional<uint32_t> home = plan_.home_of(node)) return store_slot(value, *home);
    if (!plan_.is_reloaded(node)) return;
    variables_.line("%var{} = alloca {}", node->id(), value.type);
    ir_.line("store {}, ptr %var{}", value, node->id());
  }

  Term use(const Node* node) {
    if (const std::optional<int64_t> bits = known_bits(node)) return constant(node->type(), *bits);
    if (node->is(Op::Object)) {
      return ir_.unpack(ir_.value("i32", "load i32, {}, {}", at_address(node->meta()), tbaa(constants)),
                        MemoryType::Ref);
    }
    if (!plan_.is_reloaded(node)) return operands_[node->id()];
    const std::optional<uint32_t> home = plan_.home_of(node);
    const std::string type = type_of(node);
    return home ? load_slot(type, *home) : ir_.value(type, "load {}, ptr %var{}", type, node->id());
  }

  static Term constant(Type type, int64_t value) {
    if (type == Type::Ref) return at_address(value);
    const Term bits =
        integer(fmt::format("i{}", bit_size(type)), byte_size(type) == 4 ? static_cast<int32_t>(value) : value);
    return is_float(type) ? Term{llvm_type(type), fmt::format("bitcast ({} to {})", bits, llvm_type(type))} : bits;
  }

  // --- Nodes ---

  Checked<> translate(Node* node) {
    switch (node->op()) {
      case Op::Parameter: define(node, operands_[node->id()]); break;
      case Op::Thread: define(node, ir_.cast("ptrtoint", thread_, word_)); break;
      case Op::Guard: guard(node); break;
      case Op::Fence: hole({static_cast<HoleKind>(node->fence_kind())}); break;
      case Op::KeepAlive: break;
      case Op::StackCheck:
      case Op::Poll: poll(node); break;
      case Op::Call:
      case Op::CallRuntime:
      case Op::Throw: call(node); break;
      case Op::CallLeaf: call_leaf(node); break;
      case Op::Catch: take_exception(node); break;
      case Op::Deoptimize: safepoint(HoleKind::deoptimize, node); break;
      case Op::Return: leave(node); break;
      case Op::Jump:
      case Op::Branch:
      case Op::Switch:
      case Op::Unreachable: break;
      default:
        if (is_access(node->op())) {
          access(node);
        } else {
          std::vector<Term> inputs;
          for (const Node* input : node->inputs()) inputs.push_back(use(input));
          define(node, HEXART_TRY(translate_arithmetic(ir_, machine_, node, inputs)));
        }
    }
    if (node->is_terminator()) end_block(node);
    return {};
  }

  void end_block(const Node* node) {
    const Block* block = node->block();
    std::vector<int64_t> weights;
    for (const Edge& edge : block->successors()) {
      weights.push_back(weight_of(block, weights.size()));
      for (const Node* phi : edge->phis()) {
        ir_.line("store {}, ptr %phi{}", ir_.cast("bitcast", use(phi->input(edge.index)), type_of(phi)), phi->id());
      }
    }
    // LLVM's own return is never reached, but makes the path look likelier than one that ends in nothing.
    if (weights.empty()) return ir_.line("{}", node->is(Op::Return) ? "ret void" : "unreachable");
    if (node->is(Op::Switch)) return switch_on(node, weights);
    if (weights.size() == 1) return ir_.line("br label %b{}", block->successor(0)->id());
    const Term goes_on =
        node->is(Op::Branch)
            ? ir_.is_true(use(node->input(0)))
            : ir_.test("icmp eq", load_from_thread("i32", offsetof(ThreadContext, exception)), integer("i32", 0));
    ir_.line("br {}, label %b{}, label %b{}, {}", goes_on, block->successor(0)->id(), block->successor(1)->id(),
             branch_weights(weights));
  }

  // LLVM wants a weight for each case, so the cases of one successor share its weight.
  void switch_on(const Node* node, std::span<const int64_t> of_successors) {
    const Block* block = node->block();
    std::vector<int64_t> sharers(of_successors.size());
    sharers[0] = 1;
    for (const SwitchCase& it : node->cases()) ++sharers[it.successor];
    std::vector<int64_t> weights = {1 + of_successors[0] / sharers[0]};
    ir_.line("switch {}, label %b{} [", use(node->input(0)), block->successor(0)->id());
    for (const SwitchCase& it : node->cases()) {
      ir_.line("i32 {}, label %b{}", it.value, block->successor(it.successor)->id());
      weights.push_back(1 + of_successors[it.successor] / sharers[it.successor]);
    }
    ir_.line("], {}", branch_weights(weights));
  }

  // Starts the block for a rare condition, and gives the label of the one that follows.
  std::string begin_exit(const Term& condition) {
    const std::string exit = ir_.new_name();
    std::string rest = ir_.new_name();
    ir_.line("br {}, label %{}, label %{}, {}\n{}:", condition, exit, rest,
             branch_weights(std::array<int64_t, 2>{1, kCertain}), exit);
    return rest;
  }

  void guard(const Node* node) {
    const std::string rest = begin_exit(ir_.test("icmp eq", use(node->input(0)), integer("i32", 0)));
    safepoint(HoleKind::deoptimize, node);
    ir_.line("unreachable\n{}:", rest);
  }

  Term stack_pointer() { return ir_.intrinsic("stacksave", "ptr", {}); }

  void poll(const Node* node) {
    if (!plan_.is_safepoint(node)) return;
    const bool checks_stack = node->is(Op::StackCheck);
    const Term word = checks_stack ? load_from_thread("ptr", offsetof(ThreadContext, stack_limit))
                                   : load_from_thread("i32", offsetof(ThreadContext, poll));
    const std::string rest = begin_exit(checks_stack ? ir_.test("icmp ult", stack_pointer(), word) : ir_.is_true(word));
    safepoint(HoleKind::poll, node);
    ir_.line("br label %{}\n{}:", rest, rest);
  }

  void take_exception(const Node* node) {
    define(node, ir_.unpack(load_from_thread("i32", offsetof(ThreadContext, exception)), MemoryType::Ref));
    ir_.line("store volatile i32 0, {}, {}", ir_.offset(thread_, offsetof(ThreadContext, exception)), tbaa(vm));
  }

  // --- Memory ---

  // What never changes is written, if here at all, as a new object's header.
  uint32_t tag_of(const Node* access) {
    if (access->alias() == kAliasAny) return access->has(kImmutable) ? vm : java;
    if (access->alias() == kAliasVm) return vm;
    return classes_.try_emplace(access->alias(), first_class + classes_.size()).first->second;
  }

  Term address_of(const Node* access) {
    Term address = access->base()->is(Op::Thread) ? thread_ : ir_.cast("inttoptr", use(access->base()), "ptr");
    if (const Node* index = access->index()) {
      address = ir_.offset(address, ir_.binary("shl", ir_.cast("zext nneg", use(index), word_), access->shift()));
    }
    return ir_.offset(address, access->offset());
  }

  // No load is marked invariant: LLVM might then repeat it after a safepoint, from an object's old address.
  void access(const Node* node) {
    const MemoryType memory = node->memory();
    const bool has_lanes = is_vector((node->is(Op::Load) ? node : node->stored_value())->type());
    const char* order = node->has(kVolatile) || node->op() > Op::Store ? "seq_cst"
                        : node->has(kOpaque)                           ? "monotonic"
                        : memory == MemoryType::Ref && !has_lanes      ? "unordered"
                                                                       : nullptr;
    const bool may_be_misaligned = order == nullptr && !node->has(kImmutable) &&
                                   (node->alias() == kAliasAny || node->alias() == array_alias(MemoryType::I8));
    const bool stays = node->has(kOpaque) || (node->alias() == kAliasVm && !node->has(kImmutable));
    const std::string manner = fmt::format("{}{}", order != nullptr ? " atomic" : "", stays ? " volatile" : "");
    const std::string ending = fmt::format("{}, align {}, {}", order != nullptr ? order : "",
                                           may_be_misaligned ? 1 : byte_size(memory), tbaa(tag_of(node)));
    const auto input = [&](size_t i) {
      return has_lanes ? use(node->input(i)) : ir_.pack(use(node->input(i)), memory);
    };
    const Term address = address_of(node);
    if (node->is(Op::Store)) return ir_.line("store{} {}, {} {}", manner, input(1), address, ending);

    const std::string type = has_lanes ? type_of(node) : llvm_type(memory);
    Term bits;
    if (node->is(Op::Load)) {
      bits = ir_.value(type, "load{} {}, {} {}", manner, type, address, ending);
    } else if (node->is(Op::Exchange) || node->is(Op::FetchAdd)) {
      bits =
          ir_.value(type, "atomicrmw {} {}, {} {}", node->is(Op::Exchange) ? "xchg" : "add", address, input(1), ending);
    } else {
      const Term expected = input(2);
      const Term outcome = ir_.value(fmt::format("{{{}, i1}}", type), "cmpxchg {}, {}, {} seq_cst {}", address,
                                     expected, input(1), ending);
      if (node->is(Op::CompareAndSwap)) return define(node, ir_.cast("zext", field("i1", outcome, 1), "i32"));
      bits = field(type, outcome, 0);
    }
    define(node, has_lanes ? bits : ir_.unpack(bits, memory));
  }

  Term field(const std::string& type, const Term& record, size_t index) {
    return ir_.value(type, "extractvalue {}, {}", record, index);
  }

  // --- Calls ---

  void call_leaf(const Node* node) {
    std::vector<Term> arguments;
    for (const Node* input : node->inputs()) {
      arguments.push_back(ir_.pack(use(input), memory_type(input->type())));
      if (arguments.back().type == "i32" && target_.sign_extends_ints()) arguments.back().type += " signext";
    }
    const Term function =
        load_from_thread("ptr", offsetof(ThreadContext, leaf_functions) + sizeof(uint64_t) * node->imm());
    const std::string call = fmt::format("{}({}), {}", function.name, join(arguments), tbaa(heap));
    if (node->type() == Type::Void) return ir_.line("call void {}", call);
    const MemoryType memory = memory_type(node->type());
    define(node, ir_.unpack(ir_.value(llvm_type(memory), "call {} {}", llvm_type(memory), call), memory));
  }

  bool takes_pair(Type type) const { return type == Type::I64 && graph_.word_type() == Type::I32; }

  // A long on a 32-bit machine gives its two halves.
  void append_parts(const Node* node, std::vector<std::pair<Type, Term>>& parts) {
    const Term value = use(node);
    if (!takes_pair(node->type())) return parts.push_back({node->type(), value});
    parts.emplace_back(Type::I32, ir_.low_half(value));
    parts.emplace_back(Type::I32, ir_.high_half(value));
  }

  InRegister in_register(Reg reg, Type type, const Term& value) {
    if (type == Type::Ref || is_float(type)) return {reg, type, value};
    return {reg, type, ir_.cast(target_.sign_extends_ints() ? "sext" : "zext", value, word_)};
  }

  std::vector<Reg> result_registers(Type type) const {
    if (type == Type::Void) return {};
    if (takes_pair(type)) return {convention_.core_result, convention_.core_result_high};
    return {is_float(type) ? float_reg(convention_.float_result) : convention_.core_result};
  }

  void call(const Node* node) {
    const bool is_managed = node->is(Op::Call);
    std::vector<Type> types;
    std::vector<std::pair<Type, Term>> parts;
    for (const Node* argument : node->inputs().subspan(is_managed ? 1 : 0)) {
      types.push_back(argument->type());
      append_parts(argument, parts);
    }
    const int64_t number = node->is(Op::Throw) ? static_cast<int64_t>(RuntimeCall::throw_object) : node->imm();
    std::vector<InRegister> inputs = {
        in_register(convention_.hidden, Type::I32, is_managed ? use(node->input(0)) : integer("i32", number))};
    const ArgumentLayout layout = place_arguments(convention_, graph_.word_type(), types);
    outgoing_size_ = std::max(outgoing_size_, layout.stack_size);
    for (size_t i = 0; i < parts.size(); ++i) {
      const auto& [type, value] = parts[i];
      if (layout.places[i].is_reg()) {
        inputs.push_back(in_register(layout.places[i].reg(), type, value));
      } else {
        const Term place = ir_.offset(stack_pointer(), layout.places[i].index);
        ir_.line("store volatile {}, {}, {}", ir_.pack(value, memory_type(type)), place, tbaa(vm));
      }
    }

    const Type type = node->type();
    const std::vector<Term> results =
        safepoint(is_managed ? HoleKind::call : HoleKind::runtime_call, node, inputs, result_registers(type));
    if (type == Type::Void) return;
    if (takes_pair(type)) return define(node, ir_.pair(results[0], results[1]));
    if (type != Type::F32)
      return define(node, ir_.cast(type == Type::Ref ? "inttoptr" : "trunc", results[0], type_of(node)));
    define(node, ir_.value("float", "extractelement {}, i32 0", ir_.cast("bitcast", results[0], "<2 x float>")));
  }

  void leave(const Node* node) {
    std::vector<InRegister> results;
    if (node->input_count() != 0) {
      std::vector<std::pair<Type, Term>> parts;
      append_parts(node->input(0), parts);
      for (const Reg reg : result_registers(node->input(0)->type())) {
        results.push_back(in_register(reg, parts[results.size()].first, parts[results.size()].second));
      }
    }
    hole({HoleKind::leave}, results);
  }

  // --- Holes ---

  std::vector<Term> safepoint(HoleKind kind, const Node* node, std::vector<InRegister> inputs = {},
                              std::vector<Reg> outputs = {}) {
    for (const auto [value, offset] : plan_.saved_at(node)) {
      if (!plan_.home_of(value)) store_slot(use(value), offset);
    }
    std::vector<Term> results = hole({kind, node}, std::move(inputs), std::move(outputs));
    for (const auto [value, offset] : plan_.saved_at(node)) {
      const bool is_lost = kind == HoleKind::call || (value->type() == Type::Ref && resumes(node));
      if (!is_lost || !plan_.is_reloaded(value) || plan_.home_of(value)) continue;
      ir_.line("store {}, ptr %var{}", load_slot(type_of(value), offset), value->id());
    }
    return results;
  }

  // A stub saves only the scalar part of a vector register, and LLVM may have more there.
  RegSet lost_in(HoleKind kind) const {
    const RegSet all = target_.allocatable_registers();
    const RegSet vectors = machine_.isa.has_vectors ? all & set_of(RegClass::floats) : 0;
    if (kind == HoleKind::call) return all;
    if (kind == HoleKind::poll) return vectors;
    if (kind != HoleKind::runtime_call) return 0;
    return vectors | set_of(convention_.hidden) | set_of(convention_.core_result);
  }

  // Gives the whole contents of the `outputs`.
  std::vector<Term> hole(Hole hole, std::vector<InRegister> inputs = {}, std::vector<Reg> outputs = {}) {
    // LLVM must know how far its branches go, and understands `.space` only at the start of a line.
    const uint32_t room = filler_.room_for(hole.kind);
    const std::string code =
        room == 0 ? "" : fmt::format("{}{}.${{:uid}}:\\0A.space {}", kHolePrefix, surroundings_.holes.size(), room);
    surroundings_.holes.push_back(hole);
    if (hole.kind < HoleKind::call) {
      ir_.line(R"(call void asm sideeffect "{}", "~{{memory}}"(), {})", code, tbaa(heap));
      return {};
    }

    // A register that is both read and lost must be an output.
    const size_t result_count = outputs.size();
    RegSet lost = lost_in(hole.kind);
    for (const Reg reg : outputs) lost &= ~set_of(reg);
    for (const InRegister& input : inputs) {
      if (contains(lost, input.reg)) outputs.push_back(input.reg);
      lost &= ~set_of(input.reg);
    }
    if (machine_.isa.thread != kNoReg) inputs.push_back({machine_.isa.thread, Type::Ref, thread_});

    std::string constraints;
    const auto constrain = [&](std::string_view role, Reg reg, Type type) {
      constraints += fmt::format("{}{{{}}},", role, machine_.isa.register_name(target_, reg, type));
    };
    const auto whole = [&](Reg reg) { return class_of(reg) == RegClass::core ? graph_.word_type() : Type::F64; };
    std::string type;
    for (const Reg reg : outputs) {
      constrain("=", reg, whole(reg));
      type += (type.empty() ? "" : ", ") + llvm_type(whole(reg));
    }
    std::vector<Term> arguments;
    for (const InRegister& input : inputs) {
      constrain("", input.reg, input.type);
      arguments.push_back(input.operand);
    }
    for (const Reg reg : RegsIn{lost}) constrain("~", reg, Type::Void);
    if (hole.kind < HoleKind::deoptimize) constraints.append(machine_.isa.scratch).append(",");

    const std::string call =
        fmt::format(R"(asm sideeffect alignstack "{}", "{}~{{memory}}"({}))", code, constraints, join(arguments));
    if (outputs.empty()) {
      ir_.line("call void {}", call);
      return {};
    }
    if (outputs.size() == 1) return {ir_.value(type, "call {} {}", type, call)};
    const Term record = ir_.value('{' + type + '}', "call {{{}}} {}", type, call);
    std::vector<Term> results;
    for (size_t i = 0; i < result_count; ++i) results.push_back(field(llvm_type(whole(outputs[i])), record, i));
    return results;
  }

  Graph& graph_;
  const Machine& machine_;
  const Target& target_;
  const CallingConvention& convention_;
  const HoleFiller& filler_;
  FramePlan& plan_;
  const std::string word_;
  IrText variables_;
  IrText ir_;
  std::vector<Term> parameters_;
  Term thread_;
  std::vector<Term> operands_;  // By id.
  std::map<Alias, uint32_t> classes_;
  uint32_t outgoing_size_ = 0;
  Surroundings surroundings_;
};

}  // namespace

Checked<Translation> translate(Graph& graph, const Machine& machine, const HoleFiller& filler, FramePlan& plan) {
  return Translator(graph, machine, filler, plan).run();
}

}  // namespace hexart::compiler::portable
