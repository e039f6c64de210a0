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

// The virtual objects of one chain of states, in the order of their discovery.
class VirtualObjects {
 public:
  int64_t index_of(Node* object) {
    const auto index = std::find(nodes_.begin(), nodes_.end(), object) - nodes_.begin();
    if (index == std::ssize(nodes_)) nodes_.push_back(object);
    return index;
  }

  // `visit` may discover more.
  template <typename Visit>
  void for_each(Visit visit) {
    for (size_t visited = 0; visited < nodes_.size();) visit(nodes_[visited++]);
  }

 private:
  std::vector<Node*> nodes_;
};

class Description {
 public:
  explicit Description(FunctionRef<void(const Node*, MappedValue&)> place) : place_(place) {}

  void run(const Node* state, FrameValues& out) {
    size_t depth = 0;
    for (; state != nullptr; state = state->state(), ++depth) {
      describe_frame(state, depth < out.frames.size() ? out.frames[depth] : out.frames.emplace_back());
    }
    out.frames.resize(depth);
    out.objects.clear();
    objects_.for_each([&](Node* object) {
      out.objects.push_back(object_of(object));
      // It does not matter which frame takes the locks again, since no other thread can see the object.
      std::vector<MappedLock>& locks = out.frames.front().locks;
      locks.insert(locks.end(), object->lock_depth(), {value_of(object, MemoryType::Ref), true});
    });
  }

 private:
  void describe_frame(const Node* state, MappedFrame& frame) {
    frame.site = {state->origin().method, state->origin().pc,
                  state->has(kResumeAfter) ? ResumeMode::continue_after : ResumeMode::reexecute};
    frame.registers.clear();
    frame.registers.reserve(state->input_count());
    frame.locks.clear();
    for (uint32_t i = 0; i < state->input_count(); ++i) {
      Node* value = state->input(i);
      if (value == nullptr) continue;
      if (i < state->imm()) {
        add_entry(frame.registers, i, 1, value, memory_type(value->type()));
      } else if (!value->is(Op::VirtualObject)) {
        frame.locks.push_back({value_of(value, MemoryType::Ref), false});
      }
    }
  }

  MappedObject object_of(const Node* node) {
    MappedObject object{node->meta(), {}, node->has(kBoxed)};
    if (node->imm() >= 0) {
      object.fields.push_back({Array::kLengthOffset, {MappedValue::Type::i32, Place::constant, node->imm()}});
    }
    for (uint32_t i = 0; i < node->input_count(); ++i) {
      const VirtualField field = node->fields()[i];
      add_entry(object.fields, field.offset, sizeof(int32_t), node->input(i), field.memory);
    }
    return object;
  }

  // The halves of a long are two ints, whose keys are `step` apart.
  void add_entry(std::vector<MappedEntry>& entries, uint32_t key, uint32_t step, Node* value, MemoryType memory) {
    if (!value->is(Op::Pair)) return entries.push_back({key, value_of(value, memory)});
    entries.push_back({key, value_of(value->input(0), MemoryType::I32)});
    entries.push_back({key + step, value_of(value->input(1), MemoryType::I32)});
  }

  MappedValue value_of(Node* node, MemoryType memory) {
    const MappedValue::Type type = mapped_type(memory);
    if (const std::optional<int64_t> bits = known_bits(node)) return {type, Place::constant, *bits};
    if (node->is(Op::Object)) return {type, Place::root_slot, node->meta()};
    if (node->is(Op::VirtualObject)) return {type, Place::virtual_object, objects_.index_of(node)};
    MappedValue value{type};
    place_(node, value);
    return value;
  }

  FunctionRef<void(const Node*, MappedValue&)> place_;
  VirtualObjects objects_;
};

}  // namespace

void for_each_state_value(Node* state, FunctionRef<void(Node*)> visit) {
  VirtualObjects objects;
  const auto visit_scalar = [&](Node* value) {
    if (!value->is_floating()) visit(value);
  };
  const auto visit_inputs = [&](const Node* user) {
    for (Node* value : user->inputs()) {
      if (value == nullptr) continue;
      if (value->is(Op::VirtualObject)) objects.index_of(value);
      if (!value->is(Op::Pair)) visit_scalar(value);
      if (value->is(Op::Pair)) std::for_each(value->inputs().begin(), value->inputs().end(), visit_scalar);
    }
  };
  for (; state != nullptr; state = state->state()) visit_inputs(state);
  objects.for_each(visit_inputs);
}

void describe_frame_state(Node* state, FunctionRef<void(const Node*, MappedValue&)> place, FrameValues& out) {
  Description(place).run(state, out);
}

}  // namespace hexart::compiler
