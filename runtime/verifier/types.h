// The lattice of what a register may hold.
#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/verifier/hierarchy.h"

namespace hexart::verifier {

// Booleans, bytes, chars and shorts are all `i32`: no value of theirs can do harm. Numbers from `object` on stand for
// entries of a TypeTable.
enum class Type : uint32_t {
  conflict,  // Also what was never written.
  zero,      // An int, a float or null.
  constant,  // An int or a float.
  i32,
  f32,
  wide_constant,  // Each wide type is followed by that of its high half.
  wide_constant_high,
  i64,
  i64_high,
  f64,
  f64_high,
  null,
  object,
};

// A step is about the work of merging one register.
constexpr size_t kStepsInLookup = 32;

constexpr bool is_wide(Type type) { return type == Type::wide_constant || type == Type::i64 || type == Type::f64; }
constexpr Type high_half(Type type) { return Type{static_cast<uint32_t>(type) + 1}; }
constexpr bool is_null(Type type) { return type == Type::zero || type == Type::null; }
// Constructed or not.
constexpr bool is_reference(Type type) { return type == Type::zero || type >= Type::null; }

// The reference types of one method. Where different classes meet it keeps the set of their names, so merging loads
// nothing, and a class is asked for only when a value has to be assigned to another.
class TypeTable {
 public:
  explicit TypeTable(Hierarchy& hierarchy);

  // A class or an array. The text must outlive the table.
  Type named(std::string_view name);
  Type of_descriptor(std::string_view descriptor);
  // The object that is made at `site`, until a constructor has run on it.
  Type unconstructed(Type type, uint32_t site);

  bool is_unconstructed(Type type) const { return type >= Type::object && entry(type).constructed != type; }
  Type constructed(Type type) const { return entry(type).constructed; }
  // Empty for a set.
  std::string_view name_of(Type type) const { return entry(type).name; }
  // The named types that a constructed, non-null reference may have. `type` must outlive the result.
  std::span<const Type> members_of(const Type& type) const {
    return entry(type).members.empty() ? std::span(&type, 1) : entry(type).members;
  }

  Type merge(Type first, Type second);
  // `to` is a primitive or a named type.
  bool is_assignable(Type from, Type to);
  std::string describe(Type type) const;

  // How many members all sets have together.
  size_t set_size() const { return set_size_; }
  // Counts the steps of work that depends on the input, so that there can be a limit to it.
  void charge(size_t steps) { work_ += steps; }
  uint64_t work() const { return work_; }

 private:
  struct Entry {
    std::string_view name;
    Type constructed;
    std::span<const Type> members;
  };

  const Entry& entry(Type type) const {
    return entries_[static_cast<size_t>(type) - static_cast<size_t>(Type::object)];
  }
  Type next_type() const { return Type{static_cast<uint32_t>(Type::object) + static_cast<uint32_t>(entries_.size())}; }
  Type merge_references(Type first, Type second);
  bool is_name_assignable(std::string_view from, std::string_view to);

  Hierarchy& hierarchy_;
  std::vector<Entry> entries_;
  boost::unordered_flat_map<std::string_view, Type> names_;
  boost::unordered_flat_map<uint32_t, Type> sites_;
  std::map<std::vector<Type>, Type> sets_;  // Sorted members.
  size_t set_size_ = 0;
  uint64_t work_ = 0;
};

}  // namespace hexart::verifier
