#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <cstring>

#include "libdexfile/archive/jimage.h"
#include "libdexfile/descriptor.h"
#include "runtime/jdk/boot.h"
#include "runtime/launch/class_path.h"
#include "runtime/profile/import.h"
#include "runtime/profile/profile_file.h"
#include "runtime/profile/profile_store.h"
#include "runtime/profile/text_profile.h"
#include "tools/cache/queue.h"
#include "tools/command_line.h"
#include "tools/plain_text.h"
#include "tools/suggestion.h"

namespace hexart {
namespace {

constexpr std::string_view kIntroduction = R"(Usage: hexart profile ACTION [FILE...] [-cp PATH] [-o FILE]

  dump     List the classes and the methods, with all their counts
  merge    Write one profile in hexart's format to -o
  export   Write ART's text format to -o, or to standard output
  import   Add to the profile that the cache has for the program of -cp

A FILE is one of hexart's profiles, one of ART's (text, or binary version 010 or 015), or an APK or a .dm file that
holds one. Several are merged. With none, import takes the baseline profiles of the class path's APKs, and the other
actions take the program's profile from the cache. Rules that match nothing in the class path are reported.

Examples:
  hexart profile dump -cp app.jar
  hexart profile export -cp app.jar -o baseline-prof.txt
  hexart profile import baseline-prof.txt -cp app.jar
  hexart profile merge monday.prof tuesday.prof -o week.prof
)";

struct Request {
  std::vector<std::string> files;
  std::optional<std::string> typed_class_path;
  std::string output;
};

// The code that the request speaks of.
class Program {
 public:
  Checked<> open(const Request& request) {
    jdk_ = HEXART_TRY(dex::JImage::open(HEXART_TRY(find_jdk()) + "/lib/modules"));
    if (!request.typed_class_path) return {};
    class_path_ = HEXART_TRY(ClassPath::open(ClassPath::expand_wildcards(*request.typed_class_path)));
    if (!class_path_->entries().empty()) return {};
    return Error{fmt::format("{}: no such file or folder", *request.typed_class_path)};
  }

  ProfiledProgram code() const { return {class_path_ ? &*class_path_ : nullptr, &*jdk_}; }

 private:
  std::optional<dex::JImage> jdk_;
  std::optional<ClassPath> class_path_;
};

SavedProfile report_unmatched(ImportedProfile imported) {
  for (const std::string& rule : imported.unmatched)
    fmt::print(stderr, "hexart: nothing matches {}\n", printable(rule));
  return std::move(imported.profile);
}

Checked<SavedProfile> read_files(const Request& request, const Program& program) {
  ImportedProfile all;
  for (const std::string& path : request.files) all.merge(HEXART_TRY(import_profile(path, program.code())));
  return report_unmatched(std::move(all));
}

Checked<SavedProfile> read_files_or_cache(const Request& request, const Program& program) {
  if (!request.files.empty()) return read_files(request, program);
  const CacheFolder folder = HEXART_TRY(HEXART_TRY(Cache::open()).program(*request.typed_class_path));
  SavedProfile profile = HEXART_TRY(ProfileStore(folder.folder()).read());
  if (profile.empty()) return Error{fmt::format("the cache has no profile for {}; run it first", folder.class_path())};
  return profile;
}

// To standard output if there is no path.
Checked<> write_text(std::string_view text, const std::string& path) {
  std::FILE* file = path.empty() ? stdout : std::fopen(path.c_str(), "we");
  const bool written = file != nullptr && std::fwrite(text.data(), 1, text.size(), file) == text.size();
  if (file != nullptr && (path.empty() ? std::fflush(file) : std::fclose(file)) == 0 && written) return {};
  return Error{fmt::format("cannot write {}: {}", path.empty() ? "the output" : path, std::strerror(errno))};
}

std::string describe_class(std::string_view name) { return printable(dex::descriptor_of_name(name)); }

std::string describe_site(const SavedSite& site) {
  switch (site.kind) {
    case SiteKind::branch: return fmt::format("taken {}, not taken {}", site.counts[0], site.counts[1]);
    case SiteKind::switch_cases: return fmt::format("cases {}", fmt::join(site.counts, " "));
    case SiteKind::calls: return fmt::format("calls {}", site.counts[0]);
    case SiteKind::types: break;
  }
  std::vector<std::string> parts;
  for (const auto& [name, count] : site.receivers) parts.push_back(fmt::format("{} {}", describe_class(name), count));
  if (const uint32_t others = site.counts[SavedSite::kOthers]) parts.push_back(fmt::format("others {}", others));
  if (const uint32_t nulls = site.counts[SavedSite::kNulls]) parts.push_back(fmt::format("null {}", nulls));
  return fmt::format("types {}", fmt::join(parts, ", "));
}

std::string describe_method(const SavedMethod& method) {
  std::string text = printable(method_rule(method)) + '\n';
  if (method.code_hash != 0) {
    text += fmt::format("  code {:08x}, invocations {}, back edges {}\n", method.code_hash, method.invocations,
                        method.back_edges);
  }
  for (const SavedSite& site : method.sites) text += fmt::format("  pc {}: {}\n", site.pc, describe_site(site));
  for (const auto& [pc, speculation] : method.failures)
    text += fmt::format("  pc {}: failed {}\n", pc, name_of(speculation));
  for (const InlineCache& cache : method.inline_caches) {
    text += cache.declared_type.empty() ? "  its only call:"
                                        : "  calls through " + describe_class(cache.declared_type) + ':';
    for (const std::string_view receiver : cache.receivers) text += ' ' + describe_class(receiver);
    text += cache.has_others ? " others\n" : "\n";
  }
  return text;
}

std::string describe_totals(const SavedProfile& profile) {
  return fmt::format("classes: {}, methods: {}", profile.classes().size(), profile.methods().size());
}

Checked<> dump(const Request& request, const Program& program) {
  const SavedProfile profile = HEXART_TRY(read_files_or_cache(request, program));
  std::string text = "# " + describe_totals(profile) + '\n';
  for (const std::string_view name : profile.classes()) text += describe_class(name) + '\n';
  for (const std::string_view name : profile.extended_classes()) text += "extended " + describe_class(name) + '\n';
  for (const DefinedClass& defined : profile.defined_classes().all()) {
    const DefinedDexFile* file = profile.defined_classes().dex_file_of(defined);
    text +=
        fmt::format("defined {} {}{} bytes, hash {:08x}{}\n", describe_class(kDefinedMark + defined.name),
                    file != nullptr ? "in a dex file of " : "", (file != nullptr ? file->bytes : defined.bytes).size(),
                    defined.hash, defined.is_confirmed ? ", seen again" : "");
  }
  for (const SavedMethod& method : profile.methods()) text += describe_method(method);
  return write_text(text, request.output);
}

Checked<> merge(const Request& request, const Program& program) {
  return write_profile_file(request.output, HEXART_TRY(read_files_or_cache(request, program)));
}

Checked<> export_text(const Request& request, const Program& program) {
  const SavedProfile profile = HEXART_TRY(read_files_or_cache(request, program));
  return write_text(write_text_profile(profile, program.code()), request.output);
}

Checked<> import_to_cache(const Request& request, const Program& program) {
  const SavedProfile profile = request.files.empty()
                                   ? report_unmatched(import_baseline_profiles(*program.code().class_path))
                                   : HEXART_TRY(read_files(request, program));
  if (profile.empty()) {
    return Error{fmt::format("nothing to import: {} {}",
                             request.files.empty() ? "no baseline profile has rules for" : "no rule matches",
                             *request.typed_class_path)};
  }
  const Cache cache = HEXART_TRY(Cache::open());
  const CacheFolder folder = HEXART_TRY(cache.program(*request.typed_class_path));
  HEXART_TRY(folder.create());
  HEXART_TRY(ProfileStore(folder.folder()).merge(&profile));
  WorkQueue(cache).add(folder);
  return write_text(fmt::format("Imported for {}: {}\n", printable(folder.class_path()), describe_totals(profile)), {});
}

struct Action {
  std::string_view name;
  Checked<> (*run)(const Request& request, const Program& program);
};

constexpr Action kActions[] = {{"dump", dump}, {"merge", merge}, {"export", export_text}, {"import", import_to_cache}};

// Empty if the request suits the action.
std::string_view find_misuse(const Action& action, const Request& request) {
  if (action.run == import_to_cache && !request.typed_class_path) return "needs -cp";
  if (action.run == import_to_cache && !request.output.empty()) return "writes to the cache, and takes no -o";
  if (action.run == merge && request.output.empty()) return "needs -o";
  if (request.files.empty() && !request.typed_class_path) return "needs a file or -cp";
  return {};
}

}  // namespace

int profile_command(Arguments arguments) {
  Request request;
  CommandLine command_line("profile", kIntroduction);
  command_line.add_class_path(request.typed_class_path, "The program, as `hexart run` is given it; also -cp");
  command_line.add()("output,o", po::value(&request.output)->value_name("FILE"), "Where to write");
  if (const std::optional<int> status = command_line.parse(arguments, &request.files)) return *status;

  const auto misused = [](std::string_view cause) {
    return fail(kBadUsage, fmt::format("{}; see hexart profile --help", cause));
  };
  if (request.files.empty()) return misused("expected dump, merge, export or import");
  const Action* action = std::ranges::find(kActions, request.files.front(), &Action::name);
  if (action == std::end(kActions)) {
    std::vector<std::string_view> names;
    for (const Action& known : kActions) names.push_back(known.name);
    return misused("unknown action " + printable(request.files.front()) + suggestion(request.files.front(), names));
  }
  request.files.erase(request.files.begin());
  if (const std::string_view misuse = find_misuse(*action, request); !misuse.empty()) {
    return misused(fmt::format("{} {}", action->name, misuse));
  }

  Program program;
  Checked<> outcome = program.open(request);
  if (outcome.ok()) outcome = action->run(request, program);
  return outcome.ok() ? 0 : fail(kFailed, printable(outcome.error().message));
}

}  // namespace hexart
