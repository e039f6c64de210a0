#include "runtime/classes/method_body.h"

#include <fmt/core.h>

#include "libdexfile/bytecode/flow.h"
#include "libdexfile/class_definition.h"
#include "libdexfile/debug_info.h"
#include "runtime/activity.h"
#include "runtime/classes/loader.h"
#include "runtime/jdk/throw.h"
#include "runtime/jvmti/hooks.h"
#include "runtime/verifier/verifier.h"

namespace hexart {
namespace {

Result<MethodBody*> prepare(Thread* self, Method* method) {
  if (MethodBody* body = method->state->body.load_acquire()) return body;
  const ActivityScope activity(Activity::method_preparation);
  const dex::ClassDefinition& holder = definition_of(method->holder);
  const Checked<dex::Code> code = holder.code(method->index());
  if (!code.ok()) {
    if (self == nullptr) return Thrown{};
    return throw_new(*self, "java/lang/VerifyError", fmt::format("{}: {}", describe(method), code.error().message));
  }
  Verification& verification = method->state->verification;
  if (verification == Verification::not_yet) {
    const Verified verified = method->holder->has(flag::kTrusted)
                                  ? Verified{}
                                  : HEXART_TRY(verify_method(self, method, holder, code.value()));
    verification = verified.has_balanced_locks ? Verification::passed : Verification::has_unbalanced_locks;
  }
  Arena& arena = space_of(method->holder).state;
  return method->state->body.publish(
      arena.make<MethodBody>(*arena.make<dex::Code>(code.value()), method, verification == Verification::passed));
}

}  // namespace

const dex::MethodFlow& MethodBody::flow() const {
  const dex::MethodFlow* known = cached_flow.load(std::memory_order_acquire);
  if (known != nullptr) return *known;
  const dex::DebugInfo info =
      jvmti::is_on ? dex::debug_info_of(definition_of(method->holder), method->index()) : dex::DebugInfo();
  auto flow = std::make_unique<dex::MethodFlow>(code, method->descriptor->view(), method->is_static(),
                                                jvmti::is_on ? &info.locals : nullptr);
  return cached_flow.compare_exchange_strong(known, flow.get()) ? *flow.release() : *known;
}

void MethodBody::free_flow() const { delete cached_flow.exchange(nullptr); }

Result<MethodBody*> prepare_method(Thread& self, Method* method) { return prepare(&self, method); }

MethodBody* peek_method_body(Method* method) {
  if (method->has(flag::kNative | flag::kAbstract)) return nullptr;
  const Result<MethodBody*> body = prepare(nullptr, method);
  return body.ok() ? body.value() : nullptr;
}

}  // namespace hexart
