// Runs the programs in which a dex file gives the lines and local variables of a method.
#pragma once

#include "libdexfile/debug_info.h"
#include "libdexfile/dex/dex_tables.h"

namespace hexart::dex {

// `offset` is that of a debug_info_item. As on Android, one that cannot be read counts as none.
std::vector<LineEntry> read_dex_lines(const DexTables& dex, uint32_t offset, uint32_t code_size);
// `holder` is the descriptor of the method's class.
std::vector<LocalVariable> read_dex_locals(const DexTables& dex, uint32_t offset, const Code& code,
                                           std::string_view holder, const MemberDefinition& method);

}  // namespace hexart::dex
