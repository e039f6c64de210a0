// MethodBuilder: entering the method, merging registers where blocks start, and frame states.
#include <algorithm>

#include "compiler/build/method_builder.h"
#include "compiler/ir/facts.h"
#include "compiler/passes/simplify.h"
#include "libdexfile/descriptor.h"

namespace hexart::compiler {
namespace {

constexpr uint32_t kExtraSlots = 2;
constexpr uint32_t kWordBits = 64;
constexpr int32_t kRegisterBytes = 4;

uint32_t words_for(uint32_t bits) { return (bits + kWordBits - 1) / kWordBits; }
uint64_t bit_of(uint32_t reg) { return uint64_t{1} << (reg % kWordBits); }

bool takes_carried_value(dex::Opcode opcode) {
  return is_between(opcode, dex::Opcode::MoveResult, dex::Opcode::MoveException);
}

// The most refined name that two values share, or null if they are different values.
Node* common_name(Node* a, Node* b) {
  for (Node* name = a; name != nullptr; name = name->refined_value()) {
    for (Node* other = b; other != nullptr; other = other->refined_value()) {
      if (name == other) return name;
    }
  }
  return nullptr;
}

// Makes a finished phi declare what its inputs have in common, since nothing looks into phis during building.
Node* with_common_fact(Graph& graph, Node* phi) {
  if (phi->type() != Type::Ref) return phi;
  // Loop phis have no inputs yet, and so yield nothing.
  graph.set_phis_complete(true);
  phi->set_fact(type_fact(graph, phi));
  graph.set_phis_complete(false);
  return phi;
}

}  // namespace

void Join::add(Builder& b, Node* value) {
  if (b.block() != nullptr) paths_.push_back({b.block(), value});
  b.move_to_end(nullptr);
}

Node* Join::finish(Builder& b) {
  if (paths_.size() <= 1) {
    b.move_to_end(paths_.empty() ? nullptr : paths_[0].end);
    return paths_.empty() ? nullptr : paths_[0].value;
  }
  Node* first = paths_[0].value;
  const bool agree = std::all_of(paths_.begin(), paths_.end(), [&](const Path& path) { return path.value == first; });
  const Label label = b.new_label(agree ? Type::Void : first->type());
  for (const Path& path : paths_) {
    b.move_to_end(path.end);
    b.jump(label, path.value);
  }
  b.move_to_end(label.block);
  return agree ? first : with_common_fact(b.graph(), label.phi);
}

MethodBuilder::MethodBuilder(Compilation& compilation, Builder& b, Method* method, const MethodShape& shape,
                             CallContext context)
    : compilation_(compilation),
      environment_(compilation.environment),
      graph_(compilation.graph),
      b_(b),
      method_(method),
      method_name_(environment_.name(method)),
      shape_(shape),
      pool_(pool_of(method->holder)),
      profile_(environment_.profile_of(method)),
      counters_(compilation.options.is_quick && context.state == nullptr ? profile_ : nullptr),
      context_(context),
      register_count_(shape.flow().code().register_count),
      is_synchronized_(method->has(flag::kSynchronized)),
      blocks_(shape.block_count()),
      registers_(graph_.arena().make_array<Node*>(register_count_ + kExtraSlots)) {
  compilation.built_methods.push_back(method);
}

Node* MethodBuilder::fold(Node* node) { return simplify_node(graph_, node); }

// Entries.

void MethodBuilder::build_root() {
  NodeList arguments;
  const auto add_parameter = [&](Type type, TypeFact fact) {
    arguments.push_back(b_.parameter(type, static_cast<uint32_t>(arguments.size())));
    arguments.back()->set_fact(fact);
  };
  const Class* holder = method_->holder;
  if (!method_->is_static()) add_parameter(Type::Ref, {holder->is_interface() ? 0 : environment_.name(holder), true});
  for (const std::string_view parameter : dex::Parameters(method_->descriptor->view())) {
    add_parameter(type_of(parameter[0]), compilation_.declared_fact(holder, parameter));
  }
  take_arguments({arguments.data(), arguments.size()});
  Node* entered = make_state(0, 0, [&](uint32_t reg) { return shape_.flow().is_live_in(0, reg); });
  b_.emit(Op::StackCheck, {}, {}, entered);
  count_invocation(entered);
  lock_method();
  build_blocks();
}

void MethodBuilder::build_osr_root() {
  const uint32_t start = shape_.order()[0];
  Node* frame = b_.parameter(graph_.word_type(), 0);
  // There is no stack check: the interpreter has left room, and no safepoint may come before these loads.
  const auto load_register = [&](int32_t reg, Type type) {
    // A pair of registers is aligned only to 4 bytes.
    if (byte_size(type) == 8) return b_.load({memory_type(type), reg * kRegisterBytes, kAliasAny}, frame);
    return b_.load({memory_type(type), reg * kRegisterBytes, kAliasVm, kOpaque}, frame);
  };
  for (uint32_t reg = 0; reg < register_count_; ++reg) {
    const Type type = type_at_start(start, reg);
    if (type != Type::Void) registers_[reg] = load_register(static_cast<int32_t>(reg), type);
  }
  if (is_synchronized_) {
    lock() = load_register(-1, Type::Ref);
    lock()->set_fact({.non_null = true});
  }
  // A final field may have been written before the loop.
  wrote_final_field_ = method_->has(flag::kConstructor);
  build_blocks();
}

MethodBuilder::Exits MethodBuilder::build_inlined(Nodes arguments) {
  take_arguments(arguments);
  lock_method();
  build_blocks();
  return std::move(exits_);
}

void MethodBuilder::take_arguments(Nodes arguments) {
  if (!method_->is_static()) receiver_ = arguments[0];
  uint32_t reg = shape_.flow().code().first_in();
  for (Node* argument : arguments) {
    registers_[reg] = argument;
    reg += byte_size(argument->type()) / kRegisterBytes;
  }
}

void MethodBuilder::lock_method() {
  if (!is_synchronized_) return;
  lock() = method_->is_static() ? graph_.object(environment_.mirror_of(method_->holder)) : receiver_;
  Node* locked = make_state(0, 0, [&](uint32_t reg) { return shape_.flow().is_live_in(0, reg); });
  b_.emit(Op::MonitorEnter, {lock()}, {}, locked);
}

void MethodBuilder::unlock_method() {
  if (is_synchronized_) b_.emit(Op::MonitorExit, {lock()});
}

// Blocks.

void MethodBuilder::build_blocks() {
  const std::span<const uint32_t> order = shape_.order();
  blocks_[order[0]].arrivals.push_back(depart());
  for (const uint32_t number : order) {
    dispatch_deferred(number);
    ++position_;
    if (start_block(number)) build_block(number);
  }
  for (BlockState& block : blocks_) {
    if (block.header != nullptr) finish_loop(block);
  }
}

void MethodBuilder::build_block(uint32_t number) {
  const MethodShape::Block& block = shape_.block(number);
  block_ = number;
  if (block.instructions.empty()) return arrive_at(block.source);
  compute_liveness();
  postponed_objects_ = 0;
  for (const Instruction& instruction : block.instructions) {
    // A branch on a comparison's result starts again from the comparison, so that the result need not exist.
    const bool tests_previous = state_before_ != nullptr && instruction.info().is_branch() &&
                                &instruction != block.instructions.data() &&
                                is_between((&instruction - 1)->opcode, dex::Opcode::CmplFloat, dex::Opcode::CmpLong);
    if (!tests_previous) state_before_ = nullptr;
    instruction_ = &instruction;
    source_ = graph_.begin_source({{method_name_, instruction.pc}, context_.source});
    if (postponed_objects_ != 0) allocate_postponed_operands(instruction);
    build_instruction(instruction);
    if (b_.block() == nullptr) return;
  }
  take_edge(flow_block().successors[0]);
}

Type MethodBuilder::type_at_start(uint32_t block, uint32_t slot) const {
  const MethodShape::Block& shape = shape_.block(block);
  if (slot < register_count_) {
    return shape_.flow().is_live_in(shape.source, slot) ? shape_.type_in(block, slot).ir_type() : Type::Void;
  }
  if (slot == register_count_) return is_synchronized_ ? Type::Ref : Type::Void;
  // Only exceptions are carried to a place where paths meet.
  return !shape.instructions.empty() && takes_carried_value(shape.instructions[0].opcode) ? Type::Ref : Type::Void;
}

bool MethodBuilder::start_block(uint32_t number) {
  const MethodShape::Block& block = shape_.block(number);
  const std::vector<Arrival>& arrivals = blocks_[number].arrivals;
  // A loop with a side entry may yet be reached from there.
  if (arrivals.empty() && !block.has_side_entry) return false;
  merge(arrivals, [&](uint32_t slot) { return type_at_start(number, slot); });
  if (block.is_loop_header) start_loop(number);
  return true;
}

void MethodBuilder::merge(std::span<const Arrival> arrivals, FunctionRef<Type(uint32_t)> type_of_live) {
  if (arrivals.size() == 1) {
    b_.move_to_end(arrivals[0].end);
    std::copy(arrivals[0].registers.begin(), arrivals[0].registers.end(), registers_.begin());
    return;
  }
  Block* block = graph_.new_block();
  for (uint32_t slot = 0; slot < registers_.size(); ++slot) {
    const Type type = type_of_live(slot);
    if (type == Type::Void || arrivals.empty()) {
      registers_[slot] = type == Type::Void ? nullptr : graph_.constant(type, 0);
      continue;
    }
    Node* shared = arrivals[0].registers[slot];
    for (const Arrival& arrival : arrivals.subspan(1)) shared = common_name(shared, arrival.registers[slot]);
    if (shared == nullptr) {
      shared = graph_.new_phi(block, type);
      for (const Arrival& arrival : arrivals) {
        Builder at_end(graph_, arrival.end);
        graph_.append_input(shared, coerce(at_end, arrival.registers[slot], type));
      }
      with_common_fact(graph_, shared);
    }
    registers_[slot] = shared;
  }
  for (const Arrival& arrival : arrivals) Builder(graph_, arrival.end).jump(block);
  b_.move_to_end(block);
}

void MethodBuilder::start_loop(uint32_t number) {
  const MethodShape::Block& block = shape_.block(number);
  BlockState& loop = blocks_[number];
  loop.arrivals = {depart()};
  loop.header = graph_.new_block();
  loop.phis = graph_.arena().make_array<Node*>(registers_.size());
  for (uint32_t slot = 0; slot < registers_.size(); ++slot) {
    const Type type = type_at_start(number, slot);
    const bool may_change =
        block.has_side_entry || (slot < register_count_ ? block.assigned_in_loop[slot] : slot > register_count_);
    if (type != Type::Void && may_change) registers_[slot] = loop.phis[slot] = graph_.new_phi(loop.header, type);
  }
  b_.move_to_end(loop.header);

  // The interpreter cannot resume at a move-exception, so such a loop polls just after it.
  const Instruction& first = shape_.block(block.source).instructions[0];
  const bool catches = first.opcode == dex::Opcode::MoveException;
  if (catches) set(first.a, carried());
  const auto is_live = [&](uint32_t reg) {
    return shape_.flow().is_live_in(block.source, reg) || (catches && reg == first.a);
  };
  loop.poll = b_.emit(Op::Poll, {}, {}, make_state(catches ? first.next_pc() : first.pc, 0, is_live));
  // Nor can compiled code be entered there, so it must not be reported as a hot loop.
  if (!catches) count_back_edge(loop.poll->state());
}

void MethodBuilder::finish_loop(BlockState& loop) {
  for (const Arrival& arrival : loop.arrivals) {
    Builder at_end(graph_, arrival.end);
    for (uint32_t slot = 0; slot < loop.phis.size(); ++slot) {
      Node* phi = loop.phis[slot];
      if (phi != nullptr) graph_.append_input(phi, coerce(at_end, arrival.registers[slot], phi->type()));
    }
    at_end.jump(loop.header);
  }
  if (loop.arrivals.size() == 1) graph_.remove(loop.poll);
}

MethodBuilder::Arrival MethodBuilder::depart() {
  const Arrival arrival{b_.block(), graph_.arena().copy<Node*>(registers_)};
  b_.move_to_end(nullptr);
  return arrival;
}

void MethodBuilder::arrive_at(uint32_t block) { blocks_[block].arrivals.push_back(depart()); }

// Frame states.

void MethodBuilder::compute_liveness() {
  const dex::MethodFlow& flow = shape_.flow();
  const std::span<const Instruction> instructions = shape_.block(block_).instructions;
  const uint32_t words = words_for(register_count_);
  boost::container::small_vector<uint64_t, 4> live(words);
  const auto add = [&](uint32_t reg) { live[reg / kWordBits] |= bit_of(reg); };
  const auto add_live_in = [&](std::span<const uint32_t> blocks) {
    for (const uint32_t block : blocks) {
      for (uint32_t word = 0; word < words; ++word) live[word] |= flow.live_in(block)[word];
    }
  };
  add_live_in(flow_block().successors);
  live_across_.resize(instructions.size() * words);
  for (size_t i = instructions.size(); i-- > 0;) {
    const Instruction& instruction = instructions[i];
    if (instruction.info().defines_a()) {
      const uint32_t last = instruction.a + (dex::is_wide(instruction.info().a) ? 1 : 0);
      for (uint32_t reg = instruction.a; reg <= last; ++reg) live[reg / kWordBits] &= ~bit_of(reg);
    }
    if (i + 1 == instructions.size()) add_live_in(flow_block().handlers);
    std::ranges::for_each(flow.kept_at(instruction.pc), add);
    std::copy(live.begin(), live.end(), live_across_.data() + i * words);
    instruction.for_each_use(add);
  }
}

bool MethodBuilder::is_live_across(uint32_t reg) const {
  const size_t index = instruction_ - shape_.block(block_).instructions.data();
  return (live_across_[index * words_for(register_count_) + reg / kWordBits] & bit_of(reg)) != 0;
}

Node* MethodBuilder::make_state(uint32_t pc, Flags flags, FunctionRef<bool(uint32_t)> is_live) {
  boost::container::small_vector<Node*, 32> values(register_count_ + 1);
  uint32_t count = 0;
  for (uint32_t reg = 0; reg <= register_count_; ++reg) {
    if (registers_[reg] == nullptr || (reg < register_count_ && !is_live(reg))) continue;
    values[reg] = registers_[reg]->unrefined();
    count = reg + 1;
  }
  return graph_.frame_state({method_name_, pc}, {values.data(), count}, count, context_.state, flags);
}

Node* MethodBuilder::state_before() {
  if (state_before_ == nullptr) {
    boost::container::small_vector<uint32_t, 8> operands;
    instruction_->for_each_use([&](uint32_t reg) { operands.push_back(reg); });
    state_before_ = make_state(instruction_->pc, 0, [&](uint32_t reg) {
      return is_live_across(reg) || std::find(operands.begin(), operands.end(), reg) != operands.end();
    });
  }
  return state_before_;
}

Node* MethodBuilder::state_after() {
  return make_state(instruction_->pc, kResumeAfter, [&](uint32_t reg) { return is_live_across(reg); });
}

}  // namespace hexart::compiler
