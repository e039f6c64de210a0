#include "runtime/profile/import.h"

#include "libdexfile/archive/zip.h"
#include "runtime/launch/class_path.h"
#include "runtime/profile/art_profile.h"
#include "runtime/profile/profile_file.h"
#include "runtime/profile/text_profile.h"

namespace hexart {
namespace {

// Where Gradle puts an app's profile, the other place where Android looks for it, and its name in a .dm file.
constexpr std::string_view kProfileEntries[] = {"assets/dexopt/baseline.prof", "assets/art-profile/baseline.prof",
                                                "primary.prof"};

const dex::Zip::Entry* find_profile(const dex::Zip& archive) {
  for (const std::string_view name : kProfileEntries) {
    if (const dex::Zip::Entry* entry = archive.find(name)) return entry;
  }
  return nullptr;
}

Checked<ImportedProfile> import_unpacked(const dex::Bytes& bytes, const std::string& location,
                                         const ProfiledProgram& program) {
  if (has_profile_magic(bytes.span())) {
    Checked<SavedProfile> profile = decode_profile(bytes.span());
    if (!profile.ok()) return Error{location + ": " + profile.error().message};
    return ImportedProfile{std::move(profile).value(), {}};
  }
  if (has_art_profile_magic(bytes.span())) {
    if (program.class_path == nullptr) return Error{location + ": ART's binary profiles need the program's class path"};
    return read_art_profile(bytes.span(), location, *program.class_path);
  }
  const std::string_view text = bytes.text();
  if (text.starts_with({"prm\0", 4})) return Error{location + ": this is only metadata; give the .prof file beside it"};
  if (text.find('\0') != std::string_view::npos && !text.starts_with("\xff\xfe") && !text.starts_with("\xfe\xff")) {
    return Error{location + ": not a profile"};
  }
  return read_text_profile(text, location, program);
}

Checked<ImportedProfile> import_entry(const dex::Zip& archive, const dex::Zip::Entry& entry,
                                      const ProfiledProgram& program) {
  return import_unpacked(HEXART_TRY(archive.read(entry)), (archive.location() + '!').append(entry.name), program);
}

Checked<ImportedProfile> import_file(const dex::InputFile& file, const ProfiledProgram& program) {
  const std::string& location = file.location();
  if (!file.has_text_at(0, "PK")) return import_unpacked(HEXART_TRY(file.read_all()), location, program);
  const dex::Zip archive = HEXART_TRY(dex::Zip::open(file));
  const dex::Zip::Entry* entry = find_profile(archive);
  if (entry == nullptr) return Error{(location + ": the archive has no ").append(kProfileEntries[0])};
  if (program.class_path != nullptr) return import_entry(archive, *entry, program);
  // An APK is its own class path.
  const Checked<ClassPath> own = ClassPath::open(location);
  return import_entry(archive, *entry, {own.ok() && own.value().has_dex() ? &own.value() : nullptr, program.jdk});
}

}  // namespace

void ImportedProfile::merge(const ImportedProfile& newer) {
  profile.merge(newer.profile);
  unmatched.insert(unmatched.end(), newer.unmatched.begin(), newer.unmatched.end());
}

Checked<ImportedProfile> import_profile(const dex::Bytes& bytes, const std::string& location,
                                        const ProfiledProgram& program) {
  return import_file(dex::InputFile(bytes, location), program);
}

Checked<ImportedProfile> import_profile(const std::string& path, const ProfiledProgram& program) {
  return import_file(HEXART_TRY(dex::InputFile::open(path)), program);
}

ImportedProfile import_baseline_profiles(const ClassPath& class_path) {
  ImportedProfile result;
  for (const auto& entry : class_path.entries()) {
    const dex::Zip::Entry* stored = entry->archive ? find_profile(*entry->archive) : nullptr;
    if (stored == nullptr) continue;
    const Checked<ImportedProfile> shipped = import_entry(*entry->archive, *stored, {.class_path = &class_path});
    if (shipped.ok()) {
      result.merge(shipped.value());
    } else {
      result.unmatched.push_back(shipped.error().message);
    }
  }
  return result;
}

}  // namespace hexart
