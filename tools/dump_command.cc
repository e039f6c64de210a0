#include "libdexfile/descriptor.h"
#include "tools/class_set.h"
#include "tools/command_line.h"
#include "tools/dump/class_listing.h"
#include "tools/dump/image_listing.h"
#include "tools/plain_text.h"

namespace hexart {
namespace {

constexpr std::string_view kIntroduction = R"(Usage: hexart dump [--class TEXT] [--method TEXT] [--no-code] FILE

Lists the classes and dex code of a dex file, an APK, a jar, a folder, or a module of the JDK such as java.base. For an
image from `hexart compile`, lists the compiled methods with their machine code.

Examples:
  hexart dump --no-code app.apk
  hexart dump --class java.util.ArrayList --method grow java.base
)";

// Gives the number of classes shown. One that is malformed is an error, but only after all the others.
Checked<size_t> list_classes(const ClassSet& classes, const DumpFilter& filter) {
  size_t shown = 0;
  std::optional<Error> first_error;
  classes.for_each([&](std::string_view name, FunctionRef<ClassSet::Definition()> read) {
    if (!filter.admits_class(dex::dotted_name(name))) return;
    const ClassSet::Definition definition = read();
    if (definition.ok()) {
      shown += list_class_definition(*definition.value(), filter) ? 1 : 0;
    } else {
      print_line("malformed: {}", definition.error().message);
      first_error = first_error.value_or(definition.error());
    }
  });
  if (first_error) return *first_error;
  return shown;
}

Checked<size_t> list(const std::string& path, const DumpFilter& filter) {
  if (ClassSet::names_module(path)) return list_classes(HEXART_TRY(ClassSet::of_module(path)), filter);
  if (const Checked<dex::InputFile> file = dex::InputFile::open(path); file.ok() && is_elf(file.value())) {
    return list_image(file.value(), filter);
  }
  const ClassPath class_path = HEXART_TRY(ClassPath::open(path));
  return list_classes(HEXART_TRY(ClassSet::of_file(path, class_path)), filter);
}

}  // namespace

int dump_command(Arguments arguments) {
  DumpFilter filter;
  bool omits_code = false;
  std::vector<std::string> files;
  CommandLine command_line("dump", kIntroduction);
  auto add = command_line.add();
  add("class", po::value(&filter.class_text)->value_name("TEXT"), "Only classes whose names contain this");
  add("method", po::value(&filter.method_text)->value_name("TEXT"), "Only methods whose name and descriptor do");
  add("no-code", po::bool_switch(&omits_code), "Leave out the instructions");
  if (const std::optional<int> status = command_line.parse(arguments, &files)) return *status;
  if (files.size() != 1) return fail(kBadUsage, "name one file; see hexart dump --help");
  filter.shows_code = !omits_code;
  if (dex::is_valid_field_descriptor(filter.class_text)) filter.class_text = dex::name_of_descriptor(filter.class_text);
  filter.class_text = dex::dotted_name(filter.class_text);

  const Checked<size_t> shown = list(files.front(), filter);
  if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) return fail(kFailed, "the listing could not be written");
  if (!shown.ok()) return fail(kFailed, printable(shown.error().message));
  const bool is_filtered = !filter.class_text.empty() || !filter.method_text.empty();
  return shown.value() == 0 && is_filtered ? fail(kFailed, printable(files.front()) + ": nothing matches") : 0;
}

}  // namespace hexart
