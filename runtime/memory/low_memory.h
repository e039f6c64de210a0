// Address space that a 32-bit pointer can reach.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <mutex>
#include <new>
#include <optional>
#include <utility>
#include <vector>

#include "runtime/ptr.h"

namespace hexart {

struct AddressRange {
  uint32_t begin = 0;
  uint32_t end = 0;

  uint32_t size() const { return end - begin; }
  bool contains(uint32_t address) const { return address - begin < end - begin; }
};

constexpr uint32_t kMetadataLimit = 0x8000'0000;
// Short of 4 GiB, so that adding a small object's size to an address cannot wrap.
constexpr uint32_t kHeapLimit = 0xfff0'0000;

// Reserves readable, writable and zeroed address space that ends at or below `limit`. Takes the lowest gap that holds
// `wanted` bytes, else the largest gap. The range is empty if that gap is smaller than `least`.
AddressRange reserve_low_memory(uint32_t wanted, uint32_t least, uint32_t limit);

// False if any of the range is taken.
bool map_zeroed_at(AddressRange range);

// Reserves the metadata space and the card table. Call it before the code cache and the heap take theirs.
bool initialize_low_memory();

// The bytes in use, and how many may be before no more classes can be defined.
std::pair<uint64_t, uint64_t> metadata_usage();

// Zeroed, and aligned to 16 bytes. Thread-safe. Ends the process with a message if the metadata space is used up.
void* allocate_metadata(size_t bytes);
// Under -Xgc:stress the memory is overwritten.
void free_metadata(const void* memory, size_t bytes);
// Gives back the pages that hold nothing.
void release_free_metadata();

// What freed memory is filled with. As a pointer it lies beyond `kHeapLimit`, where nothing is mapped.
constexpr uint32_t kPoison = 0xffff'dea0;

enum class Region : uint8_t;

// Zeroed memory below 2 GiB that is freed all at once. Thread-safe.
class Arena {
 public:
  Arena() = default;
  // For data that an image holds. While one is being built, it goes to that region.
  explicit Arena(Region region);
  Arena(const Arena&) = delete;
  Arena& operator=(const Arena&) = delete;
  ~Arena();

  bool fills_image() const { return region_.has_value(); }
  // From now on the arena adds its size to `total`, until it ends. No other thread knows it yet.
  void count_in(std::atomic<size_t>& total);
  // While no thread allocates.
  const std::vector<AddressRange>& chunks() const { return chunks_; }

  // Ends the process with a message if the metadata space is used up.
  void* allocate(size_t bytes, size_t alignment = 8);

  // The object's destructor never runs.
  template <typename T, typename... Args>
  T* make(Args&&... args) {
    return new (allocate(sizeof(T), alignof(T))) T{std::forward<Args>(args)...};
  }

  template <typename T>
  Slice<T> make_slice(size_t count) {
    return {static_cast<T*>(allocate(count * sizeof(T), alignof(T))), static_cast<uint32_t>(count)};
  }

 private:
  std::optional<Region> region_;
  std::mutex mutex_;
  AddressRange free_;
  std::vector<AddressRange> chunks_;
  std::atomic<size_t>* total_ = nullptr;
};

}  // namespace hexart
