// The files in one input of `hexart dex`, as a class loader would see them.
#pragma once

#include <string>
#include <string_view>

#include "libdexfile/archive/bytes.h"
#include "libdexfile/base/function_ref.h"

namespace hexart {

struct InputEntry {
  enum class Origin : uint8_t { alone, folder, archive };

  Origin origin;
  std::string name;      // As a resource: "a/B.class", or "a/" for a folder.
  std::string location;  // For messages.
  dex::Bytes bytes;
};

// `path` is a class file, a folder or an archive. A multi-release jar gives each file in the version that would run.
// The file at `output` is passed over. Errors name the file.
Checked<> for_each_entry(const std::string& path, const std::string& output,
                         FunctionRef<Checked<>(const InputEntry& file)> visit);

}  // namespace hexart
