// Throwing the JDK's exceptions from C++.
#pragma once

#include <string>
#include <string_view>

#include "runtime/object.h"

namespace hexart {

class Thread;
struct Loader;
struct Module;

// `class_name` is a class of the boot loader, such as "java/lang/VerifyError". An empty message is a null one. If
// making the exception fails, that failure is thrown instead.
Thrown throw_new(Thread& self, const char* class_name, std::string_view message = {});
// The same for any subclass of Throwable. A null message takes the constructor that has no parameter.
Thrown throw_new(Thread& self, Class* klass, Object* message);
// The same, with the pending exception as its cause.
Thrown throw_wrapping(Thread& self, const char* class_name, std::string_view message = {});
// Whether the pending exception is an instance of that class of the boot loader.
bool is_pending(Thread& self, const char* class_name);

// For messages that must tell classes of one name apart: "'app'", "module java.base", and
// "A is in unnamed module of loader 'app'; B is in ...".
std::string name_of_loader(const Loader* loader);
std::string name_of_module(const Module* module);
std::string describe_places(const Class* first, const Class* second);

// These word their messages as HotSpot does.
Thrown throw_null_pointer(Thread& self);
Thrown throw_divide_by_zero(Thread& self);
Thrown throw_index_out_of_bounds(Thread& self, int32_t index, int32_t length);
Thrown throw_negative_array_size(Thread& self, int32_t length);
Thrown throw_class_cast(Thread& self, const Class* actual, const Class* wanted);
Thrown throw_array_store(Thread& self, const Class* value);
Thrown throw_illegal_monitor_state(Thread& self);

// These work when the stack or the heap is used up.
Thrown throw_stack_overflow(Thread& self);
Thrown throw_out_of_memory(Thread& self, std::string_view message);

// Boot calls this as soon as Throwable can be initialized. An exception before then ends the process with a message.
Result<> prepare_exceptions(Thread& self);

}  // namespace hexart
