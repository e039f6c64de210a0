#include "compiler/codegen/assemble.h"

#include "compiler/codegen/frame_states.h"
#include "compiler/codegen/layout.h"
#include "compiler/codegen/switches.h"
#include "compiler/ir/node.h"
#include "compiler/target/emitter.h"
#include "compiler/target/target.h"

namespace hexart::compiler {
namespace {

class FunctionWriter {
 public:
  FunctionWriter(const MachineFunction& function, const Allocation& allocation, const Target& target,
                 const Stubs& stubs)
      : function_(function),
        allocation_(allocation),
        stubs_(stubs),
        layout_(lay_out_blocks(function, allocation)),
        code_(target.branch_format()),
        emitter_(target.new_emitter({code_, function, allocation.frame_size})),
        labels_(function.blocks.size()),
        ends_(function.blocks.size()) {}

  MachineCode run() {
    for (const uint32_t block : layout_.order) {
      labels_[block] = code_.new_label();
      ends_[block] = code_.new_label();
    }
    emitter_->enter_frame();
    for (size_t i = 0; i < layout_.order.size(); ++i) {
      next_block_ = i + 1 < layout_.order.size() ? layout_.order[i + 1] : kNoIndex;
      emit_block(layout_.order[i]);
      code_.bind(ends_[layout_.order[i]]);
    }
    for (const Exit& exit : exits_) emit_exit(exit);
    mark(0, CodeMark::Part::literals);
    emitter_->finish();

    MachineCode result{code_.finish(), allocation_.frame_size, {}};
    place_marks();
    result.stack_maps = write_stack_maps();
    result.marks = std::move(marks_);
    return result;
  }

 private:
  // An out-of-line call of a stub. `resume` is valid for a poll, and `access` for an implicit null check.
  struct Exit {
    uint32_t inst;
    uint32_t safepoint;
    CodeLabel entry;
    CodeLabel resume = {};
    CodeLabel access = {};
  };

  struct ReturnAddress {
    uint32_t inst;
    uint32_t safepoint;
    CodeLabel label;
  };

  CodeLabel label_of(uint32_t block) const { return labels_[layout_.destination[block]]; }
  bool falls_into(uint32_t block) const { return layout_.destination[block] == next_block_; }

  void go_to(uint32_t block) {
    if (!falls_into(block)) emitter_->jump(label_of(block));
  }

  void emit_block(uint32_t index) {
    const MachineBlock& block = function_.blocks[index];
    emitter_->begin_block(layout_.loop_end[index] != kNoIndex ? ends_[layout_.loop_end[index]] : CodeLabel{});
    code_.bind(labels_[index]);
    for (uint32_t at = block.first; at < block.end; ++at) {
      mark(at, CodeMark::Part::moves_before);
      for (const Move& move : allocation_.moves_before(at)) emitter_->move(move);
      mark(at, CodeMark::Part::instruction);
      emit_inst(block, at);
    }
    if (!block.successors.empty() && function_.insts[block.end - 1].op != MachineOp::Branch) go_to(block.successors[0]);
  }

  void emit_inst(const MachineBlock& block, uint32_t at) {
    const Inst& inst = function_.insts[at];
    CodeLabel access;
    if (inst.null_check != kNoIndex) {
      access = code_.new_label();
      exits_.push_back({at, inst.null_check, code_.new_label(), {}, access});
    }
    switch (inst.op) {
      case MachineOp::Begin:
      case MachineOp::Jump:
      case MachineOp::KeepAlive: return;
      case MachineOp::Branch: return emit_branch(block, inst, access);
      case MachineOp::Switch: return emit_cases(block, inst);
      case MachineOp::Deoptimize: return call_stub(stubs_.deoptimize, at, inst.safepoint);
      case MachineOp::Guard:
        exits_.push_back({at, inst.safepoint, code_.new_label()});
        return emitter_->branch(inst, false, exits_.back().entry, access);
      case MachineOp::Poll:
      case MachineOp::StackCheck:
        exits_.push_back({at, inst.safepoint, code_.new_label(), code_.new_label()});
        emitter_->branch(inst, true, exits_.back().entry, access);
        return code_.bind(exits_.back().resume);
      case MachineOp::CallRuntime:
        emitter_->instruction(inst, access);
        return call_stub(stubs_.runtime_call, at, inst.safepoint);
      default:
        emitter_->instruction(inst, access);
        if (inst.safepoint != kNoIndex) returns_.push_back({at, inst.safepoint, code_.here()});
    }
  }

  void emit_branch(const MachineBlock& block, const Inst& inst, CodeLabel access) {
    const uint32_t if_true = block.successors[0];
    const uint32_t if_false = block.successors[1];
    const bool true_is_likelier = function_.blocks[if_true].frequency >= function_.blocks[if_false].frequency;
    const bool when = falls_into(if_false) || (!falls_into(if_true) && true_is_likelier);
    emitter_->branch(inst, when, label_of(when ? if_true : if_false), access);
    go_to(when ? if_false : if_true);
  }

  void emit_cases(const MachineBlock& block, const Inst& inst) {
    std::vector<SwitchTarget> targets;
    targets.reserve(block.successors.size());
    for (const uint32_t next : block.successors) targets.push_back({label_of(next), function_.blocks[next].frequency});
    emit_switch(code_, *emitter_, inst, function_.switches[inst.detail], targets);
  }

  void emit_exit(const Exit& exit) {
    code_.bind(exit.entry);
    mark(exit.inst, CodeMark::Part::exit);
    call_stub(exit.resume.is_valid() ? stubs_.poll : stubs_.deoptimize, exit.inst, exit.safepoint);
    if (exit.resume.is_valid()) emitter_->jump(exit.resume);
  }

  void call_stub(uint32_t address, uint32_t inst, uint32_t safepoint) {
    emitter_->call_stub(address);
    returns_.push_back({inst, safepoint, code_.here()});
  }

  // Until the code is finished, a mark has a label in place of its offset.
  void mark(uint32_t inst, CodeMark::Part part) {
    if (!function_.sources.empty()) marks_.push_back({code_.roughly_here().id, inst, part});
  }

  // Keeps only those that have code.
  void place_marks() {
    size_t kept = 0;
    for (CodeMark mark : marks_) {
      mark.offset = code_.offset_of(CodeLabel{mark.offset});
      while (kept > 0 && marks_[kept - 1].offset >= mark.offset) --kept;
      marks_[kept++] = mark;
    }
    marks_.resize(kept);
  }

  // An instruction with no source counts with the one before it.
  void add_stretches(StackMapWriter& writer) const {
    Source current;
    std::vector<uint32_t> methods;
    for (const CodeMark& mark : marks_) {
      const uint32_t index = function_.insts[mark.inst].source;
      const Source& source = function_.sources[index];
      const bool is_same =
          source.caller == current.caller && (source.caller == 0 || source.origin.method == current.origin.method);
      if (index == 0 || is_same) continue;
      current = source;
      methods.clear();
      for (const Source* at = &source; at->caller != 0; at = &function_.sources[at->caller]) {
        methods.push_back(at->origin.method);
      }
      writer.add_stretch(mark.offset, methods);
    }
  }

  std::vector<uint8_t> write_stack_maps() const {
    StackMapWriter writer;
    add_stretches(writer);
    SafepointRecord record;
    for (const ReturnAddress& address : returns_) {
      describe(address, record);
      writer.add(record);
    }
    for (const Exit& exit : exits_) {
      if (exit.access.is_valid()) writer.add_fault(code_.offset_of(exit.access), code_.offset_of(exit.entry));
    }
    return writer.finish();
  }

  // Overwrites all of `record`, whose vectors keep their memory from one safepoint to the next.
  void describe(const ReturnAddress& address, SafepointRecord& record) const {
    const Safepoint& safepoint = function_.safepoints[address.safepoint];
    const LiveReferences& references = allocation_.references[address.safepoint];
    record.return_offset = code_.offset_of(address.label);
    record.reference_registers = static_cast<uint32_t>(references.registers);
    record.reference_slots.clear();
    for (const uint32_t offset : references.slots) record.reference_slots.push_back(offset / kFrameSlotSize);
    record.landing_pad.reset();
    if (safepoint.landing_pad != kNoIndex) record.landing_pad = code_.offset_of(label_of(safepoint.landing_pad));
    record.deoptimizes_on_throw = safepoint.deoptimizes_on_throw;
    record.cause = safepoint.cause;
    const Position position = state_position(function_, address.inst, address.safepoint);
    const auto place = [&](const Node* node, MappedValue& value) {
      place_value(function_.vreg_of_node[node->id()], position, value);
    };
    describe_frame_state(safepoint.state, place, record.values);
  }

  void place_value(VReg vreg, Position position, MappedValue& value) const {
    using Place = MappedValue::Place;
    const VirtualRegister& source = function_.vregs[vreg];
    const Location location = allocation_.locate(vreg, position);
    if (location.is_reg()) {
      value.place = class_of(location.reg()) == RegClass::core ? Place::core_register : Place::float_register;
      value.payload = hardware_number(location.reg());
    } else if (location.is_slot()) {
      value.place = Place::frame_slot;
      value.payload = location.index / kFrameSlotSize;
    } else {
      // A phi with one input, or a cast, may stand for a constant.
      value.place = source.origin == VirtualRegister::Origin::root ? Place::root_slot : Place::constant;
      value.payload = source.payload;
    }
  }

  const MachineFunction& function_;
  const Allocation& allocation_;
  const Stubs& stubs_;
  const Layout layout_;
  CodeBuffer code_;
  const std::unique_ptr<Emitter> emitter_;
  std::vector<CodeLabel> labels_;
  std::vector<CodeLabel> ends_;
  uint32_t next_block_ = kNoIndex;
  std::vector<Exit> exits_;
  std::vector<ReturnAddress> returns_;
  std::vector<CodeMark> marks_;
};

}  // namespace

MachineCode assemble(const MachineFunction& function, const Allocation& allocation, const Target& target,
                     const Stubs& stubs) {
  return FunctionWriter(function, allocation, target, stubs).run();
}

}  // namespace hexart::compiler
