#include "runtime/image/builder.h"

#include <algorithm>
#include <boost/unordered/unordered_flat_map.hpp>
#include <cstring>

#include "libdexfile/class_definition.h"
#include "runtime/classes/access.h"
#include "runtime/classes/initialize.h"
#include "runtime/classes/loader.h"
#include "runtime/classes/method_body.h"
#include "runtime/classes/modules.h"
#include "runtime/classes/registry.h"
#include "runtime/classes/resolve.h"
#include "runtime/classes/stored_source.h"
#include "runtime/execution/operands.h"
#include "runtime/image/anchors.h"
#include "runtime/image/heap_archive.h"
#include "runtime/image/shadow_classes.h"
#include "runtime/image/shadow_loader.h"
#include "runtime/jdk/boot.h"
#include "runtime/jdk/builtin_loaders.h"
#include "runtime/jdk/linking.h"
#include "runtime/jdk/preinitialized.h"
#include "runtime/launch/class_path.h"
#include "runtime/memory/regions.h"
#include "runtime/options.h"
#include "runtime/threads/thread.h"

namespace hexart {
namespace {

// A collection would clear weak references at moments that vary from run to run.
constexpr uint64_t kHeapThatNeverFills = sizeof(void*) == 8 ? 1U << 30 : 1U << 29;

std::vector<Class*> all_classes() {
  std::vector<Class*> classes;
  for_each_class([&](Class* klass) { classes.push_back(klass); });
  return classes;
}

template <typename T>
Slice<Ptr<T>> store_list(const std::vector<T*>& items) {
  const Slice<Ptr<T>> list = Arena(Region::maps).make_slice<Ptr<T>>(items.size());
  std::copy(items.begin(), items.end(), list.begin());
  return list;
}

// Those of the class path that the image's classes came from.
Slice<StoredDexFile> list_stored_dex_files() {
  if (!options().runs_dex || !application_class_path().ok()) return {};
  std::vector<StoredDexFile> files;
  for (const auto& entry : application_class_path().value().entries()) {
    uint32_t members = 0;
    for (const auto& file : entry->dex_files) {
      const auto [bytes, header_offset] = file->stored_form();
      if (header_offset != 0) continue;
      const uint32_t member = members++;
      if (const uint32_t address = stored_address_of(bytes.data())) {
        files.push_back({intern_symbol(entry->path),
                         member,
                         {at_address<const uint8_t>(address), static_cast<uint32_t>(bytes.size())}});
      }
    }
  }
  const Slice<StoredDexFile> list = Arena(Region::maps).make_slice<StoredDexFile>(files.size());
  std::ranges::copy(files, list.begin());
  return list;
}

// Whatever fails here is left for the run, which then throws in the right place.
class MethodLinker {
 public:
  explicit MethodLinker(Thread& self) : self_(self) {}

  bool link(Method* method) {
    if (method->has(flag::kNative | flag::kAbstract)) return false;
    const Result<MethodBody*> body = prepare_method(self_, method);
    self_.take_exception();
    if (!body.ok()) return false;
    for (const dex::Instruction& instruction : body.value()->code.instructions()) {
      if (!link(method, instruction).ok()) self_.take_exception();
      if (is_recorded(method->holder)) link_handlers(method->holder, body.value()->code, instruction.pc);
    }
    return body.value()->has_balanced_locks;
  }

  void fill_interface_tables() {
    for (Class* klass : all_classes()) {
      // An entry stands for loader constraints, which only the real loaders can accept.
      if (!klass->is_instantiable() || is_dormant(klass)) continue;
      for (const Class* interface : klass->all_interfaces) {
        for (Method* method : called_[interface]) {
          if (!select_interface_entry(self_, klass, method).ok()) self_.take_exception();
        }
      }
    }
  }

 private:
  // A shadow class that a run recorded, unlike those that linking it makes.
  static bool is_recorded(const Class* klass) { return is_dormant(klass) && !klass->has(flag::kHiddenClass); }

  void link_handlers(Class* holder, const dex::Code& code, uint32_t pc) {
    for (const dex::Handler& handler : code.handlers_at(pc)) {
      if (!handler.catches_all() && !link_type(holder, handler.type).ok()) self_.take_exception();
    }
  }

  Result<> link(Method* method, const dex::Instruction& instruction) {
    Class* holder = method->holder;
    const uint32_t index = instruction.index;
    switch (instruction.info().index_kind) {
      case dex::IndexKind::string: HEXART_TRY(resolve_string(self_, holder, index)); break;
      case dex::IndexKind::type: HEXART_TRY(link_type(holder, index)); break;
      case dex::IndexKind::field:
        if (!HEXART_TRY(link_type(holder, pool_of(holder).field(index).owner))) break;
        HEXART_TRY(resolve_field(self_, method, index, field_use_of(instruction.opcode)));
        break;
      case dex::IndexKind::method: return link_call(method, instruction);
      case dex::IndexKind::call_site:
        if (!is_recorded(holder) || was_call_site_linked(holder, index))
          HEXART_TRY(link_call_site(self_, method, index));
        break;
      default: break;
    }
    return {};
  }

  // False if the class is not in the image.
  Result<bool> link_type(Class* holder, uint32_t index) {
    if (is_recorded(holder)) {
      return was_type_resolved(holder, index) && HEXART_TRY(resolve_class(self_, holder, index)) != nullptr;
    }
    if (peek_class(holder, index) != nullptr) return true;
    const std::string_view name = pool_of(holder).type(index).name;
    const size_t dimensions = name.find_first_not_of('[');
    const bool names_class = dimensions == 0 || name[dimensions] == 'L';
    const std::string_view element = dimensions == 0 ? name : name.substr(dimensions + 1, name.size() - dimensions - 2);
    const auto is_in = [&](Loader* loader) { return find_loaded_class(loader, element) != nullptr; };
    if (names_class && std::none_of(builtin_loaders().begin(), builtin_loaders().end(), is_in)) return false;
    HEXART_TRY(resolve_class(self_, holder, index));
    return true;
  }

  Result<> link_call(Method* method, const dex::Instruction& instruction) {
    if (!HEXART_TRY(link_type(method->holder, pool_of(method->holder).method(instruction.index).owner))) return {};
    if (instruction.opcode == dex::Opcode::InvokePolymorphic ||
        instruction.opcode == dex::Opcode::InvokePolymorphicStatic) {
      // The JDK's tables of method types must not get hold of a dormant class.
      if (!is_dormant(method->holder))
        HEXART_TRY(link_polymorphic(self_, method, instruction.index, instruction.proto));
      return {};
    }
    const CallTarget target =
        HEXART_TRY(resolve_invoke(self_, method, instruction.index, invoke_kind_of(instruction.opcode)));
    if (target.dispatch != Dispatch::interface) return {};
    std::vector<Method*>& called = called_[target.method->holder];
    if (std::find(called.begin(), called.end(), target.method) == called.end()) called.push_back(target.method);
    return {};
  }

  Thread& self_;
  boost::unordered_flat_map<const Class*, std::vector<Method*>> called_;  // By interface.
};

void store_sources_with_supertypes(Class* klass) {
  if (klass == nullptr || klass->state->source == nullptr || klass->state->source->stored.size != 0) return;
  store_source(klass);
  store_sources_with_supertypes(klass->super);
  for (Class* interface : klass->interfaces) store_sources_with_supertypes(interface);
}

// The rest of each region is for what linking and compiling add.
bool has_room_for_classes() {
  constexpr std::pair<Region, uint32_t> kPercentForClasses[] = {
      {Region::records, 75}, {Region::tables, 35}, {Region::statics, 75}, {Region::roots, 25}, {Region::sources, 80}};
  return std::ranges::all_of(kPercentForClasses, [](const auto& share) {
    return used_range(share.first).size() < reserved_range(share.first).size() / 100 * share.second;
  });
}

// Supertypes have had their turn.
void reset_class(Thread& self, Class* klass) {
  ClassState& state = *klass->state;
  if (state.source == nullptr) return;
  state.source->initialization_error = nullptr;
  state.is_unrevealed = klass->loader != boot_loader() && !klass->has(flag::kHiddenClass);
  klass->package->is_announced = false;
  if (state.init == InitState::done && is_preinitialized(klass)) {
    clear_per_launch_statics(klass);
    return;
  }
  for (const Field& field : klass->fields) {
    if (field.is_static()) store_value(field.type, field.offset, {});
  }
  state.has_initial_values = false;
  state.has_initial_values = set_initial_values(self, klass).ok();
  self.take_exception();
  const bool has_nothing_to_run = state.has_initial_values && class_initializer_of(klass) == nullptr &&
                                  first_uninitialized_supertype(klass) == nullptr;
  state.init = has_nothing_to_run ? InitState::done : InitState::pending;
}

}  // namespace

Checked<> prepare_to_build_image() {
  options().max_heap = options().initial_heap = kHeapThatNeverFills;
  options().use_jit = false;
  options().gc_stress.reset();
  return begin_building_image();
}

std::vector<Class*> load_image_classes(Thread& self, std::span<const std::string> names) {
  std::vector<Class*> classes;
  // A hierarchy that is too deep is walked again for each of its classes. The run loads what the image lacks.
  int refusals_left = 256;
  for (const std::string& name : names) {
    if (!has_room_for_classes() || refusals_left == 0) break;
    const Result<Class*> loaded = try_load_class(self, builtin_loaders().back(), name);
    if (loaded.ok() && loaded.value() != nullptr) {
      Class* klass = classes.emplace_back(loaded.value());
      store_sources_with_supertypes(klass);
      if (is_preinitialized(klass)) static_cast<void>(ensure_initialized(self, klass));
    }
    const Object* error = self.take_exception();
    if (error != nullptr && error->klass->name->view() == "java/lang/LinkageError") --refusals_left;
  }
  return classes;
}

std::vector<Method*> link_image_methods(Thread& self, std::span<Method* const> methods) {
  MethodLinker linker(self);
  std::vector<Method*> linked;
  std::copy_if(methods.begin(), methods.end(), std::back_inserter(linked), [&](Method* it) { return linker.link(it); });
  // Linking a hidden class's methods may make more such classes.
  for (size_t next = anchors.classes.size;;) {
    const std::vector<Class*> classes = all_classes();
    if (next == classes.size()) break;
    for (; next < classes.size(); ++next) {
      if (!classes[next]->has(flag::kHiddenClass)) continue;
      for (Method& method : classes[next]->methods) {
        if (linker.link(&method) && !method.has(flag::kClassInitializer)) linked.push_back(&method);
      }
    }
  }
  linker.fill_interface_tables();
  return linked;
}

Checked<> freeze_image(Thread& self) {
  // The hashes given out from here on must not be those that a launch gives out first.
  self.hash_state = used_range(Region::records).size() | 1;
  if (!reset_builtin_loaders(self).ok()) return Error{take_exception_text(self)};
  // An initial value may load a class, or make a method handle, which no class can do once it is reset.
  for (Class* klass : all_classes()) {
    if (klass->state->source != nullptr && !klass->is_initialized()) static_cast<void>(set_initial_values(self, klass));
    self.take_exception();
  }
  const std::vector<Class*> classes = all_classes();
  // A base image may have brought a shadow loader.
  std::vector<Loader*> loaders(anchors.loaders.begin(), anchors.loaders.end());
  if (loaders.empty()) loaders.assign(builtin_loaders().begin(), builtin_loaders().end());
  for (Class* klass : classes) {
    if (*klass->loader->object != nullptr && !klass->loader->is_builtin)
      return Error{klass->external_name() + " has a loader that an image cannot hold"};
    store_source(klass);
  }
  if (Loader* shadow_loader = close_shadow_loader()) loaders.push_back(shadow_loader);
  for (Class* klass : classes) reset_class(self, klass);
  *boot_loader()->unnamed_module->object = nullptr;
  HEXART_TRY(archive_heap(self));

  anchors.card_table = low_address(card_table);
  anchors.ruled_out = store_list(ruled_out_classes(builtin_loaders().back()));
  anchors.dex_files = list_stored_dex_files();
  anchors.loaders = store_list(loaders);
  list_as_image_classes(store_list(classes));
  return {};
}

void seal_image() {
  store_symbol_table();
  for (Class* klass : anchors.classes) {
    if (ClassSource* source = klass->state->source) source->definition = nullptr;
    for (const Method& method : klass->methods) {
      method.state->body = nullptr;
      method.state->interpreted = nullptr;
      method.state->native = nullptr;
    }
  }
  for (Loader* loader : anchors.loaders) {
    const LoaderRecord record = *loader;
    std::memset(static_cast<void*>(loader), 0, sizeof *loader);
    static_cast<LoaderRecord&>(*loader) = record;
  }
}

}  // namespace hexart
