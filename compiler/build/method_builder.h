// Turns one method's bytecode into SSA, as the root of a compilation or in place of a call.
//
// It visits the blocks in reverse postorder, carrying the node that each register holds, and simplifies as it goes, so
// that code which constants or the profile rule out is never built.
#pragma once

#include <boost/container/small_vector.hpp>
#include <optional>
#include <span>
#include <vector>

#include "compiler/build/accesses.h"
#include "compiler/build/compilation.h"
#include "compiler/ir/builder.h"

namespace hexart {
struct TypeProfile;
}

namespace hexart::compiler {

using NodeList = boost::container::small_vector<Node*, 8>;

// Paths that meet, each with a value or none. A single path needs neither a new block nor a phi.
class Join {
 public:
  // Leaves the builder without a block. Does nothing if it has none.
  void add(Builder& b, Node* value = nullptr);
  // Continues where the paths meet, and gives the value. With no path, the builder has no block.
  Node* finish(Builder& b);
  bool empty() const { return paths_.empty(); }

 private:
  struct Path {
    Block* end;
    Node* value;
  };
  boost::container::small_vector<Path, 2> paths_;
};

// Who takes an exception from some place.
enum class Catcher : uint8_t {
  caller,       // No method of this compilation wants it.
  interpreter,  // One might, but it is not expected: the frame deoptimizes.
  compiled,
};

// The call that an inlined method replaces.
struct CallContext {
  Node* state = nullptr;  // The caller's, during the call.
  Catcher catcher = Catcher::caller;
  uint32_t source = 0;
};

class MethodBuilder {
 public:
  struct Exits {
    Join returned;
    Join thrown;  // Empty unless the context's catcher is `compiled`.
  };

  MethodBuilder(Compilation& compilation, Builder& b, Method* method, const MethodShape& shape, CallContext context);

  void build_root();
  void build_osr_root();
  // Starts at the builder's position, and leaves it without a block. The receiver is not null.
  Exits build_inlined(Nodes arguments);

  // The rest of the public part builds the current instruction, and serves intrinsics too.

  Builder& b() { return b_; }
  Compilation& compilation() { return compilation_; }
  Environment& environment() { return environment_; }
  Method* method() const { return method_; }
  const CallContext& context() const { return context_; }

  Node* fold(Node* node);
  Node* compare(Cond cond, Node* a, Node* b) { return fold(b_.compare(cond, a, b)); }
  Node* class_constant(const Class* klass) { return b_.meta(environment_.name(klass)); }
  Node* class_of(Node* object) { return fold(b_.emit(Op::LoadClass, {object})); }
  Node* length_of(Node* array) { return fold(b_.emit(Op::ArrayLength, {array})); }
  // The object is not null.
  Node* load_field(const Field* field, Node* object);
  // Of an injected field that holds a record's address.
  Node* load_record(std::string_view holder, std::string_view field, Node* object);
  const Field* jdk_field(std::string_view holder, std::string_view name);
  // Any op that allocates and has no other effect.
  Node* allocate(Op op, Nodes inputs, const Attributes& attributes = {});
  Node* new_instance(Node* klass) { return allocate(Op::NewInstance, {klass}); }
  Node* new_array(Node* klass, MemoryType element, Node* length);
  // An array of arrays, for a constant class and a count of rows that is small.
  Node* new_matrix(Node* klass, Node* row_count, Node* row_length);
  static bool is_small_row_count(const Node* count);

  // The interpreter's view just before the instruction.
  Node* state_before();
  // Whether a guard here with this reason has yet to fail.
  bool may_speculate(Reason reason) const;
  // Executes the instruction again in the interpreter unless the condition holds.
  Node* guard(Node* condition, Reason reason, Node* value = nullptr, TypeFact fact = {});
  // These throw as Java does.
  Node* null_check(Node* object);
  Node* size_check(Node* length);

  // A runtime call that has no effect but its result, so that the instruction can start again after it.
  Node* ask_runtime(RuntimeCall call, Nodes arguments, bool gives_record = false);
  // A runtime call that completes the instruction.
  Node* finish_in_runtime(RuntimeCall call, Nodes arguments);
  // Calls the method, with no attempt to inline it.
  Node* emit_invoke(InvokeKind kind, Method* callee, Nodes arguments);

 private:
  using Instruction = dex::Instruction;
  // A node or null for each dex register, then the lock of a synchronized method, then what a move-result or
  // move-exception is about to take.
  using Registers = std::span<Node*>;

  // A path that has reached a block, and waits for that to be built.
  struct Arrival {
    Block* end;
    Registers registers;
  };

  struct BlockState {
    std::vector<Arrival> arrivals;  // For a loop header, the edges that it has so far.
    Block* header = nullptr;
    Registers phis;
    Node* poll = nullptr;
  };

  // Exceptions on their way to one list of handlers, which share the code that picks among them.
  struct ExceptionGroup {
    uint32_t block;  // One of those that they come from.
    std::vector<Arrival> arrivals;
  };

  struct Receivers {
    struct Case {
      Class* klass;
      Method* target;
      float share;
    };
    boost::container::small_vector<Case, 3> cases;
    bool is_complete = false;  // No other class is expected.
  };

  enum class Throws : uint8_t { rarely, sometimes };

  // builder_blocks.cc
  void take_arguments(Nodes arguments);
  void lock_method();
  void unlock_method();
  void build_blocks();
  void build_block(uint32_t number);
  bool start_block(uint32_t number);
  void start_loop(uint32_t number);
  void finish_loop(BlockState& loop);
  void merge(std::span<const Arrival> arrivals, FunctionRef<Type(uint32_t)> type_of_live);
  Type type_at_start(uint32_t block, uint32_t slot) const;
  Arrival depart();
  void arrive_at(uint32_t block);
  void take_edge(uint32_t flow_block) { arrive_at(shape_.edge_target(block_, flow_block)); }
  void compute_liveness();
  Node* make_state(uint32_t pc, Flags flags, FunctionRef<bool(uint32_t)> is_live);
  Node* state_after();
  bool is_live_across(uint32_t reg) const;

  // builder_control.cc
  uint64_t count_to_prune() const;
  bool prunes_paths() const;
  void build_if(const Instruction& instruction);
  void build_switch(const Instruction& instruction);
  void build_return(const Instruction& instruction);
  void deoptimize(Reason reason);
  Node* check(Node* condition, Reason reason, Node* value, TypeFact fact, RuntimeCall thrower, Nodes arguments);
  void raise(RuntimeCall thrower, Nodes arguments);
  Catcher catcher_here(Throws likelihood) const;
  Node* route_exceptions(Node* node, Throws likelihood);
  void defer_exception(Node* exception);
  void dispatch_deferred(uint32_t handler_block);
  void dispatch_exception(Node* exception);
  void rethrow_in_interpreter(Node* exception);

  // builder_instructions.cc
  void build_instruction(const Instruction& instruction);
  void build_arithmetic(const Instruction& instruction);
  Node* arithmetic(Op op, Node* a, Node* b);
  Node* coerce(Builder& b, Node* value, Type type);
  Node* get(uint32_t reg, Type type) { return coerce(b_, registers_[reg], type); }
  Node* get_object(uint32_t reg) { return get(reg, Type::Ref); }
  void set(uint32_t reg, Node* value);
  Node* rename(Node* value, Node* refined);
  Node*& lock() { return registers_[register_count_]; }
  Node*& carried() { return registers_[register_count_ + 1]; }

  // builder_objects.cc
  bool gives_up_on_unresolved();
  bool is_unreached_in_image() const;
  Node* resolve_at_run_time(RuntimeCall call, Nodes more_arguments = {}, bool gives_record = false);
  Node* resolved_class(const Instruction& instruction);
  void initialize(const Class* klass);
  void build_constant(const Instruction& instruction);
  void build_field_access(const Instruction& instruction, FieldUse use);
  Node* speculate_on_target(const Field* field, Node* object, Node* value);
  void build_unresolved_field_access(const Instruction& instruction, FieldUse use);
  void build_array_access(const Instruction& instruction, bool is_write);
  void build_new_instance(const Instruction& instruction);
  bool is_constructed_in_block(const Instruction& allocation) const;
  void allocate_postponed_operands(const Instruction& instruction);
  void build_new_array(const Instruction& instruction);
  Node* small_matrix(const Instruction& instruction, Node* klass);
  Node* filled_array(Node* klass, MemoryType element, dex::Arguments elements);
  void build_fill_array_data(const Instruction& instruction);
  void build_type_test(const Instruction& instruction);
  Node* speculate_on_type(Node* object, const Class* tested);
  Node* instance_of(Node* object, Node* klass, Flags flags = 0);

  // builder_profiling.cc. These do nothing without `counters_`.
  Node* counter_address(const void* record);
  void count_invocation(Node* state);
  void count_back_edge(Node* state);
  void count_branch(bool taken);
  void count_switch_case(uint32_t number);
  void count_invoke(const Instruction& instruction, NodeList& arguments);
  // Gives the object, of which more may be known afterwards.
  Node* count_type(Node* object);
  void count_handler(uint32_t pc);

  // builder_calls.cc
  void build_invoke(const Instruction& instruction);
  Node* call_resolved(const Instruction& instruction, NodeList& arguments, Type result);
  Node* call_linked(const Instruction& instruction, NodeList& arguments, Type result);
  Node* call_unresolved(const Instruction& instruction, NodeList& arguments, Type result);
  Node* call_through_handle(HandleIntrinsic intrinsic, NodeList& arguments, Type result);
  Node* call_entry(Node* entry, Nodes arguments, Type result);
  Node* call_dispatched(Method* callee, Dispatch dispatch, NodeList& arguments);
  Receivers likely_receivers(Method* callee, Node* receiver);
  Node* call_by_receiver_class(Method* callee, InvokeKind kind, NodeList& arguments);
  Node* call_virtually(InvokeKind kind, Method* callee, Nodes arguments);
  Node* call_direct(Method* callee, Nodes arguments);
  Node* inline_call(Method* callee, Nodes arguments);

  Origin origin() const { return {method_name_, instruction_->pc}; }
  const dex::MethodFlow::Block& flow_block() const { return shape_.flow().blocks()[block_]; }
  // The blocks of the handlers that cover the current instruction.
  std::span<const uint32_t> handlers() const;
  std::optional<TypeProfile> type_profile() const;

  Compilation& compilation_;
  Environment& environment_;
  Graph& graph_;
  Builder& b_;
  Method* method_;
  Meta method_name_;
  const MethodShape& shape_;
  const dex::Pool& pool_;
  const MethodProfile* profile_;
  const MethodProfile* counters_;  // The same, where quick code goes on filling it. What that inlines does not.
  CallContext context_;
  uint32_t register_count_;
  bool is_synchronized_;
  bool wrote_final_field_ = false;
  Node* receiver_ = nullptr;
  uint32_t postponed_objects_ = 0;  // Registers that hold a VirtualObject.

  std::vector<BlockState> blocks_;
  std::vector<ExceptionGroup> deferred_;
  Exits exits_;

  // The current place.
  uint32_t position_ = 0;
  uint32_t block_ = 0;
  const Instruction* instruction_ = nullptr;
  uint32_t source_ = 0;
  Registers registers_;
  Node* state_before_ = nullptr;
  // For each instruction of the block, the set of registers that are read after it ends or throws, less its result.
  std::vector<uint64_t> live_across_;
};

}  // namespace hexart::compiler
