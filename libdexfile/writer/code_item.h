// Encodes a method's code and debug information.
#pragma once

#include <cstdint>

#include "libdexfile/base/result.h"

namespace hexart::dex {

class ByteWriter;
struct SortedIds;
struct StandardCode;

// Where a code_item holds the offset of its debug_info_item.
constexpr uint32_t kDebugInfoField = 8;

// Writes a code_item whose debug offset is still zero, and a debug_info_item unless there is nothing to say.
Checked<> write_code(StandardCode source, const SortedIds& ids, ByteWriter& out, ByteWriter& debug_out);

}  // namespace hexart::dex
