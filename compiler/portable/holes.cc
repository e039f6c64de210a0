#include "compiler/portable/holes.h"

#include <fmt/core.h>

#include <algorithm>

#include "compiler/codegen/frame_states.h"
#include "compiler/target/emitter.h"
#include "libdexfile/base/check.h"

namespace hexart::compiler::portable {
namespace {

constexpr uint32_t kStackAlignment = alignof(MachineState);

Location slot_at(uint32_t offset) { return {Location::Kind::slot, offset}; }

// An exception lands at the return address, where the code tests whether one is pending.
SafepointRecord describe(const Node* safepoint, std::span<const SavedValue> saved, uint32_t slots, uint32_t offset) {
  SafepointRecord record;
  record.return_offset = offset;
  const auto slot_of = [&](const SavedValue& it) { return (slots + it.offset) / kFrameSlotSize; };
  for (const SavedValue& it : saved) {
    if (it.value->type() == Type::Ref) record.reference_slots.push_back(slot_of(it));
  }
  std::ranges::sort(record.reference_slots);
  if (safepoint->has_exception_edge()) record.landing_pad = offset;
  record.deoptimizes_on_throw = safepoint->has(kDeoptimizeOnThrow);
  if (!resumes(safepoint)) {
    record.cause = {static_cast<uint8_t>(safepoint->reason()), safepoint->origin().method, safepoint->origin().pc};
  }
  const auto place = [&](const Node* node, MappedValue& value) {
    value.place = MappedValue::Place::frame_slot;
    value.payload = slot_of(*std::ranges::find(saved, node, &SavedValue::value));
  };
  describe_frame_state(safepoint->state(), place, record.values);
  return record;
}

}  // namespace

HoleFiller::HoleFiller(const Machine& machine, const Stubs& stubs, bool uses_wide_vectors)
    : machine_(machine), stubs_(stubs) {
  function_.makes_calls = true;
  if (uses_wide_vectors) function_.widest_type = Type::V256;
  // No frame takes longer to leave than one whose size has all its bits set.
  for (size_t i = 0; i < room_.size(); ++i)
    room_[i] = measure(static_cast<HoleKind>(i), kMaxFrameSize - kStackAlignment);
}

void HoleFiller::fill(Emitter& emitter, HoleKind kind) const {
  switch (kind) {
    case HoleKind::call: return emitter.instruction({MachineOp::Call}, {});
    case HoleKind::runtime_call: return emitter.call_stub(stubs_.runtime_call);
    case HoleKind::poll: return emitter.call_stub(stubs_.poll);
    case HoleKind::deoptimize: return emitter.call_stub(stubs_.deoptimize);
    case HoleKind::leave: return emitter.instruction({MachineOp::Return}, {});
    default: return emitter.instruction({.op = MachineOp::Fence, .detail = static_cast<int32_t>(kind)}, {});
  }
}

uint32_t HoleFiller::measure(HoleKind kind, uint32_t frame_size) const {
  CodeBuffer code(machine_.target.branch_format());
  const std::unique_ptr<Emitter> emitter = machine_.target.new_emitter({code, function_, frame_size});
  fill(*emitter, kind);
  const CodeLabel end = code.here();
  emitter->finish();
  code.finish();
  return code.offset_of(end);
}

// Words go through the hidden register, which is free by now. That spares MIPS's t9, from which LLVM's code finds its
// constants.
std::vector<uint8_t> HoleFiller::prologue(const Surroundings& surroundings, uint32_t size) const {
  const Target& target = machine_.target;
  CodeBuffer code(target.branch_format());
  const std::unique_ptr<Emitter> emitter = target.new_emitter({code, function_, size});
  const Location hidden = Location::of_reg(target.convention().hidden);
  const auto slot = [&](uint32_t offset) { return slot_at(machine_.isa.parameters_offset + offset); };
  emitter->enter_frame();
  for (const Move& argument : surroundings.arguments) {
    Location from = argument.from.is_slot() ? slot_at(size + argument.from.index) : argument.from;
    if (from.is_slot() && !is_float(argument.type)) emitter->move({hidden, std::exchange(from, hidden), argument.type});
    emitter->move({slot(argument.to.index), from, argument.type});
  }
  if (surroundings.thread_slot) {
    Operand result{.location = hidden};
    emitter->instruction({.op = MachineOp::Thread, .def_count = 1, .operands = &result}, {});
    emitter->move({slot(*surroundings.thread_slot), hidden, target.word_type()});
  }
  return code.finish();
}

Checked<MachineCode> HoleFiller::assemble(const Surroundings& surroundings, const FramePlan& plan,
                                          std::span<const uint8_t> object, uint32_t llvm_frame_size) const {
  const Target& target = machine_.target;
  const uint32_t slots = llvm_frame_size + machine_.isa.parameters_offset;
  const uint32_t used = slots + plan.size() + byte_size(target.word_type());
  const uint32_t frame_size = (used + kStackAlignment - 1) / kStackAlignment * kStackAlignment;
  if (frame_size > kMaxFrameSize) return Error{"its frame is too large"};
  const LinkedCode linked =
      HEXART_TRY(link(object, prologue(surroundings, frame_size - llvm_frame_size), target.branch_format().pad));

  CodeBuffer code(target.branch_format());
  const std::unique_ptr<Emitter> emitter = target.new_emitter({code, function_, frame_size});
  const uint32_t leave_size = measure(HoleKind::leave, frame_size);
  HEXART_CHECK(leave_size <= room_for(HoleKind::leave));
  StackMapWriter maps;
  uint32_t copied = 0;
  const auto copy_up_to = [&](size_t end) {
    while (copied < end) code.emit8(linked.bytes[copied++]);
    // The label keeps the emitter's peepholes away from LLVM's bytes.
    return code.here();
  };
  for (const auto& [offset, number] : linked.holes) {
    const auto [kind, safepoint] = surroundings.holes[number];
    copy_up_to(offset);
    fill(*emitter, kind);
    copied += kind == HoleKind::leave ? leave_size : room_for(kind);
    if (safepoint != nullptr) maps.add(describe(safepoint, plan.saved_at(safepoint), slots, copied));
  }
  const CodeLabel end = copy_up_to(linked.bytes.size());
  emitter->finish();
  MachineCode result{code.finish(), frame_size, maps.finish()};
  if (code.offset_of(end) != copied) return Error{"it is too long for a short call to reach its end"};
  return result;
}

}  // namespace hexart::compiler::portable
