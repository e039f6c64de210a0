// Reads and validates the arguments of LambdaMetafactory. The generated code is not verified, so these checks are what
// keeps it type safe.

#include "runtime/jdk/invoke/lambda.h"

#include <algorithm>

#include "libdexfile/class_definition.h"
#include "libdexfile/descriptor.h"
#include "runtime/classes/loader.h"
#include "runtime/classes/resolve.h"
#include "runtime/jdk/invoke/conversions.h"
#include "runtime/jdk/known.h"

namespace hexart {
namespace {

using dex::HandleKind;
using Kind = dex::Constant::Kind;

// altMetafactory's flags.
constexpr int64_t kSerializable = 1, kMarkers = 2, kBridges = 4;
constexpr size_t kCommonArguments = 3;

constinit KnownClass kSerializableClass{"java/io/Serializable"};

bool is_void(const Class* type) { return type->basic_type == BasicType::none; }

InvokeKind invoke_kind_of(HandleKind kind) {
  switch (kind) {
    case HandleKind::invoke_static: return InvokeKind::static_call;
    case HandleKind::invoke_virtual: return InvokeKind::virtual_call;
    case HandleKind::invoke_interface: return InvokeKind::interface;
    default: return InvokeKind::direct;
  }
}

// Each step returns false for what is left to the JDK.
class LambdaReader {
 public:
  LambdaReader(Thread& self, const CallSite& site) : self_(self), site_(site), host_(site.host) {}

  Result<Method*> generate(bool is_alternative) {
    if (!site_.argument_is(0, Kind::method_type) || !site_.argument_is(1, Kind::method_handle) ||
        !site_.argument_is(2, Kind::method_type) || host_->methods.empty()) {
      return nullptr;
    }
    lambda_.factory = HEXART_TRY(resolve_signature(self_, host_, site_.call.descriptor));
    lambda_.interfaces.push_back(lambda_.factory.result);
    lambda_.methods.push_back(HEXART_TRY(signature_at(0)));
    if (!HEXART_TRY(read_implementation())) return nullptr;
    lambda_.instantiated = HEXART_TRY(signature_at(2));
    if (is_alternative && !HEXART_TRY(read_extras())) return nullptr;
    if (next_ != site_.call.arguments.size() || !has_valid_members() || !has_matching_captures()) return nullptr;
    if (!HEXART_TRY(has_matching_types())) return nullptr;
    return generate_lambda_class(self_, site_, lambda_);
  }

 private:
  uint32_t index_at(size_t position) const { return site_.call.arguments[position].index(); }

  Result<Signature> signature_at(size_t position) {
    return resolve_signature(self_, host_, pool_of(host_).proto(index_at(position)));
  }

  Result<bool> read_implementation() {
    const dex::MethodHandleRef handle = pool_of(host_).method_handle(index_at(1));
    if (handle.is_field()) return false;
    // Any method of the host will do as the referrer of a call.
    const Result<CallTarget> target =
        resolve_invoke(self_, host_->methods.begin(), handle.member, invoke_kind_of(handle.kind));
    if (!target.ok()) {
      self_.take_exception();
      return false;
    }
    Method* method = lambda_.implementation = target.value().method;
    lambda_.named_class = target.value().named_class;
    lambda_.kind = handle.kind;
    const bool constructs = handle.kind == HandleKind::new_invoke_special;
    const bool is_foreign_protected = method->has(flag::kProtected) && method->holder->package != host_->package;
    const bool is_super_call =
        handle.kind == HandleKind::invoke_special && (method->holder != host_ || !method->has(flag::kPrivate));
    if (method->has(flag::kPolymorphic) || method->has(flag::kConstructor) != constructs || is_foreign_protected ||
        is_super_call) {
      return false;
    }
    Signature& type = lambda_.implementation_type;
    type = HEXART_TRY(resolve_signature(self_, host_, method->descriptor->view()));
    if (constructs) {
      type.result = lambda_.named_class;
    } else if (!method->is_static()) {
      type.parameters.insert(type.parameters.begin(), lambda_.named_class);
    }
    return true;
  }

  // Reads a count, then that many arguments of one kind.
  Result<bool> read_list(Kind kind, FunctionRef<Result<>(size_t)> read) {
    if (!site_.argument_is(next_, Kind::i32)) return false;
    for (uint32_t count = index_at(next_++); count > 0; --count) {
      if (!site_.argument_is(next_, kind)) return false;
      HEXART_TRY(read(next_++));
    }
    return true;
  }

  Result<bool> read_extras() {
    if (!site_.argument_is(next_, Kind::i32)) return false;
    const int64_t flags = site_.call.arguments[next_++].bits;
    std::vector<Class*>& interfaces = lambda_.interfaces;
    const auto read_marker = [&](size_t position) -> Result<> {
      Class* marker = HEXART_TRY(resolve_class(self_, host_, index_at(position)));
      if (std::find(interfaces.begin(), interfaces.end(), marker) == interfaces.end()) interfaces.push_back(marker);
      return {};
    };
    const auto read_bridge = [&](size_t position) -> Result<> {
      lambda_.methods.push_back(HEXART_TRY(signature_at(position)));
      return {};
    };
    if ((flags & kMarkers) != 0 && !HEXART_TRY(read_list(Kind::type, read_marker))) return false;
    if ((flags & kBridges) != 0 && !HEXART_TRY(read_list(Kind::method_type, read_bridge))) return false;
    lambda_.is_serializable = (flags & kSerializable) != 0;
    if (lambda_.is_serializable && !lambda_.implements_serializable()) interfaces.push_back(kSerializableClass.peek());
    return true;
  }

  // Whether the class that the JDK would make has nothing that defining it would refuse.
  bool has_valid_members() const {
    const std::string_view name = site_.call.name;
    if (!dex::is_valid_method_name(name) || name[0] == '<') return false;
    if (lambda_.implements_serializable() &&
        (name == "writeReplace" || name == "writeObject" || name == "readObject")) {
      return false;
    }
    const std::vector<Signature>& methods = lambda_.methods;
    const auto is_unique = [&](const Signature& type) { return std::count(methods.begin(), methods.end(), type) == 1; };
    const auto is_open_interface = [](const Class* type) {
      return type->is_interface() && !definition_of(type).details().permitted_subclasses;
    };
    return std::all_of(methods.begin(), methods.end(), is_unique) &&
           std::all_of(lambda_.interfaces.begin(), lambda_.interfaces.end(), is_open_interface);
  }

  bool has_receiver() const {
    return lambda_.kind != HandleKind::invoke_static && lambda_.kind != HandleKind::new_invoke_special;
  }

  bool has_matching_captures() const {
    const std::vector<Class*>& captured = lambda_.factory.parameters;
    const std::vector<Class*>& wanted = lambda_.implementation_type.parameters;
    if (wanted.size() != captured.size() + lambda_.instantiated.parameters.size()) return false;
    if (has_receiver()) {
      const Class* receiver = captured.empty() ? lambda_.instantiated.parameters[0] : captured[0];
      if (!receiver->is_subtype_of(wanted[0])) return false;
    }
    const ptrdiff_t first = has_receiver() && !captured.empty() ? 1 : 0;
    return std::equal(captured.begin() + first, captured.end(), wanted.begin() + first);
  }

  Result<bool> has_matching_types() {
    const Signature& instantiated = lambda_.instantiated;
    const Signature& implementation = lambda_.implementation_type;
    for (size_t i = 0; i < instantiated.parameters.size(); ++i) {
      Class* wanted = implementation.parameters[lambda_.factory.parameters.size() + i];
      if (!HEXART_TRY(is_adaptable(self_, instantiated.parameters[i], wanted, true))) return false;
    }
    if (!is_void(instantiated.result) && !HEXART_TRY(can_return(implementation.result, instantiated.result, false))) {
      return false;
    }
    const auto is_subtype = [](const Class* type, const Class* of) { return type->is_subtype_of(of); };
    for (const Signature& method : lambda_.methods) {
      if (!std::equal(instantiated.parameters.begin(), instantiated.parameters.end(), method.parameters.begin(),
                      method.parameters.end(), is_subtype) ||
          !HEXART_TRY(can_return(instantiated.result, method.result, true))) {
        return false;
      }
      // The result is converted in one step, which must be possible too.
      if (!is_void(method.result) && !HEXART_TRY(can_return(implementation.result, method.result, false))) return false;
    }
    return true;
  }

  Result<bool> can_return(Class* from, Class* to, bool strict) {
    if (is_void(from) || is_void(to)) return from == to;
    return is_adaptable(self_, from, to, strict);
  }

  Thread& self_;
  const CallSite& site_;
  Class* host_;
  size_t next_ = kCommonArguments;
  Lambda lambda_;
};

}  // namespace

bool Lambda::implements_serializable() const {
  return std::any_of(interfaces.begin(), interfaces.end(),
                     [](const Class* type) { return type->is_subtype_of(kSerializableClass.peek()); });
}

Result<Method*> generate_lambda(Thread& self, const CallSite& site) { return LambdaReader(self, site).generate(false); }

Result<Method*> generate_alternative_lambda(Thread& self, const CallSite& site) {
  return LambdaReader(self, site).generate(true);
}

}  // namespace hexart
