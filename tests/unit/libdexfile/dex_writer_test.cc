#include "libdexfile/writer/dex_writer.h"

#include <algorithm>
#include <random>

#include "libdexfile/archive/byte_reader.h"
#include "libdexfile/archive/zip.h"
#include "libdexfile/classfile/class_file.h"
#include "libdexfile/classfile/jvm_opcode.h"
#include "libdexfile/dex/dex_file.h"
#include "libdexfile/writer/id_tables.h"
#include "libdexfile/writer/zip_writer.h"
#include "tests/unit/libdexfile/class_files.h"

namespace hexart::dex {
namespace {

using namespace jvm;
using Catch::Contains;

constexpr uint8_t kBaload = kIaload + 5;

std::unique_ptr<DexFile> open_written(DexWriter::File file) {
  return std::move(must(open_dex(Bytes(std::move(file)), "written.dex"))[0]);
}

// The reader refuses every operation that is not dex's own.
class Converted {
 public:
  explicit Converted(const Method& method) {
    DexWriter writer;
    must(writer.add(*must(parse_class_file(class_with(method), Trust::untrusted))));
    file_ = open_written(must(std::move(writer).finish())[0]);
    definition = must(file_->define_class(0));
    code = must(definition->code(0));
  }

  Listing listing() const { return listing_of(code); }

 private:
  std::unique_ptr<DexFile> file_;

 public:
  std::unique_ptr<ClassDefinition> definition;
  Code code;
};

Listing converted(const Method& method) { return Converted(method).listing(); }

TEST_CASE("a small frame keeps its registers, and a large one works through low ones") {
  const Buffer length = {kAload, 0, kArraylength, kIstore, 1, jvm::kReturn};
  CHECK(converted({"([I)V", length}) == Listing{"array-length v4, v7", "return-void"});
  const Buffer far_length = {kAload, 0, kArraylength, kIstore, 20, jvm::kReturn};
  CHECK(converted({"([I)V", far_length, {}, 1, 21}) ==
        Listing{"move-object v4, v27", "array-length v0, v4", "move v24, v0", "return-void"});
}

TEST_CASE("a comparison moves its operands as what they are") {
  const Listing references =
      converted({"([I)V", {kAload, 0, kAstore, 20, kAload, 20, kAload, 0, kIfAcmpeq, 0, 3, jvm::kReturn}, {}, 2, 21});
  CHECK(references[2] == "move-object v0, v25");
  const Listing numbers =
      converted({"(I)V", {kIload, 0, kIstore, 20, kIload, 20, kIload, 0, kIfIcmpeq, 0, 3, jvm::kReturn}, {}, 2, 21});
  CHECK(numbers[2] == "move v0, v25");
}

TEST_CASE("an array access learns whether it has bytes or booleans") {
  const Buffer bytecode = {kAload, 0, kIconst0, kIaload + 4, kIconst0, kBaload, kIreturn};
  CHECK(converted({"([[Z)I", bytecode})[3] == "aget-boolean v0, v0, v1");
  CHECK(converted({"([[B)I", bytecode})[3] == "aget-byte v0, v0, v1");
}

TEST_CASE("no branch has an offset of zero") { CHECK(converted({"()V", {kGoto, 0, 0}}) == Listing{"nop", "goto ->0"}); }

TEST_CASE("a synchronized method locks, and unlocks on both ways out") {
  const Converted method({"(I)I", {kIload, 0, kIreturn}, {}, 1, 1, kAccStatic | kAccSynchronized});
  CHECK(method.definition->methods()[0].flags == (kAccStatic | kAccDeclaredSynchronized));
  CHECK(method.listing() == Listing{"const-class v1, @1", "monitor-enter v1", "goto ->5", "monitor-exit v1",
                                    "return v3", "move-exception v2", "monitor-exit v1", "throw v2"});
  CHECK(method.code.handlers_at(3)[0] == Handler{Handler::kCatchAll, 7});
}

TEST_CASE("code that outgrows a branch and a try range still converts") {
  // Each increment of a high register becomes three instructions.
  constexpr size_t kIncrements = 10000;
  Buffer bytecode = {kIconst0, kWide, kIstore, 1, 0, kIload, 0, kIfeq, 0, 8, kGotoW, 0, 0, 0, 0};
  for (size_t i = 0; i < kIncrements; ++i) bytecode.insert(bytecode.end(), {kWide, kIinc, 1, 0, 1, 0});
  const auto end = static_cast<uint16_t>(bytecode.size());
  bytecode[13] = static_cast<uint8_t>((end - 10) >> 8);
  bytecode[14] = static_cast<uint8_t>(end - 10);
  bytecode.insert(bytecode.end(), {jvm::kReturn, kAthrow});

  const Converted method({"(I)V", bytecode, {{0, end, uint16_t(end + 1), 0}}, 1, 257});
  REQUIRE(method.code.size() > UINT16_MAX);
  const Listing listing = method.listing();
  CHECK(Listing(&listing[3], &listing[5]) == Listing{"if-nez v5, ->11", "goto ->14"});
  const std::span<const TryRange> tries = method.code.tries;
  REQUIRE(tries.size() > 1);
  CHECK(tries.end()[-2].end == tries.back().start);
  CHECK(tries.back().end == method.code.size() - 3);
}

TEST_CASE("ids sort as dex demands, and names decide the version") {
  IdTables ids;
  for (const char* text : {"b", "a\xc0\x80", "a\x01", "a"}) ids.string(text);
  CHECK(ids.sort().strings == std::vector<std::string_view>{"a", "a\xc0\x80", "a\x01", "b"});

  const IdTables::Checkpoint checkpoint = ids.checkpoint();
  ids.type_named("p/Caf\xc3\xa9");
  CHECK(ids.version() == 35);
  ids.member_name("two words");
  CHECK(ids.version() == 40);
  CHECK(ids.error().empty());
  ids.member_name("a+b");
  CHECK_THAT(ids.error(), Contains("U+002B"));
  ids.roll_back(checkpoint);
  CHECK((ids.error().empty() && ids.version() == 35 && ids.sort().strings.size() == 4));
}

void compare_members(std::span<const MemberDefinition> before, std::span<const MemberDefinition> after) {
  const auto is_same = [](const MemberDefinition& a, const MemberDefinition& b) {
    const uint32_t locks = (b.flags & kAccDeclaredSynchronized) != 0 ? uint32_t{kAccSynchronized} : 0;
    return a.name == b.name && a.descriptor == b.descriptor &&
           a.flags == ((b.flags & ~kAccDeclaredSynchronized) | locks);
  };
  if (!std::ranges::equal(before, after, is_same)) FAIL("the members differ");
}

void compare(const ClassDefinition& before, const ClassDefinition& after) {
  INFO(before.name());
  compare_members(before.fields(), after.fields());
  compare_members(before.methods(), after.methods());
  const ClassDetails& a = before.details();
  const ClassDetails& b = after.details();
  bool same = before.super_name() == after.super_name() && before.source_file() == after.source_file() &&
              a.signature == b.signature && a.nest_host == b.nest_host && a.nest_members == b.nest_members &&
              a.permitted_subclasses == b.permitted_subclasses && a.annotations.size() == b.annotations.size() &&
              a.enclosing_method.has_value() == b.enclosing_method.has_value() &&
              a.record_components.has_value() == b.record_components.has_value();
  for (uint32_t i = 0; i < before.fields().size(); ++i) {
    const std::optional<Constant> value = before.initial_value(i);
    if (value && value->is_primitive()) same &= value->bits == after.initial_value(i).value_or(Constant{}).bits;
  }
  for (uint32_t i = 0; i < before.methods().size(); ++i) {
    const MethodDetails x = before.method_details(i);
    const MethodDetails y = after.method_details(i);
    same &= x.signature == y.signature && x.exceptions == y.exceptions &&
            x.annotation_default.size() == y.annotation_default.size();
  }
  if (!same) FAIL("the details differ");
}

TEST_CASE("java.base converts to dex, and reads back the same") {
  DexWriter writer;
  size_t classes = 0;
  jdk_image().for_each_class("java.base", [&](std::string_view, std::span<const uint8_t> bytes) {
    must(writer.add(*must(parse_class_file(Bytes::borrow(bytes), Trust::untrusted))));
    ++classes;
  });
  for (DexWriter::File& bytes : must(std::move(writer).finish())) {
    const std::unique_ptr<DexFile> file = open_written(std::move(bytes));
    for (uint32_t i = 0; i < file->class_count(); ++i, --classes) {
      const auto definition = must(file->define_class(i));
      const Bytes original = Bytes::borrow(*jdk_image().find_class("java.base", definition->name()));
      compare(*must(parse_class_file(original, Trust::trusted)), *definition);
      check_methods(*definition);
    }
  }
  CHECK(classes == 0);
}

TEST_CASE("a damaged class file is refused or gives a dex file that opens") {
  const std::span<const uint8_t> original = *jdk_image().find_class("java.base", "java/util/BitSet");
  std::mt19937 random(3);
  int written = 0;
  for (int round = 0; round < 1500; ++round) {
    Buffer bytes(original.begin(), original.end());
    bytes[random() % bytes.size()] = static_cast<uint8_t>(random());
    const auto definition = parse_class_file(Bytes(bytes), Trust::untrusted);
    DexWriter writer;
    if (!definition.ok() || !writer.add(*definition.value()).ok()) continue;
    Checked<std::vector<DexWriter::File>> files = std::move(writer).finish();
    if (!files.ok()) continue;
    read_everything(*must(open_written(files.value()[0])->define_class(0)));
    ++written;
  }
  CHECK(written > 300);
}

TEST_CASE("a written archive reads back, with its code aligned") {
  const Buffer text(1000, 'x');
  ZipWriter writer;
  must(writer.add("text", text, ZipWriter::Storage::compact));
  must(writer.add("empty/", {}, ZipWriter::Storage::compact));
  must(writer.add("classes.dex", text, ZipWriter::Storage::mappable));
  const Bytes bytes(std::move(writer).finish());
  const Zip zip = must(Zip::open(bytes, "written.zip"));
  CHECK(zip.find("text")->compressed_size < 100);
  CHECK(std::ranges::equal(must(zip.read(*zip.find("text"))).span(), text));
  CHECK(must(zip.read(*zip.find("empty/"))).size() == 0);
  CHECK(bytes.text().find(as_text(text)) % 4 == 0);
}

}  // namespace
}  // namespace hexart::dex
