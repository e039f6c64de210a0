// Finds the method that `hexart call` names, or says what there is instead.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "libdexfile/base/result.h"

namespace hexart {

class Thread;
struct Class;
struct Method;

struct MethodPattern {
  std::string class_name;  // With slashes.
  std::string name;
  std::string descriptor;  // Or only its start, up to the closing parenthesis; or empty.
};
// Takes Lp/C;->m(I)V or p.C.m(I)V, and either without its descriptor.
Checked<MethodPattern> parse_method_pattern(std::string_view text);

struct Callee {
  Method* method;
  std::vector<Class*> parameters;  // Null for a class that is missing, so that only null can be passed.
};
// Among overloads, the one with so many parameters is meant. Initializes nothing, and leaves nothing pending.
Checked<Callee> find_callee(Thread& self, const MethodPattern& pattern, std::optional<size_t> argument_count);

// As smali writes it.
std::string smali_name(const Method* method);

}  // namespace hexart
