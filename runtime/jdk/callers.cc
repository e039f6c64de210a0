// The natives that ask who is calling: for caller-sensitive methods, access control and deserialization.

#include "runtime/jdk/callers.h"

#include <algorithm>
#include <vector>

#include "runtime/classes/access.h"
#include "runtime/classes/loader.h"
#include "runtime/jdk/stack_trace.h"
#include "runtime/jdk/throw.h"
#include "runtime/natives/builtin.h"

namespace hexart {
namespace {

constexpr const char* kContext = "java/security/AccessControlContext";
constinit KnownClass kContextClass{kContext};
constinit KnownClass kDomainClass{"java/security/ProtectionDomain"};
constinit KnownField<Array*> kContextDomains{kContext, "context"};
constinit KnownField<Object*> kContextPrivileged{kContext, "privilegedContext"};
constinit KnownField<bool> kContextIsPrivileged{kContext, "isPrivileged"};
constinit KnownField<bool> kContextIsAuthorized{kContext, "isAuthorized"};
constinit KnownField<Object*> kInheritedContext{"java/lang/Thread", "inheritedAccessControlContext"};
constinit KnownMethod kRunAction{"java/security/PrivilegedAction", "run", "()Ljava/lang/Object;"};
constinit KnownMethod kRunExceptionAction{"java/security/PrivilegedExceptionAction", "run", "()Ljava/lang/Object;"};

Class* caller_class(Thread& self) {
  // Reflection.getCallerClass itself, and the caller-sensitive method.
  int to_skip = 2;
  Class* caller = nullptr;
  walk_stack(self, [&](const JavaFrame& frame) {
    if (to_skip-- <= 0 && !is_forwarding_frame(frame.method)) caller = frame.method->holder;
    return caller == nullptr;
  });
  return caller;
}

uint32_t class_access_flags(Thread& /*self*/, Class* klass) { return klass->flags & flag::kJavaMask; }

Result<bool> are_nestmates(Thread& self, Class* first, Class* second) {
  const Class* host = HEXART_TRY(nest_host_of(self, first));
  return host == HEXART_TRY(nest_host_of(self, second));
}

Object* latest_user_defined_loader(Thread& self) {
  Object* loader = nullptr;
  walk_stack(self, [&](const JavaFrame& frame) {
    const Class* holder = frame.method->holder;
    if (!holder->loader->is_privileged && !holder->has(flag::kUnchecked)) loader = *holder->loader->object;
    return loader == nullptr;
  });
  return loader;
}

Result<Array*> class_context(Thread& self) {
  std::vector<const Class*> classes;
  walk_stack(self, [&](const JavaFrame& frame) {
    if (!frame.method->has(flag::kNative) && !is_forwarding_frame(frame.method))
      classes.push_back(frame.method->holder);
    return true;
  });
  Array* array = HEXART_TRY(kClassClass.allocate_array(self, static_cast<int32_t>(classes.size())));
  for (int32_t i = 0; i < array->length; ++i) array->set_element(i, classes[i]->mirror());
  return array;
}

// The VM makes this method native, so that its arguments need not be dug out of a compiled frame.
template <KnownMethod& Run>
Result<Object*> execute_privileged(Thread& self, Object* action, Local<> context, Class* caller) {
  const PrivilegedScope::Call call{self.top_frame->method, context, caller};
  const PrivilegedScope privileged(&call);
  return action != nullptr ? Run.call<Object*>(self, action) : throw_null_pointer(self);
}

// The classes on the stack, down to the innermost privileged call and its caller. The boot loader's have no domain.
std::vector<Class*> classes_in_context(Thread& self, const PrivilegedScope::Call* privileged) {
  std::vector<Class*> classes;
  walk_stack(self, [&](const JavaFrame& frame) {
    const bool is_last = privileged != nullptr && frame.method == privileged->method;
    Class* klass = is_last ? privileged->caller : frame.method->holder.get();
    if (klass != nullptr && klass->loader != boot_loader() && (classes.empty() || classes.back() != klass)) {
      classes.push_back(klass);
    }
    return !is_last;
  });
  return classes;
}

// A ProtectionDomain[] with no repeats, or null if it would be empty.
Result<Array*> distinct_domains(Thread& self, const std::vector<Class*>& classes) {
  if (classes.empty()) return nullptr;
  const Handle<Array> found{self, HEXART_TRY(kDomainClass.allocate_array(self, static_cast<int32_t>(classes.size())))};
  int32_t count = 0;
  for (Class* klass : classes) {
    Object* domain = HEXART_TRY(protection_domain_of(self, klass));
    const Ptr<Object>* first = found->data<Ptr<Object>>();
    if (domain != nullptr && std::find(first, first + count, domain) == first + count)
      found->set_element(count++, domain);
  }
  if (count == 0) return nullptr;
  Array* domains = HEXART_TRY(kDomainClass.allocate_array(self, count));
  for (int32_t i = 0; i < count; ++i) domains->set_element(i, found->element(i));
  return domains;
}

// Null stands for every permission.
Result<Object*> stack_context(Thread& self) {
  const PrivilegedScope* scope = PrivilegedScope::innermost();
  if (scope != nullptr && scope->call == nullptr) return nullptr;
  const PrivilegedScope::Call* privileged = scope != nullptr ? scope->call : nullptr;
  const Handle<Array> domains{self, HEXART_TRY(distinct_domains(self, classes_in_context(self, privileged)))};
  if (domains == nullptr && privileged != nullptr && privileged->context == nullptr) return nullptr;

  Object* context = HEXART_TRY(kContextClass.allocate(self));
  kContextDomains.set(context, domains);
  if (privileged != nullptr) kContextPrivileged.set(context, privileged->context);
  kContextIsPrivileged.set(context, privileged != nullptr);
  kContextIsAuthorized.set(context, true);
  return context;
}

Object* inherited_context(Thread& self) {
  return self.java_thread != nullptr ? kInheritedContext.get(self.java_thread) : nullptr;
}

constexpr Builtin kReflectionBuiltins[] = {
    {"getCallerClass", "", builtin<caller_class>},
    {"getClassAccessFlags", "", builtin<class_access_flags>},
    {"areNestMates", "", builtin<are_nestmates>},
};
constexpr Builtin kAccessBuiltins[] = {
    {"executePrivileged",
     "(Ljava/security/PrivilegedAction;Ljava/security/AccessControlContext;Ljava/lang/Class;)Ljava/lang/Object;",
     builtin<execute_privileged<kRunAction>>},
    {"executePrivileged",
     "(Ljava/security/PrivilegedExceptionAction;Ljava/security/AccessControlContext;Ljava/lang/Class;)"
     "Ljava/lang/Object;",
     builtin<execute_privileged<kRunExceptionAction>>},
    {"getProtectionDomain", "", builtin<protection_domain_of>},
    {"getStackAccessControlContext", "", builtin<stack_context>},
    {"getInheritedAccessControlContext", "", builtin<inherited_context>},
};
constexpr Builtin kSecurityBuiltins[] = {{"getClassContext", "", builtin<class_context>}};
constexpr Builtin kVmBuiltins[] = {{"latestUserDefinedLoader0", "", builtin<latest_user_defined_loader>}};

const BuiltinTable kReflectionTable{"jdk/internal/reflect/Reflection", kReflectionBuiltins};
const BuiltinTable kAccessTable{"java/security/AccessController", kAccessBuiltins};
const BuiltinTable kSecurityTable{"java/lang/SecurityManager", kSecurityBuiltins};
const BuiltinTable kVmTable{"jdk/internal/misc/VM", kVmBuiltins};

}  // namespace
}  // namespace hexart
