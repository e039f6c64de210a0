// What an image was built from, and the test of whether it may be used.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "runtime/image/image_file.h"
#include "tools/cache/cache.h"
#include "tools/cache/inputs.h"

namespace hexart {

// All that a launch needs to know of a class path before it loads a class from it.
struct ClassPathFacts {
  bool runs_dex = false;
  // What the first entry gives as a bare file: empty unless that is one class, and the class path is that file alone.
  std::string main_class;
  // The main attributes of the first entry's manifest that a launch acts on, as the text of a manifest.
  std::string launch_manifest;

  static void fields(auto& self, auto& visit) { visit(self.runs_dex, self.main_class, self.launch_manifest); }
};

// The image's own header covers the build of hexart.
struct ImageKey {
  std::string jdk_home;
  std::string processor_features;
  std::vector<std::string> entries;  // From `resolve_entries`. None in a boot image.
  std::vector<Input> inputs;         // The JDK's, the class path's entries, and class files in its folders.
  ClassPathFacts facts;
  std::string shared_base;  // The boot image whose file holds a part of this one, from this one's folder. May be empty.

  // How it was compiled, and to what.
  std::string filter;
  uint32_t classes = 0;
  uint32_t compiled_methods = 0;

  bool is_boot() const { return entries.empty(); }
  static void fields(auto& self, auto& visit) {
    visit(self.jdk_home, self.processor_features, self.entries, self.inputs, self.facts, self.shared_base, self.filter,
          self.classes, self.compiled_methods);
  }
};

// Where each entry leads, or an empty string if nowhere. `class_path` has had its wildcards expanded.
std::vector<std::string> resolve_entries(std::string_view class_path);

struct KeyedImage {
  ImageFile file;
  ImageKey key;
};

// Says nothing of whether it is current.
Checked<KeyedImage> open_keyed_image(const std::string& path, std::string_view isa = kHostIsa);

enum class Scrutiny : bool {
  quick,  // Reads the contents only if the file has been written to since they were last found sound.
  full,
};

// Gives an image that was built from just what a launch with this JDK and expanded class path would read now. A boot
// image suits any class path. An error says why not, in plain words.
Checked<KeyedImage> open_current_image(const std::string& path, const std::string& jdk_home,
                                       std::string_view class_path, Scrutiny scrutiny);
// The same for an image in the cache, which must also be private.
Checked<KeyedImage> open_cached_image(const CacheFolder& folder, const Platform& platform, std::string_view class_path,
                                      Scrutiny scrutiny);

// Notes in the file's modification time that its contents are sound. Any write undoes that; `cp -p` keeps it.
void mark_as_sound(int file);

}  // namespace hexart
