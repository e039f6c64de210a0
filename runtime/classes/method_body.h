// A method's verified code, with what has been learnt about it in this process.
#pragma once

#include <atomic>

#include "runtime/classes/class.h"

namespace hexart {
namespace dex {
struct Code;
class MethodFlow;
}  // namespace dex

class Thread;
struct FrameMap;

struct MethodBody {
  const dex::Code& code;
  const Method* method;
  bool has_balanced_locks;  // If not, the method is never compiled.

  // Computed at first use, by any thread, the collector too.
  const dex::MethodFlow& flow() const;
  // When its class is unloaded. No destructor runs in an arena.
  void free_flow() const;

  mutable std::atomic<const dex::MethodFlow*> cached_flow{nullptr};
  Ptr<FrameMap> frame_maps{};    // A list: where interpreter frames hold references, at the pcs asked for so far.
  Ptr<CompiledCode> osr_code{};  // A list: the code that is entered at a loop header.
};

// Translates and verifies a method that is neither native nor abstract. Throws VerifyError each time for a bad one.
Result<MethodBody*> prepare_method(Thread& self, Method* method);
// For a compiler thread: the body if it is prepared, or can be without loading a class; else null.
MethodBody* peek_method_body(Method* method);
// For a method that has been prepared, if only by the process that built the image.
inline MethodBody& verified_body(const Method* method) {
  MethodBody* body = method->state->body.load_acquire();
  return *(body != nullptr ? body : peek_method_body(const_cast<Method*>(method)));
}

}  // namespace hexart
