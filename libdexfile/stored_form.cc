#include "libdexfile/stored_form.h"

#include "libdexfile/classfile/class_file.h"
#include "libdexfile/dex/dex_tables.h"
#include "libdexfile/synthetic_class.h"

namespace hexart::dex {

DefinitionRestorer::DefinitionRestorer(Source source) : source_(source) {}
DefinitionRestorer::~DefinitionRestorer() = default;

Checked<std::unique_ptr<ClassDefinition>> DefinitionRestorer::restore(ClassFormat format, const Bytes& bytes,
                                                                      uint32_t detail, std::string_view name) {
  if (format == ClassFormat::synthetic) return SyntheticClass::restore(bytes.span());
  if (format == ClassFormat::class_file) {
    auto parsed = parse_class_file(bytes, static_cast<Trust>(detail));
    if (!parsed.ok()) return Error{parsed.error().message};
    return std::move(parsed).value();
  }
  std::unique_ptr<DexFile>& file = dex_files_[bytes.data() + detail];
  if (file == nullptr) {
    file = HEXART_TRY(source_ == Source::image ? DexTables::reopen(bytes, detail, "the image")
                                               : DexTables::open(bytes, detail, "the profile"));
  }
  const std::optional<uint32_t> number = file->find_class(name);
  if (!number) return Error{"its dex file lacks it"};
  return file->define_class(*number);
}

}  // namespace hexart::dex
