#include "runtime/image/shadow_loader.h"

#include <algorithm>

#include "libdexfile/class_definition.h"
#include "libdexfile/stored_form.h"
#include "runtime/classes/registry.h"
#include "runtime/image/anchors.h"
#include "runtime/image/shadow_classes.h"
#include "runtime/jdk/builtin_loaders.h"
#include "runtime/profile/saved_profile.h"
#include "runtime/threads/thread.h"

namespace hexart {
namespace {

class ShadowFinder final : public ClassFinder {
 public:
  explicit ShadowFinder(const DefinedClasses& recorded) : classes(recorded), loader(make_loader(nullptr)) {
    loader->finder = this;
  }

  Result<Class*> find(Thread& self, Loader* /*loader*/, std::string_view name) override {
    const DefinedClass* recorded = classes.find(name);
    if (recorded == nullptr) return try_load_class(self, builtin_loaders().back(), name);
    const DefinedDexFile* file = classes.dex_file_of(*recorded);
    if (file == nullptr) return define_class(self, loader, std::span(recorded->bytes), {.expected_name = name});
    std::unique_lock lock(mutex_);
    auto restored =
        restorer_.restore(dex::ClassFormat::dex, dex::Bytes::borrow(file->bytes), file->header_offset, name);
    lock.unlock();
    if (!restored.ok()) return nullptr;
    return define_class(self, loader, std::shared_ptr<const dex::ClassDefinition>(std::move(restored).value()), {});
  }

  const DefinedClasses& classes;
  Loader* const loader;

 private:
  std::mutex mutex_;
  dex::DefinitionRestorer restorer_{dex::DefinitionRestorer::Source::profile};
};

constinit ShadowFinder* finder = nullptr;

const DefinedClass& record_of(const Class* shadow) { return *finder->classes.find(shadow->name->view()); }

std::vector<ShadowClass> list_shadows() {
  std::vector<ShadowClass> shadows;
  for_each_class([&](Class* klass) {
    if (klass->loader == finder->loader && !klass->is_array())
      shadows.push_back({content_hash(definition_of(klass)), klass});
  });
  for (const DefinedClass& recorded : finder->classes.all()) {
    if (find_loaded_class(finder->loader, recorded.name) == nullptr) shadows.push_back({recorded.hash, nullptr});
  }
  std::ranges::stable_sort(shadows, {}, &ShadowClass::hash);
  return shadows;
}

}  // namespace

void define_shadow_classes(Thread& self, const SavedProfile& profile) {
  if (profile.defined_classes().all().empty()) return;
  finder = new ShadowFinder(profile.defined_classes());
  for (const DefinedClass& recorded : finder->classes.all()) {
    if (!try_load_class(self, finder->loader, recorded.name).ok()) self.take_exception();
  }
}

bool was_type_resolved(const Class* shadow, uint32_t type_index) {
  const DefinedDexFile* file = finder->classes.dex_file_of(record_of(shadow));
  return std::ranges::binary_search(file != nullptr ? file->resolved : record_of(shadow).resolved, type_index);
}

bool was_call_site_linked(const Class* shadow, uint32_t call_site_index) {
  return std::ranges::binary_search(record_of(shadow).call_sites, call_site_index);
}

Loader* close_shadow_loader() {
  anchors.shadow_classes = {};
  if (finder == nullptr) return nullptr;
  const std::vector<ShadowClass> shadows = list_shadows();
  anchors.shadow_classes = Arena(Region::tables).make_slice<ShadowClass>(shadows.size());
  for (uint32_t i = 0; i < shadows.size(); ++i) {
    // One by one, so that no padding gets into the image.
    anchors.shadow_classes[i].hash = shadows[i].hash;
    anchors.shadow_classes[i].klass = shadows[i].klass;
  }
  finder->loader->classes = {};
  return finder->loader;
}

}  // namespace hexart
