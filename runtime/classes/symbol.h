// Interned names and descriptors, so that equal text is an equal pointer.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace hexart {

// Modified UTF-8 text follows the record, and ends in a zero byte.
struct Symbol {
  uint32_t hash;
  uint32_t length;

  const char* c_str() const { return reinterpret_cast<const char*>(this + 1); }
  std::string_view view() const { return {c_str(), length}; }
};

// The symbol lasts as long as the process.
const Symbol* intern_symbol(std::string_view text);
// Null if nothing has that name. The symbol may go at the next safepoint, unless the thread has a `SymbolLoan`.
const Symbol* find_symbol(std::string_view text);

// Gives the image that is being built its table of all symbols. None may be interned afterwards.
void store_symbol_table();

// Keeps symbols for as long as it lives. One that nothing else has asked for then goes. Thread-safe.
class SymbolReferences {
 public:
  SymbolReferences() = default;
  SymbolReferences(const SymbolReferences&) = delete;
  SymbolReferences& operator=(const SymbolReferences&) = delete;
  ~SymbolReferences();

  const Symbol* intern(std::string_view text);

 private:
  friend const Symbol* find_symbol(std::string_view text);

  std::vector<const Symbol*> counted_;
};

// For a thread that works in native state: keeps whatever `find_symbol` gives it meanwhile.
class SymbolLoan : SymbolReferences {
 public:
  SymbolLoan();
  SymbolLoan(const SymbolLoan&) = delete;
  SymbolLoan& operator=(const SymbolLoan&) = delete;
  ~SymbolLoan();
};

}  // namespace hexart
