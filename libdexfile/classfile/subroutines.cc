#include "libdexfile/classfile/subroutines.h"

namespace hexart::dex {

Subroutines::Place Subroutines::jump(uint32_t context, uint32_t block) {
  uint32_t owner = context;
  while (context != 0) {
    context = contexts_[context - 1].caller.context;
    if (body_of(context == 0 ? 0 : contexts_[context - 1].entry)[block]) owner = context;
  }
  return {owner, block};
}

std::optional<Subroutines::Place> Subroutines::call(Place from, uint32_t entry) {
  for (uint32_t context = from.context; context != 0; context = contexts_[context - 1].caller.context) {
    if (contexts_[context - 1].entry == entry) return std::nullopt;
  }
  const auto [callee, is_new] = callees_.try_emplace({from.context, from.block}, contexts_.size() + 1);
  if (is_new) contexts_.push_back({from, entry});
  return Place{callee->second, entry};
}

std::optional<Subroutines::Place> Subroutines::ret(uint32_t context, uint32_t local) const {
  while (context != 0) {
    const Context& running = contexts_[context - 1];
    if (running.local == local) return Place{running.caller.context, running.caller.block + 1};
    context = running.caller.context;
  }
  return std::nullopt;
}

const std::vector<bool>& Subroutines::body_of(uint32_t entry) {
  std::vector<bool>& body = bodies_[entry];
  if (!body.empty()) return body;
  body.resize(shape_.blocks.size());
  std::vector<uint32_t> work;
  const auto reach = [&](uint32_t block) {
    if (block == body.size() || body[block]) return;
    body[block] = true;
    work.push_back(block);
  };
  reach(entry);
  while (!work.empty()) {
    const uint32_t block = work.back();
    work.pop_back();
    const JvmInstruction& last = shape_.instructions[shape_.blocks[block].end - 1];
    if (last.falls_through() || last.opcode == jvm::kJsr) reach(block + 1);
    if (last.has_target() && last.opcode != jvm::kJsr) reach(shape_.block_at[last.index]);
    if (last.is_switch()) {
      for_each_case(code_.bytecode, last, [&](int32_t, uint32_t target) { reach(shape_.block_at[target]); });
    }
    for (const JvmMethodShape::Catch& handler : shape_.catches) {
      if (handler.first <= block && block < handler.end) reach(handler.handler);
    }
  }
  return body;
}

}  // namespace hexart::dex
