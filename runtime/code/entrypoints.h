// The numbers and signatures of the rows of entrypoints.def.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace hexart {

enum class RuntimeCall : uint8_t {
#define HEXART_RUNTIME_CALL(name, ...) name,
#include "runtime/code/entrypoints.def"
};

enum class LeafFunction : uint8_t {
#define HEXART_LEAF_FUNCTION(name, ...) name,
#include "runtime/code/entrypoints.def"
};

enum class CallOutcome : uint8_t { returns, may_throw, throws };

struct EntrypointInfo {
  std::string_view name;
  std::string_view signature;
  CallOutcome outcome;
};

inline constexpr EntrypointInfo kRuntimeCalls[] = {
#define HEXART_RUNTIME_CALL(name, signature, outcome) {#name, signature, CallOutcome::outcome},
#include "runtime/code/entrypoints.def"
};

inline constexpr EntrypointInfo kLeafFunctions[] = {
#define HEXART_LEAF_FUNCTION(name, signature) {#name, signature, CallOutcome::returns},
#include "runtime/code/entrypoints.def"
};

constexpr const EntrypointInfo& info_of(RuntimeCall call) { return kRuntimeCalls[static_cast<size_t>(call)]; }
constexpr const EntrypointInfo& info_of(LeafFunction leaf) { return kLeafFunctions[static_cast<size_t>(leaf)]; }

}  // namespace hexart
