// The leaf functions that compare, search and convert text. Most of it is short, so the tail matters as much as the
// loop.
#include <algorithm>
#include <bit>

#include "runtime/code/leaf_arrays.h"
#include "runtime/code/leaf_functions.h"

namespace hexart::leaf {
namespace {

constexpr size_t kWord = sizeof(uint64_t);
constexpr uint64_t kEveryByte = 0x0101'0101'0101'0101;
constexpr uint64_t kEveryByteSign = 0x80 * kEveryByte;

constexpr int32_t kLanes = 8;
using Bytes8 [[gnu::vector_size(kLanes)]] = uint8_t;

uint64_t word_at(const uint8_t* bytes) { return load<uint64_t>(bytes); }

// The last 0 to 7 bytes before `end`, in the upper bytes of a word. An array's header makes the others safe to read.
uint64_t last_bytes(const uint8_t* end, size_t count) { return word_at(end - kWord) & ~(UINT64_MAX >> 8 * count); }

size_t first_byte_set(uint64_t word) { return std::countr_zero(word) / 8; }

// Both runs are in arrays, or else at least a word long.
size_t common_prefix(const uint8_t* a, const uint8_t* b, size_t size) {
  const auto difference_at = [&](size_t i) { return load<Longs2>(a + i) ^ load<Longs2>(b + i); };
  constexpr size_t kStride = 4 * sizeof(Longs2);
  size_t i = 0;
  while (i + kStride <= size &&
         is_zero(difference_at(i) | difference_at(i + 16) | difference_at(i + 32) | difference_at(i + 48))) {
    i += kStride;
  }
  for (; i + kWord <= size; i += kWord) {
    if (const uint64_t difference = word_at(a + i) ^ word_at(b + i)) return i + first_byte_set(difference);
  }
  return size - kWord + first_byte_set(last_bytes(a + size, size - i) ^ last_bytes(b + size, size - i));
}

template <typename Char>
int32_t compare(uint32_t a, uint32_t b) {
  const auto length_of = [](uint32_t text) { return array_at(text)->length / int32_t{sizeof(Char)}; };
  const size_t count = std::min(length_of(a), length_of(b));
  const size_t same =
      common_prefix(array_at(a)->data<uint8_t>(), array_at(b)->data<uint8_t>(), count * sizeof(Char)) / sizeof(Char);
  return same < count ? array_at(a)->data<Char>()[same] - array_at(b)->data<Char>()[same] : length_of(a) - length_of(b);
}

// Compares the whole of `wanted` only where its first and its last character are in place.
template <typename Vector, typename Char, typename WantedChar>
int32_t find(const Char* text, int32_t length, const WantedChar* wanted, int32_t wanted_length, int32_t from) {
  constexpr int32_t kCount = sizeof(Vector) / sizeof(Char);
  constexpr uint64_t kLowBits = sizeof(Char) == 1 ? kEveryByte : 0x0001'0001'0001'0001;
  const auto is_at = [&](int32_t place) {
    int32_t same = 0;
    while (same < wanted_length && text[place + same] == wanted[same]) ++same;
    return same == wanted_length;
  };
  const Char first = wanted[0];
  const Char last = wanted[wanted_length - 1];
  const int32_t places = length - wanted_length + 1;
  for (; from <= places - kCount; from += kCount) {
    const auto hits =
        as<Longs2>((load<Vector>(text + from) == first) & (load<Vector>(text + from + wanted_length - 1) == last));
    if (is_zero(hits)) continue;
    for (int32_t half = 0; half < 2; ++half) {
      for (uint64_t left = hits[half] & kLowBits; left != 0; left &= left - 1) {
        const int32_t place = from + half * kCount / 2 + static_cast<int32_t>(first_byte_set(left) / sizeof(Char));
        if (is_at(place)) return place;
      }
    }
  }
  for (; from < places; ++from) {
    if (text[from] == first && is_at(from)) return from;
  }
  return -1;
}

template <typename Vector, typename Char, typename WantedChar>
int32_t find_text(uint32_t text, int32_t length, uint32_t wanted, int32_t wanted_length, int32_t from) {
  const Char* haystack = run_of<Char>(text, 0, length);
  const WantedChar* needle = run_of<WantedChar>(wanted, 0, wanted_length);
  if (haystack == nullptr || needle == nullptr || wanted_length == 0 || from < 0) return kLeafRefused;
  return find<Vector>(haystack, length, needle, wanted_length, from);
}

// Copies characters up to the first that has any of `banned` bits, and returns how many.
int32_t narrow(uint32_t source, int32_t source_index, uint32_t target, int32_t target_index, int32_t count,
               uint16_t banned) {
  const uint16_t* from = run_of<uint16_t>(source, source_index, count);
  uint8_t* to = run_of<uint8_t>(target, target_index, count);
  if (from == nullptr || to == nullptr || source == target) return kLeafRefused;
  const auto narrow_block = [&](int32_t i) {
    const auto wide = load<Shorts8>(from + i);
    if (!is_zero(wide & banned)) return false;
    store(to + i, __builtin_convertvector(wide, Bytes8));
    return true;
  };
  int32_t done = 0;
  while (done < count - kLanes && narrow_block(done)) done += kLanes;
  // The last block may overlap the one before.
  if (count >= kLanes && done >= count - kLanes && narrow_block(count - kLanes)) return count;
  for (; done < count && (from[done] & banned) == 0; ++done) to[done] = static_cast<uint8_t>(from[done]);
  return done;
}

}  // namespace

int32_t find_mismatch(uint32_t a, int64_t a_offset, uint32_t b, int64_t b_offset, int32_t count, int32_t log2_size) {
  if (count < 0) return kLeafRefused;
  const uint8_t* first = place_at(a, a_offset);
  const uint8_t* second = place_at(b, b_offset);
  const size_t size = static_cast<size_t>(count) << log2_size;
  const size_t same =
      size >= kWord ? common_prefix(first, second, size) : std::mismatch(first, first + size, second).first - first;
  return same == size ? -1 : static_cast<int32_t>(same >> log2_size);
}

int32_t has_negative_byte(uint32_t bytes, int32_t index, int32_t count) {
  const uint8_t* next = run_of<uint8_t>(bytes, index, count);
  if (next == nullptr) return kLeafRefused;
  uint64_t all = last_bytes(next + count, count % kWord);
  for (; count >= 32; count -= 32, next += 32) {
    const Longs2 either = load<Longs2>(next) | load<Longs2>(next + 16);
    all |= either[0] | either[1];
    if ((all & kEveryByteSign) != 0) return 1;
  }
  for (; count >= 8; count -= 8, next += 8) all |= word_at(next);
  return (all & kEveryByteSign) != 0 ? 1 : 0;
}

int32_t are_bytes_equal(uint32_t a, uint32_t b) {
  constexpr size_t kLongText = 48;
  const auto size = static_cast<size_t>(array_at(a)->length);
  if (array_at(a)->length != array_at(b)->length) return 0;
  const uint8_t* first = array_at(a)->data<uint8_t>();
  const uint8_t* second = array_at(b)->data<uint8_t>();
  if (size >= kLongText) return std::memcmp(first, second, size) == 0 ? 1 : 0;
  uint64_t difference = last_bytes(first + size, size % kWord) ^ last_bytes(second + size, size % kWord);
  for (size_t i = 0; i + kWord <= size; i += kWord) difference |= word_at(first + i) ^ word_at(second + i);
  return difference == 0 ? 1 : 0;
}

int32_t compare_latin1(uint32_t a, uint32_t b) { return compare<uint8_t>(a, b); }
int32_t compare_utf16(uint32_t a, uint32_t b) { return compare<uint16_t>(a, b); }

int32_t hash_latin1(uint32_t text) {
  constexpr uint32_t kBase = 31;
  constexpr uint32_t kBase4 = kBase * kBase * kBase * kBase;
  // Neighbours are combined within one word, twice, as far as the sums fit their lanes.
  const auto hash_of_eight = [](uint64_t word) {
    constexpr uint64_t kEvenBytes = 0x00ff'00ff'00ff'00ff;
    constexpr uint64_t kEvenPairs = 0x0000'ffff'0000'ffff;
    const uint64_t pairs = (word & kEvenBytes) * kBase + (word >> 8 & kEvenBytes);
    const uint64_t fours = (pairs & kEvenPairs) * (uint64_t{kBase} * kBase) + (pairs >> 16 & kEvenPairs);
    return static_cast<uint32_t>(fours) * kBase4 + static_cast<uint32_t>(fours >> 32);
  };
  const auto size = static_cast<size_t>(array_at(text)->length);
  const uint8_t* start = array_at(text)->data<uint8_t>();
  // The odd characters go first, since zeros before them change nothing.
  const uint8_t* next = start + size % kWord;
  uint32_t hash = hash_of_eight(last_bytes(next, size % kWord));
  for (; next != start + size; next += kWord) hash = hash * (kBase4 * kBase4) + hash_of_eight(word_at(next));
  return static_cast<int32_t>(hash);
}

int32_t find_latin1_char(uint32_t text, int32_t character, int32_t from, int32_t end) {
  if (from >= end) return -1;
  const uint8_t* start = from >= 0 ? run_of<uint8_t>(text, from, end - from) : nullptr;
  if (start == nullptr) return kLeafRefused;
  const auto* found = static_cast<const uint8_t*>(std::memchr(start, character, end - from));
  return found != nullptr ? from + static_cast<int32_t>(found - start) : -1;
}

int32_t find_utf16_char(uint32_t text, int32_t character, int32_t from, int32_t end) {
  const uint16_t* start = run_of<uint16_t>(text, 0, end);
  if (start == nullptr || from < 0 || from > end) return kLeafRefused;
  const auto wanted = static_cast<uint16_t>(character);
  return wanted == character ? find<Shorts8>(start, end, &wanted, 1, from) : -1;
}

int32_t find_latin1_text(uint32_t text, int32_t length, uint32_t wanted, int32_t wanted_length, int32_t from) {
  return find_text<Bytes16, uint8_t, uint8_t>(text, length, wanted, wanted_length, from);
}

int32_t find_utf16_text(uint32_t text, int32_t length, uint32_t wanted, int32_t wanted_length, int32_t from) {
  return find_text<Shorts8, uint16_t, uint16_t>(text, length, wanted, wanted_length, from);
}

int32_t find_latin1_in_utf16(uint32_t text, int32_t length, uint32_t wanted, int32_t wanted_length, int32_t from) {
  return find_text<Shorts8, uint16_t, uint8_t>(text, length, wanted, wanted_length, from);
}

int32_t inflate_latin1(uint32_t source, int32_t source_index, uint32_t target, int32_t target_index, int32_t count) {
  const uint8_t* __restrict from = run_of<uint8_t>(source, source_index, count);
  uint16_t* __restrict to = run_of<uint16_t>(target, target_index, count);
  if (from == nullptr || to == nullptr || source == target) return kLeafRefused;
  if (count < kLanes) {
    std::copy_n(from, count, to);
    return 0;
  }
  const auto widen_block = [&](int32_t i) { store(to + i, __builtin_convertvector(load<Bytes8>(from + i), Shorts8)); };
  for (int32_t i = 0; i < count - kLanes; i += kLanes) widen_block(i);
  widen_block(count - kLanes);
  return 0;
}

int32_t encode_latin1(uint32_t source, int32_t source_index, uint32_t target, int32_t target_index, int32_t count) {
  return narrow(source, source_index, target, target_index, count, 0xff00);
}

int32_t encode_ascii(uint32_t source, int32_t source_index, uint32_t target, int32_t target_index, int32_t count) {
  return narrow(source, source_index, target, target_index, count, 0xff80);
}

int32_t compress_to_latin1(uint32_t source, int32_t source_index, uint32_t target, int32_t target_index,
                           int32_t count) {
  const int32_t done = encode_latin1(source, source_index, target, target_index, count);
  return done == count || done == kLeafRefused ? done : 0;
}

int32_t copy_utf16(uint32_t source, int32_t begin, int32_t end, uint32_t target, int32_t target_index) {
  if (begin >= end) return 0;
  if (begin < 0) return kLeafRefused;
  const uint16_t* from = run_of<uint16_t>(source, begin, end - begin);
  uint16_t* to = run_of<uint16_t>(target, target_index, end - begin);
  if (from == nullptr || to == nullptr) return kLeafRefused;
  std::copy_n(from, end - begin, to);
  return 0;
}

}  // namespace hexart::leaf
