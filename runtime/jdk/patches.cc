#include "runtime/jdk/patches.h"

#include <map>

#include "runtime/jdk/throw.h"
#include "runtime/launch/class_path.h"
#include "runtime/options.h"

namespace hexart {
namespace {

using Patches = std::map<std::string_view, Checked<ClassPath>>;

Patches open_patches() {
  Patches patches;
  for (const auto& [name, text] : options().properties) {
    const std::string_view value = text;
    const size_t equals = value.find('=');
    if (name == "jdk.boot.class.path.append") {
      patches.emplace(kUnnamedModule, ClassPath::open(value));
    } else if (name.starts_with("jdk.module.patch.") && equals != std::string_view::npos) {
      patches.emplace(value.substr(0, equals), ClassPath::open(value.substr(equals + 1)));
    }
  }
  return patches;
}

}  // namespace

Result<Class*> define_from_patch(Thread& self, Loader* loader, std::string_view module, std::string_view name) {
  static const Patches& patches = *new Patches(open_patches());
  const auto patch = patches.find(module);
  if (patch == patches.end()) return nullptr;
  Checked<FoundClass> found = patch->second.ok() ? patch->second.value().find(name) : patch->second.error();
  if (!found.ok()) return throw_new(self, "java/lang/ClassFormatError", found.error().message);
  if (found.value().entry == nullptr || found.value().definition != nullptr) return nullptr;
  // The JDK knows the classes of a module by that module's location.
  const std::string origin = module.empty() ? found.value().entry->path : "jrt:/" + std::string(module);
  return define_class(self, loader, std::move(found.value().class_file),
                      {.expected_name = name, .origin = origin, .by_finder = true});
}

}  // namespace hexart
