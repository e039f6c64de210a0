// JVMTI's functions on classes, their members and their modules.
#include <algorithm>
#include <set>

#include "libdexfile/class_definition.h"
#include "libdexfile/descriptor.h"
#include "runtime/classes/loader.h"
#include "runtime/classes/modules.h"
#include "runtime/jdk/reflect/members.h"
#include "runtime/jvmti/hooks.h"
#include "runtime/jvmti/locations.h"

namespace hexart::jvmti {
namespace {

constinit KnownField<Object*> kParentLoader{"java/lang/ClassLoader", "parent"};

bool has_definition(const Class* klass) { return !klass->is_array() && !klass->is_primitive(); }

void give_text(std::string_view text, char** out) {
  if (out != nullptr) *out = text.empty() ? nullptr : copy_text(text);
}

Outcome<> give_information(std::string_view text, char*& out) {
  if (text.empty()) return JVMTI_ERROR_ABSENT_INFORMATION;
  out = copy_text(text);
  return {};
}

// Lists.

void get_loaded_classes(Thread& self, jint& count, jobject*& list) {
  std::vector<jobject> classes;
  for_each_class([&](const Class* klass) {
    if (!klass->is_primitive()) classes.push_back(local(self, klass));
  });
  give_list(classes, count, list);
}

void get_loader_classes(Thread& self, Object* class_loader, jint& count, jobject*& list) {
  std::set<const Class*> visible;
  const auto add_with_arrays = [&](const Class* klass) {
    for (; klass != nullptr; klass = klass->state->array_class) visible.insert(klass);
  };
  // A built-in loader keeps no record of the classes that it has taken from its parent.
  for (const Loader* loader = loader_of(class_loader);; loader = loader_of(kParentLoader.get(*loader->object))) {
    loader->classes.for_each(add_with_arrays);
    if (!loader->is_builtin || loader == boot_loader()) break;
  }
  for (const char letter : std::string_view("ZBCSIJFD")) add_with_arrays(primitive_array_class(basic_type_of(letter)));
  std::vector<jobject> classes;
  classes.reserve(visible.size());
  for (const Class* klass : visible) classes.push_back(local(self, klass));
  give_list(classes, count, list);
}

void get_modules(Thread& self, jint& count, jobject*& list) {
  std::set<const Loader*> loaders;
  for_each_class([&](const Class* klass) { loaders.insert(klass->loader); });
  std::set<const Module*> records;
  for (const Loader* loader : loaders) {
    records.insert(loader->unnamed_module);
    loader->packages.for_each([&](const Package* package) { records.insert(package->module); });
  }
  std::vector<jobject> modules;
  for (const Module* module : records) {
    if (module != nullptr && *module->object != nullptr) modules.push_back(local(self, module->object->get()));
  }
  give_list(modules, count, list);
}

// Classes.

std::string signature_of(const Class* klass) {
  if (klass->is_primitive()) return {static_cast<char>(klass->basic_type)};
  if (klass->is_array()) return "[" + signature_of(klass->component);
  std::string signature = dex::descriptor_of_name(klass->name->view());
  if (klass->has(flag::kHiddenClass)) signature[signature.rfind('+')] = '.';
  return signature;
}

void get_signature(Thread& /*self*/, Class* klass, char** signature, char** generic) {
  give_text(signature_of(klass), signature);
  if (generic != nullptr) give_text(has_definition(klass) ? definition_of(klass).details().signature : "", generic);
}

void get_status(Thread& /*self*/, Class* klass, jint& status) {
  if (!has_definition(klass)) {
    status = klass->is_array() ? JVMTI_CLASS_STATUS_ARRAY : JVMTI_CLASS_STATUS_PRIMITIVE;
    return;
  }
  status = JVMTI_CLASS_STATUS_VERIFIED | JVMTI_CLASS_STATUS_PREPARED;
  if (klass->is_initialized()) status |= JVMTI_CLASS_STATUS_INITIALIZED;
  if (klass->state->init == InitState::failed) status |= JVMTI_CLASS_STATUS_ERROR;
}

Outcome<> get_source_file(Thread& /*self*/, Class* klass, char*& name) {
  return give_information(has_definition(klass) ? definition_of(klass).source_file() : "", name);
}

Outcome<> get_debug_extension(Thread& /*self*/, Class* klass, char*& text) {
  return give_information(has_definition(klass) ? dex::source_debug_extension_of(definition_of(klass)) : "", text);
}

Outcome<> get_version(Thread& /*self*/, Class* klass, jint& minor, jint& major) {
  if (!has_definition(klass) || klass->has(flag::kFromDex)) return JVMTI_ERROR_ABSENT_INFORMATION;
  minor = static_cast<jint>(definition_of(klass).minor_version());
  major = static_cast<jint>(definition_of(klass).version());
  return {};
}

void get_class_modifiers(Thread& /*self*/, Class* klass, jint& modifiers) { modifiers = modifiers_of(*klass); }
void is_interface(Thread& /*self*/, Class* klass, jboolean& answer) { answer = klass->is_interface(); }
void is_array(Thread& /*self*/, Class* klass, jboolean& answer) { answer = klass->is_array(); }
void is_modifiable(Thread& /*self*/, Class* /*klass*/, jboolean& answer) { answer = JNI_FALSE; }
void get_loader(Thread& self, Class* klass, jobject& loader) { loader = local(self, klass->loader->object->get()); }

void get_interfaces(Thread& self, Class* klass, jint& count, jobject*& list) {
  std::vector<jobject> interfaces;
  if (has_definition(klass)) {
    for (const Class* interface : klass->interfaces) interfaces.push_back(local(self, interface));
  }
  give_list(interfaces, count, list);
}

template <typename T, Slice<T> Class::*Members>
void get_members(Thread& /*self*/, Class* klass, jint& count, T**& list) {
  std::vector<T*> members;
  for (T& member : klass->*Members) {
    if (!member.has(flag::kInjected)) members.push_back(&member);
  }
  give_list(members, count, list);
}

// Members.

void get_field_name(Thread& /*self*/, Class* /*klass*/, Field* field, char** name, char** descriptor, char** generic) {
  give_text(field->name->view(), name);
  give_text(field->descriptor->view(), descriptor);
  const auto index = static_cast<uint32_t>(field - field->holder->fields.begin());
  if (generic != nullptr) give_text(definition_of(field->holder).field_details(index).signature, generic);
}

void get_method_name(Method* method, char** name, char** descriptor, char** generic) {
  give_text(method->name->view(), name);
  give_text(method->descriptor->view(), descriptor);
  if (generic != nullptr) give_text(definition_of(method->holder).method_details(method->index()).signature, generic);
}

void get_method_holder(Thread& self, Method* method, jobject& holder) { holder = local(self, method->holder.get()); }
void get_method_modifiers(Method* method, jint& modifiers) { modifiers = modifiers_of(*method); }
void is_method_synthetic(Method* method, jboolean& answer) { answer = method->has(dex::kAccSynthetic); }
void is_method_native(Method* method, jboolean& answer) { answer = method->has(flag::kNative); }
void is_method_obsolete(Method* /*method*/, jboolean& answer) { answer = JNI_FALSE; }

void get_field_holder(Thread& self, jclass /*klass*/, Field* field, jobject& holder) {
  holder = local(self, field->holder.get());
}
void get_field_modifiers(jclass /*klass*/, Field* field, jint& modifiers) { modifiers = modifiers_of(*field); }
void is_field_synthetic(jclass /*klass*/, Field* field, jboolean& answer) { answer = field->has(dex::kAccSynthetic); }

// Code.

Outcome<> get_argument_size(Method* method, jint& size) {
  if (method->has(flag::kNative)) return JVMTI_ERROR_NATIVE_METHOD;
  size = method->argument_words;
  return {};
}

Outcome<> get_slot_count(Method* method, jint& count) {
  count = method->has(flag::kAbstract) ? 0 : slot_count(HEXART_TRY(code_of(method)));
  return {};
}

Outcome<> get_location_range(Method* method, jlocation& first, jlocation& last) {
  first = method->has(flag::kAbstract) ? -1 : 0;
  last = method->has(flag::kAbstract) ? jlocation{-1} : jlocation{HEXART_TRY(code_of(method)).size()} - 1;
  return {};
}

Outcome<> get_lines(Method* method, jint& count, jvmtiLineNumberEntry*& list) {
  const dex::Code code = HEXART_TRY(code_of(method));
  const std::vector<dex::LineEntry> entries = debug_info_of(method).lines;
  std::vector<jvmtiLineNumberEntry> lines;
  auto next = entries.begin();
  for (const dex::Instruction& instruction : code.instructions()) {
    if (!has_point(instruction.opcode) || next == entries.end() || next->pc > instruction.pc) continue;
    // Of several that lead to one location, the last holds.
    while (next != entries.end() && next->pc <= instruction.pc) ++next;
    const auto line = static_cast<jint>(next[-1].line);
    if (lines.empty() || lines.back().line_number != line) lines.push_back({instruction.pc, line});
  }
  if (lines.empty()) return JVMTI_ERROR_ABSENT_INFORMATION;
  give_list(lines, count, list);
  return {};
}

Outcome<> get_variables(Method* method, jint& count, jvmtiLocalVariableEntry*& list) {
  const dex::Code code = HEXART_TRY(code_of(method));
  std::vector<jvmtiLocalVariableEntry> variables;
  for (const dex::LocalVariable& local : debug_info_of(method).locals) {
    if (local.start >= local.end || local.reg >= code.register_count) continue;
    variables.push_back({local.start, static_cast<jint>(local.end - local.start), copy_text(local.name),
                         copy_text(local.descriptor), local.signature.empty() ? nullptr : copy_text(local.signature),
                         slot_of_variable(code, local)});
  }
  // A static method with no parameters may simply have no variables.
  if (variables.empty() && method->argument_words != 0) return JVMTI_ERROR_ABSENT_INFORMATION;
  give_list(variables, count, list);
  return {};
}

}  // namespace

Outcome<dex::Code> code_of(const Method* method) {
  if (method->has(flag::kNative)) return JVMTI_ERROR_NATIVE_METHOD;
  const Checked<dex::Code> code = definition_of(method->holder).code(method->index());
  if (!code.ok()) return JVMTI_ERROR_ABSENT_INFORMATION;
  return code.value();
}

dex::DebugInfo debug_info_of(const Method* method) {
  return dex::debug_info_of(definition_of(method->holder), method->index());
}

uint32_t location_from(const dex::Code& code, uint32_t pc) {
  while (!has_point(code.at(pc).opcode)) pc = code.at(pc).next_pc();
  return pc;
}

void add_class_functions(Table& table) {
  provide<get_loaded_classes>(table.GetLoadedClasses);
  provide<get_loader_classes>(table.GetClassLoaderClasses);
  provide<get_modules>(table.GetAllModules);

  provide<get_signature>(table.GetClassSignature);
  provide<get_status>(table.GetClassStatus);
  provide<get_source_file>(table.GetSourceFileName);
  provide<get_debug_extension>(table.GetSourceDebugExtension);
  provide<get_version>(table.GetClassVersionNumbers);
  provide<get_class_modifiers>(table.GetClassModifiers);
  provide<is_interface>(table.IsInterface);
  provide<is_array>(table.IsArrayClass);
  provide<is_modifiable>(table.IsModifiableClass);
  provide<get_loader>(table.GetClassLoader);
  provide<get_interfaces>(table.GetImplementedInterfaces);
  provide<get_members<Field, &Class::fields>>(table.GetClassFields);
  provide<get_members<Method, &Class::methods>>(table.GetClassMethods);

  provide<get_field_name>(table.GetFieldName);
  provide<get_field_holder>(table.GetFieldDeclaringClass);
  provide<get_field_modifiers>(table.GetFieldModifiers);
  provide<is_field_synthetic>(table.IsFieldSynthetic);
  provide<get_method_name>(table.GetMethodName);
  provide<get_method_holder>(table.GetMethodDeclaringClass);
  provide<get_method_modifiers>(table.GetMethodModifiers);
  provide<is_method_synthetic>(table.IsMethodSynthetic);
  provide<is_method_native>(table.IsMethodNative);
  provide<is_method_obsolete>(table.IsMethodObsolete);

  provide<get_argument_size>(table.GetArgumentsSize);
  provide<get_slot_count>(table.GetMaxLocals);
  provide<get_location_range>(table.GetMethodLocation);
  provide<get_lines>(table.GetLineNumberTable);
  provide<get_variables>(table.GetLocalVariableTable);
}

}  // namespace hexart::jvmti
