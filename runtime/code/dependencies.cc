#include "runtime/code/dependencies.h"

#include <boost/unordered/unordered_flat_map.hpp>
#include <vector>

#include "runtime/classes/dispatch.h"
#include "runtime/code/compiled_code.h"
#include "runtime/code/compiled_frame.h"
#include "runtime/code/image_code.h"
#include "runtime/jvmti/hooks.h"
#include "runtime/threads/threads.h"

namespace hexart {
namespace {

struct Dependent {
  Assumption assumption;
  CompiledCode* code;
};

// By the assumption's subject. Guarded by `hierarchy_mutex`.
auto& dependents() {
  static auto* map = new boost::unordered_flat_map<const void*, std::vector<Dependent>>;
  return *map;
}

std::vector<CompiledCode*> take_broken_code(std::span<const void* const> changed) {
  const std::lock_guard lock(hierarchy_mutex());
  std::vector<CompiledCode*> broken;
  for (const void* subject : changed) {
    for (const ImageCode::Dependent& dependent : image_dependents_of(subject)) {
      if (dependent.assumption().holds()) continue;
      dependent.code->is_broken = true;
      broken.push_back(dependent.code);
    }
    const auto found = dependents().find(subject);
    if (found == dependents().end()) continue;
    std::erase_if(found->second, [&](const Dependent& dependent) {
      if (dependent.assumption.holds()) return false;
      dependent.code->is_broken = true;
      broken.push_back(dependent.code);
      return true;
    });
  }
  return broken;
}

// A thread that read an entry just before has made its frame by the time that it stops.
void divert_all_broken_frames(Thread& self) {
  Threads::stop_the_world(self, [] { Threads::for_each([](Thread& thread) { divert_broken_frames(thread); }); });
}

}  // namespace

bool Assumption::holds() const {
  if (kind == Kind::not_overridden) return !static_cast<const Method*>(subject)->state->overridden;
  if (kind == Kind::not_watched) return !jvmti::is_watched(static_cast<const Method*>(subject));
  const ClassState& state = *static_cast<const Class*>(subject)->state;
  if (kind == Kind::no_subtypes) return !state.has_subtypes;
  return !state.has_many_implementers && state.sole_implementer.get() == implementer;
}

void add_dependent(CompiledCode& code, std::span<const Assumption> assumptions) {
  for (const Assumption& assumption : assumptions) dependents()[assumption.subject].push_back({assumption, &code});
}

void forget_dependents(FunctionRef<bool(const CompiledCode*)> is_doomed) {
  for (auto& [subject, list] : dependents())
    std::erase_if(list, [&](const Dependent& it) { return is_doomed(it.code); });
  erase_if(dependents(), [](const auto& entry) { return entry.second.empty(); });
}

void invalidate_broken_code(Thread& self, std::span<const void* const> changed, const char* cause) {
  const std::vector<CompiledCode*> broken = take_broken_code(changed);
  if (broken.empty()) return;
  for (CompiledCode* code : broken) retire_code(*code, cause);
  divert_all_broken_frames(self);
}

void evict_frames(Thread& self, CompiledCode& code) {
  {
    const std::lock_guard lock(hierarchy_mutex());
    code.is_broken = true;
  }
  divert_all_broken_frames(self);
}

}  // namespace hexart
