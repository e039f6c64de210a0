#include "libdexfile/writer/class_importer.h"

#include <fmt/core.h>

#include "libdexfile/descriptor.h"

namespace hexart::dex {
namespace {

using Type = ValueItem::Type;

constexpr uint32_t kFirstVersionWithHandles = 38;

// Dex names a signature polymorphic method as it is declared, and gives the call's own type beside it.
std::string_view declared_descriptor(std::string_view polymorphic_name) {
  if (polymorphic_name.starts_with("set")) return "([Ljava/lang/Object;)V";
  if (polymorphic_name == "compareAndSet" || polymorphic_name.starts_with("weak")) return "([Ljava/lang/Object;)Z";
  return "([Ljava/lang/Object;)Ljava/lang/Object;";
}

}  // namespace

ClassImporter::ClassImporter(const ClassDefinition& source, IdTables& ids, std::vector<ValueItem>& call_sites)
    : source_(source),
      pool_(source.pool()),
      ids_(ids),
      call_sites_(call_sites),
      known_(pool_.bound(IndexKind::type), kNoIndex) {
  methods_.reserve(source.methods().size());
  for (const MemberDefinition& method : source.methods()) methods_[{method.name, method.descriptor}] = &method;
}

uint32_t ClassImporter::import(IndexKind kind, uint32_t index) {
  if (kind > IndexKind::method || source_.format() != ClassFormat::class_file) return import_anew(kind, index);
  if (known_[index] == kNoIndex) known_[index] = import_anew(kind, index);
  return known_[index];
}

uint32_t ClassImporter::import_anew(IndexKind kind, uint32_t index) {
  switch (kind) {
    case IndexKind::none: break;
    case IndexKind::string: return ids_.string(pool_.string(index));
    case IndexKind::type: return ids_.type_named(pool_.type(index).name);
    case IndexKind::field: {
      const FieldRef field = pool_.field(index);
      if (pool_.type(field.owner).name[0] == '[') ids_.fail("dex cannot name a field of an array");
      return ids_.field(import(IndexKind::type, field.owner), field.name, field.descriptor);
    }
    case IndexKind::method: return import_method(pool_.method(index));
    case IndexKind::proto: return ids_.proto(pool_.proto(index));
    case IndexKind::method_handle: {
      const MethodHandleRef handle = pool_.method_handle(index);
      ids_.require_version(kFirstVersionWithHandles);
      if (handle.is_field()) return ids_.method_handle(handle.kind, import(IndexKind::field, handle.member));
      // Here the descriptor is the handle's type, even if the method is signature polymorphic.
      const MethodRef method = pool_.method(handle.member);
      const uint32_t owner = import(IndexKind::type, method.owner);
      return ids_.method_handle(handle.kind, ids_.method(owner, method.name, method.descriptor));
    }
    case IndexKind::call_site: return import_call_site(pool_.call_site(index));
    case IndexKind::dynamic:
      ids_.fail(fmt::format("dex has no dynamic constants, and \"{}\" is one", pool_.dynamic(index).name));
  }
  return 0;
}

uint32_t ClassImporter::import_method(const MethodRef& method) {
  const bool is_polymorphic = is_signature_polymorphic(pool_.type(method.owner).name, method.name);
  if (is_polymorphic) ids_.require_version(kFirstVersionWithHandles);
  // MethodHandle.linkTo* is static, and dex has no polymorphic call for that.
  const bool is_as_declared = is_polymorphic && !method.name.starts_with("linkTo");
  return ids_.method(import(IndexKind::type, method.owner), method.name,
                     is_as_declared ? declared_descriptor(method.name) : method.descriptor);
}

uint32_t ClassImporter::import_call_site(const BootstrapCall& call) {
  ValueItem site{Type::array};
  site.elements = {{Type::method_handle, import(IndexKind::method_handle, call.bootstrap)},
                   {Type::string, ids_.string(call.name)},
                   {Type::method_type, ids_.proto(call.descriptor)}};
  for (const Constant& argument : call.arguments) site.elements.push_back(import(argument));
  call_sites_.push_back(std::move(site));
  return static_cast<uint32_t>(call_sites_.size() - 1);
}

ValueItem ClassImporter::import(const Constant& constant) {
  using Kind = Constant::Kind;
  const auto reference = [&](Type type, IndexKind kind) { return ValueItem{type, import(kind, constant.index())}; };
  switch (constant.kind) {
    case Kind::null: return {};
    case Kind::string: return reference(Type::string, IndexKind::string);
    case Kind::type: return reference(Type::type, IndexKind::type);
    case Kind::method_type: return reference(Type::method_type, IndexKind::proto);
    case Kind::method_handle: return reference(Type::method_handle, IndexKind::method_handle);
    case Kind::dynamic: return reference(Type::null, IndexKind::dynamic);
    default: return number_value("ZBCSIJFD"[static_cast<size_t>(constant.kind)], constant.bits);
  }
}

const MemberDefinition* ClassImporter::own_method(uint32_t index) const {
  const MethodRef method = pool_.method(index);
  if (pool_.type(method.owner).name != source_.name()) return nullptr;
  const auto found = methods_.find({method.name, method.descriptor});
  return found == methods_.end() ? nullptr : found->second;
}

}  // namespace hexart::dex
