#include "runtime/image/heap_archive.h"

#include <fmt/core.h>

#include <boost/unordered/unordered_flat_map.hpp>
#include <boost/unordered/unordered_flat_set.hpp>
#include <cstring>
#include <vector>

#include "runtime/classes/loader.h"
#include "runtime/heap/object_scan.h"
#include "runtime/heap/spaces.h"
#include "runtime/image/anchors.h"
#include "runtime/jdk/mirrors.h"
#include "runtime/jdk/preinitialized.h"
#include "runtime/jdk/strings.h"
#include "runtime/memory/regions.h"
#include "runtime/threads/lock_word.h"
#include "runtime/threads/monitor.h"
#include "runtime/threads/monitor_pool.h"

namespace hexart {
namespace {

class HeapArchiver {
 public:
  explicit HeapArchiver(Thread& self) : self_(self) {}

  Checked<> run() {
    deflate_idle_monitors();
    // Depth first, so that an object lies beside its parts.
    for_each_slot_in(used_range(Region::roots), [&](uint32_t root) {
      for (pending_.push_back({root, nullptr}); !pending_.empty();) {
        const Edge edge = pending_.back();
        pending_.pop_back();
        if (Object* target = slot_at(edge.slot)) slot_at(edge.slot) = archive(target, edge);
      }
    });
    if (!complaints_.empty()) return Error{"objects of uninitialized classes are reachable:" + complaints_};
    store_reference_bitmap();
    store_interned_strings(interned_);
    return {};
  }

 private:
  struct Edge {
    uint32_t slot;
    const Object* holder;  // Null for a root.
  };

  Object* archive(Object* original, Edge edge) {
    if (const auto found = copies_.find(original); found != copies_.end()) return found->second;
    // Hashing it later would dirty its page, and classes are the commonest keys.
    if (original->klass == kClassClass.peek()) identity_hash(self_, original);
    Object* copy = original;
    if (!is_in_image(original)) {
      const uint32_t size = object_size(original, original->klass);
      copy = static_cast<Object*>(std::memcpy(allocate_in_region(Region::heap, size), original, size));
    }
    if (!lock_word::is_hashed(copy->lock_word)) copy->lock_word = lock_word::kUnlocked;
    copies_.emplace(original, copy);
    reached_by_.emplace(copy, edge);
    if (original->klass == kStringClass.peek() && is_interned(original)) interned_.push_back(copy);
    if (!may_be_in_image(copy->klass)) complain_of(copy);

    clear_per_launch_fields(copy);
    for_each_slot(copy, [&](uint32_t slot) {
      slots_.push_back(slot);
      pending_.push_back({slot, copy});
    });
    return copy;
  }

  void complain_of(const Object* object) {
    if (!refused_classes_.insert(object->klass).second) return;
    complaints_ += "\n  " + object->klass->external_name();
    for (Edge edge = reached_by_[object];; edge = reached_by_[edge.holder]) {
      complaints_ += " < " + describe_slot(edge);
      if (edge.holder == nullptr) return;
    }
  }

  static std::string describe_slot(Edge edge) {
    std::string text = edge.holder != nullptr ? edge.holder->klass->external_name() : "a linked constant";
    for_each_class([&](const Class* klass) {
      if (edge.holder != nullptr && !edge.holder->klass->is_subtype_of(klass)) return;
      for (const Field& field : klass->fields) {
        if (field.offset != edge.slot - low_address(edge.holder)) continue;
        text = fmt::format("{}.{}", klass->external_name(), field.name->view());
      }
    });
    return text;
  }

  void store_reference_bitmap() const {
    const AddressRange heap = used_range(Region::heap);
    const uint32_t bytes = align_up(heap.size(), kCardSize) / sizeof(Root) / 8;
    auto* bitmap = static_cast<uint32_t*>(allocate_in_region(Region::maps, bytes));
    for (const uint32_t slot : slots_) {
      const uint32_t word = (slot - heap.begin) / sizeof(Root);
      bitmap[word / 32] |= 1U << word % 32;
    }
    anchors.reference_bitmap = bitmap;
  }

  Thread& self_;
  std::vector<Edge> pending_;
  std::vector<uint32_t> slots_;
  std::vector<Object*> interned_;
  boost::unordered_flat_map<const Object*, Object*> copies_;
  boost::unordered_flat_map<const Object*, Edge> reached_by_;
  boost::unordered_flat_set<const Class*> refused_classes_;
  std::string complaints_;
};

}  // namespace

Checked<> archive_heap(Thread& self) { return HeapArchiver(self).run(); }

}  // namespace hexart
