#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <catch2/catch.hpp>
#include <cstring>
#include <string>
#include <vector>

#include "compiler/target/mips/assembler.h"
#include "libdexfile/base/function_ref.h"
#include "tests/unit/compiler/encodings.h"

namespace hexart::compiler::mips {
namespace {

using Words = std::vector<uint32_t>;
using Writer = FunctionRef<void(Assembler&, CodeBuffer&)>;

std::vector<uint8_t> bytes_of(Writer write) {
  CodeBuffer code(branch_format(true));
  Assembler assembler(code, true);
  write(assembler, code);
  return code.finish();
}

Words words_of(Writer write) {
  const std::vector<uint8_t> bytes = bytes_of(write);
  Words words(bytes.size() / 4);
  std::memcpy(words.data(), bytes.data(), bytes.size());
  return words;
}

std::string mnemonic_of(std::string name) {
  if (name.starts_with('f')) name.erase(0, 1);
  if (name.ends_with('_')) name.pop_back();
  std::replace(name.begin(), name.end(), '_', '.');
  return name;
}

#define EXPECT_ENCODING(call, ...) add(fmt::format(__VA_ARGS__), [&](Assembler& a, CodeBuffer&) { call; })

// Every instruction, on three registers of each class.
class Forms {
 public:
  Forms(test::Encodings& encodings, int x, int y, int z) : encodings_(encodings), x_(x), y_(y), z_(z) {}

  void add_all() {
#define HEXART_MIPS(format, name, bits) add(op::name, mnemonic_of(#name));
#include "compiler/target/mips/instructions.def"
#undef HEXART_MIPS
    EXPECT_ENCODING(a.lui(x_, 0xabcd), "lui ${}, 0xabcd", x_);
    EXPECT_ENCODING(a.trap(), "break");
    for (const Barrier barrier : {Barrier::full, Barrier::store_store, Barrier::acquire, Barrier::release}) {
      EXPECT_ENCODING(a.sync(barrier), "sync {}", static_cast<int>(barrier));
    }
    add_conditional_moves();
    add_branches();
  }

 private:
  static char letter(Format format) { return "sd..wl"[static_cast<int>(format) - static_cast<int>(Format::s)]; }

  // Of a branch, the delay slot is left out.
  void add(std::string text, Writer write) {
    std::vector<uint8_t> bytes = bytes_of(write);
    bytes.resize(4);
    encodings_.add(std::move(text), std::move(bytes));
  }

  void add(Binary op, const std::string& name) {
    EXPECT_ENCODING(a(op, x_, y_, z_), "{} ${}, ${}, ${}", name, x_, y_, z_);
  }
  void add(ShiftBy op, const std::string& name) {
    EXPECT_ENCODING(a(op, x_, y_, z_), "{} ${}, ${}, ${}", name, x_, y_, z_);
  }
  void add(Shuffle op, const std::string& name) { EXPECT_ENCODING(a(op, x_, y_), "{} ${}, ${}", name, x_, y_); }
  void add(Count op, const std::string& name) { EXPECT_ENCODING(a(op, x_, y_), "{} ${}, ${}", name, x_, y_); }
  void add(Fetch op, const std::string& name) { EXPECT_ENCODING(a(op, x_), "{} ${}", name, x_); }
  void add(ToFloat op, const std::string& name) {
    EXPECT_ENCODING(a(op, x_, float_reg(y_)), "{} ${}, $f{}", name, x_, y_);
  }
  void add(FromFloat op, const std::string& name) {
    EXPECT_ENCODING(a(op, x_, float_reg(y_)), "{} ${}, $f{}", name, x_, y_);
  }
  void add(Read op, const std::string& name) { add_access(op, name); }
  void add(Write op, const std::string& name) { add_access(op, name); }

  void add(Immediate op, const std::string& name) {
    const bool is_logical = name == "andi" || name.ends_with("ori");
    for (const int value : {1, is_logical ? UINT16_MAX : INT16_MIN}) {
      EXPECT_ENCODING(a(op, x_, y_, value), "{} ${}, ${}, {}", name, x_, y_, value);
    }
  }

  void add(Shift op, const std::string& name) {
    for (const unsigned distance : {0, 31, 32, 63}) {
      if (distance >= 32 && !name.starts_with('d')) return;
      EXPECT_ENCODING(a(op, x_, y_, distance), "{}{} ${}, ${}, {}", name, distance >= 32 ? "32" : "", x_, y_,
                      distance % 32);
    }
  }

  void add(Extract op, const std::string& name) {
    constexpr std::array<std::array<unsigned, 2>, 6> kFields = {
        {{0, 1}, {0, 32}, {31, 1}, {31, 33}, {0, 63}, {32, 32}}};
    for (const auto& field : kFields) {
      if (field[0] + field[1] > 32 && !name.starts_with('d')) return;
      EXPECT_ENCODING(a(op, x_, y_, field[0], field[1]), "{} ${}, ${}, {}, {}", name, x_, y_, field[0], field[1]);
    }
  }

  // Without `$0`, a division is a macro.
  void add(HiLo op, const std::string& name) {
    EXPECT_ENCODING(a(op, x_, y_), "{} {}${}, ${}", name, name.find("div") != std::string::npos ? "$0, " : "", x_, y_);
  }

  template <typename Opcode>
  void add_access(Opcode op, const std::string& name) {
    const bool is_float = name.ends_with("c1");
    for (const int offset : {0, INT16_MIN, INT16_MAX}) {
      EXPECT_ENCODING(a(op, is_float ? float_reg(x_) : x_, Mem{static_cast<Reg>(y_), offset}), "{} ${}{}, {}(${})",
                      name, is_float ? "f" : "", x_, offset, y_);
    }
  }

  void add(FloatBinary op, const std::string& name) {
    for (const Format format : {Format::s, Format::d}) {
      EXPECT_ENCODING(a(op, format, float_reg(x_), float_reg(y_), float_reg(z_)), "{}.{} $f{}, $f{}, $f{}", name,
                      letter(format), x_, y_, z_);
    }
  }

  void add(FloatUnary op, const std::string& name) {
    const bool converts = name.starts_with("cvt");
    for (const Format format : {Format::s, Format::d, Format::w, Format::l}) {
      if (converts ? name.back() == letter(format) : format > Format::d) continue;
      EXPECT_ENCODING(a(op, format, float_reg(x_), float_reg(y_)), "{}.{} $f{}, $f{}", name, letter(format), x_, y_);
    }
  }

  void add(FloatTest op, const std::string& name) {
    for (const Format format : {Format::s, Format::d}) {
      EXPECT_ENCODING(a(op, format, float_reg(x_), float_reg(y_)), "{}.{} $f{}, $f{}", name, letter(format), x_, y_);
    }
  }

  void add_conditional_moves() {
    const auto flag = static_cast<Reg>(z_);
    const std::array<std::pair<Test, char>, 4> tests = {
        {{{Test::eq, flag}, 'z'}, {{Test::ne, flag}, 'n'}, {Test::of_fp(false), 'f'}, {Test::of_fp(true), 't'}}};
    for (const auto& entry : tests) {
      const Test test = entry.first;
      const std::string condition = test.is_fp() ? "$fcc0" : fmt::format("${}", z_);
      EXPECT_ENCODING(a.move_if(test, x_, y_), "mov{} ${}, ${}, {}", entry.second, x_, y_, condition);
      for (const Format format : {Format::s, Format::d}) {
        EXPECT_ENCODING(a.move_if(test, float_reg(x_), float_reg(y_), format), "mov{}.{} $f{}, $f{}, {}", entry.second,
                        letter(format), x_, y_, condition);
      }
    }
  }

  void add_branches() {
    const auto add_branch = [this](const std::string& text, Test test) {
      add(text + " -4", [&](Assembler& a, CodeBuffer& code) { a.branch(test, code.here()); });
    };
    const auto left = static_cast<Reg>(x_);
    add_branch(fmt::format("beq ${}, ${},", x_, y_), {Test::eq, left, static_cast<Reg>(y_)});
    add_branch(fmt::format("bne ${}, ${},", x_, y_), {Test::ne, left, static_cast<Reg>(y_)});
    add_branch(fmt::format("bltz ${},", x_), {Test::ltz, left});
    add_branch(fmt::format("bgez ${},", x_), {Test::gez, left});
    add_branch(fmt::format("blez ${},", x_), {Test::lez, left});
    add_branch(fmt::format("bgtz ${},", x_), {Test::gtz, left});
    add_branch("bc1f", Test::of_fp(false));
    add_branch("bc1t", Test::of_fp(true));
    add("bal -4", [](Assembler& a, CodeBuffer& code) { a.call(code.here()); });
    EXPECT_ENCODING(a.link_before_slot(), "bal 4");
    EXPECT_ENCODING(a.jump_to(x_), "jr ${}", x_);
    EXPECT_ENCODING(a.call_to(y_), "jalr ${}", y_);
  }

  test::Encodings& encodings_;
  const int x_;
  const int y_;
  const int z_;
};

constexpr std::string_view kMachine = "-triple=mips64el-linux-gnuabi64 -mcpu=mips64r2";
constexpr std::string_view kDirectives = ".set noreorder\n.set noat";

// MIPS32 encodes its subset of the instructions in the same way.
TEST_CASE("MIPS instructions are encoded as llvm-mc encodes them") {
  test::Encodings encodings;
  Forms(encodings, 31, 2, 21).add_all();
  Forms(encodings, 4, 29, 10).add_all();
  encodings.check(kMachine, kDirectives);
}

TEST_CASE("a MIPS branch beyond 128 KiB goes through a computed jump") {
  constexpr int kWordsBetween = 0x9000;
  const std::vector<uint8_t> bytes = bytes_of([](Assembler& a, CodeBuffer& code) {
    const CodeLabel far = code.new_label();
    a.branch({Test::ne, a0, a1}, far);
    for (int i = 0; i < kWordsBetween; ++i) a.trap();
    code.bind(far);
  });
  // From the fifth word, where `ra` points, there are 6 + 0x9000 words to go.
  constexpr std::array kExpected = {"b 32",
                                    "nop",
                                    "or $25, $31, $0",
                                    "bal 4",
                                    "lui $1, 2",
                                    "ori $1, $1, 0x4018",
                                    "daddu $1, $1, $31",
                                    "jr $1",
                                    "or $31, $25, $0",
                                    "bne $4, $5, -32",
                                    "nop"};
  REQUIRE(bytes.size() == 4 * (kExpected.size() + kWordsBetween));
  test::Encodings encodings;
  auto next = bytes.begin();
  for (const char* text : kExpected) {
    encodings.add(text, {next, next + 4});
    next += 4;
  }
  encodings.check(kMachine, kDirectives);
}

TEST_CASE("a MIPS delay slot takes only an instruction that can wait") {
  const auto word = [](Writer write) { return words_of(write)[0]; };
  const auto store = [](Assembler& a, CodeBuffer&) { a(op::sw, a1, {a2}); };
  const auto slot_after = [](Writer write) {
    return words_of([&](Assembler& a, CodeBuffer& code) {
             write(a, code);
             a.jump_to(a0);
           })
        .back();
  };
  const auto store_then = [&](Writer write) {
    return slot_after([&](Assembler& a, CodeBuffer& code) {
      store(a, code);
      write(a, code);
    });
  };

  CHECK(slot_after(store) == word(store));
  CHECK(store_then([](Assembler& a, CodeBuffer&) { a.move(a0, a3); }) == word(store));
  CHECK(store_then([](Assembler& a, CodeBuffer&) { a(op::lw, a0, {a3}); }) == 0);
  CHECK(store_then([](Assembler& a, CodeBuffer&) { a.sync(Barrier::release); }) == 0);
  CHECK(store_then([](Assembler&, CodeBuffer& code) { code.here(); }) == 0);
  CHECK(store_then([](Assembler& a, CodeBuffer&) {
          a.move(a1, a3);
          a.move(a0, a1);
        }) == 0);
  CHECK(slot_after([&](Assembler& a, CodeBuffer& code) {
          a.pin_next(code.new_label());
          store(a, code);
        }) == 0);
}

}  // namespace
}  // namespace hexart::compiler::mips
