#include "runtime/code/leaf_functions.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <string_view>

#include "runtime/classes/class.h"
#include "runtime/heap/arrays.h"
#include "runtime/jdk/math.h"
#include "runtime/jdk/system.h"
#include "runtime/profile/method_profile.h"
#include "runtime/threads/futex.h"

namespace hexart::leaf {
namespace {

constexpr uint64_t kEveryByteSign = 0x8080'8080'8080'8080;
constexpr uint64_t kEveryHighByte = 0xff00'ff00'ff00'ff00;

// Eight characters at a time, in whatever vector registers the machine has.
constexpr int32_t kLanes = 8;
using Latin1Chars [[gnu::vector_size(kLanes)]] = uint8_t;
using Utf16Chars [[gnu::vector_size(2 * kLanes)]] = uint16_t;

// Calls `step(i)` for blocks of `kLanes` that cover `count >= kLanes` elements; the last may overlap the one before.
template <typename Step>
bool all_blocks(int32_t count, Step step) {
  for (int32_t i = 0; i < count - kLanes; i += kLanes) {
    if (!step(i)) return false;
  }
  return step(count - kLanes);
}

Array* array_at(uint32_t address) { return at_address<Array>(address); }

// Elements of type `T` in an array of any primitive type, or null unless the array holds all of them.
template <typename T>
T* run_of(uint32_t address, int32_t index, int32_t count) {
  Array* array = array_at(address);
  if (array == nullptr || (index | count) < 0) return nullptr;
  const uint64_t end = (uint64_t{static_cast<uint32_t>(index)} + static_cast<uint32_t>(count)) * sizeof(T);
  const uint64_t size = uint64_t{static_cast<uint32_t>(array->length)} << array->klass->log2_element_size;
  return end <= size ? array->data<T>() + index : nullptr;
}

uint64_t word_at(const uint8_t* bytes) {
  uint64_t word = 0;
  std::memcpy(&word, bytes, sizeof(word));
  return word;
}

// Most strings are short, and for those this beats a call of memcmp.
size_t common_prefix(const uint8_t* a, const uint8_t* b, size_t size) {
  size_t i = 0;
  for (; i + sizeof(uint64_t) <= size; i += sizeof(uint64_t)) {
    if (const uint64_t difference = word_at(a + i) ^ word_at(b + i)) return i + std::countr_zero(difference) / 8;
  }
  while (i < size && a[i] == b[i]) ++i;
  return i;
}

}  // namespace

uint32_t is_subtype(uint32_t klass, uint32_t supertype) {
  return at_address<Class>(klass)->is_subtype_of(at_address<Class>(supertype)) ? 1 : 0;
}

void record_type(uint32_t profile, uint32_t klass) {
  at_address<TypeProfile>(profile)->record(at_address<Class>(klass));
}

void record_handler(uint32_t method, uint32_t pc) {
  record_failure(at_address<Method>(method), pc, Speculation::handler_unused);
}

float float_remainder(float dividend, float divisor) { return std::fmod(dividend, divisor); }
double double_remainder(double dividend, double divisor) { return std::fmod(dividend, divisor); }

void copy_bytes(uint32_t source, uint32_t source_offset, uint32_t target, uint32_t target_offset, uint32_t bytes) {
  std::memmove(at_address<void>(target + target_offset), at_address<void>(source + source_offset), bytes);
}

void copy_references(uint32_t source, uint32_t source_index, uint32_t target, uint32_t target_index, uint32_t count) {
  hexart::copy_references(at_address<Array>(target)->data<Ptr<Object>>() + target_index,
                          at_address<Array>(source)->data<Ptr<Object>>() + source_index, count);
}

void fill_bytes(uint32_t array, uint32_t offset, uint32_t bytes, int32_t value) {
  std::memset(at_address<void>(array + offset), value, bytes);
}

int64_t nano_time() { return monotonic_now(); }
int64_t time_millis() { return current_time_millis(); }
double math_function(double a, double b, uint32_t function) {
  return evaluate(static_cast<MathFunction>(function), a, b);
}

int32_t try_array_copy(uint32_t source, int32_t source_index, uint32_t target, int32_t target_index, int32_t count) {
  Array* from = array_at(source);
  Array* to = array_at(target);
  if (from == nullptr || to == nullptr) return kLeafRefused;
  const Class* klass = from->klass;
  const bool has_references = klass->kind == ClassKind::reference_array;
  if ((has_references ? to->klass->kind != klass->kind : to->klass != klass || !klass->is_array()) ||
      (source_index | target_index | count) < 0 || count > from->length - source_index ||
      count > to->length - target_index) {
    return kLeafRefused;
  }
  if (klass != to->klass && !klass->is_subtype_of(to->klass)) {
    // The arrays differ, so whoever copies again after a refusal writes the same elements.
    for (int32_t i = 0; i < count; ++i) {
      Object* element = from->element(source_index + i);
      if (element != nullptr && !element->klass->is_subtype_of(to->klass->component)) return kLeafRefused;
      to->set_element(target_index + i, element);
    }
  } else if (has_references) {
    hexart::copy_references(to->data<Root>() + target_index, from->data<Root>() + source_index, count);
  } else {
    const auto bytes = [&](int32_t elements) { return static_cast<uint32_t>(elements) << klass->log2_element_size; };
    std::memmove(to->slot<void>(klass->instance_size + bytes(target_index)),
                 from->slot<void>(klass->instance_size + bytes(source_index)), bytes(count));
  }
  return 0;
}

int32_t find_mismatch(uint32_t a, int64_t a_offset, uint32_t b, int64_t b_offset, int32_t count, int32_t log2_size) {
  if (count < 0) return kLeafRefused;
  const auto start = [](uint32_t base, int64_t offset) {
    return reinterpret_cast<const uint8_t*>(static_cast<uintptr_t>(base + offset));
  };
  const size_t size = static_cast<size_t>(count) << log2_size;
  const size_t same = common_prefix(start(a, a_offset), start(b, b_offset), size);
  return same == size ? -1 : static_cast<int32_t>(same >> log2_size);
}

int32_t has_negative_byte(uint32_t bytes, int32_t index, int32_t count) {
  const uint8_t* next = run_of<uint8_t>(bytes, index, count);
  if (next == nullptr) return kLeafRefused;
  uint64_t all = 0;
  for (; count >= 8; count -= 8, next += 8) all |= word_at(next);
  for (; count > 0; --count) all |= *next++;
  return (all & kEveryByteSign) != 0 ? 1 : 0;
}

int32_t are_bytes_equal(uint32_t a, uint32_t b) {
  const auto size = static_cast<size_t>(array_at(a)->length);
  if (array_at(a)->length != array_at(b)->length) return 0;
  return common_prefix(array_at(a)->data<uint8_t>(), array_at(b)->data<uint8_t>(), size) == size ? 1 : 0;
}

int32_t compare_latin1(uint32_t a, uint32_t b) {
  const uint8_t* first = array_at(a)->data<uint8_t>();
  const uint8_t* second = array_at(b)->data<uint8_t>();
  const auto size = static_cast<size_t>(std::min(array_at(a)->length, array_at(b)->length));
  const size_t same = common_prefix(first, second, size);
  return same < size ? first[same] - second[same] : array_at(a)->length - array_at(b)->length;
}

int32_t hash_latin1(uint32_t text) {
  constexpr uint32_t kBase = 31;
  const uint8_t* next = array_at(text)->data<uint8_t>();
  int32_t count = array_at(text)->length;
  uint32_t hash = 0;
  // Eight characters at a time: neighbours are combined within one word, twice, as far as the sums fit their lanes.
  constexpr uint32_t kBase4 = kBase * kBase * kBase * kBase;
  constexpr uint64_t kEvenBytes = ~kEveryHighByte;
  constexpr uint64_t kEvenPairs = 0x0000'ffff'0000'ffff;
  for (; count >= 8; count -= 8, next += 8) {
    const uint64_t word = word_at(next);
    const uint64_t pairs = (word & kEvenBytes) * kBase + (word >> 8 & kEvenBytes);
    const uint64_t fours = (pairs & kEvenPairs) * (uint64_t{kBase} * kBase) + (pairs >> 16 & kEvenPairs);
    hash = hash * (kBase4 * kBase4) + (static_cast<uint32_t>(fours) * kBase4 + static_cast<uint32_t>(fours >> 32));
  }
  for (; count > 0; --count) hash = hash * kBase + *next++;
  return static_cast<int32_t>(hash);
}

int32_t find_latin1_char(uint32_t text, int32_t character, int32_t from, int32_t end) {
  if (from >= end) return -1;
  const uint8_t* start = from >= 0 ? run_of<uint8_t>(text, from, end - from) : nullptr;
  if (start == nullptr) return kLeafRefused;
  const auto* found = static_cast<const uint8_t*>(std::memchr(start, character, end - from));
  return found != nullptr ? from + static_cast<int32_t>(found - start) : -1;
}

int32_t find_latin1_text(uint32_t text, int32_t length, uint32_t wanted, int32_t wanted_length, int32_t from) {
  const char* haystack = run_of<char>(text, 0, length);
  const char* needle = run_of<char>(wanted, 0, wanted_length);
  if (haystack == nullptr || needle == nullptr || wanted_length == 0 || from < 0) return kLeafRefused;
  const size_t found = std::string_view(haystack, length).find(std::string_view(needle, wanted_length), from);
  return found != std::string_view::npos ? static_cast<int32_t>(found) : -1;
}

int32_t inflate_latin1(uint32_t source, int32_t source_index, uint32_t target, int32_t target_index, int32_t count) {
  const uint8_t* __restrict from = run_of<uint8_t>(source, source_index, count);
  uint16_t* __restrict to = run_of<uint16_t>(target, target_index, count);
  if (from == nullptr || to == nullptr || source == target) return kLeafRefused;
  if (count < kLanes) {
    std::copy_n(from, count, to);
    return 0;
  }
  all_blocks(count, [&](int32_t i) {
    Latin1Chars narrow;
    std::memcpy(&narrow, from + i, sizeof(narrow));
    const auto wide = __builtin_convertvector(narrow, Utf16Chars);
    std::memcpy(to + i, &wide, sizeof(wide));
    return true;
  });
  return 0;
}

int32_t compress_to_latin1(uint32_t source, int32_t source_index, uint32_t target, int32_t target_index,
                           int32_t count) {
  const uint16_t* from = run_of<uint16_t>(source, source_index, count);
  uint8_t* to = run_of<uint8_t>(target, target_index, count);
  if (from == nullptr || to == nullptr || source == target) return kLeafRefused;
  const auto compress_block = [&](int32_t i) {
    const auto* bytes = reinterpret_cast<const uint8_t*>(from + i);
    if (((word_at(bytes) | word_at(bytes + sizeof(uint64_t))) & kEveryHighByte) != 0) return false;
    Utf16Chars wide;
    std::memcpy(&wide, bytes, sizeof(wide));
    const auto narrow = __builtin_convertvector(wide, Latin1Chars);
    std::memcpy(to + i, &narrow, sizeof(narrow));
    return true;
  };
  // After a failure the callers drop what was written.
  if (count >= kLanes) return all_blocks(count, compress_block) ? count : 0;
  for (int32_t i = 0; i < count; ++i) {
    if (from[i] > UINT8_MAX) return 0;
    to[i] = static_cast<uint8_t>(from[i]);
  }
  return count;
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
