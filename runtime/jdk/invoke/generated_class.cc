#include "runtime/jdk/invoke/generated_class.h"

#include <fmt/core.h>

#include <algorithm>

#include "libdexfile/descriptor.h"
#include "runtime/classes/access.h"
#include "runtime/classes/initialize.h"
#include "runtime/classes/loader.h"
#include "runtime/classes/pool_cache.h"
#include "runtime/jdk/mirrors.h"

namespace hexart {
namespace {

using dex::Opcode;

std::string name_class(const CallSite& site, std::string_view purpose) {
  std::string host(site.host->name->view());
  if (site.host->has(flag::kHiddenClass)) host[host.rfind('+')] = '_';
  return fmt::format("{}$${}${}", host, purpose, site.index + 1);
}

// Dex lists the forms of a move, a return or a field access in this order.
Opcode typed_form(Opcode plain, BasicType type) {
  constexpr std::string_view kForms = "IJLZBCS";
  const char letter = type == BasicType::float32 ? 'I' : type == BasicType::double64 ? 'J' : static_cast<char>(type);
  return static_cast<Opcode>(static_cast<size_t>(plain) + kForms.find(letter));
}

// In a register, the small types are ints.
Opcode register_form(Opcode plain, BasicType type) {
  return typed_form(plain, log2_size(type) < 2 ? BasicType::int32 : type);
}

}  // namespace

GeneratedClass::GeneratedClass(const CallSite& site, std::string_view purpose)
    : site_(site),
      definition_(std::make_shared<dex::SyntheticClass>(name_class(site, purpose), "java/lang/Object",
                                                        dex::kAccFinal | dex::kAccSynthetic)) {}

uint32_t GeneratedClass::type_index(Class* klass) {
  return types_.emplace_back(definition_->type_index(klass->name->view()), klass).first;
}

uint32_t GeneratedClass::field_index(Field* field) {
  type_index(field->holder);
  const uint32_t index =
      definition_->field_index(field->holder->name->view(), field->name->view(), field->descriptor->view());
  return fields_.emplace_back(index, field).first;
}

uint32_t GeneratedClass::method_index(Class* named, Method* method) {
  type_index(named);
  const uint32_t index =
      definition_->method_index(named->name->view(), method->name->view(), method->descriptor->view());
  return methods_.emplace_back(index, method).first;
}

void GeneratedClass::add_method(std::string_view name, std::string_view descriptor, uint32_t flags,
                                FunctionRef<void(MethodWriter&)> write) {
  const bool is_static = (flags & dex::kAccStatic) != 0;
  MethodWriter rehearsal(*this, descriptor, is_static, 0);
  write(rehearsal);
  MethodWriter writer(*this, descriptor, is_static, rehearsal.locals_used());
  write(writer);
  // Long concatenations are left to the inliner's judgement.
  constexpr uint32_t kMaxForcedInstructions = 32;
  const bool is_small = writer.code().instruction_count() <= kMaxForcedInstructions;
  definition_->add_method(name, descriptor, flags, writer.code().finish(), is_small ? dex::kHintForceInline : 0);
}

Result<Method*> GeneratedClass::finish(Thread& self, FunctionRef<void(MethodWriter&)> write) {
  add_method("call$Site", site_.call.descriptor, dex::kAccPrivate | dex::kAccStatic, write);
  Class* host = site_.host;
  const std::string origin = host->external_name();
  DefineOptions options{.origin = origin, .hidden = true, .trusted = true, .space = &space_of(host)};
  options.nest_host = HEXART_TRY(nest_host_of(self, host));
  // If the host has none yet, the class gets that of its nest host when somebody asks.
  options.protection_domain = kMirrorProtectionDomain.get(host->mirror());
  Class* klass = HEXART_TRY(define_class(self, host->loader, definition_, options));
  klass->flags |= flag::kUnchecked;
  HEXART_TRY(fill_pool_cache(self, klass));

  // The JDK's lambda classes have no static members, and libraries count on that.
  const auto hide_statics = [](auto members) {
    for (Member& member : members) member.flags |= member.is_static() ? flag::kInjected : 0;
  };
  hide_statics(klass->fields);
  hide_statics(klass->methods);
  HEXART_TRY(ensure_initialized(self, klass));
  return &klass->methods[klass->methods.size - 1];
}

Result<> GeneratedClass::fill_pool_cache(Thread& self, Class* klass) const {
  const PoolCache& cache = *klass->state->source->cache;
  for (const auto& [index, type] : types_) cache.types[index] = type;
  for (const auto& [index, field] : fields_) cache.fields[index] = field;
  for (const auto& [index, method] : methods_) cache.methods[index] = method;
  const dex::Pool& pool = definition_->pool();
  for (uint32_t i = 0; i < pool.bound(dex::IndexKind::field); ++i) {
    if (cache.fields[i] == nullptr) cache.fields[i] = klass->declared_field(pool.field(i).name);
  }
  // A program's loader must not be asked for classes that the program never named.
  for (uint32_t i = 0; i < pool.bound(dex::IndexKind::type) && !klass->loader->is_builtin; ++i) {
    if (cache.types[i] != nullptr || pool.type(i).name == name()) continue;
    cache.types[i] = HEXART_TRY(load_class(self, boot_loader(), pool.type(i).name));
  }
  return {};
}

MethodWriter::MethodWriter(GeneratedClass& holder, std::string_view descriptor, bool is_static, uint32_t local_count)
    : holder_(holder), code_(local_count, dex::parameter_registers(descriptor) + (is_static ? 0 : 1)) {
  uint32_t position = 0;
  const auto add = [&](BasicType type) {
    parameters_.push_back({code_.in(position), type});
    position += word_count(type);
  };
  if (!is_static) add(BasicType::reference);
  for (const std::string_view parameter : dex::Parameters(descriptor)) add(basic_type_of(parameter[0]));
}

Variable MethodWriter::new_variable(BasicType type) {
  const Variable variable{locals_used_, type};
  locals_used_ += dex::register_width(static_cast<char>(type));
  return variable;
}

Variable MethodWriter::constant(int32_t value) {
  const Variable variable = new_variable(BasicType::int32);
  code_.emit_const(variable.first_register, value);
  return variable;
}

Variable MethodWriter::string(std::string_view text) {
  return indexed(Opcode::ConstString, holder_.definition().string_index(text), BasicType::reference);
}

Variable MethodWriter::indexed(Opcode opcode, uint32_t index, BasicType result, uint32_t operand) {
  const Variable variable = new_variable(result);
  code_.emit_indexed(opcode, index, variable.first_register, operand);
  return variable;
}

Variable MethodWriter::unary(Opcode opcode, BasicType result, Variable operand) {
  const Variable variable = new_variable(result);
  code_.emit(opcode, variable.first_register, operand.first_register);
  return variable;
}

Variable MethodWriter::get_field(uint32_t field, BasicType type, Variable object) {
  return indexed(typed_form(Opcode::Iget, type), field, type, object.first_register);
}

void MethodWriter::put_field(uint32_t field, Variable object, Variable value) {
  code_.emit_indexed(typed_form(Opcode::Iput, value.type), field, value.first_register, object.first_register);
}

void MethodWriter::invoke(Opcode opcode, uint32_t method, const std::vector<Variable>& arguments) {
  std::vector<uint16_t> registers;
  for (const Variable& argument : arguments) {
    for (uint32_t i = 0; i < word_count(argument.type); ++i) registers.push_back(argument.first_register + i);
  }
  code_.emit_call(opcode, method, registers);
}

void MethodWriter::invoke(Opcode opcode, std::string_view owner, std::string_view name, std::string_view descriptor,
                          const std::vector<Variable>& arguments) {
  invoke(opcode, holder_.definition().method_index(owner, name, descriptor), arguments);
}

Variable MethodWriter::take_result(Variable into) {
  if (into.type != BasicType::none) code_.emit(register_form(Opcode::MoveResult, into.type), into.first_register);
  return into;
}

Variable MethodWriter::call(Opcode opcode, std::string_view owner, std::string_view name, std::string_view descriptor,
                            const std::vector<Variable>& arguments) {
  invoke(opcode, owner, name, descriptor, arguments);
  return take_result(basic_type_of(dex::return_type(descriptor)[0]));
}

Variable MethodWriter::construct(std::string_view owner, std::string_view descriptor, std::vector<Variable> arguments) {
  const Variable object = indexed(Opcode::NewInstance, holder_.definition().type_index(owner), BasicType::reference);
  arguments.insert(arguments.begin(), object);
  invoke(Opcode::InvokeDirect, owner, "<init>", descriptor, arguments);
  return object;
}

void MethodWriter::return_value(Variable value) {
  code_.emit(register_form(Opcode::Return, value.type), value.first_register);
}

}  // namespace hexart
