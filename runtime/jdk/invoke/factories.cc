#include "runtime/jdk/invoke/factories.h"

#include "runtime/classes/resolve.h"

namespace hexart {
namespace {

struct Factory {
  std::string_view holder;
  std::string_view name;
  std::string_view descriptor_end;  // What follows `kCommonParameters`.
  Result<Method*> (*generate)(Thread&, const CallSite&);
};

constexpr std::string_view kCommonParameters = "(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;";

constexpr Factory kFactories[] = {
    {"java/lang/invoke/LambdaMetafactory", "metafactory",
     "Ljava/lang/invoke/MethodType;Ljava/lang/invoke/MethodType;Ljava/lang/invoke/MethodHandle;"
     "Ljava/lang/invoke/MethodType;)Ljava/lang/invoke/CallSite;",
     generate_lambda},
    {"java/lang/invoke/LambdaMetafactory", "altMetafactory",
     "Ljava/lang/invoke/MethodType;[Ljava/lang/Object;)Ljava/lang/invoke/CallSite;", generate_alternative_lambda},
    {"java/lang/invoke/StringConcatFactory", "makeConcatWithConstants",
     "Ljava/lang/invoke/MethodType;Ljava/lang/String;[Ljava/lang/Object;)Ljava/lang/invoke/CallSite;",
     generate_concatenation},
    {"java/lang/runtime/ObjectMethods", "bootstrap",
     "Ljava/lang/invoke/TypeDescriptor;Ljava/lang/Class;Ljava/lang/String;[Ljava/lang/invoke/MethodHandle;)"
     "Ljava/lang/Object;",
     generate_record_method},
};

}  // namespace

// Only the JDK can define a class under java/, so the names decide, and the bootstrap class is never loaded.
Result<Method*> generate_call_site(Thread& self, const CallSite& site) {
  const dex::Pool& pool = pool_of(site.host);
  const dex::MethodHandleRef handle = pool.method_handle(site.call.bootstrap);
  if (handle.kind != dex::HandleKind::invoke_static) return nullptr;
  const dex::MethodRef method = pool.method(handle.member);
  if (!method.descriptor.starts_with(kCommonParameters)) return nullptr;
  for (const Factory& factory : kFactories) {
    if (method.name == factory.name && pool.type(method.owner).name == factory.holder &&
        method.descriptor.substr(kCommonParameters.size()) == factory.descriptor_end) {
      return factory.generate(self, site);
    }
  }
  return nullptr;
}

}  // namespace hexart
