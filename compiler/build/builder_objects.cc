// MethodBuilder: constants, fields, arrays, allocation and type tests.
#include <cstring>

#include "compiler/build/method_builder.h"
#include "compiler/ir/facts.h"
#include "libdexfile/descriptor.h"
#include "libdexfile/pool.h"
#include "runtime/profile/method_profile.h"

namespace hexart::compiler {
namespace {

using dex::Opcode;

// Longer tables are copied by the runtime.
constexpr uint32_t kMaxInlineFill = 8;
// A type profile with fewer samples is not relied on.
constexpr uint64_t kCountToTrustTypes = 50;

MemoryType accessed_element(Opcode opcode, char known_letter) {
  if (opcode == Opcode::AgetByteOrBoolean || opcode == Opcode::AputByteOrBoolean) return MemoryType::I8;
  const char letter = "IJLZBCS"[opcode - (opcode >= Opcode::Aput ? Opcode::Aput : Opcode::Aget)];
  const bool is_floating = (letter == 'I' && known_letter == 'F') || (letter == 'J' && known_letter == 'D');
  return memory_type_of(is_floating ? known_letter : letter);
}

}  // namespace

// Resolution.

// In a method that has run, what is still unresolved has not been reached, so the interpreter can have it.
bool MethodBuilder::gives_up_on_unresolved() {
  const bool is_unreached = compilation_.options.is_ahead_of_time ? is_unreached_in_image() : prunes_paths();
  if (!is_unreached || !may_speculate(Reason::unresolved)) return false;
  deoptimize(Reason::unresolved);
  return true;
}

// An image cannot hold all that a run resolves, such as method handles, so there only a count proves anything.
bool MethodBuilder::is_unreached_in_image() const {
  return prunes_paths() && instruction_->info().is_invoke() && profile_->calls_at(instruction_->pc) == 0;
}

Node* MethodBuilder::resolve_at_run_time(RuntimeCall call, Nodes more_arguments, bool gives_record) {
  NodeList arguments = {b_.meta(method_name_), b_.i32(static_cast<int32_t>(instruction_->pc))};
  arguments.insert(arguments.end(), more_arguments.begin(), more_arguments.end());
  return ask_runtime(call, {arguments.data(), arguments.size()}, gives_record);
}

// Null if the path ends here.
Node* MethodBuilder::resolved_class(const Instruction& instruction) {
  const Class* klass = environment_.resolve_class(method_, instruction.index);
  const bool is_refused = instruction.opcode == Opcode::NewInstance && klass != nullptr && !klass->is_instantiable();
  if (klass != nullptr && !is_refused) return class_constant(klass);
  return gives_up_on_unresolved() ? nullptr : resolve_at_run_time(RuntimeCall::resolve_class, {}, true);
}

// The path may end here.
void MethodBuilder::initialize(const Class* klass) {
  const InitState state = environment_.init_state(klass);
  if (state == InitState::done) return;
  // Whoever called a static method or a constructor has seen to its class, and so to the superclasses.
  if (method_->has(flag::kStatic | flag::kConstructor) &&
      (klass == method_->holder || (!klass->is_interface() && method_->holder->is_subtype_of(klass)))) {
    return;
  }
  if (state == InitState::pending && !compilation_.options.is_ahead_of_time && gives_up_on_unresolved()) return;
  route_exceptions(b_.emit(Op::InitializeClass, {class_constant(klass)}, {}, state_before()), Throws::sometimes);
}

void MethodBuilder::build_constant(const Instruction& instruction) {
  const bool is_dynamic = instruction.info().index_kind == dex::IndexKind::dynamic;
  const Type type = is_dynamic ? type_of(pool_.dynamic(instruction.index).descriptor[0]) : Type::Ref;
  if (const std::optional<int64_t> known = environment_.resolve_constant(method_, instruction)) {
    return set(instruction.a,
               type == Type::Ref ? graph_.object(static_cast<Meta>(*known)) : graph_.constant(type, *known));
  }
  if (gives_up_on_unresolved()) return;
  Node* value = resolve_at_run_time(type == Type::Ref ? RuntimeCall::resolve_object : RuntimeCall::resolve_primitive);
  if (type == Type::Ref) value->set_fact({.non_null = !is_dynamic});
  if (type == Type::I32 || type == Type::F32) value = b_.convert(Type::I32, value);
  set(instruction.a, coerce(b_, value, type));
}

// Fields.

const Field* MethodBuilder::jdk_field(std::string_view holder, std::string_view name) {
  return environment_.find_boot_class(holder)->declared_field(name);
}

Node* MethodBuilder::load_field(const Field* field, Node* object) {
  Node* load = b_.load(field_access(environment_, field), object);
  if (load->type() == Type::Ref) load->set_fact(compilation_.declared_fact(field->holder, field->descriptor->view()));
  return fold(load);
}

Node* MethodBuilder::load_record(std::string_view holder, std::string_view field, Node* object) {
  Access access = field_access(environment_, jdk_field(holder, field));
  access.memory = MemoryType::Meta;
  access.flags = kImmutable;
  return fold(b_.load(access, object));
}

// Guards that a mutable call site keeps its target, so that calls through it can be inlined.
Node* MethodBuilder::speculate_on_target(const Field* field, Node* object, Node* value) {
  if (!object->is(Op::Object) || !value->is(Op::Load) || compilation_.options.is_ahead_of_time) return value;
  const Meta target = environment_.call_site_target(field, object->meta());
  if (target == 0) return value;
  // All sites share the JDK's code, so a failure is blamed on the program's call.
  Origin blamed = origin();
  for (const Node* caller = context_.state; caller != nullptr; caller = caller->state()) {
    if (!record_at<Method>(blamed.method)->holder->name->view().starts_with("java/lang/invoke/")) break;
    blamed = caller->origin();
  }
  if (environment_.has_failed(blamed, Reason::call_target)) return value;
  Node* expected = graph_.object(target);
  b_.guard(b_.compare(Cond::eq, value, expected), Reason::call_target, state_before())->set_origin(blamed);
  return expected;
}

void MethodBuilder::build_field_access(const Instruction& instruction, FieldUse use) {
  const Field* field = environment_.resolve_field(method_, instruction.index, use);
  if (field == nullptr) return build_unresolved_field_access(instruction, use);
  Node* base = nullptr;
  if (use.is_static) {
    initialize(field->holder);
    if (b_.block() == nullptr) return;
    base = b_.meta(environment_.static_address(field));
  } else {
    base = null_check(get_object(instruction.b));
  }
  if (!use.is_write) return set(instruction.a, speculate_on_target(field, base, load_field(field, base)));
  Access access = field_access(environment_, field);
  access.flags &= ~kStable;
  fold(b_.store(access, base, nullptr, get(instruction.a, type_of(field->type))));
  wrote_final_field_ |= !use.is_static && field->has(flag::kFinal | flag::kStable);
}

void MethodBuilder::build_unresolved_field_access(const Instruction& instruction, FieldUse use) {
  if (gives_up_on_unresolved()) return;
  const Access access{memory_type_of(pool_.field(instruction.index).descriptor[0]), 0, kAliasAny, kVolatile};
  Node* offset = resolve_at_run_time(RuntimeCall::resolve_field, {}, use.is_static);
  Node* base = use.is_static ? std::exchange(offset, nullptr) : null_check(get_object(instruction.b));
  if (use.is_write) {
    b_.store(access, base, offset, get(instruction.a, value_type(access.memory)));
  } else {
    set(instruction.a, b_.load(access, base, offset));
  }
}

// Arrays.

void MethodBuilder::build_array_access(const Instruction& instruction, bool is_write) {
  const char letter = shape_.element_letter(instruction);
  const Access access = element_access(accessed_element(instruction.opcode, letter));
  Node* array = null_check(get_object(instruction.b));
  Node* length = length_of(array);
  Node* index = get(instruction.c, Type::I32);
  index = check(compare(Cond::ult, index, length), Reason::bounds_check, index, {},
                RuntimeCall::throw_index_out_of_bounds, {index, length});
  if (!is_write) {
    Node* load = b_.load(access, array, index);
    if (access.memory == MemoryType::Ref) {
      const Meta klass = type_fact(graph_, array).klass;
      if (klass != 0) load->set_fact({.klass = environment_.component_type(klass)});
    }
    return set(instruction.a, fold(load));
  }
  Node* value = get(instruction.a, value_type(access.memory));
  if (instruction.opcode == Opcode::AputByteOrBoolean && letter == 'Z') value = fold(b_.binary_imm(Op::And, value, 1));
  if (access.memory == MemoryType::Ref) {
    check(fold(b_.emit(Op::CanStore, {array, value})), Reason::array_store, nullptr, {}, RuntimeCall::throw_array_store,
          {value});
  }
  fold(b_.store(access, array, index, value));
}

void MethodBuilder::build_fill_array_data(const Instruction& instruction) {
  const dex::ArrayData data = instruction.array_data();
  Node* array = get_object(instruction.a);
  const bool fits = array->is(Op::NewArray) && array->input(1)->is_constant() && array->input(1)->imm() >= data.count;
  if (!fits || data.count > kMaxInlineFill) {
    finish_in_runtime(RuntimeCall::fill_array_data,
                      {b_.meta(method_name_), b_.i32(static_cast<int32_t>(instruction.pc)), array});
    return;
  }
  const Access access = element_access(array->memory());
  for (uint32_t i = 0; i < data.count; ++i) {
    int64_t bits = 0;
    std::memcpy(&bits, data.bytes + size_t{i} * data.element_size, data.element_size);
    fold(b_.store(access, array, b_.i32(static_cast<int32_t>(i)), graph_.constant(value_type(access.memory), bits)));
  }
}

// Allocation.

Node* MethodBuilder::allocate(Op op, Nodes inputs, const Attributes& attributes) {
  return route_exceptions(b_.emit(op, inputs, attributes, state_before()), Throws::rarely);
}

Node* MethodBuilder::new_array(Node* klass, MemoryType element, Node* length) {
  return allocate(Op::NewArray, {klass, length}, {.memory = element});
}

void MethodBuilder::build_new_instance(const Instruction& instruction) {
  Node* klass = resolved_class(instruction);
  if (klass != nullptr && klass->is_constant()) initialize(record_at<Class>(klass->meta_value()));
  if (b_.block() == nullptr) return;
  if (!klass->is_constant() || !environment_.is_removable(klass->meta_value()) ||
      !is_constructed_in_block(instruction)) {
    return set(instruction.a, new_instance(klass));
  }
  // While the constructor's arguments are computed, only frame states need the object. Allocated after them, it takes
  // no register meanwhile, and is fresh when its fields are written.
  ++postponed_objects_;
  set(instruction.a, graph_.new_node(Op::VirtualObject, Type::Ref, {}, {.imm = -1, .meta = klass->meta_value()}));
}

bool MethodBuilder::is_constructed_in_block(const Instruction& allocation) const {
  const std::span<const Instruction> block = shape_.block(block_).instructions;
  for (const Instruction& later : block.subspan(&allocation - block.data() + 1)) {
    bool is_used = false;
    later.for_each_use([&](uint32_t reg) { is_used |= reg == allocation.a; });
    if (is_used) return later.opcode == Opcode::InvokeDirect && &later != &allocation + 1;
    const uint32_t width = dex::is_wide(later.info().a) ? 2 : 1;
    if (later.info().defines_a() && uint32_t{allocation.a} - later.a < width) break;
  }
  return false;
}

void MethodBuilder::allocate_postponed_operands(const Instruction& instruction) {
  instruction.for_each_use([&](uint32_t reg) {
    if (registers_[reg] == nullptr || !registers_[reg]->is(Op::VirtualObject)) return;
    set(reg, new_instance(b_.meta(registers_[reg]->meta())));
    state_before_ = nullptr;
    --postponed_objects_;
  });
}

Node* MethodBuilder::filled_array(Node* klass, MemoryType element, dex::Arguments elements) {
  Node* array = new_array(klass, element, b_.i32(static_cast<int32_t>(elements.size())));
  for (uint32_t i = 0; i < elements.size(); ++i) {
    Node* value = get(elements[i], value_type(element));
    fold(b_.store(element_access(element), array, b_.i32(static_cast<int32_t>(i)), value));
  }
  return array;
}

// Makes an array of a few rows without the runtime. Null if the instruction asks for something else.
Node* MethodBuilder::small_matrix(const Instruction& instruction, Node* klass) {
  if (instruction.arguments.size() != 2 || !klass->is_constant()) return nullptr;
  Node* row_count = get(instruction.arguments[0], Type::I32);
  if (!is_small_row_count(row_count)) return nullptr;
  return new_matrix(klass, row_count, size_check(get(instruction.arguments[1], Type::I32)));
}

bool MethodBuilder::is_small_row_count(const Node* count) {
  constexpr int64_t kMaxInlineRows = 4;
  return count->is_constant() && count->imm() >= 0 && count->imm() <= kMaxInlineRows;
}

Node* MethodBuilder::new_matrix(Node* klass, Node* row_count, Node* row_length) {
  const Class* row_class = record_at<Class>(klass->meta_value())->component;
  NodeList rows;
  for (int64_t i = 0; i < row_count->imm(); ++i) {
    rows.push_back(new_array(class_constant(row_class), memory_type_of(row_class->component->basic_type), row_length));
  }
  Node* matrix = new_array(klass, MemoryType::Ref, row_count);
  int32_t index = 0;
  for (Node* row : rows) fold(b_.store(element_access(MemoryType::Ref), matrix, b_.i32(index++), row));
  return matrix;
}

void MethodBuilder::build_new_array(const Instruction& instruction) {
  Node* klass = resolved_class(instruction);
  if (klass == nullptr) return;
  const MemoryType element = memory_type_of(pool_.type(instruction.index).name[1]);
  if (instruction.opcode == Opcode::NewArray) {
    set(instruction.a, new_array(klass, element, size_check(get(instruction.b, Type::I32))));
  } else if (instruction.opcode == Opcode::FilledNewArray) {
    carried() = filled_array(klass, element, instruction.arguments);
  } else if (Node* matrix = small_matrix(instruction, klass)) {
    carried() = matrix;
  } else {
    Node* lengths =
        filled_array(class_constant(environment_.find_boot_class("[I")), MemoryType::I32, instruction.arguments);
    Node* array = ask_runtime(RuntimeCall::allocate_multi_array, {klass, lengths});
    array->set_fact(klass->is_constant() ? TypeFact{klass->meta_value(), true, true} : TypeFact{.non_null = true});
    carried() = array;
  }
}

// Type tests.

std::optional<TypeProfile> MethodBuilder::type_profile() const {
  // Quick code makes do with what `count_type` concludes.
  if (profile_ == nullptr || compilation_.options.is_quick) return std::nullopt;
  const TypeProfile* types = profile_->types_at(instruction_->pc);
  return types != nullptr ? std::optional(environment_.read_types(*types)) : std::nullopt;
}

Node* MethodBuilder::instance_of(Node* object, Node* klass, Flags flags) {
  return fold(b_.emit(Op::InstanceOf, {object, klass}, {.flags = flags}));
}

// Guards that the object is as those that the instruction has seen, where that makes the test cheaper.
Node* MethodBuilder::speculate_on_type(Node* object, const Class* tested) {
  const std::optional<TypeProfile> seen = type_profile();
  if (!seen || seen->nulls != 0 || seen->total() < kCountToTrustTypes || object->is_null()) return object;
  const TypeFact fact = type_fact(graph_, object);
  if (is_instance(environment_, fact, environment_.name(tested)).has_value()) return object;
  if (!fact.non_null) {
    if (!may_speculate(Reason::null_check)) return object;
    object = null_check(object);
  }
  const Class* only = seen->rows[0].klass;
  const bool is_slow_to_test = tested->display_index == Class::kDisplaySize;
  if (!is_slow_to_test || only == nullptr || seen->rows[0].count != seen->total() ||
      !may_speculate(Reason::receiver_type)) {
    return object;
  }
  return guard(compare(Cond::eq, class_of(object), class_constant(only)), Reason::receiver_type, object,
               {environment_.name(only), true, true});
}

void MethodBuilder::build_type_test(const Instruction& instruction) {
  const bool is_cast = instruction.opcode == Opcode::CheckCast;
  Node* object = get_object(is_cast ? instruction.a : instruction.b);
  const Class* known = environment_.resolve_class(method_, instruction.index);
  // A test for a final class gains nothing from a profile.
  if (known == nullptr || !known->has(flag::kFinal)) object = count_type(object);
  if (known != nullptr) {
    object = speculate_on_type(object, known);
    Node* klass = class_constant(known);
    if (!is_cast) return set(instruction.a, instance_of(object, klass));
    check(instance_of(object, klass, kNullPasses), Reason::class_cast, object, {.klass = klass->meta_value()},
          RuntimeCall::throw_class_cast, {object, klass});
    return;
  }

  // Null needs no class, so it may well have been here without resolving anything.
  Join done;
  Block* is_null = graph_.new_block();
  Block* not_null = graph_.new_block();
  b_.branch(b_.compare(Cond::eq, object, b_.null()), is_null, not_null);
  b_.move_to_end(not_null);
  if (Node* klass = resolved_class(instruction)) {
    Node* test = instance_of(b_.pi(object, {.non_null = true}), klass);
    if (is_cast) check(test, Reason::class_cast, nullptr, {}, RuntimeCall::throw_class_cast, {object, klass});
    done.add(b_, is_cast ? nullptr : test);
  }
  b_.move_to_end(is_null);
  done.add(b_, is_cast ? nullptr : b_.i32(0));
  if (Node* result = done.finish(b_)) set(instruction.a, result);
}

}  // namespace hexart::compiler
