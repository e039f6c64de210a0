// The processor's instructions for ciphers, digests and checksums, in one form for x86 and ARM64. Only a function that
// is marked HEXART_CRYPTO may use them, and only if `has_extension` says so.
#pragma once

#include "runtime/code/leaf_arrays.h"

#if defined(__x86_64__) || defined(__i386__)
#include <immintrin.h>
#define HEXART_CRYPTO [[gnu::target("aes,pclmul,sha,sse4.2")]]
#elif defined(__aarch64__)
#include <arm_acle.h>
#include <arm_neon.h>
#define HEXART_CRYPTO [[gnu::target("+crypto+crc")]]
#endif

#ifdef HEXART_CRYPTO
namespace hexart::leaf {

HEXART_CRYPTO inline Bytes16 reversed(Bytes16 x) {
  return __builtin_shufflevector(x, x, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0);
}

HEXART_CRYPTO inline Bytes16 with_ints_swapped(Bytes16 x) {
  return __builtin_shufflevector(x, x, 3, 2, 1, 0, 7, 6, 5, 4, 11, 10, 9, 8, 15, 14, 13, 12);
}

// SHA-1 and SHA-256 each take four words of their schedule in a step. `next_words` gives those that follow the latest
// sixteen, of which the oldest come first.

#ifdef __aarch64__

HEXART_CRYPTO inline Bytes16 aes_round(bool encrypts, bool is_last, Bytes16 block, Bytes16 key) {
  block = encrypts ? vaeseq_u8(block, Bytes16{}) : vaesdq_u8(block, Bytes16{});
  if (!is_last) block = encrypts ? vaesmcq_u8(block) : vaesimcq_u8(block);
  return block ^ key;
}

template <int kHalfOfA, int kHalfOfB>
HEXART_CRYPTO Longs2 multiply_carryless(Longs2 a, Longs2 b) {
  return as<Longs2>(vmull_p64(a[kHalfOfA], b[kHalfOfB]));
}

HEXART_CRYPTO inline uint32_t add_to_crc32c(uint32_t crc, uint8_t byte) { return __crc32cb(crc, byte); }
HEXART_CRYPTO inline uint32_t add_to_crc32c(uint32_t crc, uint64_t word) { return __crc32cd(crc, word); }

class Sha1 {
 public:
  static constexpr int kSteps = 20;

  explicit Sha1(const uint32_t* state) : abcd_(load<Ints4>(state)), e_(state[4]) {}

  HEXART_CRYPTO static Ints4 first_words(Bytes16 bytes) { return as<Ints4>(with_ints_swapped(bytes)); }
  HEXART_CRYPTO static Ints4 next_words(Ints4 a, Ints4 b, Ints4 c, Ints4 d) {
    return vsha1su1q_u32(vsha1su0q_u32(a, b, c), d);
  }

  HEXART_CRYPTO void step(int number, Ints4 words) {
    constexpr uint32_t kConstants[] = {0x5a827999, 0x6ed9eba1, 0x8f1bbcdc, 0xca62c1d6};
    const int stage = number / 5;
    const uint32_t e = e_;
    words += kConstants[stage];
    e_ = vsha1h_u32(abcd_[0]);
    abcd_ = stage == 0   ? vsha1cq_u32(abcd_, e, words)
            : stage == 2 ? vsha1mq_u32(abcd_, e, words)
                         : vsha1pq_u32(abcd_, e, words);
  }

  void add_to(uint32_t* state) const {
    store(state, load<Ints4>(state) + abcd_);
    state[4] += e_;
  }

 private:
  Ints4 abcd_;
  uint32_t e_;
};

class Sha256 {
 public:
  static constexpr int kSteps = 16;

  Sha256(const uint32_t* state, const uint32_t* constants)
      : abcd_(load<Ints4>(state)), efgh_(load<Ints4>(state + 4)), constants_(constants) {}

  HEXART_CRYPTO static Ints4 first_words(Bytes16 bytes) { return as<Ints4>(with_ints_swapped(bytes)); }
  HEXART_CRYPTO static Ints4 next_words(Ints4 a, Ints4 b, Ints4 c, Ints4 d) {
    return vsha256su1q_u32(vsha256su0q_u32(a, b), c, d);
  }

  HEXART_CRYPTO void step(int number, Ints4 words) {
    words += load<Ints4>(constants_ + ptrdiff_t{4} * number);
    const Ints4 abcd = abcd_;
    abcd_ = vsha256hq_u32(abcd, efgh_, words);
    efgh_ = vsha256h2q_u32(efgh_, abcd, words);
  }

  void add_to(uint32_t* state) const {
    store(state, load<Ints4>(state) + abcd_);
    store(state + 4, load<Ints4>(state + 4) + efgh_);
  }

 private:
  Ints4 abcd_;
  Ints4 efgh_;
  const uint32_t* constants_;
};

#else

template <typename Vector>
__m128i xmm(Vector value) {
  return as<__m128i>(value);
}

HEXART_CRYPTO inline Bytes16 aes_round(bool encrypts, bool is_last, Bytes16 block, Bytes16 key) {
  const __m128i x = xmm(block);
  if (encrypts) return as<Bytes16>(is_last ? _mm_aesenclast_si128(x, xmm(key)) : _mm_aesenc_si128(x, xmm(key)));
  return as<Bytes16>(is_last ? _mm_aesdeclast_si128(x, xmm(key)) : _mm_aesdec_si128(x, xmm(key)));
}

template <int kHalfOfA, int kHalfOfB>
HEXART_CRYPTO Longs2 multiply_carryless(Longs2 a, Longs2 b) {
  return as<Longs2>(_mm_clmulepi64_si128(xmm(a), xmm(b), kHalfOfA | kHalfOfB << 4));
}

HEXART_CRYPTO inline uint32_t add_to_crc32c(uint32_t crc, uint8_t byte) { return _mm_crc32_u8(crc, byte); }
HEXART_CRYPTO inline uint32_t add_to_crc32c(uint32_t crc, uint64_t word) {
#ifdef __x86_64__
  return static_cast<uint32_t>(_mm_crc32_u64(crc, word));
#else
  return _mm_crc32_u32(_mm_crc32_u32(crc, static_cast<uint32_t>(word)), static_cast<uint32_t>(word >> 32));
#endif
}

// The first word of each four is in the highest lane.
class Sha1 {
 public:
  static constexpr int kSteps = 20;

  explicit Sha1(const uint32_t* state) : abcd_(flipped(load<Ints4>(state))), before_{0, 0, 0, state[4]} {}

  HEXART_CRYPTO static Ints4 first_words(Bytes16 bytes) { return as<Ints4>(reversed(bytes)); }
  HEXART_CRYPTO static Ints4 next_words(Ints4 a, Ints4 b, Ints4 c, Ints4 d) {
    return as<Ints4>(_mm_sha1msg2_epu32(_mm_sha1msg1_epu32(xmm(a), xmm(b)) ^ xmm(c), xmm(d)));
  }

  HEXART_CRYPTO void step(int number, Ints4 words) {
    const __m128i with_e = xmm(number == 0 ? before_ + words : plus_e(words));
    const __m128i abcd = xmm(before_ = abcd_);
    abcd_ = as<Ints4>(number < 5    ? _mm_sha1rnds4_epu32(abcd, with_e, 0)
                      : number < 10 ? _mm_sha1rnds4_epu32(abcd, with_e, 1)
                      : number < 15 ? _mm_sha1rnds4_epu32(abcd, with_e, 2)
                                    : _mm_sha1rnds4_epu32(abcd, with_e, 3));
  }

  HEXART_CRYPTO void add_to(uint32_t* state) const {
    store(state, load<Ints4>(state) + flipped(abcd_));
    state[4] += plus_e(Ints4{})[3];
  }

 private:
  static Ints4 flipped(Ints4 x) { return __builtin_shufflevector(x, x, 3, 2, 1, 0); }
  HEXART_CRYPTO Ints4 plus_e(Ints4 words) const { return as<Ints4>(_mm_sha1nexte_epu32(xmm(before_), xmm(words))); }

  Ints4 abcd_;
  Ints4 before_;  // At first e; then abcd as it was a step ago, from which e follows.
};

class Sha256 {
 public:
  static constexpr int kSteps = 16;

  Sha256(const uint32_t* state, const uint32_t* constants)
      : feba_(__builtin_shufflevector(load<Ints4>(state), load<Ints4>(state + 4), 5, 4, 1, 0)),
        hgdc_(__builtin_shufflevector(load<Ints4>(state), load<Ints4>(state + 4), 7, 6, 3, 2)),
        constants_(constants) {}

  HEXART_CRYPTO static Ints4 first_words(Bytes16 bytes) { return as<Ints4>(with_ints_swapped(bytes)); }
  HEXART_CRYPTO static Ints4 next_words(Ints4 a, Ints4 b, Ints4 c, Ints4 d) {
    const Ints4 sum = as<Ints4>(_mm_sha256msg1_epu32(xmm(a), xmm(b))) + __builtin_shufflevector(c, d, 1, 2, 3, 4);
    return as<Ints4>(_mm_sha256msg2_epu32(xmm(sum), xmm(d)));
  }

  HEXART_CRYPTO void step(int number, Ints4 words) {
    words += load<Ints4>(constants_ + ptrdiff_t{4} * number);
    hgdc_ = as<Ints4>(_mm_sha256rnds2_epu32(xmm(hgdc_), xmm(feba_), xmm(words)));
    words = __builtin_shufflevector(words, words, 2, 3, 0, 1);
    feba_ = as<Ints4>(_mm_sha256rnds2_epu32(xmm(feba_), xmm(hgdc_), xmm(words)));
  }

  void add_to(uint32_t* state) const {
    store(state, load<Ints4>(state) + __builtin_shufflevector(feba_, hgdc_, 3, 2, 7, 6));
    store(state + 4, load<Ints4>(state + 4) + __builtin_shufflevector(feba_, hgdc_, 1, 0, 5, 4));
  }

 private:
  Ints4 feba_;
  Ints4 hgdc_;
  const uint32_t* constants_;
};

#endif

}  // namespace hexart::leaf
#endif
