#include "runtime/classes/symbol.h"

#include <xxhash.h>

#include <cstring>
#include <mutex>

#include "runtime/image/anchors.h"
#include "runtime/memory/regions.h"

namespace hexart {
namespace {

// Holds all that booting the JDK interns.
constexpr uint32_t kInitialSlots = 1U << 15;
// An outgrown table would stay in the image, so that starts with one that suits most programs.
constexpr uint32_t kInitialImageSlots = 1U << 18;

using Slots = Slice<Ptr<const Symbol>>;

// Readers need no lock: a table that has been outgrown stays readable.
struct SymbolTable {
  SymbolTable() {
    if (slots == nullptr) slots = make_slots(is_building_image() ? kInitialImageSlots : kInitialSlots);
  }
  Slots* make_slots(uint32_t count) { return slot_arena.make<Slots>(slot_arena.make_slice<Ptr<const Symbol>>(count)); }

  std::mutex mutex;
  Arena arena{Region::records};
  Arena slot_arena{Region::tables};
  Ptr<Slots>& slots = anchors.symbols;
  uint32_t& count = anchors.symbol_count;
};

SymbolTable& table() {
  static auto* const instance = new SymbolTable;
  return *instance;
}

uint32_t hash_of(std::string_view text) { return static_cast<uint32_t>(XXH3_64bits(text.data(), text.size())); }

// The index of the symbol, or of the empty slot where it belongs. `found` is what that slot held.
uint32_t probe(const Slots& slots, std::string_view text, uint32_t hash, const Symbol*& found) {
  for (uint32_t i = hash;; ++i) {
    i &= slots.size - 1;
    found = slots[i].load_acquire();
    if (found == nullptr || (found->hash == hash && found->view() == text)) return i;
  }
}

void grow(SymbolTable& symbols) {
  Slots* larger = symbols.make_slots(2 * symbols.slots->size);
  for (const Symbol* symbol : *symbols.slots) {
    const Symbol* found = nullptr;
    if (symbol != nullptr) (*larger)[probe(*larger, symbol->view(), symbol->hash, found)] = symbol;
  }
  symbols.slots.store_release(larger);
}

}  // namespace

const Symbol* find_symbol(std::string_view text) {
  const Symbol* found = nullptr;
  probe(*table().slots.load_acquire(), text, hash_of(text), found);
  return found;
}

const Symbol* intern_symbol(std::string_view text) {
  SymbolTable& symbols = table();
  const uint32_t hash = hash_of(text);
  const Symbol* found = nullptr;
  probe(*symbols.slots.load_acquire(), text, hash, found);
  if (found != nullptr) return found;

  const std::lock_guard lock(symbols.mutex);
  if (2 * symbols.count >= symbols.slots->size) grow(symbols);
  const uint32_t index = probe(*symbols.slots, text, hash, found);
  if (found != nullptr) return found;
  void* memory = symbols.arena.allocate(sizeof(Symbol) + text.size() + 1, alignof(Symbol));
  auto* symbol = new (memory) Symbol{hash, static_cast<uint32_t>(text.size())};
  text.copy(reinterpret_cast<char*>(symbol + 1), text.size());
  (*symbols.slots)[index].store_release(symbol);
  ++symbols.count;
  return symbol;
}

}  // namespace hexart
