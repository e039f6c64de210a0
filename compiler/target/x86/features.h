// The extensions that x86 code may use beyond SSE2.
#pragma once

namespace hexart::compiler::x86 {

struct Features {
  bool sse41 = false;
  bool popcnt = false;
  bool lzcnt = false;
  bool bmi = false;  // Both BMI1 and BMI2.
  bool avx = false;
  bool fma = false;
  bool avx2 = false;
  bool avx512 = false;  // F, BW, DQ and VL.

  // One of the levels of the x86-64 psABI, from 1 to 4.
  static constexpr Features of_level(int level) {
    return {level >= 2, level >= 2, level >= 3, level >= 3, level >= 3, level >= 3, level >= 3, level >= 4};
  }
};

}  // namespace hexart::compiler::x86
