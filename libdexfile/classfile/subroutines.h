// Inlines jsr subroutines, by giving each chain of calls its own copy of the blocks that it runs.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "libdexfile/classfile/jvm_code.h"

namespace hexart::dex {

// A context is one chain of jsr instructions. Context 0 is the method's own body.
class Subroutines {
 public:
  struct Place {
    uint32_t context, block;
  };

  Subroutines(const JvmCode& code, const JvmMethodShape& shape) : code_(code), shape_(shape) {}

  // Where a jump from `context` to `block` lands. Code that a caller can also reach belongs to that caller: this is
  // how a break or an exception leaves a subroutine without a ret.
  Place jump(uint32_t context, uint32_t block);
  // Where the jsr at the end of `from` leads. Nothing if the subroutine is already running.
  std::optional<Place> call(Place from, uint32_t entry);
  void store_return_address(uint32_t context, uint32_t local) { contexts_[context - 1].local = local; }
  // Nothing if the local holds no return address.
  std::optional<Place> ret(uint32_t context, uint32_t local) const;

 private:
  struct Context {
    Place caller;
    uint32_t entry;
    uint32_t local = UINT32_MAX;
  };

  // By block: whether `entry` reaches it without entering a further subroutine.
  const std::vector<bool>& body_of(uint32_t entry);

  const JvmCode& code_;
  const JvmMethodShape& shape_;
  std::vector<Context> contexts_;  // From context 1 on.
  std::map<std::pair<uint32_t, uint32_t>, uint32_t> callees_;
  std::map<uint32_t, std::vector<bool>> bodies_;
};

}  // namespace hexart::dex
