// Compiling for another ISA, on top of a boot image that was built there.
#pragma once

#include <string>

#include "tools/cache/image_key.h"
#include "tools/compile_options.h"

namespace hexart {

struct ForeignPlatform {
  KeyedImage boot;
  std::string class_library;  // Where this machine has a copy of that one's lib/modules.

  // Makes the key of an image that was built here say what the boot image's says of the JDK and the processor.
  void adopt(ImageKey& key) const;
};

// Checks that the boot image, the JDK and this hexart belong together.
Checked<ForeignPlatform> open_foreign_platform(const CompileOptions& request);

}  // namespace hexart
