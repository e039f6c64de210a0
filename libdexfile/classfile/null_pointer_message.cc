#include "libdexfile/classfile/null_pointer_message.h"

#include <fmt/core.h>

#include <map>
#include <optional>
#include <set>

#include "libdexfile/classfile/attributes.h"
#include "libdexfile/descriptor.h"

namespace hexart::dex {
namespace {

using namespace jvm;

// How many steps of an expression such as a.b.c a message spells out.
constexpr int kMaxDetail = 5;
// Bounds the stack slots that the analysis copies.
constexpr size_t kMaxWork = size_t{1} << 22;
constexpr uint32_t kUnknown = UINT32_MAX;
constexpr const char* kElementNames[] = {"int", "long", "float", "double", "object", "byte/boolean", "char", "short"};

struct StackEffect {
  uint32_t popped, pushed;
};

bool is_between(int opcode, int first, int last) { return first <= opcode && opcode <= last; }
bool is_plain_call(int opcode) { return is_between(opcode, kInvokevirtual, kInvokeinterface); }

// In slots. Not for the instructions that only rearrange the stack.
StackEffect effect_of(const JvmInstruction& instruction, const ConstantPool& pool) {
  const int opcode = instruction.opcode;
  const auto width_in = [&](int family, const char* types) { return register_width(types[opcode - family]); };
  const auto field_width = [&] { return register_width(pool.descriptor_of(instruction.index)[0]); };
  // The arithmetic opcodes take turns: narrow, wide, narrow, wide.
  const uint32_t width = 1 + opcode % 2;
  switch (opcode) {
    case kAconstNull:
    case kSipush:
    case kFconst0 ... kFconst2:
    case kLdc:
    case kNew:
    case kJsr: return {0, 1};
    case kLconst0 ... kLconst1:
    case kDconst0 ... kDconst1:
    case kLdc2W: return {0, 2};
    case kIload ... kAload: return {0, register_width(instruction.local_type())};
    case kIstore ... kAstore: return {register_width(instruction.local_type()), 0};
    case kIaload ... kSaload: return {2, width_in(kIaload, "IJFDLBCS")};
    case kIastore ... kSastore: return {2 + width_in(kIastore, "IJFDLBCS"), 0};
    case kIadd ... kDrem:
    case kIand ... kLxor: return {2 * width, width};
    case kIneg ... kDneg: return {width, width};
    case kIshl ... kIand - 1: return {width + 1, width};
    case kI2l ... kI2s: return {width_in(kI2l, "IIIJJJFFFDDDIII"), width_in(kI2l, "JFDIFDIJDIJFIII")};
    case kLcmp ... kDcmpg: return {2 * width_in(kLcmp, "JFFDD"), 1};
    case kPop:
    case kIfeq ... kIfle:
    case kIfnull ... kIfnonnull:
    case kTableswitch ... kLookupswitch:
    case kMonitorenter ... kMonitorexit: return {1, 0};
    case kPop2:
    case kIfIcmpeq ... kIfAcmpne: return {2, 0};
    case kGetstatic: return {0, field_width()};
    case kPutstatic: return {field_width(), 0};
    case kGetfield: return {1, field_width()};
    case kPutfield: return {1 + field_width(), 0};
    case kInvokevirtual ... kInvokedynamic: {
      const std::string_view descriptor = pool.descriptor_of(instruction.index);
      const uint32_t receiver = opcode == kInvokestatic || opcode == kInvokedynamic ? 0 : 1;
      return {receiver + parameter_registers(descriptor), register_width(return_type(descriptor)[0])};
    }
    case kNewarray ... kArraylength:
    case kInstanceof: return {1, 1};
    case kAthrow: return {1, 0};
    case kMultianewarray: return {static_cast<uint32_t>(instruction.value), 1};
    // A cast leaves its operand's origin as it is.
    default: return {0, 0};
  }
}

// What is known just before an instruction.
struct Origins {
  static constexpr uint32_t kTrackedLocals = 64;

  std::vector<uint32_t> stack;  // For each slot, the offset of the instruction that pushed it.
  uint64_t written_locals = 0;

  bool is_written(uint32_t local) const { return local >= kTrackedLocals || (written_locals >> local & 1) != 0; }

  void merge(const Origins& other) {
    written_locals |= other.written_locals;
    for (size_t i = 0; i < stack.size(); ++i) {
      if (i >= other.stack.size() || stack[i] != other.stack[i]) stack[i] = kUnknown;
    }
  }

  void apply(const JvmInstruction& instruction, const ConstantPool& pool) {
    if (instruction.opcode == kSwap) return std::swap(stack.end()[-1], stack.end()[-2]);
    if (is_between(instruction.opcode, kDup, kDup2X2)) {
      const int count = (instruction.opcode - kDup) / 3 + 1;
      const std::vector<uint32_t> copies(stack.end() - count, stack.end());
      stack.insert(stack.end() - count - (instruction.opcode - kDup) % 3, copies.begin(), copies.end());
      return;
    }
    const StackEffect effect = effect_of(instruction, pool);
    stack.resize(stack.size() - effect.popped);
    stack.insert(stack.end(), effect.pushed, instruction.pc);
    if (instruction.is_store() && instruction.index < kTrackedLocals) {
      written_locals |= uint64_t{effect.popped == 2 ? 3U : 1U} << instruction.index;
    }
  }
};

std::string short_class_name(std::string_view name) {
  return dotted_name(name == "java/lang/Object" || name == "java/lang/String" ? name.substr(name.rfind('/') + 1)
                                                                              : name);
}

class Describer {
 public:
  explicit Describer(const JvmMethod& method) : method_(method), pool_(method.pool) {}

  std::string describe(uint32_t offset) {
    const JvmInstruction instruction = at(offset);
    std::string action = describe_action(instruction);
    if (action.empty() || !trace_to(offset)) return action;
    const uint32_t depth = effect_of(instruction, pool_).popped - 1;
    const std::optional<std::string> culprit = describe_operand(offset, depth, kMaxDetail);
    if (!culprit) return action;
    const bool is_result = is_plain_call(at(origin_of(offset, depth)).opcode);
    return fmt::format("{} because {}\"{}\" is null", action, is_result ? "the return value of " : "", *culprit);
  }

 private:
  JvmInstruction at(uint32_t offset) const { return decode_jvm(method_.code.bytecode, offset); }
  uint32_t origin_of(uint32_t offset, uint32_t depth) const { return before_.at(offset).stack.rbegin()[depth]; }

  // One pass, lowest offset first, which has seen every forward path by the time it arrives.
  bool trace_to(uint32_t goal) {
    std::set<uint32_t> pending;
    size_t work = 0;
    const auto reach = [&](uint32_t offset, const Origins& origins) {
      work += 1 + origins.stack.size();
      const auto [known, is_new] = before_.try_emplace(offset, origins);
      if (is_new) pending.insert(offset);
      known->second.merge(origins);
    };
    reach(0, {});
    for (ByteReader table(method_.code.exception_table); table.remaining() != 0;) {
      reach(load_be16(table.take(JvmCode::kExceptionEntrySize).data() + 4), {{kUnknown}});
    }
    while (!pending.empty() && work < kMaxWork) {
      const JvmInstruction instruction = at(pending.extract(pending.begin()).value());
      if (instruction.pc == goal) return true;
      Origins origins = before_[instruction.pc];
      if (!is_sound(instruction, origins)) continue;
      if (instruction.opcode == kJsr) reach(instruction.next_pc(), origins);
      origins.apply(instruction, pool_);
      if (instruction.falls_through()) reach(instruction.next_pc(), origins);
      if (instruction.has_target()) reach(instruction.index, origins);
      if (instruction.is_switch()) {
        for_each_case(method_.code.bytecode, instruction, [&](int32_t, uint32_t target) { reach(target, origins); });
      }
    }
    return false;
  }

  // Nothing has checked the code that cannot run, such as the handler of a range that is never reached.
  bool is_sound(const JvmInstruction& instruction, const Origins& origins) const {
    const int opcode = instruction.opcode;
    if (instruction.length == 0 ||
        (instruction.falls_through() && instruction.next_pc() >= method_.code.bytecode.size())) {
      return false;
    }
    if (is_between(opcode, kGetstatic, kPutfield) && !pool_.has(IndexKind::field, instruction.index)) return false;
    if (is_plain_call(opcode) && !pool_.has(IndexKind::method, instruction.index)) return false;
    if (opcode == kInvokedynamic && pool_.tag(instruction.index) != Tag::invoke_dynamic) return false;
    const size_t needed =
        is_between(opcode, kDup, kSwap) ? "1232342"[opcode - kDup] - '0' : effect_of(instruction, pool_).popped;
    return origins.stack.size() >= needed;
  }

  std::string describe_action(const JvmInstruction& instruction) const {
    switch (const int opcode = instruction.opcode) {
      case kIaload ... kSaload: return fmt::format("Cannot load from {} array", kElementNames[opcode - kIaload]);
      case kIastore ... kSastore: return fmt::format("Cannot store to {} array", kElementNames[opcode - kIastore]);
      case kArraylength: return "Cannot read the array length";
      case kAthrow: return "Cannot throw exception";
      case kMonitorenter: return "Cannot enter synchronized block";
      case kMonitorexit: return "Cannot exit synchronized block";
      case kGetfield: return fmt::format("Cannot read field \"{}\"", pool_.field(instruction.index).name);
      case kPutfield: return fmt::format("Cannot assign field \"{}\"", pool_.field(instruction.index).name);
      case kInvokevirtual:
      case kInvokespecial:
      case kInvokeinterface:
        // A constructor's call is where the program made the exception itself.
        if (pool_.method(instruction.index).name == "<init>") return {};
        return fmt::format("Cannot invoke \"{}\"", describe_method(instruction.index));
      default: return {};
    }
  }

  std::string describe_method(uint32_t index) const {
    const MethodRef method = pool_.method(index);
    std::string parameters;
    for (const std::string_view parameter : Parameters(method.descriptor)) {
      std::string type = pretty_descriptor(parameter);
      if (type.starts_with("java.lang.Object") || type.starts_with("java.lang.String")) {
        type.erase(0, std::string_view("java.lang.").size());
      }
      parameters += (parameters.empty() ? "" : ", ") + type;
    }
    return fmt::format("{}.{}({})", short_class_name(pool_.type(method.owner).name), method.name, parameters);
  }

  // The expression that gave the value `depth` slots down the stack of the instruction at `user`.
  std::optional<std::string> describe_operand(uint32_t user, uint32_t depth, int detail) const {
    const uint32_t origin = origin_of(user, depth);
    if (detail == 0 || origin == kUnknown) return std::nullopt;
    const JvmInstruction source = at(origin);
    switch (static_cast<int>(source.opcode)) {
      case kIload:
      case kAload: return describe_local(source.index, origin, !before_.at(user).is_written(source.index));
      case kAconstNull: return "null";
      case kSipush: return std::to_string(source.value);
      case kIaload:
      case kIaload + (kAload - kIload):
        return fmt::format("{}[{}]", describe_operand(origin, 1, detail - 1).value_or("<array>"),
                           describe_operand(origin, 0, detail).value_or("..."));
      case kGetstatic: {
        const FieldRef field = pool_.field(source.index);
        return fmt::format("{}.{}", short_class_name(pool_.type(field.owner).name), field.name);
      }
      case kGetfield: {
        const std::optional<std::string> holder = describe_operand(origin, 0, detail - 1);
        return (holder ? *holder + '.' : "").append(pool_.field(source.index).name);
      }
      case kInvokevirtual ... kInvokeinterface: return describe_method(source.index);
      default: return std::nullopt;
    }
  }

  std::string describe_local(uint32_t local, uint32_t offset, bool is_argument) const {
    std::string_view found;
    ByteReader attributes(method_.code.attributes);
    for_each_attribute(pool_, attributes, [&](std::string_view attribute, ByteReader body) {
      if (attribute != "LocalVariableTable") return;
      for (uint32_t left = body.be16(); left > 0 && body.ok() && found.empty(); --left) {
        const uint32_t start = body.be16();
        const uint32_t length = body.be16();
        const std::string_view name = pool_.read_utf8(body);
        body.be16();
        if (body.be16() == local && offset - start <= length) found = name;
      }
    });
    if (!found.empty()) return std::string(found);

    uint32_t slot = method_.definition.is_static() ? 0 : 1;
    if (is_argument && local < slot) return "this";
    uint32_t number = 0;
    for (const std::string_view parameter : Parameters(method_.definition.descriptor)) {
      ++number;
      slot += register_width(parameter[0]);
      if (is_argument && local < slot) return fmt::format("<parameter{}>", number);
    }
    return fmt::format("<local{}>", local);
  }

  const JvmMethod& method_;
  const ConstantPool& pool_;
  std::map<uint32_t, Origins> before_;
};

}  // namespace

std::string describe_null_pointer(const JvmMethod& method, uint32_t offset) {
  return Describer(method).describe(offset);
}

}  // namespace hexart::dex
