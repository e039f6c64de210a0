// The layout, with every number a LEB128 unless its size is given:
//
//   header     u32 safepoint count, u32 fault count, u32 offset of the index, u8 bytes in an index word,
//              u32 stretch count
//   records    named by their offset from the header; 0 means none
//     safepoint  u8 flags, [reference registers], [landing pad], [u8 reason, u32 method, pc], [objects],
//                site, values, byte count, slot bitmap
//     site       u32 method, pc * 2 + resume mode, the caller's site
//     values     the caller's values, entries, lock count, (value, u8 elided)...
//     objects    count, (u32 class, entries)...
//   index      return offsets, their records, fault offsets, their exits, stretch offsets, their sites
//
// where `entries` is a count and (key, value)..., and a value is u8 (type * 8 + place) and a zigzag payload.
#include "runtime/code/stack_map.h"

#include <algorithm>
#include <boost/unordered/unordered_flat_map.hpp>
#include <cstring>

#include "libdexfile/base/check.h"

namespace hexart {
namespace {

constexpr uint32_t kSafepointCountAt = 0;
constexpr uint32_t kFaultCountAt = 4;
constexpr uint32_t kIndexOffsetAt = 8;
constexpr uint32_t kIndexWidthAt = 12;
constexpr uint32_t kStretchCountAt = 13;
constexpr uint32_t kHeaderSize = 17;

enum Flag : uint8_t {
  has_registers = 1,
  has_landing_pad = 2,
  has_cause = 4,
  has_objects = 8,
  deoptimizes = 16,
};

template <typename T>
T load(const uint8_t* at) {
  T value;
  std::memcpy(&value, at, sizeof value);
  return value;
}

class Decoder {
 public:
  explicit Decoder(const uint8_t* at) : at_(at) {}

  uint8_t byte() { return *at_++; }
  uint32_t word() { return load<uint32_t>(bytes(4).data()); }

  std::span<const uint8_t> bytes(uint32_t count) {
    at_ += count;
    return {at_ - count, count};
  }

  template <typename T = uint32_t>
  T number() {
    T result = 0;
    for (unsigned shift = 0;; shift += 7) {
      const uint8_t next = byte();
      result |= static_cast<T>(next & 0x7f) << shift;
      if (next < 0x80) return result;
    }
  }

  MappedValue value() {
    const uint8_t tag = byte();
    const auto zigzag = number<uint64_t>();
    return {static_cast<MappedValue::Type>(tag / 8), static_cast<MappedValue::Place>(tag % 8),
            static_cast<int64_t>((zigzag >> 1) ^ (0 - (zigzag & 1)))};
  }

  std::vector<MappedEntry> entries() {
    std::vector<MappedEntry> result(number());
    for (MappedEntry& entry : result) entry = {number(), value()};
    return result;
  }

 private:
  const uint8_t* at_;
};

class Encoder {
 public:
  explicit Encoder(std::string& out) : out_(out) {}

  void byte(unsigned value) { out_.push_back(static_cast<char>(value)); }

  void word(uint32_t value, unsigned size = 4) {
    for (unsigned i = 0; i < size; ++i) byte(value >> (8 * i));
  }

  void number(uint64_t value) {
    for (; value >= 0x80; value >>= 7) byte((value & 0x7f) | 0x80);
    byte(value);
  }

  void value(const MappedValue& value) {
    byte(static_cast<unsigned>(value.type) * 8 + static_cast<unsigned>(value.place));
    number((static_cast<uint64_t>(value.payload) << 1) ^ static_cast<uint64_t>(value.payload >> 63));
  }

  void entries(const std::vector<MappedEntry>& entries) {
    number(entries.size());
    for (const MappedEntry& entry : entries) {
      number(entry.key);
      value(entry.value);
    }
  }

  void bitmap(const std::vector<uint32_t>& members) {
    const uint32_t size = members.empty() ? 0 : *std::max_element(members.begin(), members.end()) / 8 + 1;
    number(size);
    const size_t start = out_.size();
    out_.resize(start + size);
    for (const uint32_t member : members) {
      char& bits = out_[start + member / 8];
      bits = static_cast<char>(bits | 1 << (member % 8));
    }
  }

 private:
  std::string& out_;
};

// Sorted keys followed by their values, as 2-byte or 4-byte words.
class Index {
 public:
  static Index of_safepoints(const uint8_t* maps) {
    return {maps + load<uint32_t>(maps + kIndexOffsetAt), load<uint32_t>(maps + kSafepointCountAt),
            maps[kIndexWidthAt]};
  }

  static Index of_faults(const uint8_t* maps) { return of_safepoints(maps).next(load<uint32_t>(maps + kFaultCountAt)); }
  static Index of_stretches(const uint8_t* maps) {
    return of_faults(maps).next(load<uint32_t>(maps + kStretchCountAt));
  }

  uint32_t word(size_t index) const {
    return width_ == 2 ? load<uint16_t>(words_ + 2 * index) : load<uint32_t>(words_ + 4 * index);
  }

  std::optional<uint32_t> find(uint32_t key) const {
    if (count_ == 0) return std::nullopt;
    const uint32_t found = search(key);
    if (word(found) != key) return std::nullopt;
    return word(count_ + found);
  }

  // The value of the last key that is not above this one, or zero.
  uint32_t find_at_most(uint32_t key) const { return count_ == 0 || word(0) > key ? 0 : word(count_ + search(key)); }

 private:
  uint32_t search(uint32_t key) const {
    uint32_t first = 0;
    for (uint32_t left = count_; left > 1; left -= left / 2) {
      if (word(first + left / 2) <= key) first += left / 2;
    }
    return first;
  }

  Index next(uint32_t count) const { return {words_ + size_t{2} * count_ * width_, count, width_}; }

  Index(const uint8_t* words, uint32_t count, uint32_t width) : words_(words), count_(count), width_(width) {}

  const uint8_t* words_;
  uint32_t count_;
  uint32_t width_;
};

}  // namespace

std::optional<InlineSite> InlineChain::next() {
  if (record_ == 0) return std::nullopt;
  Decoder in(maps_ + record_);
  const uint32_t method = in.word();
  const uint32_t position = in.number();
  record_ = in.number();
  return InlineSite{method, position / 2, static_cast<ResumeMode>(position % 2)};
}

StackMap::StackMap(const uint8_t* maps, uint32_t record) : maps_(maps) {
  Decoder in(maps + record);
  const uint8_t flags = in.byte();
  deoptimizes_on_throw_ = (flags & deoptimizes) != 0;
  if ((flags & has_registers) != 0) reference_registers_ = in.number();
  if ((flags & has_landing_pad) != 0) landing_pad_ = in.number();
  if ((flags & has_cause) != 0) cause_ = DeoptCause{in.byte(), in.word(), in.number()};
  if ((flags & has_objects) != 0) objects_ = in.number();
  chain_ = in.number();
  values_ = in.number();
  slot_bits_ = in.bytes(in.number());
}

FrameValues StackMap::values() const {
  FrameValues result;
  InlineChain chain = inline_chain();
  uint32_t record = values_;
  while (const std::optional<InlineSite> site = chain.next()) {
    Decoder in(maps_ + record);
    record = in.number();
    MappedFrame& frame = result.frames.emplace_back(MappedFrame{*site, in.entries(), {}});
    frame.locks.resize(in.number());
    for (MappedLock& lock : frame.locks) lock = {in.value(), in.byte() != 0};
  }
  if (objects_ != 0) {
    Decoder in(maps_ + objects_);
    result.objects.resize(in.number());
    for (MappedObject& object : result.objects) object = {in.word(), in.entries(), in.number() != 0};
  }
  return result;
}

std::optional<StackMap> StackMaps::find(uint32_t return_offset) const {
  const std::optional<uint32_t> record = Index::of_safepoints(bytes_).find(return_offset);
  if (!record) return std::nullopt;
  return StackMap(bytes_, *record);
}

std::optional<uint32_t> StackMaps::fault_exit(uint32_t fault_offset) const {
  return Index::of_faults(bytes_).find(fault_offset);
}

InlineChain StackMaps::inlined_at(uint32_t offset) const {
  return {bytes_, Index::of_stretches(bytes_).find_at_most(offset)};
}

uint32_t StackMaps::size() const { return load<uint32_t>(bytes_ + kSafepointCountAt); }

uint32_t StackMaps::return_offset(uint32_t index) const { return Index::of_safepoints(bytes_).word(index); }

struct StackMapWriter::Handles : boost::unordered_flat_map<size_t, uint32_t> {};

StackMapWriter::StackMapWriter() : handle_by_hash_(std::make_unique<Handles>()) {}

StackMapWriter::~StackMapWriter() = default;

uint32_t StackMapWriter::intern_pending() {
  const auto handle = static_cast<uint32_t>(kHeaderSize + records_.size());
  const auto [known, is_new] = handle_by_hash_->try_emplace(std::hash<std::string>{}(pending_), handle);
  const bool shared = !is_new && records_.compare(known->second - kHeaderSize, pending_.size(), pending_) == 0;
  if (!shared) records_ += pending_;
  pending_.clear();
  return shared ? known->second : handle;
}

uint32_t StackMapWriter::intern_site(const InlineSite& site, uint32_t caller) {
  Encoder out(pending_);
  out.word(site.method);
  out.number(uint64_t{site.dex_pc} * 2 + static_cast<unsigned>(site.resume));
  out.number(caller);
  return intern_pending();
}

void StackMapWriter::add_stretch(uint32_t offset, std::span<const uint32_t> methods) {
  uint32_t site = 0;
  for (size_t i = methods.size(); i-- > 0;) site = intern_site({methods[i]}, site);
  if (site != (stretches_.empty() ? 0 : stretches_.back().value)) stretches_.push_back({offset, site});
}

void StackMapWriter::add(const SafepointRecord& safepoint) {
  Encoder out(pending_);
  uint32_t site = 0;
  uint32_t values = 0;
  for (auto frame = safepoint.values.frames.rbegin(); frame != safepoint.values.frames.rend(); ++frame) {
    site = intern_site(frame->site, site);

    out.number(values);
    out.entries(frame->registers);
    out.number(frame->locks.size());
    for (const MappedLock& lock : frame->locks) {
      out.value(lock.object);
      out.byte(lock.elided ? 1 : 0);
    }
    values = intern_pending();
  }

  uint32_t objects = 0;
  if (!safepoint.values.objects.empty()) {
    out.number(safepoint.values.objects.size());
    for (const MappedObject& object : safepoint.values.objects) {
      out.word(object.klass);
      out.entries(object.fields);
      out.number(object.is_boxed ? 1 : 0);
    }
    objects = intern_pending();
  }

  out.byte((safepoint.reference_registers != 0 ? has_registers : 0) | (safepoint.landing_pad ? has_landing_pad : 0) |
           (safepoint.cause ? has_cause : 0) | (objects != 0 ? has_objects : 0) |
           (safepoint.deoptimizes_on_throw ? deoptimizes : 0));
  if (safepoint.reference_registers != 0) out.number(safepoint.reference_registers);
  if (safepoint.landing_pad) out.number(*safepoint.landing_pad);
  if (safepoint.cause) {
    out.byte(safepoint.cause->reason);
    out.word(safepoint.cause->method);
    out.number(safepoint.cause->dex_pc);
  }
  if (objects != 0) out.number(objects);
  out.number(site);
  out.number(values);
  out.bitmap(safepoint.reference_slots);
  safepoints_.push_back({safepoint.return_offset, intern_pending()});
}

std::vector<uint8_t> StackMapWriter::finish() {
  uint32_t all_bits = 0;
  for (std::vector<IndexEntry>* index : {&safepoints_, &faults_, &stretches_}) {
    std::sort(index->begin(), index->end(), [](IndexEntry a, IndexEntry b) { return a.key < b.key; });
    HEXART_CHECK(std::adjacent_find(index->begin(), index->end(),
                                    [](IndexEntry a, IndexEntry b) { return a.key == b.key; }) == index->end());
    for (const IndexEntry entry : *index) all_bits |= entry.key | entry.value;
  }
  const unsigned width = all_bits <= UINT16_MAX ? 2 : 4;

  std::string bytes;
  Encoder out(bytes);
  out.word(safepoints_.size());
  out.word(faults_.size());
  out.word(kHeaderSize + records_.size());
  out.byte(width);
  out.word(stretches_.size());
  bytes += records_;
  for (const std::vector<IndexEntry>* index : {&safepoints_, &faults_, &stretches_}) {
    for (const IndexEntry entry : *index) out.word(entry.key, width);
    for (const IndexEntry entry : *index) out.word(entry.value, width);
  }
  return {bytes.begin(), bytes.end()};
}

}  // namespace hexart
