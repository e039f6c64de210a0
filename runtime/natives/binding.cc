#include "runtime/natives/binding.h"

#include <fmt/core.h>

#include <algorithm>

#include "libdexfile/base/check.h"
#include "libdexfile/descriptor.h"
#include "libdexfile/mutf8.h"
#include "runtime/classes/loader.h"
#include "runtime/jdk/libraries.h"
#include "runtime/jdk/throw.h"

namespace hexart {
namespace {

std::string mangle(std::string_view text) {
  std::string name;
  for (const char16_t unit : dex::to_utf16(text)) {
    if ((unit >= 'a' && unit <= 'z') || (unit >= 'A' && unit <= 'Z') || (unit >= '0' && unit <= '9')) {
      name += static_cast<char>(unit);
      continue;
    }
    switch (unit) {
      case '/': name += '_'; break;
      case '_': name += "_1"; break;
      case ';': name += "_2"; break;
      case '[': name += "_3"; break;
      default: name += fmt::format("_0{:04x}", static_cast<uint32_t>(unit));
    }
  }
  return name;
}

// Java's compiler makes no such name. Its digit would follow an underscore, and read as one of the escapes.
bool has_no_mangling(std::string_view text) {
  for (size_t i = 0; i < text.size(); ++i) {
    if (text[i] >= '0' && text[i] <= '3' && (i == 0 || text[i - 1] == '/')) return true;
  }
  return false;
}

Result<void*> find_by_name(Thread& self, const Method* method) {
  if (has_no_mangling(method->holder->name->view()) || has_no_mangling(method->name->view())) return nullptr;
  const std::string short_name = "Java_" + mangle(method->holder->name->view()) + "_" + mangle(method->name->view());
  if (void* function = HEXART_TRY(find_library_entry(self, method->holder->loader, short_name))) return function;
  const std::string_view descriptor = method->descriptor->view();
  const std::string_view parameters = descriptor.substr(1, descriptor.size() - dex::return_type(descriptor).size() - 2);
  if (has_no_mangling(parameters)) return nullptr;
  return find_library_entry(self, method->holder->loader, short_name + "__" + mangle(parameters));
}

ffi_type* ffi_type_of(BasicType type) {
  switch (type) {
    case BasicType::boolean: return &ffi_type_uint8;
    case BasicType::byte: return &ffi_type_sint8;
    case BasicType::char16: return &ffi_type_uint16;
    case BasicType::short16: return &ffi_type_sint16;
    case BasicType::int32: return &ffi_type_sint32;
    case BasicType::long64: return &ffi_type_sint64;
    case BasicType::float32: return &ffi_type_float;
    case BasicType::double64: return &ffi_type_double;
    case BasicType::reference: return &ffi_type_pointer;
    case BasicType::none: return &ffi_type_void;
  }
  HEXART_UNREACHABLE();
}

bool is_plain(const Method* method) {
  const std::string_view letters = method->parameter_letters();
  return method->shorty->view().find_first_of("FD") == std::string_view::npos &&
         2 + letters.size() <= kMaxPlainArguments &&
         (sizeof(void*) == 8 || letters.find('J') == std::string_view::npos);
}

ffi_cif* make_interface(const Method* method, Arena& arena) {
  const std::string_view letters = method->parameter_letters();
  const Slice<ffi_type*> types = arena.make_slice<ffi_type*>(2 + letters.size());
  types[0] = types[1] = &ffi_type_pointer;
  std::transform(letters.begin(), letters.end(), types.begin() + 2,
                 [](char letter) { return ffi_type_of(basic_type_of(letter)); });
  auto* interface = arena.make<ffi_cif>();
  const ffi_status status =
      ffi_prep_cif(interface, FFI_DEFAULT_ABI, types.size, ffi_type_of(method->result_type()), types.begin());
  HEXART_CHECK(status == FFI_OK);
  return interface;
}

NativeBinding* bind_function(Method* method, void* function) {
  Arena& arena = space_of(method->holder).state;
  ffi_cif* interface = is_plain(method) ? nullptr : make_interface(method, arena);
  return method->state->native.publish(arena.make<NativeBinding>(nullptr, function, interface));
}

}  // namespace

Result<NativeBinding*> bind_native(Thread& self, Method* method) {
  if (const BuiltinFunction builtin = find_builtin(method)) {
    return method->state->native.publish(space_of(method->holder).state.make<NativeBinding>(builtin, nullptr, nullptr));
  }
  // Call sites link these to other code, so only reflection and JNI come here.
  if (method->has(flag::kPolymorphic)) {
    return throw_new(self, "java/lang/UnsupportedOperationException",
                     "cannot reflectively invoke " + method->holder->external_name());
  }
  if (void* function = HEXART_TRY(find_by_name(self, method))) return bind_function(method, function);
  const std::string signature =
      describe_as_source(method->holder->name->view(), method->name->view(), method->descriptor->view());
  return throw_new(self, "java/lang/UnsatisfiedLinkError", "'" + signature + "'");
}

void register_native(Method* method, void* function) {
  if (find_builtin(method) != nullptr) return;
  if (function == nullptr) {
    method->state->native.store_release(nullptr);
    return;
  }
  NativeBinding* binding = method->state->native.load_acquire();
  if (binding == nullptr) binding = bind_function(method, function);
  __atomic_store_n(&binding->function, function, __ATOMIC_RELAXED);
}

}  // namespace hexart
