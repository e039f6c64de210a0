// The stubs between compiled code and C++, generated from the calling conventions.
#include "compiler/target/stubs.h"

#include <bit>
#include <cstddef>

#include "compiler/target/mips/abi.h"
#include "compiler/target/mips/mips.h"

namespace hexart::compiler::mips {
namespace {

constexpr int32_t kPlaceSize = 8;

class MipsStubWriter final : public StubWriter {
 public:
  MipsStubWriter(const Target& target, const Abi& abi) : StubWriter(target), abi_(abi), a_(code_, abi.is_64_bit) {}

 private:
  // Each place in a MachineState has 64 bits.
  void store_widened(Reg value, Mem place) {
    a_(a_.store_word(), value, place);
    if (!abi_.is_64_bit) a_(op::sw, zero, place + 4);
  }

  void save(Mem state, RegSet registers) {
    for (const Reg reg : RegsIn{registers}) {
      const Mem place = state + state_offset(reg);
      class_of(reg) == RegClass::core ? store_widened(reg, place) : a_(op::sdc1, reg, place);
    }
  }

  void restore(Mem state, RegSet registers) {
    for (const Reg reg : RegsIn{registers})
      a_(class_of(reg) == RegClass::core ? a_.load_word() : op::ldc1, reg, state + state_offset(reg));
  }

  // No register survives compiled code, so the thread remembers where the stub's own frame is. That frame is a
  // MachineState, which has the earlier such frame in the place of `t9`.
  CodeLabel write_invoke(CodeLabel return_address) override {
    constexpr int32_t kFrameSize = sizeof(MachineState);
    const Mem own_frame{kThread, offsetof(ThreadContext, invoke_stub_frame)};
    const RegSet kept = abi_.callee_saved_in_c | set_of(ra) | set_of(a1) | set_of(t9);
    const CodeLabel entry = code_.here();
    a_(a_.add_to_word(), sp, sp, -kFrameSize);
    a_(a_.load_word(), t9, {a0, own_frame.offset});
    save({sp}, kept);
    a_.move(kThread, a0);
    a_(a_.store_word(), sp, own_frame);
    push_arguments(a2, a3);
    a_.move(at, a1);
    a_(a_.load_word(), t9, {at, offsetof(MachineState, pc)});
    restore({at}, argument_registers());
    a_.call_to(t9);

    code_.bind(return_address);
    a_(a_.load_word(), sp, own_frame);
    restore({sp}, set_of(a1) | set_of(t9));
    save({a1}, result_registers());
    a_(a_.store_word(), t9, own_frame);
    restore({sp}, abi_.callee_saved_in_c | set_of(ra));
    a_(a_.add_to_word(), sp, sp, kFrameSize);
    a_.jump_to(ra);
    return entry;
  }

  void push_arguments(Reg arguments, Reg count) {
    const CodeLabel done = code_.new_label();
    a_.load_immediate(t0, -kStackAlignment);
    a_(a_.shift_word(), count, count, std::countr_zero(unsigned{kPlaceSize}));
    a_(abi_.is_64_bit ? op::dsubu : op::subu, t1, sp, count);
    a_(op::and_, sp, t1, t0);
    a_.branch({Test::eq, count}, done);
    const CodeLabel next = code_.here();
    a_(a_.add_to_word(), count, count, -abi_.word_size());
    a_(a_.add_words(), t0, arguments, count);
    a_(a_.add_words(), t1, sp, count);
    a_(a_.load_word(), t0, {t0});
    a_(a_.store_word(), t0, {t1});
    a_.branch({Test::ne, count}, next);
    code_.bind(done);
  }

  // `ra` is restored too, so the handler may make a tail call by changing `pc` alone.
  CodeLabel write_exit(ExitStub stub, RegSet registers) override {
    const Mem state{sp, abi_.is_64_bit ? 0 : kO32HomeSize};
    const int32_t frame_size = state.offset + static_cast<int32_t>(sizeof(MachineState));
    const Mem saved_sp = state + offsetof(MachineState, sp);
    const Mem saved_pc = state + offsetof(MachineState, pc);
    const CodeLabel entry = code_.here();
    a_.move(at, sp);
    a_(a_.add_to_word(), sp, sp, -frame_size);
    store_widened(at, saved_sp);
    store_widened(ra, saved_pc);
    save(state, registers | set_of(ra));

    const size_t handler = offsetof(ThreadContext, stub_handlers) + sizeof(uint64_t) * static_cast<size_t>(stub);
    a_(a_.load_word(), t9, {kThread, static_cast<int32_t>(handler)});
    a_.move(a0, kThread);
    a_(a_.add_to_word(), a1, sp, state.offset);
    a_.call_to(t9);

    a_(a_.load_word(), t9, saved_pc);
    restore(state, registers | set_of(ra));
    a_(a_.load_word(), sp, saved_sp);
    a_.jump_to(t9);
    return entry;
  }

  const Abi& abi_;
  Assembler a_;
};

}  // namespace

GeneratedStubs generate_stubs(const Target& target, const Abi& abi) { return MipsStubWriter(target, abi).run(); }

}  // namespace hexart::compiler::mips
