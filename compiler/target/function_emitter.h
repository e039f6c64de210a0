// What every target's emitter knows of its function, and of the instruction that it is encoding.
#pragma once

#include "compiler/target/emitter.h"

namespace hexart::compiler {

// `Immediate` holds the widest constant that the machine can encode.
template <typename Immediate>
class FunctionEmitter : public Emitter {
 protected:
  // `base + (index << shift)`, for a machine that keeps such a sum from one access to the next.
  struct ElementAddress {
    VReg base = kNoIndex;
    VReg index = kNoIndex;
    uint8_t shift = 0;

    bool operator==(const ElementAddress&) const = default;
  };

  // The rare part of an instruction, which lies after the function's blocks.
  struct SlowPath {
    const Inst* inst;
    CodeLabel entry;
    CodeLabel resume;
  };

  explicit FunctionEmitter(const EmitterContext& context)
      : code_(context.code), function_(context.function), frame_size_(static_cast<int32_t>(context.frame_size)) {}

  const Operand& input(size_t index) const { return inst_->input(index); }
  const Operand& result() const { return inst_->def(); }
  const Operand& high_result() const { return inst_->defs()[1]; }
  Type type_of(const Operand& operand) const { return function_.vregs[operand.vreg].type; }
  bool is_immediate(size_t index) const { return input(index).policy == Policy::immediate; }
  Immediate immediate(size_t index) const { return static_cast<Immediate>(function_.vregs[input(index).vreg].payload); }

  CodeBuffer& code_;
  const MachineFunction& function_;
  const int32_t frame_size_;
  const Inst* inst_ = nullptr;
};

}  // namespace hexart::compiler
