// A tiny world for testing the back end: a heap of plain objects, callees that only hash their arguments, and two ways
// to run a graph in it that must agree.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "compiler/codegen/generate_code.h"
#include "compiler/ir/graph.h"

namespace hexart::compiler {
class Target;
}

namespace hexart::compiler::test {

// Values are 64 bits: zero-extended if narrower, with one NaN for each float type. Outside of compiled code a reference
// is `kObjectSize` times the object's number, from 1.
constexpr uint32_t kObjectCount = 4;
constexpr uint32_t kObjectSize = 256;

// The address of a root slot that holds object 1.
Meta root_slot();
// What a callee takes. It gives a hash of those as its result, and throws on some if the call has a landing pad.
inline constexpr Type kCalleeParameters[] = {Type::I32, Type::F64, Type::Ref, Type::I64, Type::I32, Type::F32,
                                             Type::I32, Type::I64, Type::I32, Type::I32, Type::I64, Type::I32};
// A callee is named by its result type and by how many of those parameters it takes.
constexpr uint32_t callee_number(Type result, uint32_t count) { return count * 8 + static_cast<uint32_t>(result); }
// The entry through which a managed call reaches it.
Meta callee_entry(uint32_t number);
// Leaf function 0.
int32_t leaf_function(double a, int32_t b, int64_t c);

struct Outcome {
  bool deoptimized = false;
  uint64_t result = 0;   // Of a return.
  uint64_t history = 0;  // A hash of the frame states at all safepoints, and of the arguments of all calls.
  std::vector<uint8_t> heap;

  bool operator==(const Outcome&) const = default;
};

uint64_t canonical(Type type, uint64_t bits);
inline uint64_t mix(uint64_t hash, uint64_t value) { return ((hash ^ value) * 0x9e3779b97f4a7c15) ^ (hash >> 29); }
// A long counts as its two halves, which is how a 32-bit machine passes and maps it.
inline uint64_t mix_value(uint64_t hash, Type type, uint64_t bits) {
  return type == Type::I64 ? mix(mix(hash, static_cast<uint32_t>(bits)), bits >> 32) : mix(hash, canonical(type, bits));
}
inline bool callee_throws(uint64_t hash) { return hash % 3 == 0; }
uint64_t callee_result(Type type, uint64_t hash);
// Its first `kObjectSize` bytes are no object.
std::vector<uint8_t> initial_heap();

// The arguments of a graph as they are once its longs are split.
std::vector<uint64_t> split_arguments(Graph& graph, std::span<const uint64_t> arguments);
// Interprets the graph.
Outcome evaluate(Graph& graph, std::span<const uint64_t> arguments);
// Compiles and runs it. Every safepoint moves all objects, and every poll is taken.
Outcome execute(Graph& graph, const Target& target, std::span<const uint64_t> arguments,
                AllocationStrategy strategy = AllocationStrategy::linear_scan);

}  // namespace hexart::compiler::test
