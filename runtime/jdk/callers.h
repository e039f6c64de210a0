// Who access control takes to be calling.
#pragma once

#include <utility>

#include "runtime/threads/thread.h"

namespace hexart {

struct Class;
struct Method;

// While it lives, access control looks no further down the stack than the call of AccessController.executePrivileged.
class PrivilegedScope {
 public:
  struct Call {
    const Method* method;
    Local<> context;
    Class* caller;  // Null if native code called doPrivileged.
  };

  // With no call the work is the VM's own, and has every permission.
  explicit PrivilegedScope(const Call* call = nullptr) : call(call), outer_(std::exchange(innermost_, this)) {}
  PrivilegedScope(const PrivilegedScope&) = delete;
  PrivilegedScope& operator=(const PrivilegedScope&) = delete;
  ~PrivilegedScope() { innermost_ = outer_; }

  static const PrivilegedScope* innermost() { return innermost_; }

  const Call* const call;

 private:
  static inline thread_local const PrivilegedScope* innermost_ = nullptr;
  const PrivilegedScope* outer_;
};

}  // namespace hexart
