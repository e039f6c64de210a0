// The strings, types and members that one dex file names. Each gets an id when it is first met. The file's indices are
// positions in sorted tables, and so are known only when everything is in.
#pragma once

#include <array>
#include <boost/unordered/unordered_flat_map.hpp>
#include <cstdint>
#include <deque>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "libdexfile/pool.h"

namespace hexart::dex {

// The members of these are in the order that dex sorts by.
struct ProtoItem {
  uint32_t return_type;
  std::vector<uint32_t> parameters;
  uint32_t shorty;

  auto operator<=>(const ProtoItem&) const = default;
};
using MemberItem = std::tuple<uint32_t, uint32_t, uint32_t>;  // Owner, name, and type or proto.
using HandleItem = std::pair<HandleKind, uint32_t>;

// The tables as the file has them, with indices in place of ids.
struct SortedIds {
  uint32_t index(IndexKind kind, uint32_t id) const {
    const std::vector<uint32_t>& indices = indices_by_id[static_cast<size_t>(kind)];
    return indices.empty() ? id : indices[id];
  }

  std::vector<std::string_view> strings;
  std::vector<uint32_t> types;
  std::vector<ProtoItem> protos;
  std::vector<MemberItem> fields, methods;
  std::vector<HandleItem> handles;
  // By kind. Empty for the kinds that need no sorting.
  std::array<std::vector<uint32_t>, static_cast<size_t>(IndexKind::dynamic)> indices_by_id;
};

// Copies all text, which is modified UTF-8.
class IdTables {
 public:
  static constexpr uint32_t kMaxIds = 65536;

  struct Checkpoint {
    size_t strings, types, protos, fields, methods, handles;
    uint32_t version;
  };

  uint32_t string(std::string_view text);
  uint32_t type(std::string_view descriptor);
  // For the JVM's name of a class or an array.
  uint32_t type_named(std::string_view name);
  uint32_t proto(std::string_view descriptor);
  uint32_t field(uint32_t owner, std::string_view name, std::string_view descriptor);
  uint32_t method(uint32_t owner, std::string_view name, std::string_view descriptor);
  uint32_t method_handle(HandleKind kind, uint32_t member) { return handles_.intern({kind, member}); }
  // The string of a member's or an annotation element's name.
  uint32_t member_name(std::string_view name);

  // Why dex cannot say something that was asked for, or empty. The first cause stays.
  const std::string& error() const { return error_; }
  void fail(std::string cause);

  // The oldest version of dex that can say all that is in.
  uint32_t version() const { return version_; }
  void require_version(uint32_t version) { version_ = std::max(version_, version); }

  // The name of a table that instructions can no longer index, or empty.
  std::string_view overflow() const;
  Checkpoint checkpoint() const;
  void roll_back(const Checkpoint& checkpoint);

  SortedIds sort() const;

 private:
  template <typename Key, typename Hash = boost::hash<Key>>
  class Table {
   public:
    const std::vector<Key>& keys() const { return keys_; }
    const uint32_t* find(const Key& key) const {
      const auto found = ids_.find(key);
      return found == ids_.end() ? nullptr : &found->second;
    }
    uint32_t intern(const Key& key) {
      const auto [entry, is_new] = ids_.try_emplace(key, static_cast<uint32_t>(keys_.size()));
      if (is_new) keys_.push_back(key);
      return entry->second;
    }
    void truncate(size_t size) {
      for (; keys_.size() > size; keys_.pop_back()) ids_.erase(keys_.back());
    }

   private:
    std::vector<Key> keys_;
    boost::unordered_flat_map<Key, uint32_t, Hash> ids_;
  };
  using TextTable = Table<std::string_view, std::hash<std::string_view>>;

  uint32_t intern_text(TextTable& table, std::string_view text);
  void check_name(std::string_view name);

  std::deque<std::string> texts_;
  std::string descriptor_buffer_;
  TextTable strings_, proto_descriptors_;
  std::vector<ProtoItem> protos_;
  Table<uint32_t> types_;
  Table<MemberItem> fields_, methods_;
  Table<HandleItem> handles_;
  uint32_t version_ = 35;
  std::string error_;
};

}  // namespace hexart::dex
