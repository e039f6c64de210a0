// Class files for tests: made to order, or the JDK's.
#pragma once

#include <array>

#include "libdexfile/archive/jimage.h"
#include "tests/unit/environment.h"
#include "tests/unit/libdexfile/support.h"

namespace hexart::dex {

using Buffer = std::vector<uint8_t>;

struct Method {
  std::string descriptor;
  Buffer bytecode;
  std::vector<std::array<uint16_t, 4>> exception_table = {};
  uint16_t max_stack = 4, max_locals = 4;
  uint16_t flags = kAccStatic;
};

// Class T of version 49 with one method. Pool index 2 is the class.
inline Bytes class_with(const Method& method) {
  Buffer out = {0xca, 0xfe, 0xba, 0xbe, 0, 0, 0, 49};
  const auto put = [&](std::initializer_list<size_t> values) {
    for (const size_t value : values) out.insert(out.end(), {uint8_t(value >> 8), uint8_t(value)});
  };
  const auto put_text = [&](std::string_view text) {
    out.push_back(1);
    put({text.size()});
    out.insert(out.end(), text.begin(), text.end());
  };
  put({7});
  put_text("T");
  out.insert(out.end(), {7, 0, 1});
  put_text("java/lang/Object");
  out.insert(out.end(), {7, 0, 3});
  put_text(method.descriptor);
  put_text("Code");
  const size_t size = method.bytecode.size();
  const size_t length = 12 + size + 8 * method.exception_table.size();
  put({kAccPublic, 2, 4, 0, 0, 1, method.flags, 1, 5, 1});
  put({6, length >> 16, length, method.max_stack, method.max_locals, 0, size});
  out.insert(out.end(), method.bytecode.begin(), method.bytecode.end());
  put({method.exception_table.size()});
  for (const auto& entry : method.exception_table) put({entry[0], entry[1], entry[2], entry[3]});
  put({0, 0});
  return Bytes(out);
}

inline const JImage& jdk_image() {
  static const JImage image = must(JImage::open(test::jdk_home() + "/lib/modules"));
  return image;
}

}  // namespace hexart::dex
