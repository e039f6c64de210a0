#include "runtime/profile/profile_writer.h"

#include <xxhash.h>

#include <algorithm>
#include <iterator>
#include <utility>

namespace hexart {
namespace {

// Generous, since room that is never touched costs nothing.
constexpr size_t kBytesPerMethod = 128;

}  // namespace

uint64_t profile_format::checksum(std::span<const uint8_t> bytes) { return XXH3_64bits(bytes.data(), bytes.size()); }

void ProfileWriter::Buffer::grow(size_t bytes) {
  const std::span<const uint8_t> used = this->bytes();
  const size_t capacity = 2 * used.size() + bytes;
  auto storage = std::make_unique_for_overwrite<uint8_t[]>(capacity);
  next_ = std::copy(used.begin(), used.end(), storage.get());
  end_ = storage.get() + capacity;
  storage_ = std::move(storage);
}

void ProfileWriter::Buffer::put_bytes(const void* bytes, size_t size) {
  reserve(size);
  next_ = std::copy_n(static_cast<const uint8_t*>(bytes), size, next_);
}

ProfileWriter::ProfileWriter(size_t methods) {
  known_names_.reserve(methods);
  names_.reserve(methods * kBytesPerMethod);
  methods_.reserve(methods * kBytesPerMethod);
}

ProfileWriter::Name ProfileWriter::name(std::string_view text) {
  const auto [entry, is_new] = known_names_.try_emplace(text.data(), static_cast<Name>(known_names_.size()));
  if (is_new) {
    names_.put(text.size());
    names_.put_bytes(text.data(), text.size());
  }
  return entry->second;
}

void ProfileWriter::add_defined_class(const DefinedClass& defined) {
  Buffer& out = defined_classes_;
  out.put(defined.name.size());
  out.put_bytes(defined.name.data(), defined.name.size());
  out.put(defined.hash, defined.run, defined.is_confirmed);
  put_indices(out, defined.resolved);
  put_indices(out, defined.call_sites);
  out.put(defined.bytes.size());
  out.put_bytes(defined.bytes.data(), defined.bytes.size());
}

void ProfileWriter::add_defined_dex_file(const DefinedDexFile& file) {
  dex_files_.put(file.hash, file.header_offset);
  put_indices(dex_files_, file.resolved);
  dex_files_.put(file.bytes.size());
  dex_files_.put_bytes(file.bytes.data(), file.bytes.size());
}

void ProfileWriter::put_indices(Buffer& out, std::span<const uint32_t> sorted) {
  out.put(sorted.size());
  uint32_t previous = 0;
  for (const uint32_t index : sorted) out.put(index - std::exchange(previous, index));
}

void ProfileWriter::begin_method(const MethodHead& head) {
  methods_.put(head.holder, head.name, head.descriptor, head.usage, head.code_hash, head.invocations, head.back_edges);
  next_pc_ = 0;
}

void ProfileWriter::end_method() {
  methods_.put(0);
  ++method_count_;
}

void ProfileWriter::add_failure(uint32_t pc, Speculation speculation) {
  failures_.put(method_count_, pc, name(name_of(speculation)));
}

void ProfileWriter::add_inline_cache(const InlineCache& cache) {
  inline_caches_.put(method_count_, name(cache.declared_type), cache.has_others, cache.receivers.size());
  for (const std::string_view receiver : cache.receivers) inline_caches_.put(name(receiver));
}

std::vector<uint8_t> ProfileWriter::finish() const {
  using namespace profile_format;
  const std::pair<Section, const Buffer&> sections[] = {{Section::names, names_},
                                                        {Section::classes, classes_},
                                                        {Section::methods, methods_},
                                                        {Section::failures, failures_},
                                                        {Section::inline_caches, inline_caches_},
                                                        {Section::extended_classes, extended_classes_},
                                                        {Section::defined_classes, defined_classes_},
                                                        {Section::defined_dex_files, dex_files_}};
  size_t size = kMagic.size() + sizeof kVersion + sizeof(uint64_t);
  for (const auto& [section, buffer] : sections) size += 2 * sizeof(uint32_t) + buffer.bytes().size();

  std::vector<uint8_t> file;
  file.reserve(size);
  const auto append = [&](auto number) {
    const auto* bytes = reinterpret_cast<const uint8_t*>(&number);
    std::copy_n(bytes, sizeof number, std::back_inserter(file));
  };
  std::copy(kMagic.begin(), kMagic.end(), std::back_inserter(file));
  append(kVersion);
  for (const auto& [section, buffer] : sections) {
    append(section);
    append(static_cast<uint32_t>(buffer.bytes().size()));
    file.insert(file.end(), buffer.bytes().begin(), buffer.bytes().end());
  }
  append(checksum(file));
  return file;
}

}  // namespace hexart
