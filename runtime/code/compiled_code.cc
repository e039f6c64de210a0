#include "runtime/code/compiled_code.h"

#include <fmt/core.h>

#include <algorithm>
#include <boost/unordered/unordered_flat_map.hpp>
#include <mutex>

#include "runtime/classes/dispatch.h"
#include "runtime/classes/method_body.h"
#include "runtime/classes/unloading.h"
#include "runtime/code/code_sweep.h"
#include "runtime/memory/regions.h"
#include "runtime/options.h"
#include "runtime/stats.h"
#include "runtime/threads/futex.h"

namespace hexart {
namespace {

// By then the interpreter has profiled what the image's code lacks.
constexpr uint32_t kFailuresToReplace = 16;
// Code that fails this often in this time spends a good part of it deoptimizing.
constexpr uint32_t kBurstFailures = 256;
constexpr uint32_t kBurstMicroseconds = 4000;
constexpr uint32_t kResolutionsToReplace = 1000;

bool has_simple_arguments(const Method* method) {
  return method->argument_words <= code_abi.convention.core_argument_count &&
         method->parameter_letters().find_first_of("JFD") == std::string_view::npos;
}

// The entries that this process has pointed at each piece of code. Guarded by `hierarchy_mutex`.
auto& linked_entries() {
  static auto* const by_code = new boost::unordered_flat_map<const CompiledCode*, std::vector<Entry*>>;
  return *by_code;
}

// The caller of these two holds `hierarchy_mutex`.
void link_entry(Entry& entry, const CompiledCode& code) {
  linked_entries()[&code].push_back(&entry);
  __atomic_store_n(&entry.code, code.start, __ATOMIC_RELEASE);
}

void unlink_entries(CompiledCode& code) {
  code.is_retired = true;
  const auto unlink = [](Entry* entry) { __atomic_store_n(&entry->code, code_abi.stubs.bridge, __ATOMIC_RELEASE); };
  for (const auto* link = code.entries.get(); link != nullptr; link = link->next) unlink(link->entry);
  const auto linked = linked_entries().find(&code);
  if (linked == linked_entries().end()) return;
  std::ranges::for_each(linked->second, unlink);
  linked_entries().erase(linked);
}

}  // namespace

CompiledCode make_record(const NewCode& code, uint32_t address, Slice<uint8_t> stack_maps) {
  return {code.method,     code.osr_pc, code_abi.stubs.entry_of(address),  static_cast<uint32_t>(code.bytes.size()),
          code.frame_size, stack_maps,  has_simple_arguments(code.method), code.is_quick};
}

Expected<const CompiledCode*, InstallFailure> install_code(const NewCode& code) {
  const std::lock_guard lock(hierarchy_mutex());
  if (!std::all_of(code.assumptions.begin(), code.assumptions.end(), [](const Assumption& it) { return it.holds(); })) {
    return InstallFailure::assumption_broken;
  }
  const uint32_t start = copy_to_code_cache(code.bytes);
  if (start == 0) return InstallFailure::cache_full;

  CompiledCode* record = admit_code(code, start);
  add_dependent(*record, code.assumptions);

  MethodState& state = *code.method->state;
  if (record->is_osr()) {
    record->next_osr = state.body->osr_code;
    state.body->osr_code.store_release(record);
  } else {
    if (state.code != nullptr) unlink_entries(*state.code);
    state.code.store_release(record);
    link_entry(state.entry, *record);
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
  if (!code.is_retired && entry.code != code.start) link_entry(entry, code);
}

void forget_entries(FunctionRef<bool(const Entry*)> is_doomed) {
  const std::lock_guard lock(hierarchy_mutex());
  for (auto& [code, entries] : linked_entries()) std::erase_if(entries, is_doomed);
}

void retire_code(CompiledCode& code, const char* reason, CodeLoss loss) {
  {
    const std::lock_guard lock(hierarchy_mutex());
    if (code.is_retired) return;
    unlink_entries(code);
    // Code that is still held back has never run, and its method may not even be loaded.
    const bool was_current = code.method->state->code.compare_exchange(&code, nullptr) == &code;
    if (!was_current && is_in_image(&code)) return;
  }
  if (is_dying(code.method->holder)) return;
  ++(loss == CodeLoss::eviction ? stats.code_evictions : stats.invalidations);
  const bool is_aot = is_in_image(&code);
  if (is_aot ? options().verbose_aot : options().verbose_jit) {
    fmt::print(stderr, "[{}] retired {}: {}\n", is_aot ? "aot" : "jit", describe(code.method), reason);
  }
  if (engines.jit != nullptr) engines.jit->note_retired(code.method, loss);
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
