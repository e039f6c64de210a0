// Files that appear whole or not at all.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "libdexfile/base/function_ref.h"
#include "libdexfile/base/result.h"

namespace hexart {

enum class Durability : uint8_t { cached, on_disk };

// A process that is killed may leave a file whose name is `path`, a number, and this.
constexpr std::string_view kUnfinishedSuffix = ".unfinished";

// Replaces any regular file at `path`, unless it fails. Errors name the file.
Checked<> write_atomically(const std::string& path, std::span<const uint8_t> bytes, Durability durability);
// The same, with what `fill` writes to an empty file.
Checked<> fill_atomically(const std::string& path, FunctionRef<Checked<>(int file)> fill, Durability durability);

}  // namespace hexart
