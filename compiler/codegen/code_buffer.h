// Collects machine code whose branches have no size yet, and gives each the shortest form that reaches.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace hexart::compiler {

struct CodeLabel {
  static constexpr uint32_t kNone = UINT32_MAX;
  uint32_t id = kNone;

  bool is_valid() const { return id != kNone; }
};

// How a target writes the parts of code whose size depends on the layout. Distances count from a branch's first byte.
struct BranchFormat {
  uint32_t (*size)(uint32_t kind, int32_t distance);
  void (*write)(uint32_t kind, int32_t distance, std::span<uint8_t> out);
  void (*pad)(std::span<uint8_t> out);
};

class CodeBuffer {
 public:
  explicit CodeBuffer(const BranchFormat& format) : format_(format) {}

  CodeLabel new_label();
  void bind(CodeLabel label) {
    labels_[label.id] = position();
    sealed_ = bytes_.size();
  }
  CodeLabel here();
  // The same, but it does not hinder a peephole, after which it may be a little off. Nothing may branch to it.
  CodeLabel roughly_here() {
    labels_.push_back(position());
    return {static_cast<uint32_t>(labels_.size() - 1)};
  }

  void emit8(uint32_t byte) { bytes_.push_back(static_cast<uint8_t>(byte)); }
  // Writes the low `size` bytes, least significant first.
  void emit(uint64_t value, uint32_t size);
  // Writes the 32-bit word `target - base + addend`.
  void emit_difference(CodeLabel target, CodeLabel base, int32_t addend = 0);
  // `kind` is the format's own: a condition, or a whole instruction that lacks only its offset.
  void emit_branch(uint32_t kind, CodeLabel target);
  void align(uint8_t alignment);
  // Aligns only if the code from here to `end` is short and then touches fewer lines of `line_size` bytes.
  void align_if_shorter(uint8_t line_size, CodeLabel end);

  // For peepholes: how many of the last bytes follow every label, branch and difference, and so may be taken back.
  size_t open_size() const { return bytes_.size() - sealed_; }
  void take_back(size_t size) { bytes_.resize(bytes_.size() - size); }

  std::vector<uint8_t> finish();
  // Valid after `finish`.
  uint32_t offset_of(CodeLabel label) const;

 private:
  // A place in the code: so many fixed bytes and so many gaps precede it.
  struct Position {
    uint32_t bytes;
    uint32_t gaps;
  };

  // A branch to `target`, or padding for the code up to it.
  struct Gap {
    uint32_t at;
    CodeLabel target;
    bool is_padding;
    uint32_t kind_or_alignment;
    uint32_t size;
  };

  struct Difference {
    Position at;
    CodeLabel target;
    CodeLabel base;
    int32_t addend;
  };

  Position position() const { return {static_cast<uint32_t>(bytes_.size()), static_cast<uint32_t>(gaps_.size())}; }
  uint32_t offset_of(Position position) const { return position.bytes + gap_bytes_before_[position.gaps]; }
  void add_gap(CodeLabel target, bool is_padding, uint32_t kind_or_alignment, uint32_t size);
  int32_t distance_of(uint32_t gap) const;
  uint32_t padding_of(uint32_t index) const;
  void place_gaps();
  bool grow_branches();

  const BranchFormat& format_;
  std::vector<uint8_t> bytes_;
  size_t sealed_ = 0;
  std::vector<Position> labels_;
  std::vector<Gap> gaps_;
  std::vector<Difference> differences_;
  std::vector<uint32_t> gap_bytes_before_;
};

}  // namespace hexart::compiler
