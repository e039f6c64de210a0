#include "runtime/execution/frame.h"

#include <algorithm>

#include "libdexfile/bytecode/flow.h"
#include "runtime/classes/loader.h"
#include "runtime/classes/method_body.h"
#include "runtime/code/compiled_frame.h"
#include "runtime/threads/thread.h"

namespace hexart {

struct FrameMap {
  uint32_t pc_word;
  Ptr<FrameMap> next;
  Slice<uint16_t> references;
};

namespace {

const FrameMap& frame_map(Method* method, uint32_t pc_word) {
  MethodBody& body = *method->state->body;
  for (const FrameMap* map = body.frame_maps.load_acquire(); map != nullptr; map = map->next) {
    if (map->pc_word == pc_word) return *map;
  }

  const uint32_t pc = pc_word & ~Frame::kUnderWay;
  const std::vector<dex::RegisterKind> kinds = pc == pc_word ? body.flow().kinds_at(pc) : body.flow().kinds_across(pc);
  Arena& arena = space_of(method->holder).state;
  auto* map = arena.make<FrameMap>(pc_word, nullptr,
                                   arena.make_slice<uint16_t>(std::ranges::count(kinds, dex::RegisterKind::reference)));
  uint16_t* next = map->references.begin();
  for (size_t reg = 0; reg < kinds.size(); ++reg) {
    if (kinds[reg] == dex::RegisterKind::reference) *next++ = static_cast<uint16_t>(reg);
  }
  do {
    map->next = body.frame_maps.load_acquire();
  } while (body.frame_maps.compare_exchange(map->next, map) != map->next);
  return *map;
}

void visit_arguments(const Method* method, Root* argument, FunctionRef<void(Root&)> visit) {
  if (!method->is_static()) visit(*argument++);
  for (const char letter : method->parameter_letters()) {
    if (letter == 'L') visit(*argument);
    argument += word_count(basic_type_of(letter));
  }
}

template <typename CountMethods>
void visit_compiled_roots(Thread& thread, MachineState& state, FunctionRef<void(Root&)> visit, CountMethods count) {
  for (CompiledFrame frame{thread, state}; frame.exists(); frame.go_to_caller()) {
    const StackMap& map = frame.stack_map();
    // Only the youngest frame can have any, since no register survives a call.
    for (uint32_t bits = map.reference_registers(); bits != 0; bits &= bits - 1) {
      visit(reinterpret_cast<Root&>(state.core[std::countr_zero(bits)]));
    }
    map.for_each_reference_slot([&](uint32_t slot) { visit(*reinterpret_cast<Root*>(frame.slot(slot))); });
    count(frame.methods().size);
  }
}

bool walk_compiled_frames(Thread& thread, MachineState& state, FunctionRef<bool(const JavaFrame&)> visit) {
  for (CompiledFrame frame{thread, state}; frame.exists(); frame.go_to_caller()) {
    for (const JavaFrame& method : frame.methods()) {
      if (!visit(method)) return false;
    }
  }
  return true;
}

// After the roots of each frame, `count` gets the number of Java methods in it.
template <typename CountMethods>
void visit_roots(Thread& thread, FunctionRef<void(Root&)> visit, CountMethods count) {
  for (Frame* frame = thread.top_frame; frame != nullptr; frame = frame->previous) {
    if (frame->method == nullptr) {
      visit_compiled_roots(thread, *frame->compiled, visit, count);
      continue;
    }
    visit(frame->lock);
    auto* registers = reinterpret_cast<Root*>(frame->registers());
    if (frame->method->has(flag::kNative) || frame->pc == nullptr) {
      visit_arguments(frame->method, registers, visit);
    } else {
      for (const uint16_t reg : frame_map(frame->method, *frame->pc).references) visit(registers[reg]);
    }
    count(frame->method->has(flag::kNative) || frame->pc != nullptr ? 1 : 0);
  }
}

}  // namespace

ArgumentFrame::ArgumentFrame(Thread& self, Method* method, const uint32_t* arguments)
    : self_(self), frame_(reinterpret_cast<Frame*>(self.frames_top)) {
  // The arguments may be those of a frame that has just ended here.
  std::memmove(frame_->registers(), arguments, method->argument_words * sizeof(uint32_t));
  *frame_ = {self.top_frame, method, {nullptr}, nullptr, nullptr};
  self.top_frame = frame_;
  self.frames_top += align_up(sizeof(Frame) + method->argument_words * sizeof(uint32_t), 8);
}

ArgumentFrame::~ArgumentFrame() {
  self_.top_frame = frame_->previous;
  self_.frames_top = reinterpret_cast<uint8_t*>(frame_);
}

void walk_stack(Thread& thread, FunctionRef<bool(const JavaFrame&)> visit) {
  for (Frame* frame = thread.top_frame; frame != nullptr; frame = frame->previous) {
    if (frame->method == nullptr) {
      if (!walk_compiled_frames(thread, *frame->compiled, visit)) return;
    } else if (frame->method->has(flag::kNative)) {
      if (!visit({frame->method, 0})) return;
    } else if (frame->pc != nullptr) {
      if (!visit({frame->method, frame->dex_pc()})) return;
    }
  }
}

void visit_frame_roots(Thread& thread, FunctionRef<void(Root&)> visit) {
  visit_roots(thread, visit, [](uint32_t /*methods*/) {});
}

void visit_frame_roots_by_depth(Thread& thread, FunctionRef<void(Root&, uint32_t depth)> visit) {
  uint32_t depth = 0;
  visit_roots(
      thread, [&](Root& root) { visit(root, depth); }, [&](uint32_t methods) { depth += methods; });
}

}  // namespace hexart
