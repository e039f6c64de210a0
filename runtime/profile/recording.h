// Records what this process does that its image's profile does not know, and saves it.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "libdexfile/base/result.h"

namespace hexart {

struct Class;
struct Method;

// The VM reports to these. Each class and each method comes once.
void note_class_loaded(const Class* klass);
void note_method_used(const Method* method);
void note_new_failure(const Method* method);
// A profile leaves out the classes that were unloaded before it was captured.
void forget_dying_recordings();

// What a profile calls the class, or nothing if another process could not find it by name. That leaves the classes
// that the built-in loaders found, the VM's own classes for their call sites, arrays of these, and what
// definition_log.h has taken.
std::string_view name_in_profiles(const Class* klass);

// Any thread may call the rest, attached or not, while others run. They do not touch the heap.

// How many classes, methods and failed speculations have been met that the image's profile lacks.
uint64_t count_profile_news();
// Whether any of them is yet to be saved.
bool has_unsaved_profile();

// The bytes of a profile file, with the classes and the methods that were loaded or profiled in this process.
std::vector<uint8_t> capture_profile();

// Leaves the capture in the `ProfileStore` at `folder`, in place of this process's earlier one. Does nothing, and gives
// false, if there is nothing unsaved or the store is full.
Checked<bool> save_profile(const std::string& folder);

// Methods that are first called from now on do not get the start-up flag. Only the first call has an effect.
void end_startup_phase();

}  // namespace hexart
