#include <random>

#include "libdexfile/bytecode/assembler.h"
#include "libdexfile/descriptor.h"
#include "libdexfile/mutf8.h"
#include "libdexfile/synthetic_class.h"
#include "tests/unit/libdexfile/support.h"

namespace hexart::dex {
namespace {

// A letter for each register: dead, zero, narrow, reference, or the low or high half of a wide value.
std::string letters(const std::vector<RegisterKind>& kinds) {
  std::string text;
  for (const RegisterKind kind : kinds) text += ".0nrLH"[static_cast<int>(kind)];
  return text;
}

TEST_CASE("every operation decodes to what was assembled, whatever its operands") {
  constexpr uint32_t kRegisters[] = {0, 0, 1, 15, 16, 255, 256, 60000};
  constexpr int32_t kLiterals[] = {0, -8, 7, 8, -128, 128, -32768, 32768, 0x7fff0000, INT32_MIN, 0x12345678};
  constexpr uint32_t kIndices[] = {0, 65535, 65536};
  std::mt19937 random(1);
  const auto pick = [&](const auto& values) { return values[random() % std::size(values)]; };

  for (size_t round = 0; round < 100 * kOpcodeCount; ++round) {
    Instruction wanted;
    wanted.opcode = static_cast<Opcode>(round % kOpcodeCount);
    const OpcodeInfo& info = wanted.info();
    if (info.has_payload()) continue;
    if (info.a != Operand::none) wanted.a = pick(kRegisters);
    if (info.b != Operand::none) wanted.b = pick(kRegisters);
    if (info.c != Operand::none) wanted.c = pick(kRegisters);
    wanted.index = pick(kIndices);
    wanted.proto = info.has_proto() ? 7 : 0;
    wanted.literal = int64_t{pick(kLiterals)} << (wanted.opcode == Opcode::ConstWide ? 16 * (random() % 3) : 0);
    std::vector<uint16_t> arguments(random() % 8);
    const uint32_t first = random() % 3 == 0 ? pick(kRegisters) : 0;
    for (size_t i = 0; i < arguments.size(); ++i) arguments[i] = first != 0 ? first + i : random() % 18;

    CodeAssembler assembler(UINT16_MAX, 0);
    const Label self = assembler.new_label();
    assembler.bind(self);
    if (info.has_arguments()) {
      wanted.arguments = Arguments::list(arguments.size(), arguments.data());
      assembler.emit_call(wanted.opcode, wanted.index, arguments, wanted.proto);
    } else if (info.is_branch()) {
      assembler.emit_branch(wanted.opcode, self, wanted.a, wanted.b);
    } else if (wanted.opcode == Opcode::ConstWide) {
      assembler.emit_const_wide(wanted.a, wanted.literal);
    } else if (info.has_literal()) {
      assembler.emit_literal(wanted.opcode, wanted.a, wanted.b, static_cast<int32_t>(wanted.literal));
    } else if (info.index_kind != IndexKind::none) {
      assembler.emit_indexed(wanted.opcode, wanted.index, wanted.a, wanted.b);
    } else {
      assembler.emit(wanted.opcode, wanted.a, wanted.b, wanted.c);
    }
    REQUIRE(listing_of(assembler.finish().view()) == Listing{to_string(wanted)});
  }
}

TEST_CASE("the assembler picks dex's shortest encodings") {
  CodeAssembler assembler(4, 0);
  assembler.emit_const(1, -1);
  assembler.emit(Opcode::AddInt, 1, 1, 2);
  assembler.emit_literal(Opcode::MulIntLit, 0, 1, 3);
  assembler.emit_call(Opcode::InvokeStatic, 9, {3, 1});
  CHECK(assembler.finish().units == std::vector<uint16_t>{0xf112, 0x21b0, 0x10d2, 3, 0x2071, 9, 0x13});
}

TEST_CASE("branches, switches and payloads reach across a huge method") {
  CodeAssembler assembler(1, 0);
  const Label end = assembler.new_label();
  assembler.emit_branch(Opcode::IfEqz, end, 0);
  assembler.emit_switch(0, std::vector<SwitchCase>{{-5, end}, {9, end}});
  assembler.emit_fill_array_data(0, 1, std::vector<uint8_t>{1, 2, 3});
  for (int i = 0; i < 40000; ++i) assembler.emit(Opcode::Nop);
  assembler.bind(end);
  assembler.emit(Opcode::ReturnVoid);
  const OwnedCode owned = assembler.finish();
  const Code code = owned.view();

  const Instruction branch = code.at(0);
  CHECK(code.at(branch.target).opcode == Opcode::ReturnVoid);
  const Instruction sparse = code.at(branch.next_pc());
  CHECK(sparse.switch_table().key(0) == -5);
  CHECK(sparse.switch_table().target(1) == branch.target);
  const ArrayData data = code.at(sparse.next_pc()).array_data();
  CHECK(std::vector(data.bytes, data.bytes + data.count) == std::vector<uint8_t>{1, 2, 3});
}

TEST_CASE("overlapping handlers become disjoint ranges, in their order") {
  CodeAssembler assembler(1, 0);
  std::vector<Label> at;
  for (int pc = 0; pc < 5; ++pc) {
    assembler.bind(at.emplace_back(assembler.new_label()));
    assembler.set_line(10 + pc / 2);
    assembler.emit(Opcode::Throw, 0);
  }
  assembler.add_handler(at[1], at[2], 7, at[3]);
  assembler.add_handler(at[0], at[3], Handler::kCatchAll, at[4]);
  assembler.add_handler(at[0], at[3], 8, at[3]);
  const OwnedCode owned = assembler.finish();
  const Code code = owned.view();
  const auto handlers = [&](uint32_t pc) {
    return std::vector(code.handlers_at(pc).begin(), code.handlers_at(pc).end());
  };
  CHECK(handlers(0) == std::vector<Handler>{{Handler::kCatchAll, 4}});
  CHECK(handlers(1) == std::vector<Handler>{{7, 3}, {Handler::kCatchAll, 4}});
  CHECK(handlers(2) == handlers(0));
  CHECK(handlers(3).empty());
  CHECK(code.line_at(1) == 10U);
  CHECK(code.line_at(2) == 11U);
}

TEST_CASE("an exception edge carries the state before the instruction") {
  CodeAssembler assembler(3, 1);
  const Label start = assembler.new_label();
  const Label end = assembler.new_label();
  const Label handler = assembler.new_label();
  assembler.emit(Opcode::MoveObject, 0, 3);
  assembler.bind(start);
  assembler.emit_const_wide(1, 1);
  assembler.emit(Opcode::ArrayLength, 0, 3);
  assembler.bind(end);
  assembler.emit(Opcode::Return, 0);
  assembler.bind(handler);
  assembler.emit(Opcode::Throw, 0);
  assembler.add_handler(start, end, Handler::kCatchAll, handler);
  const OwnedCode code = assembler.finish();
  const MethodFlow flow(code.view(), "([I)I", true);

  REQUIRE(flow.blocks().size() == 3);
  CHECK(flow.blocks()[0].handlers[0] == 2);
  CHECK(flow.blocks()[2].is_handler);
  CHECK(letters(flow.kinds_at(3)) == "r..r");
  CHECK(letters(flow.kinds_across(3)) == "r...");
  CHECK(letters(flow.kinds_at(4)) == "n...");
  CHECK(letters(flow.kinds_at(5)) == "r...");
}

TEST_CASE("zero merges with a reference, also round an irreducible loop") {
  CodeAssembler assembler(2, 4);
  const Label left = assembler.new_label();
  const Label right = assembler.new_label();
  assembler.emit_const(0, 0);
  assembler.emit_const(1, 0);
  assembler.emit_branch(Opcode::IfEqz, right, 5);
  assembler.bind(left);
  assembler.emit(Opcode::MoveObject, 1, 0);
  assembler.bind(right);
  assembler.emit(Opcode::MoveObject, 0, 2);
  assembler.emit_branch(Opcode::IfEqz, left, 1);
  assembler.emit(Opcode::ReturnWide, 3);
  assembler.emit(Opcode::Nop);
  const OwnedCode code = assembler.finish();
  const MethodFlow flow(code.view(), "(JI)J", false);

  CHECK(letters(flow.kinds_at(2)) == "00rLHn");
  CHECK(letters(flow.kinds_at(4)) == "r.rLH.");
  CHECK(letters(flow.kinds_at(5)) == ".rrLH.");
  CHECK(flow.blocks()[1].is_loop_header != flow.blocks()[2].is_loop_header);
  CHECK(flow.block_at(9) == MethodFlow::kNoBlock);
}

TEST_CASE("a synthetic class shares equal pool entries and keeps its own text") {
  SyntheticClass made("p/Made");
  const uint32_t method = made.method_index(std::string("p/Other"), std::string("run"), "()V");
  CHECK(made.method_index("p/Other", "run", "()V") == method);
  CHECK(made.method_index("p/Other", "run", "(I)V") != method);
  CHECK(made.pool().type(made.pool().method(method).owner).name == "p/Other");
  CHECK(made.pool().bound(IndexKind::type) == 1);
}

TEST_CASE("modified UTF-8") {
  const std::u16string text(u"a\0\u00e9\u20ac\U0001F600", 6);
  const std::string encoded = "a\xc0\x80\xc3\xa9\xe2\x82\xac\xed\xa0\xbd\xed\xb8\x80";
  CHECK(to_mutf8(text) == encoded);
  CHECK(to_utf16(encoded) == text);
  CHECK(to_utf16("\xf0\x9f\x98\x80\xff") == u"\U0001F600\u00ff");
  CHECK(is_valid_mutf8(encoded));
  CHECK_FALSE(
      is_valid_mutf8(std::string("0123\0"
                                 "56789",
                                 10)));
  CHECK_FALSE(is_valid_mutf8("\xe2\x82"));
  CHECK_FALSE(is_valid_mutf8("\xf0\x9f\x98\x80"));
}

TEST_CASE("descriptors") {
  CHECK(shorty_of("(I[[JLa)b;D)[Z") == "LILLD");
  CHECK(parameter_registers("(I[[JLa;D)V") == 5);
  CHECK(pretty_descriptor("[[Ljava/lang/String;") == "java.lang.String[][]");
  CHECK(is_valid_method_descriptor("([ILa/B;)V"));
  for (const char* bad : {"", "(", "()", "(V)V", "(L;)V", "(La//B;)V", "(La.B;)V", "()II", "([)V", "(La)V"}) {
    INFO(bad);
    CHECK_FALSE(is_valid_method_descriptor(bad));
  }
  CHECK_FALSE(is_valid_field_descriptor(std::string(256, '[') + "I"));
}

}  // namespace
}  // namespace hexart::dex
