#include "runtime/code/compiled_frame.h"

namespace hexart {

uintptr_t CompiledFrame::replaced_pc() const {
  const LazyDeoptimization* record = thread_.lazy_deoptimizations;
  while (record->sp != sp_) record = record->next;
  return record->pc;
}

Value CompiledFrame::read(const MappedValue& value, const MachineState& youngest) const {
  using Place = MappedValue::Place;
  const auto payload = static_cast<uint32_t>(value.payload);
  switch (value.place) {
    case Place::core_register: return {youngest.core[payload]};
    case Place::float_register: return {youngest.floats[payload]};
    case Place::constant: return Value::of(value.payload);
    case Place::root_slot: return Value::of(at_address<Root>(payload)->get());
    default: break;
  }
  const bool is_wide = value.type == MappedValue::Type::i64 || value.type == MappedValue::Type::f64;
  Value result;
  std::memcpy(&result.bits, slot(payload), is_wide ? 8 : 4);
  return result;
}

void CompiledFrame::divert(Thread& thread) {
  thread.lazy_deoptimizations = new LazyDeoptimization{sp_, safepoint_->pc, thread.lazy_deoptimizations};
  *return_address_ = code_abi.stubs.lazy_deoptimize;
}

void for_each_compiled_frame(Thread& thread, FunctionRef<void(CompiledFrame&)> visit) {
  for (const Frame* run = thread.top_frame; run != nullptr; run = run->previous) {
    if (run->method != nullptr) continue;
    for (CompiledFrame frame{thread, *run->compiled}; frame.exists(); frame.go_to_caller()) visit(frame);
  }
}

void divert_broken_frames(Thread& thread) {
  for_each_compiled_frame(thread, [&](CompiledFrame& frame) {
    if (frame.code().is_broken && !frame.is_diverted()) frame.divert(thread);
  });
}

void undo_diversion(Thread& self, MachineState& state) {
  LazyDeoptimization** link = &self.lazy_deoptimizations;
  while ((*link)->sp != state.sp) link = &(*link)->next;
  const LazyDeoptimization* record = std::exchange(*link, (*link)->next);
  state.pc = record->pc;
  delete record;
}

}  // namespace hexart
