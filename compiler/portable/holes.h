// LLVM knows nothing of managed calls, stubs or frames. Its function is entered through a prologue of ours, and leaves
// a *hole* wherever it must do what only our emitter can: inline assembly that reserves a few bytes, and whose
// constraints put the operands in the right registers. See docs/portable.md.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "compiler/codegen/generate_code.h"
#include "compiler/portable/frame_plan.h"
#include "compiler/portable/link.h"
#include "compiler/portable/machine.h"
#include "compiler/regalloc/parallel_move.h"

namespace hexart::compiler::portable {

// The fences are in the order of FenceKind.
enum class HoleKind : uint8_t {
  acquire,
  release,
  store_store,
  full_fence,
  call,
  runtime_call,
  poll,
  deoptimize,
  leave
};

struct Hole {
  HoleKind kind;
  const Node* safepoint = nullptr;
};

// What the translation asks of the code around LLVM's.
struct Surroundings {
  std::vector<Hole> holes;
  // The arguments that are no parameters of LLVM's function. `from` counts from the caller's stack pointer, and `to`
  // from the first slot.
  std::vector<Move> arguments;
  std::optional<uint32_t> thread_slot;
};

class HoleFiller {
 public:
  // Code that may use the upper halves of x86's vector registers must clear them before other code runs.
  HoleFiller(const Machine& machine, const Stubs& stubs, bool uses_wide_vectors);

  bool uses_wide_vectors() const { return function_.widest_type > Type::V128; }
  uint32_t room_for(HoleKind kind) const { return room_[static_cast<size_t>(kind)]; }
  // `object` is LLVM's function, which lowers the stack pointer by `llvm_frame_size`.
  Checked<MachineCode> assemble(const Surroundings& surroundings, const FramePlan& plan,
                                std::span<const uint8_t> object, uint32_t llvm_frame_size) const;

 private:
  void fill(Emitter& emitter, HoleKind kind) const;
  uint32_t measure(HoleKind kind, uint32_t frame_size) const;
  std::vector<uint8_t> prologue(const Surroundings& surroundings, uint32_t size) const;

  const Machine& machine_;
  const Stubs& stubs_;
  MachineFunction function_;  // An emitter asks it whether there are calls and vectors.
  std::array<uint32_t, static_cast<size_t>(HoleKind::leave) + 1> room_{};
};

}  // namespace hexart::compiler::portable
