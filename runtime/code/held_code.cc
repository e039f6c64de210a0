#include "runtime/code/held_code.h"

#include <fmt/core.h>

#include <algorithm>

#include "runtime/classes/method_body.h"
#include "runtime/classes/resolve.h"
#include "runtime/code/compiled_code.h"
#include "runtime/image/anchors.h"
#include "runtime/image/shadow_classes.h"
#include "runtime/jdk/linking.h"
#include "runtime/options.h"
#include "runtime/profile/method_profile.h"
#include "runtime/stats.h"

namespace hexart {
namespace {

// The method's counts are those of earlier runs, which would have the JIT compile it at once. It gets about as long as
// a new method would.
constexpr uint32_t kCallsToWait = 1000;
constexpr uint32_t kBackEdgesToWait = 16'000;
// The pause between two looks is this fraction of the wait so far.
constexpr uint32_t kPauseDivisor = 8;

// The compiler's question, asked of the real loaders.
uint32_t answer_now(const Premise& premise, Method* method) {
  switch (premise.kind) {
    case Premise::Kind::body: return peek_method_body(method) != nullptr ? premise.method : 0;
    case Premise::Kind::type: return low_address(peek_class(method->holder, premise.index));
    case Premise::Kind::field:
      return low_address(peek_field(method, premise.index, {(premise.use & 1) != 0, (premise.use & 2) != 0}));
    case Premise::Kind::invoke:
      return low_address(peek_invoke(method, premise.index, static_cast<InvokeKind>(premise.use)).method);
    case Premise::Kind::call_site: {
      const LinkedCall* call = peek_call_site(method, premise.index);
      return call != nullptr && call->appendix == nullptr ? call->target.address() : 0;
    }
    case Premise::Kind::selection: {
      auto* receiver = at_address<Class>(premise.index);
      return is_dormant(receiver) ? 0 : low_address(peek_selected_method(receiver, method));
    }
  }
  return 0;
}

bool holds(const Premise& premise) {
  auto* method = at_address<Method>(premise.method);
  return !is_dormant(method->holder) && answer_now(premise, method) == premise.answer;
}

bool prove_premises(HeldCode& held) {
  const Premise* open = held.premises.begin() + __atomic_load_n(&held.proven, __ATOMIC_ACQUIRE);
  open = std::find_if_not<const Premise*>(open, held.premises.end(), holds);
  __atomic_store_n(&held.proven, static_cast<uint32_t>(open - held.premises.begin()), __ATOMIC_RELEASE);
  return open == held.premises.end();
}

bool release(CompiledCode& code) {
  MethodState& state = *code.method->state;
  {
    const std::lock_guard lock(hierarchy_mutex());
    if (code.is_retired || code.is_broken || state.code != nullptr) return false;
    state.code.store_release(&code);
  }
  heal_entry(state.entry, code);
  ++stats.aot_methods;
  return true;
}

uint32_t raised(uint32_t count, uint32_t step) { return std::min(count, UINT32_MAX - step) + step; }

}  // namespace

void hold_back_code(std::span<ConditionalCode> conditional) {
  std::ranges::sort(conditional, {}, &ConditionalCode::method);
  anchors.held_code = Arena(Region::tables).make_slice<HeldCode>(conditional.size());
  Arena premises(Region::maps);
  HeldCode* held = anchors.held_code.begin();
  for (const ConditionalCode& it : conditional) {
    const Slice<Premise> stored = premises.make_slice<Premise>(it.premises.size());
    std::ranges::copy(it.premises, stored.begin());
    *held++ = {low_address(it.method), std::exchange(it.method->state->code, nullptr), stored, 0, 0};
  }
}

bool await_held_code(Method* method) {
  HeldCode* found = std::ranges::lower_bound(anchors.held_code, low_address(method), {}, &HeldCode::method);
  if (found == anchors.held_code.end() || found->method != low_address(method)) return false;
  HeldCode& held = *found;
  MethodProfile& profile = profile_of(method);
  const uint32_t waited = __atomic_load_n(&held.waited, __ATOMIC_RELAXED);
  if (prove_premises(held)) {
    // First, since retiring the code lowers the limit again.
    profile.invocation_limit = UINT32_MAX;
    return release(*held.code);
  }
  if (waited >= kCallsToWait) {
    if (options().verbose_aot) fmt::print(stderr, "[aot] waited in vain for what {} needs\n", describe(method));
    return false;
  }
  const uint32_t pause = 1 + waited / kPauseDivisor;
  if (waited == 0) profile.back_edge_limit = raised(profile.back_edges, kBackEdgesToWait);
  profile.invocation_limit = raised(profile.invocations, pause);
  __atomic_store_n(&held.waited, waited + pause, __ATOMIC_RELAXED);
  return true;
}

}  // namespace hexart
