// The second word of an object's header, which compiled code reads and updates inline.
//
//   owner:20 depth:10 00   thin: held `depth` + 1 times by one thread, or all zeros when unlocked
//   hash:31            1   unlocked, with an identity hash
//   address:30        10   inflated: see `MonitorHead`
//
// To lock, compare-and-swap 0 to `ThreadContext::lock_id` with acquire order. From then on only the owner changes the
// word, unless another thread stops it at a safepoint to inflate the lock. So plain stores do the rest, if no safepoint
// parts them from the load before: 0 with release order to unlock, or one `kDepthOne` more or less for a nested lock.
//
// An inflated lock takes a swap between 0 and `lock_id` on `MonitorHead::owner`, both ways. Whatever else happens goes
// to `monitor_enter` or `monitor_exit`.
#pragma once

#include <cstdint>

namespace hexart {

namespace lock_word {

constexpr uint32_t kOffset = 4;
constexpr uint32_t kUnlocked = 0;

constexpr uint32_t kTagMask = 3;
constexpr uint32_t kMonitorTag = 2;

// If `word & kHashBit`, the identity hash is `word >> kHashShift`, shifted without sign. Else call `identity_hash`.
constexpr uint32_t kHashBit = 1;
constexpr uint32_t kHashShift = 1;

constexpr uint32_t kDepthOne = 1U << 2;
constexpr uint32_t kOwnerShift = 12;
constexpr uint32_t kDepthMask = (1U << kOwnerShift) - kDepthOne;
constexpr uint32_t kMaxOwner = (1U << (32 - kOwnerShift)) - 1;

constexpr bool is_thin(uint32_t word) { return (word & kTagMask) == 0; }
constexpr bool is_held_thin(uint32_t word) { return is_thin(word) && word != kUnlocked; }
constexpr bool is_hashed(uint32_t word) { return (word & kHashBit) != 0; }
constexpr bool is_inflated(uint32_t word) { return (word & kTagMask) == kMonitorTag; }
constexpr bool is_thin_lock_of(uint32_t word, uint32_t lock_id) { return (word & ~kDepthMask) == lock_id; }

}  // namespace lock_word

// The start of a monitor, which lies at `word - kMonitorTag`. Monitors are freed only while the world is stopped.
struct MonitorHead {
  uint32_t owner;   // A thin lock word, with its lowest bit set when the unlocking thread must wake another.
  uint32_t hashed;  // The lock word that the object has when idle: zero, or its hash.
};

}  // namespace hexart
