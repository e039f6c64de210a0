#include "runtime/classes/stored_source.h"

#include <fmt/core.h>

#include <cstring>

#include "libdexfile/archive/jimage.h"
#include "libdexfile/base/check.h"
#include "libdexfile/stored_form.h"
#include "runtime/classes/loader.h"
#include "runtime/image/image_file.h"
#include "runtime/jdk/boot_image.h"
#include "runtime/memory/regions.h"

namespace hexart {
namespace {

// The classes of a dex file share its bytes.
std::map<const uint8_t*, uint32_t>& copies() {
  static auto& addresses = *new std::map<const uint8_t*, uint32_t>;
  return addresses;
}

}  // namespace

uint32_t stored_address_of(const uint8_t* bytes) { return copies().contains(bytes) ? copies()[bytes] : 0; }

void store_source(Class* klass) {
  ClassSource* source = klass->state->source;
  if (source == nullptr || source->stored.size != 0) return;
  const dex::ClassDefinition& definition = definition_of(klass);
  const dex::StoredForm form = definition.stored_form();
  StoredSource& stored = source->stored;
  stored.size = form.bytes.size();
  stored.detail = form.detail;
  stored.format = static_cast<uint8_t>(definition.format());

  const std::span<const uint8_t> jdk = jdk_image().bytes();
  const uintptr_t offset = reinterpret_cast<uintptr_t>(form.bytes.data()) - reinterpret_cast<uintptr_t>(jdk.data());
  stored.is_in_jdk = offset < jdk.size();
  if (stored.is_in_jdk) {
    stored.position = offset;
    return;
  }
  uint32_t& position = copies()[form.bytes.data()];
  if (position == 0) {
    position =
        low_address(std::memcpy(allocate_in_region(Region::sources, stored.size), form.bytes.data(), stored.size));
  }
  stored.position = position;
}

dex::Bytes stored_bytes_of(const Class* klass) {
  const StoredSource& stored = klass->state->source->stored;
  if (stored.is_in_jdk) return read_jdk_class(jdk_image().bytes().subspan(stored.position, stored.size));
  const std::span<const uint8_t> mapped(at_address<uint8_t>(stored.position), stored.size);
  const bool is_class_file = static_cast<dex::ClassFormat>(stored.format) == dex::ClassFormat::class_file;
  return is_class_file ? read_from_sources(mapped) : dex::Bytes::borrow(mapped);
}

const dex::ClassDefinition& restore_definition(const Class* klass) {
  static constinit std::mutex mutex;
  static auto& restorer = *new dex::DefinitionRestorer(dex::DefinitionRestorer::Source::image);
  const std::lock_guard lock(mutex);
  ClassSource& source = *klass->state->source;
  if (source.definition == nullptr) {
    const StoredSource& stored = source.stored;
    auto restored = restorer.restore(static_cast<dex::ClassFormat>(stored.format), stored_bytes_of(klass),
                                     stored.detail, klass->name->view());
    if (!restored.ok()) fatal(fmt::format("the image's {}: {}", klass->external_name(), restored.error().message));
    keep_definition(space_of(klass), source, std::move(restored).value());
  }
  return **source.definition;
}

}  // namespace hexart
