// Intrinsics for jdk.internal.misc.Unsafe, whose accessors are named for their operation, type and ordering.
#include "compiler/build/intrinsics.h"
#include "compiler/ir/facts.h"

namespace hexart::compiler {
namespace {

enum class Ordering : uint8_t { plain, opaque, release, sequential };

struct Accessor {
  Op op;
  MemoryType memory;
  Ordering ordering;
};

template <typename T>
struct Spelling {
  std::string_view text;
  T meaning;
};

// A longer spelling comes before any that it starts with.
constexpr Spelling<Op> kOperations[] = {{"getAndAdd", Op::FetchAdd},
                                        {"getAndSet", Op::Exchange},
                                        {"compareAndSet", Op::CompareAndSwap},
                                        {"weakCompareAndSet", Op::CompareAndSwap},
                                        {"compareAndExchange", Op::CompareExchange},
                                        {"get", Op::Load},
                                        {"put", Op::Store}};
constexpr Spelling<char> kTypes[] = {{"Int", 'I'},  {"Long", 'J'},  {"Reference", 'L'}, {"Boolean", 'Z'}, {"Byte", 'B'},
                                     {"Char", 'C'}, {"Short", 'S'}, {"Float", 'F'},     {"Double", 'D'}};
constexpr Spelling<Ordering> kOrderings[] = {{"Volatile", Ordering::sequential},
                                             {"Acquire", Ordering::sequential},
                                             {"Release", Ordering::release},
                                             {"Opaque", Ordering::opaque},
                                             {"Plain", Ordering::plain},
                                             {"Unaligned", Ordering::plain},
                                             {"", Ordering::plain}};

template <typename T, size_t N>
std::optional<T> take_prefix(std::string_view& name, const Spelling<T> (&spellings)[N]) {
  for (const Spelling<T>& spelling : spellings) {
    if (!name.starts_with(spelling.text)) continue;
    name.remove_prefix(spelling.text.size());
    return spelling.meaning;
  }
  return std::nullopt;
}

std::optional<Accessor> parse_accessor(const Method* method) {
  std::string_view name = method->name->view();
  const std::optional<Op> op = take_prefix(name, kOperations);
  const std::optional<char> letter = take_prefix(name, kTypes);
  const std::optional<Ordering> ordering = take_prefix(name, kOrderings);
  if (!op || !letter || !name.empty()) return std::nullopt;
  const size_t values = *op == Op::Load ? 0 : *op == Op::CompareAndSwap || *op == Op::CompareExchange ? 2 : 1;
  if (!method->parameter_letters().starts_with("LJ") || method->parameter_letters().size() != 2 + values)
    return std::nullopt;
  // The JDK builds the other atomic operations from these.
  if (*op > Op::Store && *letter != 'I' && *letter != 'J' && *letter != 'L') return std::nullopt;
  return Accessor{*op, memory_type_of(*letter), *ordering};
}

const Field* field_at(const Class* klass, int64_t offset) {
  for (; klass != nullptr; klass = klass->super) {
    for (const Field& field : klass->fields) {
      if (!field.is_static() && field.offset == offset) return &field;
    }
  }
  return nullptr;
}

struct Location {
  Access access;
  Node* base;
  Node* index = nullptr;
};

// A null base with an absolute offset needs no special care, since null is address zero.
Location locate(const IntrinsicCall& call, MemoryType memory) {
  Builder& b = call.b;
  Node* base = call[1];
  Node* offset = call[2];
  const TypeFact fact = type_fact(b.graph(), base);
  if (fact.non_null && offset->is_constant()) {
    const Field* field = field_at(record_at<Class>(fact.klass), offset->imm());
    if (field != nullptr && memory_type_of(field->type) == memory && !field->has(flag::kFinal | flag::kStable)) {
      return {{memory, static_cast<int32_t>(field->offset), call.environment.name(field)}, base};
    }
  }
  offset = call.fold(b.convert(b.graph().word_type(), offset));
  if (base->is_null()) return {{memory}, offset};
  return {{memory}, base, offset};
}

// Whether the base is a byte array, or else null for a buffer's own memory. A store there leaves all fields alone.
bool is_among_bytes(const IntrinsicCall& call) {
  const Class* klass = call.array_class_of(call[1]);
  const bool is_bytes = klass != nullptr && klass->component->basic_type == BasicType::byte;
  if (is_bytes && type_fact(call.b.graph(), call[1]).non_null) return true;
  if (!is_bytes && !call[1]->is_null()) return false;
  constexpr std::string_view kBufferAccess = "jdk/internal/misc/ScopedMemoryAccess";
  const auto serves_buffers = [&](const Method* method) { return method->holder->name->view() == kBufferAccess; };
  const Node* caller = call.method.context().state;
  return serves_buffers(call.method.method()) ||
         (caller != nullptr && serves_buffers(record_at<Method>(caller->origin().method)));
}

IntrinsicResult access_memory(const IntrinsicCall& call) {
  const std::optional<Accessor> accessor = parse_accessor(call.callee);
  if (!accessor) return std::nullopt;
  Builder& b = call.b;
  Location at = locate(call, accessor->memory);
  if (accessor->op > Op::Store) {
    Node* expected = call.arguments.size() == 5 ? call[3] : nullptr;
    return b.atomic(accessor->op, at.access, at.base, at.index, call.arguments.back(), expected);
  }
  if (accessor->ordering != Ordering::plain)
    at.access.flags = accessor->ordering == Ordering::sequential ? kVolatile : kOpaque;
  if (accessor->op == Op::Load) {
    Node* value = b.load(at.access, at.base, at.index);
    return call.callee->result_type() == BasicType::boolean ? b.compare(Cond::ne, value, b.i32(0)) : value;
  }
  if (accessor->ordering == Ordering::release) b.fence(FenceKind::release);
  if (accessor->ordering == Ordering::plain && accessor->memory != MemoryType::Ref && is_among_bytes(call)) {
    at.access.alias = array_alias(MemoryType::I8);
  }
  b.store(at.access, at.base, at.index, call[3]);
  return nullptr;
}

template <FenceKind kKind>
IntrinsicResult fence(const IntrinsicCall& call) {
  call.b.fence(kKind);
  return nullptr;
}

IntrinsicResult copy_memory(const IntrinsicCall& call) {
  return call.result(call_leaf(call.b, LeafFunction::copy_memory, call.arguments.subspan(1)));
}

IntrinsicResult allocate_instance(const IntrinsicCall& call) {
  if (!call[1]->unrefined()->is(Op::Object)) return std::nullopt;
  Node* klass = call.class_in(call[1]);
  const Class* known = klass->is_constant() ? record_at<Class>(klass->meta_value()) : nullptr;
  if (known == nullptr || known->kind != ClassKind::instance || !known->is_instantiable() ||
      known == call.environment.find_boot_class("java/lang/Class") ||
      call.environment.init_state(known) != InitState::done) {
    return std::nullopt;
  }
  return call.method.new_instance(klass);
}

constexpr Intrinsic kIntrinsics[] = {
    {"jdk/internal/misc/Unsafe", "loadFence", "", fence<FenceKind::acquire>},
    {"jdk/internal/misc/Unsafe", "storeFence", "", fence<FenceKind::release>},
    {"jdk/internal/misc/Unsafe", "fullFence", "", fence<FenceKind::full>},
    {"jdk/internal/misc/Unsafe", "copyMemory0", "", copy_memory},
    {"jdk/internal/misc/Unsafe", "allocateInstance", "", allocate_instance},
    {"jdk/internal/misc/Unsafe", "", "", access_memory},
};

}  // namespace

std::span<const Intrinsic> unsafe_intrinsics() { return kIntrinsics; }

}  // namespace hexart::compiler
