#include "runtime/jdk/stack_trace.h"

#include <fmt/core.h>

#include <algorithm>

#include "libdexfile/class_definition.h"
#include "libdexfile/classfile/null_pointer_message.h"
#include "runtime/activity.h"
#include "runtime/android/null_pointers.h"
#include "runtime/classes/loader.h"
#include "runtime/classes/modules.h"
#include "runtime/heap/heap.h"
#include "runtime/jdk/strings.h"
#include "runtime/jdk/throw.h"
#include "runtime/natives/builtin.h"
#include "runtime/tuning.h"

namespace hexart {
namespace {

constexpr uint32_t kMaxDepth = 1024;

// Throwable.backtrace is an int[] of these, or an Object[] of that and the mirrors which keep their classes loaded.
// Names and lines are looked up only if the trace is ever asked for.
struct BacktraceEntry {
  uint32_t method;
  uint32_t pc : 31;
  uint32_t called_hidden : 1;  // A younger frame, next to this one, was left out.

  JavaFrame frame() const { return {at_address<Method>(method), pc}; }
};

constinit KnownField<Array*> kBacktrace{"java/lang/Throwable", "backtrace"};
constinit KnownField<int32_t> kDepth{"java/lang/Throwable", "depth"};
constinit KnownField<Object*> kLoaderName{"java/lang/ClassLoader", "name"};
constinit KnownField<Object*> kClassName{"java/lang/Class", "name"};
constinit KnownClass kMethodAccessor{"jdk/internal/reflect/MethodAccessorImpl"};
constinit KnownClass kReflectedMethod{"java/lang/reflect/Method"};

constexpr const char* kElement = "java/lang/StackTraceElement";
constinit KnownClass kElementClass{kElement};
constinit KnownField<Object*> kElementMirror{kElement, "declaringClassObject"};
constinit KnownField<Object*> kElementLoader{kElement, "classLoaderName"};
constinit KnownField<Object*> kElementModule{kElement, "moduleName"};
constinit KnownField<Object*> kElementModuleVersion{kElement, "moduleVersion"};
constinit KnownField<Object*> kElementClassName{kElement, "declaringClass"};
constinit KnownField<Object*> kElementMethod{kElement, "methodName"};
constinit KnownField<Object*> kElementFile{kElement, "fileName"};
constinit KnownField<int32_t> kElementLine{kElement, "lineNumber"};

// Leaves the field null if the text is empty.
Result<> set_text(Thread& self, Local<> element, const KnownField<Object*>& field, std::string_view text) {
  if (text.empty()) return {};
  Object* string = HEXART_TRY(intern_string(self, text));
  field.set(element, string);
  return {};
}

std::string_view text_of(const Symbol* symbol) { return symbol != nullptr ? symbol->view() : std::string_view(); }

bool is_making(const Class* throwable, const Method* method) {
  return throwable->is_subtype_of(method->holder) &&
         (method->has(flag::kConstructor) || method->name->view() == "fillInStackTrace");
}

BacktraceEntry entry_of(Object* throwable, int32_t index) {
  Array* entries = kBacktrace.get(throwable);
  if (entries->klass->kind == ClassKind::reference_array) entries = static_cast<Array*>(entries->element(0));
  return reinterpret_cast<BacktraceEntry*>(entries->data<int32_t>())[index];
}

// The entries are those of the calling thread's frames. `unloadable` has a class for each of their spaces.
Result<Array*> make_backtrace(Thread& self, std::span<const BacktraceEntry> entries,
                              std::span<const Class* const> unloadable) {
  const auto length = static_cast<int32_t>(entries.size_bytes() / sizeof(int32_t));
  Array* words = HEXART_TRY(allocate_array(self, primitive_array_class(BasicType::int32), length));
  std::memcpy(words->data<int32_t>(), entries.data(), entries.size_bytes());
  if (unloadable.empty()) return words;
  const Handle<Array> held{self, words};
  Array* all = HEXART_TRY(kObjectClass.allocate_array(self, static_cast<int32_t>(1 + unloadable.size())));
  all->set_element(0, held);
  for (int32_t i = 1; i < all->length; ++i) all->set_element(i, unloadable[i - 1]->mirror());
  return all;
}

// The JDK asks when the program first wants the message, so throwing costs nothing for it.
Result<Object*> explain_null_pointer(Thread& self, Object* throwable) {
  if (!tuning().describes_null_pointers || kDepth.get(throwable) == 0) return nullptr;
  const BacktraceEntry entry = entry_of(throwable, 0);
  if (entry.called_hidden) return nullptr;
  const Method* method = entry.frame().method;
  std::string message;
  if (method->holder->has(flag::kFromDex)) {
    message = describe_null_pointer_in_dex(entry.frame());
  } else if (const std::optional<uint32_t> offset = bytecode_offset(entry.frame())) {
    message = dex::describe_null_pointer(dex::jvm_method_of(definition_of(method->holder), method->index()), *offset);
  }
  if (message.empty()) return nullptr;
  return new_string(self, message);
}

Object* fill_in_stack_trace(Thread& self, Object* throwable, int32_t /*unused*/) {
  return capture_backtrace(self, throwable);
}

Result<> init_stack_trace_elements(Thread& self, Local<Array> elements, Local<> throwable) {
  if (elements == nullptr || throwable == nullptr) return throw_null_pointer(self);
  if (elements->length != kDepth.get(throwable)) return throw_new(self, "java/lang/IndexOutOfBoundsException");
  for (int32_t i = 0; i < elements->length; ++i) {
    // The caller holds the Throwable's lock, so its backtrace stays as long as its depth says.
    HEXART_TRY(fill_stack_trace_element(self, elements->element(i), entry_of(throwable, i).frame()));
  }
  return {};
}

constexpr Builtin kThrowableBuiltins[] = {{"fillInStackTrace", "", builtin<fill_in_stack_trace>}};
constexpr Builtin kElementBuiltins[] = {{"initStackTraceElements", "", builtin<init_stack_trace_elements>}};
constexpr Builtin kNullPointerBuiltins[] = {{"getExtendedNPEMessage", "", builtin<explain_null_pointer>}};
const BuiltinTable kThrowableTable{"java/lang/Throwable", kThrowableBuiltins};
const BuiltinTable kElementTable{kElement, kElementBuiltins};
const BuiltinTable kNullPointerTable{"java/lang/NullPointerException", kNullPointerBuiltins};

}  // namespace

bool is_hidden_frame(const Method* method) {
  return method->has(flag::kHiddenFrame) || method->holder->has(flag::kHiddenClass);
}

bool is_forwarding_frame(const Method* method) {
  if (method->has(flag::kLambdaForm)) return true;
  if (method->holder == kReflectedMethod.peek()) return method->name->view() == "invoke";
  const Class* accessor = kMethodAccessor.peek();
  return accessor != nullptr && method->holder->is_subtype_of(accessor);
}

int32_t line_number(const JavaFrame& frame) {
  if (frame.method->has(flag::kNative)) return -2;
  const Checked<dex::Code> code = definition_of(frame.method->holder).code(frame.method->index());
  return code.ok() ? static_cast<int32_t>(code.value().line_at(frame.pc).value_or(-1)) : -1;
}

std::optional<uint32_t> bytecode_offset(const JavaFrame& frame) {
  const dex::ClassDefinition& definition = definition_of(frame.method->holder);
  if (frame.method->has(flag::kNative) || definition.format() != dex::ClassFormat::class_file) return std::nullopt;
  return dex::bytecode_offset_of(dex::jvm_method_of(definition, frame.method->index()), frame.pc);
}

std::string describe_as_trace_element(const JavaFrame& frame) {
  const Class* holder = frame.method->holder;
  const Module& module = *holder->package->module;
  std::string place(text_of(module.name));
  if (module.version != nullptr && module.version->length != 0) place.append("@").append(module.version->view());
  if (module.is_named()) place += '/';
  const std::string_view file = definition_of(holder).source_file();
  place += frame.method->has(flag::kNative) ? "Native Method" : file.empty() ? "Unknown Source" : file;
  if (const int32_t line = line_number(frame); line >= 0 && !file.empty()) place += ':' + std::to_string(line);
  return fmt::format("{}.{}({})", holder->external_name(), frame.method->name->view(), place);
}

Result<> fill_stack_trace_element(Thread& self, Object* element, const JavaFrame& frame) {
  const Class* holder = frame.method->holder;
  kElementMirror.set(element, holder->mirror());
  kElementLine.set(element, line_number(frame));
  kElementClassName.set(element, kClassName.get(holder->mirror()));
  if (Object* loader = *holder->loader->object) kElementLoader.set(element, kLoaderName.get(loader));

  const Handle<> held{self, element};
  if (kElementClassName.get(held) == nullptr) {
    HEXART_TRY(set_text(self, held.local(), kElementClassName, holder->external_name()));
    kClassName.set(holder->mirror(), kElementClassName.get(held));
  }
  HEXART_TRY(set_text(self, held.local(), kElementMethod, frame.method->name->view()));
  HEXART_TRY(set_text(self, held.local(), kElementFile, definition_of(holder).source_file()));
  HEXART_TRY(set_text(self, held.local(), kElementModule, text_of(holder->package->module->name)));
  return set_text(self, held.local(), kElementModuleVersion, text_of(holder->package->module->version));
}

Result<Array*> new_stack_trace(Thread& self, std::span<const JavaFrame> frames) {
  const Handle<Array> trace{self, HEXART_TRY(kElementClass.allocate_array(self, static_cast<int32_t>(frames.size())))};
  int32_t index = 0;
  for (const JavaFrame& frame : frames) {
    Object* element = HEXART_TRY(kElementClass.allocate(self));
    trace->set_element(index++, element);
    HEXART_TRY(fill_stack_trace_element(self, element, frame));
  }
  return trace.get();
}

Object* capture_backtrace(Thread& self, Object* throwable) {
  const ActivityScope activity(Activity::stack_traces);
  BacktraceEntry entries[kMaxDepth];
  int32_t depth = 0;
  std::vector<const Class*> unloadable;
  bool making = true;
  bool called_hidden = false;
  walk_stack(self, [&](const JavaFrame& frame) {
    making = making && is_making(throwable->klass, frame.method);
    if (making) return true;
    const bool is_hidden = is_hidden_frame(frame.method);
    if (!is_hidden) entries[depth++] = {low_address(frame.method), frame.pc, called_hidden};
    const Class* holder = frame.method->holder;
    if (holder->has(flag::kUnloadable) && !is_hidden &&
        std::ranges::none_of(unloadable, [&](const Class* it) { return it->space == holder->space; })) {
      unloadable.push_back(holder);
    }
    called_hidden = is_hidden;
    return depth < static_cast<int32_t>(kMaxDepth);
  });

  const Handle<> held{self, throwable};
  const Result<Array*> backtrace = make_backtrace(self, {entries, entries + depth}, unloadable);
  if (!backtrace.ok()) self.take_exception();
  kBacktrace.set(held, backtrace.ok() ? backtrace.value() : nullptr);
  kDepth.set(held, backtrace.ok() ? depth : 0);
  return held;
}

}  // namespace hexart
