// What a pool's indices have resolved to for one loader.
#pragma once

#include "runtime/classes/class.h"

namespace hexart {
namespace dex {
class ClassDefinition;
}

struct FailedType {
  uint32_t index;
  Ptr<Root> error;
  Ptr<FailedType> next;
};

// All classes of a dex file share one, so it holds lookups only: access is checked for each referrer.
struct PoolCache {
  Slice<Ptr<Class>> types;
  Slice<Ptr<Root>> strings;
  Slice<Ptr<Field>> fields;
  Slice<Ptr<Method>> methods;
  Ptr<FailedType> failures{};
};

PoolCache* pool_cache_for(ClassSpace& space, const dex::ClassDefinition& definition);

}  // namespace hexart
