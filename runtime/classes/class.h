// The records of classes, fields and methods: plain data, with one layout on every ISA.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "runtime/classes/symbol.h"
#include "runtime/ptr.h"
#include "runtime/value.h"

namespace hexart {

class MethodProfile;
struct Class;
struct ClassSource;
struct ClassSpace;
struct CompiledCode;
struct Loader;
struct Method;
struct MethodBody;
struct NativeBinding;
struct Package;

// The low 16 bits are the class file's flags. The others are ours.
namespace flag {
constexpr uint32_t kPublic = 0x1, kPrivate = 0x2, kProtected = 0x4, kStatic = 0x8, kFinal = 0x10;
constexpr uint32_t kSynchronized = 0x20;  // On a method: the VM locks around the call. Never on dex code.
constexpr uint32_t kVolatile = 0x40, kVarargs = 0x80, kNative = 0x100, kInterface = 0x200, kAbstract = 0x400;
constexpr uint32_t kJavaMask = 0xffff;

// Members.
constexpr uint32_t kDeclaredSynchronized = 1U << 16;  // Dex code that locks for itself; reflection shows the modifier.
constexpr uint32_t kStable = 1U << 17;
constexpr uint32_t kForceInline = 1U << 18;
constexpr uint32_t kDontInline = 1U << 19;
constexpr uint32_t kHiddenFrame = 1U << 20;  // Left out of stack traces.
constexpr uint32_t kCallerSensitive = 1U << 21;
constexpr uint32_t kLambdaForm = 1U << 22;
constexpr uint32_t kConstructor = 1U << 23;       // <init>
constexpr uint32_t kClassInitializer = 1U << 24;  // <clinit>
constexpr uint32_t kPolymorphic = 1U << 25;       // Signature polymorphic.
constexpr uint32_t kInjected = 1U << 26;          // A field that the VM adds; reflection does not show it.
constexpr uint32_t kTrustedFinal = 1U << 27;  // A final field, static or not, that compiled code may take as constant.

// Classes.
constexpr uint32_t kHiddenClass = 1U << 16;
constexpr uint32_t kFinalizable = 1U << 17;
constexpr uint32_t kCloneable = 1U << 18;
constexpr uint32_t kTrusted = 1U << 19;  // Not verified.
constexpr uint32_t kFromDex = 1U << 20;
constexpr uint32_t kRecord = 1U << 21;
constexpr uint32_t kDeclaresDefaults = 1U << 22;  // An interface that is initialized with its implementers.
constexpr uint32_t kUnchecked = 1U << 23;         // A reflection accessor: no access check applies to it.
constexpr uint32_t kUnloadable = 1U << 24;        // It has a `space`. The collector reads the flags anyway.
constexpr uint32_t kNamesClasses = 1U << 25;      // An instance may keep other classes loaded; see class_holders.h.
}  // namespace flag

// What a call goes through. The caller passes its address, so that the bridge can find the method.
struct Entry {
  uint32_t code;  // The bridge stub or compiled code; zero when there is no compiler.
  Ptr<Method> method;
};

struct InterfaceEntry {
  Entry entry;
  Ptr<Method> key;  // The interface's method. Stored last, so a reader that sees it may use `entry`.
  Ptr<InterfaceEntry> next;
};
constexpr uint32_t kInterfaceBuckets = 16;

struct Member {
  Ptr<Class> holder;
  Ptr<const Symbol> name;
  Ptr<const Symbol> descriptor;
  uint32_t flags;

  bool has(uint32_t flag) const { return (flags & flag) != 0; }
  bool is_static() const { return has(flag::kStatic); }
};

struct Field : Member {
  // From the start of the object. For a static field this is its address, as if the object were null.
  uint32_t offset;
  BasicType type;

  bool is_volatile() const { return has(flag::kVolatile); }
};

enum class Verification : uint8_t { not_yet, passed, has_unbalanced_locks };

// The part of a method that changes as the program runs.
struct MethodState {
  Entry entry;
  Ptr<MethodBody> body;        // Set by `prepare_method`.
  Ptr<void> interpreted;       // The interpreter's private form of the code.
  Ptr<CompiledCode> code;      // The current compiled code, not counting OSR code.
  Ptr<MethodProfile> profile;  // See `profile_of`.
  Ptr<NativeBinding> native;   // Set at a native method's first call.
  Verification verification;
  bool overridden;  // Some loaded class overrides it. Guarded by `hierarchy_mutex`.
};

struct Method : Member {
  static constexpr uint16_t kNoVtableIndex = 0xffff;

  Ptr<const Symbol> shorty;  // The result's letter, then each parameter's, without the receiver.
  Ptr<MethodState> state;
  uint16_t vtable_index;    // Interface methods, and those that cannot be overridden and override nothing, have none.
  uint16_t argument_words;  // In dex registers, with the receiver.

  BasicType result_type() const { return static_cast<BasicType>(shorty->c_str()[0]); }
  std::string_view parameter_letters() const { return shorty->view().substr(1); }
  // Neighbours in an interface get different buckets.
  uint32_t interface_bucket() const { return low_address(this) / sizeof(Method) % kInterfaceBuckets; }
  // Position in the holder's `methods`, and in its `dex::ClassDefinition`.
  uint32_t index() const;
};

enum class InitState : uint8_t { pending, running, failed, done };

// The part of a class that changes as the program runs.
struct ClassState {
  InitState init;           // Written with release order.
  bool has_initial_values;  // An image has set its static fields to their constants already.
  bool is_unrevealed;       // See `reveal_class`.
  uint32_t initializer;     // The `lock_id` of the thread that runs the initializer.
  Ptr<ClassSource> source;
  Ptr<Class> array_class;
  Ptr<Class> nest_host;
  // Guarded by `hierarchy_mutex`: the one instantiable class at or below this class or interface. Null if there is
  // none yet, and `has_many_implementers` once there are several.
  Ptr<Class> sole_implementer;
  bool has_many_implementers;
  bool has_subtypes;
};

enum class ClassKind : uint8_t {
  instance,
  soft_reference,
  weak_reference,
  final_reference,
  phantom_reference,
  reference_array,
  primitive_array,
  primitive,
};

struct alignas(8) Class {
  static constexpr uint32_t kDisplaySize = 8;

  // The collector reads these for every object.
  uint32_t instance_size;          // Aligned. For an array, the offset of its elements.
  uint32_t reference_mask;         // Bit i: offset 8 + 4 * i holds a reference. Leaves out a Reference's referent.
  Slice<uint32_t> far_references;  // Offsets of the references beyond the mask.
  ClassKind kind;
  uint8_t log2_element_size;
  BasicType basic_type;  // Of a value of this class: `reference` unless the class is primitive.
  // The index of this class in the display of each subclass, or `kDisplaySize` if it must be looked for otherwise: an
  // array of references through its component; an interface or a deep class in `secondary_supers`.
  uint8_t display_index;
  uint32_t flags;

  Ptr<Class> display[kDisplaySize];  // Superclasses from Object down, with this class, then nulls.
  // An immutable hash set of the supertypes that no display holds, with this class if it is one. It is probed
  // linearly from `hash & secondary_mask`, wrapping, and has at least one null.
  Ptr<Ptr<Class>> secondary_supers;
  uint32_t secondary_mask;
  uint32_t hash;
  Ptr<Class> component;  // Null unless this is an array.
  // `kInterfaceBuckets` chains, filled by `select_interface_entry`. Never null: classes share an empty table at first.
  Ptr<InterfaceEntry> interface_table;
  Ptr<Root> mirror_root;
  Ptr<ClassState> state;

  Ptr<const Symbol> name;  // java/lang/String, [I, int. A hidden class has "+0x" and its address at the end.
  Ptr<Class> super;        // Object for an interface or an array.
  Ptr<Loader> loader;      // Never null; see `boot_loader`.
  Ptr<Package> package;
  Slice<Ptr<Class>> interfaces;      // The direct ones.
  Slice<Ptr<Class>> all_interfaces;  // Inherited ones too; each comes after those that it extends.
  Slice<Field> fields;               // In declared order, then the injected ones.
  Slice<Method> methods;             // In declared order.
  uint32_t fields_end;               // The end of the last instance field.
  uint32_t vtable_length;            // The entries follow this record.
  Ptr<ClassSpace> space;             // Null if the class is never unloaded; see `space_of`.

  static constexpr uint32_t vtable_offset(uint32_t index) { return sizeof(Class) + index * sizeof(Entry); }
  Entry* vtable() { return reinterpret_cast<Entry*>(this + 1); }

  bool has(uint32_t flag) const { return (flags & flag) != 0; }
  bool is_interface() const { return has(flag::kInterface); }
  bool is_array() const { return component != nullptr; }
  bool is_primitive() const { return kind == ClassKind::primitive; }
  bool is_instantiable() const { return !has(flag::kAbstract | flag::kInterface); }
  bool is_initialized() const {
    return __atomic_load_n(reinterpret_cast<const uint8_t*>(&state->init), __ATOMIC_ACQUIRE) ==
           static_cast<uint8_t>(InitState::done);
  }
  // The java.lang.Class.
  Object* mirror() const { return *mirror_root; }

  bool is_subtype_of(const Class* target) const {
    if (target->display_index < kDisplaySize) return display[target->display_index] == target;
    return this == target || has_secondary_super(target);
  }

  // Members of this class alone; null if there is none.
  Field* declared_field(std::string_view name) const;
  Field* declared_field(const Symbol* name, const Symbol* descriptor) const;
  Method* declared_method(std::string_view name, std::string_view descriptor) const;
  Method* declared_method(const Symbol* name, const Symbol* descriptor) const;

  // As Class.getName gives it.
  std::string external_name() const;

 private:
  bool has_secondary_super(const Class* target) const;
};

inline uint32_t Method::index() const { return static_cast<uint32_t>(this - holder->methods.begin()); }

// "java.lang.String.charAt(I)C", for logs.
std::string describe(const Method* method);
// "char java.lang.String.charAt(int)", as linkage errors put it.
std::string describe_as_source(std::string_view holder_name, std::string_view name, std::string_view descriptor);

}  // namespace hexart
