#include <fmt/format.h>

#include <array>
#include <catch2/catch.hpp>
#include <string>
#include <vector>

#include "compiler/target/x86/assembler.h"
#include "libdexfile/base/function_ref.h"
#include "tests/unit/compiler/encodings.h"

namespace hexart::compiler::x86 {
namespace {

using Bytes = std::vector<uint8_t>;

std::string name_of(Gpr reg, Size size) {
  static constexpr std::array kWords = {"ax", "cx", "dx", "bx", "sp", "bp", "si", "di"};
  static constexpr std::array kBytes = {"al", "cl", "dl", "bl", "spl", "bpl", "sil", "dil"};
  const bool high = reg >= r8;
  const int number = reg;
  switch (size) {
    case Size::byte: return high ? fmt::format("r{}b", number) : kBytes[reg];
    case Size::word: return high ? fmt::format("r{}w", number) : kWords[reg];
    case Size::dword: return high ? fmt::format("r{}d", number) : fmt::format("e{}", kWords[reg]);
    default: return high ? fmt::format("r{}", number) : fmt::format("r{}", kWords[reg]);
  }
}

// Assembles each instruction with our encoder, and the same text with llvm-mc.
class Comparison {
 public:
  Comparison(Mode mode, bool avx) : mode_(mode), avx_(avx) {}

  bool wide() const { return mode_ == Mode::bits64; }
  Size word() const { return wide() ? Size::qword : Size::dword; }

  // Not the accumulator, for which llvm-mc knows shorter forms.
  std::vector<Gpr> registers() const {
    return wide() ? std::vector{rcx, rbp, rsi, r9, r12, r13} : std::vector{rcx, rdx, rbx};
  }

  std::vector<Rm> operands() const {
    std::vector<Rm> result = {Mem{no_gpr, 0x1000}, Mem{no_gpr, 16, rbp, 2}, Mem{rsp}, Mem{rsp, -128}};
    for (const Gpr reg : registers()) {
      result.insert(result.end(), {reg, Mem{reg}, Mem{reg, 128}, Mem{reg, 0, rdx, 3}, Mem{rbp, 12, reg, 1}});
    }
    return result;
  }

  std::string text(const Rm& rm, Size size) const {
    if (!rm.is_memory()) return name_of(rm.gpr(), size);
    const Mem& mem = rm.memory();
    static constexpr std::array kSizes = {"", "byte", "word", "", "dword", "", "", "", "qword"};
    return fmt::format("{} ptr [{}{}{}]", kSizes[static_cast<size_t>(size)],
                       mem.base == no_gpr ? "" : name_of(mem.base, word()) + " + ",
                       mem.index == no_gpr ? "" : fmt::format("{}*{} + ", name_of(mem.index, word()), 1 << mem.shift),
                       mem.offset);
  }

  void add(std::string text, FunctionRef<void(Assembler&)> emit) {
    CodeBuffer code(kBranchFormat);
    Assembler assembler(code, mode_, avx_);
    emit(assembler);
    encodings_.add(std::move(text), code.finish());
  }

  void check() const { encodings_.check(wide() ? "-triple=x86_64" : "-triple=i686", ".intel_syntax noprefix"); }

 private:
  Mode mode_;
  bool avx_;
  test::Encodings encodings_;
};

#define EXPECT_ENCODING(call, ...) c.add(fmt::format(__VA_ARGS__), [&](Assembler& a) { a.call; })

void add_forms_of_every_size(Comparison& c, Size size, const Rm& rm) {
  const std::string m = c.text(rm, size);
  for (const Gpr reg : {c.registers().front(), c.registers().back(), c.registers()[2]}) {
    const std::string r = name_of(reg, size);
    EXPECT_ENCODING(mov(size, rm, reg), "mov {}, {}", m, r);
    EXPECT_ENCODING(mov(size, reg, rm), "mov {}, {}", r, m);
    EXPECT_ENCODING(alu(Alu::add, size, rm, reg), "add {}, {}", m, r);
    EXPECT_ENCODING(alu(Alu::cmp, size, reg, rm), "cmp {}, {}", r, m);
    EXPECT_ENCODING(test(size, rm, reg), "test {}, {}", m, r);
    if (!rm.is_memory()) continue;
    EXPECT_ENCODING(xchg(size, rm, reg), "xchg {}, {}", m, r);
    EXPECT_ENCODING(xadd(size, rm.memory(), reg), "xadd {}, {}", m, r);
    EXPECT_ENCODING(cmpxchg(size, rm.memory(), reg), "cmpxchg {}, {}", m, r);
  }
  const int32_t large = size == Size::byte ? 100 : 1000;
  if (rm.is_memory() || size == Size::dword) EXPECT_ENCODING(mov_imm(size, rm, large), "mov {}, {}", m, large);
  EXPECT_ENCODING(alu_imm(Alu::sub, size, rm, -128), "sub {}, -128", m);
  EXPECT_ENCODING(alu_imm(Alu::and_, size, rm, large), "and {}, {}", m, large);
  EXPECT_ENCODING(alu_imm(Alu::sbb, size, rm, 0), "sbb {}, 0", m);
  EXPECT_ENCODING(alu_imm(Alu::or_, size, rm, 1), "or {}, 1", m);
  EXPECT_ENCODING(alu_imm(Alu::xor_, size, rm, 1), "xor {}, 1", m);
  EXPECT_ENCODING(test_imm(size, rm, large), "test {}, {}", m, large);
  EXPECT_ENCODING(unary(Unary::not_, size, rm), "not {}", m);
  EXPECT_ENCODING(unary(Unary::neg, size, rm), "neg {}", m);
  EXPECT_ENCODING(unary(Unary::mul, size, rm), "mul {}", m);
  EXPECT_ENCODING(unary(Unary::imul, size, rm), "imul {}", m);
  EXPECT_ENCODING(unary(Unary::div, size, rm), "div {}", m);
  EXPECT_ENCODING(unary(Unary::idiv, size, rm), "idiv {}", m);
  EXPECT_ENCODING(shift_by_cl(Shift::rol, size, rm), "rol {}, cl", m);
  EXPECT_ENCODING(shift_by_cl(Shift::shl, size, rm), "shl {}, cl", m);
  EXPECT_ENCODING(shift_imm(Shift::shr, size, rm, 1), "shr {}, 1", m);
  EXPECT_ENCODING(shift_imm(Shift::sar, size, rm, 7), "sar {}, 7", m);
  EXPECT_ENCODING(shift_imm(Shift::ror, size, rm, 3), "ror {}, 3", m);
}

void add_word_forms(Comparison& c, Size size, Gpr reg, const Rm& rm) {
  const std::string m = c.text(rm, size);
  const std::string r = name_of(reg, size);
  const std::string d = name_of(reg, Size::dword);
  EXPECT_ENCODING(movzx(Size::byte, reg, rm), "movzx {}, {}", d, c.text(rm, Size::byte));
  EXPECT_ENCODING(movzx(Size::word, reg, rm), "movzx {}, {}", d, c.text(rm, Size::word));
  EXPECT_ENCODING(movsx(size, Size::byte, reg, rm), "movsx {}, {}", r, c.text(rm, Size::byte));
  EXPECT_ENCODING(movsx(size, Size::word, reg, rm), "movsx {}, {}", r, c.text(rm, Size::word));
  if (size == Size::qword)
    EXPECT_ENCODING(movsx(size, Size::dword, reg, rm), "movsxd {}, {}", r, c.text(rm, Size::dword));
  if (rm.is_memory()) EXPECT_ENCODING(lea(size, reg, rm.memory()), "lea {}, {}", r, m);
  EXPECT_ENCODING(cmov(Cc::ge, size, reg, rm), "cmovge {}, {}", r, m);
  EXPECT_ENCODING(setcc(Cc::a, rm), "seta {}", c.text(rm, Size::byte));
  EXPECT_ENCODING(imul_imm(size, reg, rm, 31), "imul {}, {}, 31", r, m);
  EXPECT_ENCODING(imul_imm(size, reg, rm, 128), "imul {}, {}, 128", r, m);
  for (const auto& named : {std::pair{op::imul, "imul"},
                            {op::bsf, "bsf"},
                            {op::bsr, "bsr"},
                            {op::popcnt, "popcnt"},
                            {op::lzcnt, "lzcnt"},
                            {op::tzcnt, "tzcnt"}}) {
    EXPECT_ENCODING(binary(named.first, size, reg, rm), "{} {}, {}", named.second, r, m);
  }
  EXPECT_ENCODING(bswap(size, reg), "bswap {}", r);
  EXPECT_ENCODING(andn(size, reg, reg, rm), "andn {0}, {0}, {1}", r, m);
  EXPECT_ENCODING(blsr(size, reg, rm), "blsr {}, {}", r, m);
  EXPECT_ENCODING(rorx(size, reg, rm, 5), "rorx {}, {}, 5", r, m);
  for (const auto& named : {std::pair{Shift::shl, "shlx"}, {Shift::shr, "shrx"}, {Shift::sar, "sarx"}}) {
    EXPECT_ENCODING(shiftx(named.first, size, rdx, rm, reg), "{} {}, {}, {}", named.second, name_of(rdx, size), m, r);
  }
}

void add_float_forms(Comparison& c, bool avx, Size size, int number, const Rm& rm) {
  const Xmm x{static_cast<uint8_t>(number)};
  const Xmm left = avx ? Xmm{3} : x;
  const char* v = avx ? "v" : "";
  const char p = size == Size::qword ? 'd' : 's';
  const std::string m = rm.is_memory() ? c.text(rm, size) : fmt::format("xmm{}", rm.number());
  const std::string head = fmt::format("xmm{}{}", number, avx ? ", xmm3" : "");
  for (const auto& named : {std::pair{op::add, "add"},
                            {op::sub, "sub"},
                            {op::mul, "mul"},
                            {op::div, "div"},
                            {op::min, "min"},
                            {op::max, "max"},
                            {op::sqrt, "sqrt"}}) {
    EXPECT_ENCODING(sse(named.first.of(size), x, left, rm), "{}{}s{} {}, {}", v, named.second, p, head, m);
  }
  EXPECT_ENCODING(sse(op::to_other_precision.of(size), x, left, rm), "{}cvts{}2s{} {}, {}", v, p, p == 'd' ? 's' : 'd',
                  head, m);
  EXPECT_ENCODING(sse(op::from_integer.of(size), x, left, rm, c.word()), "{}cvtsi2s{} {}, {}", v, p, head,
                  c.text(rm, c.word()));
  EXPECT_ENCODING(sse(op::truncate_to_integer.of(size), rdx, rm, c.word()), "{}cvtts{}2si {}, {}", v, p,
                  name_of(rdx, c.word()), m);
  EXPECT_ENCODING(sse(op::ucomis.of(size), x, rm), "{}ucomis{} xmm{}, {}", v, p, number, m);
  EXPECT_ENCODING(sse(op::movd_load, x, rm), "{}movd xmm{}, {}", v, number, c.text(rm, Size::dword));
  EXPECT_ENCODING(sse(op::movd_store, x, rm), "{}movd {}, xmm{}", v, c.text(rm, Size::dword), number);
  EXPECT_ENCODING(fmadd231(size, x, Xmm{2}, rm), "vfmadd231s{} xmm{}, xmm2, {}", p, number, m);
  if (rm.is_memory()) {
    EXPECT_ENCODING(sse(op::load.of(size), x, rm), "{}movs{} xmm{}, {}", v, p, number, m);
    EXPECT_ENCODING(sse(op::store.of(size), x, rm), "{}movs{} {}, xmm{}", v, p, m, number);
    return;
  }
  for (const auto& named : {std::pair{op::andps, "andps"},
                            {op::orps, "orps"},
                            {op::xorps, "xorps"},
                            {op::unpcklps, "unpcklps"},
                            {op::pcmpeqd, "pcmpeqd"}}) {
    EXPECT_ENCODING(sse(named.first, x, left, rm), "{}{} {}, {}", v, named.second, head, m);
  }
  const std::string twice = avx ? fmt::format("xmm{0}, xmm{0}", number) : head;
  const char lane = size == Size::qword ? 'q' : 'd';
  EXPECT_ENCODING(shift_lanes(Shift::shl, size, x, 31), "{}psll{} {}, 31", v, lane, twice);
  EXPECT_ENCODING(shift_lanes(Shift::shr, size, x, 1), "{}psrl{} {}, 1", v, lane, twice);
  EXPECT_ENCODING(sse(op::movaps, x, Xmm{1}), "{}movaps xmm{}, xmm1", v, number);
  EXPECT_ENCODING(round(size, x, rm.xmm(), Rounding::down), "{}rounds{} xmm{}, {}{}, 9", v, p, number, m,
                  avx ? ", " + m : "");
}

TEST_CASE("x86 integer instructions match llvm-mc") {
  Comparison c(GENERATE(Mode::bits64, Mode::bits32), false);
  for (const Rm& rm : c.operands()) {
    for (const Size size : {Size::byte, Size::word, Size::dword, c.word()}) add_forms_of_every_size(c, size, rm);
    for (const Gpr reg : {c.registers().front(), c.registers().back()}) {
      for (const Size size : {Size::dword, c.word()}) add_word_forms(c, size, reg, rm);
    }
    // llvm-mc 14 reads a bare address here as a direct target.
    if (rm.is_memory() && rm.memory().base == no_gpr) continue;
    EXPECT_ENCODING(call(rm), "call {}", c.text(rm, c.word()));
    EXPECT_ENCODING(jmp(rm), "jmp {}", c.text(rm, c.word()));
  }
  for (const Gpr reg : c.registers()) {
    EXPECT_ENCODING(push(reg), "push {}", name_of(reg, c.word()));
    EXPECT_ENCODING(pop(reg), "pop {}", name_of(reg, c.word()));
  }
  if (c.wide()) {
    EXPECT_ENCODING(mov_imm(Size::qword, r9, 0xffffffff), "mov r9d, 0xffffffff");
    EXPECT_ENCODING(mov_imm(Size::qword, r9, -1), "mov r9, -1");
    EXPECT_ENCODING(mov_imm(Size::qword, r9, 0x100000000), "movabs r9, 0x100000000");
    EXPECT_ENCODING(extend_accumulator(Size::qword), "cqo");
  }
  EXPECT_ENCODING(extend_accumulator(Size::dword), "cdq");
  EXPECT_ENCODING(alu(Alu::adc, Size::dword, rcx, rdx), "adc ecx, edx");
  EXPECT_ENCODING(mov_imm(Size::dword, Mem{.offset = 8, .in_fs = true}, 1), "mov dword ptr fs:[8], 1");
  const std::string stack = name_of(rsp, c.word());
  EXPECT_ENCODING(cmpxchg8b(Mem{rsp, 8}), "cmpxchg8b qword ptr [{} + 8]", stack);
  EXPECT_ENCODING(fstp(Size::dword, Mem{rsp}), "fstp dword ptr [{}]", stack);
  EXPECT_ENCODING(fstp(Size::qword, Mem{rsp}), "fstp qword ptr [{}]", stack);
  EXPECT_ENCODING(lock(), "lock");
  EXPECT_ENCODING(ret(), "ret");
  EXPECT_ENCODING(ud2(), "ud2");
  c.check();
}

TEST_CASE("x86 floating-point instructions match llvm-mc") {
  const bool avx = GENERATE(false, true);
  Comparison c(GENERATE(Mode::bits64, Mode::bits32), avx);
  for (const Rm& rm : c.operands()) {
    for (const Size size : {Size::dword, Size::qword}) {
      for (const int number : {0, c.wide() ? 14 : 7}) add_float_forms(c, avx, size, number, rm);
    }
  }
  c.check();
}

TEST_CASE("x86 vector encodings match llvm-mc") {
  Comparison c(Mode::bits64, true);
  const Opcode paddq = op::escaped(0xd4, Prefix::x66);
  const Opcode pmullq = {Prefix::x66, OpcodeMap::x0f38, 0x40};
  for (const Gpr base : c.registers()) {
    const Mem mem{base, 12, r9, 3};
    const std::string m = fmt::format("[{} + r9*8 + 12]", name_of(base, Size::qword));
    const Xmm x{base};
    const int n = base;
    EXPECT_ENCODING(vector({paddq, Type::V128}, x, Xmm{2}, mem), "vpaddq xmm{}, xmm2, {}", n, m);
    EXPECT_ENCODING(vector({paddq, Type::V256}, Xmm{2}, x, Xmm{3}), "vpaddq ymm2, ymm{}, ymm3", n);
    EXPECT_ENCODING(vector({paddq, Type::V512, true, true}, x, Xmm{14}, mem), "vpaddq zmm{}, zmm14, {}", n, m);
    EXPECT_ENCODING(vector({pmullq, Type::V256, true, true}, Xmm{1}, Xmm{2}, x), "vpmullq ymm1, ymm2, ymm{}", n);
    EXPECT_ENCODING(vector({op::movups_store, Type::V512, false, true}, x, kNoXmm, Mem{base}), "vmovups [{}], zmm{}",
                    name_of(base, Size::qword), n);
    EXPECT_ENCODING(vector(op::pshufd, x, kNoXmm, Xmm{15}, 14), "vpshufd xmm{}, xmm15, 14", n);
    EXPECT_ENCODING(vector(op::extract_128, x, kNoXmm, Xmm{15}, 1), "vextracti128 xmm15, ymm{}, 1", n);
    EXPECT_ENCODING(vector(op::extract_256, x, kNoXmm, Xmm{15}, 1), "vextracti64x4 ymm15, zmm{}, 1", n);
  }
  EXPECT_ENCODING(vzeroupper(), "vzeroupper");
  c.check();
}

TEST_CASE("x86 branches take the short form exactly when it reaches") {
  const auto size_of_branch = [](uint32_t skipped, bool forward) {
    CodeBuffer code(kBranchFormat);
    Assembler a(code, Mode::bits64, false);
    const CodeLabel target = code.new_label();
    forward ? a.jcc(Cc::e, target) : code.bind(target);
    for (uint32_t i = 0; i < skipped; ++i) a.ret();
    forward ? code.bind(target) : a.jcc(Cc::e, target);
    return code.finish().size() - skipped;
  };
  CHECK(size_of_branch(127, true) == 2);
  CHECK(size_of_branch(128, true) == 6);
  CHECK(size_of_branch(126, false) == 2);
  CHECK(size_of_branch(127, false) == 6);
}

TEST_CASE("a loop is aligned only if that saves it a line") {
  const auto start_of_loop = [](uint32_t before, uint32_t length) {
    CodeBuffer code(kBranchFormat);
    const CodeLabel end = code.new_label();
    for (uint32_t i = 0; i < before; ++i) code.emit8(0);
    code.align_if_shorter(64, end);
    const CodeLabel start = code.here();
    for (uint32_t i = 0; i < length; ++i) code.emit8(0);
    code.bind(end);
    code.finish();
    return code.offset_of(start);
  };
  CHECK(start_of_loop(40, 24) == 40);
  CHECK(start_of_loop(40, 25) == 64);
  CHECK(start_of_loop(40, 88) == 40);
  CHECK(start_of_loop(40, 1000) == 40);
}

TEST_CASE("a growing x86 branch pushes its neighbours, alignment and relative addresses along") {
  CodeBuffer code(kBranchFormat);
  Assembler a(code, Mode::bits64, false);
  const CodeLabel near = code.new_label();
  const CodeLabel far = code.new_label();
  a.jmp(near);
  a.jmp(far);
  for (int i = 0; i < 124; ++i) a.ret();
  code.bind(near);
  a.alu_imm(Alu::cmp, Size::dword, Mem{.label = far}, 1);
  code.align(16);
  code.bind(far);
  const Bytes bytes = code.finish();
  CHECK(code.offset_of(far) == 144);
  CHECK(Bytes(bytes.begin(), bytes.begin() + 10) == Bytes{0xe9, 129, 0, 0, 0, 0xe9, 134, 0, 0, 0});
  CHECK(Bytes(bytes.begin() + 134, bytes.end()) == Bytes{0x83, 0x3d, 3, 0, 0, 0, 1, 0x0f, 0x1f, 0});
}

}  // namespace
}  // namespace hexart::compiler::x86
