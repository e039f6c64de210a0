#include "interpreter/interpreter.h"

#include <algorithm>

#include "interpreter/run.h"
#include "interpreter/slow_paths.h"
#include "libdexfile/bytecode/code.h"
#include "runtime/classes/method_body.h"
#include "runtime/code/calls.h"
#include "runtime/execution/operands.h"
#include "runtime/jdk/throw.h"
#include "runtime/jvmti/hooks.h"
#include "runtime/threads/thread.h"

namespace hexart {
namespace interpreter {
namespace {

Frame* push_frame(Thread& self, ThreadedCode* code) {
  auto* frame = reinterpret_cast<Frame*>(self.frames_top);
  *frame = {self.top_frame, code->method, {nullptr}, nullptr, nullptr};
  self.top_frame = frame;
  self.frames_top += code->frame_bytes;
  return frame;
}

// Gives the instruction that was under way at `pc` its result, and returns the op that follows.
Op* complete_instruction(Frame& frame, uint32_t pc, Value result) {
  dex::Instruction instruction = instruction_at(frame.method, pc);
  const uint32_t next_pc = instruction.next_pc();
  if (instruction.info().has_arguments()) {
    const dex::Instruction next = instruction_at(frame.method, next_pc);
    if (dex::is_between(next.opcode, dex::Opcode::MoveResult, dex::Opcode::MoveResultObject)) instruction = next;
  }
  if (instruction.info().defines_a()) {
    std::memcpy(frame.registers() + instruction.a, &result.bits, dex::is_wide(instruction.info().a) ? 8 : 4);
  }
  return ThreadedCode::of(frame)->op_at(next_pc);
}

class ThreadedInterpreter final : public Interpreter {
 public:
  Result<Value> call(Thread& self, Method* method, const uint32_t* arguments) override {
    if (self.is_native_stack_low()) return throw_stack_overflow(self);
    auto* code = static_cast<ThreadedCode*>(method->state->interpreted.load_acquire());
    const bool profiling = engines.jit != nullptr;
    if (code == nullptr || self.frames_top + code->frame_bytes > self.frames_limit ||
        (profiling && code->profile->invocations >= code->profile->invocation_limit)) {
      {
        const ArgumentFrame held{self, method, arguments};
        code = HEXART_TRY(prepare_threaded_code(self, method));
        HEXART_TRY(prepare_call(self, code));
        arguments = held.arguments();
      }
      const CompiledCode* compiled = method->state->code.load_acquire();
      if (compiled != nullptr && !jvmti::is_on) return call_compiled(self, *compiled, arguments);
    }
    if (profiling) ++code->profile->invocations;

    // Backwards, because held arguments lie at the start of these very registers.
    Frame* frame = push_frame(self, code);
    uint32_t* in = frame->registers() + code->first_argument;
    for (uint32_t i = method->argument_words; i-- > 0;) in[i] = arguments[i];
    return run(&self, frame, code->entry(), profiling);
  }

  Result<Value> resume(Thread& self, std::span<const FrameImage> images, Value result) override {
    auto* base = reinterpret_cast<Frame*>(self.frames_top);
    CallOp* call = nullptr;
    for (const FrameImage& image : images) {
      ThreadedCode* code = threaded_code_of(image.method);
      Frame* frame = push_frame(self, code);
      std::memcpy(frame->registers(), image.registers,
                  image.method->state->body->code.register_count * sizeof(uint32_t));
      frame->lock = image.lock;
      frame->interpreter_data = call;
      if (&image == &images.back()) break;
      call = static_cast<CallOp*>(code->own_op_at(image.pc));
      frame->pc = &call->under_way;
    }

    const FrameImage& youngest = images.back();
    Frame& frame = *self.top_frame;
    const uint32_t pc_word = youngest.pc | (youngest.reexecute ? 0 : Frame::kUnderWay);
    frame.pc = &pc_word;
    if (jvmti::is_on) jvmti::note_frames_rebuilt(self);
    Op* op = nullptr;
    if (!self.has_exception()) {
      const bool must_lock = youngest.method->has(flag::kSynchronized) && youngest.lock == nullptr;
      op = must_lock            ? ThreadedCode::of(frame)->entry()
           : youngest.reexecute ? ThreadedCode::of(frame)->op_at(youngest.pc)
                                : complete_instruction(frame, youngest.pc, result);
    }
    return run(&self, base, op, true);
  }

  bool contains(uintptr_t pc) const override {
    // The C++ compiler moves cold handlers far away.
    constexpr uintptr_t kLargestLoop = 256 * 1024;
    const auto start = reinterpret_cast<uintptr_t>(engines.jit != nullptr ? &run<true> : &run<false>);
    const auto reaches_past_pc = [&](const void* handler) {
      const auto address = reinterpret_cast<uintptr_t>(handler);
      return pc <= address && address - start < kLargestLoop;
    };
    return pc >= start && std::any_of(handler_addresses(), handler_addresses() + static_cast<size_t>(Handler::kCount),
                                      reaches_past_pc);
  }
};

}  // namespace

const void* const* handler_addresses() {
  static const uint64_t kTable = run(nullptr, nullptr, nullptr, engines.jit != nullptr).value().bits;
  return reinterpret_cast<const void* const*>(static_cast<uintptr_t>(kTable));
}

}  // namespace interpreter

Interpreter* make_interpreter() { return new interpreter::ThreadedInterpreter; }

}  // namespace hexart
