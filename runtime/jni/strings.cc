// JNI's functions on strings. Native code always gets a copy, since most strings are kept in Latin-1.

#include "runtime/jdk/strings.h"

#include <cstdlib>

#include "libdexfile/mutf8.h"
#include "runtime/jdk/throw.h"
#include "runtime/jni/table.h"

namespace hexart {
namespace {

Result<Object*> from_chars(Thread& self, const char16_t* chars, jsize length) {
  if (length < 0) return throw_negative_array_size(self, length);
  return new_string(self, std::u16string_view(chars, length));
}

Result<Object*> from_utf(Thread& self, const char* text) {
  if (text == nullptr) return nullptr;
  return new_string(self, text);
}

jsize char_length(Thread& /*self*/, Object* string) { return string_length(string); }
jsize utf_length(Thread& /*self*/, Object* string) { return static_cast<jsize>(to_mutf8(string).size()); }

// The copy ends in a zero.
template <auto Convert>
Result<void*> get_copy(Thread& self, Object* string, jboolean* is_copy) {
  if (string == nullptr) return nullptr;
  const auto text = Convert(string);
  const size_t size = (text.size() + 1) * sizeof(text[0]);
  void* copy = std::malloc(size);
  if (copy == nullptr) return throw_out_of_memory(self, "no room for a native copy of a string");
  if (is_copy != nullptr) *is_copy = JNI_TRUE;
  return std::memcpy(copy, text.c_str(), size);
}

void release_copy(JNIEnv* /*env*/, jstring /*string*/, void* copy) { std::free(copy); }

Result<> check_region(Thread& self, Object* string, jsize start, jsize count) {
  if (start < 0 || count < 0 || start > string_length(string) - count) {
    return throw_new(self, "java/lang/StringIndexOutOfBoundsException");
  }
  return {};
}

Result<> get_region(Thread& self, Object* string, jsize start, jsize count, char16_t* out) {
  HEXART_TRY(check_region(self, string, start, count));
  copy_string_chars(string, start, count, out);
  return {};
}

// The JDK's own C code counts on the zero at the end.
Result<> get_utf_region(Thread& self, Object* string, jsize start, jsize count, char* out) {
  HEXART_TRY(check_region(self, string, start, count));
  if (out == nullptr) return {};
  std::u16string chars(count, u'\0');
  copy_string_chars(string, start, count, chars.data());
  dex::encode_mutf8(chars, out);
  out[dex::mutf8_length(chars)] = '\0';
  return {};
}

}  // namespace

void add_string_functions(JniTable& table) {
  adapt<from_chars>(table.NewString);
  adapt<from_utf>(table.NewStringUTF);
  adapt<char_length>(table.GetStringLength);
  adapt<utf_length>(table.GetStringUTFLength);
  adapt<get_copy<to_utf16>>(table.GetStringChars);
  adapt<get_copy<to_utf16>>(table.GetStringCritical);
  adapt<get_copy<to_mutf8>>(table.GetStringUTFChars);
  set_slot(table.ReleaseStringChars, release_copy);
  set_slot(table.ReleaseStringCritical, release_copy);
  set_slot(table.ReleaseStringUTFChars, release_copy);
  adapt<get_region>(table.GetStringRegion);
  adapt<get_utf_region>(table.GetStringUTFRegion);
}

}  // namespace hexart
