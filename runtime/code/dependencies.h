// What compiled code assumes about the class hierarchy, and what happens when a new class proves it wrong.
#pragma once

#include <cstdint>
#include <span>

#include "libdexfile/base/function_ref.h"

namespace hexart {

class Thread;
struct Class;
struct CompiledCode;

struct Assumption {
  enum class Kind : uint8_t {
    not_overridden,    // `subject` is a Method.
    sole_implementer,  // `subject` is a Class, whose one instantiable subtype is `implementer`.
    no_subtypes,       // `subject` is a Class.
    not_watched,       // `subject` is a Method. See `jvmti::is_watched`.
  };

  Kind kind;
  const void* subject;
  const Class* implementer = nullptr;

  // The caller holds `hierarchy_mutex`.
  bool holds() const;
  bool operator==(const Assumption&) const = default;
};

// The caller holds `hierarchy_mutex`, and has seen that the assumptions hold.
void add_dependent(CompiledCode& code, std::span<const Assumption> assumptions);

// The caller holds `hierarchy_mutex`. An image's code is not asked about.
void forget_dependents(FunctionRef<bool(const CompiledCode*)> is_doomed);

// `changed` lists the Method and Class records whose facts have changed. Call it without `hierarchy_mutex`, before the
// class that changed them can be instantiated. It stops the world if any code is affected.
void invalidate_broken_code(Thread& self, std::span<const void* const> changed,
                            const char* cause = "a new class broke an assumption");

// Makes the frames of retired code deoptimize when they next run. It stops the world.
void evict_frames(Thread& self, CompiledCode& code);

}  // namespace hexart
