#include "runtime/code/compiled_code.h"

#include <fmt/core.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <mutex>

#include "runtime/classes/dispatch.h"
#include "runtime/classes/method_body.h"
#include "runtime/code/image_code.h"
#include "runtime/memory/regions.h"
#include "runtime/options.h"
#include "runtime/stats.h"
#include "runtime/threads/futex.h"
#include "runtime/threads/process_barrier.h"

namespace hexart {
namespace {

// By then the interpreter has profiled what the image's code lacks.
constexpr uint32_t kFailuresToReplace = 16;
// Code that fails this often in this time spends a good part of it deoptimizing.
constexpr uint32_t kBurstFailures = 256;
constexpr uint32_t kBurstMicroseconds = 4000;
constexpr uint32_t kResolutionsToReplace = 1000;

// Space is never reused, so no address that has run is written again. Once it is full, compilation stops.
struct CodeCache {
  AddressRange executable;
  uint8_t* writable = nullptr;
  Ptr<CompiledCode>* owners = nullptr;
  std::atomic<uint32_t> used{0};
};
CodeCache cache;

bool has_simple_arguments(const Method* method) {
  return method->argument_words <= code_abi.convention.core_argument_count &&
         method->parameter_letters().find_first_of("JFD") == std::string_view::npos;
}

// Without a JIT there is no cache, but the classes of this process still link their entries to an image's code.
Arena& records() {
  static auto* const arena = new Arena;
  return *arena;
}

// The caller holds `hierarchy_mutex`.
void unlink_entries(CompiledCode& code) {
  code.is_retired = true;
  for (const auto* link = code.entries.get(); link != nullptr; link = link->next) {
    __atomic_store_n(&link->entry->code, code_abi.stubs.bridge, __ATOMIC_RELEASE);
  }
}

// Maps executable memory at `place`, and gives a writable view of it, or MAP_FAILED.
void* map_file_twice(void* place, uint32_t size) {
  // The limit on files covers this one, and passing it raises a signal that ends the process.
  if (rlimit limit{}; getrlimit(RLIMIT_FSIZE, &limit) == 0 && size > limit.rlim_cur) return MAP_FAILED;
  const int file = memfd_create("hexart-code", MFD_CLOEXEC);
  if (file < 0) return MAP_FAILED;
  const bool is_mapped =
      ftruncate(file, size) == 0 && mmap(place, size, PROT_READ | PROT_EXEC, MAP_SHARED | MAP_FIXED, file, 0) == place;
  void* view = is_mapped ? mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0) : MAP_FAILED;
  close(file);
  return view;
}

void* map_anonymous_twice(void* place, uint32_t size) {
  if (mmap(place, size, PROT_READ | PROT_EXEC, MAP_SHARED | MAP_ANONYMOUS | MAP_FIXED, -1, 0) != place)
    return MAP_FAILED;
  void* view = mremap(place, 0, size, MREMAP_MAYMOVE);
  return view != MAP_FAILED && mprotect(view, size, PROT_READ | PROT_WRITE) == 0 ? view : MAP_FAILED;
}

}  // namespace

CompiledCode* make_record(const NewCode& code, uint32_t address, Slice<uint8_t> stack_maps, Arena& arena) {
  return arena.make<CompiledCode>(code.method, code.osr_pc, code_abi.stubs.entry_of(address),
                                  static_cast<uint32_t>(code.bytes.size()), code.frame_size, stack_maps,
                                  has_simple_arguments(code.method), code.is_quick);
}

void link_entry(Entry& entry, CompiledCode& code, Arena& arena) {
  code.entries = arena.make<CompiledCode::EntryLink>(&entry, code.entries);
  __atomic_store_n(&entry.code, code.start, __ATOMIC_RELEASE);
}

Checked<> initialize_code_cache(uint32_t capacity, bool anonymous) {
  cache.executable = reserve_low_memory(capacity, capacity, kMetadataLimit);
  if (cache.executable.size() == 0) return Error{"no address space is left for the code cache; try -Xint"};
  void* place = at_address<void>(cache.executable.begin);
  void* writable = anonymous ? MAP_FAILED : map_file_twice(place, capacity);
  if (writable == MAP_FAILED) writable = map_anonymous_twice(place, capacity);
  void* owners = mmap(nullptr, capacity / kCodeGranule * sizeof(Ptr<CompiledCode>), PROT_READ | PROT_WRITE,
                      MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (writable == MAP_FAILED || owners == MAP_FAILED) {
    return Error{fmt::format("cannot map the code cache: {}; try -Xint", std::strerror(errno))};
  }
  cache.writable = static_cast<uint8_t*>(writable);
  cache.owners = static_cast<Ptr<CompiledCode>*>(owners);
  return {};
}

std::pair<uint64_t, uint64_t> code_cache_usage() { return {cache.used.load(), cache.executable.size()}; }

uint32_t copy_to_code_cache(std::span<const uint8_t> bytes) {
  const uint32_t size = space_for_code(bytes.size());
  uint32_t offset = cache.used.load();
  do {
    if (size > cache.executable.size() - offset) return 0;
  } while (!cache.used.compare_exchange_weak(offset, offset + size));
  std::memcpy(cache.writable + offset, bytes.data(), bytes.size());
  auto* start = at_address<char>(cache.executable.begin + offset);
  // A data cache that is indexed by virtual addresses holds the new bytes under those of the writable view.
  auto* written = reinterpret_cast<char*>(cache.writable + offset);
  __builtin___clear_cache(written, written + size);
  __builtin___clear_cache(start, start + size);
  publish_to_all_processors();
  return low_address(start);
}

CompiledCode* find_code(uintptr_t pc) {
  const uintptr_t offset = pc - cache.executable.begin;
  return offset < cache.executable.size() ? cache.owners[offset / kCodeGranule].get() : find_image_code(pc);
}

Expected<const CompiledCode*, InstallFailure> install_code(const NewCode& code) {
  const std::lock_guard lock(hierarchy_mutex());
  if (!std::all_of(code.assumptions.begin(), code.assumptions.end(), [](const Assumption& it) { return it.holds(); })) {
    return InstallFailure::assumption_broken;
  }
  const uint32_t start = copy_to_code_cache(code.bytes);
  if (start == 0) return InstallFailure::cache_full;

  const Slice<uint8_t> maps = records().make_slice<uint8_t>(code.stack_maps.size());
  std::copy(code.stack_maps.begin(), code.stack_maps.end(), maps.begin());
  CompiledCode* record = make_record(code, start, maps, records());
  std::fill_n(cache.owners + (start - cache.executable.begin) / kCodeGranule,
              space_for_code(record->size) / kCodeGranule, record);
  add_dependent(*record, code.assumptions);

  MethodState& state = *code.method->state;
  if (record->is_osr()) {
    record->next_osr = state.body->osr_code;
    state.body->osr_code.store_release(record);
  } else {
    if (state.code != nullptr) unlink_entries(*state.code);
    state.code.store_release(record);
    link_entry(state.entry, *record, records());
  }
  return record;
}

const CompiledCode* find_osr_code(const Method* method, uint32_t pc) {
  const CompiledCode* code = method->state->body->osr_code.load_acquire();
  while (code != nullptr && (code->osr_pc != pc || code->is_retired)) code = code->next_osr;
  return code;
}

void heal_entry(Entry& entry, CompiledCode& code) {
  const std::lock_guard lock(hierarchy_mutex());
  if (!code.is_retired && entry.code != code.start) link_entry(entry, code, records());
}

void retire_code(CompiledCode& code, const char* reason) {
  {
    const std::lock_guard lock(hierarchy_mutex());
    if (code.is_retired) return;
    unlink_entries(code);
    // Code that is still held back has never run, and its method may not even be loaded.
    const bool was_current = code.method->state->code.compare_exchange(&code, nullptr) == &code;
    if (!was_current && is_in_image(&code)) return;
  }
  ++stats.invalidations;
  const bool is_aot = is_in_image(&code);
  if (is_aot ? options().verbose_aot : options().verbose_jit) {
    fmt::print(stderr, "[{}] retired {}: {}\n", is_aot ? "aot" : "jit", describe(code.method), reason);
  }
  if (engines.jit != nullptr) engines.jit->note_retired(code.method);
}

void note_failed_speculation(Thread& self, CompiledCode& code, const char* reason) {
  if (!is_in_image(&code)) return retire_code(code, reason);
  if (code.is_retired) return;
  const uint32_t earlier = code.failures++;
  if (earlier < kFailuresToReplace && options().verbose_aot)
    fmt::print(stderr, "[aot] left {}: {}\n", describe(code.method), reason);
  if (earlier == kFailuresToReplace) engines.jit->replace(self, code.method);
  if (earlier % kBurstFailures != 0) return;
  const auto now = static_cast<uint32_t>(monotonic_now() / 1000);
  if (now - std::exchange(code.burst_start, now) < kBurstMicroseconds && earlier != 0) retire_code(code, reason);
}

void note_resolution(Thread& self, CompiledCode& code, const Method* method, uint32_t pc) {
  if (++code.resolutions != kResolutionsToReplace) return;
  const std::string reason = fmt::format("it keeps resolving the operand at {} of {}", pc, describe(method));
  if (!is_in_image(&code)) return retire_code(code, reason.c_str());
  if (options().verbose_aot) fmt::print(stderr, "[aot] replacing {}: {}\n", describe(code.method), reason);
  engines.jit->replace(self, code.method);
}

}  // namespace hexart
