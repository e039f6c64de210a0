// Links call sites, method handles and dynamic constants. `link_*` and `peek_*` are related as in resolve.h. A result
// is made once, lives as long as the referrer, and is the same for every thread; so is a failure.
#pragma once

#include "runtime/classes/class.h"

namespace hexart {

class Thread;

// The signature-polymorphic methods that the interpreter and the compiler carry out themselves.
enum class HandleIntrinsic : uint8_t {
  none,
  invoke_basic,  // Calls `lambda_form_entry` of the receiver with the same arguments.
  // These drop their last argument, a MemberName, and call its `kMemberNameTarget` with the others. All but the first
  // check the receiver for null. A static target's class is initialized, or being initialized by this thread.
  link_to_static,
  link_to_special,
  link_to_virtual,
  link_to_interface,
};

// What an invoke-custom or invoke-polymorphic does.
struct LinkedCall {
  HandleIntrinsic intrinsic;
  // Without an intrinsic: a static method of an initialized class. It takes the instruction's arguments, then the
  // appendix if there is one. For invoke-polymorphic the receiver is checked for null first.
  Ptr<Method> target;
  Ptr<Root> appendix;
};

Result<const LinkedCall*> link_call_site(Thread& self, Method* referrer, uint32_t call_site_index);
const LinkedCall* peek_call_site(Method* referrer, uint32_t call_site_index);

Result<const LinkedCall*> link_polymorphic(Thread& self, Method* referrer, uint32_t method_index, uint32_t proto_index);
const LinkedCall* peek_polymorphic(Method* referrer, uint32_t method_index, uint32_t proto_index);

enum class ConstantKind : uint8_t { method_type, method_handle, dynamic };

struct LinkedConstant {
  Ptr<Root> object;  // Null for a primitive.
  alignas(8) Value primitive;
};

Result<const LinkedConstant*> link_constant(Thread& self, Class* referrer, ConstantKind kind, uint32_t index);
const LinkedConstant* peek_constant(Class* referrer, ConstantKind kind, uint32_t index);

// handle.form.vmentry's target. Never collects.
Method* lambda_form_entry(Object* method_handle);

}  // namespace hexart
