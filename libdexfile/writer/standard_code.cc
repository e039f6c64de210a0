#include "libdexfile/writer/standard_code.h"

#include <fmt/core.h>

#include <algorithm>
#include <boost/container/small_vector.hpp>
#include <optional>

#include "libdexfile/bytecode/encoding.h"
#include "libdexfile/bytecode/flow.h"
#include "libdexfile/classfile/described_code.h"
#include "libdexfile/descriptor.h"
#include "libdexfile/writer/boolean_arrays.h"
#include "libdexfile/writer/class_importer.h"

namespace hexart::dex {
namespace {

constexpr uint32_t kNibbleRegisters = 16;
constexpr uint32_t kByteRegisters = 256;
constexpr uint32_t kMaxListedArguments = 5;
constexpr uint32_t kFirstVersionWithInterfaceCalls = 37;
constexpr uint32_t kFirstVersionWithHandleConstants = 39;
// Flow analysis keeps a byte for each register at each block.
constexpr uint64_t kMaxFlowSize = uint64_t{1} << 28;

using RegisterList = boost::container::small_vector<uint16_t, 16>;

// By opcode: how many registers its roomiest encoding can name.
constexpr std::array<uint32_t, kOpcodeCount> kRegisterLimits = [] {
  std::array<uint32_t, kOpcodeCount> limits{};
  for (const auto [opcode, format] : kEncodings) {
    const bool has_nibbles = format == Format::k12x || format == Format::k22t || format == Format::k22c;
    uint32_t& limit = limits[static_cast<size_t>(opcode)];
    limit = std::max(limit, format == Format::k32x ? UINT16_MAX + 1 : has_nibbles ? kNibbleRegisters : kByteRegisters);
  }
  return limits;
}();

bool is_literal_arithmetic(Opcode opcode) { return is_between(opcode, Opcode::AddIntLit, Opcode::UshrIntLit); }

uint32_t register_limit(const Instruction& instruction) {
  if (is_literal_arithmetic(instruction.opcode) && !fits_signed(instruction.literal, 8)) return kNibbleRegisters;
  return kRegisterLimits[static_cast<size_t>(instruction.opcode)];
}

Opcode move_for(Operand operand) {
  return is_wide(operand) ? Opcode::MoveWide : operand == Operand::ref ? Opcode::MoveObject : Opcode::Move;
}

std::string_view box_of(char primitive) {
  constexpr std::string_view kBoxes[] = {"java/lang/Boolean", "java/lang/Byte",    "java/lang/Character",
                                         "java/lang/Short",   "java/lang/Integer", "java/lang/Long",
                                         "java/lang/Float",   "java/lang/Double"};
  return kBoxes[std::string_view("ZBCSIJFD").find(primitive)];
}

// Where the registers of translated code go. Many instructions can name only the first 16, so a frame that is larger
// starts with scratch registers for their operands, and copies its arguments down among the busy ones:
//
//   small:           stack             locals  lock  spare  ins
//   large:  scratch  stack  arguments  locals  lock  spare  ins
//
// The spare registers hold the arguments of a range call, and what one instruction hands on to the next.
class Frame {
 public:
  Frame(const DescribedCode& source, bool locks) : stack_size_(source.stack_size) {
    const Code code = source.code.view();
    source_first_in_ = code.first_in();
    uint32_t needed_when_small = locks ? 1 : 0;
    uint32_t needed_when_large = 2;
    for (const Instruction& instruction : code.instructions()) {
      const uint32_t count = instruction.arguments.size();
      needed_when_large = std::max(needed_when_large, count);
      if (count > kMaxListedArguments) needed_when_small = std::max(needed_when_small, count);
      if (instruction.opcode == Opcode::MultiNewArray ||
          (is_literal_arithmetic(instruction.opcode) && !fits_signed(instruction.literal, 16))) {
        needed_when_small = std::max(needed_when_small, 2U);
      }
    }
    const uint32_t size = code.register_count + (locks ? 1 : 0);
    const bool is_small = size + needed_when_small <= kNibbleRegisters;
    // A wide value and its object, or, once a byte is too small as well, two wide values.
    constexpr uint32_t kUsualScratch = 3;
    const bool is_huge = kUsualScratch + size + needed_when_large + code.in_count > kByteRegisters;
    scratch_count = is_small ? 0 : kUsualScratch + (is_huge ? 1 : 0);
    first_local_ = scratch_count + stack_size_ + (is_small ? 0 : code.in_count);
    lock = first_local_ + source_first_in_ - stack_size_;
    spare = lock + (locks ? 1 : 0);
    first_in = spare + (is_small ? needed_when_small : needed_when_large);
    first_argument = is_small ? first_in : scratch_count + stack_size_;
  }

  uint16_t operator[](uint32_t reg) const {
    if (reg < stack_size_) return static_cast<uint16_t>(scratch_count + reg);
    return static_cast<uint16_t>(reg < source_first_in_ ? first_local_ + reg - stack_size_
                                                        : first_argument + reg - source_first_in_);
  }

  uint32_t scratch_count, first_argument, lock, spare, first_in;

 private:
  uint32_t stack_size_, source_first_in_, first_local_;
};

class Standardizer {
 public:
  Standardizer(ClassImporter& importer, const MemberDefinition& method, const DescribedCode& source, const Frame& frame)
      : importer_(importer),
        ids_(importer.ids()),
        pool_(importer.source().pool()),
        method_(method),
        source_(source),
        code_(source.code.view()),
        frame_(frame),
        locks_((method.flags & kAccSynchronized) != 0),
        result_{CodeAssembler(frame.first_in, code_.in_count)},
        out_(result_.instructions),
        numbers_(code_.size() + 1) {}

  StandardCode run() && {
    // The label of a pc has that number.
    for (uint32_t pc = 0; pc <= code_.size(); ++pc) out_.new_label();
    auto line = code_.lines.begin();
    if (line != code_.lines.end()) out_.set_line(line->line);
    emit_entry();
    for (const Instruction& instruction : code_.instructions()) {
      for (; line != code_.lines.end() && line->pc <= instruction.pc; ++line) out_.set_line(line->line);
      reach(instruction.pc);
      rewrite(instruction);
    }
    reach(code_.size());
    add_handlers();
    if (locks_) emit_exits();
    describe_locals();
    return std::move(result_);
  }

 private:
  struct Exit {
    Label label;
    Instruction instruction;
    std::optional<uint32_t> line;
  };

  void reach(uint32_t pc) {
    out_.bind(Label{pc});
    numbers_[pc] = out_.instruction_count();
  }

  // Calls `visit(move, position)` for each value in a list of argument registers.
  template <typename Visit>
  static void for_each_argument(std::string_view descriptor, bool has_receiver, Visit visit) {
    uint32_t position = 0;
    if (has_receiver) visit(Opcode::MoveObject, position++);
    for (const std::string_view parameter : Parameters(descriptor)) {
      visit(value_opcode(Opcode::Move, parameter[0]), position);
      position += register_width(parameter[0]);
    }
  }

  void emit_entry() {
    if (frame_.first_argument != frame_.first_in) {
      for_each_argument(method_.descriptor, !method_.is_static(), [&](Opcode move, uint32_t position) {
        out_.emit(move, frame_.first_argument + position, frame_.first_in + position);
      });
    }
    if (!locks_) return;
    if (method_.is_static()) {
      emit(Opcode::ConstClass, frame_.lock, ids_.type_named(importer_.source().name()));
    } else {
      out_.emit(Opcode::MoveObject, frame_.lock, frame_.first_argument);
    }
    emit(Opcode::MonitorEnter, frame_.lock);
  }

  void add_handlers() {
    for (const TryRange& range : code_.tries) {
      for (const Handler& handler : code_.handlers.subspan(range.first_handler, range.handler_count)) {
        const uint32_t type = handler.catches_all() ? handler.type : importer_.import(IndexKind::type, handler.type);
        out_.add_handler(Label{range.start}, Label{range.end}, type, Label{handler.pc});
      }
    }
  }

  // A synchronized method unlocks out here, where none of its own handlers reach.
  void emit_exits() {
    for (const Exit& exit : exits_) {
      out_.bind(exit.label);
      if (exit.line) out_.set_line(*exit.line);
      emit(Opcode::MonitorExit, frame_.lock);
      emit(exit.instruction);
    }
    const Label handler = out_.new_label();
    out_.add_handler(Label{0}, Label{code_.size()}, Handler::kCatchAll, handler);
    out_.bind(handler);
    emit(Opcode::MoveException, frame_.spare);
    emit(Opcode::MonitorExit, frame_.lock);
    emit(Opcode::Throw, frame_.spare);
  }

  void rewrite(const Instruction& source) {
    const OpcodeInfo& info = source.info();
    if (info.is_invoke()) return invoke(source);
    if (source.opcode == Opcode::MultiNewArray) return new_multi_array(source);
    if (source.opcode == Opcode::FilledNewArray) return filled_new_array(pool_.type(source.index).name, source);
    Instruction instruction = source;
    if (info.a != Operand::none) instruction.a = frame_[source.a];
    if (info.b != Operand::none) instruction.b = frame_[source.b];
    if (info.c != Operand::none) instruction.c = frame_[source.c];
    if (info.index_kind != IndexKind::none) instruction.index = importer_.import(info.index_kind, source.index);
    if (info.index_kind == IndexKind::dynamic) return;

    switch (source.opcode) {
      case Opcode::Nop: return;  // A payload, or its padding.
      case Opcode::MoveResultObject:
        if (!std::exchange(has_spare_result_, false)) break;
        return out_.emit(Opcode::MoveObject, instruction.a, frame_.spare);
      case Opcode::ConstMethodHandle:
      case Opcode::ConstMethodType: ids_.require_version(kFirstVersionWithHandleConstants); break;
      case Opcode::AgetByteOrBoolean: instruction.opcode = access_opcode(Opcode::Aget, element_at(source.pc)); break;
      case Opcode::AputByteOrBoolean: instruction.opcode = access_opcode(Opcode::Aput, element_at(source.pc)); break;
      case Opcode::ShlIntLit:
      case Opcode::ShrIntLit:
      case Opcode::UshrIntLit: instruction.literal &= 31; break;
      default: break;
    }
    if (is_literal_arithmetic(source.opcode) && !fits_signed(instruction.literal, 16)) take_literal_out(instruction);
    if (info.is_return() && locks_) {
      exits_.push_back({out_.new_label(), instruction, code_.line_at(source.pc)});
      return out_.emit_goto(exits_.back().label);
    }
    // Dex forbids an offset of zero.
    if (info.is_branch() && source.target == source.pc) out_.emit(Opcode::Nop);
    emit(instruction);
  }

  void take_literal_out(Instruction& instruction) {
    Instruction constant = make(Opcode::Const, frame_.spare);
    constant.literal = instruction.literal;
    emit(constant);
    instruction.c = constant.a;
    if (instruction.opcode == Opcode::RsubIntLit) std::swap(instruction.b, instruction.c);
    instruction.opcode = Opcode::AddInt + (instruction.opcode - Opcode::AddIntLit);
  }

  const MethodFlow* flow() {
    if (uint64_t{code_.size()} * code_.register_count > kMaxFlowSize) {
      ids_.fail("the method is too complex");
      return nullptr;
    }
    if (!flow_) flow_.emplace(code_, method_.descriptor, method_.is_static());
    return &*flow_;
  }

  char element_at(uint32_t pc) {
    if (flow() == nullptr) return 'B';
    if (boolean_accesses_.empty()) boolean_accesses_ = find_boolean_accesses(pool_, method_, *flow_);
    return boolean_accesses_[pc] ? 'Z' : 'B';
  }

  // Whether the branch at `pc` compares ints or references.
  Operand compared_at(uint32_t pc) {
    if (flow() == nullptr || flow_->block_at(pc) == MethodFlow::kNoBlock) return Operand::narrow;
    const std::vector<RegisterKind> kinds = flow_->kinds_at(pc);
    bool has_reference = false;
    code_.at(pc).for_each_use([&](uint32_t reg) { has_reference |= kinds[reg] == RegisterKind::reference; });
    return has_reference ? Operand::ref : Operand::narrow;
  }

  static Instruction make(Opcode opcode, uint32_t a, uint32_t index = 0) {
    Instruction instruction;
    instruction.opcode = opcode;
    instruction.a = static_cast<uint16_t>(a);
    instruction.index = index;
    return instruction;
  }

  void emit(Opcode opcode, uint32_t a, uint32_t index = 0) { emit(make(opcode, a, index)); }

  // Passes the operands that are out of the instruction's reach through scratch registers.
  void emit(Instruction instruction) {
    const OpcodeInfo& info = instruction.info();
    const uint32_t limit = register_limit(instruction);
    const uint32_t a = instruction.a;
    uint16_t scratch = 0;
    const auto fetch = [&](Operand operand, uint16_t& reg) {
      if (operand == Operand::none || reg < limit) return;
      out_.emit(move_for(operand == Operand::int_or_ref ? compared_at(instruction.pc) : operand), scratch, reg);
      reg = scratch;
      scratch += is_wide(operand) ? 2 : 1;
    };
    if (!info.defines_a()) fetch(info.a, instruction.a);
    fetch(info.b, instruction.b);
    fetch(info.c, instruction.c);
    if (info.defines_a() && a >= limit) instruction.a = 0;
    assemble(instruction);
    // A cast changes the type of the register that it was given.
    if (instruction.a != a && (info.defines_a() || instruction.opcode == Opcode::CheckCast)) {
      out_.emit(move_for(info.a), a, instruction.a);
    }
  }

  void assemble(const Instruction& instruction) {
    const OpcodeInfo& info = instruction.info();
    const Opcode opcode = instruction.opcode;
    const uint32_t a = instruction.a;
    if (info.index_kind != IndexKind::none) return out_.emit_indexed(opcode, instruction.index, a, instruction.b);
    if (info.is_branch()) return out_.emit_branch(opcode, Label{instruction.target}, a, instruction.b);
    if (opcode == Opcode::ConstWide) return out_.emit_const_wide(a, instruction.literal);
    if (info.has_literal()) {
      return out_.emit_literal(opcode, a, instruction.b, static_cast<int32_t>(instruction.literal));
    }
    if (info.is_switch()) {
      const SwitchTable table = instruction.switch_table();
      std::vector<SwitchCase> cases(table.size());
      for (uint32_t i = 0; i < table.size(); ++i) cases[i] = {table.key(i), Label{table.target(i)}};
      return out_.emit_switch(a, cases);
    }
    if (opcode == Opcode::FillArrayData) {
      const ArrayData data = instruction.array_data();
      return out_.emit_fill_array_data(a, data.element_size, {data.bytes, size_t{data.count} * data.element_size});
    }
    out_.emit(opcode, a, instruction.b, instruction.c);
  }

  RegisterList arguments_of(const Instruction& call) const {
    RegisterList registers;
    for (const uint16_t reg : call.arguments) registers.push_back(frame_[reg]);
    return registers;
  }

  void invoke(const Instruction& call) {
    const Opcode opcode = invoke_opcode(call);
    const uint32_t index = importer_.import(call.info().index_kind, call.index);
    const uint32_t proto = info_of(opcode).has_proto() ? importer_.import(IndexKind::proto, call.proto) : 0;
    emit_call(opcode, index, arguments_of(call), call_descriptor(pool_, call), proto);
  }

  // Dex calls a private method directly, whichever instruction the class file chose.
  Opcode invoke_opcode(const Instruction& call) {
    if (call.opcode == Opcode::InvokePolymorphicStatic) return Opcode::InvokeStatic;
    if (call.opcode == Opcode::InvokeCustom || call.opcode == Opcode::InvokeDirect) return call.opcode;
    if (call.opcode != Opcode::InvokeInterface && pool_.method(call.index).owner_kind == OwnerKind::interface) {
      ids_.require_version(kFirstVersionWithInterfaceCalls);
    }
    if (call.opcode == Opcode::InvokeStatic) return call.opcode;
    const MemberDefinition* own = importer_.own_method(call.index);
    if (own != nullptr && (own->flags & kAccPrivate) != 0) return Opcode::InvokeDirect;
    if (call.opcode != Opcode::InvokeSpecial) return call.opcode;

    const uint32_t class_flags = importer_.source().flags();
    if (own == nullptr || (class_flags & kAccInterface) != 0) return Opcode::InvokeSuper;
    if (((own->flags | class_flags) & kAccFinal) == 0) {
      ids_.fail(fmt::format("dex has no non-virtual call of the class's own overridable method {}", own->name));
    }
    return Opcode::InvokeVirtual;
  }

  // A call lists up to five low registers, or else takes a range.
  void emit_call(Opcode opcode, uint32_t index, RegisterList registers, std::string_view descriptor,
                 uint32_t proto = 0) {
    const OpcodeInfo& info = info_of(opcode);
    const auto count = static_cast<uint32_t>(registers.size());
    const auto is_high = [](uint32_t reg) { return reg >= kNibbleRegisters; };
    const bool is_range = std::adjacent_find(registers.begin(), registers.end(), [](uint32_t reg, uint32_t next) {
                            return next != reg + 1;
                          }) == registers.end();
    if (!is_range && (count > kMaxListedArguments || std::any_of(registers.begin(), registers.end(), is_high))) {
      const auto width_of = [](Opcode move) { return move == Opcode::MoveWide ? 2U : 1U; };
      const auto is_out_of_reach = [&](Opcode move, uint32_t at) {
        return is_high(registers[at] + width_of(move) - 1);
      };
      uint32_t scratch_needed = 0;
      for_each_argument(descriptor, info.has_receiver(), [&](Opcode move, uint32_t at) {
        if (is_out_of_reach(move, at)) scratch_needed += width_of(move);
      });
      const bool moves_all = count > kMaxListedArguments || scratch_needed > frame_.scratch_count;
      uint32_t next = moves_all ? frame_.spare : 0;
      for_each_argument(descriptor, info.has_receiver(), [&](Opcode move, uint32_t at) {
        if (!moves_all && !is_out_of_reach(move, at)) return;
        out_.emit(move, next, registers[at]);
        for (uint32_t half = 0; half < width_of(move); ++half) registers[at + half] = static_cast<uint16_t>(next++);
      });
    }
    if (info.is_invoke()) result_.out_count = std::max(result_.out_count, count);
    out_.emit_call(opcode, index, std::span(registers.data(), count), proto);
  }

  void filled_new_array(std::string_view array_type, const Instruction& source) {
    std::string elements;
    for (uint32_t i = 0; i < source.arguments.size(); ++i) elements += array_type.substr(1);
    emit_call(Opcode::FilledNewArray, ids_.type(array_type), arguments_of(source), fmt::format("({})V", elements));
  }

  // (T[][]) Array.newInstance(T.class, new int[] {...})
  void new_multi_array(const Instruction& source) {
    const uint32_t dimensions = source.arguments.size();
    const std::string_view element = pool_.type(source.index).name.substr(dimensions);
    const auto element_class = static_cast<uint16_t>(frame_.spare);
    const auto lengths = static_cast<uint16_t>(frame_.spare + 1);
    filled_new_array("[I", source);
    emit(Opcode::MoveResultObject, lengths);
    if (is_reference_type(element[0])) {
      emit(Opcode::ConstClass, element_class, ids_.type(element));
    } else {
      const uint32_t box = ids_.type_named(box_of(element[0]));
      emit(Opcode::SgetObject, element_class, ids_.field(box, "TYPE", "Ljava/lang/Class;"));
    }
    constexpr std::string_view kDescriptor = "(Ljava/lang/Class;[I)Ljava/lang/Object;";
    emit_call(Opcode::InvokeStatic, ids_.method(ids_.type("Ljava/lang/reflect/Array;"), "newInstance", kDescriptor),
              {element_class, lengths}, kDescriptor);
    // No handler may see the result's own register before the cast.
    emit(Opcode::MoveResultObject, frame_.spare);
    emit(Opcode::CheckCast, frame_.spare, importer_.import(IndexKind::type, source.index));
    has_spare_result_ = true;
  }

  void describe_locals() {
    std::vector<uint32_t> names(code_.in_count, kNoIndex);  // By argument register.
    for (const LocalVariable& local : source_.locals) {
      const uint32_t name = ids_.string(local.name);
      if (local.start == 0 && local.reg >= code_.first_in()) {
        names[local.reg - code_.first_in()] = name;
        // Its name is all that dex lacks to describe an argument that stays where it is.
        if (frame_.first_argument == frame_.first_in && local.signature.empty()) continue;
      }
      if (numbers_[local.start] >= numbers_[local.end]) continue;
      result_.locals.push_back({numbers_[local.start], numbers_[local.end], frame_[local.reg], name,
                                ids_.type(local.descriptor),
                                local.signature.empty() ? kNoIndex : ids_.string(local.signature)});
    }
    const uint32_t first = method_.is_static() ? 0 : 1;
    for_each_argument(method_.descriptor, false,
                      [&](Opcode, uint32_t position) { result_.parameter_names.push_back(names[first + position]); });
  }

  ClassImporter& importer_;
  IdTables& ids_;
  const Pool& pool_;
  const MemberDefinition& method_;
  const DescribedCode& source_;
  const Code code_;
  const Frame& frame_;
  const bool locks_;
  StandardCode result_;
  CodeAssembler& out_;
  std::vector<uint32_t> numbers_;  // By pc of the source: the instruction that its rewriting starts with.
  std::vector<Exit> exits_;
  bool has_spare_result_ = false;  // The move-result-object that comes next finds its value in the first spare.

  // Few methods need these.
  std::optional<MethodFlow> flow_;
  std::vector<bool> boolean_accesses_;
};

Checked<DescribedCode> code_of(const ClassDefinition& source, uint32_t method) {
  if (source.format() == ClassFormat::class_file) return describe_code(source, method);
  const Code code = HEXART_TRY(source.code(method));
  const auto copy = [](auto items) { return std::vector(items.begin(), items.end()); };
  // As an operand stack would, all its locals keep their order and come first.
  return DescribedCode{
      {copy(code.units), code.register_count, code.in_count, copy(code.tries), copy(code.handlers), copy(code.lines)},
      code.first_in(),
      {}};
}

}  // namespace

Checked<StandardCode> standardize(ClassImporter& importer, uint32_t method) {
  const MemberDefinition& definition = importer.source().methods()[method];
  const DescribedCode source = HEXART_TRY(code_of(importer.source(), method));
  const Frame frame(source, (definition.flags & kAccSynchronized) != 0);
  if (frame.first_in + source.code.in_count > UINT16_MAX) return Error{"the method needs more than 65535 registers"};
  return Standardizer(importer, definition, source, frame).run();
}

}  // namespace hexart::dex
