// java.lang.String from C++.
#pragma once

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

int32_t string_length(Object* string);
std::u16string to_utf16(Object* string);
std::string to_mutf8(Object* string);

}  // namespace hexart
