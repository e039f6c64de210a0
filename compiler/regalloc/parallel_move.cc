#include "compiler/regalloc/parallel_move.h"

#include <algorithm>

namespace hexart::compiler {
namespace {

// Emits the moves that overwrite nothing that is still needed, and returns whether there were any.
bool emit_unblocked(std::vector<Move>& pending, std::vector<Move>& out) {
  const size_t before = pending.size();
  for (size_t i = 0; i < pending.size();) {
    const Location to = pending[i].to;
    if (std::any_of(pending.begin(), pending.end(), [to](const Move& other) { return other.from == to; })) {
      ++i;
      continue;
    }
    out.push_back(pending[i]);
    pending[i] = pending.back();
    pending.pop_back();
  }
  return pending.size() < before;
}

// Only cycles are left, so each location has one reader.
void break_cycle(std::vector<Move>& pending, Location spare, std::vector<Move>& out) {
  const auto through_frame =
      std::find_if(pending.begin(), pending.end(), [](const Move& m) { return m.from.is_slot(); });
  if (through_frame != pending.end()) {
    out.push_back({spare, through_frame->from, through_frame->type});
    through_frame->from = spare;
    return;
  }
  const Move last = pending.back();
  pending.pop_back();
  out.push_back({last.to, last.from, last.type, true});
  const auto reader = std::find_if(pending.begin(), pending.end(), [&](const Move& m) { return m.from == last.to; });
  reader->from = last.from;
  if (reader->to == reader->from) pending.erase(reader);
}

}  // namespace

void sequence_moves(std::vector<Move>& pending, Location spare, std::vector<Move>& out) {
  std::erase_if(pending, [](const Move& move) { return move.to == move.from; });
  while (!pending.empty()) {
    if (!emit_unblocked(pending, out)) break_cycle(pending, spare, out);
  }
}

}  // namespace hexart::compiler
