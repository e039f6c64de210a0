#include "tools/call_target.h"

#include <fmt/format.h>
#include <strings.h>

#include <algorithm>

#include "libdexfile/descriptor.h"
#include "libdexfile/mutf8.h"
#include "runtime/classes/loader.h"
#include "runtime/jdk/boot.h"
#include "runtime/jdk/launcher.h"
#include "runtime/launch/class_path.h"
#include "runtime/options.h"
#include "runtime/threads/thread.h"

namespace hexart {
namespace {

constexpr size_t kMostCandidates = 20;

std::string list(std::string_view heading, std::vector<std::string> candidates) {
  if (candidates.empty()) return {};
  if (const size_t count = candidates.size(); count > kMostCandidates) {
    candidates.resize(kMostCandidates);
    candidates.push_back(fmt::format("and {} more", count - kMostCandidates));
  }
  return fmt::format("; {}:\n  {}", heading, fmt::join(candidates, "\n  "));
}

std::string list(std::string_view heading, const std::vector<Method*>& methods) {
  std::vector<std::string> names(methods.size());
  std::ranges::transform(methods, names.begin(), smali_name);
  return list(heading, std::move(names));
}

Error describe_missing_class(const std::string& name) {
  std::string message = fmt::format("cannot find the class {} in {}", dex::dotted_name(name), options().class_path);
  if (!application_class_path().ok()) return {message};
  const ClassPath& class_path = application_class_path().value();
  if (!class_path.missing_entries().empty()) {
    message += fmt::format(" (no such file: {})", fmt::join(class_path.missing_entries(), ", "));
  }
  const auto simple_name = [](const std::string& full) { return full.c_str() + (full.find_last_of("/$") + 1); };
  std::vector<std::string> namesakes;
  for (const std::string& other : class_path.class_names()) {
    if (strcasecmp(simple_name(other), simple_name(name)) == 0) namesakes.push_back(dex::descriptor_of_name(other));
  }
  return {message + list("similar names", std::move(namesakes))};
}

// The class's own and those that it inherits, but for Object's and for those that it hides.
std::vector<Method*> methods_of(const Class* klass) {
  std::vector<Method*> methods;
  for (const Class* holder = klass; holder != nullptr && holder->super != nullptr; holder = holder->super) {
    const size_t nearer = methods.size();
    for (Method& method : holder->methods) {
      const auto hides = [&](const Method* it) {
        return it->name == method.name && it->descriptor == method.descriptor;
      };
      if (!method.has(flag::kClassInitializer) && std::ranges::none_of(std::span(methods).first(nearer), hides)) {
        methods.push_back(&method);
      }
    }
  }
  return methods;
}

// Keeps only the methods that fit, unless none does.
template <typename Predicate>
bool narrow(std::vector<Method*>& methods, Predicate fits) {
  if (std::ranges::none_of(methods, fits)) return false;
  std::erase_if(methods, [&](const Method* method) { return !fits(method); });
  return true;
}

Checked<Method*> choose_method(const Class* klass, const MethodPattern& pattern, std::optional<size_t> argument_count) {
  std::vector<Method*> methods = methods_of(klass);
  const bool exists =
      narrow(methods, [&](const Method* it) { return it->name->view() == pattern.name; }) &&
      narrow(methods, [&](const Method* it) { return it->descriptor->view().starts_with(pattern.descriptor); });
  const bool has_static = narrow(methods, [](const Method* it) { return it->is_static(); });
  if (!exists) {
    return Error{fmt::format("{} has no method {}{}{}", klass->external_name(), pattern.name, pattern.descriptor,
                             has_static ? list("candidates", methods) : "")};
  }
  if (!has_static) return Error{smali_name(methods.front()) + " is not static"};
  narrow(methods, [&](const Method* it) { return dex::parameter_count(it->descriptor->view()) == argument_count; });
  if (methods.size() == 1) return methods.front();
  return Error{fmt::format("{} is overloaded{}", pattern.name, list("name one of these", methods))};
}

}  // namespace

Checked<MethodPattern> parse_method_pattern(std::string_view typed) {
  const std::string text = dex::to_mutf8(dex::to_utf16(typed));
  const size_t parenthesis = std::min(text.find('('), text.size());
  const std::string head = text.substr(0, parenthesis);
  const size_t arrow = head.find("->");
  const size_t end_of_class = arrow != std::string::npos ? arrow : head.rfind('.');
  if (end_of_class != std::string::npos && end_of_class != 0) {
    std::string holder = head.substr(0, end_of_class);
    if (holder.ends_with(';')) holder = dex::name_of_descriptor(holder);
    std::ranges::replace(holder, '.', '/');
    MethodPattern pattern{holder, head.substr(end_of_class + (end_of_class == arrow ? 2 : 1)),
                          text.substr(parenthesis)};
    const std::string& descriptor = pattern.descriptor;
    if (dex::is_valid_class_name(holder) && !pattern.name.empty() &&
        (descriptor.empty() || dex::is_valid_method_descriptor(descriptor + (descriptor.ends_with(')') ? "V" : "")))) {
      return pattern;
    }
  }
  return Error{fmt::format("{} names no method; the form is 'Lp/C;->m(I)V'", typed)};
}

Checked<Callee> find_callee(Thread& self, const MethodPattern& pattern, std::optional<size_t> argument_count) {
  const Result<MainMethod> found = find_main_method(self, pattern.class_name);
  if (!found.ok()) {
    return Error{fmt::format("cannot load {}: {}", dex::dotted_name(pattern.class_name), take_exception_text(self))};
  }
  if (found.value().klass == nullptr) return describe_missing_class(pattern.class_name);
  Callee callee{HEXART_TRY(choose_method(found.value().klass, pattern, argument_count)), {}};
  for (const std::string_view parameter : dex::Parameters(callee.method->descriptor->view())) {
    const Result<Class*> type = load_class_by_descriptor(self, callee.method->holder->loader, parameter);
    callee.parameters.push_back(type.ok() ? type.value() : nullptr);
    self.take_exception();
  }
  return callee;
}

std::string smali_name(const Method* method) {
  return fmt::format("L{};->{}{}", method->holder->name->view(), method->name->view(), method->descriptor->view());
}

}  // namespace hexart
