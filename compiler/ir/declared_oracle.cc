#include "compiler/ir/declared_oracle.h"

#include <algorithm>

namespace hexart::compiler {
namespace {

constexpr Meta kFirstAddress = 0x70000000;
constexpr Meta kSpacing = 0x100;

}  // namespace

Meta DeclaredOracle::intern(std::string_view name) {
  size_t index = 0;
  while (index < symbols_.size() && symbols_[index].name != name) ++index;
  if (index == symbols_.size()) symbols_.emplace_back().name = name;
  return kFirstAddress + static_cast<Meta>(index) * kSpacing;
}

DeclaredOracle::Symbol* DeclaredOracle::find(Meta meta) {
  const Meta index = (meta - kFirstAddress) / kSpacing;
  return meta % kSpacing == 0 && index < symbols_.size() ? &symbols_[index] : nullptr;
}

bool DeclaredOracle::is_subtype(Meta klass, Meta super) {
  const std::vector<Meta>& supers = at(klass).supers;
  return klass == super || std::any_of(supers.begin(), supers.end(), [&](Meta s) { return is_subtype(s, super); });
}

bool DeclaredOracle::may_overlap(Meta a, Meta b) {
  return (at(a).is_interface && !at(b).is_final) || (at(b).is_interface && !at(a).is_final);
}

std::optional<int64_t> DeclaredOracle::constant_load(Meta base, bool /*base_is_object*/, const Access& access) {
  for (const ConstantValue& value : at(base).values) {
    if (value.offset == access.offset) return value.bits;
  }
  return std::nullopt;
}

bool DeclaredOracle::has_failed(Origin origin, Reason reason) {
  const std::vector<Failure>& failures = at(origin.method).failures;
  return std::any_of(failures.begin(), failures.end(),
                     [&](Failure failure) { return failure.pc == origin.pc && failure.reason == reason; });
}

}  // namespace hexart::compiler
