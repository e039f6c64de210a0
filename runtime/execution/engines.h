// What the runtime asks of the interpreter and the JIT, which it does not include.
#pragma once

#include <span>

#include "libdexfile/base/function_ref.h"
#include "runtime/classes/class.h"

namespace hexart {

class Thread;

// An interpreter frame, as deoptimization rebuilds it.
struct FrameImage {
  Method* method;
  uint32_t pc;
  bool reexecute;  // Otherwise the instruction at `pc` has run, or is the call that made the next frame.
  const uint32_t* registers;
  Object* lock;  // What a synchronized method holds.
};

class Interpreter {
 public:
  virtual ~Interpreter() = default;
  // The method is neither native nor abstract. Copies the arguments before anything can collect.
  virtual Result<Value> call(Thread& self, Method* method, const uint32_t* arguments) = 0;
  // Runs the frames, given outermost first, until that one ends. The youngest starts with the pending exception if
  // there is one, else with `result` as that of its call.
  virtual Result<Value> resume(Thread& self, std::span<const FrameImage> frames, Value result) = 0;
  // Whether the machine's `pc` lies in the dispatch loop.
  virtual bool contains(uintptr_t pc) const = 0;
};

enum class CodeLoss : uint8_t {
  failure,    // Something that the code took for granted is false.
  eviction,   // Its space was needed.
  unloading,  // A class or an object that it names has died.
};

class Jit {
 public:
  static constexpr uint32_t kMethodEntry = ~0U;

  virtual ~Jit() = default;
  // Says that a method's profile has passed its limit of invocations, or of back edges at the loop header `pc`. The
  // JIT raises that limit, and may compile the method. It waits for that only if the options say so.
  virtual void request(Thread& self, Method* method, uint32_t pc) = 0;
  // Asks for better code than the method has, which goes on running meanwhile.
  virtual void replace(Thread& self, Method* method) = 0;
  // Says that a method has lost compiled code. Never reaches a safepoint.
  virtual void note_retired(Method* method, CodeLoss loss) = 0;
  // Runs `work` while no compilation is under way, and so keeps no class loaded.
  virtual void between_compilations(Thread& self, FunctionRef<void()> work) = 0;
};

struct Engines {
  Interpreter* interpreter = nullptr;
  Jit* jit = nullptr;   // Null if no compiled code can run.
  uint32_t bridge = 0;  // What a new `Entry` holds as its code.
};

// Set before the first class is loaded.
inline Engines engines;

}  // namespace hexart
