// What the indices in instructions refer to: a dex file's id tables, a class file's constant pool, or a synthetic
// class's lists.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "libdexfile/bytecode/opcode.h"

namespace hexart::dex {

struct Instruction;

struct TypeRef {
  // As the JVM spells it: "java/lang/String", "[I", "[Ljava/lang/String;". For a primitive type, its letter.
  std::string_view name;
  bool is_primitive = false;  // Only dex names such types, and a class may well be called "I".
};

struct FieldRef {
  uint32_t owner;  // A type index.
  std::string_view name;
  std::string_view descriptor;
};

// Whether a method reference claims that its owner is an interface. Dex does not say.
enum class OwnerKind : uint8_t { unknown, not_interface, interface };

struct MethodRef {
  uint32_t owner;  // A type index; may be an array type.
  std::string_view name;
  std::string_view descriptor;  // "(ILjava/lang/String;)V"
  OwnerKind owner_kind;
};

// The values are the JVM's reference kinds.
enum class HandleKind : uint8_t {
  get_field = 1,
  get_static,
  put_field,
  put_static,
  invoke_virtual,
  invoke_static,
  invoke_special,
  new_invoke_special,
  invoke_interface,
};

struct MethodHandleRef {
  HandleKind kind;
  uint32_t member;  // A field index or a method index.

  bool is_field() const { return kind <= HandleKind::put_static; }
};

// A bootstrap argument, or the initial value of a static field.
struct Constant {
  enum class Kind : uint8_t {
    // `bits` is the value: sign-extended, or the raw bits of a float or double.
    boolean,
    i8,
    u16,
    i16,
    i32,
    i64,
    f32,
    f64,
    null,
    // `index()` is an index of that kind; a proto for a method type.
    string,
    type,
    method_type,
    method_handle,
    dynamic,
  };

  Kind kind;
  int64_t bits;

  uint32_t index() const { return static_cast<uint32_t>(bits); }
  bool is_primitive() const { return kind <= Kind::f64; }
};

// A call site or a dynamic constant.
struct BootstrapCall {
  uint32_t bootstrap;  // A method handle index.
  std::string_view name;
  std::string_view descriptor;  // A method descriptor for a call site, a field descriptor for a constant.
  uint32_t proto;               // The descriptor's proto index, for a call site.
  std::vector<Constant> arguments;
};

// Thread-safe. Text is modified UTF-8, and lives as long as the pool. The accessors want an index for which `has`
// holds, as it does for every index in a Code and every index that the pool itself gives out.
class Pool {
 public:
  virtual ~Pool() = default;

  // Every index of this kind is below the bound, though not every number below it need be an index.
  virtual uint32_t bound(IndexKind kind) const = 0;
  virtual bool has(IndexKind kind, uint32_t index) const { return index < bound(kind); }

  virtual std::string_view string(uint32_t index) const = 0;
  virtual TypeRef type(uint32_t index) const = 0;
  virtual FieldRef field(uint32_t index) const = 0;
  virtual MethodRef method(uint32_t index) const = 0;
  // A method descriptor.
  virtual std::string_view proto(uint32_t index) const = 0;
  virtual MethodHandleRef method_handle(uint32_t index) const = 0;
  // Each invokedynamic instruction of a class file has an index of its own.
  virtual BootstrapCall call_site(uint32_t index) const = 0;
  // Constants may refer to each other in a cycle, which whoever resolves them must catch.
  virtual BootstrapCall dynamic(uint32_t index) const = 0;
};

// The descriptor that types the arguments of an invoke (after any receiver) and its result.
std::string_view call_descriptor(const Pool& pool, const Instruction& invoke);

// Whether the method takes its descriptor from each call.
bool is_signature_polymorphic(std::string_view owner, std::string_view name);

}  // namespace hexart::dex
