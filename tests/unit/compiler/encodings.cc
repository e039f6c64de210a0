#include "tests/unit/compiler/encodings.h"

#include <fmt/format.h>
#include <unistd.h>

#include <array>
#include <catch2/catch.hpp>
#include <cstdio>

#include "tests/unit/environment.h"

namespace hexart::compiler::test {

void Encodings::check(std::string_view options, std::string_view directives) const {
  const std::vector<Bytes> expected = assemble(options, directives);
  REQUIRE(expected.size() == cases_.size());
  std::string wrong;
  for (size_t i = 0; i < cases_.size(); ++i) {
    if (cases_[i].second == expected[i]) continue;
    wrong += fmt::format("{}: {:02x}, not {:02x}\n", cases_[i].first, fmt::join(cases_[i].second, " "),
                         fmt::join(expected[i], " "));
  }
  INFO(wrong.substr(0, 2000));
  CHECK(wrong.empty());
}

std::vector<Encodings::Bytes> Encodings::assemble(std::string_view options, std::string_view directives) const {
  std::string path = P_tmpdir "/hexart-encodings-XXXXXX";
  FILE* source = fdopen(mkstemp(path.data()), "w");
  REQUIRE(source != nullptr);
  fmt::print(source, "{}\n", directives);
  for (const auto& [text, bytes] : cases_) fmt::print(source, "{}\n", text);
  fclose(source);

  const std::string command = fmt::format("{} {} -show-encoding {}", hexart::test::llvm_mc(), options, path);
  FILE* output = popen(command.c_str(), "r");
  std::vector<Bytes> result;
  for (std::array<char, 256> buffer{}; fgets(buffer.data(), buffer.size(), output) != nullptr;) {
    const std::string line = buffer.data();
    size_t at = line.find("encoding: [");
    if (at == std::string::npos) continue;
    Bytes& bytes = result.emplace_back();
    while ((at = line.find("0x", at + 1)) != std::string::npos) bytes.push_back(std::stoi(line.substr(at), {}, 16));
  }
  pclose(output);
  unlink(path.c_str());
  return result;
}

}  // namespace hexart::compiler::test
