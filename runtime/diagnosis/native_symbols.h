// Names for the functions of the VM and of native libraries.
#pragma once

#include <cstdint>
#include <string>

namespace hexart {

struct NativeSymbol {
  std::string name;     // Without parameters or template arguments. Empty if the file has no symbol there.
  std::string library;  // Its path. Empty if the address lies in none.
  uintptr_t library_base = 0;
};

// `function` is the address of a function's first instruction. Reads the file's symbol table, so it is slow.
NativeSymbol find_native_symbol(uintptr_t function);

}  // namespace hexart
