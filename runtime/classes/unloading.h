// Finds the class spaces that a program can no longer reach, and frees them with all that names them.
//
// docs/memory.md says what keeps a space alive.
#pragma once

#include <mutex>
#include <vector>

#include "runtime/classes/class_space.h"
#include "runtime/code/code_sweep.h"
#include "runtime/heap/suspended_roots.h"

namespace hexart {

class Thread;

// For a loader that has no classes yet. Does nothing while an image is built.
void make_unloadable(ClassSpace& space);
// The space for one hidden class. It is the loader's own while an image is built. The caller pins it at once.
ClassSpace& make_hidden_space(Loader* loader);

// Notes that Java code has been given the address of a static field, which is no reference to its class.
void expose_static_field(const Field& field);

// Called wherever a program can add to the unloadable spaces, which a loader does even if it defines nothing. Collects
// if they have grown enough to pay for it.
void unload_classes_if_due(Thread& self);
// Whether there is room for more classes, after unloading all that can be.
bool make_room_for_classes(Thread& self);
// Whether a full collection could find anything to unload.
bool has_unloadable_classes();

// For tools that keep records without pinning them.
void disable_class_unloading();

// A listener drops what it knows of the dying classes. It runs with the world stopped, while their records can still be
// read, and only if there are some.
void add_unloading_listener(void (*listener)());
inline bool is_dying(const Class* klass) { return klass->space != nullptr && klass->space->is_dying(); }

// Held while classes are unloaded, so that a thread which the VM cannot stop may read records that it has not pinned.
std::mutex& unloading_mutex();

// One full collection's part in it. The roots of unloadable spaces, and the constants of compiled code, are hidden from
// the collector from the start. A space gets them back when it is reached.
class Unloading {
 public:
  using Keep = FunctionRef<void(Object*)>;

  Unloading();

  // For any worker. True for the first to reach the space, which sees to it that `keep_roots` is called.
  static bool claim(ClassSpace& space) {
    auto expected = ClassSpace::Fate::unreached;
    return space.fate.load(std::memory_order_relaxed) == expected &&
           space.fate.compare_exchange_strong(expected, ClassSpace::Fate::live, std::memory_order_relaxed);
  }
  void add_claimed(ClassSpace& space) { claimed_.push_back(&space); }
  // For a live object of a class that is flagged `kNamesClasses`.
  void reach_from(Object* object);
  // Passes what the spaces that were reached since the last call refer to. False if there were none.
  bool keep_roots(Keep keep);

  // After marking, and before any object moves.
  void finish(FunctionRef<bool(Object*)> is_live);

 private:
  void reach(ClassSpace* space);
  void reach_from_frames();

  CodeSweep code_;
  SuspendedRoots<ClassSpace> roots_;
  std::vector<ClassSpace*> claimed_;
};

}  // namespace hexart
