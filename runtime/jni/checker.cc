#include "runtime/jni/checker.h"

#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <mutex>
#include <unordered_map>
#include <unordered_set>

#include "libdexfile/descriptor.h"
#include "libdexfile/mutf8.h"
#include "runtime/classes/loader.h"
#include "runtime/classes/unloading.h"
#include "runtime/execution/frame.h"
#include "runtime/jdk/mirrors.h"
#include "runtime/jdk/stack_trace.h"

namespace hexart {
namespace {

constexpr size_t kRestingGlobals = 4096;
constexpr size_t kReportedFrames = 32;

struct Loan {
  Buffer kind;
  Root* owner;
};

// What has been given to native code on any thread. `mutex` is never held across a safepoint.
struct Ledger {
  std::mutex mutex;
  std::unordered_set<jobject> globals;
  std::deque<jobject> resting_globals;
  std::unordered_multimap<const void*, Loan> buffers;
  std::unordered_set<const void*> fields;
  std::unordered_set<const void*> methods;
};

Ledger& ledger() {
  static Ledger& instance = []() -> Ledger& {
    add_unloading_listener([] {
      ledger().fields.clear();
      ledger().methods.clear();
    });
    return *new Ledger;
  }();
  return instance;
}

thread_local uint32_t critical_depth = 0;

bool is_critical(Buffer kind) { return kind == Buffer::critical_elements || kind == Buffer::critical_chars; }

void print_cause(const char* severity, const char* function, const Method* native, std::string_view cause) {
  fmt::print(stderr, "hexart: JNI {} in {}{}: {}\n", severity, function,
             native != nullptr ? (*function != '\0' ? ", called by " : "") + describe(native) : "", cause);
}

Thread& attached_thread(const char* function) {
  if (Thread* self = Thread::current()) return *self;
  print_cause("error", function, nullptr, "the thread is not attached to the VM");
  std::abort();
}

// Any pointer may be given, so nothing is read through it until a class is found to have such a member.
template <typename T>
T* find_member(const void* id, Slice<T> Class::*members, std::unordered_set<const void*>& known) {
  const std::lock_guard lock(ledger().mutex);
  if (!known.contains(id)) {
    const auto address = reinterpret_cast<uintptr_t>(id);
    for_each_class([&](const Class* klass) {
      const uintptr_t offset = address - (klass->*members).data.address();
      if (offset / sizeof(T) < (klass->*members).size && offset % sizeof(T) == 0) known.insert(id);
    });
  }
  return known.contains(id) ? static_cast<T*>(const_cast<void*>(id)) : nullptr;
}

std::string name_of(const Field& field) { return field.holder->external_name() + '.' + field.name->c_str(); }
std::string name_of(const Object* object) {
  return dex::pretty_descriptor(dex::descriptor_of_name(object->klass->name->view()));
}

std::string name_of(BasicType type) {
  return type == BasicType::reference ? "an object" : dex::pretty_descriptor(std::string(1, static_cast<char>(type)));
}

const char* name_of(jobjectRefType type) {
  return type == JNILocalRefType ? "local" : type == JNIGlobalRefType ? "global" : "weak global";
}

}  // namespace

JniChecker::JniChecker(JNIEnv* env, const char* function, uint32_t licence)
    : function_(function), self_(attached_thread(function)), managed_(self_) {
  require(env == self_.jni, "the JNIEnv is another thread's");
  require(critical_depth == 0 || (licence & kMayBeCritical) != 0, "the thread is in a critical region");
  if (self_.has_exception() && (licence & kMayHaveException) == 0) {
    fail(fmt::format("a {} is pending", name_of(self_.exception)));
  }
}

void JniChecker::report(const char* severity, std::string_view cause) const {
  std::vector<JavaFrame> frames;
  walk_stack(self_, [&](const JavaFrame& frame) {
    if (!is_hidden_frame(frame.method)) frames.push_back(frame);
    return frames.size() < kReportedFrames;
  });
  const bool is_in_native_method = !frames.empty() && frames[0].method->has(flag::kNative);
  print_cause(severity, function_, is_in_native_method ? frames[0].method : nullptr, cause);
  for (const JavaFrame& frame : frames) fmt::print(stderr, "\tat {}\n", describe_as_trace_element(frame));
}

void JniChecker::fail(std::string_view cause) const {
  report("error", cause);
  std::abort();
}

// References.

Object* JniChecker::object(jobject reference, std::string_view what, bool may_be_null) const {
  if (reference != nullptr && type_of(reference) == JNILocalRefType) {
    if (!env().locals.owns(reference)) fail(fmt::format("{} is no reference, or is local to another thread", what));
    if (object_of(reference) == nullptr) {
      fail(fmt::format("{} is a local reference that was deleted, or whose frame has ended", what));
    }
  } else if (reference != nullptr) {
    const std::lock_guard lock(ledger().mutex);
    if (!ledger().globals.contains(reference)) {
      const bool rests = std::ranges::count(ledger().resting_globals, reference) != 0;
      fail(rests ? fmt::format("{} is a {} reference that was deleted", what, name_of(type_of(reference)))
                 : fmt::format("{} is no reference", what));
    }
  }
  Object* object = object_of(reference);
  if (object == nullptr && !may_be_null) {
    fail(fmt::format("{} is {}", what, reference == nullptr ? "null" : "a weak reference whose object is gone"));
  }
  return object;
}

Class* JniChecker::klass(jobject reference, std::string_view what) const {
  instance(reference, what, "Ljava/lang/Class;");
  return class_of_mirror(object_of(reference));
}

void JniChecker::instance(jobject reference, std::string_view what, std::string_view descriptor) const {
  const Object* given = object(reference, what);
  const Class* actual = given->klass;
  const bool is_any = descriptor == "[";
  const bool is_primitive = descriptor == "[?";
  if (is_any         ? actual->is_array()
      : is_primitive ? actual->kind == ClassKind::primitive_array
                     : suits_declaration(given, kObjectClass.peek(), descriptor)) {
    return;
  }
  fail(fmt::format("{} is of type {}, not {}", what, name_of(given),
                   is_any         ? "an array"
                   : is_primitive ? "an array of primitives"
                                  : dex::pretty_descriptor(descriptor)));
}

void JniChecker::reference_type(jobject reference, jobjectRefType type) const {
  if (reference == nullptr || type_of(reference) == type) return;
  fail(fmt::format("the reference is {}, not {}", name_of(type_of(reference)), name_of(type)));
}

void JniChecker::note_global(jobject reference) {
  const std::lock_guard lock(ledger().mutex);
  if (reference != nullptr) ledger().globals.insert(reference);
}

jobject JniChecker::retire_global(jobject reference) {
  if (reference == nullptr) return nullptr;
  *slot_of(reference) = nullptr;
  const std::lock_guard lock(ledger().mutex);
  ledger().globals.erase(reference);
  std::deque<jobject>& resting = ledger().resting_globals;
  resting.push_back(reference);
  if (resting.size() <= kRestingGlobals) return nullptr;
  jobject oldest = resting.front();
  resting.pop_front();
  return oldest;
}

void JniChecker::count_local_references() const {
  if (const uint32_t count = env().locals.take_overflow(); count != 0) {
    report("warning", fmt::format("{} local references are live; delete those that are done with, or call "
                                  "EnsureLocalCapacity",
                                  count));
  }
}

// Plain data.

void JniChecker::pointer(const void* pointer, std::string_view what) const {
  if (pointer == nullptr) fail(fmt::format("{} is null", what));
}

void JniChecker::text(const char* text, std::string_view what) const {
  pointer(text, what);
  if (dex::is_valid_mutf8(text)) return;
  constexpr size_t kShownBytes = 80;
  std::string shown;
  for (const char byte : std::string_view(text).substr(0, kShownBytes)) {
    shown += byte >= ' ' && byte <= '~' ? std::string(1, byte) : fmt::format("\\x{:02x}", static_cast<uint8_t>(byte));
  }
  fail(fmt::format("{} is not modified UTF-8: \"{}\"", what, shown));
}

void JniChecker::class_name(const char* name) const {
  if (name == nullptr || dex::is_valid_field_descriptor(name) || dex::is_valid_class_name(name)) return;
  fail(fmt::format("\"{}\" is not a class name such as java/lang/String or [I", name));
}

void JniChecker::release_mode(jint mode) const {
  if (mode != 0 && mode != JNI_COMMIT && mode != JNI_ABORT)
    fail(fmt::format("the mode {} is not 0, JNI_COMMIT or JNI_ABORT", mode));
}

// Members.

Field* JniChecker::field(jfieldID id) const {
  pointer(id, "the field ID");
  Field* field = find_member(id, &Class::fields, ledger().fields);
  require(field != nullptr, "the field ID is not that of a loaded class");
  return field;
}

Method* JniChecker::method(jmethodID id) const {
  pointer(id, "the method ID");
  Method* method = find_member(id, &Class::methods, ledger().methods);
  require(method != nullptr, "the method ID is not that of a loaded class");
  return method;
}

void JniChecker::check_membership(const Class* klass, const Member& member, const std::string& name) const {
  if (!klass->is_subtype_of(member.holder)) fail(fmt::format("{} has no member {}", klass->external_name(), name));
}

const Field& JniChecker::field_access(jobject subject, jfieldID id, bool is_static, BasicType type) const {
  const Field& accessed = *field(id);
  const std::string name = name_of(accessed);
  if (accessed.is_static() != is_static) fail(fmt::format("{} is {}static", name, is_static ? "not " : ""));
  check_membership(is_static ? klass(subject) : object(subject, "the object")->klass.get(), accessed, name);
  if (accessed.type != type) fail(fmt::format("{} holds {}, not {}", name, name_of(accessed.type), name_of(type)));
  return accessed;
}

void JniChecker::value(jobject reference, const Member& member, std::string_view descriptor,
                       std::string_view what) const {
  const Object* given = object(reference, what, true);
  if (suits_declaration(given, member.holder, descriptor)) return;
  fail(fmt::format("{} is of type {}, not {}", what, name_of(given), dex::pretty_descriptor(descriptor)));
}

void JniChecker::call(CallKind kind, jobject subject, jclass named, jmethodID id, BasicType result,
                      JniArguments arguments) const {
  const Method& callee = *method(id);
  const std::string name = describe(&callee);
  const bool is_static = kind == CallKind::static_call;
  if (callee.is_static() != is_static) fail(fmt::format("{} is {}static", name, is_static ? "not " : ""));
  const bool has_receiver = !is_static && kind != CallKind::construction;
  check_membership(has_receiver ? object(subject, "the object")->klass.get() : klass(subject), callee, name);
  if (kind == CallKind::nonvirtual_call) check_membership(klass(named), callee, name);
  if (kind == CallKind::construction) {
    if (!callee.has(flag::kConstructor)) fail(fmt::format("{} is no constructor", name));
  } else if (result != BasicType::none && result != callee.result_type()) {
    // Dropping a result does no harm, and the JDK does so.
    fail(fmt::format("{} returns {}, not {}", name, name_of(callee.result_type()), name_of(result)));
  }
  uint32_t number = 0;
  for (const std::string_view parameter : dex::Parameters(callee.descriptor->view())) {
    ++number;
    if (dex::is_reference_type(parameter[0])) {
      value(arguments.next_reference(), callee, parameter, fmt::format("argument {} of {}", number, name));
    } else {
      arguments.next(basic_type_of(parameter[0]));
    }
  }
}

// Buffers.

void JniChecker::note_buffer(Buffer kind, jobject owner, const void* buffer) const {
  if (buffer == nullptr) return;
  if (is_critical(kind)) ++critical_depth;
  const std::lock_guard lock(ledger().mutex);
  ledger().buffers.emplace(buffer, Loan{kind, process_roots().add(object_of(owner))});
}

void JniChecker::release_buffer(Buffer kind, jobject owner, const void* buffer, bool keeps_it) const {
  const std::lock_guard lock(ledger().mutex);
  const auto found = ledger().buffers.find(buffer);
  require(found != ledger().buffers.end(), "the pointer was never given out, or has been released already");
  require(found->second.kind == kind, "the pointer came from a function that has another release");
  require(*found->second.owner == object_of(owner), "the pointer belongs to another object");
  if (keeps_it) return;
  if (is_critical(kind)) require(critical_depth-- != 0, "the critical region is another thread's");
  process_roots().remove(found->second.owner);
  ledger().buffers.erase(found);
}

void check_native_result(JNIEnv* env, const Method* method, jobject result) {
  const JniChecker check(env, "", kMayHaveException | kMayBeCritical);
  check.require(critical_depth == 0, "it returns inside a critical region");
  if (method->result_type() != BasicType::reference || thread_of(env).has_exception()) return;
  check.value(result, *method, dex::return_type(method->descriptor->view()), "its result");
}

}  // namespace hexart
