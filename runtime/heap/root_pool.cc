#include "runtime/heap/root_pool.h"

#include <algorithm>
#include <array>

namespace hexart {
namespace {

// Most pools belong to a loader with a few classes, so chunks start small.
constexpr uint32_t kFirstChunkSlots = 16;
constexpr size_t kChunkDoublings = 6;

struct PoolList {
  std::mutex mutex;
  std::vector<RootPool*> pools;
};

PoolList& pools_of(RootPool::Strength strength) {
  static auto* const lists = new std::array<PoolList, 2>;
  return (*lists)[static_cast<size_t>(strength)];
}

}  // namespace

RootPool::RootPool(Strength strength) : strength_(strength) { enlist(); }

void RootPool::enlist() {
  PoolList& list = pools_of(strength_);
  const std::lock_guard lock(list.mutex);
  position_ = list.pools.size();
  list.pools.push_back(this);
}

RootPool::RootPool(Region region) : strength_(Strength::strong), arena_(region) { enlist(); }

RootPool::~RootPool() {
  PoolList& list = pools_of(strength_);
  const std::lock_guard lock(list.mutex);
  (list.pools[position_] = list.pools.back())->position_ = position_;
  list.pools.pop_back();
}

RootPool& process_roots() {
  static auto* const pool = new RootPool(RootPool::Strength::strong);
  return *pool;
}

Root* RootPool::add(Object* object) {
  Root* root = nullptr;
  {
    const std::lock_guard lock(mutex_);
    if (!free_.empty()) {
      root = free_.back();
      free_.pop_back();
    }
  }
  if (root == nullptr) root = add_run(1);
  root->store_release(object);
  return root;
}

Root* RootPool::add_run(uint32_t count) {
  // The collector visits that whole region.
  if (arena_.fills_image()) return arena_.make_slice<Root>(count).data;
  const std::lock_guard lock(mutex_);
  if (chunks_.empty() || count > unused_in_last_chunk_) {
    if (!chunks_.empty()) chunks_.back().size -= unused_in_last_chunk_;
    unused_in_last_chunk_ = std::max(count, kFirstChunkSlots << std::min(chunks_.size(), kChunkDoublings));
    chunks_.push_back(arena_.make_slice<Root>(unused_in_last_chunk_));
  }
  Root* run = chunks_.back().end() - unused_in_last_chunk_;
  unused_in_last_chunk_ -= count;
  return run;
}

void RootPool::remove(Root* root) {
  const std::lock_guard lock(mutex_);
  *root = nullptr;
  free_.push_back(root);
}

void RootPool::visit(RootVisitor visit, uint32_t lowest) {
  const std::lock_guard lock(mutex_);
  for (const Slice<Root> chunk : chunks_) {
    for (Root& root : chunk) {
      if (root.address() >= lowest) visit(root);
    }
  }
}

void RootPool::visit_all(Strength strength, RootVisitor visit, uint32_t lowest) {
  PoolList& list = pools_of(strength);
  const std::lock_guard list_lock(list.mutex);
  for (RootPool* pool : list.pools) pool->visit(visit, lowest);
}

}  // namespace hexart
