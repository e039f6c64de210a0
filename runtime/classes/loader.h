// Class loaders, and finding and defining classes.
#pragma once

#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "libdexfile/base/function_ref.h"
#include "runtime/classes/class.h"
#include "runtime/classes/name_table.h"
#include "runtime/heap/root_pool.h"
#include "runtime/memory/low_memory.h"

namespace hexart {
namespace dex {
class Bytes;
class ClassDefinition;
class Pool;
}  // namespace dex

class Thread;
struct Link;
struct Module;
struct PoolCache;

// Finds classes for a loader without running its Java code.
class ClassFinder {
 public:
  virtual ~ClassFinder() = default;
  // Null, with nothing thrown, if the class is not here.
  virtual Result<Class*> find(Thread& self, Loader* loader, std::string_view name) = 0;
  // For a class that it defined; asked when somebody first wants to know.
  virtual Result<Object*> protection_domain(Thread& /*self*/, Class* /*klass*/) { return nullptr; }
};

// Owns the metadata of the classes that one ClassLoader defines.
struct Loader {
  Arena records;  // Written once.
  Arena state;    // Changes as the program runs, or makes sense in this process only.
  RootPool roots{RootPool::Strength::strong};
  Root* object = nullptr;  // The ClassLoader; holds null for the boot loader.
  Module* unnamed_module = nullptr;
  ClassFinder* finder = nullptr;  // Asked first. The boot loader has nothing else.
  bool is_builtin = false;        // The JDK's own: it delegates as specified, and nobody can watch it do so.
  bool is_privileged = false;     // Boot or platform: the JDK's annotations are honoured.

  std::mutex mutex;          // Guards the rest. Never held across a safepoint.
  NameTable<Class> classes;  // Those that it defined or initiated.
  NameTable<Package> packages;
  std::vector<std::shared_ptr<const dex::ClassDefinition>> definitions;
  std::vector<std::pair<const dex::Pool*, PoolCache*>> shared_pools;
};

// Where a class came from. Arrays and primitives have none.
struct ClassSource {
  const dex::ClassDefinition* definition;
  PoolCache* cache;
  bool by_finder;
  const void* finder_data;
  Root* initialization_error = nullptr;
  Ptr<Link> links{};  // Its call sites and constants; see runtime/jdk/linking.h.
};

inline const dex::ClassDefinition& definition_of(const Class* klass) { return *klass->state->source->definition; }

Loader* boot_loader();
// The boot loader for null.
Loader* loader_of(Object* class_loader);

// Loads Object, Class and String through `finder`, and makes the primitive classes. Runs no Java code.
Result<> bootstrap_classes(Thread& self, ClassFinder& finder);

// Names here are internal ones: java/lang/String, [I.

// Neither loads nor blocks. Null if `loader` has not been asked for the class yet.
Class* find_loaded_class(Loader* loader, std::string_view name);
// Null, with nothing thrown, if the boot loader has no such class. Another loader's ClassNotFoundException passes.
Result<Class*> try_load_class(Thread& self, Loader* loader, std::string_view name);
// Throws NoClassDefFoundError if there is no such class.
Result<Class*> load_class(Thread& self, Loader* loader, std::string_view name);
// Takes a field descriptor, or V.
Result<Class*> load_class_by_descriptor(Thread& self, Loader* loader, std::string_view descriptor);

Class* primitive_class(BasicType type);
Class* primitive_array_class(BasicType element);
Result<Class*> array_class_of(Thread& self, Class* component);

struct DefineOptions {
  std::string_view expected_name{};  // Empty to accept any. A hidden class takes this name instead.
  std::string_view origin{};         // For -verbose:class.
  Object* protection_domain = nullptr;
  bool hidden = false;
  bool trusted = false;        // Made by the VM or the JDK: not verified, and its annotations are honoured.
  Class* nest_host = nullptr;  // The nest that a hidden class joins.
  Object* class_data = nullptr;
  // The loader's finder defines it. That takes no lock, so if the loader has the class by now, that one is the result.
  bool by_finder = false;
  const void* finder_data = nullptr;
};

Result<Class*> define_class(Thread& self, Loader* loader, std::shared_ptr<const dex::ClassDefinition> definition,
                            const DefineOptions& options);
Result<Class*> define_class(Thread& self, Loader* loader, dex::Bytes class_file, const DefineOptions& options);
// Copies the bytes before anything can collect, so they may lie in the heap.
Result<Class*> define_class(Thread& self, Loader* loader, std::span<const uint8_t> class_file,
                            const DefineOptions& options);

// Visits every class that has a mirror, hidden ones and arrays too. `visit` must not reach a safepoint.
void for_each_class(FunctionRef<void(Class*)> visit);

}  // namespace hexart
