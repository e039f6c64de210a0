#include "runtime/diagnosis/native_symbols.h"

#define UNW_LOCAL_ONLY
#include <cxxabi.h>
#include <dlfcn.h>
#include <libunwind.h>

#include <array>
#include <boost/algorithm/string/erase.hpp>
#include <cstdlib>
#include <memory>

namespace hexart {
namespace {

// libunwind's names are macros for symbols that differ by ISA.
#define HEXART_QUOTE(symbol) #symbol
#define HEXART_LOAD(library, symbol) reinterpret_cast<decltype(&(symbol))>(dlsym(library, HEXART_QUOTE(symbol)))

// libunwind also reads the symbols that a file does not export. It is loaded only now, so that a launch does not pay.
std::string mangled_name_at(uintptr_t function) {
  static void* const library = dlopen("libunwind.so.8", RTLD_NOW);
  if (library == nullptr) return {};
  const auto get_accessors = HEXART_LOAD(library, unw_get_accessors);
  const unw_addr_space_t* space = HEXART_LOAD(library, unw_local_addr_space);
  if (get_accessors == nullptr || space == nullptr) return {};
  std::array<char, 2048> name{};
  unw_word_t offset = 0;
  const int status = get_accessors(*space)->get_proc_name(*space, function, name.data(), name.size(), &offset, nullptr);
  // In a stripped file, the nearest symbol is another function's.
  return status == 0 && offset == 0 ? name.data() : "";
}

std::string without_brackets(std::string_view name) {
  std::string result;
  int depth = 0;
  for (const char letter : name) {
    if (letter == '(' || letter == '<' || letter == '[') ++depth;
    // What remains of "(anonymous namespace)::".
    const bool is_spare_colon = letter == ':' && (result.empty() || result.ends_with("::"));
    if (depth == 0 && !is_spare_colon) result += letter;
    if (depth > 0 && (letter == ')' || letter == '>' || letter == ']')) --depth;
  }
  return result.erase(result.find_last_not_of(' ') + 1);
}

// A template's name starts with the type of its result.
std::string without_types(std::string name) {
  boost::algorithm::erase_all(name, " const");
  const size_t space = name.rfind(' ', name.find("operator"));
  return name.erase(0, space + 1);
}

std::string readable(const std::string& mangled) {
  if (!mangled.starts_with("_Z")) return mangled;
  const std::unique_ptr<char, void (*)(void*)> text(abi::__cxa_demangle(mangled.c_str(), nullptr, nullptr, nullptr),
                                                    std::free);
  return text != nullptr ? without_types(without_brackets(text.get())) : mangled;
}

}  // namespace

NativeSymbol find_native_symbol(uintptr_t function) {
  Dl_info owner{};
  if (dladdr(reinterpret_cast<void*>(function), &owner) == 0) return {};
  const bool is_exported = (reinterpret_cast<uintptr_t>(owner.dli_saddr) | 1) == (function | 1);
  return {readable(is_exported ? owner.dli_sname : mangled_name_at(function)), owner.dli_fname,
          reinterpret_cast<uintptr_t>(owner.dli_fbase)};
}

}  // namespace hexart
