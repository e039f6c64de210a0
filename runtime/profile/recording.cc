#include "runtime/profile/recording.h"

#include <unistd.h>

#include <algorithm>
#include <mutex>

#include "libdexfile/class_definition.h"
#include "runtime/classes/loader.h"
#include "runtime/classes/unloading.h"
#include "runtime/image/anchors.h"
#include "runtime/image/shadow_classes.h"
#include "runtime/memory/regions.h"
#include "runtime/profile/definition_log.h"
#include "runtime/profile/profile_store.h"
#include "runtime/profile/profile_writer.h"

namespace hexart {
namespace {

// Calls and loop iterations.
constexpr uint64_t kHeatOfHotMethod = 100;

struct Journal {
  std::vector<const Class*> classes;
  boost::unordered_flat_set<const Class*> extended_classes;
  std::vector<const Method*> methods;
  std::optional<std::vector<uint64_t>> startup_heat;  // Of the first `methods`, once start-up has ended.
  uint64_t news = 0;                                  // Counts what the image's profile lacks.
};

constinit std::mutex journal_mutex;

// Other threads go on reporting while the process exits, so it is never destroyed.
Journal& journal() {
  static auto* const instance = new Journal;
  return *instance;
}

// The second is guarded by the first, which is taken before `journal_mutex`.
constinit std::mutex saving_mutex;
constinit uint64_t saved_news = 0;

uint64_t heat_of(const Method* method) {
  const MethodProfile& profile = *method->state->profile;
  return uint64_t{profile.invocations} + profile.back_edges;
}

bool was_found_by_builtin_loader(const Class* klass) {
  return klass->loader->is_builtin && klass->state->source->origin != nullptr;
}

// The VM's class for a call site is named Host$$Purpose$N.
bool has_nameable_host(const Class* klass) {
  const std::string_view name = klass->name->view();
  const Class* host =
      klass->loader->is_builtin ? find_loaded_class(klass->loader, name.substr(0, name.rfind("$$"))) : nullptr;
  return host != nullptr && was_found_by_builtin_loader(host);
}

void note_extended(const Class* supertype) {
  if (supertype == nullptr || !was_found_by_builtin_loader(supertype)) return;
  const std::lock_guard lock(journal_mutex);
  const auto& expected = anchors.extended_classes;
  if (journal().extended_classes.insert(supertype).second &&
      std::find(expected.begin(), expected.end(), supertype) == expected.end()) {
    ++journal().news;
  }
}

class Capture {
 public:
  explicit Capture(const Journal& journal) : journal_(journal), out_(journal.methods.size()) {
    class_names_.reserve(journal.classes.size());
  }

  std::vector<uint8_t> run() {
    for (const Class* klass : journal_.classes) out_.add_class(*name_of_class(klass));
    for (const Class* klass : journal_.extended_classes) out_.add_extended_class(*name_of_class(klass));
    write_logged_definitions(out_);
    for (size_t i = 0; i < journal_.methods.size(); ++i) {
      prefetch_after(i);
      add_method(journal_.methods[i], usage_of(i));
    }
    return out_.finish();
  }

 private:
  // Most of these records were last touched long ago. Each step needs what the one before has fetched.
  void prefetch_after(size_t index) const {
    constexpr size_t kStep = 4;
    constexpr size_t kLine = 64, kProfileBytes = 4 * kLine;
    if (index + 3 * kStep >= journal_.methods.size()) return;
    __builtin_prefetch(journal_.methods[index + 3 * kStep]);
    const Method* later = journal_.methods[index + 2 * kStep];
    __builtin_prefetch(later->state);
    __builtin_prefetch(later->name);
    __builtin_prefetch(later->descriptor);
    const uint32_t profile = journal_.methods[index + kStep]->state->profile.address();
    for (uint32_t offset = 0; offset < kProfileBytes; offset += kLine) {
      __builtin_prefetch(at_address<uint8_t>(profile + offset));
    }
  }

  std::optional<ProfileWriter::Name> name_of_class(const Class* klass) {
    const auto [entry, is_new] = class_names_.try_emplace(klass);
    if (is_new) {
      const std::string_view name = name_in_profiles(klass);
      if (!name.empty()) entry->second = out_.name(name);
      if (names_defined_class(name)) defined_.insert(klass);
    }
    return entry->second;
  }

  uint32_t usage_of(size_t index) const {
    const Method* method = journal_.methods[index];
    const uint64_t heat = heat_of(method);
    const uint32_t hot = heat >= kHeatOfHotMethod ? usage::kHot : 0;
    if (!journal_.startup_heat) return hot | usage::kStartup;
    if (index >= journal_.startup_heat->size()) return hot | usage::kPostStartup;
    // Optimized code counts nothing, so it is presumed to have run.
    const bool ran_later = heat != (*journal_.startup_heat)[index] || method->state->code != nullptr;
    return hot | usage::kStartup | (ran_later ? usage::kPostStartup : 0);
  }

  void add_method(const Method* method, uint32_t usage) {
    const MethodProfile& profile = *method->state->profile;
    out_.begin_method({*name_of_class(method->holder), out_.name(method->name->view()),
                       out_.name(method->descriptor->view()), usage, profile.code_hash, profile.invocations,
                       profile.back_edges});
    for (const MethodProfile::Site& site : profile.sites()) {
      const std::span<const uint32_t> words = site.words();
      if (site.kind == SiteKind::types) {
        add_types(method, site.pc, *reinterpret_cast<const TypeProfile*>(words.data()));
      } else if (std::any_of(words.begin(), words.end(), [](uint32_t count) { return count != 0; })) {
        out_.add_site(site.pc, site.kind, words, {});
      }
    }
    profile.for_each_failure([&](uint32_t pc, Speculation speculation) { out_.add_failure(pc, speculation); });
    out_.end_method();
  }

  void add_types(const Method* method, uint32_t pc, const TypeProfile seen) {
    if (seen.total() == 0 && seen.nulls == 0) return;
    ProfileWriter::Receiver receivers[TypeProfile::kRows];
    size_t named = 0;
    uint32_t others = seen.others;
    for (const TypeProfile::Row& row : seen.rows) {
      if (row.klass == nullptr || row.count == 0 || is_dormant(row.klass)) continue;
      const auto name = name_of_class(row.klass);
      // Only code that is held back may rely on a defined class.
      if (name && (!defined_.contains(row.klass) || defined_.contains(method->holder))) {
        receivers[named++] = {*name, row.count};
      } else {
        others = saturating_sum(others, row.count);
      }
    }
    const uint32_t counts[] = {others, seen.nulls};
    out_.add_site(pc, SiteKind::types, counts, {receivers, named});
  }

  const Journal& journal_;
  ProfileWriter out_;
  boost::unordered_flat_map<const Class*, std::optional<ProfileWriter::Name>> class_names_;
  boost::unordered_flat_set<const Class*> defined_;  // Among those.
};

}  // namespace

std::string_view name_in_profiles(const Class* klass) {
  const std::string_view name = klass->name->view();
  if (klass->is_array()) {
    const Class* element = klass;
    while (element->is_array()) element = element->component;
    return element->is_primitive() || was_found_by_builtin_loader(element) ? name : std::string_view();
  }
  if (klass->is_primitive()) return {};
  if (!klass->has(flag::kHiddenClass)) return was_found_by_builtin_loader(klass) ? name : logged_name(klass);
  // A hidden class's name ends in its address.
  return klass->has(flag::kUnchecked) && has_nameable_host(klass) ? name.substr(0, name.rfind('+'))
                                                                  : logged_name(klass);
}

void note_class_loaded(const Class* klass) {
  if (was_found_by_builtin_loader(klass)) {
    const std::lock_guard lock(journal_mutex);
    journal().classes.push_back(klass);
    if (!is_in_image(klass)) ++journal().news;
    return;
  }
  // Linking its host makes such a class again.
  if (definition_of(klass).format() == dex::ClassFormat::synthetic && has_nameable_host(klass)) return;
  if (log_definition(klass)) {
    const std::lock_guard lock(journal_mutex);
    ++journal().news;
  }
  note_extended(klass->super);
  for (const Class* interface : klass->interfaces) note_extended(interface);
}

void note_method_used(const Method* method) {
  if (name_in_profiles(method->holder).empty()) return;
  const bool is_news = !method->state->profile->is_trained && !has_spurned_shadow(method->holder);
  const std::lock_guard lock(journal_mutex);
  journal().methods.push_back(method);
  if (is_news) ++journal().news;
}

void note_new_failure(const Method* method) {
  if (name_in_profiles(method->holder).empty() || has_spurned_shadow(method->holder)) return;
  const std::lock_guard lock(journal_mutex);
  ++journal().news;
}

void forget_dying_recordings() {
  forget_dying_definitions();
  const std::lock_guard lock(journal_mutex);
  std::vector<const Method*>& methods = journal().methods;
  const auto is_doomed = [](const Method* method) { return is_dying(method->holder); };
  if (journal().startup_heat) {
    std::vector<uint64_t>& heat = *journal().startup_heat;
    size_t kept = 0;
    for (size_t i = 0; i < heat.size(); ++i) {
      if (!is_doomed(methods[i])) heat[kept++] = heat[i];
    }
    heat.resize(kept);
  }
  std::erase_if(methods, is_doomed);
}

uint64_t count_profile_news() {
  const std::lock_guard lock(journal_mutex);
  return journal().news;
}

bool has_unsaved_profile() {
  const std::lock_guard lock(saving_mutex);
  return count_profile_news() != saved_news;
}

std::vector<uint8_t> capture_profile() {
  const std::lock_guard keeps_classes(unloading_mutex());
  std::unique_lock lock(journal_mutex);
  const Journal copy = journal();
  lock.unlock();
  return Capture(copy).run();
}

Checked<bool> save_profile(const std::string& folder) {
  const std::lock_guard lock(saving_mutex);
  static auto* const earlier_path = new std::string;
  const uint64_t news = count_profile_news();
  if (news == saved_news) return false;
  const ProfileStore store(folder);
  const bool replaces = !earlier_path->empty() && access(earlier_path->c_str(), F_OK) == 0;
  if (!replaces && store.is_full()) return false;
  // Under the earlier name, a merge that had read the earlier file would remove this one.
  std::string path = HEXART_TRY(store.add_pending(capture_profile()));
  if (replaces) unlink(earlier_path->c_str());
  *earlier_path = std::move(path);
  saved_news = news;
  return true;
}

void end_startup_phase() {
  const std::lock_guard lock(journal_mutex);
  if (journal().startup_heat) return;
  std::vector<uint64_t>& heat = journal().startup_heat.emplace();
  for (const Method* method : journal().methods) heat.push_back(heat_of(method));
}

}  // namespace hexart
