// Compiles one method, from bytecode to machine code, for the running process.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "compiler/backend.h"
#include "libdexfile/base/result.h"
#include "runtime/classes/class.h"
#include "runtime/code/dependencies.h"
#include "runtime/code/held_code.h"
#include "runtime/execution/engines.h"

namespace hexart {
class ClassPins;
class RootPool;
class Thread;
struct NewCode;
}  // namespace hexart

namespace hexart::compiler {

class Target;
struct MachineCode;
struct Trace;

// What -Xcompiler-option can set.
struct CompilerOptions;
Checked<std::shared_ptr<const CompilerOptions>> parse_compiler_options(const std::vector<std::string>& words);
Backend backend_of(const CompilerOptions& options);
// The time spent in each pass so far; empty without the option `time`.
std::string timing_report(const CompilerOptions& options);

struct CompileRequest {
  Method* method;
  // The loop header at which OSR code starts. Such code takes one argument, the address of the interpreter frame's
  // registers, and takes over the frame's locks.
  uint32_t pc = Jit::kMethodEntry;
  // For an image: the code will meet classes that are not initialized yet, and inputs that the profile has not seen.
  bool is_ahead_of_time = false;
  bool favors_size = false;
  // The quick tier: code from the shortest pipeline, which assumes nothing and fills the method's profile as it runs.
  // The method has a profile.
  bool is_quick = false;
  // LLVM makes the code, unless it declines. Only an image's builder asks for this.
  bool is_portable = false;
  Trace* trace = nullptr;  // To be filled, for a viewer.
};

struct CompiledMethod {
  std::shared_ptr<const MachineCode> code;
  std::vector<Assumption> assumptions;
  std::vector<Root*> constants;              // Slots taken from the pool, to be removed when the code dies.
  std::vector<Premise> premises;             // Only a method of a dormant class has any, and that has some.
  std::shared_ptr<const ClassPins> classes;  // Keeps all that the code names loaded until it is installed.
  std::string declined{};  // Why the portable back end left the method to the optimizing one, if it did.
};

// Several passes recurse over a graph.
constexpr size_t kCompilerStackSize = 8U << 20;

// `self` is the calling thread, in native state, which has pinned the method. The error is the reason why the compiler
// declined.
Checked<CompiledMethod> compile_method(Thread& self, const CompileRequest& request, const Target& target,
                                       const CompilerOptions& options, RootPool& constants);

// A view of the result, for installing it.
NewCode new_code(const CompileRequest& request, const CompiledMethod& compiled);

}  // namespace hexart::compiler
