// All that the type checker asks about other classes.
#pragma once

#include <string_view>

namespace hexart::verifier {

// Names are those of classes, never of arrays, as the verified method's loader sees them.
class Hierarchy {
 public:
  // The name under which the method's own class is known. No descriptor can spell that of a hidden class.
  virtual std::string_view own_name() const = 0;
  // Anything may be assigned to an interface: calls through one check their receiver when they run.
  virtual bool is_assignable(std::string_view from, std::string_view to) = 0;
  // Whether `owner` is a superclass, and this field or method of it is a protected one from another package.
  virtual bool is_foreign_protected(std::string_view owner, std::string_view name, std::string_view descriptor) = 0;

 protected:
  ~Hierarchy() = default;
};

}  // namespace hexart::verifier
