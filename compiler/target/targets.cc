// The machines that the compiler knows. An x86-64 build has them all; any other has only its own family.
#include "compiler/target/arm/arm.h"
#include "compiler/target/arm64/arm64.h"
#include "compiler/target/mips/mips.h"
#include "compiler/target/target.h"
#include "compiler/target/x86/x86.h"

namespace hexart::compiler {
namespace {

#if defined(__x86_64__) || defined(__i386__)
const Target* find_x86_target(std::string_view name) {
  static constexpr std::array<std::string_view, 5> kNames = {"x86", "x86_64", "x86_64-v2", "x86_64-v3", "x86_64-v4"};
  static const auto level = [](int number, x86::Mode mode = x86::Mode::bits64) {
    return x86::new_target(x86::Features::of_level(number, mode)).release();
  };
  static const std::array<const Target*, 5> targets = {level(1, x86::Mode::bits32), level(1), level(2), level(3),
                                                       level(4)};
  const size_t index = std::find(kNames.begin(), kNames.end(), name) - kNames.begin();
  return index < targets.size() ? targets[index] : nullptr;
}
#endif

#if defined(__x86_64__) || defined(__aarch64__)
const Target* find_arm64_target(std::string_view name) {
  static const Target* const baseline = arm64::new_target({}).release();
  static const Target* const with_lse = arm64::new_target({.lse = true}).release();
  if (name == "arm64") return baseline;
  return name == "arm64-lse" ? with_lse : nullptr;
}
#endif

#if defined(__x86_64__) || defined(__arm__)
const Target* find_arm_target(std::string_view name) {
  static const Target* const baseline = arm::new_target({}).release();
  static const Target* const extended = arm::new_target({.divide = true, .fma = true}).release();
  if (name == "arm") return baseline;
  return name == "arm-v7ve" ? extended : nullptr;
}
#endif

const Target* new_host_target() {
#if defined(__x86_64__) || defined(__i386__)
  return x86::new_target(x86::host_features()).release();
#elif defined(__arm__)
  return arm::new_target(arm::host_features()).release();
#elif defined(__aarch64__)
  return arm64::new_target(arm64::host_features()).release();
#elif defined(__mips__)
  return &mips::target(sizeof(void*) == 8 ? Type::I64 : Type::I32);
#else
#error "hexart has no back end for this machine"
#endif
}

}  // namespace

// Targets are never destroyed, since a compiler thread may still run while the process exits.
const Target& host_target() {
  static const Target* const host = new_host_target();
  return *host;
}

const Target* find_target(std::string_view name) {
#if defined(__x86_64__) || defined(__i386__)
  if (const Target* target = find_x86_target(name)) return target;
#endif
#if defined(__x86_64__) || defined(__aarch64__)
  if (const Target* target = find_arm64_target(name)) return target;
#endif
#if defined(__x86_64__) || defined(__arm__)
  if (const Target* target = find_arm_target(name)) return target;
#endif
#if defined(__x86_64__) || defined(__mips__)
  if (name == "mips" || name == "mips64") return &mips::target(name == "mips" ? Type::I32 : Type::I64);
#endif
  return nullptr;
}

}  // namespace hexart::compiler
