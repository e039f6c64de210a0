// The memory of classes that are unloaded together, and how C++ keeps them loaded.
#pragma once

#include <atomic>
#include <memory>
#include <vector>

#include "runtime/classes/class.h"
#include "runtime/heap/root_pool.h"
#include "runtime/memory/low_memory.h"

namespace hexart {

namespace dex {
class ClassDefinition;
}

// Owns the metadata of a loader's classes, or of one hidden class that may die before its loader.
//
// Records point freely into their own space and into permanent ones. A pointer into any other space needs
// `keep_alive`, or else unloading must clear it; see unloading.h.
struct ClassSpace {
  enum class Fate : uint8_t {
    permanent,
    live,
    unreached,  // So far, by the full collection under way.
    dying,
  };

  explicit ClassSpace(Loader* loader);

  bool is_unloadable() const { return fate.load(std::memory_order_relaxed) != Fate::permanent; }
  bool is_dying() const { return fate.load(std::memory_order_relaxed) == Fate::dying; }

  // The symbol lasts as long as the space.
  const Symbol* intern(std::string_view text) { return is_unloadable() ? symbols.intern(text) : intern_symbol(text); }
  // The class stays loaded for as long as this space does. Wants managed state.
  void keep_alive(const Class* klass);
  // Counts memory that is held outside the arenas.
  void add_weight(size_t bytes);

  Loader* const loader;
  // Plain data that an image may hold. Each is named after its `Region`.
  Arena records;
  Arena tables;
  Arena statics;
  RootPool roots;

  Arena state;  // Makes sense in this process only.
  SymbolReferences symbols;
  std::atomic<Fate> fate{Fate::permanent};
  std::atomic<uint32_t> pins{0};

  std::mutex mutex;  // Guards the rest, and additions to a loader's name tables. Never held across a safepoint.
  std::vector<std::shared_ptr<const dex::ClassDefinition>> definitions;
  std::vector<const ClassSpace*> kept_alive;  // Sorted.
  std::vector<Slice<Root>> adopted_roots;     // Those of the classes that it took over from an image.
  size_t weight = 0;
};

// The bytes that all unloadable spaces hold, in their arenas and outside.
inline std::atomic<size_t> unloadable_bytes{0};

// Keeps classes loaded while it lives, for C++ that holds their records across a safepoint with no frame or object of
// theirs. A class must be known to be loaded when it is added: the thread has been in managed state since it found it,
// or a pinned class leads to it.
class ClassPins {
 public:
  ClassPins() = default;
  explicit ClassPins(const Class* klass) { add(klass); }
  ClassPins(ClassPins&& other) noexcept = default;
  ClassPins& operator=(ClassPins&&) = delete;
  ~ClassPins() {
    for (ClassSpace* space : spaces_) --space->pins;
  }

  void add(const Class* klass) {
    if (ClassSpace* space = klass->space) add(*space);
  }
  void add(ClassSpace& space);

  // Only unloadable ones, each once.
  const std::vector<ClassSpace*>& spaces() const { return spaces_; }

 private:
  std::vector<ClassSpace*> spaces_;
};

}  // namespace hexart
