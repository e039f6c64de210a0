// The links between the VM's records and the JDK's objects that stand for them.
#pragma once

#include <span>
#include <string_view>

#include "runtime/jdk/known.h"

namespace hexart {

struct Module;

struct InjectedField {
  std::string_view holder;
  std::string_view name;
  std::string_view descriptor;  // "I" for a `Ptr` to metadata.
};
// The fields that the VM adds to a class of the boot loader.
std::span<const InjectedField> injected_fields_of(std::string_view class_name);

inline constinit KnownClass kObjectClass{"java/lang/Object"};
inline constinit KnownClass kClassClass{"java/lang/Class"};
inline constinit KnownClass kStringClass{"java/lang/String"};
inline constinit KnownClass kThrowableClass{"java/lang/Throwable"};

inline constinit KnownField<Ptr<Class>> kMirrorClass{"java/lang/Class", "vm_class"};
inline constinit KnownField<Object*> kMirrorProtectionDomain{"java/lang/Class", "vm_protection_domain"};
inline constinit KnownField<Object*> kMirrorModule{"java/lang/Class", "module"};
inline constinit KnownField<Array*> kMirrorSigners{"java/lang/Class", "vm_signers"};
inline constinit KnownField<Ptr<Loader>> kClassLoaderRecord{"java/lang/ClassLoader", "vm_loader"};
inline constinit KnownField<Ptr<Module>> kModuleRecord{"java/lang/Module", "vm_module"};
// The `Method` or `Field` that a resolved MemberName stands for.
inline constinit KnownField<Ptr<Member>> kMemberNameTarget{"java/lang/invoke/MemberName", "vm_target"};

inline Class* class_of_mirror(Object* mirror) { return kMirrorClass.get(mirror); }

// Fills `klass->mirror_root`.
Result<> create_mirror(Thread& self, Class* klass, Object* protection_domain, Object* class_data);
void update_mirror_module(Class* klass);
// May run Java code, since a finder makes its classes' domains on demand.
Result<Object*> protection_domain_of(Thread& self, Class* klass);

// Sets up a new record from its ClassLoader.
void describe_loader(Loader* loader, Object* class_loader);
// Calls ClassLoader.loadClass, holding the loader's lock unless it is parallel capable. Null if it returns null.
Result<Class*> call_load_class(Thread& self, Loader* loader, std::string_view name);

// What the JDK's classes mean to the VM: the kinds of Reference, trusted final fields, signature-polymorphic methods,
// reflection accessors. Called once the class has its members, before its fields are laid out.
void apply_jdk_rules(Class* klass);
// True for the field that the collector treats by the class's kind.
bool is_referent_field(const Field& field);
// Replaces the pending exception with an ExceptionInInitializerError that holds it.
Thrown throw_initializer_error(Thread& self);
Result<> call_class_initializer(Thread& self, Method* initializer);
// Runs after a class's initializer: gives UnsafeConstants its values.
void after_class_initializer(Class* klass);

}  // namespace hexart
