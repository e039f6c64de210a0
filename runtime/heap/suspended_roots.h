// Root slots that must not keep their objects alive through a full collection's marking, or not yet.
#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <vector>

#include "runtime/ptr.h"

namespace hexart {

// A suspended slot reads as null, so the collector needs no second kind of root, and young collections pay nothing. The
// world stays stopped meanwhile.
template <typename Owner>
class SuspendedRoots {
 public:
  // All the slots of one owner come in a row.
  void suspend(const Owner* owner, Root& slot) {
    if (slot == nullptr) return;
    extents_.try_emplace(owner, saved_.size(), 0).first->second.second = saved_.size() + 1;
    saved_.emplace_back(&slot, std::exchange(slot, nullptr));
  }

  // Passes each object that it puts back.
  template <typename Visit>
  void restore(const Owner* owner, Visit visit) {
    const auto found = extents_.find(owner);
    if (found == extents_.end()) return;
    for (size_t i = found->second.first; i < found->second.second; ++i) {
      *saved_[i].first = saved_[i].second;
      visit(saved_[i].second.get());
    }
  }

 private:
  std::vector<std::pair<Root*, Root>> saved_;
  boost::unordered_flat_map<const Owner*, std::pair<size_t, size_t>> extents_;
};

}  // namespace hexart
