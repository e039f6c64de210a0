// A class as its source describes it, in one shape for dex files, class files and synthetic classes.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "libdexfile/base/result.h"
#include "libdexfile/bytecode/code.h"
#include "libdexfile/pool.h"

namespace hexart::dex {

enum AccessFlag : uint32_t {
  kAccPublic = 0x1,
  kAccPrivate = 0x2,
  kAccProtected = 0x4,
  kAccStatic = 0x8,
  kAccFinal = 0x10,
  kAccSuper = 0x20,
  kAccSynchronized = 0x20,  // The VM locks around the call. In dex, only native methods have it.
  kAccVolatile = 0x40,
  kAccBridge = 0x40,
  kAccTransient = 0x80,
  kAccVarargs = 0x80,
  kAccNative = 0x100,
  kAccInterface = 0x200,
  kAccAbstract = 0x400,
  kAccStrict = 0x800,
  kAccSynthetic = 0x1000,
  kAccAnnotation = 0x2000,
  kAccEnum = 0x4000,
  kAccModule = 0x8000,
  kAccDeclaredSynchronized = 0x20000,  // Dex code locks by itself; this is only for reflection.
};

// The JDK's annotations that speak to the VM. Whether a class may use them is for the runtime to decide.
enum Hint : uint16_t {
  kHintStable = 1 << 0,
  kHintForceInline = 1 << 1,
  kHintDontInline = 1 << 2,
  kHintHidden = 1 << 3,
  kHintCallerSensitive = 1 << 4,
  kHintIntrinsicCandidate = 1 << 5,
  kHintLambdaFormCompiled = 1 << 6,
  kHintScoped = 1 << 7,
};

struct MemberDefinition {
  std::string_view name;
  std::string_view descriptor;
  uint32_t flags = 0;
  uint16_t hints = 0;

  bool is_static() const { return (flags & kAccStatic) != 0; }
  bool has_code() const { return (flags & (kAccNative | kAccAbstract)) == 0; }
};

// The body of a class-file annotation attribute, or empty. Its indices go to `annotation_constant`.
using AnnotationBytes = std::span<const uint8_t>;

struct AnnotationConstant {
  enum class Kind : uint8_t { utf8, i32, i64, f32, f64 };

  Kind kind;
  int64_t bits = 0;
  std::string_view text = {};
};

// Here and below, absent text is empty, and classes have their JVM names.
struct InnerClass {
  std::string_view inner;
  std::string_view outer;        // Absent for local and anonymous classes.
  std::string_view simple_name;  // Absent for anonymous classes.
  uint32_t flags = 0;
};

struct EnclosingMethod {
  std::string_view owner;
  std::string_view name;  // Absent in an initializer.
  std::string_view descriptor;
};

// What classes, members and record components have in common.
struct Annotated {
  std::string_view signature;
  AnnotationBytes annotations;
  AnnotationBytes type_annotations;
};

struct RecordComponent : Annotated {
  std::string_view name;
  std::string_view descriptor;
};

struct ClassDetails : Annotated {
  // Has an entry for the class itself if it is nested, and one for each member class. Dex gives only `inner` and
  // `outer` for a member class; the rest is in that class's own entry.
  std::vector<InnerClass> inner_classes;
  std::optional<EnclosingMethod> enclosing_method;
  std::string_view nest_host;
  std::vector<std::string_view> nest_members;
  std::optional<std::vector<std::string_view>> permitted_subclasses;  // Only for a sealed class.
  std::optional<std::vector<RecordComponent>> record_components;
};

struct MethodParameter {
  std::string_view name;
  uint32_t flags = 0;
  bool has_bad_name = false;  // Which only reflection objects to.
};

struct MethodDetails : Annotated {
  AnnotationBytes parameter_annotations;
  AnnotationBytes annotation_default;
  std::vector<std::string_view> exceptions;
  std::optional<std::vector<MethodParameter>> parameters;
};

enum class ClassFormat : uint8_t { dex, class_file, synthetic };

// The bytes from which a definition can be made again. See stored_form.h.
struct StoredForm {
  std::span<const uint8_t> bytes;
  uint32_t detail = 0;  // A class file's trust, or the offset of a dex file's header.
};

// Thread-safe. Every view that it gives out lives as long as it does. Members are numbered by their position in
// `fields()` and `methods()`, which is the source's order.
class ClassDefinition {
 public:
  ClassDefinition(const ClassDefinition&) = delete;
  ClassDefinition& operator=(const ClassDefinition&) = delete;
  virtual ~ClassDefinition() = default;

  ClassFormat format() const { return format_; }
  // A class file's major version (45 to 61), or a dex file's version (35 to 41).
  uint32_t version() const { return version_; }
  uint32_t minor_version() const { return minor_version_; }
  std::string_view name() const { return name_; }
  uint32_t flags() const { return flags_; }
  // Empty for java/lang/Object.
  std::string_view super_name() const { return super_name_; }
  std::span<const std::string_view> interfaces() const { return interfaces_; }
  std::span<const MemberDefinition> fields() const { return fields_; }
  std::span<const MemberDefinition> methods() const { return methods_; }
  std::string_view source_file() const { return source_file_; }

  // All classes of a dex file share one pool.
  virtual const Pool& pool() const = 0;
  // What a static field holds before the class initializer runs, if not zero. It suits the field's type, except that a
  // class file gives an i32 for all the small types.
  virtual std::optional<Constant> initial_value(uint32_t field) const = 0;
  // For a method that `has_code`. Translated or checked at the first request, then kept. An error is a VerifyError.
  virtual Checked<Code> code(uint32_t method) const = 0;

  // Parsed at the first request, then kept.
  virtual const ClassDetails& details() const = 0;
  virtual Annotated field_details(uint32_t field) const = 0;
  virtual MethodDetails method_details(uint32_t method) const = 0;
  // For jdk.internal.reflect.ConstantPool. Nothing if the index is not that of such a constant.
  virtual std::optional<AnnotationConstant> annotation_constant(uint32_t index) const = 0;

  // Not thread-safe.
  virtual StoredForm stored_form() const = 0;

 protected:
  explicit ClassDefinition(ClassFormat format) : format_(format) {}

  ClassFormat format_;
  uint16_t version_ = 0;
  uint16_t minor_version_ = 0;
  uint32_t flags_ = 0;
  std::string_view name_;
  std::string_view super_name_;
  std::string_view source_file_;
  std::vector<std::string_view> interfaces_;
  std::vector<MemberDefinition> fields_;
  std::vector<MemberDefinition> methods_;
};

}  // namespace hexart::dex
