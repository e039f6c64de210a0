#include <fmt/core.h>

#include <algorithm>
#include <boost/algorithm/string/predicate.hpp>
#include <filesystem>
#include <map>
#include <unordered_set>

#include "libdexfile/classfile/class_file.h"
#include "libdexfile/mutf8.h"
#include "libdexfile/writer/dex_writer.h"
#include "libdexfile/writer/zip_writer.h"
#include "runtime/profile/atomic_file.h"
#include "tools/command_line.h"
#include "tools/dex_command_inputs.h"
#include "tools/plain_text.h"

namespace hexart {
namespace {

constexpr std::string_view kIntroduction = R"(Usage: hexart dex INPUT... -o OUTPUT

Converts class files to dex. An INPUT is a class file, a folder or a jar. Of two classes or resources with one name, the
first counts, as on a class path.

OUTPUT is a .dex file, or a .zip, .jar or .apk, which gets as many classesN.dex as it takes and the inputs' resources.

Examples:
  hexart dex classes -o app.dex
  hexart dex app.jar lib.jar -o app.zip
)";

constexpr std::string_view kManifest = "META-INF/MANIFEST.MF";

bool has_suffix(std::string_view name, std::initializer_list<std::string_view> suffixes) {
  return std::ranges::any_of(suffixes, [&](std::string_view suffix) { return boost::iends_with(name, suffix); });
}

// Signatures and indexes speak of the class files that were there.
bool is_outdated(std::string_view name) {
  constexpr std::string_view kFolder = "META-INF/";
  return name.starts_with(kFolder) && name.find('/', kFolder.size()) == std::string_view::npos &&
         has_suffix(name, {".SF", ".RSA", ".DSA", ".EC", "/INDEX.LIST"});
}

std::string name_of_dex(size_t number) {
  return number == 0 ? "classes.dex" : fmt::format("classes{}.dex", number + 1);
}

class Conversion {
 public:
  Checked<> add(const InputEntry& file) {
    // Dex knows no modules.
    if (is_outdated(file.name) || file.name == "module-info.class" || file.name.ends_with("/module-info.class")) {
      return {};
    }
    if (!file.name.ends_with(".class") || file.name.starts_with("META-INF/")) return add_resource(file);
    const auto parsed = dex::parse_class_file(file.bytes, dex::Trust::untrusted);
    if (!parsed.ok()) return Error{fmt::format("{}: {}", file.location, parsed.error().message)};
    const std::string name(parsed.value()->name());
    // No loader would find such a class, so whoever wants it reads it as a resource.
    if (file.origin == InputEntry::Origin::archive && !is_named(file, name)) return add_resource(file);
    if (!classes_.insert(name).second) return {};
    const Checked<> outcome = writer_.add(*parsed.value());
    return outcome.ok() ? outcome : Error{fmt::format("{}: {}", file.location, outcome.error().message)};
  }

  Checked<std::vector<uint8_t>> finish(const std::string& output) && {
    std::vector<dex::DexWriter::File> files = HEXART_TRY(std::move(writer_).finish());
    if (files.empty()) return Error{"the inputs have no classes"};
    if (!has_suffix(output, {".dex"})) return pack(files);
    if (files.size() > 1) {
      return Error{fmt::format("the classes need {} dex files; name a .zip, .jar or .apk as the output", files.size())};
    }
    const auto is_missed = [](const auto& entry) { return !entry.first.ends_with('/') && entry.first != kManifest; };
    if (const auto missed = std::ranges::find_if(resources_, is_missed); missed != resources_.end()) {
      fmt::print(stderr, "hexart: a .dex file holds no resources, so {} and any others are left out\n",
                 printable(missed->first));
    }
    return std::move(files[0]);
  }

 private:
  // A zip's names are UTF-8, which differs from a class file's text only beyond U+FFFF.
  static bool is_named(const InputEntry& file, const std::string& class_name) {
    return dex::to_utf16(file.name) == dex::to_utf16(class_name + ".class");
  }

  Checked<> add_resource(const InputEntry& file) {
    const auto [entry, is_new] = resources_.try_emplace(file.name, file.bytes);
    // ServiceLoader reads the lists of all jars.
    if (!is_new && file.name.starts_with("META-INF/services/") && !file.name.ends_with('/')) {
      const std::string both = fmt::format("{}\n{}", entry->second.text(), file.bytes.text());
      entry->second = dex::Bytes(std::vector<uint8_t>(both.begin(), both.end()));
    }
    return {};
  }

  Checked<std::vector<uint8_t>> pack(std::span<const dex::DexWriter::File> files) {
    using Storage = dex::ZipWriter::Storage;
    dex::ZipWriter zip;
    // JarInputStream looks for the manifest only at the front.
    if (const auto manifest = resources_.extract(std::string(kManifest))) {
      HEXART_TRY(zip.add(kManifest, manifest.mapped().span(), Storage::compact));
    }
    // The one after the last would be taken for code too.
    for (size_t i = 0; i <= files.size(); ++i) {
      if (resources_.contains(name_of_dex(i))) return Error{fmt::format("an input has a {} already", name_of_dex(i))};
      if (i < files.size()) HEXART_TRY(zip.add(name_of_dex(i), files[i], Storage::mappable));
    }
    for (const auto& [name, bytes] : resources_) HEXART_TRY(zip.add(name, bytes.span(), Storage::compact));
    return std::move(zip).finish();
  }

  dex::DexWriter writer_;
  std::unordered_set<std::string> classes_;
  std::map<std::string, dex::Bytes> resources_;
};

Checked<> convert(std::span<const std::string> inputs, const std::string& output) {
  for (const std::string& input : inputs) {
    if (std::error_code error; std::filesystem::equivalent(input, output, error)) {
      return Error{fmt::format("the output would replace the input {}", input)};
    }
  }
  Conversion conversion;
  for (const std::string& input : inputs) {
    HEXART_TRY(for_each_entry(input, output, [&](const InputEntry& file) { return conversion.add(file); }));
  }
  return write_atomically(output, HEXART_TRY(std::move(conversion).finish(output)), Durability::cached);
}

}  // namespace

int dex_command(Arguments arguments) {
  std::string output;
  std::vector<std::string> inputs;
  CommandLine line("dex", kIntroduction);
  line.add()("output,o", po::value(&output)->value_name("OUTPUT"), "The file to write");
  if (const std::optional<int> status = line.parse(arguments, &inputs)) return *status;
  if (inputs.empty() || output.empty()) return fail(kBadUsage, "name the inputs and an output; see hexart dex --help");
  if (!has_suffix(output, {".dex", ".zip", ".jar", ".apk"})) {
    return fail(kBadUsage, fmt::format("the output {} must end in .dex, .zip, .jar or .apk", printable(output)));
  }
  const Checked<> outcome = convert(inputs, output);
  return outcome.ok() ? 0 : fail(kFailed, printable(outcome.error().message));
}

}  // namespace hexart
