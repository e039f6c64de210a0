// Intrinsics for arrays and for the byte arrays inside strings.
#include "compiler/build/intrinsics.h"
#include "runtime/code/leaf_functions.h"

namespace hexart::compiler {
namespace {

// With a count that is not negative. The result is the index.
Node* require_range(const IntrinsicCall& call, Node* array, Node* index, Node* count) {
  index = call.require(Cond::ge, index, call.b.i32(0));
  // Two numbers that are not negative cannot add up to more than 32 bits.
  call.require(Cond::ule, call.fold(call.b.add(index, count)), call.method.length_of(array));
  return index;
}

IntrinsicResult array_copy(const IntrinsicCall& call) {
  Builder& b = call.b;
  const Class* klass = call.array_class_of(call[0]);
  if (klass != nullptr && klass == call.array_class_of(call[2]) && klass->kind == ClassKind::primitive_array &&
      call.may_guard()) {
    Node* source = call.require_non_null(call[0]);
    Node* target = call.require_non_null(call[2]);
    Node* count = call.require(Cond::ge, call[4], b.i32(0));
    Node* source_index = require_range(call, source, call[1], count);
    Node* target_index = require_range(call, target, call[3], count);
    call.copy_elements(memory_type_of(klass->component->basic_type), source, source_index, target, target_index, count);
    return nullptr;
  }
  Node* outcome = call_leaf(b, LeafFunction::try_array_copy, call.arguments);
  b.if_cold(b.compare(Cond::eq, outcome, b.i32(kLeafRefused)),
            [&] { call.method.emit_invoke(InvokeKind::static_call, call.callee, call.arguments); });
  return nullptr;
}

// For a method whose last two arguments are the component's mirror and the length.
IntrinsicResult new_array(const IntrinsicCall& call) {
  if (!call.may_guard()) return std::nullopt;
  Builder& b = call.b;
  const bool wants_primitives = !call.callee->is_static();
  Node* mirror = call[call.arguments.size() - 2];
  if (wants_primitives && !mirror->unrefined()->is(Op::Object)) return std::nullopt;
  Node* component = call.class_in(call.require_non_null(mirror));
  Node* length = call.require(Cond::ge, call.arguments.back(), b.i32(0));
  if (component->is_constant()) {
    const Class* known = record_at<Class>(component->meta_value());
    const Class* klass = known != nullptr ? call.environment.array_class_of(known) : nullptr;
    if (klass == nullptr || (wants_primitives && !known->is_primitive())) return std::nullopt;
    return call.method.new_array(call.method.class_constant(klass), memory_type_of(known->basic_type), length);
  }
  Node* state = call.class_part(component, MemoryType::Meta, offsetof(Class, state));
  Node* klass = b.load(vm_access(MemoryType::Meta, offsetof(ClassState, array_class)), state);
  Node* type = call.class_part(component, MemoryType::U8, offsetof(Class, basic_type));
  // Callers share one such call, so the rest gets a path and not a guard.
  const Label other = b.new_cold_label();
  Join done;
  b.jump_if(b.compare(Cond::eq, klass, b.meta(0)), other, kUnlikely);
  b.jump_if(b.compare(Cond::ne, type, b.i32(static_cast<int32_t>(BasicType::reference))), other, kUnlikely);
  done.add(b, call.method.new_array(b.pi(klass), MemoryType::Ref, length));
  b.bind(other);
  done.add(b, call.method.emit_invoke(InvokeKind::static_call, call.callee, call.arguments));
  Node* array = done.finish(b);
  array->set_fact({.non_null = true});
  return array;
}

// A value that has been stored into the first element of a new array of two ints, or null.
Node* first_of_pair(Node* array) {
  if (!array->is(Op::NewArray) || !array->input(1)->is_constant() || array->input(1)->imm() != 2) return nullptr;
  for (const Use* use : array->uses()) {
    const Node* store = use->user();
    if (!store->is(Op::Store) || store->base() != array || store->stored_value()->type() != Type::I32) continue;
    const Node* index = store->index();
    const bool is_unindexed = index == nullptr || (index->is_constant() && index->imm() == 0);
    if (is_unindexed && store->imm() == element_access(MemoryType::I32).offset) return store->stored_value();
  }
  return nullptr;
}

// Dex has no multianewarray: it says Array.newInstance(T.class, new int[] {rows, columns}).
IntrinsicResult new_matrix(const IntrinsicCall& call) {
  Builder& b = call.b;
  Node* row_count = first_of_pair(call[1]->unrefined());
  if (row_count == nullptr || !MethodBuilder::is_small_row_count(row_count) || !call.may_guard() ||
      !call[0]->unrefined()->is(Op::Object)) {
    return std::nullopt;
  }
  Node* element = call.class_in(call[0]);
  const Class* klass = element->is_constant() ? record_at<Class>(element->meta_value()) : nullptr;
  for (int i = 0; i < 2 && klass != nullptr; ++i) klass = call.environment.array_class_of(klass);
  if (klass == nullptr) return std::nullopt;
  const auto length = [&](int32_t index) {
    return call.fold(b.load(element_access(MemoryType::I32), call[1], b.i32(index)));
  };
  // It folds away unless the element has changed since.
  call.require(Cond::eq, length(0), row_count);
  return call.method.new_matrix(call.method.class_constant(klass), row_count,
                                call.require(Cond::ge, length(1), b.i32(0)));
}

IntrinsicResult array_length(const IntrinsicCall& call) {
  if (!call.may_guard()) return std::nullopt;
  Node* object = call.require_non_null(call[0]);
  Node* component = call.class_part(call.method.class_of(object), MemoryType::Meta, offsetof(Class, component));
  Node* is_array = call.method.compare(Cond::ne, component, call.b.meta(0));
  return call.method.length_of(call.method.guard(is_array, Reason::intrinsic, object));
}

// StringUTF16's callers have checked the index. The access is wider than the array's elements, and no guard says
// where a load is safe.
constexpr Access kCharInBytes{MemoryType::U16, element_access(MemoryType::I8).offset, kAliasAny, 0, 1};

IntrinsicResult get_char(const IntrinsicCall& call) {
  return call.b.load(kCharInBytes, call.method.null_check(call[0]), call[1]);
}

IntrinsicResult put_char(const IntrinsicCall& call) {
  Access access = kCharInBytes;
  access.alias = array_alias(MemoryType::I8);
  call.b.store(access, call.method.null_check(call[0]), call[1], call[2]);
  return nullptr;
}

// For a leaf that takes the method's arguments and may refuse them.
template <LeafFunction kLeaf, Flags kFlags = kKeepsMemory>
IntrinsicResult leaf(const IntrinsicCall& call) {
  if (!call.may_guard()) return std::nullopt;
  return call.result(call.require_leaf(kLeaf, call.arguments, kFlags));
}

// The same for a leaf whose every result is an answer, and that wants only its arrays not to be null.
template <LeafFunction kLeaf>
IntrinsicResult total_leaf(const IntrinsicCall& call) {
  if (!call.may_guard()) return std::nullopt;
  NodeList arguments;
  for (Node* argument : call.arguments) arguments.push_back(call.require_non_null(argument));
  return call_leaf(call.b, kLeaf, {arguments.data(), arguments.size()}, kKeepsMemory);
}

IntrinsicResult fill_bytes(const IntrinsicCall& call) {
  if (!call.may_guard()) return std::nullopt;
  Node* array = call.require_non_null(call[0]);
  call_leaf(call.b, LeafFunction::fill_bytes,
            {array, call.b.i32(element_access(MemoryType::I8).offset), call.method.length_of(array), call[1]});
  return nullptr;
}

constexpr Flags kWritesArrays = 0;

constexpr Intrinsic kIntrinsics[] = {
    {"java/lang/System", "arraycopy", "", array_copy},
    {"java/lang/reflect/Array", "newArray", "", new_array},
    {"java/lang/reflect/Array", "newInstance", "(Ljava/lang/Class;[I)Ljava/lang/Object;", new_matrix},
    {"jdk/internal/misc/Unsafe", "allocateUninitializedArray", "", new_array},
    {"java/lang/reflect/Array", "getLength", "", array_length},
    {"java/util/Arrays", "fill", "([BB)V", fill_bytes},
    {"java/util/Arrays", "fill", "([ZZ)V", fill_bytes},
    {"jdk/internal/util/ArraysSupport", "vectorizedMismatch", "", leaf<LeafFunction::find_mismatch>},
    {"java/lang/StringCoding", "hasNegatives", "", leaf<LeafFunction::has_negative_byte>},
    {"java/lang/StringLatin1", "equals", "", total_leaf<LeafFunction::are_bytes_equal>},
    {"java/lang/StringLatin1", "compareTo", "([B[B)I", total_leaf<LeafFunction::compare_latin1>},
    {"java/lang/StringLatin1", "hashCode", "", total_leaf<LeafFunction::hash_latin1>},
    {"java/lang/StringLatin1", "indexOfChar", "", leaf<LeafFunction::find_latin1_char>},
    {"java/lang/StringLatin1", "indexOf", "([BI[BII)I", leaf<LeafFunction::find_latin1_text>},
    {"java/lang/StringLatin1", "inflate", "", leaf<LeafFunction::inflate_latin1, kWritesArrays>},
    {"java/lang/StringCoding", "implEncodeISOArray", "", leaf<LeafFunction::encode_latin1, kWritesArrays>},
    {"java/lang/StringCoding", "implEncodeAsciiArray", "", leaf<LeafFunction::encode_ascii, kWritesArrays>},
    {"sun/nio/cs/ISO_8859_1$Encoder", "implEncodeISOArray", "", leaf<LeafFunction::encode_latin1, kWritesArrays>},
    {"java/lang/StringUTF16", "compareTo", "([B[B)I", total_leaf<LeafFunction::compare_utf16>},
    {"java/lang/StringUTF16", "indexOfChar", "", leaf<LeafFunction::find_utf16_char>},
    {"java/lang/StringUTF16", "indexOfUnsafe", "", leaf<LeafFunction::find_utf16_text>},
    {"java/lang/StringUTF16", "indexOfLatin1Unsafe", "", leaf<LeafFunction::find_latin1_in_utf16>},
    {"java/lang/StringUTF16", "equals", "", total_leaf<LeafFunction::are_bytes_equal>},
    {"java/lang/StringUTF16", "compress", "([CI[BII)I", leaf<LeafFunction::compress_to_latin1, kWritesArrays>},
    {"java/lang/StringUTF16", "compress", "([BI[BII)I", leaf<LeafFunction::compress_to_latin1, kWritesArrays>},
    {"java/lang/StringUTF16", "getChars", "([BII[CI)V", leaf<LeafFunction::copy_utf16, kWritesArrays>},
    {"java/lang/StringUTF16", "getChar", "", get_char},
    {"java/lang/StringUTF16", "putChar", "", put_char},
};

}  // namespace

std::span<const Intrinsic> array_intrinsics() { return kIntrinsics; }

}  // namespace hexart::compiler
