// The stubs between compiled code and C++.
#include "compiler/target/stubs.h"

#include <bit>
#include <cstddef>

#include "compiler/target/arm64/abi.h"
#include "compiler/target/arm64/arm64.h"

namespace hexart::compiler::arm64 {
namespace {

constexpr uint8_t kStubAlignment = 16;
constexpr Gpr kOtherScratch = kAddressScratch[0];

class Arm64StubWriter final : public StubWriter {
 public:
  explicit Arm64StubWriter(const Target& target) : StubWriter(target) {}

 private:
  CodeLabel begin_stub() {
    code_.align(kStubAlignment);
    return code_.here();
  }

  void move_word(Direction direction, Reg reg, Gpr base, size_t offset) {
    a_.access_or_pair(direction, datum_of(reg, Size::x), {base, static_cast<int32_t>(offset)});
  }

  // To or from the MachineState at `state`.
  void move_state(Direction direction, RegSet registers, Gpr state) {
    for (const Reg reg : RegsIn{registers}) move_word(direction, reg, state, state_offset(reg));
  }

  // To or from consecutive words at `sp`.
  void move_to_frame(Direction direction, RegSet registers) {
    size_t index = 0;
    for (const Reg reg : RegsIn{registers}) move_word(direction, reg, sp, sizeof(uint64_t) * index++);
  }

  // No register survives compiled code, so the thread remembers where the stub's own frame is.
  CodeLabel write_invoke(CodeLabel return_address) override {
    constexpr Gpr kState = x9;
    constexpr Gpr kOuterFrame = x10;
    constexpr RegSet kKept = set_of(kState) | set_of(kOuterFrame) | kCalleeSavedInC | set_of(lr);
    constexpr int32_t kFrameSize = std::popcount(kKept) * kWordSize;
    static_assert(kFrameSize % kStackAlignment == 0);
    constexpr size_t kOwnFrame = offsetof(ThreadContext, invoke_stub_frame);

    const CodeLabel entry = begin_stub();
    a_.mov(Size::x, kState, x1);
    move_word(Direction::load, kOuterFrame, x0, kOwnFrame);
    a_.add_offset(sp, sp, -kFrameSize);
    move_to_frame(Direction::store, kKept);
    a_.mov(Size::x, kThread, x0);
    a_.mov(Size::x, kScratch, sp);
    move_word(Direction::store, kScratch, kThread, kOwnFrame);
    push_arguments(x2, x3);
    move_state(Direction::load, argument_registers(), kState);
    move_word(Direction::load, kScratch, kState, offsetof(MachineState, pc));
    a_.indirect(Indirect::blr, kScratch);

    code_.bind(return_address);
    a_.mov(Size::x, kOtherScratch, kThread);
    move_word(Direction::load, kScratch, kThread, kOwnFrame);
    a_.mov(Size::x, sp, kScratch);
    move_to_frame(Direction::load, kKept);
    move_word(Direction::store, kOuterFrame, kOtherScratch, kOwnFrame);
    move_state(Direction::store, result_registers(), kState);
    a_.add_offset(sp, sp, kFrameSize);
    a_.indirect(Indirect::ret, lr);
    return entry;
  }

  void push_arguments(Gpr arguments, Gpr count) {
    const CodeLabel done = code_.new_label();
    a_.branch_on_zero(true, Size::x, count, done);
    a_.alu(Alu::sub, Size::x, kScratch, sp, count, Shift::lsl, static_cast<unsigned>(Size::x));
    a_.alu_imm(Alu::and_, Size::x, sp, kScratch, -kStackAlignment);
    const CodeLabel next = code_.here();
    a_.alu_imm(Alu::sub, Size::x, count, count, 1);
    a_.access(Direction::load, {kScratch, Size::x}, {arguments, 0, count, true});
    a_.access(Direction::store, {kScratch, Size::x}, {sp, 0, count, true});
    a_.branch_on_zero(false, Size::x, count, next);
    code_.bind(done);
  }

  CodeLabel write_exit(ExitStub stub, RegSet registers) override {
    constexpr int32_t kFrameSize = sizeof(MachineState);
    // When the bridge goes on to a method's code, that must find its caller's return address.
    if (stub == ExitStub::bridge) registers |= set_of(lr);
    const CodeLabel entry = begin_stub();
    a_.mov(Size::x, kScratch, sp);
    a_.add_offset(sp, sp, -kFrameSize);
    move_state(Direction::store, registers, sp);
    move_word(Direction::store, kScratch, sp, offsetof(MachineState, sp));
    move_word(Direction::store, lr, sp, offsetof(MachineState, pc));

    a_.mov(Size::x, x0, kThread);
    a_.mov(Size::x, x1, sp);
    move_word(Direction::load, kScratch, kThread,
              offsetof(ThreadContext, stub_handlers) + sizeof(uint64_t) * static_cast<size_t>(stub));
    a_.indirect(Indirect::blr, kScratch);

    move_state(Direction::load, registers, sp);
    move_word(Direction::load, kOtherScratch, sp, offsetof(MachineState, sp));
    move_word(Direction::load, kScratch, sp, offsetof(MachineState, pc));
    a_.mov(Size::x, sp, kOtherScratch);
    // Leaving by `ret` keeps the processor's prediction of returns in step.
    a_.indirect(Indirect::ret, kScratch);
    return entry;
  }

  Assembler a_{code_};
};

}  // namespace

GeneratedStubs generate_stubs(const Target& target) { return Arm64StubWriter(target).run(); }

}  // namespace hexart::compiler::arm64
