// Turns an instruction's pool index into what it names.
//
// `resolve_*` may load classes and throw, and initializes nothing. `peek_*` gives the same answer if that needs no
// loading and raises no error, and null otherwise; it never touches the heap, so a compiler thread may call it.
#pragma once

#include "runtime/classes/class.h"
#include "runtime/classes/dispatch.h"

namespace hexart {
namespace dex {
class Pool;
}

class Thread;

const dex::Pool& pool_of(const Class* klass);

Result<Class*> resolve_class(Thread& self, Class* referrer, uint32_t type_index);
Class* peek_class(Class* referrer, uint32_t type_index);

// The slot holds the interned string for as long as the referrer lives.
Result<Root*> resolve_string(Thread& self, Class* referrer, uint32_t string_index);
Root* peek_string(Class* referrer, uint32_t string_index);

struct FieldUse {
  bool is_static;
  bool is_write;
};
Result<Field*> resolve_field(Thread& self, Method* referrer, uint32_t field_index, FieldUse use);
Field* peek_field(Method* referrer, uint32_t field_index, FieldUse use);

enum class InvokeKind : uint8_t {
  static_call,
  direct,   // Dex: a constructor or a private method.
  super,    // Dex.
  special,  // A class file's invokespecial.
  virtual_call,
  interface,
};

struct CallTarget {
  Method* method = nullptr;
  Dispatch dispatch = Dispatch::direct;
  // For invoke-interface, the interface that the instruction names. Verification does not prove that the receiver
  // implements it. Interface dispatch checks the method's holder by itself; any other dispatch must test this.
  Class* named_interface = nullptr;
  Class* named_class = nullptr;
};
// Also finds the declaration behind a signature-polymorphic call.
Result<CallTarget> resolve_invoke(Thread& self, Method* referrer, uint32_t method_index, InvokeKind kind);
CallTarget peek_invoke(Method* referrer, uint32_t method_index, InvokeKind kind);

// Only finds the field or method behind a method handle constant. The JDK checks the access and the handle's kind.
Result<> resolve_handle_member(Thread& self, Class* referrer, uint32_t handle_index);

}  // namespace hexart
