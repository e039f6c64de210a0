// The few globals from which all metadata is reached. An image stores them beside its regions.
#pragma once

#include <cstdint>

#include "runtime/ptr.h"

namespace hexart {

struct Class;
struct HeldCode;
struct ImageCode;
struct InterfaceEntry;
struct Loader;
struct Module;
struct ShadowClass;
struct StoredDexFile;
struct Symbol;

struct Anchors {
  Ptr<Loader> boot_loader;
  Ptr<Module> java_base;
  Ptr<InterfaceEntry> empty_interface_table;
  Ptr<Class> primitives[26];  // By letter.
  Ptr<Class> array_interfaces[2];

  // The rest is empty without an image.
  uint32_t card_table = 0;           // Where compiled code expects it.
  Slice<Ptr<const Symbol>> symbols;  // A hash set with at least one null.
  Slice<Ptr<Loader>> loaders;
  Slice<Ptr<Class>> classes;             // Supertypes first.
  Slice<Ptr<const Symbol>> ruled_out;    // Names that verification took the application's loader to lack.
  Slice<Ptr<Class>> extended_classes;    // Those that the profile expects classes outside the image to extend.
  Slice<Ptr<Object>> interned_strings;   // A hash set with at least one null.
  Ptr<const uint32_t> reference_bitmap;  // One bit for each word of the heap region.
  Ptr<ImageCode> code;
  Slice<StoredDexFile> dex_files;
  Slice<ShadowClass> shadow_classes;  // Sorted by hash.
  Slice<HeldCode> held_code;          // Sorted by method.
};

inline constinit Anchors anchors;

// Whether the metadata and the class library's first objects came from an image.
inline bool has_image() { return !anchors.classes.empty(); }

}  // namespace hexart
