// Derives a class from its definition: loads and checks its supertypes, lays it out and publishes it.

#include <fmt/core.h>

#include <algorithm>
#include <unordered_set>

#include "libdexfile/class_definition.h"
#include "libdexfile/classfile/class_file.h"
#include "libdexfile/descriptor.h"
#include "libdexfile/limits.h"
#include "runtime/activity.h"
#include "runtime/classes/access.h"
#include "runtime/classes/initialize.h"
#include "runtime/classes/layout.h"
#include "runtime/classes/loader.h"
#include "runtime/classes/modules.h"
#include "runtime/classes/pool_cache.h"
#include "runtime/classes/registry.h"
#include "runtime/classes/unloading.h"
#include "runtime/image/shadow_classes.h"
#include "runtime/jdk/mirrors.h"
#include "runtime/jdk/throw.h"
#include "runtime/jvmti/hooks.h"
#include "runtime/tuning.h"

namespace hexart {
namespace {

constexpr const char* kIncompatible = "java/lang/IncompatibleClassChangeError";
constexpr uint32_t kFirstSealedVersion = 61;

// The classes whose supertypes this thread is loading.
class Derivation {
 public:
  Derivation(const Loader* loader, std::string_view name) : loader_(loader), name_(name), outer_(innermost_) {
    innermost_ = this;
  }
  Derivation(const Derivation&) = delete;
  Derivation& operator=(const Derivation&) = delete;
  ~Derivation() { innermost_ = outer_; }

  static bool is_under_way(const Loader* loader, std::string_view name) {
    for (const Derivation* step = innermost_; step != nullptr; step = step->outer_) {
      if (step->loader_ == loader && step->name_ == name) return true;
    }
    return false;
  }

  // The name of a class that has more supertypes than the limit, by this chain alone; else nothing.
  static std::string_view overlong() {
    const Derivation* step = innermost_;
    for (uint32_t depth = 0; step != nullptr && depth < dex::kMaxSupertypes; ++depth) step = step->outer_;
    return step != nullptr ? step->name_ : std::string_view();
  }

 private:
  static inline thread_local const Derivation* innermost_ = nullptr;
  const Loader* loader_;
  std::string_view name_;
  const Derivation* outer_;
};

Thrown throw_too_many_supertypes(Thread& self, std::string_view name) {
  return throw_new(self, "java/lang/LinkageError",
                   fmt::format("class {} has more than {} supertypes", dex::dotted_name(name), dex::kMaxSupertypes));
}

// Each class lists them all, so without a limit a hierarchy would take quadratic time and memory.
bool has_too_many_supertypes(const Class* super, std::span<Class* const> interfaces) {
  size_t superclasses = 0;
  for (const Class* ancestor = super; ancestor != nullptr; ancestor = ancestor->super) ++superclasses;
  size_t at_most = superclasses + (super != nullptr ? super->all_interfaces.size : 0);
  for (const Class* interface : interfaces) at_most += 1 + interface->all_interfaces.size;
  if (at_most <= dex::kMaxSupertypes) return false;

  std::unordered_set<const Class*> distinct(super->all_interfaces.begin(), super->all_interfaces.end());
  for (const Class* interface : interfaces) {
    distinct.insert(interface);
    distinct.insert(interface->all_interfaces.begin(), interface->all_interfaces.end());
  }
  return superclasses + distinct.size() > dex::kMaxSupertypes;
}

Result<Class*> load_supertype(Thread& self, Loader* loader, std::string_view name) {
  if (Class* loaded = find_loaded_class(loader, name)) return loaded;
  if (Derivation::is_under_way(loader, name)) return throw_new(self, "java/lang/ClassCircularityError", name);
  if (const std::string_view deep = Derivation::overlong(); !deep.empty()) return throw_too_many_supertypes(self, deep);
  if (self.is_native_stack_low()) return throw_stack_overflow(self);
  return load_class(self, loader, name);
}

bool permits(const Class* supertype, const Class* klass) {
  const dex::ClassDefinition& definition = definition_of(supertype);
  if (definition.format() != dex::ClassFormat::class_file || definition.version() < kFirstSealedVersion) return true;
  const auto& permitted = definition.details().permitted_subclasses;
  if (!permitted) return true;
  return supertype->package->module == klass->package->module &&
         (klass->has(flag::kPublic) || supertype->package == klass->package) &&
         std::ranges::find(*permitted, klass->name->view()) != permitted->end();
}

Result<> check_supertype(Thread& self, const Class* klass, const Class* supertype) {
  if (klass->has(flag::kTrusted)) return {};
  const char* role = supertype->is_interface() ? "superinterface" : "superclass";
  if (!can_access_class(klass, supertype)) {
    return throw_new(self, "java/lang/IllegalAccessError",
                     fmt::format("class {} cannot access its {} {} {}", klass->external_name(), role,
                                 supertype->external_name(), explain_inaccessible_class(klass, supertype)));
  }
  if (!permits(supertype, klass)) {
    return throw_new(self, kIncompatible,
                     fmt::format("class {} cannot inherit from sealed {} {}", klass->external_name(),
                                 supertype->is_interface() ? "interface" : "class", supertype->external_name()));
  }
  return {};
}

Result<> check_inheritance(Thread& self, const LaidOutClass& laid_out) {
  Class* klass = laid_out.klass;
  if (klass->super != nullptr) HEXART_TRY(check_supertype(self, klass, klass->super));
  for (const Class* interface : klass->interfaces) HEXART_TRY(check_supertype(self, klass, interface));
  for (const auto& [inherited, method] : laid_out.overrides) {
    if (inherited->has(flag::kFinal)) {
      return throw_new(self, kIncompatible,
                       fmt::format("class {} overrides final method {}", klass->external_name(), describe(inherited)));
    }
    HEXART_TRY(constrain_loaders(self, method->descriptor->view(), klass->loader, inherited->holder->loader));
  }
  return {};
}

Result<Class*> load_superclass(Thread& self, Loader* loader, const dex::ClassDefinition& definition) {
  if (definition.super_name().empty()) {
    if (loader == boot_loader()) return nullptr;
    return throw_new(self, "java/lang/ClassFormatError", fmt::format("class {} has no superclass", definition.name()));
  }
  Class* super = HEXART_TRY(load_supertype(self, loader, definition.super_name()));
  if (!super->has(flag::kInterface | flag::kFinal)) return super;
  const std::string name = dex::dotted_name(definition.name());
  const bool fails_verification = !super->is_interface() && tuning().mimics_art;
  return throw_new(self, fails_verification ? "java/lang/VerifyError" : kIncompatible,
                   super->is_interface()
                       ? fmt::format("class {} has interface {} as super class", name, super->external_name())
                       : fmt::format("class {} cannot inherit from final class {}", name, super->external_name()));
}

Result<std::vector<Class*>> load_interfaces(Thread& self, Loader* loader, const dex::ClassDefinition& definition) {
  std::vector<Class*> interfaces;
  for (const std::string_view name : definition.interfaces()) {
    interfaces.push_back(HEXART_TRY(load_supertype(self, loader, name)));
    if (!interfaces.back()->is_interface()) {
      return throw_new(self, kIncompatible,
                       fmt::format("class {} can not implement {}, because it is not an interface",
                                   dex::dotted_name(definition.name()), dex::dotted_name(name)));
    }
  }
  return interfaces;
}

bool is_part_of_jdk(Loader* loader, std::string_view name) {
  if (loader->is_privileged) return true;
  const Package* package = loader->is_builtin ? find_package(loader, dex::package_of(name)) : nullptr;
  return package != nullptr && package->module->is_in_jdk_image();
}

const char* error_class_for(dex::ClassFileError::Kind kind) {
  using enum dex::ClassFileError::Kind;
  if (kind == describes_module) return "java/lang/NoClassDefFoundError";
  return kind == malformed ? "java/lang/ClassFormatError" : "java/lang/UnsupportedClassVersionError";
}

// With nothing to run or to set, initializing the class could have no effect, and code needs no check for it.
bool is_born_initialized(const Class* klass) {
  const auto is_static = [](const Member& member) { return member.is_static(); };
  return std::none_of(klass->fields.begin(), klass->fields.end(), is_static) &&
         class_initializer_of(klass) == nullptr && first_uninitialized_supertype(klass) == nullptr;
}

}  // namespace

Result<Class*> define_class(Thread& self, Loader* loader, std::shared_ptr<const dex::ClassDefinition> definition,
                            const DefineOptions& options) {
  ClassSpace& space = options.space != nullptr ? *options.space : *loader;
  ClassPins pins;
  pins.add(space);
  const Handle<> protection_domain{self, options.protection_domain};
  const Handle<> class_data{self, options.class_data};
  const std::string_view name = options.expected_name.empty() ? definition->name() : options.expected_name;
  if (!options.hidden && name != definition->name()) {
    return throw_new(self, "java/lang/NoClassDefFoundError",
                     fmt::format("{} (wrong name: {})", name, definition->name()));
  }
  if (!loader->is_privileged && name.starts_with("java/")) {
    return throw_new(self, "java/lang/SecurityException",
                     "Prohibited package name: " + dex::dotted_name(dex::package_of(name)));
  }

  if (space.is_unloadable()) unload_classes_if_due(self);
  // Handling the error may take classes of the JDK and of call sites, and there are only so many of those.
  const bool is_exempt = is_part_of_jdk(loader, name) || definition->format() == dex::ClassFormat::synthetic;
  if (!is_exempt && !make_room_for_classes(self)) return throw_out_of_memory(self, "Metaspace");

  const Derivation derivation(loader, options.hidden ? std::string_view{} : name);
  const std::vector<Class*> interfaces = HEXART_TRY(load_interfaces(self, loader, *definition));
  Class* super = HEXART_TRY(load_superclass(self, loader, *definition));
  if (has_too_many_supertypes(super, interfaces)) return throw_too_many_supertypes(self, name);
  const uint32_t flags = (options.hidden ? flag::kHiddenClass : 0) |
                         (options.trusted || is_part_of_jdk(loader, name) ? flag::kTrusted : 0) |
                         (definition->format() == dex::ClassFormat::dex ? flag::kFromDex : 0);
  const LaidOutClass laid_out =
      lay_out_class(*definition, {&space, name, super, interfaces, flags, options.trusted || loader->is_privileged});
  Class* klass = laid_out.klass;
  if (klass == nullptr) {
    return throw_new(self, "java/lang/LinkageError",
                     fmt::format("class {} has more than 65534 virtual methods", dex::dotted_name(name)));
  }
  HEXART_TRY(check_inheritance(self, laid_out));

  ClassSource& source = *(klass->state->source = space.tables.make<ClassSource>());
  source.cache = pool_cache_for(space, *definition);
  if (options.by_finder) source.origin = intern_symbol(options.origin);
  if (options.hidden) klass->state->nest_host = options.nest_host != nullptr ? options.nest_host : klass;
  if (options.nest_host != nullptr) space.keep_alive(options.nest_host);
  if (is_born_initialized(klass)) klass->state->init = InitState::done;
  // A parsed class file is about as large again as its bytes. A dex file is counted with its pool.
  if (definition->format() == dex::ClassFormat::class_file)
    space.add_weight(2 * definition->stored_form().bytes.size());
  keep_definition(space, source, std::move(definition));
  HEXART_TRY(create_mirror(self, klass, protection_domain, class_data));

  Class* adopted = class_data.get() == nullptr ? HEXART_TRY(adopt_shadow_of(self, klass)) : nullptr;
  if (adopted != nullptr) klass = adopted;
  Class* published = HEXART_TRY(klass == adopted ? publish_adopted_class(self, klass) : publish_class(self, laid_out));
  if (published == klass) log_loading(klass, options.origin);
  if (published == klass && jvmti::is_on) jvmti::note_class_defined(self, klass);
  if (published == klass || loader == boot_loader() || options.by_finder) return published;
  return throw_new(self, "java/lang/LinkageError",
                   fmt::format("loader {} attempted duplicate class definition for {}.", name_of_loader(loader),
                               klass->external_name()));
}

Result<Class*> define_class(Thread& self, Loader* loader, std::span<const uint8_t> class_file,
                            const DefineOptions& options) {
  return define_class(self, loader, dex::Bytes::copy_of(class_file), options);
}

Result<Class*> define_class(Thread& self, Loader* loader, dex::Bytes class_file, const DefineOptions& options) {
  const ActivityScope activity(Activity::class_loading);
  const bool trusted = options.trusted || is_part_of_jdk(loader, options.expected_name);
  auto parsed = dex::parse_class_file(std::move(class_file), trusted ? dex::Trust::trusted : dex::Trust::untrusted);
  if (!parsed.ok()) {
    return throw_new(self, error_class_for(parsed.error().kind),
                     fmt::format("{}: {}", options.expected_name.empty() ? "class file" : options.expected_name,
                                 parsed.error().message));
  }
  // An image is built with no such option, and so holds no such class.
  if (parsed.value()->minor_version() == dex::kPreviewMinorVersion && !tuning().enables_preview) {
    return throw_new(self, "java/lang/UnsupportedClassVersionError",
                     fmt::format("{} uses preview features: run with --enable-preview", parsed.value()->name()));
  }
  return define_class(self, loader, std::shared_ptr<const dex::ClassDefinition>(std::move(parsed).value()), options);
}

}  // namespace hexart
