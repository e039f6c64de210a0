#include "compiler/codegen/frame_states.h"

#include <algorithm>

#include "compiler/codegen/patterns.h"
#include "runtime/object.h"

namespace hexart::compiler {
namespace {

using Place = MappedValue::Place;

MappedValue::Type mapped_type(MemoryType memory) {
  switch (memory) {
    case MemoryType::I8:
    case MemoryType::U8: return MappedValue::Type::i8;
    case MemoryType::I16:
    case MemoryType::U16: return MappedValue::Type::i16;
    case MemoryType::I64: return MappedValue::Type::i64;
    case MemoryType::F32: return MappedValue::Type::f32;
    case MemoryType::F64: return MappedValue::Type::f64;
    case MemoryType::Ref: return MappedValue::Type::ref;
    default: return MappedValue::Type::i32;
  }
}

class Translation {
 public:
  explicit Translation(FunctionRef<VReg(Node*)> vreg_of) : vreg_of_(vreg_of) {}

  MachineFrameState run(Node* state) {
    size_t depth = 0;
    for (const Node* frame = state; frame != nullptr; frame = frame->state()) ++depth;
    result_.layout.frames.reserve(depth);
    for (; state != nullptr; state = state->state()) result_.layout.frames.push_back(frame_of(state));
    // The fields of one object may bring up more.
    for (size_t i = 0; i < objects_.size(); ++i) result_.layout.objects.push_back(object_of(objects_[i]));
    // It does not matter which frame takes the locks again, since no other thread can see these objects.
    for (Node* object : objects_) {
      std::vector<MappedLock>& locks = result_.layout.frames.front().locks;
      locks.insert(locks.end(), object->lock_depth(), {value_of(object, MemoryType::Ref), true});
    }
    return std::move(result_);
  }

 private:
  MappedFrame frame_of(const Node* state) {
    MappedFrame frame;
    frame.site = {state->origin().method, state->origin().pc,
                  state->has(kResumeAfter) ? ResumeMode::continue_after : ResumeMode::reexecute};
    const auto inputs = state->inputs();
    frame.registers.reserve(std::count_if(inputs.begin(), inputs.end(), [](Node* value) { return value != nullptr; }));
    for (uint32_t i = 0; i < inputs.size(); ++i) {
      Node* value = inputs[i];
      if (value == nullptr) continue;
      const MappedValue mapped = value_of(value, memory_type(value->type()));
      if (i < state->imm()) {
        frame.registers.push_back({i, mapped});
      } else if (!value->is(Op::VirtualObject)) {
        frame.locks.push_back({mapped, false});
      }
    }
    return frame;
  }

  MappedObject object_of(const Node* node) {
    MappedObject object{node->meta(), {}};
    if (node->imm() >= 0) {
      object.fields.push_back({Array::kLengthOffset, {MappedValue::Type::i32, Place::constant, node->imm()}});
    }
    for (uint32_t i = 0; i < node->input_count(); ++i) {
      const VirtualField field = node->fields()[i];
      object.fields.push_back({static_cast<uint32_t>(field.offset), value_of(node->input(i), field.memory)});
    }
    return object;
  }

  MappedValue value_of(Node* node, MemoryType memory) {
    const MappedValue::Type type = mapped_type(memory);
    if (const std::optional<int64_t> bits = known_bits(node)) return {type, Place::constant, *bits};
    if (node->is(Op::Object)) return {type, Place::root_slot, node->meta()};
    if (node->is(Op::VirtualObject)) {
      const auto index = std::find(objects_.begin(), objects_.end(), node) - objects_.begin();
      if (index == std::ssize(objects_)) objects_.push_back(node);
      return {type, Place::virtual_object, index};
    }
    result_.values.push_back(vreg_of_(node));
    return {type, Place::core_register, std::ssize(result_.values) - 1};
  }

  FunctionRef<VReg(Node*)> vreg_of_;
  MachineFrameState result_;
  std::vector<Node*> objects_;
};

}  // namespace

MachineFrameState translate_frame_state(Node* state, FunctionRef<VReg(Node*)> vreg_of) {
  return Translation(vreg_of).run(state);
}

}  // namespace hexart::compiler
