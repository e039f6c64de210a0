// Ties inline caches, which name no pc, to the calls of a method.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "runtime/profile/saved_profile.h"

namespace hexart {
namespace dex {
class Pool;
}  // namespace dex

// An invoke-virtual or an invoke-interface.
struct VirtualCall {
  uint32_t pc;
  std::string_view declared_type;
};

// Sorted by pc.
std::vector<VirtualCall> virtual_calls(const dex::Code& code, const dex::Pool& pool);
const VirtualCall* call_at(std::span<const VirtualCall> calls, uint32_t pc);

// `call_count` is how many virtual calls the method has. Null if no cache speaks of the call.
const InlineCache* inline_cache_for(const VirtualCall& call, size_t call_count, std::span<const InlineCache> caches);

}  // namespace hexart
