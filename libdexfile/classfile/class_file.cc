#include "libdexfile/classfile/class_file.h"

#include <fmt/core.h>

#include <algorithm>
#include <mutex>

#include "libdexfile/base/check.h"
#include "libdexfile/class_checks.h"
#include "libdexfile/classfile/attributes.h"
#include "libdexfile/classfile/constant_pool.h"
#include "libdexfile/classfile/translator.h"

namespace hexart::dex {
namespace {

constexpr uint32_t kMagic = 0xcafebabe;
constexpr uint32_t kOldestVersion = 45;
constexpr uint32_t kJava6 = 50;
constexpr uint32_t kJava7 = 51;
constexpr uint32_t kJava9 = 53;
constexpr uint32_t kJava12 = 56;
constexpr uint32_t kNewestVersion = 61;

Tag constant_tag_for(std::string_view field_descriptor) {
  if (field_descriptor.size() != 1) return field_descriptor == "Ljava/lang/String;" ? Tag::string : Tag::none;
  switch (field_descriptor[0]) {
    case 'J': return Tag::i64;
    case 'F': return Tag::f32;
    case 'D': return Tag::f64;
    default: return Tag::i32;
  }
}

class ClassFile final : public ClassDefinition {
 public:
  ClassFile(Bytes bytes, Trust trust, uint16_t version, uint16_t minor_version)
      : ClassDefinition(ClassFormat::class_file), bytes_(std::move(bytes)), trust_(trust) {
    version_ = version;
    minor_version_ = minor_version;
  }

  // `reader` stands after the version.
  Checked<> read(ByteReader& reader) {
    HEXART_TRY(pool_.read(reader, version_));
    HEXART_TRY(read_header(reader));
    HEXART_TRY(read_fields(reader));
    HEXART_TRY(read_methods(reader));
    class_attributes_ = offset_of(reader);
    for_each_attribute(pool_, reader, [&](std::string_view name, ByteReader& body) {
      if (name == "SourceFile") source_file_ = pool_.read_utf8(body);
      if (name == "BootstrapMethods" && version_ >= kJava7) pool_.read_bootstrap_methods(body);
    });
    if (!reader.ok()) return Error{"Truncated or malformed class attributes"};
    if (!reader.finished()) return Error{"Extra bytes at the end of the class file"};
    return trust_ == Trust::untrusted ? check() : Checked<>();
  }

  bool describes_module() const { return describes_module_; }
  const Pool& pool() const override { return pool_; }
  StoredForm stored_form() const override {
    return {bytes_.span(), static_cast<uint32_t>(trust_ == Trust::trusted ? trust_ : Trust::checked_before)};
  }

  std::optional<Constant> initial_value(uint32_t field) const override {
    return pool_.loadable(field_sources_[field].constant_value);
  }

  Checked<Code> code(uint32_t method) const override {
    const std::lock_guard lock(mutex_);
    const MethodSource& source = method_sources_[method];
    if (!source.translated) {
      if (!methods_[method].has_code()) return Error{"the method has no code"};
      source.translated = std::make_unique<OwnedCode>(HEXART_TRY(translate(jvm_method(method))));
    }
    return source.translated->view();
  }

  JvmMethod jvm_method(uint32_t method) const {
    ByteReader reader(bytes_.span(), method_sources_[method].code);
    return {pool_, methods_[method], version_, trust_, read_code(reader)};
  }

  std::string_view debug_extension() const {
    std::string_view text;
    ByteReader reader(bytes_.span(), class_attributes_);
    for_each_attribute(pool_, reader, [&](std::string_view name, ByteReader& body) {
      if (name == "SourceDebugExtension") text = as_text(body.take(body.remaining()));
    });
    return text;
  }

  const ClassDetails& details() const override {
    std::call_once(details_read_, [&] {
      ByteReader reader(bytes_.span(), class_attributes_);
      details_ = std::make_unique<ClassDetails>(read_class_details(pool_, reader, version_));
    });
    return *details_;
  }

  Annotated field_details(uint32_t field) const override {
    ByteReader reader(bytes_.span(), field_sources_[field].attributes);
    return read_field_details(pool_, reader, version_);
  }

  MethodDetails method_details(uint32_t method) const override {
    ByteReader reader(bytes_.span(), method_sources_[method].attributes);
    return read_method_details(pool_, reader, version_);
  }

  std::optional<AnnotationConstant> annotation_constant(uint32_t index) const override {
    using Kind = AnnotationConstant::Kind;
    switch (pool_.tag(index)) {
      case Tag::utf8: return AnnotationConstant{Kind::utf8, 0, pool_.utf8(index)};
      case Tag::i32: return AnnotationConstant{Kind::i32, pool_.loadable(index)->bits};
      case Tag::i64: return AnnotationConstant{Kind::i64, pool_.loadable(index)->bits};
      case Tag::f32: return AnnotationConstant{Kind::f32, pool_.loadable(index)->bits};
      case Tag::f64: return AnnotationConstant{Kind::f64, pool_.loadable(index)->bits};
      default: return std::nullopt;
    }
  }

 private:
  // Positions are offsets into the file.
  struct FieldSource {
    uint32_t attributes = 0;
    uint32_t constant_value = 0;  // A pool index.
  };
  struct MethodSource {
    uint32_t attributes = 0;
    uint32_t code = 0;
    mutable std::unique_ptr<OwnedCode> translated;
  };

  uint32_t offset_of(const ByteReader& reader) const {
    return static_cast<uint32_t>(reader.position() - bytes_.data());
  }

  Checked<> read_header(ByteReader& reader) {
    const uint32_t flags = reader.be16();
    describes_module_ = (flags & kAccModule) != 0 && version_ >= kJava9;
    if (describes_module_) return Error{"It describes a module, not a class"};
    flags_ = flags & kClassFlags;
    if ((flags_ & kAccInterface) != 0 && version_ < kJava6) flags_ |= kAccAbstract;
    name_ = pool_.read_class(reader);
    super_name_ = pool_.read_optional_class(reader);
    interfaces_.resize(reader.be16());
    for (std::string_view& name : interfaces_) name = pool_.read_class(reader);
    if (!reader.ok()) return Error{"Truncated or malformed names of the class and its supertypes"};
    return {};
  }

  MemberDefinition read_member(ByteReader& reader, uint32_t known_flags) const {
    const uint32_t flags = reader.be16() & known_flags;
    return {pool_.read_utf8(reader), pool_.read_utf8(reader), flags};
  }

  Checked<> read_fields(ByteReader& reader) {
    fields_.resize(reader.be16());
    field_sources_.resize(fields_.size());
    for (size_t i = 0; i < fields_.size(); ++i) {
      MemberDefinition& field = fields_[i] = read_member(reader, kFieldFlags);
      FieldSource& source = field_sources_[i];
      source.attributes = offset_of(reader);
      for_each_attribute(pool_, reader, [&](std::string_view name, ByteReader& body) {
        if (name == "RuntimeVisibleAnnotations") field.hints = read_hints(pool_, body);
        if (name != "ConstantValue" || !field.is_static()) return;
        source.constant_value = body.be16();
        const Tag tag = pool_.tag(source.constant_value);
        if (tag == Tag::none || tag != constant_tag_for(field.descriptor)) body.fail();
      });
      if (!reader.ok()) return Error{fmt::format("Truncated or malformed field \"{}\"", field.name)};
    }
    return {};
  }

  Checked<> read_methods(ByteReader& reader) {
    methods_.resize(reader.be16());
    method_sources_.resize(methods_.size());
    for (size_t i = 0; i < methods_.size(); ++i) {
      MemberDefinition& method = methods_[i] = read_member(reader, kMethodFlags);
      if (method.name == "<clinit>")
        method.flags = version_ < kJava7 ? uint32_t{kAccStatic} : method.flags & kAccStatic;
      MethodSource& source = method_sources_[i];
      source.attributes = offset_of(reader);
      for_each_attribute(pool_, reader, [&](std::string_view name, ByteReader& body) {
        if (name == "RuntimeVisibleAnnotations") method.hints = read_hints(pool_, body);
        if (name != "Code") return;
        if (source.code != 0) body.fail();
        source.code = offset_of(body);
        pool_.find_call_sites(read_code(body).bytecode);
        if (trust_ == Trust::untrusted) check_code_attributes(body);
      });
      if (!reader.ok()) return Error{fmt::format("Truncated or malformed method \"{}\"", method.name)};
      if (method.has_code() != (source.code != 0)) {
        return Error{fmt::format("Method \"{}\" must have code unless it is native or abstract", method.name)};
      }
    }
    return {};
  }

  // Leaves `reader` at the code's own attributes.
  static JvmCode read_code(ByteReader& reader) {
    JvmCode code{.max_stack = reader.be16(),
                 .max_locals = reader.be16(),
                 .bytecode = reader.take(reader.be32()),
                 .exception_table = reader.take(uint64_t{reader.be16()} * JvmCode::kExceptionEntrySize),
                 .attributes = {reader.position(), reader.remaining()}};
    if (code.bytecode.empty() || code.bytecode.size() > UINT16_MAX) reader.fail();
    return code;
  }

  void check_code_attributes(ByteReader& reader) const {
    for_each_attribute(pool_, reader, [](std::string_view, ByteReader&) {});
    if (!reader.finished()) reader.fail();
  }

  // Reads ahead of time what is otherwise read on demand, to see that it can be.
  Checked<> check() const {
    HEXART_TRY(pool_.check(version_));
    HEXART_TRY(check_declarations(*this));
    const auto is_readable = [&](uint32_t offset, auto read) {
      ByteReader reader(bytes_.span(), offset);
      read(pool_, reader, version_);
      return reader.ok();
    };
    const auto bad_attribute = [](std::string_view kind, std::string_view name) {
      return Error{fmt::format("Malformed or repeated attribute of {} \"{}\"", kind, name)};
    };
    if (!is_readable(class_attributes_, read_class_details)) return bad_attribute("class", name_);
    for (size_t i = 0; i < fields_.size(); ++i) {
      if (!is_readable(field_sources_[i].attributes, read_field_details))
        return bad_attribute("field", fields_[i].name);
    }
    for (size_t i = 0; i < methods_.size(); ++i) {
      if (!is_readable(method_sources_[i].attributes, read_method_details))
        return bad_attribute("method", methods_[i].name);
    }
    return {};
  }

  const Bytes bytes_;
  const Trust trust_;
  ConstantPool pool_;
  std::vector<FieldSource> field_sources_;
  std::vector<MethodSource> method_sources_;
  uint32_t class_attributes_ = 0;
  bool describes_module_ = false;

  mutable std::mutex mutex_;  // Guards the translations.
  mutable std::once_flag details_read_;
  mutable std::unique_ptr<ClassDetails> details_;
};

}  // namespace

JvmMethod jvm_method_of(const ClassDefinition& definition, uint32_t method) {
  return static_cast<const ClassFile&>(definition).jvm_method(method);
}

Expected<std::unique_ptr<ClassDefinition>, ClassFileError> parse_class_file(Bytes bytes, Trust trust) {
  using Kind = ClassFileError::Kind;
  ByteReader reader(bytes.span());
  const uint32_t magic = reader.be32();
  const uint16_t minor = reader.be16();
  const uint16_t major = reader.be16();
  if (!reader.ok()) return ClassFileError{Kind::malformed, "Truncated class file"};
  if (magic != kMagic) return ClassFileError{Kind::malformed, fmt::format("Incompatible magic value {}", magic)};
  const bool is_preview = major == kNewestVersion && minor == kPreviewMinorVersion;
  if (major < kOldestVersion || major > kNewestVersion || (major >= kJava12 && minor != 0 && !is_preview)) {
    return ClassFileError{Kind::unsupported_version,
                          fmt::format("Class file version {}.{} is not supported, only {}.0 to {}.0", major, minor,
                                      kOldestVersion, kNewestVersion)};
  }
  auto file = std::make_unique<ClassFile>(std::move(bytes), trust, major, minor);
  const Checked<> outcome = file->read(reader);
  if (!outcome.ok())
    return ClassFileError{file->describes_module() ? Kind::describes_module : Kind::malformed, outcome.error().message};
  return file;
}

uint32_t bytecode_size(const ClassDefinition& class_file, uint32_t method) {
  HEXART_CHECK(class_file.format() == ClassFormat::class_file);
  return static_cast<const ClassFile&>(class_file).jvm_method(method).code.bytecode.size();
}

std::string_view class_file_debug_extension(const ClassDefinition& class_file) {
  HEXART_CHECK(class_file.format() == ClassFormat::class_file);
  return static_cast<const ClassFile&>(class_file).debug_extension();
}

Checked<DescribedCode> describe_code(const ClassDefinition& class_file, uint32_t method) {
  HEXART_CHECK(class_file.format() == ClassFormat::class_file && class_file.methods()[method].has_code());
  return translate_described(static_cast<const ClassFile&>(class_file).jvm_method(method));
}

}  // namespace hexart::dex
