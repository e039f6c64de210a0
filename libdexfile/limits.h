// Bounds on what a program's files may ask for, far above real use. docs/limits.md lists them for users.
#pragma once

#include <cstdint>

namespace hexart::dex {

// Of a dex file, a class file, a profile or a zip directory, once decompressed.
constexpr uint64_t kMaxFileSize = 512U << 20;

// Code compresses to a tenth at best. Small files may do better, since they cost little.
constexpr bool is_zip_bomb(uint64_t size, uint64_t compressed_size) {
  return size > 16U << 20 && size / 100 > compressed_size;
}

constexpr int kMaxAnnotationDepth = 64;
// A method's, in 16-bit units.
constexpr uint32_t kMaxCodeSize = 1U << 23;
// Of one class: its superclasses and all its interfaces.
constexpr uint32_t kMaxSupertypes = 1024;

}  // namespace hexart::dex
