#include "compiler/target/stubs.h"

#include <cstddef>

namespace hexart::compiler {

int32_t state_offset(Reg reg) {
  const size_t file = class_of(reg) == RegClass::core ? offsetof(MachineState, core) : offsetof(MachineState, floats);
  return static_cast<int32_t>(file + sizeof(uint64_t) * hardware_number(reg));
}

RegSet StubWriter::argument_registers() const {
  const CallingConvention& convention = target_.convention();
  RegSet result = set_of(convention.hidden);
  for (size_t i = 0; i < convention.core_argument_count; ++i) result |= set_of(convention.core_arguments[i]);
  for (size_t i = 0; i < convention.float_argument_count; ++i)
    result |= set_of(float_reg(convention.float_arguments[i]));
  return result;
}

RegSet StubWriter::result_registers() const {
  const CallingConvention& convention = target_.convention();
  const RegSet high = target_.word_type() == Type::I32 ? set_of(convention.core_result_high) : 0;
  return set_of(convention.core_result) | high | set_of(float_reg(convention.float_result));
}

GeneratedStubs StubWriter::run() {
  const RegSet all = target_.allocatable_registers();
  const CodeLabel invoke_return = code_.new_label();
  const CodeLabel invoke = write_invoke(invoke_return);
  const CodeLabel bridge = write_exit(ExitStub::bridge, argument_registers() | result_registers());
  const CodeLabel runtime_call = write_exit(ExitStub::runtime_call, all);
  const CodeLabel poll = write_exit(ExitStub::poll, all);
  const CodeLabel deoptimize = write_exit(ExitStub::deoptimize, all);
  const CodeLabel lazy_deoptimize = write_exit(ExitStub::lazy_deoptimize, all);

  GeneratedStubs result{code_.finish()};
  const auto at = [this](CodeLabel label) { return code_.offset_of(label); };
  result.offsets = {at(invoke), at(invoke_return), at(bridge),         at(runtime_call),
                    at(poll),   at(deoptimize),    at(lazy_deoptimize)};
  return result;
}

}  // namespace hexart::compiler
