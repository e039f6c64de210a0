// The image's code for the methods of shadow classes. It was compiled on guesses about what their loaders will answer,
// so it is held back until the run has seen each guess come true.
#pragma once

#include <compare>
#include <span>

#include "runtime/classes/class.h"

namespace hexart {

// A question that the compiler asked about a dormant class, with the answer.
struct Premise {
  enum class Kind : uint32_t {
    body,       // The method is verified.
    type,       // These four: the method's operand `index` resolves to `answer`.
    field,      // `use` has 1 for a static field, and 2 for a write.
    invoke,     // `use` is an `InvokeKind`.
    call_site,  // It has no appendix.
    selection,  // A call of the method on an instance of the class at address `index` runs `answer`.
  };

  Kind kind;
  uint32_t method;
  uint32_t index = 0;
  uint32_t use = 0;
  uint32_t answer = 0;

  auto operator<=>(const Premise&) const = default;
};

struct HeldCode {
  uint32_t method;
  Ptr<CompiledCode> code;
  Slice<Premise> premises;
  // Threads write these without a lock, and any of their values will do.
  uint32_t proven;  // So many of the premises have been seen to hold, which is for good.
  uint32_t waited;  // Calls that have been interpreted meanwhile.
};

struct ConditionalCode {
  Method* method;
  std::span<const Premise> premises;
};
// After `finish_image_code`. Takes the code away from these methods, and stores it with its premises.
void hold_back_code(std::span<ConditionalCode> conditional);

// For the interpreter, when a method has reached its limit of invocations. Gives the method its held code if all the
// premises hold by now, and raises the limit. Loads nothing, and runs no Java code. False if there is no
// such code to wait for, or no longer, so that the method is the JIT's affair.
bool await_held_code(Method* method);

}  // namespace hexart
