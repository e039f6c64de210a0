// dalvikvm and dex2oat: ART's command lines, translated into those of `run` and `compile`.

#include <fmt/format.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <vector>

#include "runtime/jdk/boot.h"
#include "tools/cache/files.h"
#include "tools/cache/image_key.h"
#include "tools/commands.h"

namespace hexart {
namespace {

using Words = std::vector<std::string>;
using Names = std::initializer_list<std::string_view>;

// A name that ends in one of these takes in all that follows it.
constexpr std::string_view kOpenEndings = ":=-";

// They tune, or point to, parts of ART that have no counterpart here.
const Names kIdleVmOptions = {
    "--32",
    "--64",
    "-XXlib:",
    "-Xbootclasspath:",
    "-Xbootclasspath-locations:",
    "-Xcompiler:",
    "-Xdexopt:",
    "-Xexperimental:",
    "-Xhidden-api-policy:",
    "-Ximage-dex2oat",
    "-Xjitinitialsize:",
    "-Xjitmaxsize:",
    "-Xjitosrthreshold:",
    "-Xjitsaveprofilinginfo",
    "-Xjitwarmupthreshold:",
    "-Xjnigreflimit:",
    "-Xjniopts:",
    "-Xlockprofthreshold:",
    "-Xno-dex-file-fallback",
    "-Xnoimage-dex2oat",
    "-Xnorelocate",
    "-Xps-",
    "-Xrelocate",
    "-Xstacktracefile:",
    "-Xtarget-sdk-version:",
};
const Names kUnsupportedVmOptions = {"-Xmethod-trace", "-Xmethod-trace-", "-Xplugin:", "-Xzygote"};

const Names kIdleCompilerOptions = {
    "--abort-on-soft-verifier-error",
    "--android-root=",
    "--app-image-file=",
    "--avoid-storing-invocation",
    "--classpath-dir=",
    "--compact-dex-level=",
    "--compilation-reason=",
    "--compiler-backend=",
    "--copy-dex-files=",
    "--cpu-set=",
    "--debuggable",
    "--deduplicate-code=",
    "--dex-location=",
    "--force-determinism",
    "-g",
    "--generate-build-id",
    "--generate-debug-info",
    "--generate-mini-debug-info",
    "--host",
    "--huge-method-max=",
    "--image-format=",
    "--inline-max-code-units=",
    "--instruction-set-features=",
    "--instruction-set-variant=",
    "--large-method-max=",
    "--max-image-block-size=",
    "--no-",
    "--oat-location=",
    "--output-vdex=",
    "--resolve-startup-const-strings=",
    "--strip",
    "--swap-file=",
    "--watch-dog",
};

bool is_among(std::string_view option, Names names) {
  return std::ranges::any_of(names, [&](std::string_view name) {
    return kOpenEndings.find(name.back()) != std::string_view::npos ? option.starts_with(name) : option == name;
  });
}

std::string value_of(const std::string& option) { return option.substr(option.find_first_of(":=") + 1); }

bool lists(const std::string& option, std::string_view topic) {
  return fmt::format(",{},", value_of(option)).find(fmt::format(",{},", topic)) != std::string::npos;
}

// Scripts name ART's boot image, which may well not be on this machine.
bool names_art_image(const std::string& option) { return value_of(option).find(".art") != std::string::npos; }

// Where ART looks for a file's compiled code. Empty unless dex2oat has put a current image there.
std::string find_odex(const std::string& class_path) {
  const std::string last = class_path.substr(class_path.rfind(':') + 1);
  const size_t name = last.rfind('/') + 1;
  const std::string path =
      fmt::format("{}oat/{}/{}.odex", last.substr(0, name), kHostIsa, last.substr(name, last.rfind('.') - name));
  if (!exists(path)) return {};
  const Checked<std::string> jdk = find_jdk();
  return jdk.ok() && open_current_image(path, jdk.value(), class_path, Scrutiny::quick).ok() ? path : "";
}

void translate_vm_option(const std::string& option, Words& out) {
  if (option.starts_with("-verbose:")) {
    for (const char* topic : {"class", "gc", "jit", "aot"}) {
      if (lists(option, topic)) out.push_back(fmt::format("-verbose:{}", topic));
    }
  } else if (option.starts_with("-Xgc:") && !option.starts_with("-Xgc:stress")) {
    if (lists(option, "gcstress")) out.emplace_back("-Xgc:stress");
  } else if (option == "-showversion") {
    out.emplace_back("--version");
  } else {
    const bool is_art_switch = option.starts_with("-XX:") && option.find_first_of("+-=", 1) == std::string::npos;
    const bool is_art_image = option.starts_with("-Ximage:") && names_art_image(option);
    if (!is_art_switch && !is_art_image && !is_among(option, kIdleVmOptions)) out.push_back(option);
  }
}

// PCL[a.jar*checksum:b.jar] gives a.jar and b.jar. The parents that follow a semicolon are searched first.
Words files_of_context(const std::string& context) {
  Words files;
  for (size_t open = context.rfind('['); open != std::string::npos;
       open = open == 0 ? std::string::npos : context.rfind('[', open - 1)) {
    const size_t close = std::min(context.find(']', open), context.size());
    for (size_t start = open + 1, end = 0; start < close; start = end + 1) {
      end = std::min(context.find(':', start), close);
      files.push_back(context.substr(start, std::min(context.find('*', start), end) - start));
    }
  }
  return files;
}

// In a process of its own, since a process can start only one VM.
bool verifies(const std::string& file, const std::string& class_path) {
  const pid_t child = fork();
  if (child == 0) exit_process(verify_command(Words{"--quiet", "-cp", class_path, file}));
  int status = 0;
  return child > 0 && waitpid(child, &status, 0) == child && status == 0;
}

}  // namespace

int dalvikvm_command(Arguments rest) {
  Words words = {"-XX:+MimicArt"};
  std::string class_path;
  while (!rest.empty() && rest.front().starts_with('-')) {
    const std::string& option = rest.front();
    if (is_among(option, kUnsupportedVmOptions)) return fail(kBadUsage, option + " is not supported");
    const bool has_value =
        rest.size() > 1 && is_among(option, {"-cp", "-classpath", "-Xcompiler-option", "-Ximage-compiler-option"});
    if (!has_value) {
      translate_vm_option(option, words);
    } else if (!rest[1].starts_with('-')) {  // Those that do are dex2oat's, which the daemon has no use for.
      words.insert(words.end(), {option, rest[1]});
      if (!option.starts_with("-X")) class_path = rest[1];
    }
    rest = rest.subspan(has_value ? 2 : 1);
  }
  const auto has = [&](Names names) {
    return std::ranges::any_of(words, [&](const std::string& word) {
      return std::ranges::any_of(names, [&](std::string_view name) { return word.starts_with(name); });
    });
  };
  if (!has({"-Xmx", "-Xms"})) words.insert(words.begin(), "-Xmx256m");
  if (!has({"-Ximage:", "-Xint", "-Xno-aot"})) {
    if (const std::string odex = find_odex(class_path); !odex.empty()) words.insert(words.begin(), "-Ximage:" + odex);
  }
  words.insert(words.end(), rest.begin(), rest.end());
  return run_command(words);
}

int dex2oat_command(Arguments arguments) {
  Words words, libraries, files;
  bool insists_on_verification = false;
  for (auto it = arguments.begin(); it != arguments.end(); ++it) {
    const std::string& option = *it;
    if (option == "--runtime-arg" && it + 1 != arguments.end()) {
      ++it;
    } else if (option.starts_with("--dex-file=")) {
      files.push_back(value_of(option));
    } else if (option.starts_with("--class-loader-context=")) {
      libraries = files_of_context(value_of(option));
    } else if (option.starts_with("--dm-file=")) {
      words.push_back("--profile-file=" + value_of(option));
    } else if (option == "--abort-on-hard-verifier-error") {
      insists_on_verification = true;
    } else if (is_among(option, {"--dump-stats", "--dump-timings", "--dump-pass-timings"})) {
      if (std::ranges::count(words, "--dump-stats") == 0) words.emplace_back("--dump-stats");
    } else if (!is_among(option, kIdleCompilerOptions) &&
               !(option.starts_with("--boot-image=") && names_art_image(option))) {
      words.push_back(option);
    }
  }
  libraries.insert(libraries.end(), files.begin(), files.end());
  const std::string class_path = fmt::format("{}", fmt::join(libraries, ":"));
  const auto is_sound = [&](const std::string& file) { return verifies(file, class_path); };
  if (insists_on_verification && !std::ranges::all_of(files, is_sound)) return kFailed;
  if (!files.empty()) words.push_back("--dex-file=" + class_path);
  return compile_command(words);
}

}  // namespace hexart
