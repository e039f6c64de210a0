// The mode of x86 code, and the extensions that it may use beyond SSE2.
#pragma once

#include <cstdint>

namespace hexart::compiler::x86 {

enum class Mode : uint8_t { bits32, bits64 };

struct Features {
  bool sse41 = false;
  bool popcnt = false;
  bool lzcnt = false;
  bool bmi = false;  // Both BMI1 and BMI2.
  bool avx = false;
  bool fma = false;
  bool avx2 = false;
  bool avx512 = false;  // F, BW, DQ and VL.
  Mode mode = Mode::bits64;

  // One of the levels of the x86-64 psABI, from 1 to 4.
  static constexpr Features of_level(int level, Mode mode = Mode::bits64) {
    return {level >= 2, level >= 2, level >= 3, level >= 3, level >= 3, level >= 3, level >= 3, level >= 4, mode};
  }
};

}  // namespace hexart::compiler::x86
