// Interned names and descriptors, so that equal text is an equal pointer.
#pragma once

#include <cstdint>
#include <string_view>

namespace hexart {

// Modified UTF-8 text follows the record, and ends in a zero byte.
struct Symbol {
  uint32_t hash;
  uint32_t length;

  const char* c_str() const { return reinterpret_cast<const char*>(this + 1); }
  std::string_view view() const { return {c_str(), length}; }
};

const Symbol* intern_symbol(std::string_view text);
// Null if nothing has that name.
const Symbol* find_symbol(std::string_view text);

// Gives the image that is being built its table of all symbols. None may be interned afterwards.
void store_symbol_table();

}  // namespace hexart
