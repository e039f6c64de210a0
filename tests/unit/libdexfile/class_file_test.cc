#include "libdexfile/classfile/class_file.h"

#include <filesystem>
#include <random>

#include "libdexfile/archive/zip.h"
#include "libdexfile/classfile/jvm_opcode.h"
#include "tests/unit/libdexfile/class_files.h"
#include "tests/unit/libdexfile/support.h"

namespace hexart::dex {
namespace {

using namespace jvm;
using Catch::Contains;

Listing translated(const Method& method) {
  const auto definition = must(parse_class_file(class_with(method), Trust::untrusted));
  const Checked<Code> code = definition->code(0);
  return code.ok() ? listing_of(code.value()) : Listing{code.error().message};
}

std::unique_ptr<ClassDefinition> jdk_class(std::string_view name) {
  return must(parse_class_file(Bytes::borrow(*jdk_image().find_class("java.base", name)), Trust::trusted));
}

TEST_CASE("operands stay where they are, and constants fold into instructions") {
  CHECK(translated({"(II)V", {kIload, 0, kIload, 1, kIadd, kIstore, 2, jvm::kReturn}}) ==
        Listing{"add-int v4, v6, v7", "return-void"});
  CHECK(translated({"(I)I", {kBipush, 9, kIload, 0, kIadd + 4, kIreturn}}) ==
        Listing{"rsub-int/lit v0, v7, #9", "return v0"});
  CHECK(translated({"(I)V", {kIconst0, kIload, 0, kIfIcmpeq + 2, 0, 3, jvm::kReturn}}) ==
        Listing{"if-gtz v7, ->2", "return-void"});
  CHECK(translated({"()V", {kIconst0 + 2, kNewarray, 10, kDup, kIconst0, kBipush, 7, kIastore, jvm::kReturn}})[2] ==
        "fill-array-data v0, ->8");
}

TEST_CASE("a small result is narrowed, and an array of unknown type takes either") {
  CHECK(translated({"(I)Z", {kIload, 0, kIreturn}}) == Listing{"and-int/lit v0, v7, #1", "return v0"});
  CHECK(translated({"([Z)Z", {kAload, 0, kIconst0, kIaload + 5, kIreturn}})[1] == "aget-boolean v0, v7, v1");
  CHECK(translated({"()I", {kAconstNull, kIconst0, kIaload + 5, kIreturn}})[2] == "aget-byte-or-boolean v0, v0, v1");
}

TEST_CASE("a cast does not overwrite a local that a handler can see") {
  const Buffer bytecode = {kAload, 0, kCheckcast, 0, 2, kAstore, 1, jvm::kReturn, kAstore, 2, jvm::kReturn};
  CHECK(translated({"([I)V", bytecode}) == Listing{"move-object v4, v7", "check-cast v4, @2", "return-void"});
  CHECK(translated({"([I)V", bytecode, {{0, 7, 8, 0}}}) == Listing{"move-object v0, v7", "check-cast v0, @2",
                                                                   "move-object v4, v0", "return-void",
                                                                   "move-exception v5", "return-void"});
}

TEST_CASE("a loop that is entered at its bottom keeps its layout") {
  CHECK(translated({"(I)V", {kGoto, 0, 6, kIinc, 0, 1, kIload, 0, kIfeq, 0xff, 0xfb, jvm::kReturn}}) ==
        Listing{"goto ->4", "add-int/lit v7, v7, #1", "if-eqz v7, ->2", "return-void"});
}

TEST_CASE("each jsr gets a copy of its subroutine") {
  CHECK(translated({"(I)V", {kJsr, 0, 7, kJsr, 0, 4, jvm::kReturn, kAstore, 1, kIinc, 0, 1, kRet, 1}}) ==
        Listing{"goto ->5", "goto ->9", "return-void", "add-int/lit v7, v7, #1", "goto ->2", "add-int/lit v7, v7, #1",
                "goto ->4"});
}

TEST_CASE("bad bytecode is refused") {
  const auto error = [](const Buffer& bytecode) { return translated({"()V", bytecode})[0]; };
  CHECK_THAT(error({kPop, jvm::kReturn}), Contains("underflow"));
  CHECK_THAT(error({kLconst0, kLconst0, kIconst0}), Contains("overflow"));
  CHECK_THAT(error({kLconst0, kPop, jvm::kReturn}), Contains("split"));
  CHECK_THAT(error({kIconst0, kAthrow}), Contains("bad type"));
  CHECK_THAT(error({kNop}), Contains("falls off"));
  CHECK_THAT(error({kIload, 4}), Contains("illegal local"));
  CHECK_THAT(error({kGoto, 0, 1}), Contains("inside an instruction"));
  CHECK_THAT(error({kIconst0, kGoto, 0xff, 0xff}), Contains("inconsistent"));
  CHECK_THAT(error({kJsr, 0, 3, kAstore, 0, kJsr, 0xff, 0xfe}), Contains("recursive"));
  CHECK_THAT(error({kGetstatic, 0, 2}), Contains("wrong kind"));
  CHECK_THAT(error({0xca}), Contains("bad instruction"));
}

// Makes a random program that shuffles ints and longs between the stack and six locals, and runs it as it goes. In the
// model a long is its value and then a zero; values are small, so that its low register holds it all.
class Shuffle {
 public:
  static constexpr uint8_t kLocals = 6;

  explicit Shuffle(uint32_t seed) : random_(seed) {
    for (int step = 0; step < 40; ++step) add_step();
    // Folds the whole state into one number.
    for (uint8_t local = 0; local < kLocals; ++local) load(local);
    if (stack_.back().is_long) to_int();
    while (stack_.size() > 1) {
      bytecode.insert(bytecode.end(), {kBipush, 31, kIadd + 8, kIstore, kLocals});
      const uint32_t hash = pop().value * 31;
      if (stack_.back().is_long) to_int();
      bytecode.insert(bytecode.end(), {kIload, kLocals, kIadd});
      stack_.back().value += hash;
    }
    bytecode.push_back(kIreturn);
    result = stack_[0].value;
  }

  Buffer bytecode;
  uint32_t result = 0;

 private:
  struct Value {
    uint32_t value;
    bool is_long;
  };

  Value pop() {
    const Value top = stack_.back();
    stack_.pop_back();
    return top;
  }
  void to_int() {
    bytecode.push_back(kI2l + 3);
    stack_.back().is_long = false;
  }
  void load(uint8_t local) {
    if (!locals_[local]) return;
    bytecode.insert(bytecode.end(), {uint8_t(kIload + locals_[local]->is_long), local});
    stack_.push_back(*locals_[local]);
  }
  void store(uint8_t local) {
    const Value value = pop();
    bytecode.insert(bytecode.end(), {uint8_t(kIstore + value.is_long), local});
    if (local > 0 && locals_[local - 1] && locals_[local - 1]->is_long) locals_[local - 1].reset();
    if (value.is_long) locals_[local + 1].reset();
    locals_[local] = value;
  }
  // How many values make up the top `slots`, or -1.
  int count_of(int slots) const {
    int count = 0;
    for (; slots > 0 && count < int(stack_.size()); ++count) slots -= stack_.end()[-1 - count].is_long ? 2 : 1;
    return slots == 0 ? count : -1;
  }
  void duplicate(int form) {
    const int top = count_of(form / 3 + 1);
    const int all = count_of(form / 3 + 1 + form % 3);
    if (top < 0 || all < 0) return;
    bytecode.push_back(kDup + form);
    const std::vector<Value> copy(stack_.end() - top, stack_.end());
    stack_.insert(stack_.end() - all, copy.begin(), copy.end());
  }

  void add_step() {
    const auto local = uint8_t(random_() % (kLocals - 1));
    const uint32_t choice = random_() % 16;
    if (choice < 2 || stack_.empty()) {
      stack_.push_back({uint32_t(random_() % 100), choice == 0});
      bytecode.insert(bytecode.end(), {kBipush, uint8_t(stack_.back().value)});
      if (choice == 0) bytecode.push_back(kI2l);
    } else if (choice < 4) {
      load(local);
    } else if (choice < 7) {
      store(local);
    } else if (choice < 11) {
      duplicate(int(random_() % 6));
    } else if (choice == 11 && count_of(2) == 2) {
      bytecode.push_back(kSwap);
      std::swap(stack_.end()[-1], stack_.end()[-2]);
    } else if (choice == 12 && locals_[local] && !locals_[local]->is_long) {
      bytecode.insert(bytecode.end(), {kIinc, local, 1});
      ++locals_[local]->value;
    } else if (choice == 13 && random_() % 2 == 0) {
      bytecode.insert(bytecode.end(), {kGoto, 0, 3});
    } else {
      bytecode.push_back(kIneg + stack_.back().is_long);
      stack_.back().value = -stack_.back().value;
    }
    if (stack_.empty()) add_step();
  }

  std::mt19937 random_;
  std::vector<Value> stack_;
  std::array<std::optional<Value>, kLocals> locals_ = {Value{1000, false}, Value{2000, false}};
};

uint32_t run_shuffle(const Code& code) {
  using Op = dex::Opcode;
  std::vector<uint32_t> v(code.first_in());
  v.insert(v.end(), {1000, 2000});
  for (const Instruction& i : code.instructions()) {
    const auto literal = static_cast<uint32_t>(i.literal);
    switch (i.opcode) {
      case Op::Return: return v[i.a];
      case Op::Const:
      case Op::ConstWide: v[i.a] = literal; break;
      case Op::NegInt:
      case Op::NegLong: v[i.a] = -v[i.b]; break;
      case Op::AddInt: v[i.a] = v[i.b] + v[i.c]; break;
      case Op::AddIntLit: v[i.a] = v[i.b] + literal; break;
      case Op::MulIntLit: v[i.a] = v[i.b] * literal; break;
      default: v[i.a] = v[i.b]; break;
    }
    if (is_wide(i.info().a)) v[i.a + 1] = 0xdead;
  }
  return 0;
}

TEST_CASE("random shuffles of the stack and the locals keep every value") {
  for (uint32_t seed = 0; seed < 3000; ++seed) {
    const Shuffle shuffle(seed);
    const auto definition = must(
        parse_class_file(class_with({"(II)I", shuffle.bytecode, {}, 200, Shuffle::kLocals + 1}), Trust::untrusted));
    INFO("seed " << seed);
    REQUIRE(run_shuffle(must(definition->code(0))) == shuffle.result);
  }
}

TEST_CASE("the jimage finds classes, resources and packages") {
  CHECK(jdk_image().find_resource("java.base", "java/lang/String.class"));
  CHECK(jdk_image().find_class("java.base", "module-info"));
  CHECK_FALSE(jdk_image().find_class("java.base", "java/lang/Missing"));
  CHECK_FALSE(jdk_image().find_class("java.sql", "java/lang/String"));
  CHECK(jdk_image().module_of_package("java/util/logging") == "java.logging");
  CHECK(jdk_image().module_of_package("java/util") == "java.base");
  CHECK(jdk_image().module_of_package("no/such").empty());
}

TEST_CASE("a class file gives its members, hints and details") {
  const auto string = jdk_class("java/lang/String");
  CHECK(string->super_name() == "java/lang/Object");
  CHECK(string->source_file() == "String.java");
  CHECK(string->fields()[0].name == "value");
  CHECK(string->fields()[0].hints == kHintStable);
  CHECK(string->details().signature.starts_with("Ljava/lang/Object;"));
  CHECK(jdk_class("java/lang/Integer")->initial_value(0)->bits == INT32_MIN);
  CHECK(jdk_class("java/util/HashMap$Node")->details().nest_host == "java/util/HashMap");
  CHECK(jdk_class("java/util/Map")->details().inner_classes[0].simple_name == "Entry");
  CHECK_FALSE(jdk_class("java/lang/constant/ConstantDesc")->details().permitted_subclasses.value().empty());
}

TEST_CASE("a version that is too new is told from a malformed file") {
  const Bytes good = class_with({"()V", {jvm::kReturn}});
  Buffer bytes(good.span().begin(), good.span().end());
  bytes[7] = 62;
  CHECK(parse_class_file(Bytes(bytes), Trust::untrusted).error().kind == ClassFileError::Kind::unsupported_version);
  for (size_t size = 0; size < good.size(); ++size) {
    const auto outcome = parse_class_file(good.slice(0, size), Trust::untrusted);
    REQUIRE((!outcome.ok() && outcome.error().kind == ClassFileError::Kind::malformed));
  }
}

TEST_CASE("a damaged class file is refused or gives well-formed code") {
  const std::span<const uint8_t> original = *jdk_image().find_class("java.base", "java/util/stream/Streams");
  std::mt19937 random(2);
  int accepted = 0;
  for (int round = 0; round < 5000; ++round) {
    Buffer bytes(original.begin(), original.end());
    bytes[random() % bytes.size()] = static_cast<uint8_t>(random());
    const auto outcome = parse_class_file(Bytes(bytes), Trust::untrusted);
    if (outcome.ok()) read_everything(*outcome.value());
    accepted += outcome.ok();
  }
  CHECK((accepted > 500 && accepted < 4500));
}

TEST_CASE("every method of java.base translates") {
  size_t methods = 0;
  jdk_image().for_each_class("java.base", [&](std::string_view name, std::span<const uint8_t> bytes) {
    INFO(name);
    methods += check_methods(*must(parse_class_file(Bytes::borrow(bytes), Trust::untrusted)));
  });
  CHECK(methods > 40000);
}

// Not run by default, since it depends on what the machine has installed.
TEST_CASE("every method of the system's jars translates", "[.]") {
  size_t methods = 0;
  for (const auto& file : std::filesystem::directory_iterator("/usr/share/java")) {
    if (file.is_symlink() || file.path().extension() != ".jar") continue;
    const Zip jar = must(Zip::open(file.path()));
    for (const Zip::Entry& entry : jar.entries()) {
      if (!entry.name.ends_with(".class") || entry.name.ends_with("module-info.class")) continue;
      INFO(file << ' ' << entry.name);
      methods += check_methods(*must(parse_class_file(must(jar.read(entry)), Trust::untrusted)));
    }
  }
  CHECK(methods > 0);
}

}  // namespace
}  // namespace hexart::dex
