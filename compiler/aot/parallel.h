// Compiles many methods on several threads.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "compiler/compile.h"
#include "libdexfile/base/function_ref.h"

namespace hexart::compiler {

// Called on the compiling threads, which are numbered from zero.
class CompileObserver {
 public:
  virtual ~CompileObserver() = default;
  virtual void started(uint32_t thread, const Method* method) = 0;
  virtual void finished(uint32_t thread, size_t done, size_t total) = 0;
};

// Calls `work` with each number below `count`, in native state. Neighbours mostly go to the same thread.
void for_each_in_parallel(Thread& self, size_t count, uint32_t threads, FunctionRef<void(size_t)> work);

// Nothing is installed meanwhile, so that no result depends on another, nor on the number of threads. The words are
// valid for `parse_compiler_options`.
std::vector<Checked<CompiledMethod>> compile_in_parallel(Thread& self, std::span<const CompileRequest> requests,
                                                         const Target& target,
                                                         const std::vector<std::string>& option_words, uint32_t threads,
                                                         CompileObserver& observer);

}  // namespace hexart::compiler
