// Profiles of every format, for the program that FUZZED_PROGRAM names. What is read must survive being saved.

#include <cstdlib>
#include <cstring>

#include "libdexfile/base/check.h"
#include "runtime/launch/class_path.h"
#include "runtime/profile/import.h"
#include "runtime/profile/profile_file.h"
#include "runtime/profile/profile_writer.h"
#include "runtime/profile/text_profile.h"
#include "tests/fuzz/support.h"

void hexart::fuzzing::fuzz(Input input) {
  static const char* const path = std::getenv("FUZZED_PROGRAM");
  static const Checked<ClassPath> class_path = ClassPath::open(path != nullptr ? path : "");
  HEXART_CHECK(class_path.ok() && class_path.value().has_dex());
  const ProfiledProgram program{.class_path = &class_path.value()};

  std::vector<uint8_t> bytes(input.begin(), input.end());
  if (has_profile_magic(input) && input.size() > 2 * sizeof(uint64_t)) {
    const size_t covered = input.size() - sizeof(uint64_t);
    const uint64_t checksum = profile_format::checksum(input.first(covered));
    std::memcpy(&bytes[covered], &checksum, sizeof checksum);
  }
  const Checked<ImportedProfile> imported = import_profile(dex::Bytes(std::move(bytes)), "input", program);
  if (!imported.ok()) return;
  SavedProfile merged;
  merged.merge(imported.value().profile);
  merged.merge(imported.value().profile);
  touch(write_text_profile(merged, program));
  HEXART_CHECK(decode_profile(encode_profile(merged)).ok());
}
