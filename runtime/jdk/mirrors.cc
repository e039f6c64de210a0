#include "runtime/jdk/mirrors.h"

#include <unistd.h>

#include <algorithm>

#include "libdexfile/base/check.h"
#include "libdexfile/descriptor.h"
#include "runtime/classes/loader.h"
#include "runtime/classes/modules.h"
#include "runtime/heap/heap.h"
#include "runtime/jdk/callers.h"
#include "runtime/jdk/class_holders.h"
#include "runtime/jdk/math.h"
#include "runtime/jdk/strings.h"
#include "runtime/threads/monitor.h"

namespace hexart {
namespace {

// Rows of one class stand together.
constexpr InjectedField kInjectedFields[] = {
    {"java/lang/Class", "vm_class", "I"},
    {"java/lang/Class", "vm_modifiers", "I"},  // One more than getModifiers has given, for compiled code to read.
    {"java/lang/Class", "vm_protection_domain", "Ljava/lang/Object;"},
    {"java/lang/Class", "vm_signers", "[Ljava/lang/Object;"},
    {"java/lang/ClassLoader", "vm_loader", "I"},
    {"java/lang/Module", "vm_module", "I"},
    {"java/lang/invoke/MemberName", "vm_target", "I"},
};

constinit KnownField<Object*> kContextLoader{"java/lang/Thread", "contextClassLoader"};
constinit KnownField<Object*> kMirrorLoader{"java/lang/Class", "classLoader"};
constinit KnownField<Object*> kMirrorComponent{"java/lang/Class", "componentType"};
constinit KnownField<Object*> kMirrorData{"java/lang/Class", "classData"};
constinit KnownField<Object*> kUnnamedModule{"java/lang/ClassLoader", "unnamedModule"};
constinit KnownField<Object*> kParallelLockMap{"java/lang/ClassLoader", "parallelLockMap"};
constinit KnownField<Object*> kModuleName{"java/lang/Module", "name"};
constinit KnownField<Object*> kModuleLoader{"java/lang/Module", "loader"};
constinit KnownMethod kLoadClass{"java/lang/ClassLoader", "loadClass", "(Ljava/lang/String;)Ljava/lang/Class;"};
constinit KnownMethod kNewInitializerError{"java/lang/ExceptionInInitializerError", "<init>",
                                           "(Ljava/lang/Throwable;)V"};

bool is_boot_class(const Class* klass, std::string_view name) {
  return klass != nullptr && klass->loader == boot_loader() && klass->name->view() == name;
}

void classify_boot_class(Class* klass) {
  static constexpr std::pair<std::string_view, ClassKind> kReferenceKinds[] = {
      {"java/lang/ref/SoftReference", ClassKind::soft_reference},
      {"java/lang/ref/WeakReference", ClassKind::weak_reference},
      {"java/lang/ref/FinalReference", ClassKind::final_reference},
      {"java/lang/ref/PhantomReference", ClassKind::phantom_reference},
  };
  const std::string_view name = klass->name->view();
  for (const auto& [reference, kind] : kReferenceKinds) {
    if (name == reference) klass->kind = kind;
  }
  if (name == "java/security/AccessController") {
    // Builtins stand in for these, and keep the context where a stack walk can find it.
    for (Method& method : klass->methods) {
      if (method.name->view() == "executePrivileged") method.flags |= flag::kNative;
    }
  }
  if (name == "java/lang/ClassLoader") {
    // A builtin stands in for this one, and reveals the class first.
    klass->declared_method("definePackage", "(Ljava/lang/Class;)Ljava/lang/Package;")->flags |= flag::kNative;
    // And for this one, which says why an APK's library will not load.
    klass->declared_method("findLibrary", "(Ljava/lang/String;)Ljava/lang/String;")->flags |= flag::kNative;
  }
  // Its field holds a dex pc, which a builtin turns into the offset in the class file.
  if (name == "java/lang/StackFrameInfo") klass->declared_method("getByteCodeIndex", "()I")->flags |= flag::kNative;
  // See member_name.cc.
  if (name == "java/lang/invoke/VarHandles") {
    klass
        ->declared_method("getStaticFieldFromBaseAndOffset",
                          "(Ljava/lang/Object;JLjava/lang/Class;)Ljava/lang/reflect/Field;")
        ->flags |= flag::kNative;
  }
  // See odd_archives.cc.
  if (name == "jdk/internal/loader/FileURLMapper") klass->declared_method("exists", "()Z")->flags |= flag::kNative;
  if (name == "java/lang/Math") {
    for (Method& method : klass->methods) {
      if (math_function_of(method)) method.flags |= flag::kNative;
    }
  }
  if (names_classes(name)) klass->flags |= flag::kNamesClasses;
  if (name == "java/lang/Cloneable") klass->flags |= flag::kCloneable;
  if (name == "java/lang/invoke/MethodHandle" || name == "java/lang/invoke/VarHandle") {
    for (Method& method : klass->methods) {
      if (method.has(flag::kNative) && method.has(flag::kVarargs)) method.flags |= flag::kPolymorphic;
    }
  }
}

bool is_reflection_accessor(const Class* klass) {
  if (is_boot_class(klass, "jdk/internal/reflect/MagicAccessorImpl")) return true;
  if (klass->super == nullptr || !klass->super->has(flag::kUnchecked)) return false;
  const Object* loader = *klass->loader->object;
  return loader == nullptr || is_boot_class(loader->klass, "jdk/internal/reflect/DelegatingClassLoader");
}

// Reflection refuses to change the final fields of records and hidden classes, and the JDK is known to leave these
// packages' alone.
bool has_trusted_instance_finals(const Class* klass) {
  if (klass->has(flag::kHiddenClass | flag::kRecord)) return true;
  if (is_boot_class(klass, "java/lang/invoke/CallSite")) return false;  // setTarget writes its final field.
  const std::string_view package = klass->package->name->view();
  return klass->loader == boot_loader() &&
         (package == "java/lang" || package == "java/lang/invoke" || package.starts_with("sun/invoke") ||
          klass->name->view().ends_with("FieldUpdaterImpl"));
}

void mark_trusted_finals(Class* klass) {
  const bool trusts_instance_fields = has_trusted_instance_finals(klass);
  // System.setIn, setOut and setErr write final fields.
  const bool is_system = is_boot_class(klass, "java/lang/System");
  for (Field& field : klass->fields) {
    const bool is_stream = is_system && field.has(flag::kPublic);
    if (field.has(flag::kFinal) && (field.is_static() ? !is_stream : trusts_instance_fields)) {
      field.flags |= flag::kTrustedFinal;
    }
  }
}

}  // namespace

std::span<const InjectedField> injected_fields_of(std::string_view class_name) {
  const auto is_of_class = [&](const InjectedField& field) { return field.holder == class_name; };
  const auto* first = std::find_if(std::begin(kInjectedFields), std::end(kInjectedFields), is_of_class);
  return {first, std::find_if_not(first, std::end(kInjectedFields), is_of_class)};
}

Result<> create_mirror(Thread& self, Class* klass, Object* protection_domain, Object* class_data) {
  Class* class_class = kClassClass.peek();
  if (class_class == nullptr) return {};  // See `bootstrap_classes`.
  const Handle<> domain{self, protection_domain};
  const Handle<> data{self, class_data};
  Object* mirror = HEXART_TRY(allocate_object(self, class_class));
  kMirrorClass.set(mirror, klass);
  kMirrorLoader.set(mirror, *klass->loader->object);
  kMirrorProtectionDomain.set(mirror, domain);
  kMirrorData.set(mirror, data);
  if (klass->is_array()) kMirrorComponent.set(mirror, klass->component->mirror());
  klass->mirror_root->store_release(mirror);
  update_mirror_module(klass);
  return {};
}

void update_mirror_module(Class* klass) { kMirrorModule.set(klass->mirror(), *klass->package->module->object); }

Result<Object*> protection_domain_of(Thread& self, Class* klass) {
  while (klass->is_array()) klass = klass->component;
  if (Object* domain = kMirrorProtectionDomain.get(klass->mirror())) return domain;
  if (klass->is_primitive()) return nullptr;
  // A class that the VM spun shares the domain of its host.
  Class* host = klass->state->nest_host;
  if (klass->has(flag::kHiddenClass) && host != klass) return protection_domain_of(self, host);
  if (klass->state->source->origin == nullptr) return nullptr;
  Object* domain = HEXART_TRY(klass->loader->finder->protection_domain(self, klass));
  kMirrorProtectionDomain.set(klass->mirror(), domain);
  return domain;
}

Module* module_of(Object* object) {
  if (Module* module = kModuleRecord.get(object)) return module;
  return kModuleName.get(object) == nullptr ? loader_of(kModuleLoader.get(object))->unnamed_module : nullptr;
}

void describe_loader(Loader* loader, Object* class_loader) {
  const Class* klass = class_loader->klass;
  loader->is_privileged = is_boot_class(klass, "jdk/internal/loader/ClassLoaders$PlatformClassLoader");
  loader->is_builtin = loader->is_privileged || is_boot_class(klass, "jdk/internal/loader/ClassLoaders$AppClassLoader");
  if (Object* module = kUnnamedModule.get(class_loader)) bind_module(loader->unnamed_module, module);
}

Result<Class*> call_load_class(Thread& self, Loader* loader, std::string_view name) {
  const Handle<> text{self, HEXART_TRY(new_string(self, dex::dotted_name(name)))};
  const Local<> class_loader{loader->object};
  const bool needs_lock = kParallelLockMap.get(class_loader) == nullptr;
  if (needs_lock) monitor_enter(self, class_loader);
  const Result<Object*> mirror = kLoadClass.call<Object*>(self, class_loader.get(), text.get());
  if (needs_lock) HEXART_CHECK(monitor_exit(self, class_loader));
  if (!mirror.ok()) return Thrown{};
  return mirror.value() != nullptr ? class_of_mirror(mirror.value()) : nullptr;
}

void apply_jdk_rules(Class* klass) {
  if (klass->loader == boot_loader()) classify_boot_class(klass);
  if (is_reflection_accessor(klass)) klass->flags |= flag::kUnchecked | flag::kTrusted;
  if (klass->has(flag::kFinal) && is_boot_class(klass->super, "java/lang/Record")) klass->flags |= flag::kRecord;
  mark_trusted_finals(klass);
}

bool is_referent_field(const Field& field) {
  return field.name->view() == "referent" && is_boot_class(field.holder, "java/lang/ref/Reference");
}

Thrown throw_initializer_error(Thread& self) {
  const Result<Object*> error = kNewInitializerError.construct(self, self.take_exception());
  return error.ok() ? self.raise(error.value()) : Thrown{};
}

// The finalizer thread is started by whoever first needs it, and must inherit neither that thread's limited rights nor
// its context class loader, which could then never be unloaded.
Result<> call_class_initializer(Thread& self, Method* initializer) {
  if (!is_boot_class(initializer->holder, "java/lang/ref/Finalizer")) return call(self, initializer);
  const PrivilegedScope privileged;
  const Handle<> context_loader{self, kContextLoader.get(self.java_thread)};
  kContextLoader.set(self.java_thread, nullptr);
  const Result<> outcome = call(self, initializer);
  kContextLoader.set(self.java_thread, context_loader);
  return outcome;
}

void after_class_initializer(Class* klass) {
  if (!is_boot_class(klass, "jdk/internal/misc/UnsafeConstants")) return;
  const auto set = [&](std::string_view name, int32_t value) {
    const Field* field = klass->declared_field(name);
    store_value(field->type, field->offset, Value::of(value));
  };
  set("ADDRESS_SIZE0", sizeof(void*));
  set("PAGE_SIZE", getpagesize());
#if defined(__x86_64__) || defined(__i386__) || defined(__aarch64__)
  set("UNALIGNED_ACCESS", 1);
#endif
}

}  // namespace hexart
