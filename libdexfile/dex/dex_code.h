// Reads and checks a dex file's code items.
#pragma once

#include "libdexfile/dex/dex_tables.h"

namespace hexart::dex {

// The instructions stay in the file; the tables are decoded.
struct DexCode {
  std::span<const uint16_t> units;
  OwnedCode tables;
  uint32_t debug_info_offset = 0;  // Zero if there is none.

  Code view() const {
    Code code = tables.view();
    code.units = units;
    return code;
  }
};

// What it returns is well-formed, in the sense of Code.
Checked<DexCode> read_dex_code(const DexTables& dex, uint32_t offset, const MemberDefinition& method);

}  // namespace hexart::dex
