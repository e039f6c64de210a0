#include "runtime/jni/arguments.h"

#include <algorithm>

#include "libdexfile/descriptor.h"
#include "runtime/classes/loader.h"
#include "runtime/object.h"

namespace hexart {
namespace {

// A class that the loader has never been asked for can only be matched by its name.
bool is_subtype(const Class* klass, Loader* loader, std::string_view name) {
  if (const Class* wanted = find_loaded_class(loader, name)) return klass->is_subtype_of(wanted);
  if (name[0] == '[' && klass->kind == ClassKind::reference_array && name.size() > 2) {
    return is_subtype(klass->component, loader, dex::name_of_descriptor(name.substr(1)));
  }
  const auto is_named = [&](const Class* candidate) { return candidate->name->view() == name; };
  for (const Class* ancestor = klass; ancestor != nullptr; ancestor = ancestor->super) {
    if (is_named(ancestor)) return true;
  }
  return std::any_of(klass->all_interfaces.begin(), klass->all_interfaces.end(), is_named);
}

}  // namespace

bool suits_declaration(const Object* object, const Class* holder, std::string_view descriptor) {
  return object == nullptr || is_subtype(object->klass, holder->loader, dex::name_of_descriptor(descriptor));
}

}  // namespace hexart
