// Does at once what `run` does bit by bit, in the same VM: loads each class and verifies each method. None of the
// program's code runs.

#include <fmt/core.h>
#include <unistd.h>

#include <boost/unordered/unordered_flat_map.hpp>
#include <boost/unordered/unordered_flat_set.hpp>

#include "interpreter/interpreter.h"
#include "libdexfile/descriptor.h"
#include "runtime/classes/loader.h"
#include "runtime/code/faults.h"
#include "runtime/jdk/boot.h"
#include "runtime/jdk/builtin_loaders.h"
#include "runtime/jdk/throw.h"
#include "runtime/options.h"
#include "runtime/threads/thread.h"
#include "runtime/threads/threads.h"
#include "runtime/verifier/check_types.h"
#include "runtime/verifier/verifier.h"
#include "tools/class_set.h"
#include "tools/command_line.h"
#include "tools/plain_text.h"

namespace hexart {
namespace {

constexpr std::string_view kIntroduction = R"(Usage: hexart verify [-cp PATH] [--quiet] FILE

Loads every class and verifies every method of FILE: a dex file, an APK, a jar, a folder, or a module of the JDK such as
java.base. The exit status is 1 if anything is rejected. What needs a missing class is skipped, which is no failure.

Examples:
  hexart verify app.apk
  hexart verify -cp lib.jar app.jar
)";

constexpr const char* kMissingClass = "java/lang/NoClassDefFoundError";
// Each attempt may walk a long chain of supertypes again.
constexpr size_t kMaxUnloadable = 100;

struct Request {
  std::string file;
  std::optional<std::string> references;
  bool is_quiet = false;
};

// For code that the VM cannot judge, since a class is missing. It gives every such class the benefit of the doubt, so
// what is rejected here would be with any class path.
class PartialHierarchy final : public verifier::Hierarchy {
 public:
  explicit PartialHierarchy(Thread& self) : self_(self) {}

  void enter(std::string_view class_name) { own_name_ = class_name; }
  std::string_view own_name() const override { return own_name_; }

  bool is_assignable(std::string_view from, std::string_view to) override {
    if (from == own_name_) return true;
    const Class* source = find(from);
    const Class* target = source != nullptr ? find(to) : nullptr;
    return target == nullptr || target->is_interface() || source->is_subtype_of(target);
  }

  bool is_foreign_protected(std::string_view /*owner*/, std::string_view /*name*/,
                            std::string_view /*descriptor*/) override {
    return false;
  }

 private:
  const Class* find(std::string_view name) {
    const auto [entry, is_new] = classes_.try_emplace(std::string(name));
    if (!is_new) return entry->second;
    const Result<Class*> loaded = try_load_class(self_, builtin_loaders().back(), name);
    self_.take_exception();
    return entry->second = loaded.ok() ? loaded.value() : nullptr;
  }

  Thread& self_;
  std::string_view own_name_;
  boost::unordered_flat_map<std::string, const Class*> classes_;
};

class Inspection {
 public:
  Inspection(Thread& self, const Request& request) : self_(self), request_(request), partial_(self) {}

  int run(const ClassSet& classes) {
    classes.for_each([&](std::string_view name, FunctionRef<ClassSet::Definition()> read) { check_class(name, read); });
    if (unloadable_ == kMaxUnloadable) fail(kFailed, fmt::format("stopped after {} rejected classes", unloadable_));
    fmt::print("{}: {} classes, {} methods; {} rejected; {} classes and {} methods skipped\n", printable(request_.file),
               classes_, methods_, rejected_, skipped_classes_, skipped_methods_);
    return rejected_ == 0 ? 0 : kFailed;
  }

 private:
  void check_class(std::string_view name, FunctionRef<ClassSet::Definition()> read) {
    if (unloadable_ == kMaxUnloadable) return;
    ++classes_;
    Class* klass = nullptr;
    std::string obstacle = "an earlier definition hides it";
    if (seen_.emplace(name).second) {
      const Result<Class*> loaded = load_class(self_, builtin_loaders().back(), name);
      if (!loaded.ok() && !is_pending(self_, kMissingClass)) {
        ++unloadable_;
        return reject(dex::dotted_name(name), take_cause());
      }
      klass = loaded.ok() ? loaded.value() : nullptr;
      if (klass != nullptr && is_from_class_path(klass)) return check_methods(klass, definition_of(klass));
      obstacle = klass != nullptr ? "the class library's hides it" : take_missing_class();
    }
    // The VM trusts a module's classes, so it has neither checked them nor translated them to be verifiable.
    const ClassSet::Definition definition = read();
    if (!definition.ok()) return reject(dex::dotted_name(name), definition.error().message);
    if (!is_module_ || klass == nullptr) skip(skipped_classes_, dex::dotted_name(name), obstacle);
    check_methods(is_module_ ? klass : nullptr, *definition.value());
  }

  static bool is_from_class_path(const Class* klass) {
    return klass->loader == builtin_loaders().back() && !klass->has(flag::kTrusted);
  }

  // `klass` is null if the VM does not have this definition.
  void check_methods(Class* klass, const dex::ClassDefinition& definition) {
    for (uint32_t i = 0; i < definition.methods().size(); ++i) {
      if (!definition.methods()[i].has_code()) continue;
      ++methods_;
      const Checked<dex::Code> code = definition.code(i);
      if (klass == nullptr || !code.ok()) {
        check_partially(definition, i);
      } else if (!verify_method(&self_, &klass->methods[i], definition, code.value()).ok()) {
        explain_failure(&klass->methods[i], definition);
      }
    }
  }

  void explain_failure(const Method* method, const dex::ClassDefinition& holder) {
    if (!is_pending(self_, kMissingClass)) {
      const std::string cause = take_cause();
      const std::string prefix = fmt::format("java.lang.VerifyError: {}: ", describe(method));
      return reject(describe(method), cause.substr(cause.starts_with(prefix) ? prefix.size() : 0));
    }
    const std::string obstacle = take_missing_class();
    if (check_partially(holder, method->index())) {
      skip(skipped_methods_, describe(method), obstacle);
    }
  }

  bool check_partially(const dex::ClassDefinition& holder, uint32_t index) {
    const dex::MemberDefinition& method = holder.methods()[index];
    partial_.enter(holder.name());
    const Checked<dex::Code> code = holder.code(index);
    const Checked<> outcome = code.ok() ? verifier::check_types(holder, method, code.value(), partial_) : code.error();
    if (!outcome.ok()) {
      reject(fmt::format("{}.{}{}", dex::dotted_name(holder.name()), method.name, method.descriptor),
             outcome.error().message);
    }
    return outcome.ok();
  }

  std::string take_cause() {
    const std::string text = take_exception_text(self_);
    return text.substr(0, text.find("\nCaused by: "));
  }

  // Without that cause, the class is there under a wrong name.
  std::string take_missing_class() {
    constexpr std::string_view kCause = "\nCaused by: java.lang.ClassNotFoundException: ";
    const std::string text = take_exception_text(self_);
    const size_t cause = text.find(kCause);
    return cause != std::string::npos ? "it needs the missing class " + text.substr(cause + kCause.size()) : text;
  }

  void reject(std::string_view subject, std::string_view cause) {
    ++rejected_;
    std::fflush(stdout);
    fail(kFailed, printable(fmt::format("{}: rejected {}: {}", request_.file, subject, cause)));
  }

  void skip(size_t& count, std::string_view subject, std::string_view cause) const {
    ++count;
    if (!request_.is_quiet) fmt::print("skipped {}: {}\n", printable(subject), printable(cause));
  }

  Thread& self_;
  const Request& request_;
  const bool is_module_ = ClassSet::names_module(request_.file);
  PartialHierarchy partial_;
  boost::unordered_flat_set<std::string> seen_;
  size_t unloadable_ = 0;
  size_t classes_ = 0, methods_ = 0, rejected_ = 0, skipped_classes_ = 0, skipped_methods_ = 0;
};

// Sets the options that the VM needs to load them.
Checked<ClassSet> open_classes(const Request& request) {
  Options& settings = options();
  if (ClassSet::names_module(request.file)) {
    if (request.file != "java.base") settings.properties.emplace_back("jdk.module.addmods.0", request.file);
    return ClassSet::of_module(request.file);
  }
  settings.class_path = request.file;
  if (request.references) settings.class_path += ':' + ClassPath::expand_wildcards(*request.references);
  const Checked<ClassPath>& class_path = application_class_path();
  if (!class_path.ok()) return class_path.error();
  settings.runs_dex = class_path.value().wants_android();
  return ClassSet::of_file(request.file, class_path.value());
}

Checked<int> verify(const Request& request) {
  options().jdk_home = HEXART_TRY(find_jdk());
  options().use_jit = false;
  const ClassSet classes = HEXART_TRY(open_classes(request));
  if (!initialize_low_memory()) return Error{"there is no free address space below 2 GiB"};
  install_fault_handlers();
  engines.interpreter = make_interpreter();
  Thread& self = *HEXART_TRY(boot_jdk());
  if (!install_builtin_finders(self).ok()) return Error{take_exception_text(self)};
  return Inspection(self, request).run(classes);
}

}  // namespace

int verify_command(Arguments arguments) {
  Request request;
  std::vector<std::string> files;
  CommandLine command_line("verify", kIntroduction);
  command_line.add_class_path(request.references, "The classes that FILE refers to, such as an android.jar");
  command_line.add()("quiet,q", po::bool_switch(&request.is_quiet), "Only count what is skipped");
  if (const std::optional<int> status = command_line.parse(arguments, &files)) return *status;
  if (files.size() != 1) return fail(kBadUsage, "name one file; see hexart verify --help");
  request.file = files.front();

  const auto body = [](void* argument) -> void* {
    const Checked<int> status = verify(*static_cast<Request*>(argument));
    exit_process(status.ok() ? status.value() : fail(kFailed, printable(status.error().message)));
  };
  if (!Threads::spawn_unattached(body, &request)) return fail(kFailed, "there is no room for a thread");
  for (;;) pause();
}

}  // namespace hexart
