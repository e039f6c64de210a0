// A method's body.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "libdexfile/bytecode/instruction.h"

namespace hexart::dex {

struct Handler {
  static constexpr uint32_t kCatchAll = UINT32_MAX;

  uint32_t type;  // A type index, or kCatchAll.
  uint32_t pc;    // May hold a move-exception, but need not.

  bool catches_all() const { return type == kCatchAll; }
  bool operator==(const Handler&) const = default;
};

// Covers the instructions that start in [start, end).
struct TryRange {
  uint32_t start, end;
  uint32_t first_handler, handler_count;
};

// Holds from `pc` up to the next entry.
struct LineEntry {
  uint32_t pc;
  uint32_t line;
};

// A view, cheap to copy. Code from a ClassDefinition is well-formed: registers, indices, targets and payloads are in
// bounds and of the right kind. Types, and control falling off the end, are for the verifier to check.
struct Code {
  class Iterator {
   public:
    explicit Iterator(std::span<const uint16_t> units, uint32_t pc, uint32_t end) : end_(end) {
      current_.units = units.data();
      move_to(pc);
    }
    const Instruction& operator*() const { return current_; }
    void operator++() { move_to(current_.next_pc()); }
    bool operator!=(uint32_t end) const { return current_.pc < end; }

   private:
    void move_to(uint32_t pc) {
      if (pc < end_) current_ = decode(current_.units, pc);
      current_.pc = pc;
    }

    Instruction current_;
    uint32_t end_;
  };

  struct Range {
    std::span<const uint16_t> units;
    uint32_t start_pc, end_pc;

    Iterator begin() const { return Iterator(units, start_pc, end_pc); }
    uint32_t end() const { return end_pc; }
  };

  std::span<const uint16_t> units;
  uint16_t register_count = 0;
  uint16_t in_count = 0;            // The arguments arrive in the last `in_count` registers.
  std::span<const TryRange> tries;  // Sorted and disjoint.
  std::span<const Handler> handlers;
  std::span<const LineEntry> lines;  // Sorted by pc.

  uint32_t size() const { return static_cast<uint32_t>(units.size()); }
  uint32_t first_in() const { return register_count - in_count; }
  Instruction at(uint32_t pc) const { return decode(units.data(), pc); }
  Range instructions() const { return {units, 0, size()}; }
  Range instructions(uint32_t start, uint32_t end) const { return {units, start, end}; }

  // The handlers that cover `pc`, in the order to try them. Only the last can be a catch-all.
  std::span<const Handler> handlers_at(uint32_t pc) const;
  std::optional<uint32_t> line_at(uint32_t pc) const;
};

// The storage behind a Code that was not read straight from a file. Moving it keeps views valid.
struct OwnedCode {
  std::vector<uint16_t> units;
  uint16_t register_count = 0;
  uint16_t in_count = 0;
  std::vector<TryRange> tries;
  std::vector<Handler> handlers;
  std::vector<LineEntry> lines;

  Code view() const { return {units, register_count, in_count, tries, handlers, lines}; }
};

}  // namespace hexart::dex
