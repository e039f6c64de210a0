// A dex file's header and id tables.
#pragma once

#include <cstdint>
#include <mutex>
#include <string>
#include <unordered_map>
#include <vector>

#include "libdexfile/archive/byte_reader.h"
#include "libdexfile/dex/dex_file.h"
#include "libdexfile/dex/dex_format.h"

namespace hexart::dex {

// Once open, the tables are known to be in bounds and to refer to each other correctly. Data that they do not refer to
// is read through `reader_at`, which cannot leave the file.
class DexTables final : public DexFile {
 public:
  // `bytes` is 4-byte aligned. In a container it holds several files, and offsets count from its start.
  static Checked<std::unique_ptr<DexTables>> open(Bytes bytes, size_t header_offset, std::string location);
  // For bytes that `open` has accepted before. It reads only the header.
  static Checked<std::unique_ptr<DexTables>> reopen(Bytes bytes, size_t header_offset, std::string location);
  DexTables(Bytes bytes, std::string location) : bytes_(std::move(bytes)), location_(std::move(location)) {}

  // Where the container's next file starts, if there is one.
  std::optional<size_t> next_header() const { return next_header_; }
  ByteReader reader_at(uint32_t offset) const { return ByteReader(bytes_.span(), offset); }
  std::string_view type_descriptor(uint32_t index) const { return string(types_[index]); }
  const MemberId& field_id(uint32_t index) const { return fields_[index]; }
  const MemberId& method_id(uint32_t index) const { return methods_[index]; }
  // Nothing if the list or one of its indices is out of bounds. Offset 0 is the empty list.
  std::optional<std::span<const uint16_t>> type_list(uint32_t offset) const;
  bool is_class_type(uint32_t index) const { return index < types_.size() && type_descriptor(index)[0] == 'L'; }

  const std::string& location() const override { return location_; }
  uint32_t version() const override { return version_; }
  uint32_t checksum() const override { return checksum_; }
  StoredForm stored_form() const override { return {bytes_.span(), header_offset_}; }
  uint32_t class_count() const override { return static_cast<uint32_t>(classes_.size()); }
  std::string_view class_name(uint32_t number) const override { return type(classes_[number].type).name; }
  std::optional<uint32_t> find_class(std::string_view name) const override;
  Checked<std::unique_ptr<ClassDefinition>> define_class(uint32_t number) const override;

  uint32_t bound(IndexKind kind) const override;
  std::string_view string(uint32_t index) const override;
  TypeRef type(uint32_t index) const override;
  FieldRef field(uint32_t index) const override;
  MethodRef method(uint32_t index) const override;
  std::string_view proto(uint32_t index) const override;
  MethodHandleRef method_handle(uint32_t index) const override;
  BootstrapCall call_site(uint32_t index) const override { return *read_call_site(index); }
  BootstrapCall dynamic(uint32_t index) const override;

 private:
  class Checker;

  std::optional<BootstrapCall> read_call_site(uint32_t index) const;

  const Bytes bytes_;
  const std::string location_;
  uint32_t header_offset_ = 0;
  uint32_t version_ = 0;
  uint32_t checksum_ = 0;
  std::optional<size_t> next_header_;

  std::span<const uint32_t> strings_, types_, call_sites_;
  std::span<const ProtoId> protos_;
  std::span<const MemberId> fields_, methods_;
  std::span<const MethodHandleItem> method_handles_;
  std::span<const ClassDef> classes_;

  mutable std::once_flag classes_indexed_;
  mutable std::unordered_map<std::string_view, uint32_t> class_numbers_;

  mutable std::mutex descriptors_mutex_;
  mutable std::vector<std::unique_ptr<const std::string>> descriptors_;  // By proto; spelled out on demand.
};

}  // namespace hexart::dex
