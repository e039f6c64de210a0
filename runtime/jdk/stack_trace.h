// Stack traces, and the frames that the JDK does not count as callers.
#pragma once

#include <optional>
#include <span>

#include "runtime/execution/frame.h"
#include "runtime/object.h"

namespace hexart {

// Left out of stack traces: marked @Hidden, or a method of a hidden class.
bool is_hidden_frame(const Method* method);
// Only passes a call on, for reflection or a method handle, so a caller-sensitive method looks past it.
bool is_forwarding_frame(const Method* method);

// As StackTraceElement wants it: -1 if unknown, and -2 in a native method.
int32_t line_number(const JavaFrame& frame);
// Nothing unless the frame runs the bytecode of a class file. Slow.
std::optional<uint32_t> bytecode_offset(const JavaFrame& frame);

// "java.lang.Thread.run(java.base@17.0.12/Thread.java:840)", as a thread dump has it.
std::string describe_as_trace_element(const JavaFrame& frame);

// Fills a new StackTraceElement. Its `computeFormat` is for the caller to run.
Result<> fill_stack_trace_element(Thread& self, Object* element, const JavaFrame& frame);
// A StackTraceElement[] with one element for each frame.
Result<Array*> new_stack_trace(Thread& self, std::span<const JavaFrame> frames);

// Records the calling thread's frames in a Throwable, without those that are constructing it. If the heap has no room
// for them, it gets none. Returns the Throwable, which may have moved.
Object* capture_backtrace(Thread& self, Object* throwable);

}  // namespace hexart
