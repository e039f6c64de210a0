// What the libFuzzer targets share. Each defines `fuzz`, and a broken promise aborts.
#pragma once

#include <span>

#include "libdexfile/base/function_ref.h"
#include "libdexfile/class_definition.h"

namespace hexart::fuzzing {

using Input = std::span<const uint8_t>;
using ClassVisitor = FunctionRef<void(const dex::ClassDefinition&)>;

void fuzz(Input input);

// These visit whatever is accepted. A dex file's checksum is repaired first.
void for_each_dex_class(Input input, ClassVisitor visit);
void for_class_file(Input input, ClassVisitor visit);

// Asks for all that the definition offers, and follows every index in it.
void read_everything(const dex::ClassDefinition& definition);

// Reads each byte, so that the sanitizer sees a view that is out of bounds.
void touch(std::string_view text);

}  // namespace hexart::fuzzing
