// Reads one class of a dex file.
#pragma once

#include "libdexfile/dex/dex_tables.h"

namespace hexart::dex {

// Static fields come before instance fields, and direct methods before virtual ones.
Checked<std::unique_ptr<ClassDefinition>> read_dex_class(const DexTables& dex, const ClassDef& definition);

}  // namespace hexart::dex
