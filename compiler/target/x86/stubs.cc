// The stubs between compiled code and C++, generated from the calling conventions.
#include "compiler/target/stubs.h"

#include <cstddef>
#include <vector>

#include "compiler/target/x86/abi.h"
#include "compiler/target/x86/x86.h"
#include "runtime/code/entrypoints.h"

namespace hexart::compiler::x86 {
namespace {

static_assert(std::size(kLeafFunctions) + kBorrowedLeafSlots <= kMaxLeafFunctions);

constexpr uint8_t kAlignment = 16;

class X86StubWriter final : public StubWriter {
 public:
  X86StubWriter(const Target& target, Mode mode)
      : StubWriter(target),
        abi_(abi_of(mode)),
        word_(abi_.word),
        word_size_(static_cast<int32_t>(word_)),
        a_(code_, mode, false) {}

 private:
  CodeLabel begin_stub() {
    code_.align(kAlignment);
    return code_.here();
  }

  static Mem field(Mem state, size_t offset) { return {state.base, state.offset + static_cast<int32_t>(offset)}; }

  // The fields of a MachineState have 64 bits on every machine.
  void store_word(const Mem& to, Gpr from) {
    a_.mov(word_, to, from);
    if (abi_.is_32_bit()) a_.mov_imm(word_, field(to, word_size_), 0);
  }

  void save(const Mem& state, RegSet registers) {
    for (const Reg reg : RegsIn{registers}) {
      if (class_of(reg) == RegClass::core) {
        store_word(field(state, state_offset(reg)), static_cast<Gpr>(reg));
      } else {
        a_.sse(op::store.of(Size::qword), Xmm{hardware_number(reg)}, field(state, state_offset(reg)));
      }
    }
  }

  void restore(const Mem& state, RegSet registers) {
    for (const Reg reg : RegsIn{registers}) {
      if (class_of(reg) == RegClass::core) {
        a_.mov(word_, static_cast<Gpr>(reg), field(state, state_offset(reg)));
      } else {
        a_.sse(op::load.of(Size::qword), Xmm{hardware_number(reg)}, field(state, state_offset(reg)));
      }
    }
  }

  // An argument of a C function, where those on the stack start `depth` words above the stack pointer.
  Rm c_argument(int32_t index, int32_t depth) const {
    if (index < abi_.c.core_argument_count) return static_cast<Gpr>(abi_.c.core_arguments[index]);
    return Mem{rsp, word_size_ * (depth + index - abi_.c.core_argument_count)};
  }

  void copy_word(const Rm& to, const Rm& from) {
    if (to.is_memory() && from.is_memory()) {
      a_.mov(word_, rax, from);
      a_.mov(word_, to, rax);
    } else if (!to.is(from)) {
      a_.mov(word_, to, from);
    }
  }

  // No register survives compiled code, so the thread remembers where the stub's own frame is.
  CodeLabel write_invoke(CodeLabel return_address) override {
    const CodeLabel entry = begin_stub();
    const Mem own_frame = abi_.thread_field(offsetof(ThreadContext, invoke_stub_frame));
    const Gpr state = abi_.call_scratch;
    std::vector<Gpr> pushed;
    for (const Reg reg : RegsIn{abi_.callee_saved_in_c}) a_.push(pushed.emplace_back(static_cast<Gpr>(reg)));
    const auto depth = static_cast<int32_t>(pushed.size() + 1);
    copy_word(abi_.thread_address(), c_argument(0, depth));
    copy_word(state, c_argument(1, depth));
    copy_word(rdx, c_argument(2, depth));
    copy_word(rcx, c_argument(3, depth));
    a_.mov(word_, rax, own_frame);
    a_.push(rax);
    a_.push(state);
    a_.mov(word_, own_frame, rsp);
    push_arguments(rdx, rcx);
    restore({state}, argument_registers());
    a_.call(Mem{state, offsetof(MachineState, pc)});

    code_.bind(return_address);
    a_.mov(word_, rsp, own_frame);
    a_.pop(state);
    save({state}, result_registers());
    a_.pop(rax);
    a_.mov(word_, own_frame, rax);
    for (auto reg = pushed.rbegin(); reg != pushed.rend(); ++reg) a_.pop(*reg);
    a_.ret();
    return entry;
  }

  void push_arguments(Gpr arguments, Gpr count) {
    a_.shift_imm(Shift::shl, word_, count, 3);
    a_.alu(Alu::sub, word_, rsp, count);
    a_.alu_imm(Alu::and_, word_, rsp, -kAlignment);
    const CodeLabel done = code_.new_label();
    const CodeLabel next = code_.here();
    a_.alu_imm(Alu::sub, word_, count, word_size_);
    a_.jcc(Cc::b, done);
    copy_word(Mem{rsp, 0, count}, Mem{arguments, 0, count});
    a_.jmp(next);
    code_.bind(done);
  }

  // Below the return address lies padding, so the handler may lower `sp` by one word to make a tail call.
  CodeLabel write_exit(ExitStub stub, RegSet registers) override {
    const Mem state{rsp, abi_.is_32_bit() ? kAlignment : 0};
    const int32_t frame_size = state.offset + static_cast<int32_t>(sizeof(MachineState)) + kAlignment;
    const Mem sp = field(state, offsetof(MachineState, sp));
    const Mem pc = field(state, offsetof(MachineState, pc));
    const CodeLabel entry = begin_stub();
    a_.alu_imm(Alu::sub, word_, rsp, frame_size - (stub == ExitStub::lazy_deoptimize ? 0 : word_size_));
    save(state, registers);
    a_.lea(word_, rax, Mem{rsp, frame_size});
    store_word(sp, rax);
    a_.mov(word_, rax, Mem{rsp, frame_size - word_size_});
    store_word(pc, rax);

    copy_word(c_argument(0, 0), abi_.thread_address());
    a_.lea(word_, rax, state);
    copy_word(c_argument(1, 0), rax);
    a_.call(abi_.thread_field(offsetof(ThreadContext, stub_handlers) + sizeof(uint64_t) * static_cast<size_t>(stub)));

    // Leaving by `ret` keeps the processor's prediction of returns in step.
    a_.mov(word_, rax, sp);
    a_.mov(word_, rcx, pc);
    a_.alu_imm(Alu::sub, word_, rax, word_size_);
    a_.mov(word_, Mem{rax}, rcx);
    a_.mov(word_, sp, rax);
    restore(state, registers);
    a_.mov(word_, rsp, sp);
    a_.ret();
    return entry;
  }

  const Abi& abi_;
  const Size word_;
  const int32_t word_size_;
  Assembler a_;
};

}  // namespace

GeneratedStubs generate_stubs(const Target& target, Mode mode) { return X86StubWriter(target, mode).run(); }

}  // namespace hexart::compiler::x86
