#include "runtime/profile/text_profile.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

#include "libdexfile/descriptor.h"
#include "libdexfile/mutf8.h"
#include "runtime/profile/program_classes.h"

namespace hexart {
namespace {

constexpr size_t npos = std::string_view::npos;
constexpr std::string_view kFlagLetters = "HSP";  // In the order of their bits.
constexpr std::string_view kWildcards = "*?";
constexpr std::string_view kMegamorphic = "megamorphic_types", kMissingTypes = "missing_types";
// With more than this, ART keeps no classes.
constexpr size_t kMaxArtReceivers = 4;
// Ends the search through a hierarchy that has a cycle.
constexpr int kMaxSuperclasses = 256;
constexpr size_t kMaxQuotedLength = 200;

bool has_wildcard(std::string_view text) { return text.find_first_of(kWildcards) != npos; }

bool consume(std::string_view& text, std::string_view prefix) {
  const bool found = text.starts_with(prefix);
  if (found) text.remove_prefix(prefix.size());
  return found;
}

std::string_view take(std::string_view& text, size_t length) {
  const std::string_view taken = text.substr(0, length);
  text.remove_prefix(taken.size());
  return taken;
}

// Drops a comment, and the blanks around what is left.
std::string_view strip(std::string_view line) {
  for (size_t at = line.find('#'); at != npos; at = line.find('#', at + 1)) {
    if (at == 0 || line[at - 1] == ' ' || line[at - 1] == '\t') line = line.substr(0, at);
  }
  take(line, line.find_first_not_of(" \t"));
  return line.substr(0, line.find_last_not_of(" \t") + 1);
}

std::string to_modified_utf8(std::string_view text) {
  const bool is_big_endian = consume(text, "\xfe\xff");
  if (!is_big_endian && !consume(text, "\xff\xfe")) {
    consume(text, "\xef\xbb\xbf");
    return dex::to_mutf8(dex::to_utf16(text));
  }
  std::u16string units(text.size() / 2, u'\0');
  std::memcpy(units.data(), text.data(), 2 * units.size());
  for (char16_t& unit : units) unit = is_big_endian ? __builtin_bswap16(unit) : unit;
  return dex::to_mutf8(units);
}

// As far as the first type in `text` reaches, if it is one.
size_t type_length(std::string_view text) {
  const size_t element = std::min(text.find_first_not_of('['), text.size());
  return text.substr(element).starts_with('L') ? std::min(text.find(';'), text.size()) + 1 : element + 1;
}

bool is_reference_descriptor(std::string_view text) { return text.size() > 1 && dex::is_valid_field_descriptor(text); }

struct Rule {
  uint32_t usage = 0;
  std::string_view holder;  // A descriptor.
  bool has_class = false;
  bool has_methods = false;
  std::string_view name, descriptor;
  std::vector<InlineCache> inline_caches;

  bool is_glob() const { return has_wildcard(holder) || has_wildcard(name) || has_wildcard(descriptor); }
};

Checked<std::string_view> take_class(std::string_view& text) {
  const std::string_view descriptor = take(text, type_length(text));
  if (!is_reference_descriptor(descriptor)) return Error{"an inline cache lists classes like Lp/C;"};
  return dex::name_of_descriptor(descriptor);
}

Checked<std::vector<InlineCache>> parse_inline_caches(std::string_view text) {
  std::vector<InlineCache> caches;
  while (!text.empty()) {
    InlineCache& cache = caches.emplace_back();
    if (consume(text, "]")) cache.declared_type = HEXART_TRY(take_class(text));
    while (!text.empty() && text[0] != ']') {
      if (consume(text, kMegamorphic) || consume(text, kMissingTypes)) {
        cache.has_others = true;
      } else {
        cache.receivers.push_back(HEXART_TRY(take_class(text)));
      }
      consume(text, ",");
    }
  }
  return caches;
}

Checked<> parse_method(std::string_view text, Rule& rule) {
  rule.has_methods = true;
  if (rule.usage == 0) rule.usage = usage::kHot;
  if (text == "*") {
    rule.has_class = true;
    rule.name = "**";
    rule.descriptor = "(**)**";
    return {};
  }
  rule.name = take(text, text.find('('));
  const size_t close = text.find(')');
  if (rule.name.empty() || close == npos) return Error{"a method is written like name(ILp/C;)V"};
  const std::string_view result = text.substr(close + 1);
  rule.descriptor =
      take(text, close + 1 + std::min(has_wildcard(result) ? result.find('+') : type_length(result), result.size()));
  if (!has_wildcard(rule.descriptor) && !dex::is_valid_method_descriptor(rule.descriptor)) {
    return Error{"the method's descriptor is malformed"};
  }
  if (!text.empty() && !consume(text, "+")) return Error{"there is text after the method's descriptor"};
  rule.inline_caches = HEXART_TRY(parse_inline_caches(text));
  return {};
}

Checked<Rule> parse_rule(std::string_view text) {
  Rule rule;
  // The annotation says which app a sample came from.
  if (text.starts_with('{')) take(text, text.find('}') + 1);
  if (text != "S") {  // Alone, it is the class of shorts.
    for (const char letter : take(text, text.find_first_not_of(kFlagLetters)))
      rule.usage |= 1U << kFlagLetters.find(letter);
  }
  rule.holder = take(text, text.find("->"));
  const bool is_pattern = has_wildcard(rule.holder) && rule.holder.find_first_of("L*?") == 0;
  if (!is_pattern && !dex::is_valid_field_descriptor(rule.holder)) {
    return Error{"expected a class like Lp/C; or a method like HSPLp/C;->name(I)V"};
  }
  if (consume(text, "->")) {
    HEXART_TRY(parse_method(text, rule));
  } else {
    rule.has_class = true;
  }
  return rule;
}

// Adds what rules match to a profile. Each function tells whether anything did.
class Matcher {
 public:
  Matcher(SavedProfile& profile, const ProfiledProgram& program) : profile_(profile), classes_(program) {}

  Checked<bool> add(const Rule& rule) {
    if (rule.is_glob()) {
      if (!classes_.is_known()) return Error{"a glob needs the program's class path"};
      return add_glob(rule);
    }
    if (rule.holder.size() == 1) return rule.has_class;  // ART lists the primitive classes too.
    const std::string_view name = dex::name_of_descriptor(rule.holder);
    return rule.has_methods ? add_method(rule, {name, rule.name, rule.descriptor}) : add_class(name);
  }

 private:
  // The VM's class for a call site, which no file holds, is named Host$$Purpose$N.
  bool is_made_by_vm(std::string_view name) {
    const size_t number = name.find_last_not_of("0123456789");
    const size_t purpose = name.rfind("$$");
    return number + 1 != name.size() && purpose != npos && name.find('$', purpose + 2) == number &&
           classes_.find(name) == nullptr && classes_.find(name.substr(0, purpose)) != nullptr;
  }

  bool add_class(std::string_view name) {
    const std::string_view element = name.substr(name.find_first_not_of('['));
    const bool exists =
        !classes_.is_known() ||
        (name[0] == '[' ? element.size() == 1 || classes_.find(dex::name_of_descriptor(element)) != nullptr
                        : classes_.find(name) != nullptr);
    if (exists) profile_.add_class(name);
    return exists;
  }

  // A rule may name a method by a class that only inherits it.
  bool add_method(const Rule& rule, MethodName id) {
    if (!classes_.is_known() || is_made_by_vm(id.holder)) return list(rule, id);
    for (int depth = 0; depth < kMaxSuperclasses; ++depth) {
      const dex::ClassDefinition* holder = classes_.find(id.holder);
      if (holder == nullptr) break;
      if (ProgramClasses::find_method(*holder, id)) return list(rule, id);
      if (id.name.starts_with('<')) break;
      id.holder = holder->super_name();
    }
    return false;
  }

  bool add_glob(const Rule& rule) {
    std::string_view prefix = rule.holder.substr(0, rule.holder.find_first_of("*?;"));
    consume(prefix, "L");
    bool matched = false;
    if (!has_wildcard(rule.holder)) return add_glob_matches(rule, prefix);
    for (const std::string& name : classes_.names_starting(prefix)) {
      if (matches_glob(rule.holder, dex::descriptor_of_name(name))) matched |= add_glob_matches(rule, name);
    }
    return matched;
  }

  bool add_glob_matches(const Rule& rule, std::string_view name) {
    const dex::ClassDefinition* holder = classes_.find(name);
    if (holder == nullptr) return false;
    if (rule.has_class) profile_.add_class(name);
    bool matched = rule.has_class;
    if (!rule.has_methods) return matched;
    for (const dex::MemberDefinition& method : holder->methods()) {
      if (method.has_code() && matches_glob(rule.name, method.name) &&
          matches_glob(rule.descriptor, method.descriptor)) {
        matched = list(rule, {name, method.name, method.descriptor});
      }
    }
    return matched;
  }

  bool list(const Rule& rule, const MethodName& id) {
    SavedMethod& method = profile_.add_method(id);
    method.usage |= rule.usage;
    for (const InlineCache& cache : rule.inline_caches) profile_.add_inline_cache(method, cache);
    return true;
  }

  SavedProfile& profile_;
  ProgramClasses classes_;
};

// Short and printable, whatever the file held.
std::string quote(std::string_view line) {
  std::string text(line.substr(0, kMaxQuotedLength));
  std::replace_if(
      text.begin(), text.end(), [](unsigned char c) { return c < ' ' || c == 0x7f; }, '?');
  return line.size() > kMaxQuotedLength ? text + "..." : text;
}

// Writing.

// The JVM allows names that the text could not give back.
bool is_writable(std::string_view rule) { return !has_wildcard(rule) && rule.find_first_of("#\r\n") == npos; }

std::string write_receivers(const InlineCache& cache) {
  if (cache.has_others || cache.receivers.size() > kMaxArtReceivers) return std::string(kMegamorphic);
  std::string text;
  for (const std::string_view name : cache.receivers) text += (text.empty() ? "" : ",") + dex::descriptor_of_name(name);
  return text;
}

std::string write_inline_caches(const SavedMethod& method, ProgramClasses& classes) {
  SavedProfile scratch;
  SavedMethod& joined = scratch.add_method(method.id);
  for (const InlineCache& cache : method.inline_caches) scratch.add_inline_cache(joined, cache);
  const auto has_types = [](const SavedSite& site) { return site.kind == SiteKind::types; };
  if (std::any_of(method.sites.begin(), method.sites.end(), has_types)) {
    const auto [code_hash, calls] = classes.calls_of(method.id);
    for (const SavedSite& site : method.sites) {
      const VirtualCall* call = code_hash == method.code_hash && has_types(site) ? call_at(calls, site.pc) : nullptr;
      if (call == nullptr || call->declared_type.starts_with('[')) continue;
      InlineCache cache{.declared_type = call->declared_type, .has_others = site.counts[SavedSite::kOthers] != 0};
      for (const SavedReceiver& receiver : site.receivers) cache.receivers.push_back(receiver.name);
      scratch.add_inline_cache(joined, cache);
    }
  }

  std::string text;
  for (const InlineCache& cache : joined.inline_caches) {
    const std::string receivers = write_receivers(cache);
    if (receivers.empty()) continue;
    if (!cache.declared_type.empty()) {
      text += ']' + dex::descriptor_of_name(cache.declared_type) + receivers;
    } else if (joined.inline_caches.size() == 1) {  // ART does not mix the two forms.
      text = receivers;
    }
  }
  return text.empty() ? text : '+' + text;
}

}  // namespace

// Tracks every position in `text` that the glob so far can reach, so that no pattern takes more than quadratic time.
bool matches_glob(std::string_view glob, std::string_view text) {
  if (glob == "**" || glob == text) return true;
  std::vector<uint8_t> reached(text.size() + 1);
  reached[0] = 1;
  const auto is_separator = [](char c) { return c == '/' || c == ';'; };
  const auto is_continuation = [](char c) { return (c & 0xc0) == 0x80; };
  while (!glob.empty()) {
    const bool is_any_text = consume(glob, "**");
    if (is_any_text || consume(glob, "*")) {
      for (size_t i = 0; i < text.size(); ++i) reached[i + 1] |= reached[i] && (is_any_text || !is_separator(text[i]));
      continue;
    }
    const char wanted = take(glob, 1)[0];
    for (size_t i = text.size(); i > 0; --i) {
      const char c = text[i - 1];
      reached[i] = reached[i - 1] && (wanted == '?' ? !is_separator(c) : c == wanted);
    }
    reached[0] = 0;
    for (size_t i = 0; wanted == '?' && i < text.size(); ++i) {
      if (is_continuation(text[i])) reached[i + 1] |= std::exchange(reached[i], 0);
    }
    if (std::find(reached.begin(), reached.end(), 1) == reached.end()) return false;
  }
  return reached.back() != 0;
}

Checked<ImportedProfile> read_text_profile(std::string_view text, const std::string& location,
                                           const ProfiledProgram& program) {
  ImportedProfile result;
  Matcher matcher(result.profile, program);
  const std::string converted = to_modified_utf8(text);
  std::string_view rest = converted;
  for (size_t number = 1; !rest.empty(); ++number) {
    const std::string_view line = strip(take(rest, rest.find_first_of("\r\n")));
    if (!consume(rest, "\r\n")) take(rest, 1);
    if (line.empty()) continue;
    const Checked<Rule> rule = parse_rule(line);
    const Checked<bool> matched = rule.ok() ? matcher.add(rule.value()) : rule.error();
    if (!matched.ok())
      return Error{fmt::format("{}:{}: {}: {}", location, number, matched.error().message, quote(line))};
    if (!matched.value()) result.unmatched.push_back(fmt::format("{}:{}: {}", location, number, quote(line)));
  }
  return result;
}

std::string method_rule(const SavedMethod& method) {
  std::string flags;
  for (size_t bit = 0; bit < kFlagLetters.size(); ++bit) {
    if ((method.usage >> bit & 1) != 0) flags += kFlagLetters[bit];
  }
  return fmt::format("{}{}->{}{}", flags, dex::descriptor_of_name(method.id.holder), method.id.name,
                     method.id.descriptor);
}

std::string write_text_profile(const SavedProfile& profile, const ProfiledProgram& program) {
  ProgramClasses classes(program);
  std::string text;
  const auto add = [&](const std::string& rule) {
    if (is_writable(rule)) text.append(rule) += '\n';
  };
  for (const std::string_view name : profile.classes()) add(dex::descriptor_of_name(name));
  for (const SavedMethod& method : profile.methods()) {
    if (names_defined_class(method.id.holder)) continue;
    const std::string caches = write_inline_caches(method, classes);
    add(method_rule(method) + (is_writable(caches) ? caches : ""));
  }
  return text;
}

}  // namespace hexart
