// Compares an encoder's output with llvm-mc's.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace hexart::compiler::test {

class Encodings {
 public:
  using Bytes = std::vector<uint8_t>;

  // `text` is one instruction in llvm-mc's syntax, and `bytes` is what our encoder made of it.
  void add(std::string text, Bytes bytes) { cases_.emplace_back(std::move(text), std::move(bytes)); }
  // Fails the running test if any differ. `options` choose the machine, and `directives` precede the instructions.
  void check(std::string_view options, std::string_view directives = "") const;

 private:
  std::vector<Bytes> assemble(std::string_view options, std::string_view directives) const;

  std::vector<std::pair<std::string, Bytes>> cases_;
};

}  // namespace hexart::compiler::test
