#include "compiler/codegen/code_buffer.h"

#include <algorithm>

#include "libdexfile/base/check.h"

namespace hexart::compiler {
namespace {

constexpr uint32_t kUnbound = UINT32_MAX;
// Longer code gains too little from one line less.
constexpr uint32_t kMaxAlignedLines = 3;
// The shortest form of every branch reaches this, even one that can only go forward.
constexpr int32_t kNearDistance = 4;

}  // namespace

CodeLabel CodeBuffer::new_label() {
  labels_.push_back({kUnbound, 0});
  return {static_cast<uint32_t>(labels_.size() - 1)};
}

CodeLabel CodeBuffer::here() {
  const CodeLabel label = new_label();
  bind(label);
  return label;
}

void CodeBuffer::emit(uint64_t value, uint32_t size) {
  for (uint32_t i = 0; i < size; ++i) emit8(value >> (8 * i));
}

void CodeBuffer::emit_difference(CodeLabel target, CodeLabel base, int32_t addend) {
  differences_.push_back({position(), target, base, addend});
  emit(0, 4);
  sealed_ = bytes_.size();
}

void CodeBuffer::add_gap(CodeLabel target, bool is_padding, uint32_t kind_or_alignment, uint32_t size) {
  gaps_.push_back({position().bytes, target, is_padding, kind_or_alignment, size});
  sealed_ = bytes_.size();
}

void CodeBuffer::emit_branch(uint32_t kind, CodeLabel target) {
  add_gap(target, false, kind, format_.size(kind, kNearDistance));
}

void CodeBuffer::align(uint8_t alignment) { add_gap({}, true, alignment, 0); }

void CodeBuffer::align_if_shorter(uint8_t line_size, CodeLabel end) { add_gap(end, true, line_size, 0); }

uint32_t CodeBuffer::offset_of(CodeLabel label) const {
  HEXART_CHECK(labels_[label.id].bytes != kUnbound);
  return offset_of(labels_[label.id]);
}

int32_t CodeBuffer::distance_of(uint32_t gap) const {
  return static_cast<int32_t>(offset_of(gaps_[gap].target) - offset_of(Position{gaps_[gap].at, gap}));
}

// The offsets after the gap are still those of the previous pass, which is good enough for a length.
uint32_t CodeBuffer::padding_of(uint32_t index) const {
  const Gap& gap = gaps_[index];
  const uint32_t line = gap.kind_or_alignment;
  const uint32_t padding = (0 - offset_of(Position{gap.at, index})) & (line - 1);
  if (!gap.target.is_valid()) return padding;
  const uint32_t length = offset_of(gap.target) - offset_of(Position{gap.at, index + 1});
  return length <= kMaxAlignedLines * line && (length - 1) % line >= padding ? padding : 0;
}

void CodeBuffer::place_gaps() {
  for (uint32_t i = 0; i < gaps_.size(); ++i) {
    if (gaps_[i].is_padding) gaps_[i].size = padding_of(i);
    gap_bytes_before_[i + 1] = gap_bytes_before_[i] + gaps_[i].size;
  }
}

// Branches never shrink, so the layout settles even though padding comes and goes.
bool CodeBuffer::grow_branches() {
  bool grew = false;
  for (uint32_t i = 0; i < gaps_.size(); ++i) {
    Gap& gap = gaps_[i];
    if (gap.is_padding) continue;
    const uint32_t needed = format_.size(gap.kind_or_alignment, distance_of(i));
    if (needed > gap.size) {
      gap.size = needed;
      grew = true;
    }
  }
  return grew;
}

std::vector<uint8_t> CodeBuffer::finish() {
  gap_bytes_before_.assign(gaps_.size() + 1, 0);
  place_gaps();
  place_gaps();  // Padding depends on the lengths that the first pass finds.
  while (grow_branches()) place_gaps();

  std::vector<uint8_t> code(offset_of(position()));
  uint8_t* out = code.data();
  uint32_t copied = 0;
  for (uint32_t i = 0; i < gaps_.size(); ++i) {
    const Gap& gap = gaps_[i];
    out = std::copy(bytes_.data() + copied, bytes_.data() + gap.at, out);
    copied = gap.at;
    if (!gap.is_padding) {
      format_.write(gap.kind_or_alignment, distance_of(i), {out, gap.size});
    } else {
      format_.pad({out, gap.size});
    }
    out += gap.size;
  }
  std::copy(bytes_.data() + copied, bytes_.data() + bytes_.size(), out);

  for (const Difference& difference : differences_) {
    const uint32_t value = offset_of(difference.target) - offset_of(difference.base) + difference.addend;
    for (uint32_t i = 0; i < 4; ++i) code[offset_of(difference.at) + i] = static_cast<uint8_t>(value >> (8 * i));
  }
  return code;
}

}  // namespace hexart::compiler
