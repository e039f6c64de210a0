// JVM descriptors ("I", "[J", "Ljava/lang/String;", "(IJ)V") and names ("java/lang/String", "[J").
// Only the is_valid_* functions accept malformed text.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace hexart::dex {

// These take a descriptor's first character.
constexpr bool is_reference_type(char type) { return type == 'L' || type == '['; }
constexpr bool is_wide_type(char type) { return type == 'J' || type == 'D'; }
constexpr uint32_t register_width(char type) { return type == 'V' ? 0 : is_wide_type(type) ? 2 : 1; }

// The length of the field descriptor that `text` starts with.
constexpr size_t descriptor_length(std::string_view text) {
  size_t i = 0;
  while (text[i] == '[') ++i;
  return (text[i] == 'L' ? text.find(';', i) : i) + 1;
}

// for (std::string_view parameter : Parameters("(I[J)V")) yields "I" and "[J".
class Parameters {
 public:
  struct End {};

  explicit constexpr Parameters(std::string_view method_descriptor) : rest_(method_descriptor) { ++*this; }

  constexpr Parameters begin() const { return *this; }
  static constexpr End end() { return {}; }
  constexpr bool operator!=(End) const { return length_ != 0; }
  constexpr std::string_view operator*() const { return {rest_.data(), length_}; }
  constexpr void operator++() {
    rest_.remove_prefix(length_);
    length_ = rest_[0] == ')' ? 0 : descriptor_length(rest_);
  }

 private:
  std::string_view rest_;
  size_t length_ = 1;
};

std::string_view return_type(std::string_view method_descriptor);
// Neither counts a receiver.
uint32_t parameter_count(std::string_view method_descriptor);
uint32_t parameter_registers(std::string_view method_descriptor);
// The return type's letter and then each parameter's, with 'L' for arrays too.
std::string shorty_of(std::string_view method_descriptor);

// "Ljava/lang/String;" gives "java/lang/String"; any other descriptor stays as it is.
constexpr std::string_view name_of_descriptor(std::string_view descriptor) {
  return descriptor[0] == 'L' ? descriptor.substr(1, descriptor.size() - 2) : descriptor;
}
// The inverse, for class and array names.
std::string descriptor_of_name(std::string_view name);
// "java/lang/String" gives "java/lang". Empty for the unnamed package.
std::string_view package_of(std::string_view class_name);
// "java/lang/String" gives "java.lang.String", as Class.getName does.
std::string dotted_name(std::string_view name);
// "[Ljava/lang/String;" gives "java.lang.String[]", and "I" gives "int".
std::string pretty_descriptor(std::string_view descriptor);

bool is_valid_field_name(std::string_view name);
bool is_valid_method_name(std::string_view name);
// Not an array's name.
bool is_valid_class_name(std::string_view name);
bool is_valid_field_descriptor(std::string_view descriptor);
bool is_valid_method_descriptor(std::string_view descriptor);

}  // namespace hexart::dex
