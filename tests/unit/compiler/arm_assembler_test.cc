#include <fmt/format.h>

#include <array>
#include <bit>
#include <catch2/catch.hpp>
#include <cmath>
#include <string>
#include <tuple>

#include "compiler/target/arm/assembler.h"
#include "libdexfile/base/function_ref.h"
#include "tests/unit/compiler/encodings.h"

namespace hexart::compiler::arm {
namespace {

// Each field has every bit both set and clear, and no two fields are equal.
struct Registers {
  Gpr d, n, m, a;
};
constexpr std::array<Registers, 2> kLow = {{{r1, r2, r4, r0}, {r6, r5, r3, r7}}};
constexpr std::array<Registers, 3> kMixed = {{{r8, r1, r2, r4}, {r7, lr, r11, r9}, {lr, r7, r5, r10}}};
constexpr std::array kShifts = {"lsl", "lsr", "asr", "ror"};
constexpr std::array kConditions = {"eq", "ne", "hs", "lo", "mi", "pl", "vs", "vc", "hi", "ls", "ge", "lt", "gt", "le"};
constexpr std::array kWidths = {"b", "h", "", "d"};

#define NAMED(kind, name) std::pair(kind::name, #name)

constexpr std::array kAlus = {std::pair(Alu::and_, "and"),
                              NAMED(Alu, bic),
                              NAMED(Alu, orr),
                              NAMED(Alu, orn),
                              NAMED(Alu, eor),
                              NAMED(Alu, add),
                              NAMED(Alu, adc),
                              NAMED(Alu, sbc),
                              NAMED(Alu, sub),
                              NAMED(Alu, rsb)};

std::string r(Gpr reg) { return "r" + std::to_string(reg); }
std::string f(Fpr reg) {
  return reg.is_double ? fmt::format("d{}", reg.first_single / 2) : fmt::format("s{}", reg.first_single);
}
const char* type_of(Fpr reg) { return reg.is_double ? "f64" : "f32"; }

class Comparison {
 public:
  // `text` has a line for each instruction that `emit` writes, or for those at one end if `kept_size` says how many
  // bytes: positive at the start, and negative at the end.
  void add(const std::string& text, FunctionRef<void(Assembler&, CodeBuffer&)> emit, int kept_size = 0) {
    CodeBuffer code(kBranchFormat);
    Assembler assembler(code);
    emit(assembler, code);
    const std::vector<uint8_t> bytes = code.finish();
    auto next = kept_size < 0 ? bytes.end() + kept_size : bytes.begin();
    const auto end = kept_size > 0 ? next + kept_size : bytes.end();
    for (size_t start = 0; start < text.size();) {
      if (next == end) FAIL("too few instructions for " << text);
      const size_t length = std::min(text.find('\n', start), text.size()) - start;
      const int size = next[1] >= 0xe8 ? 4 : 2;
      encodings_.add(text.substr(start, length), {next, next + size});
      next += size;
      start += length + 1;
    }
    if (next != end) FAIL("too many instructions for " << text);
  }

  void check() const { encodings_.check("-triple=thumbv7a-linux-gnueabihf -mattr=+hwdiv,+vfp4", ".syntax unified"); }

 private:
  test::Encodings encodings_;
};

#define EXPECT_ENCODING(calls, ...) c.add(fmt::format(__VA_ARGS__), [&](Assembler& as, CodeBuffer&) { as.calls; })

void add_wide_alu(Comparison& c, Registers g) {
  const std::string dn = r(g.d) + ", " + r(g.n);
  for (const auto& it : kAlus) {
    for (const SetFlags flags : {SetFlags::any, SetFlags::yes}) {
      const std::string start = fmt::format("{}{} {}", it.second, flags == SetFlags::yes ? "s" : "", dn);
      EXPECT_ENCODING(alu(it.first, g.d, g.n, g.m, flags), "{}, {}", start, r(g.m));
      for (const int k : {0, 1, 2, 3}) {
        const unsigned amount = k % 2 == 0 ? 21 : 10;
        EXPECT_ENCODING(alu(it.first, g.d, g.n, {g.m, Shift(k), amount}, flags), "{}, {}, {} #{}", start, r(g.m),
                        kShifts[k], amount);
      }
      for (const uint32_t value : {0x0U, 0xffU, 0xa500a5U, 0x5a005a00U, 0x81818181U, 0x1feU, 0x80000000U, 0x2d400U}) {
        EXPECT_ENCODING(alu_imm(it.first, g.d, g.n, value, flags), "{}, #{}", start, value);
      }
    }
  }
  EXPECT_ENCODING(alu_imm(Alu::add, g.d, g.n, 0xa5b), "addw {}, #0xa5b", dn);
  EXPECT_ENCODING(alu_imm(Alu::add, g.d, g.n, -0x5a5), "subw {}, #0x5a5", dn);
  EXPECT_ENCODING(alu_imm(Alu::sub, g.d, g.n, -0x1000), "add {}, #0x1000", dn);
  EXPECT_ENCODING(alu_imm(Alu::and_, g.d, g.n, -256), "bic {}, #255", dn);
  EXPECT_ENCODING(alu_imm(Alu::orr, g.d, g.n, -256), "orn {}, #255", dn);
  EXPECT_ENCODING(alu_imm(Alu::adc, g.d, g.n, -2), "sbc {}, #1", dn);
  EXPECT_ENCODING(alu_imm(Alu::sbc, g.d, g.n, -2), "adc {}, #1", dn);
}

void add_wide_integers(Comparison& c, Registers g) {
  const std::string dn = r(g.d) + ", " + r(g.n);
  const std::string dnm = dn + ", " + r(g.m);
  EXPECT_ENCODING(mov(g.d, g.n), "mov {}", dn);
  EXPECT_ENCODING(mvn(g.d, g.n), "mvn {}", dn);
  EXPECT_ENCODING(cmp(g.d, g.n), "cmp {}", dn);
  EXPECT_ENCODING(tst(g.d, g.n), "tst {}", dn);
  EXPECT_ENCODING(alu(Alu::add, g.d, g.n, g.d), "add {}", dn);
  EXPECT_ENCODING(cmp_imm(g.d, 256), "cmp {}, #256", r(g.d));
  EXPECT_ENCODING(cmp_imm(g.d, -3), "cmn {}, #3", r(g.d));
  EXPECT_ENCODING(tst_imm(g.d, 3), "tst {}, #3", r(g.d));
  EXPECT_ENCODING(mov_imm(g.d, 7, SetFlags::no), "mov.w {}, #7", r(g.d));
  EXPECT_ENCODING(mov_imm(g.d, -8), "mvn {}, #7", r(g.d));
  EXPECT_ENCODING(mov_imm(g.d, 0xa5a5), "movw {}, #0xa5a5", r(g.d));
  EXPECT_ENCODING(mov_imm(g.d, 0x5a5aa5a5), "movw {0}, #0xa5a5\nmovt {0}, #0x5a5a", r(g.d));
  EXPECT_ENCODING(add_offset(g.d, g.n, 0x12345), "add {0}, #0x12000\naddw {1}, {1}, #0x345", dn, r(g.d));
  EXPECT_ENCODING(add_offset(g.d, g.n, 0x1234567), "movw ip, #0x4567\nmovt ip, #0x123\nadd {}, ip", dn);
  for (const int k : {0, 1, 2, 3}) {
    EXPECT_ENCODING(shift(Shift(k), g.d, g.n, g.m), "{} {}", kShifts[k], dnm);
    EXPECT_ENCODING(shift_imm(Shift(k), g.d, g.n, 31), "{} {}, #31", kShifts[k], dn);
  }
  for (const auto& it : {NAMED(Extend, sxtb), NAMED(Extend, uxtb), NAMED(Extend, sxth), NAMED(Extend, uxth)}) {
    EXPECT_ENCODING(extend(it.first, g.d, g.n), "{} {}", it.second, dn);
    EXPECT_ENCODING(extend(it.first, g.d, g.m, g.n), "{:.3}a{} {}", it.second, it.second[3], dnm);
  }
  for (const auto& it : {NAMED(Unary, rev), NAMED(Unary, rbit), NAMED(Unary, clz)}) {
    EXPECT_ENCODING(unary(it.first, g.d, g.n), "{} {}", it.second, dn);
  }
  EXPECT_ENCODING(ubfx(g.d, g.n, 21, 11), "ubfx {}, #21, #11", dn);
  EXPECT_ENCODING(ubfx(g.d, g.n, 10, 22), "ubfx {}, #10, #22", dn);
  EXPECT_ENCODING(mul(g.d, g.n, g.m), "mul {}", dnm);
  for (const auto& it : {NAMED(Accumulate, mla), NAMED(Accumulate, mls)}) {
    EXPECT_ENCODING(accumulate(it.first, g.d, g.n, g.m, g.a), "{} {}, {}", it.second, dnm, r(g.a));
  }
  for (const auto& it : {NAMED(MultiplyLong, smull), NAMED(MultiplyLong, umull)}) {
    EXPECT_ENCODING(multiply_long(it.first, g.d, g.n, g.m, g.a), "{} {}, {}", it.second, dnm, r(g.a));
  }
  for (const auto& it : {NAMED(Divide, sdiv), NAMED(Divide, udiv)}) {
    EXPECT_ENCODING(divide(it.first, g.d, g.n, g.m), "{} {}", it.second, dnm);
  }
}

// llvm-mc's `.n` refuses an instruction that does not fit in 16 bits.
void add_narrow_integers(Comparison& c, Registers g) {
  const std::string dn = r(g.d) + ", " + r(g.n);
  for (const auto& it : kAlus) {
    if (it.first == Alu::add || it.first == Alu::sub) {
      EXPECT_ENCODING(alu(it.first, g.d, g.n, g.m), "{}s.n {}, {}", it.second, dn, r(g.m));
      EXPECT_ENCODING(alu_imm(it.first, g.d, g.n, 7), "{}s.n {}, #7", it.second, dn);
      EXPECT_ENCODING(alu_imm(it.first, g.d, g.d, 255), "{}s.n {}, #255", it.second, r(g.d));
      EXPECT_ENCODING(alu_imm(it.first, g.d, g.n, 8), "{}.w {}, #8", it.second, dn);
      EXPECT_ENCODING(alu_imm(it.first, sp, sp, 508), "{}.n sp, #508", it.second);
      EXPECT_ENCODING(alu_imm(it.first, sp, sp, 512), "{}.w sp, sp, #512", it.second);
    } else if (it.first != Alu::orn && it.first != Alu::rsb) {
      EXPECT_ENCODING(alu(it.first, g.d, g.d, g.n), "{}s.n {}", it.second, dn);
      EXPECT_ENCODING(alu(it.first, g.d, g.d, g.n, SetFlags::no), "{}.w {}, {}", it.second, r(g.d), dn);
    }
  }
  EXPECT_ENCODING(alu(Alu::eor, g.d, g.n, g.d), "eors.n {}", dn);
  EXPECT_ENCODING(alu(Alu::sbc, g.d, g.n, g.d), "sbc.w {}, {}", dn, r(g.d));
  EXPECT_ENCODING(alu_imm(Alu::add, g.d, sp, 1020), "add.n {}, sp, #1020", r(g.d));
  EXPECT_ENCODING(alu_imm(Alu::rsb, g.d, g.n, 0), "rsbs.n {}, #0", dn);
  EXPECT_ENCODING(mvn(g.d, g.n), "mvns.n {}", dn);
  EXPECT_ENCODING(cmp(g.d, g.n), "cmp.n {}", dn);
  EXPECT_ENCODING(tst(g.d, g.n), "tst.n {}", dn);
  EXPECT_ENCODING(cmp_imm(g.d, 255), "cmp.n {}, #255", r(g.d));
  EXPECT_ENCODING(mov_imm(g.d, 255), "movs.n {}, #255", r(g.d));
  EXPECT_ENCODING(mul(g.d, g.d, g.n), "muls {}, {}", dn, r(g.d));
  EXPECT_ENCODING(unary(Unary::rev, g.d, g.n), "rev.n {}", dn);
  for (const int k : {0, 1, 2, 3}) {
    EXPECT_ENCODING(shift(Shift(k), g.d, g.d, g.n), "{}s.n {}", kShifts[k], dn);
    EXPECT_ENCODING(shift_imm(Shift(k), g.d, g.n, 31), "{}{} {}, #31", kShifts[k], k < 3 ? "s.n" : "", dn);
  }
  for (const auto& it : {NAMED(Extend, sxtb), NAMED(Extend, uxtb), NAMED(Extend, sxth), NAMED(Extend, uxth)}) {
    EXPECT_ENCODING(extend(it.first, g.d, g.n), "{}.n {}", it.second, dn);
  }
}

TEST_CASE("Thumb-2 integer instructions are encoded as llvm-mc does") {
  Comparison c;
  for (const Registers g : kMixed) {
    add_wide_alu(c, g);
    add_wide_integers(c, g);
  }
  for (const Registers g : kLow) add_narrow_integers(c, g);
  EXPECT_ENCODING(cmp(sp, ip), "cmp sp, ip");
  c.check();
}

TEST_CASE("in an IT block, 16-bit instructions leave the flags alone") {
  Comparison c;
  for (size_t k = 0; k < kConditions.size(); ++k) {
    const char* yes = kConditions[k];
    const char* no = kConditions[k ^ 1];
    EXPECT_ENCODING(it(Cc(k)); as.mov_imm(r0, 1); as.mov_imm(r0, 1), "it {0}\nmov{0} r0, #1\nmovs r0, #1", yes);
    EXPECT_ENCODING(it(Cc(k), 1, 1); as.mov(r0, r1); as.alu(Alu::sub, r0, r1, r2, SetFlags::yes),
                                                     "ite {0}\nmov{0} r0, r1\nsubs{1}.w r0, r1, r2", yes, no);
    EXPECT_ENCODING(it(Cc(k), 3); as.nop(); as.nop(); as.nop(), "ittt {0}\nnop{0}\nnop{0}\nnop{0}", yes);
  }
  c.check();
}

void add_accesses(Comparison& c, Registers g) {
  for (const int k : {0, 1, 2}) {
    for (const auto& it : {std::pair(Direction::store, "str"), std::pair(Direction::load, "ldr"),
                           std::pair(Direction::load_signed, "ldrs")}) {
      if (it.first == Direction::load_signed && Width(k) == Width::word) continue;
      const std::string start = fmt::format("{}{} {}", it.second, kWidths[k], r(g.d));
      for (const int offset : {0, 1, 2, 31 << k, 32 << k, 1020, 1024, 4095, -1, -255}) {
        for (const Gpr base : {g.n, sp}) {
          EXPECT_ENCODING(access(it.first, Width(k), g.d, {base, offset}), "{}, [{}, #{}]", start, r(base), offset);
        }
      }
      EXPECT_ENCODING(access(it.first, Width(k), g.d, {g.n, 0, g.m}), "{}, [{}, {}]", start, r(g.n), r(g.m));
      EXPECT_ENCODING(access(it.first, Width(k), g.d, {g.n, 0, g.m, 3}), "{}, [{}, {}, lsl #3]", start, r(g.n), r(g.m));
    }
  }
  for (const int offset : {0, 1020, -1020}) {
    EXPECT_ENCODING(pair(Direction::load, g.d, g.m, g.n, offset), "ldrd {}, {}, [{}, #{}]", r(g.d), r(g.m), r(g.n),
                    offset);
    EXPECT_ENCODING(pair(Direction::store, g.d, g.m, g.n, offset), "strd {}, {}, [{}, #{}]", r(g.d), r(g.m), r(g.n),
                    offset);
  }
  for (const int k : {0, 1, 2, 3}) {
    const std::string operands = fmt::format("{}{}, [{}]", r(g.d), k == 3 ? ", " + r(g.m) : "", r(g.n));
    EXPECT_ENCODING(load_exclusive(Width(k), g.d, g.m, g.n), "ldrex{} {}", kWidths[k], operands);
    EXPECT_ENCODING(store_exclusive(Width(k), g.a, g.d, g.m, g.n), "strex{} {}, {}", kWidths[k], r(g.a), operands);
  }
}

TEST_CASE("Thumb-2 memory instructions are encoded as llvm-mc does") {
  Comparison c;
  for (const Registers g : kLow) add_accesses(c, g);
  for (const Registers g : kMixed) add_accesses(c, g);
  EXPECT_ENCODING(dmb(Barrier::ish), "dmb ish");
  EXPECT_ENCODING(dmb(Barrier::ishst), "dmb ishst");
  EXPECT_ENCODING(push(0x4012), "push {{r1, r4, lr}}");
  EXPECT_ENCODING(push(0x4ff0), "push {{r4-r11, lr}}");
  EXPECT_ENCODING(pop(0x000c), "pop {{r2, r3}}");
  EXPECT_ENCODING(pop(0x8000), "pop {{pc}}");
  EXPECT_ENCODING(pop(0x8ff0), "pop {{r4-r11, pc}}");
  EXPECT_ENCODING(vpush(d(8), 8), "vpush {{d8-d15}}");
  EXPECT_ENCODING(vpop(d(8), 8), "vpop {{d8-d15}}");

  const auto load_two = [&](Gpr first, int32_t offset, Gpr second, const char* text) {
    EXPECT_ENCODING(access_or_pair(Direction::load, first, {r0, offset});
                    as.access_or_pair(Direction::load, second, {r0, 8}), "{}", text);
  };
  load_two(r1, 4, r0, "ldrd r1, r0, [r0, #4]");
  load_two(r8, 12, r2, "ldrd r2, r8, [r0, #8]");
  load_two(r0, 4, r1, "ldr r0, [r0, #4]\nldr r1, [r0, #8]");
  load_two(r1, 4, r1, "ldr r1, [r0, #4]\nldr r1, [r0, #8]");
  load_two(r1, 0, r2, "ldr r1, [r0]\nldr r2, [r0, #8]");
  c.check();
}

void add_floats(Comparison& c, Fpr to, Fpr left, Fpr right) {
  const char* type = type_of(to);
  const Fpr other = to.is_double ? s(21) : d(10);
  for (const auto& it : {NAMED(FloatBinary, vadd), NAMED(FloatBinary, vsub), NAMED(FloatBinary, vmul),
                         NAMED(FloatBinary, vdiv), NAMED(FloatBinary, vfma)}) {
    EXPECT_ENCODING(float_binary(it.first, to, left, right), "{}.{} {}, {}, {}", it.second, type, f(to), f(left),
                    f(right));
  }
  for (const auto& it : {NAMED(FloatUnary, vmov), NAMED(FloatUnary, vabs), NAMED(FloatUnary, vneg),
                         NAMED(FloatUnary, vsqrt), NAMED(FloatUnary, vcmp)}) {
    EXPECT_ENCODING(float_unary(it.first, to, left), "{}.{} {}, {}", it.second, type, f(to), f(left));
  }
  const Fpr word = left.high();
  EXPECT_ENCODING(float_unary(FloatUnary::from_signed, to, word), "vcvt.{}.s32 {}, {}", type, f(to), f(word));
  EXPECT_ENCODING(float_unary(FloatUnary::from_unsigned, to, word), "vcvt.{}.u32 {}, {}", type, f(to), f(word));
  EXPECT_ENCODING(float_unary(FloatUnary::to_signed, word, to), "vcvt.s32.{} {}, {}", type, f(word), f(to));
  EXPECT_ENCODING(float_unary(FloatUnary::to_unsigned, word, to), "vcvt.u32.{} {}, {}", type, f(word), f(to));
  EXPECT_ENCODING(vcvt(to, other), "vcvt.{}.{} {}, {}", type, type_of(other), f(to), f(other));
  EXPECT_ENCODING(vcmp_zero(to), "vcmp.{} {}, #0", type, f(to));
  for (const int offset : {0, 1020, -1020}) {
    EXPECT_ENCODING(access(Direction::load, to, {r5, offset}), "vldr {}, [r5, #{}]", f(to), offset);
    EXPECT_ENCODING(access(Direction::store, to, {r10, offset}), "vstr {}, [r10, #{}]", f(to), offset);
  }
  if (to.is_double) {
    EXPECT_ENCODING(vmov(to, r5, r10), "vmov {}, r5, r10", f(to));
    EXPECT_ENCODING(vmov(r10, r5, to), "vmov r10, r5, {}", f(to));
  } else {
    EXPECT_ENCODING(vmov(to, r5), "vmov {}, r5", f(to));
    EXPECT_ENCODING(vmov(r10, to), "vmov r10, {}", f(to));
  }
  for (int exponent = -3; exponent <= 4; ++exponent) {
    for (const double fraction : {1.0, -1.9375, 1.3125}) {
      const double value = std::ldexp(fraction, exponent);
      const uint64_t bits =
          to.is_double ? std::bit_cast<uint64_t>(value) : std::bit_cast<uint32_t>(static_cast<float>(value));
      EXPECT_ENCODING(vmov_imm(to, bits), "vmov.{} {}, #{:.8f}", type, f(to), value);
    }
  }
}

TEST_CASE("VFP instructions are encoded as llvm-mc does") {
  Comparison c;
  add_floats(c, s(1), s(10), s(21));
  add_floats(c, s(30), s(21), s(10));
  add_floats(c, d(1), d(5), d(10));
  add_floats(c, d(14), d(10), d(5));
  EXPECT_ENCODING(vmrs(), "vmrs APSR_nzcv, fpscr");
  c.check();
  for (const double value : {0.0, 32.0, 0.0625, 1.03125})
    CHECK(!encode_float_immediate(std::bit_cast<uint64_t>(value), true));
}

// `size` bytes of branch go forward over `gap` bytes, or if that is negative, back over as many.
void add_branch(Comparison& c, int gap, int size, const std::string& text,
                FunctionRef<void(Assembler&, CodeLabel)> emit) {
  const auto write = [&](Assembler& as, CodeBuffer& code) {
    const CodeLabel label = code.new_label();
    gap < 0 ? code.bind(label) : emit(as, label);
    for (int i = 0; i < std::abs(gap); ++i) code.emit8(0);
    gap < 0 ? emit(as, label) : code.bind(label);
  };
  // The offset of the last instruction, which counts from four bytes after its start.
  const int last_size = size == 2 || text.find(".n #{") != std::string::npos ? 2 : 4;
  const int offset = gap < 0 ? gap - size + last_size - 4 : gap + last_size - 4;
  c.add(fmt::format(fmt::runtime(text), offset), write, gap < 0 ? -size : size);
}

TEST_CASE("a Thumb-2 branch takes the shortest form that reaches") {
  Comparison c;
  const auto always = [](Assembler& as, CodeLabel label) { as.b(label); };
  const auto if_less = [](Assembler& as, CodeLabel label) { as.b(Cc::lt, label); };
  const auto if_zero = [](Assembler& as, CodeLabel label) { as.branch_on_zero(true, r5, label); };
  for (const int gap : {0, 2048, -2044}) add_branch(c, gap, 2, "b.n #{}", always);
  for (const int gap : {2050, -2046, 0x555554, -0xaaaaa}) add_branch(c, gap, 4, "b.w #{}", always);
  for (const int gap : {0, 256, -252}) add_branch(c, gap, 2, "blt.n #{}", if_less);
  for (const int gap : {258, -254, 0x55554, 0xaaaaa, 0xffffe, -0xffffc}) add_branch(c, gap, 4, "blt.w #{}", if_less);
  for (const int gap : {0x100000, -0xffffe}) add_branch(c, gap, 6, "bge.n #2\nb.w #{}", if_less);
  for (const int gap : {2, 66, 128}) add_branch(c, gap, 2, "cbz r5, #{}", if_zero);
  for (const int gap : {0, 130, -2}) add_branch(c, gap, 4, "cmp r5, #0\nbeq.n #{}", if_zero);
  add_branch(c, 1000, 6, "cmp r5, #0\nbeq.w #{}", if_zero);
  add_branch(c, 0x100000, 8, "cmp r5, #0\nbne.n #2\nb.w #{}", if_zero);
  add_branch(c, 8, 2, "cbnz r2, #{}", [](Assembler& as, CodeLabel label) { as.branch_on_zero(false, r2, label); });
  add_branch(c, 8, 6, "cmp r8, #0\nbne.n #{}",
             [](Assembler& as, CodeLabel label) { as.branch_on_zero(false, r8, label); });
  add_branch(c, 0x12344, 4, "bl #{}", [](Assembler& as, CodeLabel label) { as.bl(label); });
  EXPECT_ENCODING(bx(lr), "bx lr");
  EXPECT_ENCODING(blx(ip), "blx ip");
  EXPECT_ENCODING(add_to_pc(ip), "add pc, ip");
  EXPECT_ENCODING(adr(lr, 8), "adr.w lr, #8");
  EXPECT_ENCODING(udf(), "udf #0");
  c.check();
}

}  // namespace
}  // namespace hexart::compiler::arm
