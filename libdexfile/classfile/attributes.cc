#include "libdexfile/classfile/attributes.h"

#include <algorithm>
#include <boost/container/static_vector.hpp>
#include <utility>

#include "libdexfile/descriptor.h"
#include "libdexfile/limits.h"

namespace hexart::dex {
namespace {

// A file that is older than an attribute may use its name for anything.
constexpr uint32_t kJava5 = 49;
constexpr uint32_t kJava11 = 55;
constexpr uint32_t kJava16 = 60;
constexpr uint32_t kJava17 = 61;

constexpr std::pair<std::string_view, Hint> kHintNames[] = {
    {"Ljdk/internal/vm/annotation/Stable;", kHintStable},
    {"Ljdk/internal/vm/annotation/ForceInline;", kHintForceInline},
    {"Ljdk/internal/vm/annotation/DontInline;", kHintDontInline},
    {"Ljdk/internal/vm/annotation/Hidden;", kHintHidden},
    {"Ljdk/internal/reflect/CallerSensitive;", kHintCallerSensitive},
    {"Ljdk/internal/vm/annotation/IntrinsicCandidate;", kHintIntrinsicCandidate},
    {"Ljava/lang/invoke/LambdaForm$Compiled;", kHintLambdaFormCompiled},
    {"Ljdk/internal/misc/ScopedMemoryAccess$Scoped;", kHintScoped},
};

// Skips a counted list of element values: an array's, or an annotation's, where each has a name.
void skip_values(ByteReader& reader, bool are_named, int depth) {
  if (depth > kMaxAnnotationDepth) reader.fail();
  for (uint32_t left = reader.be16(); left > 0 && reader.ok(); --left) {
    if (are_named) reader.be16();
    const uint8_t tag = reader.u8();
    if (tag != '[') reader.take(tag == 'e' ? 4 : 2);
    if (tag == '[' || tag == '@') skip_values(reader, tag == '@', depth + 1);
  }
}

AnnotationBytes rest_of(ByteReader& reader) { return reader.take(reader.remaining()); }

template <typename Read>
auto read_list(ByteReader& body, uint32_t count, Read read) {
  std::vector<decltype(read())> list;
  for (; count > 0 && body.ok(); --count) list.push_back(read());
  return list;
}

std::vector<std::string_view> read_classes(const ConstantPool& pool, ByteReader& body) {
  return read_list(body, body.be16(), [&] { return pool.read_class(body); });
}

// Reads the attributes that everything may have, and offers the others to `read_own`, which says whether it knows them.
// A known one may occur once, and must be read to its end.
template <typename ReadOwn>
void read_attributes(const ConstantPool& pool, ByteReader& reader, uint32_t version, Annotated& out, ReadOwn read_own) {
  constexpr size_t kMostKnown = 9;
  boost::container::static_vector<std::string_view, kMostKnown> seen;
  for_each_attribute(pool, reader, [&](std::string_view name, ByteReader& body) {
    if (name == "Signature" && version >= kJava5) {
      out.signature = pool.read_utf8(body);
    } else if (name == "RuntimeVisibleAnnotations" && version >= kJava5) {
      out.annotations = rest_of(body);
    } else if (name == "RuntimeVisibleTypeAnnotations" && version >= kJava5) {
      out.type_annotations = rest_of(body);
    } else if (!read_own(name, body)) {
      return;
    }
    if (!body.finished() || std::find(seen.begin(), seen.end(), name) != seen.end()) return body.fail();
    seen.push_back(name);
  });
}

EnclosingMethod read_enclosing_method(const ConstantPool& pool, ByteReader& body) {
  const std::string_view owner = pool.read_class(body);
  const uint32_t method = body.be16();
  if (pool.tag(method) != Tag::name_and_type) {
    if (method != 0) body.fail();
    return {owner, {}, {}};
  }
  const auto [name, descriptor] = pool.name_and_type(method);
  return {owner, name, descriptor};
}

MethodParameter read_parameter(const ConstantPool& pool, ByteReader& body) {
  const uint32_t index = body.be16();
  const std::string_view name = pool.tag(index) == Tag::utf8 ? pool.utf8(index) : std::string_view();
  return {name, body.be16(), index != 0 && name.empty()};
}

RecordComponent read_record_component(const ConstantPool& pool, ByteReader& body, uint32_t version) {
  const std::string_view name = pool.read_utf8(body);
  const std::string_view descriptor = pool.read_utf8(body);
  if (!is_valid_field_descriptor(descriptor)) body.fail();
  return {read_field_details(pool, body, version), name, descriptor};
}

}  // namespace

ClassDetails read_class_details(const ConstantPool& pool, ByteReader& reader, uint32_t version) {
  ClassDetails details;
  read_attributes(pool, reader, version, details, [&](std::string_view name, ByteReader& body) {
    if (name == "InnerClasses") {
      details.inner_classes = read_list(body, body.be16(), [&] {
        return InnerClass{pool.read_class(body), pool.read_optional_class(body), pool.read_optional_utf8(body),
                          body.be16()};
      });
    } else if (name == "EnclosingMethod" && version >= kJava5) {
      details.enclosing_method = read_enclosing_method(pool, body);
    } else if (name == "NestHost" && version >= kJava11) {
      details.nest_host = pool.read_class(body);
    } else if (name == "NestMembers" && version >= kJava11) {
      details.nest_members = read_classes(pool, body);
    } else if (name == "Record" && version >= kJava16) {
      details.record_components =
          read_list(body, body.be16(), [&] { return read_record_component(pool, body, version); });
    } else if (name == "PermittedSubclasses" && version >= kJava17) {
      details.permitted_subclasses = read_classes(pool, body);
    } else {
      return false;
    }
    return true;
  });
  if (!details.nest_host.empty() && !details.nest_members.empty()) reader.fail();
  return details;
}

Annotated read_field_details(const ConstantPool& pool, ByteReader& reader, uint32_t version) {
  Annotated details;
  read_attributes(pool, reader, version, details, [](std::string_view, ByteReader&) { return false; });
  return details;
}

MethodDetails read_method_details(const ConstantPool& pool, ByteReader& reader, uint32_t version) {
  MethodDetails details;
  read_attributes(pool, reader, version, details, [&](std::string_view name, ByteReader& body) {
    if (name == "Exceptions") {
      details.exceptions = read_classes(pool, body);
    } else if (name == "MethodParameters") {
      details.parameters = read_list(body, body.u8(), [&] { return read_parameter(pool, body); });
    } else if (name == "RuntimeVisibleParameterAnnotations" && version >= kJava5) {
      details.parameter_annotations = rest_of(body);
    } else if (name == "AnnotationDefault" && version >= kJava5) {
      details.annotation_default = rest_of(body);
    } else {
      return false;
    }
    return true;
  });
  return details;
}

uint16_t read_hints(const ConstantPool& pool, ByteReader reader) {
  uint16_t hints = 0;
  for (uint32_t left = reader.be16(); left > 0 && reader.ok(); --left) {
    const std::string_view type = pool.read_utf8(reader);
    for (const auto& [name, hint] : kHintNames) {
      if (type == name) hints |= hint;
    }
    skip_values(reader, true, 0);
  }
  return hints;
}

}  // namespace hexart::dex
