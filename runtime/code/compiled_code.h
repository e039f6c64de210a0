// The code cache, and the life of the code in it.
#pragma once

#include <cstdint>
#include <span>

#include "libdexfile/base/result.h"
#include "runtime/classes/class.h"
#include "runtime/code/abi.h"
#include "runtime/code/dependencies.h"
#include "runtime/code/stack_map.h"
#include "runtime/execution/engines.h"

namespace hexart {

class Arena;

// One compilation of a method. The record and the code last as long as the process, since a frame may still use them.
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
  Ptr<EntryLink> entries{};  // Those that point to the code.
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

// Each piece of code starts a granule, and a table names the owner of each granule.
constexpr uint32_t kCodeGranule = 64;
// The spare byte keeps the return address of a call at the very end inside the code.
constexpr uint32_t space_for_code(size_t size) { return align_up(static_cast<uint32_t>(size) + 1, kCodeGranule); }

// Reserves the cache. Its memory is mapped twice, so that no address is both writable and executable. `perf`
// applies a map of names only to anonymous memory.
Checked<> initialize_code_cache(uint32_t capacity, bool anonymous = false);
// Gives the address of the copy, or zero if the cache is full.
uint32_t copy_to_code_cache(std::span<const uint8_t> bytes);
// The bytes in use, and its size.
std::pair<uint64_t, uint64_t> code_cache_usage();
// Null if `pc` lies in no method's code. Safe to call in a signal handler.
CompiledCode* find_code(uintptr_t pc);

struct NewCode {
  Method* method;
  uint32_t osr_pc;
  std::span<const uint8_t> bytes;
  uint32_t frame_size;
  std::span<const uint8_t> stack_maps;
  std::span<const Assumption> assumptions;
  bool is_quick = false;
};

// The steps of installation that an image's builder shares.
CompiledCode* make_record(const NewCode& code, uint32_t address, Slice<uint8_t> stack_maps, Arena& arena);
void link_entry(Entry& entry, CompiledCode& code, Arena& arena);

enum class InstallFailure : uint8_t { cache_full, assumption_broken };
// Makes the code the method's own, in place of any that it has, unless an assumption has been broken meanwhile.
Expected<const CompiledCode*, InstallFailure> install_code(const NewCode& code);

inline bool has_optimized_code(const Method* method) {
  const CompiledCode* code = method->state->code.load_acquire();
  return code != nullptr && !code->is_quick;
}
const CompiledCode* find_osr_code(const Method* method, uint32_t pc);

// Points an entry straight at the code, for as long as that is current.
void heal_entry(Entry& entry, CompiledCode& code);
// Sends future calls back to the interpreter, which has the method compiled again later. Frames of the code go on.
void retire_code(CompiledCode& code, const char* reason);

// These say that the code has met what it was not compiled for. The JIT's is retired at once, or after many
// resolutions. An image's is worth more than its replacement would gain in a short run, so it stays while it can.
void note_failed_speculation(Thread& self, CompiledCode& code, const char* reason);
void note_resolution(Thread& self, CompiledCode& code, const Method* method, uint32_t pc);

}  // namespace hexart
