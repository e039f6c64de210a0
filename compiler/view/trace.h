// All that one compilation went through, as plain data for viewers.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "compiler/codegen/generate_code.h"
#include "compiler/ir/types.h"
#include "compiler/passes/pipeline.h"
#include "compiler/regalloc/live_intervals.h"

namespace hexart::compiler {

struct Trace {
  struct Line {
    uint32_t number;  // A node's id, or the index of an instruction of the machine IR.
    std::string text;
    uint32_t source = 0;
    uint32_t uses = 0;
    bool is_move = false;  // It comes before that instruction.
  };

  struct Block {
    uint32_t id;
    std::vector<uint32_t> predecessors{};
    std::vector<uint32_t> successors{};
    std::optional<uint32_t> dominator{};
    std::optional<uint32_t> loop_header{};  // Of the innermost loop around it.
    uint32_t loop_depth = 0;
    float frequency = 1;
    bool is_cold = false;
    bool is_landing_pad = false;
    LiveRange positions{};  // In the machine IR.
    std::vector<Line> lines{};
  };

  // The code after one step. Blocks come after their forward predecessors, except cold ones in the machine IR.
  struct Stage {
    std::string name;
    bool is_machine_ir;
    std::vector<Block> blocks{};
  };

  // The life of a virtual register.
  struct Interval {
    struct Piece {
      std::string location;
      bool is_in_register;
      std::vector<LiveRange> ranges{};
    };

    VReg vreg;
    Type type;
    std::vector<Piece> pieces{};
    std::vector<Position> uses{};
  };

  std::string name;
  std::vector<Source> sources;
  std::vector<Stage> stages;
  std::vector<Interval> intervals;    // Of the last stage.
  std::vector<std::string> inlining;  // A line for each decision.
  MachineCode code;
};

class TraceRecorder final : public PassObserver, public BackEndObserver {
 public:
  TraceRecorder(Trace& trace, const Target& target) : trace_(trace), target_(target) {}

  void after_pass(std::string_view name, Graph& graph) override;
  void selected(const MachineFunction& function) override;
  void allocated(const MachineFunction& function, const Allocation& allocation) override;

 private:
  void add_machine_stage(std::string name, const MachineFunction& function, const Allocation* allocation);

  Trace& trace_;
  const Target& target_;
};

}  // namespace hexart::compiler
