// Writes a lambda's class, with the members that the JDK's InnerClassLambdaMetafactory gives it.

#include <fmt/core.h>

#include "runtime/classes/loader.h"
#include "runtime/jdk/invoke/conversions.h"
#include "runtime/jdk/invoke/lambda.h"
#include "runtime/jdk/invoke/member_name.h"

namespace hexart {
namespace {

using dex::HandleKind;
using dex::Opcode;

constexpr uint32_t kPrivateFinal = dex::kAccPrivate | dex::kAccFinal;

Opcode invoke_opcode_of(HandleKind kind) {
  switch (kind) {
    case HandleKind::invoke_static: return Opcode::InvokeStatic;
    case HandleKind::invoke_virtual: return Opcode::InvokeVirtual;
    case HandleKind::invoke_interface: return Opcode::InvokeInterface;
    default: return Opcode::InvokeDirect;
  }
}

class LambdaClass {
 public:
  LambdaClass(const CallSite& site, const Lambda& lambda)
      : site_(site),
        lambda_(lambda),
        class_(site, "Lambda"),
        constructor_(Signature{primitive_class(BasicType::none), lambda.factory.parameters}.descriptor()) {}

  Result<Method*> generate(Thread& self) {
    for (const Class* interface : lambda_.interfaces) class_.definition().add_interface(interface->name->view());
    for (const Class* type : lambda_.factory.parameters) {
      captures_.push_back(add_field(fmt::format("arg${}", captures_.size() + 1), descriptor_of(type), kPrivateFinal));
    }
    class_.add_method("<init>", constructor_, dex::kAccPrivate,
                      [&](MethodWriter& writer) { write_constructor(writer); });
    for (const Signature& method : lambda_.methods) {
      class_.add_method(site_.call.name, method.descriptor(), dex::kAccPublic,
                        [&](MethodWriter& writer) { write_forwarder(writer, method); });
    }
    add_serialization();
    if (captures_.empty()) return finish_as_singleton(self);
    return class_.finish(self, [&](MethodWriter& writer) {
      writer.return_value(writer.construct(class_.name(), constructor_, writer.parameters()));
    });
  }

 private:
  uint32_t add_field(std::string_view name, std::string_view descriptor, uint32_t flags) {
    class_.definition().add_field(name, descriptor, flags);
    return class_.definition().field_index(class_.name(), name, descriptor);
  }

  Result<Method*> finish_as_singleton(Thread& self) {
    const uint32_t field =
        add_field("instance", descriptor_of(lambda_.factory.result), kPrivateFinal | dex::kAccStatic);
    class_.add_method("<clinit>", "()V", dex::kAccStatic, [&](MethodWriter& writer) {
      const Variable instance = writer.construct(class_.name(), constructor_, {});
      writer.code().emit_indexed(Opcode::SputObject, field, instance.first_register);
      writer.return_void();
    });
    return class_.finish(self, [&](MethodWriter& writer) {
      writer.return_value(writer.indexed(Opcode::SgetObject, field, BasicType::reference));
    });
  }

  void write_constructor(MethodWriter& writer) const {
    const std::vector<Variable>& parameters = writer.parameters();
    for (size_t i = 0; i < captures_.size(); ++i) writer.put_field(captures_[i], parameters[0], parameters[i + 1]);
    writer.return_void();
  }

  Variable get_capture(MethodWriter& writer, size_t index) const {
    return writer.get_field(captures_[index], lambda_.factory.parameters[index]->basic_type, writer.parameters()[0]);
  }

  void write_forwarder(MethodWriter& writer, const Signature& method) {
    const Signature& wanted = lambda_.implementation_type;
    const bool constructs = lambda_.kind == HandleKind::new_invoke_special;
    std::vector<Variable> arguments;
    if (constructs) {
      arguments.push_back(writer.indexed(Opcode::NewInstance, class_.type_index(wanted.result), BasicType::reference));
    }
    for (size_t i = 0; i < captures_.size(); ++i) arguments.push_back(get_capture(writer, i));
    for (size_t i = 0; i < method.parameters.size(); ++i) {
      arguments.push_back(convert(writer, writer.parameters()[i + 1], method.parameters[i],
                                  lambda_.instantiated.parameters[i], wanted.parameters[captures_.size() + i]));
    }
    writer.invoke(invoke_opcode_of(lambda_.kind), class_.method_index(lambda_.named_class, lambda_.implementation),
                  arguments);
    if (method.result->basic_type == BasicType::none) return writer.return_void();
    const Variable result = constructs ? arguments[0] : writer.take_result(wanted.result->basic_type);
    writer.return_value(convert(writer, result, wanted.result, method.result, method.result));
  }

  void add_serialization() {
    if (lambda_.is_serializable) {
      class_.add_method("writeReplace", "()Ljava/lang/Object;", kPrivateFinal,
                        [&](MethodWriter& writer) { write_replacement(writer); });
    } else if (lambda_.implements_serializable()) {
      const auto refuse = [](MethodWriter& writer) {
        const Variable error = writer.construct("java/io/NotSerializableException", "(Ljava/lang/String;)V",
                                                {writer.string("Non-serializable lambda")});
        writer.code().emit(Opcode::Throw, error.first_register);
      };
      class_.add_method("writeObject", "(Ljava/io/ObjectOutputStream;)V", kPrivateFinal, refuse);
      class_.add_method("readObject", "(Ljava/io/ObjectInputStream;)V", kPrivateFinal, refuse);
    }
  }

  void write_replacement(MethodWriter& writer) {
    const Variable count = writer.constant(static_cast<int32_t>(captures_.size()));
    const Variable captured = writer.indexed(Opcode::NewArray, class_.definition().type_index("[Ljava/lang/Object;"),
                                             BasicType::reference, count.first_register);
    for (size_t i = 0; i < captures_.size(); ++i) {
      const Variable value = box(writer, get_capture(writer, i));
      writer.code().emit(Opcode::AputObject, value.first_register, captured.first_register,
                         writer.constant(static_cast<int32_t>(i)).first_register);
    }
    const Method* method = lambda_.implementation;
    const Class* holder = reported_holder(lambda_.named_class, method);
    // A method of Object that is named through an interface is reported as a virtual one.
    const bool is_of_object = lambda_.kind == HandleKind::invoke_interface && !holder->is_interface();
    const HandleKind kind = is_of_object ? HandleKind::invoke_virtual : lambda_.kind;
    writer.return_value(writer.construct(
        "java/lang/invoke/SerializedLambda",
        "(Ljava/lang/Class;Ljava/lang/String;Ljava/lang/String;Ljava/lang/String;ILjava/lang/String;"
        "Ljava/lang/String;Ljava/lang/String;Ljava/lang/String;[Ljava/lang/Object;)V",
        {writer.indexed(Opcode::ConstClass, class_.type_index(site_.host), BasicType::reference),
         writer.string(lambda_.factory.result->name->view()), writer.string(site_.call.name),
         writer.string(lambda_.methods[0].descriptor()), writer.constant(static_cast<int32_t>(kind)),
         writer.string(holder->name->view()), writer.string(method->name->view()),
         writer.string(method->descriptor->view()), writer.string(lambda_.instantiated.descriptor()), captured}));
  }

  const CallSite& site_;
  const Lambda& lambda_;
  GeneratedClass class_;
  std::string constructor_;         // Its descriptor.
  std::vector<uint32_t> captures_;  // Field indices.
};

}  // namespace

Result<Method*> generate_lambda_class(Thread& self, const CallSite& site, const Lambda& lambda) {
  return LambdaClass(site, lambda).generate(self);
}

}  // namespace hexart
