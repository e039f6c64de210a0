// Proves that a method's code cannot break the VM's invariants.
#pragma once

#include "runtime/classes/class.h"

namespace hexart {
namespace dex {
class ClassDefinition;
struct Code;
}  // namespace dex

class Thread;

struct Verified {
  bool has_balanced_locks = true;
};

// Loads a class only to prove an assignment, and throws VerifyError if the code is bad. With a null `self` it neither
// loads nor throws, and fails where it would have to.
// `code` is the method's in `holder`, a definition of its class.
Result<Verified> verify_method(Thread* self, Method* method, const dex::ClassDefinition& holder, const dex::Code& code);

}  // namespace hexart
