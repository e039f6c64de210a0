// Usage: generate-programs OUTPUT.dex FIRST LAST [OMITTED-PART...]
// Writes a class Pn for each seed n; the last lacks the given parts. Prints how many parts that one has in all, and
// the opcodes that no class has.
#include <fmt/format.h>

#include <bitset>
#include <cstdlib>
#include <deque>
#include <fstream>

#include "libdexfile/base/check.h"
#include "libdexfile/bytecode/encoding.h"
#include "libdexfile/descriptor.h"
#include "libdexfile/dex/dex_file.h"
#include "libdexfile/writer/dex_writer.h"
#include "tests/differential/method_writer.h"

namespace hexart::differential {
namespace {

using dex::Opcode;

// What is costly only comes with some seeds, among them the first.
constexpr uint32_t kSeedsPerOversizedProgram = 5000;
constexpr uint32_t kSeedsPerRunOfHandles = 2500, kRunOfHandles = 250;

template <typename T>
T must(Checked<T> result) {
  if (!result.ok()) fatal(result.error().message);
  if constexpr (!std::is_void_v<T>) return std::move(result).value();
}

void add_constructor(dex::SyntheticClass& klass, std::string_view descriptor) {
  const uint32_t count = 1 + dex::parameter_registers(descriptor);
  dex::CodeAssembler code(0, count);
  std::vector<uint16_t> arguments;
  for (uint32_t i = 0; i < count; ++i) arguments.push_back(code.in(i));
  code.emit_call(Opcode::InvokeDirect, klass.method_index(klass.super_name(), "<init>", descriptor), arguments);
  code.emit(Opcode::ReturnVoid);
  klass.add_method("<init>", descriptor, dex::kAccPublic, code.finish());
}

class ProgramWriter {
 public:
  ProgramWriter(uint32_t seed, const std::set<uint32_t>& omitted_parts)
      : seed_(seed),
        klass_(fmt::format("P{}", seed), "RandomProgram", dex::kAccPublic),
        dice_(seed),
        program_(klass_, dice_, omitted_parts) {
    program_.uses_method_handles = seed % kSeedsPerRunOfHandles <= kRunOfHandles && dice_.chance(25);
  }

  // Gives the number of parts.
  uint32_t write(dex::DexWriter& file) {
    if (dice_.chance(15)) must(file.add(*make_box_class()));
    add_constructor(klass_, "()V");
    for (int count = dice_.between(1, 3); count > 0; --count) add_field();
    for (int count = dice_.pick({0, 1, 1, 2}); count > 0; --count) add_helper();
    const MethodPlan plan{.parameters = {kSelf, kInt, kInt, kLong, kDouble, kBox, kInt},
                          .result = kLong,
                          .statements = dice_.between(3, 9),
                          .is_main = true,
                          .unused_registers = dice_.chance(2) ? 300U : 0,
                          .unused_strings = seed_ % kSeedsPerOversizedProgram == 1 ? 1U << 16 : 0};
    klass_.add_method("run", "(IIJDLBox;I)J", 0, MethodWriter(program_, plan).write());
    must(file.add(klass_));
    return program_.part_count();
  }

 private:
  std::string_view keep(std::string text) { return texts_.emplace_back(std::move(text)); }

  // Its first instance surprises the code that has seen only the common boxes.
  std::unique_ptr<dex::SyntheticClass> make_box_class() {
    auto box = std::make_unique<dex::SyntheticClass>(keep(fmt::format("P{}Box", seed_)), "Box", dex::kAccPublic);
    program_.box_classes.push_back(texts_.back());
    add_constructor(*box, "(II)V");
    dex::CodeAssembler code(1, 1);
    code.emit_call(Opcode::InvokeSuper, box->method_index("Box", "weight", "()I"), {code.in(0)});
    code.emit(Opcode::MoveResult, 0);
    code.emit_literal(Opcode::XorIntLit, 0, 0, dice_.below(100));
    code.emit(Opcode::Return, 0);
    box->add_method("weight", "()I", dex::kAccPublic, code.finish());
    return box;
  }

  void add_field() {
    const Member field{dice_.pick({Opcode::Iget, Opcode::Sget}), klass_.name(),
                       keep(fmt::format("f{}", klass_.fields().size())),
                       dice_.chance(15) ? kObject : dice_.pick(kPrimitives)};
    const uint32_t flags =
        (field.opcode == Opcode::Sget ? dex::kAccStatic : 0U) | (dice_.chance(15) ? dex::kAccVolatile : 0U);
    klass_.add_field(field.name, field.descriptor, flags);
    program_.fields.insert(program_.fields.end(), 2, field);
  }

  void add_helper() {
    const auto any_type = [&] { return dice_.chance(20) ? kBox : dice_.chance(30) ? kInt : dice_.pick(kPrimitives); };
    const Opcode opcode = dice_.pick({Opcode::InvokeStatic, Opcode::InvokeDirect, Opcode::InvokeVirtual});
    MethodPlan plan{.parameters = {kSelf}, .result = dice_.chance(15) ? "V" : any_type(), .statements = dice_.below(3)};
    std::string descriptor = opcode == Opcode::InvokeStatic ? fmt::format("(L{};", klass_.name()) : "(";
    for (int count = dice_.chance(15) ? 6 : dice_.below(3); count > 0; --count) {
      descriptor += plan.parameters.emplace_back(any_type());
    }
    const Member helper{opcode, klass_.name(), keep(fmt::format("m{}", program_.helpers.size())),
                        keep(fmt::format("{}){}", descriptor, plan.result))};
    uint32_t flags = dice_.chance(15) ? dex::kAccSynchronized : 0U;
    if (opcode != Opcode::InvokeVirtual) flags |= opcode == Opcode::InvokeStatic ? dex::kAccStatic : dex::kAccPrivate;
    klass_.add_method(helper.name, helper.descriptor, flags, MethodWriter(program_, plan).write());
    program_.helpers.push_back(helper);
  }

  uint32_t seed_;
  dex::SyntheticClass klass_;
  Dice dice_;
  Program program_;
  std::deque<std::string> texts_;
};

// Reads the file back, since only the writer knows which encodings it chose.
std::vector<size_t> unused_opcodes(const std::string& path) {
  std::bitset<256> used;
  for (const std::unique_ptr<dex::DexFile>& file : must(dex::open_dex_path(path))) {
    for (uint32_t number = 0; number < file->class_count(); ++number) {
      const std::unique_ptr<dex::ClassDefinition> klass = must(file->define_class(number));
      for (uint32_t method = 0; method < klass->methods().size(); ++method) {
        const dex::Code code = must(klass->code(method));
        for (const dex::Instruction& instruction : code.instructions()) {
          const uint16_t unit = code.units[instruction.pc];
          const bool is_last = instruction.next_pc() == code.size();
          const bool is_data =
              dex::is_payload(unit) || (unit == 0 && !is_last && dex::is_payload(code.units[instruction.pc + 1]));
          if (!is_data) used.set(unit & 0xff);
        }
      }
    }
  }
  std::vector<size_t> unused;
  for (size_t byte = 0; byte < used.size(); ++byte) {
    const dex::Format format = dex::kEncodings[byte].format;
    if (!used[byte] && format != dex::Format::unused && format != dex::Format::extended) unused.push_back(byte);
  }
  return unused;
}

void generate(const std::string& path, uint32_t first, uint32_t last, const std::set<uint32_t>& omitted_parts) {
  dex::DexWriter writer;
  for (uint32_t seed = first; seed < last; ++seed) ProgramWriter(seed, {}).write(writer);
  const uint32_t parts = ProgramWriter(last, omitted_parts).write(writer);
  const std::vector<dex::DexWriter::File> files = must(std::move(writer).finish());
  if (files.size() != 1) fatal("these programs do not make one dex file");
  std::ofstream(path, std::ios::binary)
      .write(reinterpret_cast<const char*>(files[0].data()), static_cast<std::streamsize>(files[0].size()));
  fmt::print("{{\"parts\": {}, \"unused_opcodes\": [{}]}}\n", parts, fmt::join(unused_opcodes(path), ", "));
}

}  // namespace
}  // namespace hexart::differential

int main(int count, char** arguments) {
  constexpr int kFirstPart = 4;
  if (count < kFirstPart) {
    std::fputs("usage: generate-programs OUTPUT.dex FIRST LAST [OMITTED-PART...]\n", stderr);
    return 2;
  }
  const auto number = [&](int position) {
    return static_cast<uint32_t>(std::strtoul(arguments[position], nullptr, 10));
  };
  std::set<uint32_t> omitted_parts;
  for (int i = kFirstPart; i < count; ++i) omitted_parts.insert(number(i));
  hexart::differential::generate(arguments[1], number(2), number(3), omitted_parts);
}
