#include "libdexfile/dex/dex_file.h"

#include <zlib.h>

#include <bitset>
#include <cstring>
#include <filesystem>
#include <random>

#include "libdexfile/archive/zip.h"
#include "tests/unit/environment.h"
#include "tests/unit/libdexfile/support.h"

namespace hexart::dex {
namespace {

using Buffer = std::vector<uint8_t>;
using Catch::Contains;

std::string fixture(const std::string& path) { return test::source_root() + "/tests/conformance/" + path; }

Buffer contents_of(const std::string& path) {
  const Bytes bytes = must(Bytes::map_file(fixture(path)));
  return {bytes.span().begin(), bytes.span().end()};
}

TEST_CASE("the conformance programs load, and between them use all 224 opcodes") {
  std::bitset<256> opcodes;
  for (const auto& file : std::filesystem::recursive_directory_iterator(fixture(""))) {
    if (file.path().stem() != "classes") continue;
    INFO(file);
    for (const std::unique_ptr<DexFile>& dex : must(open_dex_path(file.path()))) {
      for (uint32_t number = 0; number < dex->class_count(); ++number) {
        const auto definition = must(dex->define_class(number));
        if (dex->find_class(definition->name()) != number) FAIL(definition->name());
        check_methods(*definition);
        for (uint32_t i = 0; i < definition->methods().size(); ++i) {
          if (!definition->methods()[i].has_code()) continue;
          const Code code = must(definition->code(i));
          for (const Instruction& instruction : code.instructions()) opcodes.set(code.units[instruction.pc] & 0xff);
        }
      }
    }
  }
  CHECK(opcodes.count() == 224);
}

TEST_CASE("archives and containers give several files") {
  CHECK(must(open_dex_path(fixture("multidex-jumbo/classes.zip"))).size() == 3);
  const DexFiles container = must(open_dex_path(fixture("dex-container/classes.dex")));
  REQUIRE(container.size() == 2);
  CHECK(container[1]->version() == 41);
  CHECK(container[0]->find_class("Main"));
  CHECK_FALSE(container[1]->find_class("Main"));
}

TEST_CASE("dex annotations take the shape of a class file's") {
  const DexFiles files = must(open_dex_path(fixture("reflection-annotations/classes.dex")));
  int annotated = 0, nested = 0, generic = 0, defaults = 0;
  for (uint32_t number = 0; number < files[0]->class_count(); ++number) {
    const auto definition = must(files[0]->define_class(number));
    const ClassDetails& details = definition->details();
    if (const AnnotationBytes bytes = details.annotations; !bytes.empty()) {
      CHECK(definition->annotation_constant(bytes[2] << 8 | bytes[3])->text.ends_with(';'));
      ++annotated;
    }
    nested += !details.inner_classes.empty() && details.inner_classes[0].inner == definition->name();
    generic += details.signature.starts_with('<');
    for (uint32_t i = 0; i < definition->methods().size(); ++i) {
      defaults += !definition->method_details(i).annotation_default.empty();
    }
  }
  CHECK(std::min({annotated, nested, generic, defaults}) > 0);
}

TEST_CASE("a refusal names the file and the cause") {
  const auto error = [](const Buffer& bytes) { return open_dex(Bytes(bytes), "a.dex").error().message; };
  Buffer bytes = contents_of("int-arith/classes.dex");
  CHECK_THAT(error({bytes.begin(), bytes.end() - 1}), Contains("a.dex: truncated"));
  CHECK_THAT(error({bytes.begin(), bytes.begin() + 20}), Contains("a.dex: truncated"));
  CHECK_THAT(error({}), Contains("not a dex file"));
  bytes.back() ^= 1;
  CHECK_THAT(error(bytes), Contains("checksum"));
  bytes[6] = '6';
  CHECK_THAT(error(bytes), Contains("version"));
  CHECK_THAT(open_dex_path(fixture("missing.dex")).error().message, Contains("missing.dex: No such file"));
  CHECK_THAT(open_dex_path(fixture("README.md")).error().message, Contains("README.md: not a zip"));
}

TEST_CASE("a damaged dex file is refused or safe to read") {
  const Buffer original = contents_of(GENERATE("reflection-annotations/classes.dex", "smali-call-sites/classes.dex"));
  std::mt19937 random(3);
  int accepted = 0;
  for (int round = 0; round < 1000; ++round) {
    Buffer bytes = original;
    bytes[random() % bytes.size()] = static_cast<uint8_t>(random());
    const auto checksum = static_cast<uint32_t>(adler32(1, &bytes[12], bytes.size() - 12));
    std::memcpy(&bytes[8], &checksum, sizeof(checksum));
    const Checked<DexFiles> files = open_dex(Bytes(bytes), "damaged.dex");
    if (!files.ok()) continue;
    ++accepted;
    for (uint32_t number = 0; number < files.value()[0]->class_count(); ++number) {
      const auto definition = files.value()[0]->define_class(number);
      if (definition.ok()) read_everything(*definition.value());
    }
  }
  CHECK((accepted > 100 && accepted < 950));
}

struct ZipQuirks {
  std::string prefix = {};
  uint16_t flags = 0, method = 0;
  uint32_t size = 5;
  std::string extra = {};
  bool is_zip64 = false;
};

// An archive whose one entry, "a", holds "hello".
Checked<Bytes> read_from_zip(const ZipQuirks& quirks) {
  Buffer out;
  const auto put = [&](int size, std::initializer_list<uint64_t> values) {
    for (const uint64_t value : values) {
      for (int i = 0; i < size; ++i) out.push_back(static_cast<uint8_t>(value >> (8 * i)));
    }
  };
  const auto put_text = [&](std::string_view text) { out.insert(out.end(), text.begin(), text.end()); };
  put(2, {0x4b50, 0x0403, 20, quirks.flags, quirks.method, 0, 0, 0, 0, 5, 0, 5, 0, 1, 0});
  put_text("ahello");
  const size_t directory = out.size();
  put(2, {0x4b50, 0x0201, 20, 20, quirks.flags, quirks.method, 0, 0});
  put(4, {0, 5, quirks.is_zip64 ? UINT32_MAX : quirks.size});
  put(2, {1, quirks.is_zip64 ? 12 : quirks.extra.size(), 0, 0, 0, 0, 0, 0, 0});
  put_text("a" + quirks.extra);
  if (quirks.is_zip64) put(2, {1, 8, quirks.size, 0, 0, 0});
  const size_t end = out.size();
  if (quirks.is_zip64) {
    put(4, {0x06064b50, 44, 0, 0, 0, 0});
    put(8, {1, 1, end - directory, directory});
    put(4, {0x07064b50, 0, end, 0, 1});
  }
  put(4, {0x06054b50, 0, 0x10001, end - directory, quirks.is_zip64 ? UINT32_MAX : directory});
  put(2, {0});
  out.insert(out.begin(), quirks.prefix.begin(), quirks.prefix.end());
  const Zip zip = HEXART_TRY(Zip::open(Bytes(out), "a.zip"));
  REQUIRE(zip.find("b") == nullptr);
  return zip.read(*zip.find("a"));
}

TEST_CASE("zip archives are read as leniently as on Android") {
  CHECK(must(read_from_zip({})).text() == "hello");
  CHECK(must(read_from_zip({.prefix = "#!/bin/sh\n"})).text() == "hello");
  CHECK(must(read_from_zip({.flags = 1})).text() == "hello");
  CHECK(must(read_from_zip({.method = 99})).text() == "hello");
  CHECK(must(read_from_zip({.extra = "\xff\xff\xff"})).text() == "hello");
  CHECK(must(read_from_zip({.prefix = "x", .is_zip64 = true})).text() == "hello");
  CHECK_THAT(read_from_zip({.size = 5000}).error().message, Contains("past the end"));
  CHECK_THAT(read_from_zip({.method = 8}).error().message, Contains("corrupt"));
  CHECK_THAT(read_from_zip({.method = 8, .size = 1 << 29}).error().message, Contains("impossible size"));
}

}  // namespace
}  // namespace hexart::dex
