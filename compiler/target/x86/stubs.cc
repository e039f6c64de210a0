// The stubs between compiled code and C++, generated from the calling conventions.
#include <cstddef>

#include "compiler/target/x86/abi.h"
#include "compiler/target/x86/x86_64.h"

namespace hexart::compiler::x86 {
namespace {

constexpr Size kWord = Size::qword;
constexpr int32_t kWordSize = 8;
constexpr uint8_t kStubAlignment = 16;

Gpr c_argument(size_t index) { return static_cast<Gpr>(kCConvention.core_arguments[index]); }

RegSet argument_registers() {
  const CallingConvention& convention = kManagedConvention;
  RegSet result = set_of(convention.hidden);
  for (size_t i = 0; i < convention.core_argument_count; ++i) result |= set_of(convention.core_arguments[i]);
  for (size_t i = 0; i < convention.float_argument_count; ++i)
    result |= set_of(float_reg(convention.float_arguments[i]));
  return result;
}

constexpr RegSet kResultRegisters =
    set_of(kManagedConvention.core_result) | set_of(float_reg(kManagedConvention.float_result));

// Where the MachineState at `state` keeps a register.
Mem saved(Gpr state, Reg reg) {
  const size_t file = class_of(reg) == RegClass::core ? offsetof(MachineState, core) : offsetof(MachineState, floats);
  return {state, static_cast<int32_t>(file) + kWordSize * hardware_number(reg)};
}

class StubWriter {
 public:
  GeneratedStubs run() {
    const CodeLabel invoke_return = code_.new_label();
    const CodeLabel invoke = write_invoke(invoke_return);
    const CodeLabel bridge = write_exit(ExitStub::bridge, argument_registers() | kResultRegisters);
    const CodeLabel runtime_call = write_exit(ExitStub::runtime_call, kAllocatable);
    const CodeLabel poll = write_exit(ExitStub::poll, kAllocatable);
    const CodeLabel deoptimize = write_exit(ExitStub::deoptimize, kAllocatable);
    const CodeLabel lazy_deoptimize = write_exit(ExitStub::lazy_deoptimize, kAllocatable);

    GeneratedStubs result{code_.finish()};
    const auto at = [this](CodeLabel label) { return code_.offset_of(label); };
    result.offsets = {at(invoke), at(invoke_return), at(bridge),         at(runtime_call),
                      at(poll),   at(deoptimize),    at(lazy_deoptimize)};
    return result;
  }

 private:
  CodeLabel begin_stub() {
    code_.align(kStubAlignment);
    return code_.here();
  }

  void save(Gpr state, RegSet registers) {
    for (const Reg reg : RegsIn{registers}) {
      if (class_of(reg) == RegClass::core) {
        a_.mov(kWord, saved(state, reg), static_cast<Gpr>(reg));
      } else {
        a_.sse(op::store.of(kWord), Xmm{hardware_number(reg)}, saved(state, reg));
      }
    }
  }

  void restore(Gpr state, RegSet registers) {
    for (const Reg reg : RegsIn{registers}) {
      if (class_of(reg) == RegClass::core) {
        a_.mov(kWord, static_cast<Gpr>(reg), saved(state, reg));
      } else {
        a_.sse(op::load.of(kWord), Xmm{hardware_number(reg)}, saved(state, reg));
      }
    }
  }

  // No register survives compiled code, so the thread remembers where the stub's own frame is.
  CodeLabel write_invoke(CodeLabel return_address) {
    const CodeLabel entry = begin_stub();
    const Mem own_frame{kThread, offsetof(ThreadContext, invoke_stub_frame)};
    const Gpr state = kCallScratch;
    for (const Gpr reg : kCalleeSavedInC) a_.push(reg);
    a_.mov(kWord, kThread, c_argument(0));
    a_.mov(kWord, state, c_argument(1));
    a_.mov(kWord, rax, own_frame);
    a_.push(rax);
    a_.push(state);
    a_.mov(kWord, own_frame, rsp);
    push_arguments(c_argument(2), c_argument(3));
    restore(state, argument_registers());
    a_.call(Mem{state, offsetof(MachineState, pc)});

    code_.bind(return_address);
    a_.mov(kWord, rsp, own_frame);
    a_.pop(state);
    save(state, kResultRegisters);
    a_.pop(rax);
    a_.mov(kWord, own_frame, rax);
    for (size_t i = std::size(kCalleeSavedInC); i-- > 0;) a_.pop(kCalleeSavedInC[i]);
    a_.ret();
    return entry;
  }

  void push_arguments(Gpr arguments, Gpr count) {
    a_.lea(kWord, rax, Mem{no_gpr, 0, count, 3});
    a_.alu(Alu::sub, kWord, rsp, rax);
    a_.alu_imm(Alu::and_, kWord, rsp, -kStubAlignment);
    const CodeLabel done = code_.new_label();
    const CodeLabel next = code_.here();
    a_.alu_imm(Alu::sub, kWord, count, 1);
    a_.jcc(Cc::b, done);
    a_.mov(kWord, rax, Mem{arguments, 0, count, 3});
    a_.mov(kWord, Mem{rsp, 0, count, 3}, rax);
    a_.jmp(next);
    code_.bind(done);
  }

  // Below the return address lies a word of padding, so the handler may lower `sp` by one word to make a tail call.
  CodeLabel write_exit(ExitStub stub, RegSet registers) {
    const bool is_called = stub != ExitStub::lazy_deoptimize;
    constexpr int32_t kReturnAddressAt = sizeof(MachineState) + kWordSize;
    const Mem sp{rsp, offsetof(MachineState, sp)};
    const Mem pc{rsp, offsetof(MachineState, pc)};
    const CodeLabel entry = begin_stub();
    a_.alu_imm(Alu::sub, kWord, rsp, kReturnAddressAt + (is_called ? 0 : kWordSize));
    save(rsp, registers);
    a_.lea(kWord, rax, Mem{rsp, kReturnAddressAt + kWordSize});
    a_.mov(kWord, sp, rax);
    a_.mov(kWord, rax, Mem{rsp, kReturnAddressAt});
    a_.mov(kWord, pc, rax);

    a_.mov(kWord, c_argument(0), kThread);
    a_.mov(kWord, c_argument(1), rsp);
    a_.call(Mem{kThread,
                static_cast<int32_t>(offsetof(ThreadContext, stub_handlers)) + kWordSize * static_cast<int32_t>(stub)});

    // Leaving by `ret` keeps the processor's prediction of returns in step.
    a_.mov(kWord, rax, sp);
    a_.mov(kWord, rcx, pc);
    a_.alu_imm(Alu::sub, kWord, rax, kWordSize);
    a_.mov(kWord, Mem{rax}, rcx);
    a_.mov(kWord, sp, rax);
    restore(rsp, registers);
    a_.mov(kWord, rsp, sp);
    a_.ret();
    return entry;
  }

  CodeBuffer code_{kBranchFormat};
  Assembler a_{code_, Mode::bits64, false};
};

}  // namespace

GeneratedStubs generate_stubs() { return StubWriter().run(); }

}  // namespace hexart::compiler::x86
