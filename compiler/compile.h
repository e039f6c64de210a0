// Compiles one method, from bytecode to machine code, for the running process.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "libdexfile/base/result.h"
#include "runtime/classes/class.h"
#include "runtime/execution/engines.h"

namespace hexart {
class RootPool;
class Thread;
}  // namespace hexart

namespace hexart::compiler {

class Target;
struct MachineCode;

// A fact that held when the compiler looked, and that the code relies on. It may be broken by now.
struct Assumption {
  enum class Kind : uint8_t {
    not_overridden,    // `!method->state->overridden`
    sole_implementer,  // `!klass->state->has_many_implementers`; it had one
    no_subtypes,       // `!klass->state->has_subtypes`
    call_site_target,  // The CallSite in `call_site` has the target in `target`.
  };

  Kind kind;
  Method* method = nullptr;
  Class* klass = nullptr;
  Root* call_site = nullptr;
  Root* target = nullptr;

  bool operator==(const Assumption&) const = default;
};

// What -Xcompiler-option can set.
struct CompilerOptions;
Checked<std::shared_ptr<const CompilerOptions>> parse_compiler_options(const std::vector<std::string>& words);

struct CompileRequest {
  Method* method;
  // The loop header at which OSR code starts. Such code takes one argument, the address of the interpreter frame's
  // registers, and takes over the frame's locks.
  uint32_t pc = Jit::kMethodEntry;
};

struct CompiledMethod {
  std::shared_ptr<const MachineCode> code;
  std::vector<Assumption> assumptions;
  std::vector<Root*> constants;  // Slots taken from the pool, to be removed when the code dies.
};

// `self` is the calling thread, in native state. The error is the reason why the compiler declined.
Checked<CompiledMethod> compile_method(Thread& self, const CompileRequest& request, const Target& target,
                                       const CompilerOptions& options, RootPool& constants);

}  // namespace hexart::compiler
