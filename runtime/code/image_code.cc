#include "runtime/code/image_code.h"

#include <algorithm>
#include <cstring>
#include <vector>

#include "runtime/classes/loader.h"
#include "runtime/image/anchors.h"
#include "runtime/image/shadow_classes.h"
#include "runtime/memory/regions.h"
#include "runtime/options.h"
#include "runtime/stats.h"

namespace hexart {
namespace {

using Dependent = ImageCode::Dependent;

void withdraw(const ImageCode& image) {
  for (CompiledCode* code : image.methods) {
    for (const auto* link = code->entries.get(); link != nullptr; link = link->next)
      link->entry->code = image.stubs.bridge;
    code->entries = nullptr;
    code->method->state->code = nullptr;
  }
}

template <typename T, typename Items>
Slice<T> store_table(const Items& items) {
  const Slice<T> table = Arena(Region::maps).make_slice<T>(items.size());
  std::copy(items.begin(), items.end(), table.begin());
  return table;
}

uint32_t store_code(std::span<const uint8_t> bytes) {
  void* start = allocate_in_region(Region::code, space_for_code(bytes.size()), kCodeGranule);
  return low_address(std::memcpy(start, bytes.data(), bytes.size()));
}

void for_each_entry(Class* klass, FunctionRef<void(Entry&)> visit) {
  for (const Method& method : klass->methods) visit(method.state->entry);
  // No call goes through the tables of a class that has no instances.
  if (!klass->is_instantiable() && !klass->is_array()) return;
  for (uint32_t i = 0; i < klass->vtable_length; ++i) visit(klass->vtable()[i]);
  for (uint32_t i = 0; i < kInterfaceBuckets; ++i) {
    for (InterfaceEntry* link = klass->interface_table.get() + i; link != nullptr; link = link->next) {
      if (link->key != nullptr) visit(link->entry);
    }
  }
}

void point_entries_at_code() {
  Arena links(Region::maps);
  for (Class* klass : anchors.classes) {
    for_each_entry(klass, [&](Entry& entry) {
      CompiledCode* code = entry.method->state->code;
      if (code != nullptr && !is_dormant(entry.method->holder)) {
        code->entries = links.make<CompiledCode::EntryLink>(&entry, code->entries);
        entry.code = code->start;
      }
    });
  }
}

Slice<Ptr<CompiledCode>> store_owners(const std::vector<CompiledCode*>& methods) {
  const AddressRange region = used_range(Region::code);
  const auto owners = Arena(Region::maps).make_slice<Ptr<CompiledCode>>(region.size() / kCodeGranule);
  for (CompiledCode* code : methods) {
    std::fill_n(&owners[(code->start - region.begin) / kCodeGranule], space_for_code(code->size) / kCodeGranule, code);
  }
  return owners;
}

}  // namespace

CompiledCode* find_image_code(uintptr_t pc) {
  if (anchors.code == nullptr) return nullptr;
  const uintptr_t granule = (pc - used_range(Region::code).begin) / kCodeGranule;
  return granule < anchors.code->owners.size ? anchors.code->owners[granule].get() : nullptr;
}

std::span<const Dependent> image_dependents_of(const void* subject) {
  if (anchors.code == nullptr || !is_in_image(subject)) return {};
  const Slice<Dependent> all = anchors.code->dependents;
  return {std::ranges::lower_bound(all, low_address(subject), {}, &Dependent::subject),
          std::ranges::upper_bound(all, low_address(subject), {}, &Dependent::subject)};
}

bool adopt_image_code() {
  if (anchors.code == nullptr) return false;
  const ImageCode& image = *anchors.code;
  // The library's code may have the application's inlined, so it is all or nothing.
  if (!options().use_boot_code || (!options().use_aot && image.application_methods != 0)) {
    withdraw(image);
    return false;
  }
  if (options().use_aot) allow_adoption();
  stats.aot_methods = image.application_methods;
  return !image.methods.empty();
}

uint32_t begin_image_code(std::span<const uint8_t> stubs) {
  if (anchors.code == nullptr) return store_code(stubs);
  withdraw(*anchors.code);
  return used_range(Region::code).begin;
}

void finish_image_code(std::span<const NewCode> compiled) {
  std::vector<CompiledCode*> methods;
  std::vector<Dependent> dependents;
  Arena records(Region::tables);
  for (const NewCode& code : compiled) {
    CompiledCode* record = records.make<CompiledCode>();
    const uint32_t address = store_code(code.bytes);
    // Built in place, so that no padding gets into the image.
    new (record) CompiledCode(make_record(code, address, store_table<uint8_t>(code.stack_maps)));
    code.method->state->code = methods.emplace_back(record);
    for (const Assumption& it : code.assumptions) {
      dependents.push_back({low_address(it.subject), static_cast<uint32_t>(it.kind), it.implementer, record});
    }
  }
  if (const ImageCode* base = anchors.code) {
    for (CompiledCode* code : base->methods) {
      if (code->is_broken || code->method->state->code != nullptr || is_dormant(code->method->holder)) {
        *code = {};
        continue;
      }
      code->method->state->code = methods.emplace_back(code);
    }
    std::copy_if(base->dependents.begin(), base->dependents.end(), std::back_inserter(dependents),
                 [](const Dependent& it) { return it.code->method != nullptr; });
  }
  std::ranges::stable_sort(dependents, {}, &Dependent::subject);
  point_entries_at_code();

  ImageCode& image = *Arena(Region::maps).make<ImageCode>(code_abi.stubs);
  image.methods = store_table<Ptr<CompiledCode>>(methods);
  image.owners = store_owners(methods);
  image.dependents = store_table<Dependent>(dependents);
  image.application_methods = std::ranges::count_if(methods, [](const CompiledCode* code) {
    const Class* holder = code->method->holder;
    return !holder->loader->is_privileged && !is_dormant(holder);
  });
  anchors.code = &image;
}

}  // namespace hexart
