#include "interpreter/threaded_code.h"

#include <algorithm>
#include <array>
#include <boost/container/small_vector.hpp>

#include "interpreter/locks.h"
#include "libdexfile/bytecode/code.h"
#include "runtime/activity.h"
#include "runtime/classes/loader.h"
#include "runtime/classes/method_body.h"
#include "runtime/execution/engines.h"
#include "runtime/execution/operands.h"
#include "runtime/jvmti/hooks.h"
#include "runtime/natives/builtin.h"
#include "runtime/options.h"

namespace hexart::interpreter {
namespace {

using dex::Instruction;
using dex::Opcode;

constexpr auto kOpSizes = [] {
  std::array<uint8_t, dex::kOpcodeCount> sizes{};
  for (size_t i = 0; i < sizes.size(); ++i) {
    const auto opcode = static_cast<Opcode>(i);
    const dex::OpcodeInfo& info = dex::info_of(opcode);
    if (opcode == Opcode::Nop || dex::is_between(opcode, Opcode::MoveResult, Opcode::MoveException)) continue;
    const bool is_site = info.can_throw() || info.is_branch() || info.is_switch() || opcode == Opcode::ConstWide;
    sizes[i] = info.is_invoke() ? sizeof(CallOp) : is_site ? sizeof(SiteOp) : sizeof(Op);
  }
  return sizes;
}();

// A method whose frame holds locks has one op more at its start, and one before each return.
uint32_t lock_op_size(const Method* method) { return has_frame_locks(method) ? sizeof(SiteOp) : 0; }

// Under an agent it has another at its start, and one before each instruction but those that only finish the last.
uint32_t point_size() { return jvmti::is_on ? sizeof(SiteOp) : 0; }

uint32_t size_of(const Instruction& instruction, uint32_t lock_size) {
  return (jvmti::is_on && jvmti::has_point(instruction.opcode) ? point_size() : 0) +
         kOpSizes[static_cast<size_t>(instruction.opcode)] + (instruction.info().is_return() ? lock_size : 0);
}

Arena& arena_of(const Method* method) { return space_of(method->holder).state; }

ThreadedCode* make_code(Method* method, uint32_t register_count, uint32_t op_bytes) {
  const uint32_t frame_bytes = sizeof(Frame) + (register_count + ThreadedCode::kScratchRegisters) * sizeof(uint32_t);
  return new (arena_of(method).allocate(sizeof(ThreadedCode) + op_bytes)) ThreadedCode{
      method, &method->state->code, nullptr, register_count - method->argument_words, align_up(frame_bytes, 8),
      nullptr};
}

constexpr uint32_t pair_key(Handler first, Handler second) {
  return static_cast<uint32_t>(first) << 16 | static_cast<uint32_t>(second);
}

class Threader {
 public:
  explicit Threader(Method* method)
      : method_(method), code_(method->state->body->code), lock_size_(lock_op_size(method)), offsets_(code_.size()) {}

  ThreadedCode* run() {
    uint32_t bytes = point_size() + lock_size_;
    for (const Instruction& instruction : code_.instructions()) {
      offsets_[instruction.pc] = bytes;
      bytes += size_of(instruction, lock_size_);
      instructions_.push_back(instruction);
    }
    result_ = make_code(method_, code_.register_count, bytes);
    if (jvmti::is_on || is_trivial()) result_->compiled = arena_of(method_).make<Ptr<CompiledCode>>();
    next_ = low_address(result_->entry());
    if (engines.jit != nullptr) {
      result_->profile = &profile_of(method_);
      sites_ = result_->profile->sites();
    }

    const uint8_t* breakpoints = jvmti::is_on ? jvmti::breakpoint_flags(method_) : nullptr;
    if (breakpoints != nullptr) append<SiteOp>(Handler::EntryPoint);
    if (lock_size_ != 0) append<SiteOp>(Handler::LockMethod);
    for (const Instruction& instruction : instructions_) {
      if (breakpoints != nullptr && jvmti::has_point(instruction.opcode)) append_point(instruction, breakpoints);
      translate(instruction);
    }
    return result_;
  }

 private:
  bool is_trivial() const {
    constexpr size_t kMaxInstructions = 8;
    const auto may_take_long = [](const Instruction& it) {
      return it.info().is_invoke() || (it.info().is_branch() && it.target <= it.pc);
    };
    // Whoever asks for every method to be compiled wants to see that code run.
    return engines.jit != nullptr && options().jit_threshold != 0U && instructions_.size() <= kMaxInstructions &&
           std::none_of(instructions_.begin(), instructions_.end(), may_take_long);
  }

  const void* address_of(Handler handler) const { return addresses_[static_cast<size_t>(handler)]; }
  uint32_t op_address(uint32_t pc) const { return low_address(result_->entry()) + offsets_[pc]; }
  bool is_plain_return(const Instruction& instruction) const {
    return instruction.info().is_return() && lock_size_ == 0 && !jvmti::is_on;
  }
  uint16_t scratch_register() const { return code_.register_count; }

  template <typename T>
  T* append(Handler handler) {
    auto* op = at_address<T>(next_);
    next_ += sizeof(T);
    op->handler = address_of(handler);
    if (last_op_ != nullptr)
      last_op_->handler = address_of(fuse(last_handler_, handler == Handler::Link ? expected_ : handler));
    last_op_ = op;
    last_handler_ = handler;
    return op;
  }

  template <typename T>
  T* append(Handler handler, const Instruction& instruction) {
    T* op = append<T>(handler);
    op->a = instruction.a;
    op->b = instruction.b;
    op->c = instruction.info().has_literal() ? static_cast<uint32_t>(instruction.literal) : instruction.c;
    if constexpr (std::is_base_of_v<SiteOp, T>) {
      op->pc = instruction.pc;
      if (next_site_ < sites_.size && sites_[next_site_].pc == instruction.pc) {
        op->extra = sites_[next_site_++].record.address();
      }
    }
    return op;
  }

  void append_point(const Instruction& instruction, const uint8_t* breakpoints) {
    auto* op = append<SiteOp>(Handler::Point);
    op->a = jvmti::kAtInstruction | (instruction.info().is_return() ? jvmti::kAtReturn : 0) |
            (instruction.info().index_kind == dex::IndexKind::field ? jvmti::kAtField : 0);
    op->c = low_address(breakpoints + instruction.pc);
    op->pc = instruction.pc;
  }

  void set_up_back_edge(SiteOp* op, uint32_t target) const {
    op->c = op_address(target);
    op->pc = target;
    op->extra = result_->profile.address();
  }

  // A backward branch goes by way of an op of its own, so that no other branch pays for polling and counting.
  uint32_t branch_address(const Instruction& branch, uint32_t target) const {
    if (target > branch.pc) return op_address(target);
    auto* op = arena_of(method_).make<SiteOp>();
    op->handler = address_of(Handler::BackEdge);
    set_up_back_edge(op, target);
    return low_address(op);
  }

  void translate(const Instruction& instruction) {
    const dex::OpcodeInfo& info = instruction.info();
    expected_ = usual_handler(instruction.opcode);
    const Handler handler = info.index_kind != dex::IndexKind::none ? Handler::Link : expected_;
    switch (instruction.opcode) {
      case Opcode::Nop:
      case Opcode::MoveException: return;
      case Opcode::MoveResult:
      case Opcode::MoveResultWide:
      case Opcode::MoveResultObject:
        // Dead code is not verified, and may have a move-result anywhere.
        if (result_producer_end_ == instruction.pc) last_op_->a = instruction.a;
        return;
      case Opcode::MonitorEnter:
      case Opcode::MonitorExit:
        if (method_->state->body->has_balanced_locks) break;
        append<SiteOp>(instruction.opcode == Opcode::MonitorEnter ? Handler::EnterListed : Handler::ExitListed,
                       instruction);
        return;
      case Opcode::ConstWide:
        append<SiteOp>(handler, instruction)->extra = static_cast<uint32_t>(instruction.literal >> 32);
        return;
      default: break;
    }

    if (info.has_arguments()) {
      SiteOp* op = info.is_invoke() ? translate_call(instruction) : append<SiteOp>(handler, instruction);
      op->a = scratch_register();
      result_producer_end_ = instruction.next_pc();
    } else if (instruction.opcode == Opcode::Goto && instruction.target <= instruction.pc) {
      set_up_back_edge(append<SiteOp>(Handler::BackEdge), instruction.target);
    } else if (instruction.opcode == Opcode::Goto && is_plain_return(code_.at(instruction.target))) {
      const Instruction target = code_.at(instruction.target);
      append<SiteOp>(usual_handler(target.opcode))->a = target.a;
    } else if (info.is_branch()) {
      append<SiteOp>(handler, instruction)->c = branch_address(instruction, instruction.target);
    } else if (info.is_switch()) {
      translate_switch(instruction);
    } else if (info.can_throw()) {
      append<SiteOp>(handler, instruction);
    } else {
      if (info.is_return() && lock_size_ != 0) append<SiteOp>(Handler::UnlockMethod, instruction);
      append<Op>(handler, instruction);
    }
  }

  CallOp* translate_call(const Instruction& instruction) {
    auto* op = append<CallOp>(Handler::Link, instruction);
    op->b = static_cast<uint16_t>(result_->frame_bytes / 8);
    op->under_way = instruction.pc | Frame::kUnderWay;

    // A call that may get an appendix always passes the register for it. A callee ignores a word too many.
    const uint32_t given = instruction.arguments.size();
    const uint32_t count = given + (is_linked_call(instruction.opcode) ? 1 : 0);
    uint16_t* next = op->arguments;
    for (uint32_t i = 0; i < count; ++i) {
      if (i == CallOp::kInlineArguments) {
        op->more_arguments = next = arena_of(method_).make_slice<uint16_t>(1 + count - i).data;
        *next++ = static_cast<uint16_t>(count - i);
      }
      *next++ = i < given ? instruction.arguments[i] : scratch_register();
    }
    return op;
  }

  void translate_switch(const Instruction& instruction) {
    const dex::SwitchTable table = instruction.switch_table();
    const Slice<SwitchCase> cases = arena_of(method_).make_slice<SwitchCase>(table.size() + 1);
    for (uint32_t i = 0; i < table.size(); ++i) {
      cases[i] = {table.key(i), at_address<Op>(branch_address(instruction, table.target(i)))};
    }
    auto* op = append<SiteOp>(handler_for(instruction.opcode), instruction);
    op->b = static_cast<uint16_t>(table.size());
    op->c = cases.data.address();
    cases[table.size()].target = op + 1;
  }

  const void* const* addresses_ = handler_addresses();
  Method* method_;
  const dex::Code& code_;
  uint32_t lock_size_;
  boost::container::small_vector<uint32_t, 256> offsets_;
  boost::container::small_vector<Instruction, 64> instructions_;
  ThreadedCode* result_ = nullptr;
  Slice<MethodProfile::Site> sites_;
  uint32_t next_site_ = 0;
  uint32_t next_ = 0;
  Op* last_op_ = nullptr;
  Handler last_handler_ = Handler::Nop;
  Handler expected_ = Handler::Nop;  // What linking will probably give the op being made.
  uint32_t result_producer_end_ = UINT32_MAX;
};

// A native method runs as an op that leaves the result in register 0, and a return. An abstract one only throws.
ThreadedCode* thread_bodiless_method(Method* method) {
  ThreadedCode* code = make_code(method, method->argument_words, 2 * sizeof(Op));
  Arena& arena = arena_of(method);
  code->profile = arena.make<MethodProfile>();
  code->profile->invocation_limit = UINT32_MAX;

  Op* ops = code->entry();
  const BuiltinFunction builtin = method->has(flag::kSynchronized | flag::kAbstract) ? nullptr : find_builtin(method);
  if (builtin != nullptr) ops[0].c = low_address(arena.make<BuiltinFunction>(builtin));
  ops[0].set_handler(builtin != nullptr ? Handler::RunBuiltin : Handler::RunElsewhere);
  ops[1].set_handler(is_wide(method->result_type()) ? Handler::ReturnWide : Handler::Return);
  return code;
}

bool has_body(const Method* method) { return !method->has(flag::kNative | flag::kAbstract); }

}  // namespace

Handler usual_handler(Opcode opcode) {
  switch (opcode) {
    case Opcode::MoveObject: return Handler::Move;
    case Opcode::ReturnObject: return Handler::Return;
    case Opcode::AgetObject: return Handler::Aget;
    case Opcode::AgetByteOrBoolean: return Handler::AgetByte;
    case Opcode::IgetObject: return Handler::Iget;
    case Opcode::ConstString:
    case Opcode::ConstClass:
    case Opcode::SgetObject: return Handler::Sget;
    default: return handler_for(opcode);
  }
}

Handler fuse(Handler first, Handler second) {
  switch (pair_key(first, second)) {
    // clang-format off
#define HEXART_PAIR(one, two) case pair_key(Handler::one, Handler::two): return Handler::one##two;
#include "interpreter/pairs.def"
    // clang-format on
    default: return first;
  }
}

Op* ThreadedCode::op_at(uint32_t pc) {
  uint32_t* table = offsets.load_acquire();
  if (table == nullptr) {
    const dex::Code& code = method->state->body->code;
    table = arena_of(method).make_slice<uint32_t>(code.size()).data;
    const uint32_t lock_size = lock_op_size(method);
    uint32_t bytes = point_size() + lock_size;
    for (const Instruction& instruction : code.instructions()) {
      table[instruction.pc] = bytes;
      bytes += size_of(instruction, lock_size);
    }
    offsets.store_release(table);
  }
  return at_address<Op>(low_address(entry()) + table[pc]);
}

Op* ThreadedCode::own_op_at(uint32_t pc) { return at_address<Op>(low_address(op_at(pc)) + point_size()); }

ThreadedCode* threaded_code_of(Method* method) {
  Ptr<void>& slot = method->state->interpreted;
  auto* code = static_cast<ThreadedCode*>(slot.load_acquire());
  while (code == nullptr || code->is_stub()) {
    const ActivityScope activity(Activity::method_preparation);
    slot.compare_exchange(code, has_body(method) ? Threader(method).run() : thread_bodiless_method(method));
    code = static_cast<ThreadedCode*>(slot.load_acquire());
  }
  return code;
}

Result<ThreadedCode*> prepare_threaded_code(Thread& self, Method* method) {
  if (has_body(method)) HEXART_TRY(prepare_method(self, method));
  return threaded_code_of(method);
}

Result<ThreadedCode*> prepare_callee(Thread& self, Method* method) {
  MethodState& state = *method->state;
  if (void* code = state.interpreted.load_acquire()) return static_cast<ThreadedCode*>(code);
  if (state.code == nullptr || jvmti::is_on) return prepare_threaded_code(self, method);
  static auto* const at_limit = boot_loader()->state.make<MethodProfile>();
  auto* stub = arena_of(method).make<ThreadedCode>(method, &state.code, at_limit, 0U, 0U, nullptr);
  return static_cast<ThreadedCode*>(state.interpreted.publish(stub));
}

}  // namespace hexart::interpreter
