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

  static constexpr Features all() { return {true, true, true, true, true, true}; }
};

}  // namespace hexart::compiler::x86
