#include "runtime/execution/invoke.h"

#include "runtime/classes/dispatch.h"
#include "runtime/code/calls.h"
#include "runtime/execution/engines.h"
#include "runtime/jvmti/hooks.h"
#include "runtime/natives/builtin.h"

namespace hexart {

Result<Value> invoke(Thread& self, Method* method, const uint32_t* arguments) {
  // Under an agent the interpreter decides whether this thread may run compiled code.
  const CompiledCode* code = method->state->code.load_acquire();
  if (code != nullptr && !jvmti::is_on) return call_compiled(self, *code, arguments);
  if (method->has(flag::kNative)) return invoke_native(self, method, arguments);
  if (method->has(flag::kAbstract)) return throw_abstract_method(self, method);
  return engines.interpreter->call(self, method, arguments);
}

}  // namespace hexart
