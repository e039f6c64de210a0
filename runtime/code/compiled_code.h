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

// One compilation of a method. The record and the code last as long as the process, since a frame may still use them.
struct CompiledCode {
  struct EntryLink {
    Ptr<Entry> entry;
    Ptr<EntryLink> next;
  };

  Ptr<Method> method;
  uint32_t osr_pc;  // `Jit::kMethodEntry`, or the loop header at which the code is entered.
  uint32_t start;
  uint32_t size;
  uint32_t frame_size;
  Ptr<const uint8_t> map_bytes;
  // Every argument is one word and travels in a core register, so that a call need not read the shorty.
  bool has_simple_arguments;

  // The rest changes under `hierarchy_mutex`.
  bool is_retired = false;   // Nothing enters it any more.
  bool is_broken = false;    // An assumption has failed, so its frames may not go on either.
  Ptr<EntryLink> entries{};  // Those that point to the code.
  Ptr<CompiledCode> next_osr{};
  uint32_t resolutions = 0;  // Calls of the `resolve_*` entrypoints, roughly.

  bool is_osr() const { return osr_pc != Jit::kMethodEntry; }
  StackMaps stack_maps() const { return StackMaps(map_bytes); }
};

// The machine that compiled code runs on. Set once, when the JIT starts.
struct CodeAbi {
  CallingConvention convention;
  Stubs stubs;
};
inline CodeAbi code_abi;

// Reserves the cache. Its memory is mapped twice, so that no address is both writable and executable. `perf`
// applies a map of names only to anonymous memory.
Checked<> initialize_code_cache(uint32_t capacity, bool anonymous = false);
// Gives the address of the copy, or zero if the cache is full.
uint32_t copy_to_code_cache(std::span<const uint8_t> bytes);
// Null if `pc` lies in no method's code. Safe to call in a signal handler.
CompiledCode* find_code(uintptr_t pc);

struct NewCode {
  Method* method;
  uint32_t osr_pc;
  std::span<const uint8_t> bytes;
  uint32_t frame_size;
  std::span<const uint8_t> stack_maps;
  std::span<const Assumption> assumptions;
};

enum class InstallFailure : uint8_t { cache_full, assumption_broken };
// Makes the code the method's own, unless an assumption has been broken while it was compiled.
Expected<const CompiledCode*, InstallFailure> install_code(const NewCode& code);

const CompiledCode* find_osr_code(const Method* method, uint32_t pc);

// Points an entry straight at the code, for as long as that is current.
void heal_entry(Entry& entry, CompiledCode& code);
// Sends future calls back to the interpreter, which has the method compiled again later. Frames of the code go on.
void retire_code(CompiledCode& code, const char* reason);

}  // namespace hexart
