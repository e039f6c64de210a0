#include "libdexfile/classfile/constant_pool.h"

#include <fmt/core.h>

#include <algorithm>

#include "libdexfile/classfile/jvm_opcode.h"
#include "libdexfile/descriptor.h"
#include "libdexfile/mutf8.h"

namespace hexart::dex {
namespace {

constexpr uint8_t kNoEntry = 0;
constexpr uint32_t kJava7 = 51;
constexpr uint32_t kJava8 = 52;
constexpr uint32_t kJava9 = 53;
constexpr uint32_t kJava11 = 55;

constexpr std::string_view kPrimitiveArrays[ConstantPool::kArrayCodeCount] = {"[Z", "[C", "[F", "[D",
                                                                              "[B", "[S", "[I", "[J"};

// The bytes after the tag (but for a Utf8's text), or 0 if this version has no such tag.
uint32_t body_size(Tag tag, uint32_t version) {
  switch (tag) {
    case Tag::utf8:
    case Tag::type:
    case Tag::string: return 2;
    case Tag::i32:
    case Tag::f32:
    case Tag::field:
    case Tag::method:
    case Tag::interface_method:
    case Tag::name_and_type: return 4;
    case Tag::i64:
    case Tag::f64: return 8;
    case Tag::method_handle: return version >= kJava7 ? 3 : 0;
    case Tag::method_type: return version >= kJava7 ? 2 : 0;
    case Tag::invoke_dynamic: return version >= kJava7 ? 4 : 0;
    case Tag::dynamic: return version >= kJava11 ? 4 : 0;
    case Tag::module:
    case Tag::package: return version >= kJava9 ? 2 : 0;
    default: return 0;
  }
}

}  // namespace

class ConstantPool::Checker {
 public:
  Checker(const ConstantPool& pool, uint32_t version) : pool_(pool), version_(version), passed_(pool.count()) {}

  bool is_valid(uint32_t index) {
    const auto first = [&] { return pool_.operand(index, 0); };
    const auto second = [&] { return pool_.operand(index, 1); };
    switch (pool_.tag(index)) {
      case Tag::utf8: return is_valid_mutf8(pool_.utf8(index));
      case Tag::type: return is_text(first(), kTypeName);
      case Tag::string: return pool_.tag(first()) == Tag::utf8;
      case Tag::name_and_type: return pool_.tag(first()) == Tag::utf8 && pool_.tag(second()) == Tag::utf8;
      case Tag::field: return pool_.tag(first()) == Tag::type && names_field(second());
      case Tag::method:
      case Tag::interface_method: return pool_.tag(first()) == Tag::type && names_method(second());
      case Tag::method_type: return is_text(first(), kMethodDescriptor);
      case Tag::method_handle: return is_valid_handle(pool_.method_handle(index));
      case Tag::dynamic: return first() < pool_.bootstrap_methods_.size() && names_field(second());
      case Tag::invoke_dynamic: return first() < pool_.bootstrap_methods_.size() && names_method(second());
      case Tag::module:
      case Tag::package: return false;
      default: return true;
    }
  }

 private:
  enum Role : uint8_t { kTypeName = 1, kFieldName = 2, kMethodName = 4, kFieldDescriptor = 8, kMethodDescriptor = 16 };

  static bool suits(std::string_view text, Role role) {
    switch (role) {
      case kTypeName: return text.starts_with('[') ? is_valid_field_descriptor(text) : is_valid_class_name(text);
      case kFieldName: return is_valid_field_name(text);
      case kMethodName: return is_valid_method_name(text) && text != "<clinit>";
      case kFieldDescriptor: return is_valid_field_descriptor(text);
      default: return is_valid_method_descriptor(text) && parameter_registers(text) <= UINT8_MAX;
    }
  }

  bool is_text(uint32_t index, Role role) {
    if (pool_.tag(index) != Tag::utf8) return false;
    if ((passed_[index] & role) == 0 && !suits(pool_.utf8(index), role)) return false;
    passed_[index] |= role;
    return true;
  }

  bool names(uint32_t index, Role name, Role descriptor) {
    return pool_.tag(index) == Tag::name_and_type && is_text(pool_.operand(index, 0), name) &&
           is_text(pool_.operand(index, 1), descriptor);
  }
  bool names_field(uint32_t index) { return names(index, kFieldName, kFieldDescriptor); }
  bool names_method(uint32_t index) {
    if (!names(index, kMethodName, kMethodDescriptor)) return false;
    const auto [name, descriptor] = pool_.name_and_type(index);
    return name != "<init>" || descriptor.ends_with(")V");
  }

  bool is_valid_handle(MethodHandleRef handle) {
    if (handle.kind < HandleKind::get_field || handle.kind > HandleKind::invoke_interface) return false;
    const Tag tag = pool_.tag(handle.member);
    if (handle.is_field()) return tag == Tag::field;
    const bool may_be_either =
        version_ >= kJava8 && (handle.kind == HandleKind::invoke_static || handle.kind == HandleKind::invoke_special);
    const Tag usual = handle.kind == HandleKind::invoke_interface ? Tag::interface_method : Tag::method;
    if (tag != usual && !(may_be_either && tag == Tag::interface_method)) return false;
    return is_valid(handle.member) &&
           (pool_.method(handle.member).name == "<init>") == (handle.kind == HandleKind::new_invoke_special);
  }

  const ConstantPool& pool_;
  uint32_t version_;
  std::vector<uint8_t> passed_;  // The roles that each Utf8 is known to suit, since many constants share one.
};

Checked<> ConstantPool::read(ByteReader& reader, uint32_t version) {
  entries_.assign(reader.be16(), &kNoEntry);
  for (uint32_t index = 1; index < count() && reader.ok(); ++index) {
    const uint8_t* entry = reader.position();
    const Tag tag{reader.u8()};
    const uint32_t size = body_size(tag, version);
    if (size == 0 && reader.ok()) return Error{fmt::format("Unknown constant tag {}", *entry)};
    reader.take(tag == Tag::utf8 ? reader.be16() : size);
    entries_[index] = entry;
    tags_present_ |= 1 << static_cast<int>(tag);
    if (size == 8 && ++index == count()) return Error{"A long or double ends the constant pool"};
  }
  if (!reader.ok()) return Error{"Truncated class file"};
  return {};
}

void ConstantPool::read_bootstrap_methods(ByteReader& reader) {
  for (uint32_t left = reader.be16(); left > 0 && reader.ok(); --left) {
    bootstrap_methods_.push_back(reader.position());
    if (tag(reader.be16()) != Tag::method_handle) reader.fail();
    for (uint32_t arguments = reader.be16(); arguments > 0 && reader.ok(); --arguments) {
      if (!loadable(reader.be16())) reader.fail();
    }
  }
}

// Searches without decoding. Operand bytes that look like an invokedynamic only waste an index.
void ConstantPool::find_call_sites(std::span<const uint8_t> bytecode) {
  if (!contains(Tag::invoke_dynamic)) return;
  constexpr size_t kLength = 5;
  const std::string_view text = as_text(bytecode);
  const auto opcode = static_cast<char>(jvm::kInvokedynamic);
  for (size_t pc = text.find(opcode); pc < text.size() && text.size() - pc >= kLength; pc = text.find(opcode, pc + 1)) {
    const uint8_t* instruction = &bytecode[pc];
    if (load_be16(instruction + 3) == 0 && tag(load_be16(instruction + 1)) == Tag::invoke_dynamic) {
      call_sites_.push_back(instruction);
    }
  }
}

std::optional<uint32_t> ConstantPool::call_site_at(const uint8_t* instruction) const {
  const auto found = std::lower_bound(call_sites_.begin(), call_sites_.end(), instruction);
  if (found == call_sites_.end() || *found != instruction) return std::nullopt;
  return static_cast<uint32_t>(found - call_sites_.begin());
}

Checked<> ConstantPool::check(uint32_t version) const {
  Checker checker(*this, version);
  for (uint32_t index = 1; index < count(); ++index) {
    if (!checker.is_valid(index)) return Error{fmt::format("Illegal constant at pool index {}", index)};
  }
  return {};
}

std::string_view ConstantPool::read_text(ByteReader& reader, Tag expected, bool is_optional) const {
  uint32_t index = reader.be16();
  if (index == 0 && is_optional) return {};
  if (expected == Tag::type) index = tag(index) == Tag::type ? operand(index, 0) : 0;
  if (tag(index) == Tag::utf8) return utf8(index);
  reader.fail();
  return {};
}

std::optional<Constant> ConstantPool::loadable(uint32_t index) const {
  using Kind = Constant::Kind;
  const auto narrow = [&] { return load_be32(entries_[index] + 1); };
  const auto wide = [&] { return static_cast<int64_t>(load_be64(entries_[index] + 1)); };
  switch (tag(index)) {
    case Tag::i32: return Constant{Kind::i32, static_cast<int32_t>(narrow())};
    case Tag::f32: return Constant{Kind::f32, narrow()};
    case Tag::i64: return Constant{Kind::i64, wide()};
    case Tag::f64: return Constant{Kind::f64, wide()};
    case Tag::string: return Constant{Kind::string, index};
    case Tag::type: return Constant{Kind::type, index};
    case Tag::method_type: return Constant{Kind::method_type, operand(index, 0)};
    case Tag::method_handle: return Constant{Kind::method_handle, index};
    case Tag::dynamic: return Constant{Kind::dynamic, index};
    default: return std::nullopt;
  }
}

uint32_t ConstantPool::bound(IndexKind kind) const {
  switch (kind) {
    case IndexKind::none: return 0;
    case IndexKind::type: return count() + kArrayCodeCount;
    case IndexKind::call_site: return static_cast<uint32_t>(call_sites_.size());
    case IndexKind::method_handle: return contains(Tag::method_handle) ? count() : 0;
    case IndexKind::dynamic: return contains(Tag::dynamic) ? count() : 0;
    default: return count();
  }
}

bool ConstantPool::has(IndexKind kind, uint32_t index) const {
  const Tag found = tag(index);
  switch (kind) {
    case IndexKind::string: return found == Tag::string;
    case IndexKind::type:
      if (found == Tag::utf8) return is_valid_field_descriptor(type(index).name);
      return found == Tag::type || (index >= count() && index < bound(kind));
    case IndexKind::field: return found == Tag::field;
    case IndexKind::method: return found == Tag::method || found == Tag::interface_method;
    case IndexKind::proto: return found == Tag::utf8 && is_valid_method_descriptor(utf8(index));
    case IndexKind::method_handle: return found == Tag::method_handle;
    case IndexKind::dynamic: return found == Tag::dynamic;
    default: return index < bound(kind);
  }
}

TypeRef ConstantPool::type(uint32_t index) const {
  if (index >= count()) return {kPrimitiveArrays[index - count()]};
  if (tag(index) == Tag::type) return {class_name(index)};
  const std::lock_guard lock(array_names_mutex_);
  std::string& name = array_names_[index];
  if (name.empty()) name = '[' + descriptor_of_name(utf8(index));
  return {name};
}

FieldRef ConstantPool::field(uint32_t index) const {
  const auto [name, descriptor] = name_and_type(operand(index, 1));
  return {operand(index, 0), name, descriptor};
}

MethodRef ConstantPool::method(uint32_t index) const {
  const auto [name, descriptor] = name_and_type(operand(index, 1));
  return {operand(index, 0), name, descriptor,
          tag(index) == Tag::method ? OwnerKind::not_interface : OwnerKind::interface};
}

MethodHandleRef ConstantPool::method_handle(uint32_t index) const {
  return {HandleKind{entries_[index][1]}, load_be16(entries_[index] + 2)};
}

BootstrapCall ConstantPool::dynamic(uint32_t index) const {
  const uint8_t* method = bootstrap_methods_[operand(index, 0)];
  const auto [name, descriptor] = name_and_type(operand(index, 1));
  BootstrapCall call{load_be16(method), name, descriptor, proto_of(index), {}};
  call.arguments.resize(load_be16(method + 2));
  for (size_t i = 0; i < call.arguments.size(); ++i) call.arguments[i] = *loadable(load_be16(method + 4 + 2 * i));
  return call;
}

}  // namespace hexart::dex
