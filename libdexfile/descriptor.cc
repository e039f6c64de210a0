#include "libdexfile/descriptor.h"

#include <algorithm>

namespace hexart::dex {
namespace {

constexpr size_t kMaxDimensions = 255;

// Empty for any other letter.
std::string_view primitive_name(char type) {
  switch (type) {
    case 'Z': return "boolean";
    case 'B': return "byte";
    case 'C': return "char";
    case 'S': return "short";
    case 'I': return "int";
    case 'J': return "long";
    case 'F': return "float";
    case 'D': return "double";
    case 'V': return "void";
    default: return {};
  }
}

bool is_separator(char c) { return c == '.' || c == ';' || c == '[' || c == '/'; }

// Removes a field descriptor from the front of `text`, if it starts with one.
bool skip_field_descriptor(std::string_view& text) {
  const size_t dimensions = text.find_first_not_of('[');
  if (dimensions > kMaxDimensions) return false;
  size_t last = dimensions;
  if (text[dimensions] == 'L') {
    last = text.find(';', dimensions);
    if (last == std::string_view::npos) return false;
    if (!is_valid_class_name(text.substr(dimensions + 1, last - dimensions - 1))) return false;
  } else if (text[dimensions] == 'V' || primitive_name(text[dimensions]).empty()) {
    return false;
  }
  text.remove_prefix(last + 1);
  return true;
}

}  // namespace

// A class name may contain ')', so the parameters have to be walked.
std::string_view return_type(std::string_view method_descriptor) {
  size_t position = 1;
  for (const std::string_view parameter : Parameters(method_descriptor)) position += parameter.size();
  return method_descriptor.substr(position + 1);
}

uint32_t parameter_count(std::string_view method_descriptor) {
  uint32_t count = 0;
  for ([[maybe_unused]] const std::string_view parameter : Parameters(method_descriptor)) ++count;
  return count;
}

uint32_t parameter_registers(std::string_view method_descriptor) {
  uint32_t count = 0;
  for (const std::string_view parameter : Parameters(method_descriptor)) count += register_width(parameter[0]);
  return count;
}

std::string shorty_of(std::string_view method_descriptor) {
  const auto letter = [](std::string_view type) { return type[0] == '[' ? 'L' : type[0]; };
  std::string shorty(1, letter(return_type(method_descriptor)));
  for (const std::string_view parameter : Parameters(method_descriptor)) shorty += letter(parameter);
  return shorty;
}

std::string descriptor_of_name(std::string_view name) {
  if (name.starts_with('[')) return std::string(name);
  return std::string(1, 'L').append(name).append(1, ';');
}

std::string_view package_of(std::string_view class_name) {
  const size_t slash = class_name.rfind('/');
  return class_name.substr(0, slash == std::string_view::npos ? 0 : slash);
}

std::string dotted_name(std::string_view name) {
  std::string dotted(name);
  std::replace(dotted.begin(), dotted.end(), '/', '.');
  return dotted;
}

std::string pretty_descriptor(std::string_view descriptor) {
  const size_t dimensions = descriptor.find_first_not_of('[');
  const std::string_view element = descriptor.substr(dimensions);
  std::string pretty = dotted_name(element[0] == 'L' ? name_of_descriptor(element) : primitive_name(element[0]));
  for (size_t i = 0; i < dimensions; ++i) pretty += "[]";
  return pretty;
}

bool is_valid_field_name(std::string_view name) {
  return !name.empty() && std::none_of(name.begin(), name.end(), is_separator);
}

bool is_valid_method_name(std::string_view name) {
  const auto is_forbidden = [](char c) { return is_separator(c) || c == '<' || c == '>'; };
  return (!name.empty() && std::none_of(name.begin(), name.end(), is_forbidden)) || name == "<init>" ||
         name == "<clinit>";
}

bool is_valid_class_name(std::string_view name) {
  char previous = '/';
  for (const char c : name) {
    if (is_separator(c) && (c != '/' || previous == '/')) return false;
    previous = c;
  }
  return previous != '/';
}

bool is_valid_field_descriptor(std::string_view descriptor) {
  return skip_field_descriptor(descriptor) && descriptor.empty();
}

bool is_valid_method_descriptor(std::string_view descriptor) {
  if (!descriptor.starts_with('(')) return false;
  descriptor.remove_prefix(1);
  while (!descriptor.starts_with(')')) {
    if (!skip_field_descriptor(descriptor)) return false;
  }
  descriptor.remove_prefix(1);
  return descriptor == "V" || is_valid_field_descriptor(descriptor);
}

}  // namespace hexart::dex
