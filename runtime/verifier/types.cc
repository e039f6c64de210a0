#include "runtime/verifier/types.h"

#include <algorithm>
#include <utility>

#include "libdexfile/descriptor.h"

namespace hexart::verifier {
namespace {

constexpr std::string_view kObject = "java/lang/Object";
constexpr size_t kBytesInStep = 8;

// Whether a constant of type `from` may serve as the different primitive type `to`.
bool is_constant_for(Type from, Type to) {
  switch (from) {
    case Type::zero:
    case Type::constant: return to >= Type::constant && to <= Type::f32;
    case Type::wide_constant: return to == Type::i64 || to == Type::f64;
    case Type::wide_constant_high: return to == Type::i64_high || to == Type::f64_high;
    default: return false;
  }
}

}  // namespace

TypeTable::TypeTable(Hierarchy& hierarchy) : hierarchy_(hierarchy) {
  constexpr size_t kUsualCount = 16;
  entries_.reserve(kUsualCount);
  named(kObject);
}

Type TypeTable::named(std::string_view name) {
  charge(name.size() / kBytesInStep);
  const auto [found, is_new] = names_.try_emplace(name, next_type());
  if (is_new) entries_.push_back({name, found->second, {}});
  return found->second;
}

Type TypeTable::of_descriptor(std::string_view descriptor) {
  switch (descriptor[0]) {
    case 'L':
    case '[': return named(dex::name_of_descriptor(descriptor));
    case 'J': return Type::i64;
    case 'F': return Type::f32;
    case 'D': return Type::f64;
    case 'V': return Type::conflict;
    default: return Type::i32;
  }
}

Type TypeTable::unconstructed(Type type, uint32_t site) {
  const auto [found, is_new] = sites_.try_emplace(site, next_type());
  if (is_new) entries_.push_back({name_of(type), type, {}});
  return found->second;
}

Type TypeTable::merge(Type first, Type second) {
  if (first > second) std::swap(first, second);
  if (first == second || is_constant_for(first, second)) return second;
  if (!is_reference(first) || !is_reference(second) || is_unconstructed(first) || is_unconstructed(second)) {
    return Type::conflict;
  }
  if (is_null(first)) return second;
  return first == Type::object ? first : merge_references(first, second);
}

Type TypeTable::merge_references(Type first, Type second) {
  const std::span<const Type> left = members_of(first);
  const std::span<const Type> right = members_of(second);
  charge(kStepsInLookup + left.size() + right.size());
  if (std::includes(right.begin(), right.end(), left.begin(), left.end())) return second;
  std::vector<Type> members;
  std::set_union(left.begin(), left.end(), right.begin(), right.end(), std::back_inserter(members));
  const auto [found, is_new] = sets_.try_emplace(std::move(members), next_type());
  if (is_new) {
    entries_.push_back({{}, found->second, found->first});
    set_size_ += found->first.size();
  }
  return found->second;
}

bool TypeTable::is_assignable(Type from, Type to) {
  if (from == to) return true;
  if (to < Type::object) return is_constant_for(from, to);
  if (!is_reference(from) || is_unconstructed(from)) return false;
  if (is_null(from) || to == Type::object) return true;
  const std::span<const Type> members = members_of(from);
  return std::all_of(members.begin(), members.end(),
                     [&](Type member) { return is_name_assignable(name_of(member), name_of(to)); });
}

bool TypeTable::is_name_assignable(std::string_view from, std::string_view to) {
  charge(kStepsInLookup + (from.size() + to.size()) / kBytesInStep);
  if (from == to || to == kObject) return true;
  if (to[0] != '[') return hierarchy_.is_assignable(from[0] == '[' ? kObject : from, to);
  return from[0] == '[' && dex::is_reference_type(from[1]) && dex::is_reference_type(to[1]) &&
         is_name_assignable(dex::name_of_descriptor(from.substr(1)), dex::name_of_descriptor(to.substr(1)));
}

std::string TypeTable::describe(Type type) const {
  constexpr const char* kNames[] = {
      "no usable value", "0",    "a constant",  "int",    "float",         "a wide constant",
      "half a constant", "long", "half a long", "double", "half a double", "null"};
  if (type < Type::object) return kNames[static_cast<size_t>(type)];
  std::string text = is_unconstructed(type) ? "unconstructed " : "";
  const char* separator = "";
  for (const Type member : members_of(type)) {
    text.append(std::exchange(separator, " or ")).append(dex::dotted_name(name_of(member)));
  }
  return text;
}

}  // namespace hexart::verifier
