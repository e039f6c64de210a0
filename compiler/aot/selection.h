// What goes into an image: the classes to load, the methods to link and compile, and how hard to work on each.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "compiler/compile.h"

namespace hexart {
class SavedProfile;
}

namespace hexart::compiler {

// Every filter takes the profile's classes, the library's too. Of the library's methods it takes only the profile's.
struct Filter {
  enum class Scope : uint8_t {
    boot_list,    // Only what boot_list.inc names, as quick code.
    profile,      // Nothing but what the profile lists.
    application,  // Also all of the application's classes and methods, but for static initializers.
    everything,   // Those too.
  };

  Scope scope = Scope::application;
  bool compiles = true;  // Otherwise the methods are only verified and linked.
  bool favors_size = false;

  bool operator==(const Filter&) const = default;
};

// Takes dex2oat's names.
std::optional<Filter> find_filter(std::string_view name);
// `filter` is one that has a name.
std::string_view name_of(Filter filter);

// Loads and links what the filter takes, and applies the profile. Gives the compilations, in the order in which their
// code is best laid out. All methods of `extra_class`, if that is given, are taken too.
std::vector<CompileRequest> select_methods(Thread& self, Filter filter, const SavedProfile& profile, uint32_t threads,
                                           const std::string& extra_class = {});

}  // namespace hexart::compiler
