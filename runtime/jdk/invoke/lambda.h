// What a call site of LambdaMetafactory asks for.
#pragma once

#include <vector>

#include "runtime/jdk/invoke/factories.h"
#include "runtime/jdk/invoke/signature.h"

namespace hexart {

struct Lambda {
  Signature factory;               // From the captured values to the functional interface.
  std::vector<Class*> interfaces;  // The functional one, then the markers.
  std::vector<Signature> methods;  // The interface's method, then the bridges.
  Signature instantiated;          // The types that the methods check their arguments against.
  bool is_serializable = false;

  dex::HandleKind kind{};
  Class* named_class = nullptr;  // Through which the handle names `implementation`.
  Method* implementation = nullptr;
  Signature implementation_type;  // The handle's: with the receiver, and a constructor returns its object.

  bool implements_serializable() const;
};

// Generates the class of a valid lambda, and returns the method that gives an instance.
Result<Method*> generate_lambda_class(Thread& self, const CallSite& site, const Lambda& lambda);

}  // namespace hexart
