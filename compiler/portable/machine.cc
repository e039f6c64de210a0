#include "compiler/portable/machine.h"

#include <fmt/core.h>

#include <algorithm>

#include "compiler/target/arm/abi.h"
#include "compiler/target/arm64/abi.h"
#include "compiler/target/host_features.h"
#include "compiler/target/mips/abi.h"
#include "compiler/target/x86/abi.h"
#include "runtime/image/image_file.h"

namespace hexart::compiler::portable {
namespace {

std::string x86_name(const Target& target, Reg reg, Type /*type*/) { return std::string(target.register_name(reg)); }

std::string arm_name(const Target& target, Reg reg, Type type) {
  return type == Type::F32 ? fmt::format("s{}", 2 * hardware_number(reg)) : std::string(target.register_name(reg));
}

std::string arm64_name(const Target& target, Reg reg, Type type) {
  if (class_of(reg) == RegClass::core) return reg == arm64::x29 ? "fp" : std::string(target.register_name(reg));
  return fmt::format("{}{}", type == Type::F32 ? 's' : type == Type::F64 ? 'd' : 'q', hardware_number(reg));
}

std::string mips_name(const Target& /*target*/, Reg reg, Type /*type*/) {
  return fmt::format("${}{}", class_of(reg) == RegClass::core ? "" : "f", hardware_number(reg));
}

constexpr Reg kX86Parameters[] = {x86::r12, x86::r13, x86::r14, x86::r15, x86::rdi, x86::rsi,
                                  x86::rdx, x86::rcx, x86::r8,  x86::r9,  x86::r11, x86::rax};
constexpr Reg kArm64Parameters[] = {20, 21, 22, 23, 24, 25, 26, 27, 28, 0,  1, 2,
                                    3,  4,  5,  6,  7,  10, 11, 12, 13, 14, 9, 15};

constexpr std::span<const Reg> first_arguments(const CallingConvention& convention, size_t count) {
  return {convention.core_arguments, count};
}

#define HEXART_X86_SCRATCH "~{flags},~{k0},~{k1},~{k2},~{k3},~{k4},~{k5},~{k6},~{k7}"
constexpr std::string_view kMipsScratch =
    "~{$1},~{$25},~{$31},~{hi},~{lo},~{$f30},~{$f31},"
    "~{$fcc0},~{$fcc1},~{$fcc2},~{$fcc3},~{$fcc4},~{$fcc5},~{$fcc6},~{$fcc7}";

constexpr Isa kIsas[] = {
    {"x86_64", "x86_64-unknown-linux-gnu", "x86-64", "+sse2", "preserve_nonecc", kX86Parameters, 8, 8,
     x86::kAbi64.thread, true,
     HEXART_X86_SCRATCH ",~{xmm15},~{xmm16},~{xmm17},~{xmm18},~{xmm19},~{xmm20},~{xmm21},~{xmm22},~{xmm23},"
                        "~{xmm24},~{xmm25},~{xmm26},~{xmm27},~{xmm28},~{xmm29},~{xmm30},~{xmm31}",
     x86_name},
    {"x86",
     "i686-unknown-linux-gnu",
     "pentium4",
     "+sse2",
     "ccc",
     {},
     0,
     4,
     kNoReg,
     true,
     HEXART_X86_SCRATCH ",~{xmm7}",
     x86_name},
    {"arm64", "aarch64-unknown-linux-gnu", "generic", "+neon", "preserve_nonecc", kArm64Parameters, 8, 0,
     arm64::kThread, true, "~{cc},~{x14},~{x15},~{x16},~{x17},~{lr},~{q31}", arm64_name},
    {"arm", "thumbv7a-unknown-linux-gnueabihf", "generic", "+vfp3d16,-d32,-neon", "ccc",
     first_arguments(arm::kCConvention, 4), 0, 0, arm::kThread, false, "~{cc},~{fpscr_nzcv},~{r12},~{lr},~{d15}",
     arm_name},
    {"mips64", "mips64el-unknown-linux-gnuabi64", "mips64r2", "+nomadd4", "ccc", first_arguments(mips::kN64.managed, 8),
     0, 0, mips::kThread, false, kMipsScratch, mips_name},
    {"mips", "mipsel-unknown-linux-gnu", "mips32r2", "+nomadd4,+fpxx,+nooddspreg", "ccc",
     first_arguments(mips::kO32.managed, 4), 0, mips::kO32HomeSize, mips::kThread, false, kMipsScratch, mips_name},
};
#undef HEXART_X86_SCRATCH

// An image records only the features that our own code may use, so LLVM gets no others.
std::string host_features() {
  constexpr std::pair<std::string_view, std::string_view> kSpellings[] = {
      {"bmi", "bmi,+bmi2"},
      {"avx512", "avx512f,+avx512bw,+avx512dq,+avx512vl,+evex512"},
      {"divide", "hwdiv"},
      {"fma", kHostIsa == "arm" ? "vfp4d16" : "fma"}};
  const std::string names = host_feature_names();
  std::string features;
  for (size_t start = 0, end = 0; start < names.size(); start = end + 1) {
    end = std::min(names.find(' ', start), names.size());
    const std::string_view name = std::string_view(names).substr(start, end - start);
    const auto* known = std::ranges::find(kSpellings, name, [](const auto& row) { return row.first; });
    features.append(",+").append(known != std::end(kSpellings) ? known->second : name);
  }
  return features;
}

}  // namespace

Checked<Machine> Machine::of(const Target& target) {
  const bool is_host = &target == &host_target();
  const Isa* isa = std::ranges::find_if(
      kIsas, [&](const Isa& it) { return is_host ? it.name == kHostIsa : find_target(it.name) == &target; });
  if (isa == std::end(kIsas)) return Error{"the portable back end takes only an ISA's baseline"};
  return Machine{target, *isa, std::string(isa->features) + (is_host ? host_features() : "")};
}

}  // namespace hexart::compiler::portable
