#include "libdexfile/bytecode/code.h"

#include <algorithm>

namespace hexart::dex {

std::span<const Handler> Code::handlers_at(uint32_t pc) const {
  const auto range = std::partition_point(tries.begin(), tries.end(), [&](const TryRange& r) { return r.end <= pc; });
  if (range == tries.end() || pc < range->start) return {};
  return handlers.subspan(range->first_handler, range->handler_count);
}

std::optional<uint32_t> Code::line_at(uint32_t pc) const {
  const auto after = std::partition_point(lines.begin(), lines.end(), [&](const LineEntry& e) { return e.pc <= pc; });
  if (after == lines.begin()) return std::nullopt;
  return after[-1].line;
}

}  // namespace hexart::dex
