// Class loaders, and finding and defining classes.
#pragma once

#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "libdexfile/base/function_ref.h"
#include "runtime/classes/class.h"
#include "runtime/classes/class_space.h"
#include "runtime/classes/name_table.h"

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
  // These are for the classes that it defined, in this process or for an image.
  // Tells the loader's Java side what it would have learnt by defining the class.
  virtual Result<> announce(Thread& /*self*/, Class* /*klass*/) { return {}; }
  // Asked when somebody first wants to know.
  virtual Result<Object*> protection_domain(Thread& /*self*/, Class* /*klass*/) { return nullptr; }
};

// The part of a loader that an image holds.
struct LoaderRecord {
  Ptr<Root> object;  // The ClassLoader; holds null for the boot loader.
  Ptr<Module> unnamed_module;
  NameTable<Class> classes;  // Those that it defined or initiated.
  NameTable<Package> packages;
  bool is_builtin = false;     // The JDK's own: it delegates as specified, and nobody can watch it do so.
  bool is_privileged = false;  // Boot or platform: the JDK's annotations are honoured.
};

// One ClassLoader, and the space of the classes that it defines.
struct Loader : LoaderRecord, ClassSpace {
  explicit Loader(const LoaderRecord& record) : LoaderRecord(record), ClassSpace(this) {}

  ClassFinder* finder = nullptr;                                      // Asked first. The boot loader has nothing else.
  std::vector<std::pair<const dex::Pool*, PoolCache*>> shared_pools;  // Guarded by `mutex`.
};

// Where all that belongs to the class is allocated.
inline ClassSpace& space_of(const Class* klass) { return klass->space != nullptr ? *klass->space : *klass->loader; }

// Rebuilds a loader around the record that an image holds.
void revive_loader(Loader* loader);

// Where an image keeps a class's definition. See stored_source.h.
struct StoredSource {
  uint32_t position;  // An address, or an offset in the JDK's file.
  uint32_t size;
  uint32_t detail;
  uint8_t format;
  bool is_in_jdk;
};

// Where a class came from. Arrays and primitives have none.
struct ClassSource {
  Ptr<const dex::ClassDefinition*> definition;  // Null in an image.
  Ptr<PoolCache> cache;
  Ptr<Link> links;           // Its call sites and constants; see runtime/jdk/linking.h.
  Ptr<const Symbol> origin;  // The path or module location where the loader's finder found it, if that did.
  Ptr<Root> initialization_error;
  StoredSource stored;
};

void keep_definition(ClassSpace& space, ClassSource& source, std::shared_ptr<const dex::ClassDefinition> definition);
const dex::ClassDefinition& restore_definition(const Class* klass);

// Any thread may ask. Never collects.
inline const dex::ClassDefinition& definition_of(const Class* klass) {
  const auto* definition = klass->state->source->definition.load_acquire();
  return definition != nullptr ? **definition : restore_definition(klass);
}

// A class from an image counts as loaded only once the program has asked for it, initialized it, or asked for its
// package.
Result<> reveal_class_slowly(Thread& self, Class* klass);
inline Result<> reveal_class(Thread& self, Class* klass) {
  if (!klass->state->is_unrevealed) return {};
  return reveal_class_slowly(self, klass);
}

Loader* boot_loader();
// The boot loader for null.
Loader* loader_of(Object* class_loader);

// Loads Object, Class and String through `finder`, and makes the primitive classes, unless an image has them. Runs no
// Java code.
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
  // Where the class goes, if not to its loader's space. Only a hidden class may.
  ClassSpace* space = nullptr;
  // The loader's finder defines it. That takes no lock, so if the loader has the class by now, that one is the result.
  bool by_finder = false;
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
