// The call sites that the VM links by itself, to spare a program the start-up of java.lang.invoke.
//
// Each function generates a hidden class, whose contents depend on the site alone, and returns the static method that
// the site calls. It returns null for a site that is unusual or malformed, which the JDK's own bootstrap method then
// links or refuses.
#pragma once

#include "libdexfile/pool.h"
#include "runtime/classes/class.h"

namespace hexart {

class Thread;

struct CallSite {
  Class* host;
  uint32_t index;
  const dex::BootstrapCall& call;

  // False, too, if there is no such argument.
  bool argument_is(size_t position, dex::Constant::Kind kind) const {
    return position < call.arguments.size() && call.arguments[position].kind == kind;
  }
};

// Picks among the others by the bootstrap method.
Result<Method*> generate_call_site(Thread& self, const CallSite& site);

Result<Method*> generate_lambda(Thread& self, const CallSite& site);
Result<Method*> generate_alternative_lambda(Thread& self, const CallSite& site);
Result<Method*> generate_concatenation(Thread& self, const CallSite& site);
Result<Method*> generate_record_method(Thread& self, const CallSite& site);

}  // namespace hexart
