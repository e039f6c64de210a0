// The natives through which Java code finds and defines classes, and asks whether they check assertions.

#include <algorithm>
#include <vector>

#include "libdexfile/descriptor.h"
#include "runtime/android/layer.h"
#include "runtime/classes/access.h"
#include "runtime/classes/initialize.h"
#include "runtime/classes/loader.h"
#include "runtime/classes/unloading.h"
#include "runtime/heap/heap.h"
#include "runtime/jdk/strings.h"
#include "runtime/jdk/throw.h"
#include "runtime/jni/entry.h"
#include "runtime/launch/class_path.h"
#include "runtime/natives/builtin.h"
#include "runtime/options.h"

namespace hexart {
namespace {

Result<Class*> find_for_name(Thread& self, const char* name, bool initialize, Object* loader, jclass /*caller*/) {
  constexpr const char* kNotFound = "java/lang/ClassNotFoundException";
  const Result<Class*> loaded = try_load_class(self, loader_of(loader), name);
  if (!loaded.ok() && is_pending(self, kNotFound) && !explain_absence(name).empty()) {
    return throw_wrapping(self, kNotFound, dex::dotted_name(name).append(explain_absence(name)));
  }
  // Android does not find a class whose supertype is missing, so code that probes for one catches only that.
  if (!loaded.ok() && options().runs_dex && is_pending(self, "java/lang/NoClassDefFoundError") &&
      application_class_path().ok() && application_class_path().value().has_dex_class(name)) {
    return throw_wrapping(self, kNotFound, dex::dotted_name(name));
  }
  Class* klass = HEXART_TRY(loaded);
  if (klass == nullptr) return throw_new(self, kNotFound, name);
  if (initialize) HEXART_TRY(ensure_initialized(self, klass));
  return klass;
}

Result<Class*> find_bootstrap_class(Thread& self, Object* name) {
  if (name == nullptr) return nullptr;
  return try_load_class(self, boot_loader(), to_internal_name(name));
}

Result<Class*> find_loaded(Thread& self, Local<> class_loader, Object* dotted_name) {
  if (dotted_name == nullptr) return nullptr;
  Loader* loader = loader_of(class_loader);
  const std::string name = to_internal_name(dotted_name);
  if (loader->is_unloadable()) unload_classes_if_due(self);
  if (find_loaded_class(loader, name) != nullptr) return try_load_class(self, loader, name);
  if (loader->finder == nullptr || !dex::is_valid_class_name(name)) return nullptr;
  return loader->finder->find(self, loader, name);
}

std::string_view text_or(const char* text, std::string_view otherwise) { return text != nullptr ? text : otherwise; }

Result<Class*> define_with_source(Thread& self, const char* name, Object* loader, const uint8_t* bytes, jsize size,
                                  Object* protection_domain, const char* source) {
  return define_class(self, loader_of(loader), std::span(bytes, size),
                      {.expected_name = text_or(name, ""),
                       .origin = text_or(source, "defineClass"),
                       .protection_domain = protection_domain});
}

// MethodHandleNatives.Constants
constexpr int32_t kNestmateClass = 0x1, kHiddenClass = 0x2, kStrongLoaderLink = 0x4, kAccessVmAnnotations = 0x8;

Result<Class*> define_with_lookup(Thread& self, Class* lookup, const char* name, const uint8_t* bytes, jsize size,
                                  Local<> protection_domain, bool initialize, int32_t flags, Local<> class_data) {
  Class* nest_host = (flags & kNestmateClass) != 0 ? HEXART_TRY(nest_host_of(self, lookup)) : nullptr;
  const bool may_die_alone = (flags & (kHiddenClass | kStrongLoaderLink)) == kHiddenClass;
  ClassSpace& space = may_die_alone ? make_hidden_space(lookup->loader) : *lookup->loader;
  ClassPins pins;
  pins.add(space);
  Class* klass = HEXART_TRY(define_class(self, lookup->loader, std::span(bytes, size),
                                         {.expected_name = text_or(name, ""),
                                          .origin = lookup->name->view(),
                                          .protection_domain = protection_domain,
                                          .hidden = (flags & kHiddenClass) != 0,
                                          .trusted = (flags & kAccessVmAnnotations) != 0,
                                          .nest_host = nest_host,
                                          .class_data = class_data,
                                          .space = &space}));
  if (initialize) HEXART_TRY(ensure_initialized(self, klass));
  return klass;
}

// The rules of -ea and -da, sorted into the JDK's three kinds. Among rules of one name, the last one holds.
struct AssertionRules {
  std::vector<AssertionRule> classes;
  std::vector<AssertionRule> packages;
  bool otherwise = false;

  AssertionRules() {
    constexpr std::string_view kPackageSuffix = "...";
    for (const auto& [name, enabled] : options().assertions) {
      if (name.empty()) {
        otherwise = enabled;
      } else if (name.ends_with(kPackageSuffix)) {
        packages.push_back({name.substr(0, name.size() - kPackageSuffix.size()), enabled});
      } else {
        classes.push_back({name, enabled});
      }
    }
  }
};

const AssertionRule* find_rule(const std::vector<AssertionRule>& rules, std::string_view name) {
  const auto rule = std::find_if(rules.rbegin(), rules.rend(), [&](const auto& each) { return each.name == name; });
  return rule != rules.rend() ? &*rule : nullptr;
}

bool desired_assertion_status(Thread& /*self*/, Class* klass) {
  const AssertionRules rules;
  if (const AssertionRule* rule = find_rule(rules.classes, klass->external_name())) return rule->enabled;
  std::string_view package = dex::package_of(klass->name->view());
  do {
    if (const AssertionRule* rule = find_rule(rules.packages, dex::dotted_name(package))) return rule->enabled;
    package = dex::package_of(package);
  } while (!package.empty());
  return klass->loader == boot_loader() ? options().system_assertions : rules.otherwise;
}

constexpr const char* kDirectives = "java/lang/AssertionStatusDirectives";
constinit KnownClass kDirectivesClass{kDirectives};
constinit KnownField<Array*> kClasses{kDirectives, "classes"}, kClassEnabled{kDirectives, "classEnabled"};
constinit KnownField<Array*> kPackages{kDirectives, "packages"}, kPackageEnabled{kDirectives, "packageEnabled"};
constinit KnownField<bool> kDefault{kDirectives, "deflt"};

Result<> store_rules(Thread& self, Local<> directives, const std::vector<AssertionRule>& rules,
                     const KnownField<Array*>& names_field, const KnownField<Array*>& enabled_field) {
  std::vector<std::string> names(rules.size());
  std::transform(rules.begin(), rules.end(), names.begin(), [](const AssertionRule& rule) { return rule.name; });
  Array* name_array = HEXART_TRY(new_string_array(self, names));
  names_field.set(directives, name_array);
  Array* enabled = HEXART_TRY(allocate_array(self, primitive_array_class(BasicType::boolean), name_array->length));
  std::transform(rules.begin(), rules.end(), enabled->data<bool>(),
                 [](const AssertionRule& rule) { return rule.enabled; });
  enabled_field.set(directives, enabled);
  return {};
}

Result<Object*> retrieve_directives(Thread& self) {
  const AssertionRules rules;
  const Handle<> directives{self, HEXART_TRY(kDirectivesClass.allocate(self))};
  HEXART_TRY(store_rules(self, directives.local(), rules.classes, kClasses, kClassEnabled));
  HEXART_TRY(store_rules(self, directives.local(), rules.packages, kPackages, kPackageEnabled));
  kDefault.set(directives, rules.otherwise);
  return directives.get();
}

constexpr Builtin kLoaderBuiltins[] = {
    {"registerNatives", "", returns<0>},
    {"findBootstrapClass", "", builtin<find_bootstrap_class>},
    {"findLoadedClass0", "", builtin<find_loaded>},
    {"retrieveDirectives", "", builtin<retrieve_directives>},
};
constexpr Builtin kClassBuiltins[] = {{"desiredAssertionStatus0", "", builtin<desired_assertion_status>}};
const BuiltinTable kLoaderTable{"java/lang/ClassLoader", kLoaderBuiltins};
const BuiltinTable kClassTable{"java/lang/Class", kClassBuiltins};

}  // namespace

// libjava checks the names and copies the bytes for these.
HEXART_JVM(JVM_FindClassFromCaller, find_for_name);
HEXART_JVM(JVM_DefineClassWithSource, define_with_source);
HEXART_JVM(JVM_LookupDefineClass, define_with_lookup);

}  // namespace hexart
