// A class file's constant pool, read in place.
#pragma once

#include <cstdint>
#include <map>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "libdexfile/archive/byte_reader.h"
#include "libdexfile/base/result.h"
#include "libdexfile/pool.h"

namespace hexart::dex {

enum class Tag : uint8_t {
  none = 0,
  utf8 = 1,
  i32 = 3,
  f32 = 4,
  i64 = 5,
  f64 = 6,
  type = 7,
  string = 8,
  field = 9,
  method = 10,
  interface_method = 11,
  name_and_type = 12,
  method_handle = 15,
  method_type = 16,
  dynamic = 17,
  invoke_dynamic = 18,
  module = 19,
  package = 20,
};

// An index is that of the constant, with three exceptions:
// - A proto index is that of the descriptor's Utf8.
// - Array types that only newarray and anewarray imply have no constant. The index of the Utf8 that names a class
//   stands for an array of it, and the arrays of primitives follow the last constant.
// - Call sites are numbered by their instructions, in the order of the file.
class ConstantPool final : public Pool {
 public:
  static constexpr uint32_t kFirstArrayCode = 4;  // The operand of newarray for boolean.
  static constexpr uint32_t kArrayCodeCount = 8;

  Checked<> read(ByteReader& reader, uint32_t version);
  // Reads the body of the BootstrapMethods attribute.
  void read_bootstrap_methods(ByteReader& reader);
  // Notes the call sites in a method's bytecode. Call it for each method in turn.
  void find_call_sites(std::span<const uint8_t> bytecode);
  // Checks that text is well-formed and that constants refer to others of the right kind.
  Checked<> check(uint32_t version) const;

  Tag tag(uint32_t index) const { return index < count() ? Tag{*entries_[index]} : Tag::none; }
  std::string_view utf8(uint32_t index) const {
    return {reinterpret_cast<const char*>(entries_[index]) + 3, operand(index, 0)};
  }
  std::string_view class_name(uint32_t index) const { return utf8(operand(index, 0)); }
  // The name and descriptor of a NameAndType.
  std::pair<std::string_view, std::string_view> name_and_type(uint32_t index) const {
    return {utf8(operand(index, 0)), utf8(operand(index, 1))};
  }
  // Nothing unless the constant is one that ldc or a bootstrap method can take.
  std::optional<Constant> loadable(uint32_t index) const;
  uint32_t array_of(uint32_t class_index) const { return operand(class_index, 0); }
  uint32_t primitive_array(uint32_t array_code) const { return count() + array_code - kFirstArrayCode; }
  // The proto index of a method reference's descriptor.
  uint32_t proto_of(uint32_t member) const { return operand(operand(member, 1), 1); }
  // The descriptor of a member reference, call site constant or dynamic constant.
  std::string_view descriptor_of(uint32_t index) const { return utf8(proto_of(index)); }
  // Nothing if the invokedynamic at `instruction` is malformed.
  std::optional<uint32_t> call_site_at(const uint8_t* instruction) const;

  // These read an index and yield its text, or fail the reader. The optional ones also take index 0.
  std::string_view read_utf8(ByteReader& reader) const { return read_text(reader, Tag::utf8, false); }
  std::string_view read_optional_utf8(ByteReader& reader) const { return read_text(reader, Tag::utf8, true); }
  std::string_view read_class(ByteReader& reader) const { return read_text(reader, Tag::type, false); }
  std::string_view read_optional_class(ByteReader& reader) const { return read_text(reader, Tag::type, true); }

  uint32_t bound(IndexKind kind) const override;
  bool has(IndexKind kind, uint32_t index) const override;
  std::string_view string(uint32_t index) const override { return utf8(operand(index, 0)); }
  TypeRef type(uint32_t index) const override;
  FieldRef field(uint32_t index) const override;
  MethodRef method(uint32_t index) const override;
  std::string_view proto(uint32_t index) const override { return utf8(index); }
  MethodHandleRef method_handle(uint32_t index) const override;
  BootstrapCall call_site(uint32_t index) const override { return dynamic(load_be16(call_sites_[index] + 1)); }
  BootstrapCall dynamic(uint32_t index) const override;

 private:
  class Checker;

  uint32_t count() const { return static_cast<uint32_t>(entries_.size()); }
  uint32_t operand(uint32_t index, size_t position) const { return load_be16(entries_[index] + 1 + 2 * position); }
  bool contains(Tag tag) const { return (tags_present_ >> static_cast<int>(tag) & 1) != 0; }
  std::string_view read_text(ByteReader& reader, Tag expected, bool is_optional) const;

  std::vector<const uint8_t*> entries_;  // Each points to a tag.
  uint32_t tags_present_ = 0;
  std::vector<const uint8_t*> bootstrap_methods_;
  std::vector<const uint8_t*> call_sites_;

  mutable std::mutex array_names_mutex_;
  mutable std::map<uint32_t, std::string> array_names_;
};

}  // namespace hexart::dex
