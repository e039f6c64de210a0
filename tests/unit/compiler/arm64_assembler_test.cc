#include <fmt/format.h>

#include <array>
#include <bit>
#include <catch2/catch.hpp>
#include <cmath>
#include <string>

#include "compiler/target/arm64/assembler.h"
#include "libdexfile/base/function_ref.h"
#include "tests/unit/compiler/encodings.h"

namespace hexart::compiler::arm64 {
namespace {

using enum Size;

// Each field has every bit both set and clear, and no two fields are equal.
struct Registers {
  Gpr d, n, m, a;
};
constexpr Registers kRegisters[] = {{x1, x2, x4, x8}, {lr, x29, x27, x23}};
constexpr std::array kWords = {w, x};
constexpr std::array kIntegers = {b, h, w, x};
constexpr std::array kShifts = {"lsl", "lsr", "asr", "ror"};
constexpr std::array kConditions = {"eq", "ne", "hs", "lo", "mi", "pl", "vs", "vc", "hi", "ls", "ge", "lt", "gt", "le"};

size_t index(Size size) { return static_cast<size_t>(size); }
Vr v(Gpr reg) { return Vr{reg}; }
std::string r(Gpr reg, Size size) {
  return reg == sp ? "sp" : (size == x ? 'x' : 'w') + (reg == zr ? "zr" : std::to_string(reg));
}
std::string f(Gpr reg, Size size) { return "bhsdq"[index(size)] + std::to_string(reg); }
std::string lanes(Gpr reg, Size lane) { return fmt::format("v{}.{}{}", +reg, 16 >> index(lane), "bhsd"[index(lane)]); }
const char* suffix(Size size) { return std::array{"b", "h", "", ""}[index(size)]; }

std::vector<uint8_t> assemble(FunctionRef<void(Assembler&)> emit) {
  CodeBuffer code(kBranchFormat);
  Assembler assembler(code);
  emit(assembler);
  return code.finish();
}

class Comparison {
 public:
  // `lines` are the instructions that `bytes` should start with, and that is all of them unless `is_prefix`.
  void add(const std::vector<std::string>& lines, const std::vector<uint8_t>& bytes, bool is_prefix = false) {
    if (!is_prefix && bytes.size() != 4 * lines.size()) FAIL(lines[0] << ": " << bytes.size() << " bytes");
    for (size_t i = 0; i < lines.size(); ++i) encodings_.add(lines[i], {&bytes[4 * i], &bytes[4 * i] + 4});
  }

  void check() const { encodings_.check("-triple=aarch64 -mattr=+lse"); }

 private:
  test::Encodings encodings_;
};

#define EXPECT_ENCODING(call, ...) c.add({fmt::format(__VA_ARGS__)}, assemble([&](Assembler& as) { as.call; }))
#define NAMED(kind, name) std::pair(kind::name, #name)

void add_alu(Comparison& c, Registers g, Size s) {
  const std::string dn = r(g.d, s) + ", " + r(g.n, s);
  const unsigned top = bits_in(s) - 1;
  for (const auto& it : {NAMED(Alu, add), NAMED(Alu, sub), NAMED(Alu, subs)}) {
    for (const int k : {0, 1, 2}) {
      EXPECT_ENCODING(alu(it.first, s, g.d, g.n, g.m, Shift(k), top), "{} {}, {}, {} #{}", it.second, dn, r(g.m, s),
                      kShifts[k], top);
    }
    constexpr std::array kExtends = {"uxtb", "uxth", "uxtw", "uxtx", "sxtb", "sxth", "sxtw"};
    for (const int k : {0, 1, 4, 5, 6}) {
      EXPECT_ENCODING(alu(it.first, s, g.d, g.n, g.m, Extend(k), k % 5), "{} {}, {}, {} #{}", it.second, dn, r(g.m, w),
                      kExtends[k], k % 5);
    }
    for (const int value : {0, 1, 4095, 4096, 0xfff000, -1, -4095, -0xfff000}) {
      EXPECT_ENCODING(alu_imm(it.first, s, g.d, g.n, value), "{} {}, #{}", it.second, dn, value);
    }
  }
  for (const auto& it : {std::pair(Alu::and_, "and"), NAMED(Alu, ands), NAMED(Alu, orr), NAMED(Alu, eor),
                         NAMED(Alu, bic), NAMED(Alu, orn)}) {
    for (const int k : {0, 1, 2, 3}) {
      EXPECT_ENCODING(alu(it.first, s, g.d, g.n, g.m, Shift(k), top), "{} {}, {}, {} #{}", it.second, dn, r(g.m, s),
                      kShifts[k], top);
    }
    if (it.first != Alu::bic && it.first != Alu::orn)
      EXPECT_ENCODING(alu_imm(it.first, s, g.d, g.n, -8), "{} {}, #-8", it.second, dn);
  }
}

void add_other_integer(Comparison& c, Registers g, Size s) {
  const std::string dn = r(g.d, s) + ", " + r(g.n, s);
  const std::string dnm = dn + ", " + r(g.m, s);
  for (const auto& it : {NAMED(Binary, mul), NAMED(Binary, sdiv), NAMED(Binary, udiv)}) {
    EXPECT_ENCODING(binary(it.first, s, g.d, g.n, g.m), "{} {}", it.second, dnm);
  }
  for (const auto& it : s == w ? std::array{NAMED(Binary, smull), NAMED(Binary, umull)}
                               : std::array{NAMED(Binary, smulh), NAMED(Binary, umulh)}) {
    EXPECT_ENCODING(binary(it.first, x, g.d, g.n, g.m), "{} {}, {}, {}", it.second, r(g.d, x), r(g.n, s), r(g.m, s));
  }
  for (const auto& it : {NAMED(Unary, rbit), NAMED(Unary, rev), NAMED(Unary, clz)}) {
    EXPECT_ENCODING(unary(it.first, s, g.d, g.n), "{} {}", it.second, dn);
  }
  for (const auto& it : {NAMED(Accumulate, madd), NAMED(Accumulate, msub)}) {
    EXPECT_ENCODING(accumulate(it.first, s, g.d, g.n, g.m, g.a), "{} {}, {}", it.second, dnm, r(g.a, s));
  }
  for (const int k : {0, 1, 2, 3}) {
    EXPECT_ENCODING(shift(Shift(k), s, g.d, g.n, g.m), "{} {}", kShifts[k], dnm);
    for (const unsigned by : {0U, 1U, bits_in(s) - 1})
      EXPECT_ENCODING(shift_imm(Shift(k), s, g.d, g.n, by), "{} {}, #{}", kShifts[k], dn, by);
  }
  for (const auto& it : {NAMED(Bitfield, sbfx), NAMED(Bitfield, ubfx)}) {
    EXPECT_ENCODING(extract(it.first, s, g.d, g.n, 5, 19), "{} {}, #5, #19", it.second, dn);
  }
  for (size_t k = 0; k < kConditions.size(); ++k) {
    for (const auto& it : {NAMED(Choice, csel), NAMED(Choice, csinc), NAMED(Choice, csinv)}) {
      EXPECT_ENCODING(choose(it.first, s, g.d, g.n, g.m, Cc(k)), "{} {}, {}", it.second, dnm, kConditions[k]);
    }
    EXPECT_ENCODING(cset(g.d, Cc(k)), "cset {}, {}", r(g.d, w), kConditions[k]);
    EXPECT_ENCODING(cneg(s, g.d, g.n, Cc(k)), "cneg {}, {}", dn, kConditions[k]);
  }
  EXPECT_ENCODING(mov(s, g.d, g.n), "mov {}", dn);
}

TEST_CASE("ARM64 integer instructions match llvm-mc") {
  Comparison c;
  for (const Registers g : kRegisters) {
    for (const Size s : kWords) {
      add_alu(c, g, s);
      add_other_integer(c, g, s);
    }
    EXPECT_ENCODING(mov(x, sp, g.n), "mov sp, {}", r(g.n, x));
    EXPECT_ENCODING(mov(x, g.d, sp), "mov {}, sp", r(g.d, x));
    EXPECT_ENCODING(alu(Alu::subs, x, zr, sp, g.m), "cmp sp, {}", r(g.m, x));
    EXPECT_ENCODING(alu(Alu::sub, x, g.d, sp, g.m, Shift::lsl, 3), "sub {}, sp, {}, lsl #3", r(g.d, x), r(g.m, x));
    for (const int distance : {16, -3}) EXPECT_ENCODING(adr(g.d, distance), "adr {}, #{}", r(g.d, x), distance);
    for (const auto& it : {NAMED(Indirect, br), NAMED(Indirect, blr), NAMED(Indirect, ret)}) {
      EXPECT_ENCODING(indirect(it.first, g.d), "{} {}", it.second, r(g.d, x));
    }
  }
  EXPECT_ENCODING(udf(), "udf #0");
  c.check();
}

TEST_CASE("every ARM64 logical and floating-point immediate matches llvm-mc") {
  Comparison c;
  for (int period = 2; period <= 64; period *= 2) {
    for (int ones = 1; ones < period; ++ones) {
      uint64_t pattern = 0;
      for (int at = 0; at < 64; at += period) pattern |= ((uint64_t{1} << ones) - 1) << at;
      for (int rotation = 0; rotation < period; ++rotation) {
        const uint64_t value = std::rotl(pattern, rotation);
        EXPECT_ENCODING(alu_imm(Alu::eor, x, x1, x2, value), "eor x1, x2, #{:#x}", value);
        if (period < 64) EXPECT_ENCODING(alu_imm(Alu::eor, w, x1, x2, value), "eor w1, w2, #{:#x}", uint32_t(value));
      }
    }
  }
  for (int exponent = -4; exponent <= 5; ++exponent) {
    for (int fraction = -31; fraction <= 31; ++fraction) {
      if (std::abs(fraction) < 16) continue;
      const double value = std::ldexp(fraction / 16.0, exponent);
      const auto wide = std::bit_cast<int64_t>(value);
      const auto narrow = std::bit_cast<int32_t>(static_cast<float>(value));
      const bool fits = exponent >= -3 && exponent <= 4;
      REQUIRE((is_float_immediate(wide, x) == fits && is_float_immediate(narrow, w) == fits));
      REQUIRE((!is_float_immediate(wide + 1, x) && !is_float_immediate(narrow + 1, w)));
      if (fits) EXPECT_ENCODING(fmov_imm(x, Vr{3}, wide), "fmov d3, #{:.8f}", value);
      if (fits) EXPECT_ENCODING(fmov_imm(w, Vr{28}, narrow), "fmov s28, #{:.8f}", value);
    }
  }
  c.check();
  for (const int64_t value : {0, -1, 5, 0x1234, 0x00ff00fe})
    CHECK((!is_logical_immediate(value, w) && !is_logical_immediate(value, x)));
  CHECK(!is_logical_immediate(0x55555555, x));
  CHECK(!is_add_immediate(4097, x));
  CHECK(!is_add_immediate(INT64_MIN, x));
}

TEST_CASE("ARM64 constants and offsets take few instructions") {
  Comparison c;
  const auto constant = [&](Size size, int64_t value, const std::vector<std::string>& lines) {
    c.add(lines, assemble([&](Assembler& as) { as.mov_imm(size, x5, value); }));
  };
  constant(w, 0, {"movz w5, #0"});
  constant(w, -1, {"movn w5, #0"});
  constant(w, INT32_MIN, {"movz w5, #0x8000, lsl #16"});
  constant(w, 0x12345678, {"movz w5, #0x5678", "movk w5, #0x1234, lsl #16"});
  constant(x, 0x5555555555555555, {"orr x5, xzr, #0x5555555555555555"});
  constant(x, ~0x1234'0000'5678'0000, {"movn x5, #0x5678, lsl #16", "movk x5, #0xedcb, lsl #48"});
  constant(x, 0x0001'0002'0003'0004,
           {"movz x5, #4", "movk x5, #3, lsl #16", "movk x5, #2, lsl #32", "movk x5, #1, lsl #48"});
  const auto offset = [&](int64_t value, const std::vector<std::string>& lines) {
    c.add(lines, assemble([&](Assembler& as) { as.add_offset(x5, sp, value); }));
  };
  offset(-0x1234, {"sub x5, sp, #0x1000", "sub x5, x5, #0x234"});
  offset(0x7000000, {"movz x5, #0x700, lsl #16", "add x5, sp, x5"});
  c.check();
}

void add_access(Comparison& c, Registers g, Direction direction, Datum datum, const std::string& op,
                const std::string& name) {
  const std::string base = r(g.n, x);
  const int32_t size = bytes_in(datum.size);
  for (const int32_t offset : {0, size, 4095 * size, -256, -1, 255}) {
    EXPECT_ENCODING(access(direction, datum, {g.n, offset}), "{} {}, [{}, #{}]", op, name, base, offset);
  }
  EXPECT_ENCODING(access(direction, datum, {sp, 0, g.m}), "{} {}, [sp, {}]", op, name, r(g.m, x));
  EXPECT_ENCODING(access(direction, datum, {g.n, 0, g.m, true}), "{} {}, [{}, {}, lsl #{}]", op, name, base, r(g.m, x),
                  index(datum.size));
}

void add_pairs(Comparison& c, Datum low, Datum high, const std::string& names) {
  for (const auto& it : {std::pair(Direction::load, "ldp"), std::pair(Direction::store, "stp")}) {
    for (const int32_t offset : {-64 * bytes_in(low.size), 63 * bytes_in(low.size)}) {
      EXPECT_ENCODING(pair(it.first, low, high, x9, offset), "{} {}, [x9, #{}]", it.second, names, offset);
      EXPECT_ENCODING(pair(it.first, low, high, sp, offset, Indexing::pre), "{} {}, [sp, #{}]!", it.second, names,
                      offset);
      EXPECT_ENCODING(pair(it.first, low, high, sp, offset, Indexing::post), "{} {}, [sp], #{}", it.second, names,
                      offset);
    }
  }
}

TEST_CASE("ARM64 memory instructions match llvm-mc") {
  Comparison c;
  for (const Registers g : kRegisters) {
    for (const Size s : kIntegers) {
      const std::string tail = suffix(s);
      add_access(c, g, Direction::load, {g.d, s}, "ldr" + tail, r(g.d, s));
      add_access(c, g, Direction::store, {g.d, s}, "str" + tail, r(g.d, s));
      if (s != x)
        add_access(c, g, Direction::load_signed, {g.d, s}, s == w ? "ldrsw" : "ldrs" + tail, r(g.d, s == w ? x : w));
      for (const auto& it : {NAMED(Ordered, ldar), NAMED(Ordered, stlr), NAMED(Ordered, ldaxr)}) {
        EXPECT_ENCODING(ordered(it.first, s, g.d, g.n), "{}{} {}, [{}]", it.second, tail, r(g.d, s), r(g.n, x));
      }
      for (const auto& it :
           {NAMED(Atomic, stlxr), NAMED(Atomic, casal), NAMED(Atomic, swpal), NAMED(Atomic, ldaddal)}) {
        EXPECT_ENCODING(atomic(it.first, s, g.m, g.d, g.n), "{}{} {}, {}, [{}]", it.second, tail,
                        r(g.m, it.first == Atomic::stlxr ? w : s), r(g.d, s), r(g.n, x));
      }
    }
    for (const Size s : {w, x, q}) {
      add_access(c, g, Direction::load, {v(g.d), s}, "ldr", f(g.d, s));
      add_access(c, g, Direction::store, {v(g.d), s}, "str", f(g.d, s));
      add_pairs(c, {v(g.d), s}, {v(g.a), s}, f(g.d, s) + ", " + f(g.a, s));
      if (s != q) add_pairs(c, {g.d, s}, {g.a, s}, r(g.d, s) + ", " + r(g.a, s));
    }
  }
  for (const auto& it : {NAMED(Barrier, ish), NAMED(Barrier, ishld), NAMED(Barrier, ishst)})
    EXPECT_ENCODING(dmb(it.first), "dmb {}", it.second);
  c.check();
}

TEST_CASE("ARM64 accesses pair up only where that means the same") {
  Comparison c;
  const auto loads = [&](Gpr first, int32_t offset, bool has_label, const std::vector<std::string>& lines) {
    CodeBuffer code(kBranchFormat);
    Assembler as(code);
    as.access_or_pair(Direction::load, {first, x}, {x1, offset});
    if (has_label) code.here();
    as.access_or_pair(Direction::load, {x3, x}, {x1, 16});
    c.add(lines, code.finish());
  };
  loads(x2, 8, false, {"ldp x2, x3, [x1, #8]"});
  loads(x2, 24, false, {"ldp x3, x2, [x1, #16]"});
  loads(x2, 32, false, {"ldr x2, [x1, #32]", "ldr x3, [x1, #16]"});
  loads(x2, 8, true, {"ldr x2, [x1, #8]", "ldr x3, [x1, #16]"});
  loads(x1, 8, false, {"ldr x1, [x1, #8]", "ldr x3, [x1, #16]"});
  loads(x3, 8, false, {"ldr x3, [x1, #8]", "ldr x3, [x1, #16]"});
  c.check();
}

void add_floats(Comparison& c, Registers g, Size s) {
  const std::string dn = f(g.d, s) + ", " + f(g.n, s);
  const std::string dnm = dn + ", " + f(g.m, s);
  using B = FloatBinary;
  using U = FloatUnary;
  for (const auto& it :
       {NAMED(B, fadd), NAMED(B, fsub), NAMED(B, fmul), NAMED(B, fdiv), NAMED(B, fmin), NAMED(B, fmax)}) {
    EXPECT_ENCODING(float_binary(it.first, s, v(g.d), v(g.n), v(g.m)), "{} {}", it.second, dnm);
  }
  for (const auto& it : {NAMED(U, fmov), NAMED(U, fabs), NAMED(U, fneg), NAMED(U, fsqrt), NAMED(U, frintn),
                         NAMED(U, frintp), NAMED(U, frintm), NAMED(U, frintz)}) {
    EXPECT_ENCODING(float_unary(it.first, s, v(g.d), v(g.n)), "{} {}", it.second, dn);
  }
  EXPECT_ENCODING(fmadd(s, v(g.d), v(g.n), v(g.m), v(g.a)), "fmadd {}, {}", dnm, f(g.a, s));
  EXPECT_ENCODING(fcmp(s, v(g.d), v(g.n)), "fcmp {}", dn);
  EXPECT_ENCODING(fcmp(s, v(g.d), std::nullopt), "fcmp {}, #0.0", f(g.d, s));
  EXPECT_ENCODING(fcsel(s, v(g.d), v(g.n), v(g.m), Cc::le), "fcsel {}, le", dnm);
  EXPECT_ENCODING(fmov(s, v(g.d), g.n), "fmov {}, {}", f(g.d, s), r(g.n, s));
  EXPECT_ENCODING(fmov(s, g.d, v(g.n)), "fmov {}, {}", r(g.d, s), f(g.n, s));
  EXPECT_ENCODING(fcvt(v(g.d), s, v(g.n)), "fcvt {}, {}", f(g.d, s == w ? x : w), f(g.n, s));
  for (const Size integer : kWords) {
    EXPECT_ENCODING(scvtf(s, v(g.d), integer, g.n), "scvtf {}, {}", f(g.d, s), r(g.n, integer));
    EXPECT_ENCODING(fcvtzs(integer, g.d, s, v(g.n)), "fcvtzs {}, {}", r(g.d, integer), f(g.n, s));
  }
}

void add_vectors(Comparison& c, Registers g, Size lane) {
  using Named = std::pair<VectorOpcode, const char*>;
  const auto binary = [&](Size shown, std::initializer_list<Named> ops) {
    for (const Named& it : ops) {
      EXPECT_ENCODING(vector(it.first, lane, v(g.d), v(g.n), v(g.m)), "{} {}, {}, {}", it.second, lanes(g.d, shown),
                      lanes(g.n, shown), lanes(g.m, shown));
    }
  };
  const auto unary = [&](Size shown, std::initializer_list<Named> ops) {
    for (const Named& it : ops)
      EXPECT_ENCODING(vector(it.first, lane, v(g.d), v(g.n)), "{} {}, {}", it.second, lanes(g.d, shown),
                      lanes(g.n, shown));
  };
  binary(lane, {NAMED(neon, add), NAMED(neon, sub), NAMED(neon, cmeq), NAMED(neon, cmgt), NAMED(neon, cmge)});
  binary(b, {{neon::and_, "and"}, NAMED(neon, orr), NAMED(neon, eor), NAMED(neon, bsl)});
  unary(lane, {NAMED(neon, abs), NAMED(neon, neg)});
  unary(b, {NAMED(neon, mvn), NAMED(neon, cnt)});
  if (lane != x) {
    binary(lane, {NAMED(neon, mul), NAMED(neon, smin), NAMED(neon, smax)});
    EXPECT_ENCODING(uxtl(lane, v(g.d), v(g.n)), "uxtl {}, v{}.{}{}", lanes(g.d, Size(index(lane) + 1)), +g.n,
                    8 >> index(lane), "bhs"[index(lane)]);
    EXPECT_ENCODING(vector(neon::addv, lane, v(g.d), v(g.n)), "addv {}, {}", f(g.d, lane), lanes(g.n, lane));
  }
  if (lane >= w) {
    binary(lane, {NAMED(neon, fadd), NAMED(neon, fsub), NAMED(neon, fmul), NAMED(neon, fdiv), NAMED(neon, fmin),
                  NAMED(neon, fmax), NAMED(neon, fmla)});
    binary(lane, {NAMED(neon, fcmeq), NAMED(neon, fcmgt), NAMED(neon, fcmge)});
    unary(lane, {NAMED(neon, fabs), NAMED(neon, fneg), NAMED(neon, fsqrt)});
  }
  for (const auto& it : {std::pair(Shift::lsl, "shl"), std::pair(Shift::lsr, "ushr"), std::pair(Shift::asr, "sshr")}) {
    for (const unsigned by : {1U, bits_in(lane) - 1}) {
      EXPECT_ENCODING(vector_shift(it.first, lane, v(g.d), v(g.n), by), "{} {}, {}, #{}", it.second, lanes(g.d, lane),
                      lanes(g.n, lane), by);
    }
  }
  EXPECT_ENCODING(dup(lane, v(g.d), g.n), "dup {}, {}", lanes(g.d, lane), r(g.n, lane));
  for (const unsigned from : {0, 1}) {
    EXPECT_ENCODING(dup(lane, v(g.d), v(g.n), from), "dup {}, v{}.{}[{}]", lanes(g.d, lane), +g.n, "bhsd"[index(lane)],
                    from);
  }
}

TEST_CASE("ARM64 floating-point and vector instructions match llvm-mc") {
  Comparison c;
  for (const Registers g : kRegisters) {
    for (const Size s : kWords) add_floats(c, g, s);
    for (const Size lane : kIntegers) add_vectors(c, g, lane);
  }
  c.check();
}

TEST_CASE("an ARM64 branch that cannot reach skips over one that can") {
  Comparison c;
  const auto over = [&](int32_t words, const std::vector<std::string>& lines,
                        FunctionRef<void(Assembler&, CodeLabel)> emit) {
    CodeBuffer code(kBranchFormat);
    Assembler as(code);
    const CodeLabel target = code.new_label();
    if (words == 0) code.bind(target);
    emit(as, target);
    for (int32_t i = 0; i < words; ++i) as.udf();
    if (words != 0) code.bind(target);
    c.add(lines, code.finish(), true);
  };
  const auto on_flags = [](Assembler& as, CodeLabel to) { as.b(Cc::hi, to); };
  const auto on_zero = [](Assembler& as, CodeLabel to) { as.branch_on_zero(true, x, x21, to); };
  const auto on_bit = [](Assembler& as, CodeLabel to) { as.branch_on_bit(false, x10, 45, to); };
  over(0, {"b #0"}, [](Assembler& as, CodeLabel to) { as.b(to); });
  over(0, {"udf #0", "tbz w7, #18, #-4"}, [](Assembler& as, CodeLabel to) {
    as.udf();
    as.branch_on_bit(true, x7, 18, to);
  });
  over(3, {"bl #16"}, [](Assembler& as, CodeLabel to) { as.bl(to); });
  over(3, {"cbnz w2, #16"}, [](Assembler& as, CodeLabel to) { as.branch_on_zero(false, w, x2, to); });
  over(8190, {"tbnz x10, #45, #32764"}, on_bit);
  over(8191, {"tbz x10, #45, #8", "b #32768"}, on_bit);
  over(262142, {"b.hi #1048572"}, on_flags);
  over(262143, {"b.ls #8", "b #1048576"}, on_flags);
  over(262142, {"cbz x21, #1048572"}, on_zero);
  over(262143, {"cbnz x21, #8", "b #1048576"}, on_zero);
  c.check();
}

}  // namespace
}  // namespace hexart::compiler::arm64
