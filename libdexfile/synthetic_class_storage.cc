// A synthetic class as bytes: the calls that built it, in order. Only the same build reads them back.

#include <cstring>

#include "libdexfile/archive/byte_reader.h"
#include "libdexfile/base/check.h"
#include "libdexfile/synthetic_class.h"

namespace hexart::dex {
namespace {

class Writer {
 public:
  explicit Writer(std::vector<uint8_t>& bytes) : bytes_(bytes) {}

  template <typename... Items>
  void put(const Items&... items) {
    (put_one(items), ...);
  }

 private:
  void put_one(uint32_t number) { append(&number, sizeof number); }
  template <typename Run>
  requires requires(Run run) { run.data(); }
  void put_one(const Run& run) {
    put_one(static_cast<uint32_t>(run.size()));
    append(run.data(), run.size() * sizeof run[0]);
  }
  void append(const void* data, size_t size) {
    bytes_.insert(bytes_.end(), static_cast<const uint8_t*>(data), static_cast<const uint8_t*>(data) + size);
  }

  std::vector<uint8_t>& bytes_;
};

std::string_view take_text(ByteReader& reader) { return as_text(reader.take(reader.le32())); }

template <typename T>
void take_run(ByteReader& reader, std::vector<T>& run) {
  run.resize(reader.le32());
  const std::span<const uint8_t> bytes = reader.take(run.size() * sizeof(T));
  if (!bytes.empty()) std::memcpy(run.data(), bytes.data(), bytes.size());
}

MemberDefinition take_member(ByteReader& reader) {
  return {take_text(reader), take_text(reader), reader.le32(), static_cast<uint16_t>(reader.le32())};
}

}  // namespace

StoredForm SyntheticClass::stored_form() const {
  if (!stored_.empty()) return {stored_};
  const Pool& symbols = pool();
  for (const IndexKind kind : {IndexKind::proto, IndexKind::method_handle}) HEXART_CHECK(symbols.bound(kind) == 0);
  Writer out(stored_);
  const auto put_list = [&](size_t count, auto put_item) {
    out.put(static_cast<uint32_t>(count));
    for (uint32_t i = 0; i < count; ++i) put_item(i);
  };
  const auto put_member = [&](const MemberDefinition& it) { out.put(it.name, it.descriptor, it.flags, it.hints); };

  out.put(name_, super_name_, flags_, source_file_);
  put_list(interfaces_.size(), [&](uint32_t i) { out.put(interfaces_[i]); });
  put_list(symbols.bound(IndexKind::string), [&](uint32_t i) { out.put(symbols.string(i)); });
  put_list(symbols.bound(IndexKind::type), [&](uint32_t i) { out.put(symbols.type(i).name); });
  put_list(symbols.bound(IndexKind::field), [&](uint32_t i) {
    const FieldRef field = symbols.field(i);
    out.put(symbols.type(field.owner).name, field.name, field.descriptor);
  });
  put_list(symbols.bound(IndexKind::method), [&](uint32_t i) {
    const MethodRef method = symbols.method(i);
    out.put(symbols.type(method.owner).name, method.name, method.descriptor, static_cast<uint32_t>(method.owner_kind));
  });
  put_list(fields_.size(), [&](uint32_t i) { put_member(fields_[i]); });
  put_list(methods_.size(), [&](uint32_t i) {
    const OwnedCode& code = code_[i];
    put_member(methods_[i]);
    out.put(code.register_count, code.in_count, code.units, code.tries, code.handlers, code.lines);
  });
  return {stored_};
}

std::unique_ptr<ClassDefinition> SyntheticClass::restore(std::span<const uint8_t> bytes) {
  ByteReader in(bytes);
  const auto take_list = [&](auto take_item) {
    for (uint32_t left = in.le32(); left != 0; --left) take_item();
  };
  const std::string_view name = take_text(in);
  const std::string_view super_name = take_text(in);
  auto result = std::make_unique<SyntheticClass>(name, super_name, in.le32());
  result->set_source_file(take_text(in));
  take_list([&] { result->add_interface(take_text(in)); });
  take_list([&] { result->string_index(take_text(in)); });
  take_list([&] { result->type_index(take_text(in)); });
  take_list([&] {
    const std::string_view texts[] = {take_text(in), take_text(in), take_text(in)};
    result->field_index(texts[0], texts[1], texts[2]);
  });
  take_list([&] {
    const std::string_view texts[] = {take_text(in), take_text(in), take_text(in)};
    result->method_index(texts[0], texts[1], texts[2], static_cast<OwnerKind>(in.le32()));
  });
  take_list([&] {
    const MemberDefinition field = take_member(in);
    result->add_field(field.name, field.descriptor, field.flags, field.hints);
  });
  take_list([&] {
    const MemberDefinition method = take_member(in);
    OwnedCode code;
    code.register_count = in.le32();
    code.in_count = in.le32();
    take_run(in, code.units);
    take_run(in, code.tries);
    take_run(in, code.handlers);
    take_run(in, code.lines);
    result->add_method(method.name, method.descriptor, method.flags, std::move(code), method.hints);
  });
  HEXART_CHECK(in.finished());
  return result;
}

}  // namespace hexart::dex
