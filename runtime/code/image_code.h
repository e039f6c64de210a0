// The compiled code that an image holds. Its records and the entries that point to it are stored as a running VM would
// have them, so a launch does nothing for each method.
#pragma once

#include <span>

#include "runtime/code/compiled_code.h"

namespace hexart {

struct ImageCode {
  struct Dependent {
    uint32_t subject;
    uint32_t kind;
    Ptr<const Class> implementer;
    Ptr<CompiledCode> code;

    Assumption assumption() const {
      return {static_cast<Assumption::Kind>(kind), at_address<void>(subject), implementer};
    }
  };

  Stubs stubs;
  Slice<Ptr<CompiledCode>> methods{};
  Slice<Ptr<CompiledCode>> owners{};  // Of each granule of the code region.
  Slice<Dependent> dependents{};      // Sorted by subject.
  uint32_t application_methods = 0;
};

// These answer for the image that is loaded, if there is one.
CompiledCode* find_image_code(uintptr_t pc);
std::span<const ImageCode::Dependent> image_dependents_of(const void* subject);

// At a launch, before any class is loaded. False if there is no code, or the options rule it out.
bool adopt_image_code();

// Before the first class of an image is loaded. Stores the stubs unless a base image has them, and keeps the base's
// code from running. Gives the stubs' address.
uint32_t begin_image_code(std::span<const uint8_t> stubs);
// After `freeze_image`. Stores the code in this order, keeps the base's code where it is for the other methods unless a
// class has broken it, and points every entry at its method's code.
void finish_image_code(std::span<const NewCode> compiled);

}  // namespace hexart
