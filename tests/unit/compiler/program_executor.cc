// Runs compiled code against a stand-in for the runtime that trusts nothing but the stack maps.
#include <signal.h>
#include <sys/mman.h>

#include <algorithm>
#include <cstring>

#include "compiler/codegen/generate_code.h"
#include "compiler/ir/loops.h"
#include "compiler/target/target.h"
#include "libdexfile/base/check.h"
#include "runtime/code/entrypoints.h"
#include "runtime/code/leaf_functions.h"
#include "runtime/code/signal_context.h"
#include "runtime/code/stack_map.h"
#include "runtime/code/thread_register.h"
#include "tests/unit/compiler/program_model.h"

namespace hexart::compiler::test {
namespace {

constexpr uint32_t kHeapSize = (kObjectCount + 1) * kObjectSize;
constexpr uintptr_t kLowAddress = 0x2000'0000;
constexpr uint32_t kSpaceCount = 7;
constexpr uint32_t kCalleeCount = callee_number(Type::Void, std::size(kCalleeParameters) + 1);

// All that compiled code reaches by a 32-bit address.
struct LowMemory {
  uint8_t code[1 << 20];
  uint8_t stubs[1 << 13];
  alignas(8) uint8_t spaces[kSpaceCount][kHeapSize];
  uint32_t entries[kCalleeCount][2];
  uint32_t root;
};

LowMemory& low() {
  static void* const memory = mmap(reinterpret_cast<void*>(kLowAddress), sizeof(LowMemory),
                                   PROT_READ | PROT_WRITE | PROT_EXEC, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  HEXART_CHECK(memory == reinterpret_cast<void*>(kLowAddress));
  return *static_cast<LowMemory*>(memory);
}

void install(std::span<const uint8_t> code, std::span<uint8_t> place) {
  HEXART_CHECK(code.size() <= place.size());
  std::copy(code.begin(), code.end(), place.begin());
  auto* start = reinterpret_cast<char*>(place.data());
  __builtin___clear_cache(start, start + code.size());
}

uint32_t address_of(const void* pointer) { return static_cast<uint32_t>(reinterpret_cast<uintptr_t>(pointer)); }

template <typename T>
T& at(uint64_t address) {
  return *reinterpret_cast<T*>(static_cast<uintptr_t>(address));
}

// The places of arguments, in order.
class Arguments {
 public:
  Arguments(const CallingConvention& convention, MachineState& state, uint64_t* stack)
      : convention_(convention), state_(state), stack_(stack) {}

  uint64_t& next(Type type) {
    if (is_float(type) && floats_ < convention_.float_argument_count)
      return state_.floats[convention_.float_arguments[floats_++]];
    if (!is_float(type) && cores_ < convention_.core_argument_count)
      return state_.core[convention_.core_arguments[cores_++]];
    return stack_[stack_count_++];
  }

  size_t stack_count() const { return stack_count_; }

 private:
  const CallingConvention& convention_;
  MachineState& state_;
  uint64_t* stack_;
  size_t cores_ = 0;
  size_t floats_ = 0;
  size_t stack_count_ = 0;
};

class Execution {
 public:
  Execution(Graph& graph, const Target& target, AllocationStrategy strategy)
      : graph_(graph), convention_(target.convention()) {
    current = this;
    const GeneratedStubs stubs = target.generate_stubs();
    install(stubs.bytes, low().stubs);
    stubs_ = stubs.at(address_of(low().stubs));
    for (auto& callee : low().entries) callee[0] = stubs_.bridge;

    graph.split_critical_edges();
    compute_frequencies(graph);
    Checked<MachineCode> code = generate_code(graph, target, {stubs_, true, true, strategy});
    if (!code.ok()) fatal(code.error().message);
    code_ = std::move(code).value();
    install(code_.code, low().code);
  }

  Outcome run(std::span<const uint64_t> arguments) {
    const std::vector<uint8_t> heap = initial_heap();
    std::copy(heap.begin(), heap.end(), space());
    low().root = to_native(Type::Ref, kObjectSize);
    ThreadContext thread;
    prepare_thread_register(thread);
    thread.poll = 1;
    set_stub_handler(thread, ExitStub::bridge, on_call<true>);
    set_stub_handler(thread, ExitStub::runtime_call, on_call<false>);
    set_stub_handler(thread, ExitStub::poll, on_poll);
    set_stub_handler(thread, ExitStub::deoptimize, on_deoptimize);
#define HEXART_SET_LEAF(name) \
  thread.leaf_functions[static_cast<size_t>(LeafFunction::name)] = reinterpret_cast<uintptr_t>(leaf::name)
    HEXART_SET_LEAF(long_divide);
    HEXART_SET_LEAF(long_remainder);
    HEXART_SET_LEAF(long_divide_unsigned);
    HEXART_SET_LEAF(long_remainder_unsigned);
    HEXART_SET_LEAF(long_to_float);
    HEXART_SET_LEAF(long_to_double);
    HEXART_SET_LEAF(double_to_long);
    HEXART_SET_LEAF(atomic_load_long);
    HEXART_SET_LEAF(atomic_exchange_long);
    HEXART_SET_LEAF(atomic_add_long);
    HEXART_SET_LEAF(atomic_compare_exchange_long);
#undef HEXART_SET_LEAF
    thread.leaf_functions[0] = reinterpret_cast<uintptr_t>(leaf_function);

    MachineState state{};
    std::vector<uint64_t> stack(arguments.size());
    Arguments places(convention_, state, stack.data());
    for (const Node* parameter : graph_.collect(Op::Parameter)) {
      places.next(parameter->type()) = to_native(parameter->type(), arguments[parameter->imm()]);
    }
    state.pc = entry();
    struct sigaction action = {};
    action.sa_sigaction = on_fault;
    action.sa_flags = SA_SIGINFO;
    sigaction(SIGSEGV, &action, &previous_action_);
    reinterpret_cast<InvokeStub>(uintptr_t{stubs_.invoke})(&thread, &state, stack.data(), places.stack_count());
    sigaction(SIGSEGV, &previous_action_, nullptr);

    if (!outcome_.deoptimized) {
      const Type type = graph_.collect(Op::Return).front()->input(0)->type();
      HEXART_CHECK(is_float(type) || byte_size(type) == 8 || result(state, type) <= UINT32_MAX);
      outcome_.result = from_native(type, result(state, type));
      if (takes_pair(type)) outcome_.result |= state.core[convention_.core_result_high] << 32;
    }
    outcome_.heap.assign(space(), space() + kHeapSize);
    return outcome_;
  }

 private:
  static inline Execution* current = nullptr;

  bool takes_pair(Type type) const { return type == Type::I64 && graph_.word_type() == Type::I32; }
  uint32_t entry() const { return stubs_.entry_of(address_of(low().code)); }
  uint8_t* space() const { return low().spaces[collections_ % kSpaceCount]; }
  uint64_t to_native(Type type, uint64_t bits) const {
    return type == Type::Ref && bits != 0 ? bits + address_of(space()) : bits;
  }

  uint64_t from_native(Type type, uint64_t bits) const {
    bits = canonical(type, bits);
    return type == Type::Ref && bits != 0 ? bits - address_of(space()) : bits;
  }

  uint64_t& result(MachineState& state, Type type) const {
    return is_float(type) ? state.floats[convention_.float_result] : state.core[convention_.core_result];
  }

  StackMap map_at(const MachineState& state) const {
    return StackMaps(code_.stack_maps.data()).find(state.pc - entry()).value();
  }

  void collect(MachineState& state) {
    uint8_t* old_space = space();
    ++collections_;
    std::memcpy(space(), old_space, kHeapSize);
    std::memset(old_space, 0xa5, kHeapSize);
    const auto update = [&](auto& reference) {
      if (reference == 0) return;
      HEXART_CHECK(reference - address_of(old_space) < kHeapSize);
      reference = reference - address_of(old_space) + address_of(space());
    };
    update(low().root);
    const StackMap map = map_at(state);
    for (const Reg reg : RegsIn{map.reference_registers()}) update(state.core[reg]);
    map.for_each_reference_slot([&](uint32_t slot) { update(at<uint32_t>(state.sp + slot * kFrameSlotSize)); });
  }

  uint64_t read(const MappedValue& value, const MachineState& state) const {
    constexpr Type kTypes[] = {Type::I32, Type::I32, Type::I32, Type::I64, Type::F32, Type::F64, Type::Ref};
    const Type type = kTypes[static_cast<size_t>(value.type)];
    uint64_t bits = value.payload;
    switch (value.place) {
      case MappedValue::Place::core_register: bits = state.core[bits]; break;
      case MappedValue::Place::float_register: bits = state.floats[bits]; break;
      case MappedValue::Place::frame_slot: std::memcpy(&bits, &at<uint8_t>(state.sp + bits * kFrameSlotSize), 8); break;
      case MappedValue::Place::root_slot: bits = at<uint32_t>(bits); break;
      default: break;
    }
    return from_native(type, bits);
  }

  void pass_safepoint(MachineState& state) {
    collect(state);
    for (const MappedFrame& frame : map_at(state).values().frames) {
      outcome_.history = mix(outcome_.history, frame.site.dex_pc);
      for (const MappedEntry& entry : frame.registers) {
        const Type type = entry.value.type == MappedValue::Type::i64 ? Type::I64 : Type::Void;
        outcome_.history = mix_value(outcome_.history, type, read(entry.value, state));
      }
    }
  }

  void call(ThreadContext& thread, MachineState& state, bool is_managed) {
    const uint64_t hidden = state.core[convention_.hidden];
    const uint64_t callee = is_managed ? (hidden - callee_entry(0)) / sizeof(low().entries[0]) : hidden;
    const auto type = static_cast<Type>(callee % 8);
    Arguments places(convention_, state, &at<uint64_t>(state.sp));
    uint64_t hash = 0;
    for (size_t i = 0; i < callee / 8; ++i) {
      const Type parameter = kCalleeParameters[i];
      uint64_t bits = places.next(parameter);
      if (takes_pair(parameter)) bits = static_cast<uint32_t>(bits) | places.next(parameter) << 32;
      hash = mix_value(hash, parameter, from_native(parameter, bits));
    }
    outcome_.history = mix(outcome_.history, hash);
    if (is_managed) {
      std::memset(state.core, 0x5a, sizeof state.core);
      std::memset(state.floats, 0x5a, sizeof state.floats);
    }
    pass_safepoint(state);
    if (const auto pad = map_at(state).landing_pad(); pad && callee_throws(hash)) {
      std::memcpy(static_cast<void*>(&thread.exception), &low().root, sizeof low().root);
      state.pc = entry() + *pad;
    } else if (type != Type::Void) {
      result(state, type) = to_native(type, callee_result(type, hash));
      if (takes_pair(type)) state.core[convention_.core_result_high] = result(state, type) >> 32;
    }
  }

  template <bool kIsManaged>
  static void on_call(ThreadContext* thread, MachineState* state) {
    current->call(*thread, *state, kIsManaged);
  }

  static void on_poll(ThreadContext* /*thread*/, MachineState* state) { current->pass_safepoint(*state); }

  static void on_deoptimize(ThreadContext* /*thread*/, MachineState* state) {
    HEXART_CHECK(current->map_at(*state).cause().has_value());
    current->pass_safepoint(*state);
    current->outcome_.deoptimized = true;
    state->sp += current->code_.frame_size;
    state->pc = at<uintptr_t>(state->sp - sizeof(uintptr_t));
    HEXART_CHECK(state->pc == current->stubs_.invoke_return);
  }

  static void on_fault(int /*signal*/, siginfo_t* /*info*/, void* context) {
    auto& pc = pc_of(*static_cast<ucontext_t*>(context));
    if (const auto exit = StackMaps(current->code_.stack_maps.data()).fault_exit(pc - address_of(low().code))) {
      pc = address_of(low().code) + *exit;
      return;
    }
    sigaction(SIGSEGV, &current->previous_action_, nullptr);
  }

  Graph& graph_;
  const CallingConvention& convention_;
  Stubs stubs_{};
  MachineCode code_;
  Outcome outcome_;
  uint32_t collections_ = 0;
  struct sigaction previous_action_ = {};
};

}  // namespace

Meta root_slot() { return address_of(&low().root); }

Meta callee_entry(uint32_t number) { return address_of(low().entries[number]); }

Outcome execute(Graph& graph, const Target& target, std::span<const uint64_t> arguments, AllocationStrategy strategy) {
  if (graph.word_type() == Type::I64) return Execution(graph, target, strategy).run(arguments);
  const std::vector<uint64_t> halves = split_arguments(graph, arguments);
  return Execution(graph, target, strategy).run(halves);
}

}  // namespace hexart::compiler::test
