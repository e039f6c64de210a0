// Assembles the hidden class behind a call site. Its code is not verified, and no access check applies to it.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "libdexfile/base/function_ref.h"
#include "libdexfile/bytecode/assembler.h"
#include "libdexfile/synthetic_class.h"
#include "runtime/jdk/invoke/factories.h"

namespace hexart {

class MethodWriter;

// A value in a register, or in a pair.
struct Variable {
  uint32_t first_register;
  BasicType type;
};

class GeneratedClass {
 public:
  // The class is named Host$$`purpose`$N.
  GeneratedClass(const CallSite& site, std::string_view purpose);

  std::string_view name() const { return definition_->name(); }
  dex::SyntheticClass& definition() { return *definition_; }

  // Pool indices that come resolved already.
  uint32_t type_index(Class* klass);
  uint32_t field_index(Field* field);
  uint32_t method_index(Class* named, Method* method);

  // `write` runs twice: the first run counts the registers.
  void add_method(std::string_view name, std::string_view descriptor, uint32_t flags,
                  FunctionRef<void(MethodWriter&)> write);

  // Defines and initializes the class. `write` makes the static method that the site calls, which is the result.
  Result<Method*> finish(Thread& self, FunctionRef<void(MethodWriter&)> write);

 private:
  template <typename T>
  using Resolved = std::vector<std::pair<uint32_t, T*>>;

  Result<> fill_pool_cache(Thread& self, Class* klass) const;

  const CallSite& site_;
  std::shared_ptr<dex::SyntheticClass> definition_;
  Resolved<Class> types_;
  Resolved<Field> fields_;
  Resolved<Method> methods_;
};

// Writes a method in terms of typed variables. Names of classes here are those of the JDK, or the generated one's.
class MethodWriter {
 public:
  MethodWriter(GeneratedClass& holder, std::string_view descriptor, bool is_static, uint32_t local_count);

  GeneratedClass& holder() const { return holder_; }
  dex::CodeAssembler& code() { return code_; }
  // With the receiver.
  const std::vector<Variable>& parameters() const { return parameters_; }
  uint32_t locals_used() const { return locals_used_; }

  Variable new_variable(BasicType type);
  Variable constant(int32_t value);
  Variable string(std::string_view text);
  // For an instruction that takes a pool index and at most one operand.
  Variable indexed(dex::Opcode opcode, uint32_t index, BasicType result, uint32_t operand = 0);
  Variable unary(dex::Opcode opcode, BasicType result, Variable operand);

  Variable get_field(uint32_t field, BasicType type, Variable object);
  void put_field(uint32_t field, Variable object, Variable value);

  void invoke(dex::Opcode opcode, uint32_t method, const std::vector<Variable>& arguments);
  void invoke(dex::Opcode opcode, std::string_view owner, std::string_view name, std::string_view descriptor,
              const std::vector<Variable>& arguments);
  // Takes the result of the last call. A variable of type `none` stands for no result.
  Variable take_result(BasicType type) { return take_result(new_variable(type)); }
  Variable take_result(Variable into);
  // Invokes, and takes the result.
  Variable call(dex::Opcode opcode, std::string_view owner, std::string_view name, std::string_view descriptor,
                const std::vector<Variable>& arguments);
  Variable construct(std::string_view owner, std::string_view descriptor, std::vector<Variable> arguments);

  void return_value(Variable value);
  void return_void() { code_.emit(dex::Opcode::ReturnVoid); }

 private:
  GeneratedClass& holder_;
  dex::CodeAssembler code_;
  std::vector<Variable> parameters_;
  uint32_t locals_used_ = 0;
};

}  // namespace hexart
