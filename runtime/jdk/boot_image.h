// The JDK's lib/modules, as the source of the boot loader's classes.
#pragma once

#include <string>

#include "libdexfile/archive/bytes.h"

namespace hexart {
namespace dex {
class JImage;
}

class ClassFinder;

// The finder lives as long as the process.
Checked<ClassFinder*> open_boot_image(const std::string& path);
// The image that was opened.
const dex::JImage& jdk_image();
// For parsing a class that `jdk_image` has found.
dex::Bytes read_jdk_class(std::span<const uint8_t> found);

}  // namespace hexart
