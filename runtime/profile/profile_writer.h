// Writes a profile file record by record, so that the VM can save its own data without making a `SavedProfile`.
#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "runtime/profile/saved_profile.h"

namespace hexart {

// docs/profiles.md specifies the format.
namespace profile_format {

constexpr std::string_view kMagic{"hexprof\0", 8};
constexpr uint32_t kVersion = 1;

enum class Section : uint32_t {
  names = 1,
  classes,
  methods,
  failures,
  inline_caches,
  extended_classes,
  defined_classes,
  defined_dex_files
};

uint64_t checksum(std::span<const uint8_t> bytes);

}  // namespace profile_format

class ProfileWriter {
 public:
  enum class Name : uint32_t {};

  struct MethodHead {
    Name holder, name, descriptor;
    uint32_t usage, code_hash, invocations, back_edges;
  };

  struct Receiver {
    Name name;
    uint32_t count;
  };

  // The number is only a hint.
  explicit ProfileWriter(size_t methods);

  // Text at one address is stored once.
  Name name(std::string_view text);

  void add_class(Name name) { classes_.put(name); }
  void add_extended_class(Name name) { extended_classes_.put(name); }
  void add_defined_class(const DefinedClass& defined);
  void add_defined_dex_file(const DefinedDexFile& file);

  // What is added between these two belongs to the method. Sites come in the order of their pcs.
  void begin_method(const MethodHead& head);
  void end_method();

  void add_site(uint32_t pc, SiteKind kind, std::span<const uint32_t> counts, std::span<const Receiver> receivers) {
    methods_.put((pc + 1 - next_pc_) << 2 | static_cast<uint32_t>(kind));
    next_pc_ = pc + 1;
    if (kind == SiteKind::switch_cases) methods_.put(counts.size());
    for (const uint32_t count : counts) methods_.put(count);
    if (kind != SiteKind::types) return;
    methods_.put(receivers.size());
    for (const Receiver& receiver : receivers) methods_.put(receiver.name, receiver.count);
  }
  void add_failure(uint32_t pc, Speculation speculation);
  void add_inline_cache(const InlineCache& cache);

  std::vector<uint8_t> finish() const;

 private:
  class Buffer {
   public:
    void reserve(size_t bytes) {
      if (static_cast<size_t>(end_ - next_) < bytes) grow(bytes);
    }
    // Each as a ULEB128.
    template <typename... Numbers>
    void put(Numbers... numbers) {
      reserve(kMaxNumberBytes * sizeof...(numbers));
      uint8_t* next = next_;
      ((next = encode(next, static_cast<uint32_t>(numbers))), ...);
      next_ = next;
    }
    void put_bytes(const void* bytes, size_t size);
    std::span<const uint8_t> bytes() const { return {storage_.get(), next_}; }

   private:
    static constexpr size_t kMaxNumberBytes = 5;

    static uint8_t* encode(uint8_t* out, uint32_t number) {
      for (; number >= 0x80; number >>= 7) *out++ = static_cast<uint8_t>(number | 0x80);
      *out = static_cast<uint8_t>(number);
      return out + 1;
    }
    void grow(size_t bytes);

    std::unique_ptr<uint8_t[]> storage_;
    uint8_t* next_ = nullptr;
    uint8_t* end_ = nullptr;
  };

  boost::unordered_flat_map<const void*, Name> known_names_;
  static void put_indices(Buffer& out, std::span<const uint32_t> sorted);

  Buffer names_, classes_, methods_, failures_, inline_caches_, extended_classes_, defined_classes_, dex_files_;
  uint32_t method_count_ = 0;
  uint32_t next_pc_ = 0;
};

}  // namespace hexart
