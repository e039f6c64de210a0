#include "runtime/code/code_sweep.h"

#include <algorithm>

#include "runtime/classes/class_space.h"
#include "runtime/classes/dispatch.h"
#include "runtime/classes/method_body.h"
#include "runtime/code/compiled_frame.h"
#include "runtime/stats.h"
#include "runtime/threads/threads.h"

namespace hexart {
namespace {

// Retired code is looked for each time that this much has been installed, and is worth a stop of the world if it takes
// up half as much.
constexpr uint64_t kBytesPerReview = 4U << 20;
// An eviction frees this part of the cache, so that the next is far off.
constexpr uint64_t kEvictedShare = 4;

struct Resident {
  CompiledCode* code;
  std::vector<Root*> constants;
  std::vector<ClassSpace*> spaces;
  uint32_t last_seen;  // By `Residents::clock`.
};

// Guarded by `hierarchy_mutex`. A sweep reads it freely, since a thread that cannot be stopped writes only `last_seen`.
struct Residents {
  boost::unordered_flat_map<const CompiledCode*, Resident> by_code;
  uint32_t clock = 0;  // Counts installations.
  uint64_t bytes_since_review = 0;
};

Residents& residents() {
  static auto* const instance = new Residents;
  return *instance;
}

bool has_much_retired_code() {
  const std::lock_guard lock(hierarchy_mutex());
  if (residents().bytes_since_review < kBytesPerReview) return false;
  residents().bytes_since_review = 0;
  uint64_t retired = 0;
  for (const auto& [code, resident] : residents().by_code) retired += code->is_retired ? code->size : 0;
  return 2 * retired >= kBytesPerReview;
}

void unlist_osr_code(const CompiledCode& code) {
  Ptr<CompiledCode>* link = &code.method->state->body->osr_code;
  while (*link != &code) link = &(*link)->next_osr;
  *link = code.next_osr;
}

}  // namespace

RootPool& code_constants() {
  static auto* const pool = new RootPool(RootPool::Strength::strong);
  return *pool;
}

CompiledCode* admit_code(const NewCode& code, uint32_t address) {
  auto* record = static_cast<CompiledCode*>(allocate_metadata(sizeof(CompiledCode) + code.stack_maps.size()));
  const Slice<uint8_t> maps{reinterpret_cast<uint8_t*>(record + 1), static_cast<uint32_t>(code.stack_maps.size())};
  std::ranges::copy(code.stack_maps, maps.begin());
  claim_code_space(*new (record) CompiledCode(make_record(code, address, maps)));
  Residents& all = residents();
  all.by_code.emplace(record, Resident{record,
                                       {code.constants.begin(), code.constants.end()},
                                       {code.spaces.begin(), code.spaces.end()},
                                       ++all.clock});
  all.bytes_since_review += record->size;
  return record;
}

void note_code_in_use(uintptr_t pc) {
  const std::lock_guard lock(hierarchy_mutex());
  Residents& all = residents();
  if (const auto found = all.by_code.find(find_code(pc)); found != all.by_code.end())
    found->second.last_seen = all.clock;
}

void make_room_for_code(Thread& self, size_t size) {
  const uint64_t capacity = code_cache_usage().second;
  if (size >= capacity || (code_cache_has_room_for(size) && !has_much_retired_code())) return;
  Threads::stop_the_world(self, [&] {
    const bool was_full = !code_cache_has_room_for(size);
    CodeSweep sweep;
    sweep.free_retired();
    const uint64_t wanted = capacity / kEvictedShare;
    if (!was_full || (code_cache_has_room_for(size) && capacity - code_cache_usage().first >= wanted)) return;
    // What is freed may lie scattered.
    for (uint64_t round = 0; round < kEvictedShare && (round == 0 || !code_cache_has_room_for(size)); ++round) {
      sweep.evict(wanted);
      sweep.free_retired();
    }
  });
}

CodeSweep::CodeSweep() {
  if (residents().by_code.empty()) return;
  Threads::for_each([&](Thread& thread) {
    for_each_compiled_frame(thread, [&](const CompiledFrame& frame) { running_.insert(&frame.code()); });
  });
}

void CodeSweep::suspend_idle_constants() {
  for (const auto& [code, resident] : residents().by_code) {
    if (running_.contains(code)) continue;
    for (Root* slot : resident.constants) constants_.suspend(code, *slot);
  }
}

void CodeSweep::for_each_running_space(FunctionRef<void(ClassSpace*)> visit) const {
  for (const auto& [code, resident] : residents().by_code) {
    if (running_.contains(code)) std::ranges::for_each(resident.spaces, visit);
  }
}

void CodeSweep::retire_unreachable(FunctionRef<bool(Object*)> is_live) {
  for (const auto& [code, resident] : residents().by_code) {
    bool is_doomed = std::ranges::any_of(resident.spaces, &ClassSpace::is_dying);
    constants_.restore(code, [&](Object* constant) { is_doomed = is_doomed || !is_live(constant); });
    if (is_doomed) retire_code(*resident.code, "something that it names has died", CodeLoss::unloading);
  }
}

void CodeSweep::evict(uint64_t bytes) {
  std::vector<std::pair<uint32_t, CompiledCode*>> idle;
  {
    const std::lock_guard lock(hierarchy_mutex());
    for (auto& [code, resident] : residents().by_code) {
      if (running_.contains(code)) {
        resident.last_seen = residents().clock;
      } else {
        idle.emplace_back(resident.last_seen, resident.code);
      }
    }
  }
  std::ranges::sort(idle);
  uint64_t evicted = 0;
  for (auto next = idle.begin(); next != idle.end() && evicted < bytes; ++next) {
    evicted += space_for_code(next->second->size);
    retire_code(*next->second, "the code cache is full", CodeLoss::eviction);
  }
}

void CodeSweep::free_retired() {
  const auto is_unused = [&](const CompiledCode* code) { return code->is_retired && !running_.contains(code); };
  std::vector<CompiledCode*> freed;
  for (const auto& [code, resident] : residents().by_code) {
    if (is_unused(code)) freed.push_back(resident.code);
  }
  if (freed.empty()) return;

  const std::lock_guard lock(hierarchy_mutex());
  forget_dependents(is_unused);
  forget_safepoints(is_unused);
  free_code_space(freed);
  for (CompiledCode* code : freed) {
    if (code->is_osr()) unlist_osr_code(*code);
    for (Root* slot : residents().by_code.at(code).constants) code_constants().remove(slot);
    residents().by_code.erase(code);
    stats.freed_code_bytes += code->size;
    free_metadata(code, sizeof(CompiledCode) + code->map_bytes.size);
  }
}

}  // namespace hexart
