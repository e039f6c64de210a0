// Writes the sections of one dex file.
#pragma once

#include <cstdint>
#include <vector>

#include "libdexfile/writer/class_item.h"
#include "libdexfile/writer/id_tables.h"

namespace hexart::dex {

struct DexContents {
  IdTables ids;
  std::vector<ValueItem> call_sites;
  std::vector<ClassItem> classes;
};

// Uses the classes up. An error names the class at fault.
Checked<std::vector<uint8_t>> lay_out(DexContents& contents);

}  // namespace hexart::dex
