// Builds an image in this process's memory. See docs/aot.md.
#pragma once

#include <string>
#include <vector>

#include "compiler/aot/parallel.h"
#include "compiler/aot/selection.h"
#include "runtime/image/image_file.h"

namespace hexart::compiler {

struct ImageRequest {
  Filter filter;
  const SavedProfile& profile;
  const ImageFile* base = nullptr;
  std::vector<std::string> skipped_methods{};  // As `describe` names them.
  std::vector<std::string> compiler_options{};
  uint32_t threads = 1;
  // For another ISA, whose base this is: its target, and its JDK's lib/modules.
  const Target* foreign_target = nullptr;
  std::string foreign_class_library{};
};

struct ImageReport {
  struct Phase {
    const char* name;
    uint64_t nanoseconds;
  };

  std::vector<ImageSymbol> symbols;
  std::vector<std::string> bailouts;  // Each a method and the reason.
  std::vector<Phase> phases;
  size_t compiled_methods = 0;  // Not counting the base's.
  size_t methods_without_room = 0;
  size_t portable_methods = 0;
  std::vector<std::string> declined_methods;  // By the portable back end. Each a method and the reason.
};

// The process has low memory, an interpreter and `options()`, and has not booted. The calling thread has a Java
// thread's stack. Only `write_image` may follow.
Checked<ImageReport> build_image(const ImageRequest& request, CompileObserver& observer);
// In the same kind of process, compiles just one method as that would. `class_name` has slashes, and `method_text` is a
// name, perhaps with the start of a descriptor.
Checked<> trace_method(const ImageRequest& request, const std::string& class_name, std::string_view method_text,
                       Trace& result);

}  // namespace hexart::compiler
