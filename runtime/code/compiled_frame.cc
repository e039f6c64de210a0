#include "runtime/code/compiled_frame.h"

#include <fmt/core.h>

#include "libdexfile/base/check.h"

namespace hexart {

void CompiledFrame::locate() {
  pc_ = *return_address_;
  if (is_diverted()) {
    const LazyDeoptimization* record = thread_.lazy_deoptimizations;
    while (record->sp != sp_) record = record->next;
    pc_ = record->pc;
  }
  code_ = find_code(pc_);
  HEXART_CHECK(code_ != nullptr || pc_ == code_abi.stubs.invoke_return);
}

StackMap CompiledFrame::stack_map() const {
  const auto offset = static_cast<uint32_t>(pc_ - code_->start);
  const std::optional<StackMap> map = code_->stack_maps().find(offset);
  if (!map) fatal(fmt::format("no stack map at offset {:#x} of {}", offset, describe(code_->method)));
  return *map;
}

void CompiledFrame::divert(Thread& thread) {
  thread.lazy_deoptimizations = new LazyDeoptimization{sp_, pc_, thread.lazy_deoptimizations};
  *return_address_ = code_abi.stubs.lazy_deoptimize;
}

void divert_broken_frames(Thread& thread) {
  for (const Frame* run = thread.top_frame; run != nullptr; run = run->previous) {
    if (run->method != nullptr) continue;
    for (CompiledFrame frame{thread, *run->compiled}; frame.exists(); frame.go_to_caller()) {
      if (frame.code().is_broken && !frame.is_diverted()) frame.divert(thread);
    }
  }
}

void undo_diversion(Thread& self, MachineState& state) {
  LazyDeoptimization** link = &self.lazy_deoptimizations;
  while ((*link)->sp != state.sp) link = &(*link)->next;
  const LazyDeoptimization* record = std::exchange(*link, (*link)->next);
  state.pc = record->pc;
  delete record;
}

}  // namespace hexart
