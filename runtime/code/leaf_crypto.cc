// The leaf functions that need instructions which not every processor has: AES, GHASH, SHA, CRC-32C and Base64.
#include <algorithm>
#include <array>

#include "runtime/code/crypto_instructions.h"
#include "runtime/code/leaf_functions.h"

#ifdef __aarch64__
#include <sys/auxv.h>
#elif defined(HEXART_CRYPTO)
#include <cpuid.h>
#endif

namespace hexart::leaf {

#ifdef HEXART_CRYPTO
namespace {

Extension best_extension() {
#ifdef __aarch64__
  const auto has_all = [](unsigned long bits) { return (getauxval(AT_HWCAP) & bits) == bits; };
  if (!has_all(HWCAP_AES | HWCAP_PMULL | HWCAP_CRC32)) return Extension::none;
  return has_all(HWCAP_SHA1 | HWCAP_SHA2) ? Extension::digests : Extension::ciphers;
#else
  constexpr unsigned kForCiphers = bit_AES | bit_PCLMUL | bit_SSE4_2;
  unsigned eax = 0, ebx = 0, ecx = 0, edx = 0;
  if (__get_cpuid(1, &eax, &ebx, &ecx, &edx) == 0 || (ecx & kForCiphers) != kForCiphers) return Extension::none;
  const bool has_sha = __get_cpuid_count(7, 0, &eax, &ebx, &ecx, &edx) != 0 && (ebx & bit_SHA) != 0;
  return has_sha ? Extension::digests : Extension::ciphers;
#endif
}

constexpr int32_t kBlock = sizeof(Bytes16);

// AES.

// Enough independent blocks to hide the latency of a round.
constexpr size_t kBlocksAtOnce = 8;

template <size_t kCount>
using Blocks = std::array<Bytes16, kCount>;

// The input and output of a cipher, with AESCrypt's expanded key.
struct CipherRun {
  CipherRun(uint32_t key, uint32_t source, int32_t source_index, int32_t count, uint32_t target, int32_t target_index)
      : from(run_of<uint8_t>(source, source_index, count)),
        to(run_of<uint8_t>(target, target_index, count)),
        left(count),
        keys(key != 0 ? array_at(key)->data<uint8_t>() : nullptr),
        rounds(key != 0 ? array_at(key)->length / 4 - 1 : 0) {}

  bool is_possible() const {
    return from != nullptr && to != nullptr && rounds > 0 && has_extension(Extension::ciphers);
  }
  bool has_whole_blocks() const { return is_possible() && left % kBlock == 0; }
  bool has(size_t blocks) const { return left >= blocks * kBlock; }

  template <size_t kCount>
  Blocks<kCount> peek() const {
    return load<Blocks<kCount>>(from);
  }

  template <typename Output>
  void put(const Output& output) {
    store(to, output);
    from += sizeof(output), to += sizeof(output), left -= sizeof(output);
  }

  HEXART_CRYPTO Bytes16 key(ptrdiff_t number) const { return with_ints_swapped(load<Bytes16>(keys + number * kBlock)); }

  // For decryption, the last round's key is stored first.
  template <bool kEncrypts, size_t kCount>
  HEXART_CRYPTO [[gnu::always_inline]] Blocks<kCount> transform(Blocks<kCount> blocks) const {
    constexpr int32_t kFirst = kEncrypts ? 0 : 1;
    const Bytes16 first = key(kFirst);
#pragma GCC unroll 8
    for (size_t i = 0; i < kCount; ++i) blocks[i] ^= first;
    for (int32_t round = 1; round < rounds; ++round) {
      const Bytes16 middle = key(kFirst + round);
#pragma GCC unroll 8
      for (size_t i = 0; i < kCount; ++i) blocks[i] = aes_round(kEncrypts, false, blocks[i], middle);
    }
    const Bytes16 last = key(kEncrypts ? rounds : 0);
#pragma GCC unroll 8
    for (size_t i = 0; i < kCount; ++i) blocks[i] = aes_round(kEncrypts, true, blocks[i], last);
    return blocks;
  }

  const uint8_t* from;
  uint8_t* to;
  size_t left;
  const uint8_t* keys;
  int32_t rounds;
};

template <bool kEncrypts>
HEXART_CRYPTO void transform_blocks(CipherRun run) {
  while (run.has(kBlocksAtOnce)) run.put(run.transform<kEncrypts>(run.peek<kBlocksAtOnce>()));
  while (run.has(1)) run.put(run.transform<kEncrypts>(run.peek<1>()));
}

HEXART_CRYPTO void encrypt_chain(CipherRun run, uint8_t* link) {
  auto previous = load<Bytes16>(link);
  while (run.has(1)) run.put(previous = run.transform<true, 1>({run.peek<1>()[0] ^ previous})[0]);
  store(link, previous);
}

template <size_t kCount>
HEXART_CRYPTO void decrypt_chain(CipherRun& run, uint8_t* link) {
  while (run.has(kCount)) {
    Blocks<kCount> blocks = run.transform<false>(run.peek<kCount>());
    blocks[0] ^= load<Bytes16>(link);
#pragma GCC unroll 8
    for (size_t i = 1; i < kCount; ++i) blocks[i] ^= load<Bytes16>(run.from + (i - 1) * kBlock);
    store(link, load<Bytes16>(run.from + (kCount - 1) * kBlock));
    run.put(blocks);
  }
}

// The counter is a big-endian number of 128 bits.
template <size_t kCount>
HEXART_CRYPTO [[gnu::always_inline]] inline Blocks<kCount> next_pads(const CipherRun& run, uint8_t* counter) {
  auto number = as<Longs2>(reversed(load<Bytes16>(counter)));
  const uint64_t until_carry = ~number[0];
  Blocks<kCount> blocks;
#pragma GCC unroll 8
  for (size_t i = 0; i < kCount; ++i) {
    blocks[i] = reversed(as<Bytes16>(number));
    number += Longs2{1, 0};
    if (i == until_carry) [[unlikely]]
      number += Longs2{0, 1};
  }
  store(counter, reversed(as<Bytes16>(number)));
  return run.transform<true>(blocks);
}

template <size_t kCount>
HEXART_CRYPTO void apply_whole_pads(CipherRun& run, uint8_t* counter) {
  while (run.has(kCount)) {
    Blocks<kCount> blocks = next_pads<kCount>(run, counter);
#pragma GCC unroll 8
    for (size_t i = 0; i < kCount; ++i) blocks[i] ^= load<Bytes16>(run.from + i * kBlock);
    run.put(blocks);
  }
}

HEXART_CRYPTO int32_t apply_counter(CipherRun run, uint8_t* counter, uint8_t* pad, int32_t used) {
  for (;; used = 0) {
    while (run.left != 0 && used < kBlock) run.put(static_cast<uint8_t>(*run.from ^ pad[used++]));
    apply_whole_pads<kBlocksAtOnce>(run, counter);
    apply_whole_pads<1>(run, counter);
    if (run.left == 0) return used;
    store(pad, next_pads<1>(run, counter));
  }
}

// GHASH, in the form of RFC 8452's POLYVAL, whose bits are in the order that the instructions want.

constexpr Longs2 kFieldPolynomial = {1, 0xc200'0000'0000'0000};

Longs2 with_halves_swapped(Longs2 x) { return Longs2{x[1], x[0]}; }

// Products are summed first, and reduced once.
struct ProductSum {
  Longs2 low = {};
  Longs2 middle = {};
  Longs2 high = {};

  HEXART_CRYPTO void add(Longs2 a, Longs2 b) {
    low ^= multiply_carryless<0, 0>(a, b);
    middle ^= multiply_carryless<0, 1>(a, b) ^ multiply_carryless<1, 0>(a, b);
    high ^= multiply_carryless<1, 1>(a, b);
  }

  HEXART_CRYPTO Longs2 reduced() const {
    const Longs2 folded = middle ^ with_halves_swapped(low) ^ multiply_carryless<0, 1>(low, kFieldPolynomial);
    return high ^ with_halves_swapped(folded) ^ multiply_carryless<0, 1>(folded, kFieldPolynomial);
  }
};

// Takes the blocks `kCount` at a time, as long as there are that many.
template <size_t kCount>
HEXART_CRYPTO Longs2 absorb(Longs2 hash, Longs2 key, const uint8_t*& next, const uint8_t* end) {
  if (static_cast<size_t>(end - next) < kCount * kBlock) return hash;
  std::array<Longs2, kCount> powers = {key};
  for (size_t i = 1; i < kCount; ++i) {
    ProductSum power;
    power.add(powers[i / 2], powers[(i - 1) / 2]);
    powers[i] = power.reduced();
  }
  for (; static_cast<size_t>(end - next) >= kCount * kBlock; next += kCount * kBlock) {
    ProductSum sum;
#pragma GCC unroll 8
    for (size_t i = 0; i < kCount; ++i) {
      const auto block = as<Longs2>(reversed(load<Bytes16>(next + (kCount - 1 - i) * kBlock)));
      sum.add(i == kCount - 1 ? block ^ hash : block, powers[i]);
    }
    hash = sum.reduced();
  }
  return hash;
}

// SHA.

constexpr int32_t kShaBlock = 4 * kBlock;

template <typename Sha>
HEXART_CRYPTO void compress(const uint8_t* block, uint32_t* state, auto... constants) {
  Sha sha(state, constants...);
  std::array<Ints4, 4> words;
#pragma GCC unroll 20
  for (int i = 0; i < Sha::kSteps; ++i) {
    words[i % 4] = i < 4 ? Sha::first_words(load<Bytes16>(block + ptrdiff_t{i} * kBlock))
                         : Sha::next_words(words[i % 4], words[(i + 1) % 4], words[(i + 2) % 4], words[(i + 3) % 4]);
    sha.step(i, words[i % 4]);
  }
  sha.add_to(state);
}

// CRC-32C.

// What to multiply a checksum by, so that checksumming the product moves it past so many bytes.
constexpr uint64_t crc32c_shifter(size_t bytes) {
  uint32_t power = 1U << 31;
  for (size_t i = 0; i < 8 * bytes - 33; ++i) power = power >> 1 ^ ((power & 1) != 0 ? 0x82f63b78 : 0);
  return power;
}

// Three parts at a time hide the instruction's latency.
HEXART_CRYPTO uint32_t crc32c(uint32_t crc, const uint8_t* next, size_t size) {
  constexpr size_t kPart = 128;
  constexpr Longs2 kShifters = {crc32c_shifter(2 * kPart), crc32c_shifter(kPart)};
  for (; size >= 3 * kPart; size -= 3 * kPart, next += 3 * kPart) {
    uint32_t second = 0;
    uint32_t third = 0;
    for (size_t i = 0; i < kPart; i += sizeof(uint64_t)) {
      crc = add_to_crc32c(crc, load<uint64_t>(next + i));
      second = add_to_crc32c(second, load<uint64_t>(next + kPart + i));
      third = add_to_crc32c(third, load<uint64_t>(next + 2 * kPart + i));
    }
    const Longs2 both = {crc, second};
    const Longs2 shifted = multiply_carryless<0, 0>(both, kShifters) ^ multiply_carryless<1, 1>(both, kShifters);
    crc = third ^ add_to_crc32c(0, uint64_t{shifted[0]});
  }
  for (; size >= 8; size -= 8, next += 8) crc = add_to_crc32c(crc, load<uint64_t>(next));
  for (; size != 0; --size) crc = add_to_crc32c(crc, *next++);
  return crc;
}

// Base64: twelve bytes are sixteen digits.

constexpr ptrdiff_t kPlainBlock = 12;

struct Alphabet {
  explicit Alphabet(bool is_for_urls) : digit62(is_for_urls ? '-' : '+'), digit63(is_for_urls ? '_' : '/') {}

  uint8_t digit62;
  uint8_t digit63;
};

// The amount, in the lanes where the comparison holds.
template <typename Mask>
Bytes16 where(Mask mask, int amount) {
  return as<Bytes16>(mask) & static_cast<uint8_t>(amount);
}

HEXART_CRYPTO Bytes16 encode_block(Bytes16 plain, Alphabet alphabet) {
  const auto bits = as<Ints4>(__builtin_shufflevector(plain, plain, 2, 1, 0, 0, 5, 4, 3, 3, 8, 7, 6, 6, 11, 10, 9, 9));
  const auto values =
      as<Bytes16>((bits >> 18 & 0x3f) | (bits >> 4 & 0x3f00) | (bits << 10 & 0x3f0000) | (bits << 24 & 0x3f000000));
  return values + 'A' + where(values > 25, 'a' - 'Z' - 1) + where(values > 51, '0' - 'z' - 1) +
         where(values == 62, alphabet.digit62 - '9' - 1) + where(values == 63, alphabet.digit63 - '9' - 2);
}

HEXART_CRYPTO void encode_base64(const uint8_t* from, ptrdiff_t size, uint8_t* to, Alphabet alphabet) {
  for (; size >= kBlock; size -= kPlainBlock, from += kPlainBlock, to += kBlock) {
    store(to, encode_block(load<Bytes16>(from), alphabet));
  }
  for (; size > 0; size -= 3, from += 3, to += 4) {
    store(to, as<Ints4>(encode_block(Bytes16{from[0], from[1], from[2]}, alphabet))[0]);
  }
}

// Stops before the first block that has anything but digits. Returns the end of the output.
HEXART_CRYPTO uint8_t* decode_base64(const uint8_t* from, ptrdiff_t size, uint8_t* to, Alphabet alphabet) {
  for (; size >= kBlock; size -= kBlock, from += kBlock, to += kPlainBlock) {
    const auto digits = load<Bytes16>(from);
    // No digit is its own value, so a lane that gets nothing is not a digit.
    const Bytes16 change = where(digits - 'A' < 26, -'A') | where(digits - 'a' < 26, 26 - 'a') |
                           where(digits - '0' < 10, 52 - '0') |
                           where(digits == alphabet.digit62, 62 - alphabet.digit62) |
                           where(digits == alphabet.digit63, 63 - alphabet.digit63);
    if (!is_zero(change == 0)) break;
    const auto pairs = as<Shorts8>(digits + change);
    const auto halves = as<Ints4>((pairs & 0xff) << 6 | pairs >> 8);
    const auto bits = as<Bytes16>(halves << 12 | halves >> 16);
    const Bytes16 plain = __builtin_shufflevector(bits, bits, 2, 1, 0, 6, 5, 4, 10, 9, 8, 14, 13, 12, 0, 0, 0, 0);
    store(to, as<Longs2>(plain)[0]);
    store(to + sizeof(uint64_t), as<Ints4>(plain)[2]);
  }
  return to;
}

}  // namespace

bool has_extension(Extension extension) {
  static const Extension best = best_extension();
  return extension <= best;
}

int32_t aes_transform(uint32_t source, int32_t source_index, int32_t count, uint32_t target, int32_t target_index,
                      uint32_t key, uint32_t encrypts) {
  const CipherRun run(key, source, source_index, count, target, target_index);
  if (!run.has_whole_blocks()) return kLeafRefused;
  encrypts != 0 ? transform_blocks<true>(run) : transform_blocks<false>(run);
  return count;
}

int32_t aes_chain(uint32_t source, int32_t source_index, int32_t count, uint32_t target, int32_t target_index,
                  uint32_t key, uint32_t encrypts, uint32_t previous) {
  CipherRun run(key, source, source_index, count, target, target_index);
  uint8_t* link = run_of<uint8_t>(previous, 0, kBlock);
  if (!run.has_whole_blocks() || link == nullptr) return kLeafRefused;
  if (encrypts != 0) {
    encrypt_chain(run, link);
  } else {
    decrypt_chain<kBlocksAtOnce>(run, link);
    decrypt_chain<1>(run, link);
  }
  return count;
}

int32_t aes_count(uint32_t source, int32_t source_index, int32_t count, uint32_t target, int32_t target_index,
                  uint32_t key, uint32_t counter, uint32_t pad, int32_t used) {
  const CipherRun run(key, source, source_index, count, target, target_index);
  uint8_t* counter_bytes = run_of<uint8_t>(counter, 0, kBlock);
  uint8_t* pad_bytes = run_of<uint8_t>(pad, 0, kBlock);
  if (!run.is_possible() || counter_bytes == nullptr || pad_bytes == nullptr || used < 0) return kLeafRefused;
  return apply_counter(run, counter_bytes, pad_bytes, used);
}

int32_t ghash_blocks(uint32_t data, int32_t index, int32_t blocks, uint32_t state, uint32_t subkey) {
  const uint8_t* next =
      blocks >= 0 && blocks <= INT32_MAX / kBlock ? run_of<uint8_t>(data, index, blocks * kBlock) : nullptr;
  uint64_t* sum = run_of<uint64_t>(state, 0, 2);
  const uint64_t* h = run_of<uint64_t>(subkey, 0, 2);
  if (next == nullptr || sum == nullptr || h == nullptr || !has_extension(Extension::ciphers)) return kLeafRefused;
  const uint8_t* end = next + ptrdiff_t{blocks} * kBlock;
  const Longs2 key = Longs2{h[1] << 1, h[0] << 1 | h[1] >> 63} ^ (kFieldPolynomial & -(h[0] >> 63));
  const Longs2 hash = absorb<kBlocksAtOnce>(with_halves_swapped(load<Longs2>(sum)), key, next, end);
  store(sum, with_halves_swapped(absorb<1>(hash, key, next, end)));
  return 0;
}

int32_t sha1_block(uint32_t data, int32_t index, uint32_t state) {
  const uint8_t* block = run_of<uint8_t>(data, index, kShaBlock);
  uint32_t* words = run_of<uint32_t>(state, 0, 5);
  if (block == nullptr || words == nullptr || !has_extension(Extension::digests)) return kLeafRefused;
  compress<Sha1>(block, words);
  return 0;
}

int32_t sha256_block(uint32_t data, int32_t index, uint32_t state, uint32_t constants) {
  const uint8_t* block = run_of<uint8_t>(data, index, kShaBlock);
  uint32_t* words = run_of<uint32_t>(state, 0, 8);
  const uint32_t* table = run_of<uint32_t>(constants, 0, 4 * Sha256::kSteps);
  if (block == nullptr || words == nullptr || table == nullptr || !has_extension(Extension::digests)) {
    return kLeafRefused;
  }
  compress<Sha256>(block, words, table);
  return 0;
}

int64_t update_crc32c(uint32_t crc, uint32_t base, int64_t offset, int32_t count) {
  if (count < 0 || !has_extension(Extension::ciphers)) return kLeafRefused;
  return crc32c(crc, place_at(base, offset), count);
}

int32_t base64_encode(uint32_t source, int32_t begin, int32_t end, uint32_t target, int32_t target_index,
                      uint32_t is_for_urls) {
  if (begin < 0 || end < begin || (end - begin) % 3 != 0 || (end - begin) / 3 > INT32_MAX / 4) return kLeafRefused;
  const uint8_t* from = run_of<uint8_t>(source, begin, end - begin);
  uint8_t* to = run_of<uint8_t>(target, target_index, (end - begin) / 3 * 4);
  if (from == nullptr || to == nullptr || source == target || !has_extension(Extension::ciphers)) return kLeafRefused;
  encode_base64(from, end - begin, to, Alphabet(is_for_urls != 0));
  return 0;
}

int32_t base64_decode(uint32_t source, int32_t begin, int32_t end, uint32_t target, int32_t target_index,
                      uint32_t is_for_urls) {
  const uint8_t* from = begin >= 0 && end >= begin ? run_of<uint8_t>(source, begin, end - begin) : nullptr;
  uint8_t* to = run_of<uint8_t>(target, target_index, 0);
  if (from == nullptr || to == nullptr || !has_extension(Extension::ciphers)) return kLeafRefused;
  const ptrdiff_t blocks =
      std::min<ptrdiff_t>((end - begin) / kBlock, (array_at(target)->length - target_index) / kPlainBlock);
  return static_cast<int32_t>(decode_base64(from, blocks * kBlock, to, Alphabet(is_for_urls != 0)) - to);
}

#else

bool has_extension(Extension extension) { return extension == Extension::none; }

int32_t aes_transform(uint32_t, int32_t, int32_t, uint32_t, int32_t, uint32_t, uint32_t) { return kLeafRefused; }
int32_t aes_chain(uint32_t, int32_t, int32_t, uint32_t, int32_t, uint32_t, uint32_t, uint32_t) { return kLeafRefused; }
int32_t aes_count(uint32_t, int32_t, int32_t, uint32_t, int32_t, uint32_t, uint32_t, uint32_t, int32_t) {
  return kLeafRefused;
}
int32_t ghash_blocks(uint32_t, int32_t, int32_t, uint32_t, uint32_t) { return kLeafRefused; }
int32_t sha1_block(uint32_t, int32_t, uint32_t) { return kLeafRefused; }
int32_t sha256_block(uint32_t, int32_t, uint32_t, uint32_t) { return kLeafRefused; }
int64_t update_crc32c(uint32_t, uint32_t, int64_t, int32_t) { return kLeafRefused; }
int32_t base64_encode(uint32_t, int32_t, int32_t, uint32_t, int32_t, uint32_t) { return kLeafRefused; }
int32_t base64_decode(uint32_t, int32_t, int32_t, uint32_t, int32_t, uint32_t) { return kLeafRefused; }

#endif

}  // namespace hexart::leaf
