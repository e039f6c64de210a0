#include "libdexfile/synthetic_class.h"

#include <map>
#include <set>
#include <string>
#include <tuple>

namespace hexart::dex {
namespace {

// Numbers distinct keys in the order of their first appearance.
template <typename Key>
class Numbering {
 public:
  uint32_t add(const Key& key) {
    const auto [entry, is_new] = numbers_.try_emplace(key, size());
    if (is_new) keys_.push_back(key);
    return entry->second;
  }
  uint32_t size() const { return static_cast<uint32_t>(keys_.size()); }
  const Key& operator[](uint32_t number) const { return keys_[number]; }

 private:
  std::map<Key, uint32_t> numbers_;
  std::vector<Key> keys_;
};

}  // namespace

struct SyntheticClass::Tables final : Pool {
  std::string_view keep(std::string_view text) { return *texts.emplace(text).first; }

  uint32_t bound(IndexKind kind) const override {
    switch (kind) {
      case IndexKind::string: return strings.size();
      case IndexKind::type: return types.size();
      case IndexKind::field: return fields.size();
      case IndexKind::method: return methods.size();
      case IndexKind::proto: return protos.size();
      case IndexKind::method_handle: return handles.size();
      case IndexKind::call_site: return static_cast<uint32_t>(call_sites.size());
      case IndexKind::dynamic: return static_cast<uint32_t>(dynamics.size());
      default: return 0;
    }
  }
  std::string_view string(uint32_t index) const override { return strings[index]; }
  TypeRef type(uint32_t index) const override { return {types[index]}; }
  FieldRef field(uint32_t index) const override {
    const auto& [owner, name, descriptor] = fields[index];
    return {owner, name, descriptor};
  }
  MethodRef method(uint32_t index) const override {
    const auto& [owner, name, descriptor, owner_kind] = methods[index];
    return {owner, name, descriptor, owner_kind};
  }
  std::string_view proto(uint32_t index) const override { return protos[index]; }
  MethodHandleRef method_handle(uint32_t index) const override { return {handles[index].first, handles[index].second}; }
  BootstrapCall call_site(uint32_t index) const override { return call_sites[index]; }
  BootstrapCall dynamic(uint32_t index) const override { return dynamics[index]; }

  std::set<std::string> texts;
  Numbering<std::string_view> strings, types, protos;
  Numbering<std::tuple<uint32_t, std::string_view, std::string_view>> fields;
  Numbering<std::tuple<uint32_t, std::string_view, std::string_view, OwnerKind>> methods;
  Numbering<std::pair<HandleKind, uint32_t>> handles;
  std::vector<BootstrapCall> call_sites, dynamics;
};

SyntheticClass::SyntheticClass(std::string_view name, std::string_view super_name, uint32_t flags)
    : ClassDefinition(ClassFormat::synthetic), tables_(std::make_unique<Tables>()) {
  name_ = tables_->keep(name);
  super_name_ = tables_->keep(super_name);
  flags_ = flags;
}

SyntheticClass::~SyntheticClass() = default;

const Pool& SyntheticClass::pool() const { return *tables_; }

void SyntheticClass::add_interface(std::string_view name) { interfaces_.push_back(tables_->keep(name)); }

void SyntheticClass::set_source_file(std::string_view name) { source_file_ = tables_->keep(name); }

uint32_t SyntheticClass::add_field(std::string_view name, std::string_view descriptor, uint32_t flags, uint16_t hints) {
  fields_.push_back({tables_->keep(name), tables_->keep(descriptor), flags, hints});
  return static_cast<uint32_t>(fields_.size()) - 1;
}

uint32_t SyntheticClass::add_method(std::string_view name, std::string_view descriptor, uint32_t flags, OwnedCode code,
                                    uint16_t hints) {
  methods_.push_back({tables_->keep(name), tables_->keep(descriptor), flags, hints});
  code_.push_back(std::move(code));
  return static_cast<uint32_t>(methods_.size()) - 1;
}

uint32_t SyntheticClass::string_index(std::string_view mutf8) { return tables_->strings.add(tables_->keep(mutf8)); }

uint32_t SyntheticClass::type_index(std::string_view name) { return tables_->types.add(tables_->keep(name)); }

uint32_t SyntheticClass::field_index(std::string_view owner, std::string_view name, std::string_view descriptor) {
  return tables_->fields.add({type_index(owner), tables_->keep(name), tables_->keep(descriptor)});
}

uint32_t SyntheticClass::method_index(std::string_view owner, std::string_view name, std::string_view descriptor,
                                      OwnerKind owner_kind) {
  return tables_->methods.add({type_index(owner), tables_->keep(name), tables_->keep(descriptor), owner_kind});
}

uint32_t SyntheticClass::proto_index(std::string_view descriptor) {
  return tables_->protos.add(tables_->keep(descriptor));
}

uint32_t SyntheticClass::method_handle_index(MethodHandleRef handle) {
  return tables_->handles.add({handle.kind, handle.member});
}

uint32_t SyntheticClass::call_site_index(uint32_t bootstrap, std::string_view name, std::string_view descriptor,
                                         std::vector<Constant> arguments) {
  tables_->call_sites.push_back(
      {bootstrap, tables_->keep(name), tables_->keep(descriptor), proto_index(descriptor), std::move(arguments)});
  return tables_->bound(IndexKind::call_site) - 1;
}

uint32_t SyntheticClass::dynamic_index(uint32_t bootstrap, std::string_view name, std::string_view descriptor,
                                       std::vector<Constant> arguments) {
  tables_->dynamics.push_back({bootstrap, tables_->keep(name), tables_->keep(descriptor), 0, std::move(arguments)});
  return tables_->bound(IndexKind::dynamic) - 1;
}

}  // namespace hexart::dex
