// What a pool's indices have resolved to for one loader.
#pragma once

#include "runtime/classes/class.h"

namespace hexart {
namespace dex {
class ClassDefinition;
}

// All classes of a dex file share one, so it holds lookups only: access is checked for each referrer.
struct PoolCache {
  Ptr<Class>* types;
  Ptr<Root>* strings;
  Ptr<Field>* fields;
  Ptr<Method>* methods;
};

PoolCache* pool_cache_for(Loader* loader, const dex::ClassDefinition& definition);

}  // namespace hexart
