#include "runtime/classes/loader.h"

#include <array>

#include "libdexfile/class_definition.h"
#include "libdexfile/descriptor.h"
#include "runtime/activity.h"
#include "runtime/android/layer.h"
#include "runtime/classes/layout.h"
#include "runtime/classes/modules.h"
#include "runtime/classes/registry.h"
#include "runtime/classes/unloading.h"
#include "runtime/image/anchors.h"
#include "runtime/jdk/mirrors.h"
#include "runtime/jdk/throw.h"
#include "runtime/memory/regions.h"
#include "runtime/tuning.h"

namespace hexart {
namespace {

// The same on every ISA, since one may revive a loader that another has made.
constexpr size_t kLoaderRoom = 1024;
static_assert(sizeof(Loader) <= kLoaderRoom);
constexpr size_t kMaxDimensions = 255;
constexpr std::string_view kPrimitiveLetters = "ZBCSIJFDV";

// Only the JDK's privileged loaders may define these, and its own loaders ask the boot loader first.
bool is_asked_of_boot_first(const Loader* loader, std::string_view name) {
  return loader->is_builtin && loader != boot_loader() && name.starts_with("java/");
}

struct ArrayName {
  size_t dimensions;
  std::string_view element;  // A descriptor.
};

ArrayName split_array_name(std::string_view name) {
  const size_t dimensions = name.find_first_not_of('[');
  return {dimensions, name.substr(dimensions)};
}

Class* find_array_class(Loader* loader, std::string_view name) {
  if (!dex::is_valid_field_descriptor(name)) return nullptr;
  const auto [dimensions, element] = split_array_name(name);
  Class* klass = element[0] == 'L' ? find_loaded_class(loader, dex::name_of_descriptor(element))
                                   : primitive_class(basic_type_of(element[0]));
  for (size_t i = 0; i < dimensions && klass != nullptr; ++i) klass = klass->state->array_class.load_acquire();
  return klass;
}

Result<Class*> try_load_array_class(Thread& self, Loader* loader, std::string_view name) {
  if (!dex::is_valid_field_descriptor(name)) return nullptr;
  const auto [dimensions, element] = split_array_name(name);
  Class* klass = element[0] == 'L' ? HEXART_TRY(try_load_class(self, loader, dex::name_of_descriptor(element)))
                                   : primitive_class(basic_type_of(element[0]));
  for (size_t i = 0; i < dimensions && klass != nullptr; ++i) klass = HEXART_TRY(array_class_of(self, klass));
  return klass;
}

Result<Class*> ask_loader(Thread& self, Loader* loader, std::string_view name) {
  if (is_asked_of_boot_first(loader, name)) {
    if (Class* klass = HEXART_TRY(try_load_class(self, boot_loader(), name))) return klass;
  }
  if (loader->finder != nullptr) {
    if (Class* klass = HEXART_TRY(loader->finder->find(self, loader, name))) return klass;
  }
  // What Java code would define, a signed jar's class for one, stays out of images.
  if (loader == boot_loader() || is_building_image()) return nullptr;
  Class* klass = HEXART_TRY(call_load_class(self, loader, name));
  if (klass == nullptr && tuning().mimics_art) {
    return throw_new(self, "java/lang/NullPointerException",
                     "ClassLoader.loadClass returned null for " + dex::dotted_name(name));
  }
  return klass != nullptr && klass->name->view() == name && !klass->is_primitive() ? klass : nullptr;
}

}  // namespace

Loader* make_loader(Object* class_loader) {
  void* memory =
      is_building_image() ? allocate_in_region(Region::tables, kLoaderRoom) : allocate_metadata(sizeof(Loader));
  auto* loader = new (memory) Loader({});
  loader->object = loader->roots.add_run(1);
  *loader->object = class_loader;
  loader->unnamed_module = loader->tables.make<Module>();
  loader->unnamed_module->loader = loader;
  loader->unnamed_module->object = loader->roots.add_run(1);
  return loader;
}

void destroy_loader(Loader* loader) {
  loader->~Loader();
  free_metadata(loader, sizeof(Loader));
}

void revive_loader(Loader* loader) {
  const LoaderRecord record = *loader;
  new (loader) Loader(record);
}

void keep_definition(ClassSpace& space, ClassSource& source, std::shared_ptr<const dex::ClassDefinition> definition) {
  source.definition.store_release(space.state.make<const dex::ClassDefinition*>(definition.get()));
  const std::lock_guard lock(space.mutex);
  space.definitions.push_back(std::move(definition));
}

// The first call comes before there is a second thread.
Loader* boot_loader() {
  if (anchors.boot_loader == nullptr) {
    Loader* boot = anchors.boot_loader = make_loader(nullptr);
    boot->is_builtin = boot->is_privileged = true;
  }
  return anchors.boot_loader;
}

Loader* loader_of(Object* class_loader) {
  if (class_loader == nullptr) return boot_loader();
  auto* record = class_loader->slot<Ptr<Loader>>(kClassLoaderRecord.offset());
  if (Loader* loader = record->load_acquire()) return loader;

  static constinit std::mutex mutex;
  const std::lock_guard lock(mutex);
  if (*record == nullptr) {
    Loader* loader = make_loader(class_loader);
    describe_loader(loader, class_loader);
    if (!loader->is_builtin) make_unloadable(*loader);
    record->store_release(loader);
  }
  return *record;
}

Result<> bootstrap_classes(Thread& self, ClassFinder& finder) {
  Loader* boot = boot_loader();
  boot->finder = &finder;
  if (has_image()) return {};
  // A mirror is an instance of Class, so the classes up to that one get theirs afterwards.
  HEXART_TRY(kClassClass.load(self));
  std::vector<Class*> early;
  for_each_class([&](Class* klass) { early.push_back(klass); });
  for (const char letter : kPrimitiveLetters) {
    const std::string name = dex::pretty_descriptor({&letter, 1});
    early.push_back(anchors.primitives[letter - 'A'] = lay_out_primitive_class(boot, basic_type_of(letter), name));
    list_class(early.back());
  }
  for (Class* klass : early) HEXART_TRY(create_mirror(self, klass, nullptr, nullptr));

  anchors.array_interfaces[0] = HEXART_TRY(load_class(self, boot, "java/lang/Cloneable"));
  anchors.array_interfaces[1] = HEXART_TRY(load_class(self, boot, "java/io/Serializable"));
  for (Class* supertype : {anchors.array_interfaces[0].get(), anchors.array_interfaces[1].get(), kObjectClass.peek()}) {
    supertype->state->sole_implementer = nullptr;
    supertype->state->has_many_implementers = supertype->state->has_subtypes = true;
  }
  for (const char letter : kPrimitiveLetters) {
    if (letter != 'V') HEXART_TRY(array_class_of(self, anchors.primitives[letter - 'A']));
  }
  HEXART_TRY(kStringClass.load(self));
  return {};
}

Class* find_loaded_class(Loader* loader, std::string_view name) {
  if (name.starts_with('[')) return find_array_class(loader, name);
  const Symbol* symbol = find_symbol(name);
  Class* klass = loader->classes.find(symbol);
  return klass == nullptr && is_asked_of_boot_first(loader, name) ? boot_loader()->classes.find(symbol) : klass;
}

Result<Class*> try_load_class(Thread& self, Loader* loader, std::string_view name) {
  if (Class* klass = find_loaded_class(loader, name)) {
    HEXART_TRY(reveal_class(self, klass));
    return klass;
  }
  if (name.starts_with('[')) return try_load_array_class(self, loader, name);
  if (!dex::is_valid_class_name(name)) return nullptr;
  if (loader->is_unloadable()) unload_classes_if_due(self);
  const ActivityScope activity(Activity::class_loading);
  Class* klass = HEXART_TRY(ask_loader(self, loader, name));
  if (klass == nullptr) return nullptr;
  return record_initiating_loader(self, loader, klass);
}

Result<Class*> load_class(Thread& self, Loader* loader, std::string_view name) {
  constexpr const char* kNotFound = "java/lang/ClassNotFoundException";
  const Result<Class*> loaded = try_load_class(self, loader, name);
  if (loaded.ok() && loaded.value() != nullptr) return loaded;
  if (loaded.ok()) {
    throw_new(self, kNotFound, dex::dotted_name(name));
  }
  if (!is_pending(self, kNotFound)) return Thrown{};
  return throw_wrapping(self, "java/lang/NoClassDefFoundError", std::string(name).append(explain_absence(name)));
}

Result<Class*> load_class_by_descriptor(Thread& self, Loader* loader, std::string_view descriptor) {
  if (!dex::is_reference_type(descriptor[0])) return primitive_class(basic_type_of(descriptor[0]));
  return load_class(self, loader, dex::name_of_descriptor(descriptor));
}

Class* primitive_class(BasicType type) { return anchors.primitives[static_cast<char>(type) - 'A']; }

Class* primitive_array_class(BasicType element) { return primitive_class(element)->state->array_class; }

Result<Class*> array_class_of(Thread& self, Class* component) {
  if (Class* klass = component->state->array_class.load_acquire()) return klass;
  const std::string name = "[" + (component->is_primitive() ? std::string(1, static_cast<char>(component->basic_type))
                                                            : dex::descriptor_of_name(component->name->view()));
  if (component->basic_type == BasicType::none || split_array_name(name).dimensions > kMaxDimensions) {
    return throw_new(self, "java/lang/IllegalArgumentException");
  }
  const ClassPins pins(component);
  const std::array<Class*, 2> array_interfaces = {anchors.array_interfaces[0], anchors.array_interfaces[1]};
  Class* klass = lay_out_array_class(component, name, kObjectClass.peek(), array_interfaces);
  HEXART_TRY(create_mirror(self, klass, nullptr, nullptr));
  Class* published = component->state->array_class.publish(klass);
  if (published == klass) list_class(klass);
  return published;
}

}  // namespace hexart
