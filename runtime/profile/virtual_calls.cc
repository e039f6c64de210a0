#include "runtime/profile/virtual_calls.h"

#include <algorithm>

#include "libdexfile/bytecode/code.h"
#include "libdexfile/pool.h"

namespace hexart {

std::vector<VirtualCall> virtual_calls(const dex::Code& code, const dex::Pool& pool) {
  std::vector<VirtualCall> calls;
  for (const dex::Instruction& instruction : code.instructions()) {
    if (instruction.opcode == dex::Opcode::InvokeVirtual || instruction.opcode == dex::Opcode::InvokeInterface) {
      calls.push_back({instruction.pc, pool.type(pool.method(instruction.index).owner).name});
    }
  }
  return calls;
}

const VirtualCall* call_at(std::span<const VirtualCall> calls, uint32_t pc) {
  const auto found = std::partition_point(calls.begin(), calls.end(), [&](auto call) { return call.pc < pc; });
  return found != calls.end() && found->pc == pc ? &*found : nullptr;
}

const InlineCache* inline_cache_for(const VirtualCall& call, size_t call_count, std::span<const InlineCache> caches) {
  const auto found = std::partition_point(
      caches.begin(), caches.end(), [&](const InlineCache& cache) { return cache.declared_type < call.declared_type; });
  if (found != caches.end() && found->declared_type == call.declared_type) return &*found;
  return call_count == 1 && !caches.empty() && caches.front().declared_type.empty() ? &caches.front() : nullptr;
}

}  // namespace hexart
