#include "libdexfile/writer/class_item.h"

#include <fmt/core.h>

#include <algorithm>

#include "libdexfile/dex/dex_format.h"
#include "libdexfile/writer/annotations.h"
#include "libdexfile/writer/class_importer.h"

namespace hexart::dex {
namespace {

using Type = ValueItem::Type;

constexpr uint32_t kAccConstructor = 0x10000;
constexpr uint32_t kFirstVersionWithInterfaceCode = 37;

uint32_t flags_of(const MemberDefinition& method) {
  uint32_t flags = method.flags | (method.name[0] == '<' ? kAccConstructor : 0);
  if ((flags & kAccSynchronized) == 0) return flags;
  // The code locks by itself, if there is any.
  if ((flags & kAccNative) == 0) flags &= ~kAccSynchronized;
  return (flags & kAccAbstract) != 0 ? flags : flags | kAccDeclaredSynchronized;
}

ValueItem initial_value_of(ClassImporter& importer, uint32_t field) {
  const char type = importer.source().fields()[field].descriptor[0];
  const std::optional<Constant> constant = importer.source().initial_value(field);
  if (constant && !constant->is_primitive()) return importer.import(*constant);
  return number_value(type, constant ? constant->bits : 0);
}

Checked<> import_members(ClassImporter& importer, AnnotationImporter& annotations, ClassItem& item) {
  const ClassDefinition& source = importer.source();
  IdTables& ids = importer.ids();
  item.fields.reserve(source.fields().size());
  for (uint32_t i = 0; i < source.fields().size(); ++i) {
    const MemberDefinition& field = source.fields()[i];
    item.fields.push_back({{ids.field(item.type, field.name, field.descriptor), field.flags, i, field.is_static(),
                            annotations.of_field(source.field_details(i))},
                           initial_value_of(importer, i)});
    if (!ids.error().empty()) return Error{fmt::format("field {}: {}", field.name, ids.error())};
  }

  item.methods.reserve(source.methods().size());
  for (uint32_t i = 0; i < source.methods().size(); ++i) {
    const MemberDefinition& method = source.methods()[i];
    const MethodDetails details = source.method_details(i);
    const uint32_t flags = flags_of(method);
    item.methods.push_back(
        {{ids.method(item.type, method.name, method.descriptor), flags, i,
          (flags & (kAccStatic | kAccPrivate | kAccConstructor)) != 0, annotations.of_method(method.name, details)},
         annotations.of_parameters(details),
         std::nullopt});
    if (method.has_code()) {
      if ((item.flags & kAccInterface) != 0 && method.name != "<clinit>") {
        ids.require_version(kFirstVersionWithInterfaceCode);
      }
      Checked<StandardCode> code = standardize(importer, i);
      if (code.ok()) {
        item.methods.back().code = std::move(code).value();
      } else {
        ids.fail(code.error().message);
      }
    }
    if (!ids.error().empty()) return Error{fmt::format("method {}{}: {}", method.name, method.descriptor, ids.error())};
  }
  return {};
}

// Lists each member's former position, unless all have kept theirs.
template <typename Member>
void sort_and_note(std::vector<Member>& members, IndexKind kind, const SortedIds& ids, ValueItem& positions) {
  std::ranges::sort(members, {},
                    [&](const Member& member) { return std::pair(!member.is_direct, ids.index(kind, member.id)); });
  if (std::ranges::is_sorted(members, {}, &Member::position)) return;
  positions.elements.reserve(members.size());
  for (const Member& member : members) positions.elements.push_back(number_value('I', member.position));
}

}  // namespace

Checked<ClassItem> import_class(ClassImporter& importer) {
  const ClassDefinition& source = importer.source();
  IdTables& ids = importer.ids();
  ClassItem item{ids.type_named(source.name()), source.flags() & ~kAccSuper,
                 source.super_name().empty() ? kNoIndex : ids.type_named(source.super_name()),
                 source.source_file().empty() ? kNoIndex : ids.string(source.source_file())};
  for (const std::string_view name : source.interfaces()) item.interfaces.push_back(ids.type_named(name));
  if (!ids.error().empty()) return Error{ids.error()};

  AnnotationImporter annotations(source, ids);
  HEXART_TRY(import_members(importer, annotations, item));
  item.annotations = annotations.of_class();
  // For sort_members to fill in.
  item.annotations.push_back(
      {AnnotationItem::Visibility::build,
       {Type::annotation,
        ids.type(kMemberOrderAnnotation),
        {{Type::array, 0, {}, ids.string("fields")}, {Type::array, 0, {}, ids.string("methods")}}}});
  if (!ids.error().empty()) return Error{ids.error()};
  return item;
}

void ClassItem::sort_members(const SortedIds& ids) {
  std::vector<ValueItem>& lists = annotations.back().value.elements;
  sort_and_note(fields, IndexKind::field, ids, lists[0]);
  sort_and_note(methods, IndexKind::method, ids, lists[1]);
  std::erase_if(lists, [](const ValueItem& list) { return list.elements.empty(); });
  if (lists.empty()) annotations.pop_back();
}

}  // namespace hexart::dex
