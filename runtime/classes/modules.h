// Run-time packages and modules: who may see whom.
#pragma once

#include <string_view>

#include "runtime/classes/class.h"

namespace hexart {

struct Module;

struct ModuleLink {
  Ptr<Module> module;  // Null once that has been unloaded, until the link is used again.
  Ptr<ModuleLink> next;
};

struct Module {
  Ptr<const Symbol> name;  // Null for an unnamed module.
  Ptr<const Symbol> version;
  Ptr<const Symbol> location;
  Ptr<Loader> loader;
  Ptr<Root> object;  // The java.lang.Module; holds null until the JDK has made it.
  Ptr<ModuleLink> reads;
  bool is_open;
  bool reads_all_unnamed;

  bool is_named() const { return name != nullptr; }
  bool is_in_jdk_image() const { return location != nullptr && location->view().starts_with("jrt:"); }
};

struct Package {
  Ptr<const Symbol> name;  // java/lang
  Ptr<Module> module;
  Ptr<ModuleLink> exported_to;
  bool exported_to_all;
  bool exported_to_all_unnamed;
  bool has_classes;
  bool is_announced;                    // The loader's Java side knows of it; kept by the loader's finder.
  Slice<Ptr<const Symbol>> attributes;  // From a jar's manifest; likewise.
};

// The boot loader's classes belong to it until their package is given to another module.
Module* java_base_module();

// `object` is the java.lang.Module, which is bound to the record. For java.base this completes `java_base_module`, and
// gives each class loaded so far its module.
Module* define_module(Loader* loader, Object* object, std::string_view name, bool is_open, std::string_view version,
                      std::string_view location);
// Gives the boot loader's unnamed module its object.
void bind_module(Module* module, Object* object);
// The record of a java.lang.Module; null for a named one that was never defined.
Module* module_of(Object* object);

// False if the loader has that package in another module.
bool add_package(Module* module, std::string_view name);
// Null if the loader has neither a class in that package nor a module that holds it.
Package* find_package(Loader* loader, std::string_view name);
// The package that a class of this name would be in, made in the unnamed module if need be.
Package* package_for_class(Loader* loader, std::string_view class_name);

// A null `to` means every unnamed module.
void add_reads(Module* from, Module* to);
void add_export(Package* package, Module* to);

void forget_dying_modules();

bool can_read(const Module* from, const Module* to);
bool is_exported(const Package* package, const Module* to);

}  // namespace hexart
