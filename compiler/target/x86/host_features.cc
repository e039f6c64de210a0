#include "compiler/target/host_features.h"

#if defined(__x86_64__) || defined(__i386__)
#define _Bool bool  // NOLINT(bugprone-reserved-identifier): the header is written for C.
#include <sys/platform/x86.h>
#endif

#include <string_view>
#include <utility>

#include "compiler/target/x86/x86.h"

namespace hexart::compiler {

// The C library has asked already, and under a hypervisor each `cpuid` costs a launch tens of microseconds. Its answers
// also honour GLIBC_TUNABLES.
x86::Features x86::host_features() {
  Features features{.mode = sizeof(void*) == 4 ? Mode::bits32 : Mode::bits64};
#if defined(__x86_64__) || defined(__i386__)
  features.sse41 = CPU_FEATURE_ACTIVE(SSE4_1);
  features.popcnt = CPU_FEATURE_ACTIVE(POPCNT);
  features.lzcnt = CPU_FEATURE_ACTIVE(LZCNT);
  features.bmi = CPU_FEATURE_ACTIVE(BMI1) && CPU_FEATURE_ACTIVE(BMI2);
  features.avx = CPU_FEATURE_ACTIVE(AVX);
  features.fma = features.avx && CPU_FEATURE_ACTIVE(FMA);
  features.avx2 = features.avx && CPU_FEATURE_ACTIVE(AVX2);
  features.avx512 = features.avx2 && CPU_FEATURE_ACTIVE(AVX512F) && CPU_FEATURE_ACTIVE(AVX512BW) &&
                    CPU_FEATURE_ACTIVE(AVX512DQ) && CPU_FEATURE_ACTIVE(AVX512VL);
#endif
  return features;
}

std::string host_feature_names() {
  // This stops compiling when a feature is added.
  const auto [sse41, popcnt, lzcnt, bmi, avx, fma, avx2, avx512, mode] = x86::host_features();
  const std::pair<bool, std::string_view> rows[] = {{sse41, "sse4.1"}, {popcnt, "popcnt"}, {lzcnt, "lzcnt"},
                                                    {bmi, "bmi"},      {avx, "avx"},       {fma, "fma"},
                                                    {avx2, "avx2"},    {avx512, "avx512"}};
  std::string names;
  for (const auto& [is_present, name] : rows) {
    if (is_present) names.append(names.empty() ? "" : " ").append(name);
  }
  return names;
}

}  // namespace hexart::compiler
