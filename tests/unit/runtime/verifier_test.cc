#include <filesystem>
#include <functional>
#include <map>
#include <random>

#include "libdexfile/archive/jimage.h"
#include "libdexfile/archive/zip.h"
#include "libdexfile/bytecode/assembler.h"
#include "libdexfile/classfile/class_file.h"
#include "libdexfile/descriptor.h"
#include "libdexfile/dex/dex_file.h"
#include "libdexfile/synthetic_class.h"
#include "runtime/verifier/check_types.h"
#include "runtime/verifier/locking.h"
#include "tests/unit/environment.h"
#include "tests/unit/libdexfile/support.h"

namespace hexart::verifier {
namespace {

using namespace dex;
using Catch::Contains;
using enum Opcode;

const JImage& jdk_image() {
  static const JImage image = must(JImage::open(test::jdk_home() + "/lib/modules"));
  return image;
}

// A hierarchy of bare definitions, the JDK's and those added, so that no VM has to boot.
class Definitions final : public Hierarchy {
 public:
  void add(std::unique_ptr<ClassDefinition> definition) {
    added_.push_back(definition.get());
    by_name_[std::string(definition->name())] = definition.get();
    owned_.push_back(std::move(definition));
  }

  // Requires every added class to pass. Returns the methods whose locks are unbalanced.
  std::vector<std::string> verify_all() {
    std::vector<std::string> unbalanced;
    for (const ClassDefinition* definition : added_) {
      for (uint32_t i = 0; i < definition->methods().size(); ++i) {
        if (!definition->methods()[i].has_code()) continue;
        const std::string outcome = verify(*definition, i);
        if (outcome == "ok") continue;
        const std::string name = std::string(definition->name()) + '.' + std::string(definition->methods()[i].name);
        if (outcome != "unbalanced") FAIL_CHECK(name << ": " << outcome);
        unbalanced.push_back(name);
      }
    }
    return unbalanced;
  }

  std::string verify(const ClassDefinition& definition, uint32_t index) {
    holder_ = &definition;
    const Code code = must(definition.code(index));
    const Checked<> outcome = check_types(definition, definition.methods()[index], code, *this);
    if (!outcome.ok()) return outcome.error().message;
    return has_balanced_locks(definition.pool(), definition.methods()[index], code) ? "ok" : "unbalanced";
  }

  std::string_view own_name() const override { return holder_->name(); }

  // A missing class passes, as it does for dex.
  bool is_assignable(std::string_view from, std::string_view to) override {
    if (find(to) == nullptr || (find(to)->flags() & kAccInterface) != 0) return true;
    for (; !from.empty(); from = find(from)->super_name()) {
      if (from == to || find(from) == nullptr) return true;
    }
    return false;
  }

  bool is_foreign_protected(std::string_view owner, std::string_view name, std::string_view descriptor) override {
    bool reached_owner = false;
    for (const ClassDefinition* ancestor = holder_; (ancestor = find(ancestor->super_name())) != nullptr;) {
      reached_owner |= ancestor->name() == owner;
      if (!reached_owner) continue;
      for (const MemberDefinition& member : descriptor[0] == '(' ? ancestor->methods() : ancestor->fields()) {
        if (member.name != name || member.descriptor != descriptor) continue;
        return (member.flags & kAccProtected) != 0 && package_of(ancestor->name()) != package_of(own_name());
      }
    }
    return false;
  }

 private:
  const ClassDefinition* find(std::string_view name) {
    if (name == own_name()) return holder_;
    const auto [entry, is_new] = by_name_.try_emplace(std::string(name));
    if (!is_new) return entry->second;
    if (const auto bytes = jdk_image().find_class(jdk_image().module_of_package(package_of(name)), name)) {
      entry->second = owned_.emplace_back(must(parse_class_file(Bytes::borrow(*bytes), Trust::trusted))).get();
    }
    return entry->second;
  }

  const ClassDefinition* holder_ = nullptr;
  std::vector<std::unique_ptr<ClassDefinition>> owned_;
  std::vector<const ClassDefinition*> added_;
  std::map<std::string, const ClassDefinition*> by_name_;
};

// A method of class T, which extends ArrayList. Its arguments start at v4. A return-void is added to what is emitted.
class Method : public CodeAssembler {
 public:
  explicit Method(std::string_view descriptor, std::string_view name = "run")
      : CodeAssembler(4, parameter_registers(descriptor) + (name == "run" ? 0 : 1)),
        descriptor_(descriptor),
        name_(name) {
    holder.add_field("own", "I", 0);
  }

  void emit_type(Opcode opcode, std::string_view name, uint32_t a, uint32_t b = 0) {
    emit_indexed(opcode, holder.type_index(name), a, b);
  }
  void call(Opcode opcode, std::string_view owner, std::string_view name, std::string_view descriptor,
            std::initializer_list<uint32_t> arguments) {
    emit_call(opcode, holder.method_index(owner, name, descriptor), arguments);
  }
  // Passes the registers to a method with this descriptor.
  void use(std::string_view descriptor, std::initializer_list<uint32_t> arguments) {
    call(InvokeStatic, "T", "use", descriptor, arguments);
  }
  void construct(std::string_view owner, uint32_t reg) { call(InvokeDirect, owner, "<init>", "()V", {reg}); }
  void maybe(const std::function<void()>& emit_body) {
    const Label end = new_label();
    emit_const(3, 1);
    emit_branch(IfEqz, end, 3);
    emit_body();
    bind(end);
  }
  Label here() {
    const Label label = new_label();
    bind(label);
    return label;
  }

  std::string verdict() {
    emit(ReturnVoid);
    const uint32_t index = holder.add_method(name_, descriptor_, name_ == "run" ? kAccStatic : 0U, finish());
    return Definitions().verify(holder, index);
  }

  SyntheticClass holder{"T", "java/util/ArrayList"};

 private:
  std::string_view descriptor_, name_;
};

// clang-format off
#define VERDICT(arguments, ...) ([&] { Method m arguments; __VA_ARGS__; return m.verdict(); }())
// clang-format on

TEST_CASE("constants are untyped until used, and other primitives keep their type") {
  CHECK(VERDICT(("()V"), m.emit_const(0, 0), m.use("(IF[I)V", {0, 0, 0})) == "ok");
  CHECK(VERDICT(("()V"), m.emit_const_wide(0, 7), m.use("(JD)V", {0, 1, 0, 1})) == "ok");
  CHECK_THAT(VERDICT(("()V"), m.emit_const(0, 1), m.use("([I)V", {0})), Contains("v0 holds a constant, not [I"));
  CHECK_THAT(VERDICT(("(F)V"), m.emit(NegInt, 0, 4)), Contains("v4 holds float, not int"));
  CHECK_THAT(VERDICT(("([I)V"), m.emit(Move, 0, 4)), Contains("the source is [I"));
  CHECK_THAT(VERDICT(("([II)V"), m.emit_branch(IfEq, m.here(), 4, 5)), Contains("not int"));
  CHECK_THAT(VERDICT(("()V"), m.maybe([&] { m.emit_const(0, 1); }), m.emit(NegInt, 0, 0)), Contains("no usable value"));
}

TEST_CASE("a wide value needs both its halves") {
  CHECK(VERDICT(("(J)V"), m.emit(MoveWide, 3, 4), m.use("(J)V", {3, 4})) == "ok");
  CHECK_THAT(VERDICT(("(J)V"), m.emit_const(5, 0), m.emit(MoveWide, 0, 4)), Contains("the other half"));
  CHECK_THAT(VERDICT(("(J)V"), m.emit_const_wide(3, 0), m.emit(NegLong, 0, 4)), Contains("half a constant"));
  CHECK_THAT(VERDICT(("(JJ)V"), m.use("(J)V", {4, 7})), Contains("register pair"));
  CHECK_THAT(VERDICT(("(J)V"), m.use("(J)V", {4})), Contains("too few"));
}

TEST_CASE("a merge keeps every class that can arrive") {
  const auto merged_into = [](std::string_view use) {
    return VERDICT(("(Ljava/lang/Integer;Ljava/lang/Long;)V"), m.maybe([&] { m.emit(MoveObject, 4, 5); }),
                   m.use(use, {4}));
  };
  CHECK(merged_into("(Ljava/lang/Number;)V") == "ok");
  CHECK(merged_into("(Ljava/lang/Runnable;)V") == "ok");
  CHECK_THAT(merged_into("(Ljava/lang/Long;)V"), Contains("java.lang.Integer or java.lang.Long"));
  CHECK_THAT(VERDICT(("(Ljava/lang/String;)V"), m.emit(Throw, 4)), Contains("not java.lang.Throwable"));
  CHECK_THAT(VERDICT(("(Ljava/lang/Runnable;)V"), m.use("(Ljava/lang/Thread;)V", {4})),
             Contains("not java.lang.Thread"));
}

TEST_CASE("an array access suits the array") {
  CHECK(VERDICT(("([[II)V"), m.emit(AgetObject, 0, 4, 5), m.emit(Aput, 5, 0, 5),
                m.use("([Ljava/lang/Object;)V", {4})) == "ok");
  CHECK(VERDICT(("([ZI)V"), m.emit(AputByteOrBoolean, 5, 4, 5)) == "ok");
  CHECK(VERDICT(("()V"), m.emit_const(0, 0), m.emit(AgetWide, 1, 0, 0), m.emit(AputWide, 1, 0, 0)) == "ok");
  CHECK_THAT(VERDICT(("([BI)V"), m.emit(Aput, 5, 4, 5)), Contains("suitable array"));
  CHECK_THAT(VERDICT(("([II)V"), m.emit(AgetObject, 0, 4, 5)), Contains("suitable array"));
  CHECK_THAT(VERDICT(("([FI)V"), m.emit(Aput, 5, 4, 5)), Contains("not float"));
  CHECK_THAT(VERDICT(("(Ljava/lang/Object;)V"), m.emit(ArrayLength, 0, 4)), Contains("suitable array"));
  CHECK_THAT(VERDICT(("([I)V"), m.use("([Ljava/lang/Object;)V", {4})), Contains("v4 holds [I"));
  CHECK_THAT(VERDICT(("([B)V"), m.emit_fill_array_data(4, 2, std::vector<uint8_t>(2))), Contains("suitable array"));
  CHECK_THAT(VERDICT(("(I)V"), m.emit_type(NewArray, "T", 0, 4)), Contains("not an array"));
}

TEST_CASE("an object is constructed before it is used") {
  const auto make = [](Method& m) { m.emit_type(NewInstance, "T", 0); };
  CHECK(VERDICT(("()V"), make(m), m.emit(MoveObject, 1, 0), m.construct("T", 0), m.use("(LT;)V", {1})) == "ok");
  CHECK_THAT(VERDICT(("()V"), make(m), m.use("(Ljava/lang/Object;)V", {0})), Contains("unconstructed T"));
  CHECK_THAT(VERDICT(("()V"), make(m), m.construct("java/lang/String", 0)), Contains("not an unconstructed"));
  CHECK_THAT(VERDICT(("(LT;)V"), m.construct("T", 4)), Contains("not an unconstructed"));

  const auto set = [](Method& m, std::string_view field) {
    m.emit_indexed(Iput, m.holder.field_index("T", field, "I"), 5, 4);
  };
  CHECK(VERDICT(("(I)V", "<init>"), set(m, "own"), m.construct("java/util/ArrayList", 4)) == "ok");
  CHECK_THAT(VERDICT(("(I)V", "<init>"), set(m, "modCount")), Contains("unconstructed T"));
  CHECK_THAT(VERDICT(("()V", "<init>"), m.maybe([&] { m.construct("T", 4); })), Contains("called no other"));
}

TEST_CASE("members are used by their rules") {
  const auto clone = [](Method& m) { m.call(InvokeVirtual, "java/lang/Object", "clone", "()Ljava/lang/Object;", {4}); };
  CHECK(VERDICT(("(LT;)V"), clone(m)) == "ok");
  CHECK(VERDICT(("([I)V"), clone(m)) == "ok");
  CHECK_THAT(VERDICT(("(Ljava/lang/String;)V"), clone(m)), Contains("protected"));
  CHECK_THAT(VERDICT(("(Ljava/util/ArrayList;)V"), m.call(InvokeSpecial, "java/util/ArrayList", "clear", "()V", {4})),
             Contains("not T"));
  CHECK_THAT(VERDICT(("(LT;)V"), m.emit_indexed(IgetWide, m.holder.field_index("T", "own", "I"), 0, 4)),
             Contains("type is int"));
  CHECK_THAT(VERDICT(("([I)V"), m.emit_indexed(Iget, m.holder.field_index("T", "own", "I"), 0, 4)), Contains("not T"));
  CHECK_THAT(VERDICT(("()V"), m.call(InvokeStatic, "T", "<clinit>", "()V", {})), Contains("cannot be called"));
  CHECK_THAT(VERDICT(("(I)V"), m.emit(Return, 4)), Contains("returns void"));
}

TEST_CASE("results and exceptions are taken at once") {
  CHECK_THAT(VERDICT(("()V"), m.use("()I", {}), m.emit(Nop), m.emit(MoveResult, 0)), Contains("no usable value"));
  CHECK_THAT(VERDICT(("()V"), m.maybe([&] { m.use("()I", {}); }), m.emit(MoveResult, 0)), Contains("no usable value"));
  CHECK_THAT(VERDICT(("()V"), m.use("()I", {}), m.emit(MoveResultObject, 0)), Contains("the source is int"));

  // The handler sees v0 as it was before the instruction that threw.
  const auto with_handler = [](bool falls_in, std::string_view use) {
    Method m("([I)V");
    m.emit(MoveObject, 0, 4);
    const Label start = m.here();
    m.emit(ArrayLength, 0, 4);
    if (!falls_in) m.emit(ReturnVoid);
    const Label handler = m.here();
    m.add_handler(start, handler, m.holder.type_index("java/lang/Error"), handler);
    m.emit(MoveException, 1);
    m.use(use, {0, 1});
    return m.verdict();
  };
  CHECK(with_handler(false, "([ILjava/lang/Error;)V") == "ok");
  CHECK_THAT(with_handler(false, "(ILjava/lang/Error;)V"), Contains("v0 holds [I"));
  CHECK_THAT(with_handler(true, "([ILjava/lang/Error;)V"), Contains("move-exception"));
}

TEST_CASE("control may not fall off the end") {
  SyntheticClass holder("T");
  CodeAssembler assembler(0, 0);
  assembler.emit(Nop);
  holder.add_method("run", "()V", kAccStatic, assembler.finish());
  CHECK_THAT(Definitions().verify(holder, 0), Contains("falls off"));
}

TEST_CASE("unbalanced locking is reported, not refused") {
  const auto locking = [](const std::function<void(Method&)>& while_locked) {
    return VERDICT(("(LT;LT;)V"), m.emit(MoveObject, 0, 4), m.emit(MonitorEnter, 4), while_locked(m),
                   m.emit(MonitorExit, 0));
  };
  CHECK(locking([](Method&) {}) == "ok");
  CHECK(locking([](Method& m) { m.emit(MoveObject, 0, 5); }) == "unbalanced");
  CHECK(locking([](Method& m) { m.use("()V", {}); }) == "unbalanced");
  CHECK(locking([](Method& m) { m.emit(MonitorExit, 4); }) == "unbalanced");
  CHECK(locking([](Method& m) { m.maybe([&] { m.emit(ReturnVoid); }); }) == "unbalanced");
}

TEST_CASE("the conformance programs verify") {
  for (const auto& file : std::filesystem::recursive_directory_iterator(test::source_root() + "/tests/conformance")) {
    if (file.path().stem() != "classes") continue;
    INFO(file);
    const DexFiles files = must(open_dex_path(file.path()));
    Definitions definitions;
    for (const std::unique_ptr<DexFile>& dex : files) {
      for (uint32_t number = 0; number < dex->class_count(); ++number) definitions.add(must(dex->define_class(number)));
    }
    CHECK_THAT(definitions.verify_all(), Catch::Equals(std::vector<std::string>{}));
  }
}

TEST_CASE("damaged code that passes is fit for flow analysis") {
  const std::span<const uint8_t> original = *jdk_image().find_class("java.base", "java/util/TimerThread");
  Definitions definitions;
  std::mt19937 random(4);
  int refused = 0;
  for (int round = 0; round < 20000; ++round) {
    std::vector<uint8_t> bytes(original.begin(), original.end());
    bytes[random() % bytes.size()] = static_cast<uint8_t>(random());
    const auto parsed = parse_class_file(Bytes(bytes), Trust::untrusted);
    if (!parsed.ok()) continue;
    const ClassDefinition& definition = *parsed.value();
    bool passes = true;
    for (uint32_t i = 0; passes && i < definition.methods().size(); ++i) {
      const std::string verdict = definition.code(i).ok() ? definitions.verify(definition, i) : "untranslatable";
      passes = verdict == "ok" || verdict == "unbalanced";
      refused += verdict.find(" at pc ") != std::string::npos ? 1 : 0;
    }
    if (passes) check_methods(definition);
  }
  CHECK(refused > 50);
}

TEST_CASE("java.base verifies") {
  Definitions definitions;
  jdk_image().for_each_class("java.base", [&](std::string_view, std::span<const uint8_t> bytes) {
    definitions.add(must(parse_class_file(Bytes::borrow(bytes), Trust::untrusted)));
  });
  CHECK_THAT(definitions.verify_all(), Catch::Equals(std::vector<std::string>{}));
}

// Not run by default, since it depends on what the machine has installed.
TEST_CASE("the system's jars verify", "[.]") {
  for (const auto& file : std::filesystem::directory_iterator("/usr/share/java")) {
    if (file.is_symlink() || file.path().extension() != ".jar") continue;
    INFO(file);
    const Zip jar = must(Zip::open(file.path()));
    Definitions definitions;
    for (const Zip::Entry& entry : jar.entries()) {
      if (!entry.name.ends_with(".class") || entry.name.ends_with("module-info.class")) continue;
      definitions.add(must(parse_class_file(must(jar.read(entry)), Trust::untrusted)));
    }
    for (const std::string& name : definitions.verify_all()) WARN("unbalanced locks in " << name);
  }
}

}  // namespace
}  // namespace hexart::verifier
