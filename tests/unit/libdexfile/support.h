// Helpers that the libdexfile tests share.
#pragma once

#include <catch2/catch.hpp>
#include <string>
#include <vector>

#include "libdexfile/class_definition.h"
#include "tests/unit/libdexfile/operand_kinds.h"

namespace hexart::dex {

template <typename T, typename E>
T must(Expected<T, E> outcome) {
  if (!outcome.ok()) FAIL(outcome.error().message);
  return std::move(outcome).value();
}

using Listing = std::vector<std::string>;

inline Listing listing_of(const Code& code) {
  Listing listing;
  for (const Instruction& instruction : code.instructions()) listing.push_back(to_string(instruction));
  return listing;
}

// Requires that each method has code, and that each block's last instruction finds operands of the kinds it reads.
// Returns the number of methods.
inline size_t check_methods(const ClassDefinition& definition) {
  size_t count = 0;
  for (uint32_t i = 0; i < definition.methods().size(); ++i) {
    const MemberDefinition& method = definition.methods()[i];
    if (!method.has_code()) continue;
    const Checked<Code> code = definition.code(i);
    if (!code.ok()) FAIL(definition.name() << '.' << method.name << ": " << code.error().message);
    const MethodFlow flow(code.value(), method.descriptor, method.is_static());
    for (const MethodFlow::Block& block : flow.blocks()) {
      if (finds_its_operands(flow, block.last_pc)) continue;
      FAIL(definition.name() << '.' << method.name << " at " << block.last_pc);
    }
    ++count;
  }
  return count;
}

// Reads all that a damaged definition offers, which must not crash.
inline void read_everything(const ClassDefinition& definition) {
  definition.details();
  for (uint32_t i = 0; i < definition.fields().size(); ++i) {
    definition.field_details(i);
    definition.initial_value(i);
  }
  for (uint32_t i = 0; i < definition.methods().size(); ++i) {
    definition.method_details(i);
    const Checked<Code> code = definition.code(i);
    if (!code.ok()) continue;
    for (const Instruction& instruction : code.value().instructions()) {
      const IndexKind kind = instruction.info().index_kind;
      bool ok = kind == IndexKind::none || definition.pool().has(kind, instruction.index);
      instruction.for_each_use([&](uint32_t reg) { ok &= reg < code.value().register_count; });
      if (!ok) FAIL("ill-formed " << to_string(instruction));
      if (instruction.info().is_invoke()) call_descriptor(definition.pool(), instruction);
    }
  }
}

}  // namespace hexart::dex
