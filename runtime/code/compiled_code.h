// The life of compiled code.
#pragma once

#include <cstdint>
#include <span>

#include "libdexfile/base/function_ref.h"
#include "libdexfile/base/result.h"
#include "runtime/classes/class.h"
#include "runtime/code/abi.h"
#include "runtime/code/code_cache.h"
#include "runtime/code/dependencies.h"
#include "runtime/code/stack_map.h"
#include "runtime/execution/engines.h"

namespace hexart {

// One compilation of a method. An image's record lasts; the JIT's goes with its code, by way of code_sweep.h.
struct CompiledCode {
  struct EntryLink {
    Ptr<Entry> entry;
    Ptr<EntryLink> next;
  };

  Ptr<Method> method;
  uint32_t osr_pc;  // `Jit::kMethodEntry`, or the loop header at which the code is entered.
  uint32_t start;   // As `Stubs::entry_of` gives it. Return addresses and landing pads count from here.
  uint32_t size;
  uint32_t frame_size;
  Slice<uint8_t> map_bytes;
  // Every argument is one word and travels in a core register, so that a call need not read the shorty.
  bool has_simple_arguments;
  bool is_quick;  // It counts, as the interpreter does, toward being optimized.

  // The rest changes under `hierarchy_mutex`.
  bool is_retired = false;   // Nothing enters it any more.
  bool is_broken = false;    // An assumption has failed, so its frames may not go on either.
  Ptr<EntryLink> entries{};  // Those that point to the code in an image. See `heal_entry` for the others.
  Ptr<CompiledCode> next_osr{};

  // Threads count these without synchronization.
  uint32_t resolutions = 0;  // Calls of the `resolve_*` entrypoints.
  uint32_t failures = 0;     // Of speculations, in an image's code.
  uint32_t burst_start = 0;  // When the latest run of those began, in microseconds.

  // Of the first byte.
  uint32_t address() const { return start & ~uint32_t{1}; }
  bool is_osr() const { return osr_pc != Jit::kMethodEntry; }
  StackMaps stack_maps() const { return StackMaps(map_bytes.begin()); }
};

// The machine that compiled code runs on. Set once, when the JIT starts.
struct CodeAbi {
  CallingConvention convention;
  Stubs stubs;
};
inline CodeAbi code_abi;

struct NewCode {
  Method* method;
  uint32_t osr_pc;
  std::span<const uint8_t> bytes;
  uint32_t frame_size;
  std::span<const uint8_t> stack_maps;
  std::span<const Assumption> assumptions;
  bool is_quick = false;
  std::span<Root* const> constants{};     // Slots of `code_constants`, which installed code takes over.
  std::span<ClassSpace* const> spaces{};  // The unloadable ones whose records the code names.
};

CompiledCode make_record(const NewCode& code, uint32_t address, Slice<uint8_t> stack_maps);

enum class InstallFailure : uint8_t { cache_full, assumption_broken };
// Makes the code the method's own, in place of any that it has, unless an assumption has been broken meanwhile. Wants
// managed state.
Expected<const CompiledCode*, InstallFailure> install_code(const NewCode& code);

inline bool has_optimized_code(const Method* method) {
  const CompiledCode* code = method->state->code.load_acquire();
  return code != nullptr && !code->is_quick;
}
const CompiledCode* find_osr_code(const Method* method, uint32_t pc);

// Points an entry straight at the code, for as long as that is current.
void heal_entry(Entry& entry, CompiledCode& code);
// For entries whose memory is about to be freed.
void forget_entries(FunctionRef<bool(const Entry*)> is_doomed);
// Sends future calls back to the interpreter, which has the method compiled again later. Frames of the code go on.
void retire_code(CompiledCode& code, const char* reason, CodeLoss loss = CodeLoss::failure);

// These say that the code has met what it was not compiled for. The JIT's is retired at once, or after many
// resolutions. An image's is worth more than its replacement would gain in a short run, so it stays while it can.
void note_failed_speculation(Thread& self, CompiledCode& code, const char* reason);
void note_resolution(Thread& self, CompiledCode& code, const Method* method, uint32_t pc);

}  // namespace hexart
