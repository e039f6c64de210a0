// java.lang.String from C++.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "runtime/object.h"

namespace hexart {

class Thread;

// `text` is modified UTF-8, and does not lie in the heap.
Result<Object*> new_string(Thread& self, std::string_view text);
Result<Object*> new_string(Thread& self, std::u16string_view text);

Result<Object*> intern_string(Thread& self, std::string_view text);
Result<Object*> intern_string(Thread& self, Object* string);

// A String[].
Result<Array*> new_string_array(Thread& self, std::span<const std::string> texts);

bool is_interned(Object* string);
// Makes these, which lie in the image being built, its table of interned strings.
void store_interned_strings(std::span<Object* const> strings);

int32_t string_length(Object* string);
// The range lies within the string.
void copy_string_chars(Object* string, int32_t start, int32_t count, char16_t* out);
std::u16string to_utf16(Object* string);
std::string to_mutf8(Object* string);
// The same with a slash for each dot, which turns the name of a class or package into the VM's.
std::string to_internal_name(Object* string);

}  // namespace hexart
