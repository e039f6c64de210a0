#include "runtime/jdk/throw.h"

#include <fmt/core.h>

#include <cstdio>

#include "libdexfile/descriptor.h"
#include "runtime/classes/initialize.h"
#include "runtime/classes/loader.h"
#include "runtime/classes/modules.h"
#include "runtime/diagnosis/heap_dump.h"
#include "runtime/heap/heap.h"
#include "runtime/jdk/boot.h"
#include "runtime/jdk/mirrors.h"
#include "runtime/jdk/stack_trace.h"
#include "runtime/jdk/strings.h"
#include "runtime/threads/threads.h"
#include "runtime/tuning.h"

namespace hexart {
namespace {

constinit KnownField<Object*> kMessage{"java/lang/Throwable", "detailMessage"};
constinit KnownField<Object*> kCause{"java/lang/Throwable", "cause"};
constinit KnownField<Object*> kStackTrace{"java/lang/Throwable", "stackTrace"};
constinit KnownField<Object*> kSuppressed{"java/lang/Throwable", "suppressedExceptions"};
constinit KnownStatic<Object*> kUnassignedStack{"java/lang/Throwable", "UNASSIGNED_STACK"};
constinit KnownStatic<Object*> kNoneSuppressed{"java/lang/Throwable", "SUPPRESSED_SENTINEL"};
constinit KnownField<int32_t> kMessageState{"java/lang/NullPointerException", "extendedMessageState"};
constinit KnownField<Object*> kLoaderNameAndId{"java/lang/ClassLoader", "nameAndId"};

constinit KnownClass kNullPointer{"java/lang/NullPointerException"};
constinit KnownClass kArithmetic{"java/lang/ArithmeticException"};
constinit KnownClass kIndexOutOfBounds{"java/lang/ArrayIndexOutOfBoundsException"};
constinit KnownClass kNegativeArraySize{"java/lang/NegativeArraySizeException"};
constinit KnownClass kClassCast{"java/lang/ClassCastException"};
constinit KnownClass kArrayStore{"java/lang/ArrayStoreException"};
constinit KnownClass kIllegalMonitorState{"java/lang/IllegalMonitorStateException"};
constinit KnownClass kStackOverflow{"java/lang/StackOverflowError"};
constinit KnownClass kOutOfMemory{"java/lang/OutOfMemoryError"};

// Thrown when there is no room for a new error. Its null fields tell the JDK that it is shared and may not change.
Root* shared_out_of_memory = nullptr;
thread_local bool is_making_out_of_memory = false;

void require_exceptions(std::string_view what, std::string_view message) {
  if (shared_out_of_memory != nullptr) return;
  fmt::print(stderr, "hexart: the class library failed to start: {}: {}\n", what, message);
  exit_process(1);
}

Result<Object*> new_message(Thread& self, std::string_view message) {
  if (message.empty()) return nullptr;
  return new_string(self, message);
}

Result<Object*> allocate_with_message(Thread& self, const KnownClass& type, std::string_view message) {
  const Handle<> text{self, HEXART_TRY(new_message(self, message))};
  Object* throwable = HEXART_TRY(type.allocate(self));
  kMessage.set(throwable, text);
  return throwable;
}

// For a class whose constructors do nothing but call Throwable's. Doing their work here is faster, and needs no stack.
Thrown throw_plain(Thread& self, const KnownClass& type, std::string_view message) {
  require_exceptions("the VM raised an exception", message);
  self.take_exception();
  Object* throwable = HEXART_TRY(allocate_with_message(self, type, message));
  kCause.set(throwable, throwable);
  kStackTrace.set(throwable, kUnassignedStack.get());
  kSuppressed.set(throwable, kNoneSuppressed.get());
  return self.raise(capture_backtrace(self, throwable));
}

Result<Object*> construct(Thread& self, Class* klass, Object* message) {
  const Handle<> text{self, message};
  HEXART_TRY(ensure_initialized(self, klass));
  const char* descriptor = text != nullptr ? "(Ljava/lang/String;)V" : "()V";
  Method* constructor = klass->declared_method("<init>", descriptor);
  if (constructor == nullptr) {
    return throw_new(self, "java/lang/NoSuchMethodError",
                     describe_as_source(klass->name->view(), "<init>", descriptor));
  }
  if (!klass->is_instantiable()) return throw_new(self, "java/lang/InstantiationException", klass->external_name());
  const Handle<> throwable{self, HEXART_TRY(allocate_object(self, klass))};
  HEXART_TRY(call(self, constructor, throwable.get(), text.get()));
  return throwable.get();
}

Result<Object*> construct(Thread& self, const char* class_name, std::string_view message) {
  require_exceptions(dex::dotted_name(class_name), message);
  Class* klass = HEXART_TRY(load_class(self, boot_loader(), class_name));
  Object* text = HEXART_TRY(new_message(self, message));
  return construct(self, klass, text);
}

const Module* module_of_class(const Class* klass) {
  while (klass->is_array()) klass = klass->component;
  return klass->is_primitive() ? java_base_module() : klass->package->module.get();
}

}  // namespace

std::string name_of_loader(const Loader* loader) {
  Object* object = *loader->object;
  Object* name = object != nullptr ? kLoaderNameAndId.get(object) : nullptr;
  return name != nullptr ? to_mutf8(name) : "'bootstrap'";
}

std::string name_of_module(const Module* module) {
  return module->is_named() ? fmt::format("module {}", module->name->view()) : "unnamed module";
}

std::string describe_places(const Class* first, const Class* second) {
  const auto place_of = [](const Class* klass) {
    return fmt::format("{} of loader {}", name_of_module(module_of_class(klass)), name_of_loader(klass->loader));
  };
  if (module_of_class(first) == module_of_class(second))
    return fmt::format("{} and {} are in {}", first->external_name(), second->external_name(), place_of(first));
  return fmt::format("{} is in {}; {} is in {}", first->external_name(), place_of(first), second->external_name(),
                     place_of(second));
}

Thrown throw_new(Thread& self, const char* class_name, std::string_view message) {
  self.take_exception();
  return self.raise(HEXART_TRY(construct(self, class_name, message)));
}

Thrown throw_new(Thread& self, Class* klass, Object* message) {
  self.take_exception();
  return self.raise(HEXART_TRY(construct(self, klass, message)));
}

Thrown throw_wrapping(Thread& self, const char* class_name, std::string_view message) {
  const Handle<> cause{self, self.take_exception()};
  Object* throwable = HEXART_TRY(construct(self, class_name, message));
  kCause.set(throwable, cause);
  return self.raise(throwable);
}

bool is_pending(Thread& self, const char* class_name) {
  const Class* klass = find_loaded_class(boot_loader(), class_name);
  return klass != nullptr && self.has_exception() && self.exception->klass->is_subtype_of(klass);
}

Thrown throw_null_pointer(Thread& self) {
  // What its fillInStackTrace sets: the message is yet to be worked out from the backtrace.
  constexpr int32_t kMessagePending = 1;
  throw_plain(self, kNullPointer, {});
  if (kNullPointer.is_instance(self.exception)) kMessageState.set(self.exception, kMessagePending);
  return {};
}

Thrown throw_divide_by_zero(Thread& self) {
  return throw_plain(self, kArithmetic, tuning().mimics_art ? "divide by zero" : "/ by zero");
}

Thrown throw_index_out_of_bounds(Thread& self, int32_t index, int32_t length) {
  if (tuning().mimics_art)
    return throw_plain(self, kIndexOutOfBounds, fmt::format("length={}; index={}", length, index));
  return throw_plain(self, kIndexOutOfBounds, fmt::format("Index {} out of bounds for length {}", index, length));
}

Thrown throw_negative_array_size(Thread& self, int32_t length) {
  return throw_plain(self, kNegativeArraySize, std::to_string(length));
}

Thrown throw_class_cast(Thread& self, const Class* actual, const Class* wanted) {
  if (tuning().mimics_art) {
    const auto pretty = [](const Class* it) {
      return dex::pretty_descriptor(dex::descriptor_of_name(it->name->view()));
    };
    return throw_plain(self, kClassCast, fmt::format("{} cannot be cast to {}", pretty(actual), pretty(wanted)));
  }
  return throw_plain(self, kClassCast,
                     fmt::format("class {} cannot be cast to class {} ({})", actual->external_name(),
                                 wanted->external_name(), describe_places(actual, wanted)));
}

Thrown throw_array_store(Thread& self, const Class* value) {
  return throw_plain(self, kArrayStore, value->external_name());
}

Thrown throw_illegal_monitor_state(Thread& self) {
  return throw_plain(self, kIllegalMonitorState, "current thread is not owner");
}

Thrown throw_stack_overflow(Thread& self) {
  const StackReserveScope reserve(self);
  return throw_plain(self, kStackOverflow, {});
}

Thrown throw_out_of_memory(Thread& self, std::string_view message) {
  require_exceptions("java.lang.OutOfMemoryError", message);
  note_out_of_memory(self, message);
  if (tuning().exits_on_out_of_memory) {
    // HotSpot's words, stream and status, which supervisors look for.
    fmt::print("Terminating due to java.lang.OutOfMemoryError: {}\n", message);
    self.enter_native();
    exit_process(3);
  }
  if (is_making_out_of_memory) return self.raise(*shared_out_of_memory);
  is_making_out_of_memory = true;
  const Thrown thrown = throw_plain(self, kOutOfMemory, message);
  is_making_out_of_memory = false;
  return thrown;
}

Result<> prepare_exceptions(Thread& self) {
  // Initializing a class takes stack and heap, which these two errors cannot count on.
  HEXART_TRY(kStackOverflow.get(self));
  Object* error = HEXART_TRY(allocate_with_message(self, kOutOfMemory, "Java heap space"));
  shared_out_of_memory = process_roots().add(error);
  return {};
}

std::string take_exception_text(Thread& self) {
  // Causes may form a cycle.
  constexpr int kMaxCauses = 8;
  std::string text;
  Object* throwable = self.take_exception();
  for (int count = 0; throwable != nullptr && count <= kMaxCauses; ++count) {
    if (count > 0) text += "\nCaused by: ";
    text += throwable->klass->external_name();
    if (Object* message = kMessage.get(throwable)) text += ": " + to_mutf8(message);
    Object* cause = kCause.get(throwable);
    throwable = cause != throwable ? cause : nullptr;
  }
  return text;
}

}  // namespace hexart
