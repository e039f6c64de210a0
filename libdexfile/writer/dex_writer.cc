#include "libdexfile/writer/dex_writer.h"

#include <fmt/core.h>

#include "libdexfile/descriptor.h"
#include "libdexfile/writer/class_importer.h"
#include "libdexfile/writer/dex_layout.h"

namespace hexart::dex {

DexWriter::DexWriter() : open_(std::make_unique<DexContents>()) {}
DexWriter::~DexWriter() = default;

Checked<> DexWriter::add(const ClassDefinition& class_file) {
  const auto failure = [&](std::string_view cause) {
    return Error{fmt::format("class {}: {}", dotted_name(class_file.name()), cause)};
  };
  const IdTables::Checkpoint checkpoint = open_->ids.checkpoint();
  const size_t call_site_count = open_->call_sites.size();
  ClassImporter importer(class_file, open_->ids, open_->call_sites);
  Checked<ClassItem> item = import_class(importer);
  const std::string_view overflow = open_->call_sites.size() > IdTables::kMaxIds ? "call sites" : open_->ids.overflow();
  if (item.ok() && overflow.empty()) {
    open_->classes.push_back(std::move(item).value());
    return {};
  }

  open_->ids.roll_back(checkpoint);
  open_->call_sites.resize(call_site_count);
  if (!item.ok()) return failure(item.error().message);
  if (open_->classes.empty()) return failure(fmt::format("it names more {} than a dex file can hold", overflow));
  HEXART_TRY(close_file());
  return add(class_file);
}

Checked<> DexWriter::close_file() {
  const std::unique_ptr<DexContents> full = std::exchange(open_, std::make_unique<DexContents>());
  files_.push_back(HEXART_TRY(lay_out(*full)));
  return {};
}

Checked<std::vector<DexWriter::File>> DexWriter::finish() && {
  if (!open_->classes.empty()) HEXART_TRY(close_file());
  return std::move(files_);
}

}  // namespace hexart::dex
