// What LLVM must be told about a target, and what its code expects on entry.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "compiler/target/target.h"
#include "libdexfile/base/result.h"

namespace hexart::compiler::portable {

struct Isa {
  std::string_view name;
  const char* triple;  // With all four parts, since LLVM takes them by position.
  const char* cpu;
  std::string_view features;
  // That of LLVM's which has the most of the managed one's registers as parameters, and saves the fewest.
  std::string_view convention;
  std::span<const Reg> core_parameters;
  uint8_t float_parameters;   // From register 0 up.
  uint8_t parameters_offset;  // From the stack pointer on entry to the first parameter on the stack.
  Reg thread;
  bool has_vectors;
  std::string_view scratch;  // What our allocator never uses, and so any call may change, as constraints.
  // As a constraint names it. `type` is Void for a register that is clobbered.
  std::string (*register_name)(const Target& target, Reg reg, Type type);
};

struct Machine {
  const Target& target;
  const Isa& isa;
  std::string features;

  // `target` must be the host's, or the baseline of an ISA.
  static Checked<Machine> of(const Target& target);

  bool divides() const { return isa.name != "arm" || features.find("+hwdiv") != std::string::npos; }
};

}  // namespace hexart::compiler::portable
