#include "compiler/codegen/code_buffer.h"

#include <algorithm>

#include "libdexfile/base/check.h"

namespace hexart::compiler {
namespace {

constexpr uint32_t kUnbound = UINT32_MAX;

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
}

void CodeBuffer::emit_branch(uint8_t kind, CodeLabel target) {
  gaps_.push_back({position().bytes, target, kind, format_.size(kind, 0)});
}

void CodeBuffer::align(uint8_t alignment) { gaps_.push_back({position().bytes, {}, alignment, 0}); }

uint32_t CodeBuffer::offset_of(CodeLabel label) const {
  HEXART_CHECK(labels_[label.id].bytes != kUnbound);
  return offset_of(labels_[label.id]);
}

int32_t CodeBuffer::distance_of(uint32_t gap) const {
  return static_cast<int32_t>(offset_of(gaps_[gap].target) - offset_of(Position{gaps_[gap].at, gap}));
}

void CodeBuffer::place_gaps() {
  for (uint32_t i = 0; i < gaps_.size(); ++i) {
    Gap& gap = gaps_[i];
    if (!gap.target.is_valid()) {
      gap.size = (0 - (gap.at + gap_bytes_before_[i])) & (gap.kind_or_alignment - 1U);
    }
    gap_bytes_before_[i + 1] = gap_bytes_before_[i] + gap.size;
  }
}

// Branches never shrink, so the layout settles even though padding comes and goes.
bool CodeBuffer::grow_branches() {
  bool grew = false;
  for (uint32_t i = 0; i < gaps_.size(); ++i) {
    Gap& gap = gaps_[i];
    if (!gap.target.is_valid()) continue;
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
  while (grow_branches()) place_gaps();

  std::vector<uint8_t> code(offset_of(position()));
  uint8_t* out = code.data();
  uint32_t copied = 0;
  for (uint32_t i = 0; i < gaps_.size(); ++i) {
    const Gap& gap = gaps_[i];
    out = std::copy(bytes_.data() + copied, bytes_.data() + gap.at, out);
    copied = gap.at;
    if (gap.target.is_valid()) {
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
