// Reads one class of a dex file.
#pragma once

#include "libdexfile/debug_info.h"
#include "libdexfile/dex/dex_tables.h"

namespace hexart::dex {

// Static fields come before instance fields, and direct methods before virtual ones.
Checked<std::unique_ptr<ClassDefinition>> read_dex_class(const DexTables& dex, const ClassDef& definition);

// See debug_info.h. The definition has come from `read_dex_class`.
DebugInfo dex_debug_info(const ClassDefinition& dex_class, uint32_t method);
std::string_view dex_debug_extension(const ClassDefinition& dex_class);

}  // namespace hexart::dex
