// The stubs between compiled code and C++.
#include "compiler/target/stubs.h"

#include <cstddef>

#include "compiler/target/arm/abi.h"
#include "compiler/target/arm/arm.h"

namespace hexart::compiler::arm {
namespace {

constexpr uint8_t kStubAlignment = 16;
constexpr int32_t kStackAlignment = alignof(MachineState);
constexpr unsigned kArgumentShift = 3;

class ArmStubWriter final : public StubWriter {
 public:
  explicit ArmStubWriter(const Target& target) : StubWriter(target) {}

 private:
  CodeLabel begin_stub() {
    code_.align(kStubAlignment);
    return code_.here();
  }

  void load(Gpr reg, Gpr base, size_t offset) {
    a_.access(Direction::load, Width::word, reg, {base, static_cast<int32_t>(offset)});
  }
  void store(Gpr reg, Gpr base, size_t offset) {
    a_.access(Direction::store, Width::word, reg, {base, static_cast<int32_t>(offset)});
  }

  // `ip` must be zero, and fills the upper half of each core register's place.
  void save(RegSet registers, Gpr state) {
    for (const Reg reg : RegsIn{registers}) {
      class_of(reg) == RegClass::core ? a_.pair(Direction::store, static_cast<Gpr>(reg), ip, state, state_offset(reg))
                                      : a_.access(Direction::store, fpr_of(reg, Type::F64), {state, state_offset(reg)});
    }
  }

  void restore(RegSet registers, Gpr state) {
    for (const Reg reg : RegsIn{registers}) {
      class_of(reg) == RegClass::core ? load(static_cast<Gpr>(reg), state, state_offset(reg))
                                      : a_.access(Direction::load, fpr_of(reg, Type::F64), {state, state_offset(reg)});
    }
  }

  // No register survives compiled code, so the thread remembers where the stub's own frame is. That frame starts with
  // the state's address and the earlier such frame.
  CodeLabel write_invoke(CodeLabel return_address) override {
    constexpr size_t kOwnFrame = offsetof(ThreadContext, invoke_stub_frame);
    constexpr auto kSavedCore = static_cast<uint16_t>(kCalleeSavedInC);
    constexpr unsigned kSavedDoubles = 8;

    const CodeLabel entry = begin_stub();
    a_.push(kSavedCore | set_of(lr));
    a_.vpush(d(8), kSavedDoubles);
    a_.mov(kThread, r0);
    load(r4, kThread, kOwnFrame);
    a_.push(set_of(r1) | set_of(r4));
    a_.mov(r4, sp);
    store(r4, kThread, kOwnFrame);
    push_arguments(r2, r3, r4);
    a_.mov(ip, r1);
    restore(argument_registers(), ip);
    load(ip, ip, offsetof(MachineState, pc));
    a_.blx(ip);

    code_.bind(return_address);
    load(sp, kThread, kOwnFrame);
    a_.pop(set_of(r2) | set_of(r3));
    store(r3, kThread, kOwnFrame);
    a_.mov_imm(ip, 0);
    save(result_registers(), r2);
    a_.vpop(d(8), kSavedDoubles);
    a_.pop(kSavedCore | set_of(pc));
    return entry;
  }

  // `scratch` starts as a copy of `sp`.
  void push_arguments(Gpr arguments, Gpr count, Gpr scratch) {
    const CodeLabel done = code_.new_label();
    a_.shift_imm(Shift::lsl, count, count, kArgumentShift);
    a_.alu(Alu::sub, scratch, scratch, count);
    a_.alu_imm(Alu::and_, scratch, scratch, -kStackAlignment);
    a_.mov(sp, scratch);
    a_.branch_on_zero(true, count, done);
    const CodeLabel next = code_.here();
    a_.alu_imm(Alu::sub, count, count, kWordSize, SetFlags::yes);
    a_.access(Direction::load, Width::word, ip, {arguments, 0, count});
    a_.access(Direction::store, Width::word, ip, {scratch, 0, count});
    a_.b(Cc::ne, next);
    code_.bind(done);
  }

  CodeLabel write_exit(ExitStub stub, RegSet registers) override {
    constexpr int32_t kFrameSize = sizeof(MachineState);
    // When the bridge goes on to a method's code, that must find its caller's return address. The others leave by `lr`,
    // which keeps the processor's prediction of returns in step.
    if (stub == ExitStub::bridge) registers |= set_of(lr);
    const Gpr next = stub == ExitStub::bridge ? ip : lr;

    const CodeLabel entry = begin_stub();
    a_.add_offset(sp, sp, -kFrameSize);
    a_.mov_imm(ip, 0);
    save(registers, sp);
    a_.add_offset(r0, sp, kFrameSize);
    a_.pair(Direction::store, r0, ip, sp, offsetof(MachineState, sp));
    a_.pair(Direction::store, lr, ip, sp, offsetof(MachineState, pc));

    a_.mov(r0, kThread);
    a_.mov(r1, sp);
    load(ip, kThread, offsetof(ThreadContext, stub_handlers) + sizeof(uint64_t) * static_cast<size_t>(stub));
    a_.blx(ip);

    restore(registers, sp);
    load(next, sp, offsetof(MachineState, pc));
    load(sp, sp, offsetof(MachineState, sp));
    a_.bx(next);
    return entry;
  }

  Assembler a_{code_};
};

}  // namespace

GeneratedStubs generate_stubs(const Target& target) {
  GeneratedStubs stubs = ArmStubWriter(target).run();
  stubs.offsets = stubs.at(kThumbBit);
  return stubs;
}

}  // namespace hexart::compiler::arm
