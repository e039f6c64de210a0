#include "tests/fuzz/support.h"

#include <libdeflate.h>

#include <cstring>
#include <string>

#include "libdexfile/archive/byte_reader.h"
#include "libdexfile/base/check.h"
#include "libdexfile/classfile/class_file.h"
#include "libdexfile/debug_info.h"
#include "libdexfile/descriptor.h"
#include "libdexfile/dex/dex_file.h"
#include "libdexfile/dex/dex_format.h"

namespace hexart::fuzzing {
namespace {

using dex::IndexKind;

void follow(const dex::Pool& pool, IndexKind kind, uint32_t index) {
  if (kind == IndexKind::none) return;
  HEXART_CHECK(pool.has(kind, index));
  switch (kind) {
    case IndexKind::string: return touch(pool.string(index));
    case IndexKind::type: return touch(pool.type(index).name);
    case IndexKind::proto: return HEXART_CHECK(dex::is_valid_method_descriptor(pool.proto(index)));
    case IndexKind::field:
      HEXART_CHECK(dex::is_valid_field_descriptor(pool.field(index).descriptor));
      return follow(pool, IndexKind::type, pool.field(index).owner);
    case IndexKind::method:
      HEXART_CHECK(dex::is_valid_method_descriptor(pool.method(index).descriptor));
      return follow(pool, IndexKind::type, pool.method(index).owner);
    case IndexKind::method_handle: {
      const dex::MethodHandleRef handle = pool.method_handle(index);
      return follow(pool, handle.is_field() ? IndexKind::field : IndexKind::method, handle.member);
    }
    case IndexKind::call_site: return follow(pool, IndexKind::method_handle, pool.call_site(index).bootstrap);
    default: return follow(pool, IndexKind::method_handle, pool.dynamic(index).bootstrap);
  }
}

void read_code(const dex::Pool& pool, const dex::Code& code) {
  for (const dex::Instruction& instruction : code.instructions()) {
    follow(pool, instruction.info().index_kind, instruction.index);
    if (instruction.info().has_proto()) follow(pool, IndexKind::proto, instruction.proto);
    instruction.for_each_use([&](uint32_t reg) { HEXART_CHECK(reg < code.register_count); });
    instruction.for_each_target([&](uint32_t pc) { HEXART_CHECK(pc < code.size()); });
    for (const dex::Handler& handler : code.handlers_at(instruction.pc)) {
      HEXART_CHECK(handler.pc < code.size());
      if (!handler.catches_all()) follow(pool, IndexKind::type, handler.type);
    }
    static_cast<void>(code.line_at(instruction.pc));
  }
}

void read_annotations(const dex::Annotated& annotated) {
  touch(annotated.signature);
  touch(dex::as_text(annotated.annotations));
  touch(dex::as_text(annotated.type_annotations));
}

}  // namespace

void touch(std::string_view text) { asm volatile("" : : "r"(std::string(text).data()) : "memory"); }

void for_each_dex_class(Input input, ClassVisitor visit) {
  constexpr size_t kCoveredFrom = offsetof(dex::DexHeader, signature);
  std::vector<uint8_t> bytes(input.begin(), input.end());
  const size_t end = dex::ByteReader(input, offsetof(dex::DexHeader, file_size)).le32();
  if (end > kCoveredFrom && end <= bytes.size()) {
    const uint32_t checksum = libdeflate_adler32(1, &bytes[kCoveredFrom], end - kCoveredFrom);
    std::memcpy(&bytes[offsetof(dex::DexHeader, checksum)], &checksum, sizeof checksum);
  }
  const Checked<dex::DexFiles> files = dex::open_dex(dex::Bytes(std::move(bytes)), "input");
  if (!files.ok()) return;
  for (const auto& file : files.value()) {
    for (uint32_t number = 0; number < file->class_count(); ++number) {
      if (const auto definition = file->define_class(number); definition.ok()) visit(*definition.value());
    }
  }
}

void for_class_file(Input input, ClassVisitor visit) {
  const auto definition = dex::parse_class_file(dex::Bytes::borrow(input), dex::Trust::untrusted);
  if (definition.ok()) visit(*definition.value());
}

void read_everything(const dex::ClassDefinition& definition) {
  read_annotations(definition.details());
  for (uint32_t i = 0; i < definition.fields().size(); ++i) {
    read_annotations(definition.field_details(i));
    const std::optional<dex::Constant> value = definition.initial_value(i);
    if (value && value->kind == dex::Constant::Kind::string)
      follow(definition.pool(), IndexKind::string, value->index());
  }
  for (uint32_t i = 0; i < definition.methods().size(); ++i) {
    read_annotations(definition.method_details(i));
    if (!definition.methods()[i].has_code()) continue;
    if (const Checked<dex::Code> code = definition.code(i); code.ok()) read_code(definition.pool(), code.value());
    for (const dex::LocalVariable& local : dex::debug_info_of(definition, i).locals) {
      for (const std::string_view text : {local.name, local.descriptor, local.signature}) touch(text);
    }
  }
  touch(dex::source_debug_extension_of(definition));
}

}  // namespace hexart::fuzzing

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  hexart::fuzzing::fuzz({data, size});
  return 0;
}
