#include "tools/run_options.h"

#include <fmt/core.h>
#include <sys/stat.h>

#include <algorithm>
#include <cstdlib>

#include "runtime/jdk/module_options.h"
#include "tools/argument_files.h"

namespace hexart {
namespace {

using Target = RunRequest::Target;
using Report = LauncherReport::Kind;

constexpr const char* kSourceLauncher = "jdk.compiler/com.sun.tools.javac.launcher.Main";

// A class's name may have slashes and end in anything, so with a class path a name is a class.
bool names_a_file(const std::string& name) {
  struct stat status {};
  if (stat(name.c_str(), &status) == 0 && S_ISREG(status.st_mode) && name.find_first_of("./") != std::string::npos) {
    return true;
  }
  return name.ends_with(".dex") || name.ends_with(".apk") || name.ends_with(".jar") || name.ends_with(".zip");
}

// The arguments that are still to be read. An @file is expanded only when it comes up, so that those after the
// program's name reach the program as they are.
class ArgumentReader {
 public:
  explicit ArgumentReader(std::vector<std::string> arguments) : arguments_(std::move(arguments)) {}

  Arguments rest() const { return Arguments(arguments_).subspan(next_); }
  void skip(size_t count) { next_ += count; }
  void stop_expanding() { expanded_ = SIZE_MAX; }

  // Sees to it that none of the next `count` arguments names a file. What a file holds is not expanded again.
  Checked<> expand(size_t count) {
    while (expanded_ < std::min(next_ + count, arguments_.size())) {
      const auto argument = arguments_.begin() + static_cast<ptrdiff_t>(expanded_);
      if (argument->size() > 1 && argument->starts_with('@') && !argument->erase(0, 1).starts_with('@')) {
        const std::vector<std::string> contents = HEXART_TRY(read_argument_file(*argument));
        arguments_.insert(arguments_.erase(argument), contents.begin(), contents.end());
        expanded_ += contents.size();
      } else {
        ++expanded_;
      }
    }
    return {};
  }

  // The value of the option that comes next: what follows its `=`, else the argument after it.
  Checked<std::string> take_value(std::string_view what) {
    const std::string option = arguments_[next_++];
    if (const size_t equals = option.find('='); equals != std::string::npos) return option.substr(equals + 1);
    HEXART_TRY(expand(1));
    if (rest().empty()) return Error{fmt::format("{} needs {}", option, what)};
    return arguments_[next_++];
  }

 private:
  std::vector<std::string> arguments_;
  size_t next_ = 0;
  size_t expanded_ = 0;
};

class RunParser {
 public:
  explicit RunParser(std::vector<std::string> arguments) : reader_(std::move(arguments)) {}

  Checked<RunRequest> parse() {
    HEXART_TRY(begin_vm_options(request_.options));
    while (!target_) HEXART_TRY(read_next());
    HEXART_TRY(finish_vm_options(request_.options));
    request_.target = *target_;
    request_.program_arguments.assign(reader_.rest().begin(), reader_.rest().end());
    settle_class_path();
    return std::move(request_);
  }

 private:
  Checked<> read_next() {
    HEXART_TRY(reader_.expand(1));
    if (reader_.rest().empty()) {
      if (request_.reports.empty()) return Error{"nothing to run; see hexart run --help"};
      target_ = Target::none;
      return {};
    }
    const std::string text = reader_.rest().front();
    const std::string name = text.starts_with("--") ? text.substr(0, text.find('=')) : text;
    if (!text.starts_with('-')) {
      read_program(text);
    } else if (name == "-m" || name == "--module") {
      request_.name = HEXART_TRY(reader_.take_value("a module"));
      target_ = Target::module;
    } else if (name == "-d" || name == "--describe-module") {
      end_with({Report::module, HEXART_TRY(reader_.take_value("a module"))});
    } else if (read_flag(text)) {
      reader_.skip(1);
    } else {
      HEXART_TRY(read_vm_option());
    }
    if (is_jar_ && reader_.rest().empty() && !target_) return Error{"-jar needs a file"};
    return {};
  }

  // The argument after an option is its value or another option or the program's name, so expanding it is right.
  Checked<> read_vm_option() {
    HEXART_TRY(reader_.expand(2));
    reader_.skip(HEXART_TRY(apply_vm_option(request_.options, reader_.rest())));
    return {};
  }

  bool read_flag(std::string_view text) {
    const Report version = text.starts_with("--") ? Report::version : Report::version_on_stderr;
    if (text == "--help" || text == "-help" || text == "-h") {
      target_ = Target::help;
    } else if (text == "-jar") {
      is_jar_ = true;
    } else if (text == "-version" || text == "--version") {
      end_with({version, {}});
    } else if (text == "-showversion" || text == "--show-version") {
      request_.reports.push_back({version, {}});
    } else if (text == "-XshowSettings" || text.starts_with("-XshowSettings:")) {
      request_.reports.push_back({Report::settings, std::string(text)});
    } else if (text == "--list-modules") {
      end_with({Report::modules, {}});
    } else if (text == "--dry-run") {
      request_.is_dry_run = true;
    } else if (text == "--disable-@files") {
      reader_.stop_expanding();
    } else {
      return false;
    }
    return true;
  }

  void end_with(LauncherReport report) {
    request_.reports.push_back(std::move(report));
    target_ = Target::none;
  }

  void read_program(const std::string& name) {
    // The JDK's launcher for source files takes the file as its first argument.
    if (!is_jar_ && name.ends_with(".java") && names_a_file(name)) {
      request_.name = kSourceLauncher;
      target_ = Target::module;
      return;
    }
    request_.name = name;
    reader_.skip(1);
    const bool is_file = request_.options.class_path.empty() && names_a_file(name);
    target_ = is_jar_ ? Target::jar : is_file ? Target::file : Target::main_class;
  }

  void settle_class_path() {
    Options& options = request_.options;
    if (target_ == Target::jar || target_ == Target::file) options.class_path = request_.name;
    if (const char* inherited = std::getenv("CLASSPATH"); inherited != nullptr && options.class_path.empty()) {
      options.class_path = inherited;
    }
    if (target_ == Target::module) set_main_module(options, request_.name.substr(0, request_.name.find('/')));
  }

  ArgumentReader reader_;
  RunRequest request_;
  std::optional<Target> target_;
  bool is_jar_ = false;
};

}  // namespace

Checked<RunRequest> parse_run_arguments(Arguments arguments) {
  std::vector<std::string> all = HEXART_TRY(read_argument_variable("JDK_JAVA_OPTIONS"));
  all.insert(all.end(), arguments.begin(), arguments.end());
  return RunParser(std::move(all)).parse();
}

std::string_view run_usage() {
  return R"(Usage: hexart run [OPTIONS] -cp PATH MAIN [ARGUMENTS...]
       hexart run [OPTIONS] -jar FILE [ARGUMENTS...]
       hexart run [OPTIONS] FILE [ARGUMENTS...]
       hexart run [OPTIONS] [-p PATH] -m MODULE[/MAIN] [ARGUMENTS...]

PATH lists dex files, APKs, zips, jars and folders, with ':' between them. A bare FILE runs its
manifest's main class, else its only class with a main method; a .java file is compiled first.

  -DNAME=VALUE              Set a system property
  -XmxSIZE -XmsSIZE         The heap's limit and its first size, such as 256m
  -XssSIZE                  Each thread's stack
  -ea[:NAME] -da[:NAME]     Turn assertions on or off; -esa and -dsa for the JDK's
  --add-opens --add-exports --add-reads --add-modules --patch-module --limit-modules
  -version -showversion --list-modules --describe-module --dry-run
                            As in java
  @FILE                     Read more arguments from a file
  -XX:FLAG                  A few take effect, such as MaxRAMPercentage; the others are ignored
  -verbose:class|gc|jit|aot Say what the VM does
  -agentlib:jdwp=OPTIONS    Let a debugger attach, as with transport=dt_socket,server=y,address=5005
  -Xcheck:jni               Stop at native code's mistakes with JNI
  -Xint                     Run no compiled code
  -Xusejit:false            Compile nothing while running
  -Xno-aot                  Use no precompiled code for the application
  -Ximage:FILE              Start from an image that hexart compile wrote
  -Xjitthreshold:N          Compile a method after N calls; 0 compiles it before its first
  -Xcompiler-option OPTION  Pass a switch to the compiler
  --compiler-backend=quick|optimizing
                            The JIT's compiler; optimizing unless given
  --register-allocation-strategy=linear-scan|graph-color|single-pass
                            The JIT's register allocator
  -Xgc:stress[=SIZE]        Collect and verify the heap after every 256k allocated, or less
  -Xstress:MODE             Test the VM with collect, collect-always, deoptimize, osr or profile
  -Xstats:FILE              Write counters as JSON at exit
  -Xprofile:FILE            Sample all threads into a flame graph (FILE.html), or into collapsed stacks
  -Xperf                    Name compiled code for perf
  -XX:+HeapDumpOnOutOfMemoryError, -XX:HeapDumpPath=PATH
                            Dump the heap when it runs out; SIGUSR2 does so at any time

JDK_JAVA_OPTIONS and JAVA_TOOL_OPTIONS hold options that come before those typed.
HEXART_JDK names the OpenJDK 17 class library, if it is not the system's. HEXART_CACHE names the
cache of profiles and images, and HEXART_DAEMON=off keeps a run from starting the daemon that fills it.

Examples:
  hexart run app.apk
  hexart run -Xmx256m -jar app.jar first second
  hexart run -cp app.apk:lib.jar com.example.Main
)";
}

}  // namespace hexart
