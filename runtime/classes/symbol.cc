#include "runtime/classes/symbol.h"

#include <xxhash.h>

#include <algorithm>
#include <bit>
#include <mutex>

#include "runtime/image/anchors.h"
#include "runtime/memory/regions.h"

namespace hexart {
namespace {

// Holds all that booting the JDK interns.
constexpr uint32_t kInitialSlots = 1U << 15;
// A run from an image may add only a few, and they should share a page.
constexpr uint32_t kInitialSlotsBesideImage = 1U << 9;

using Slots = Slice<Ptr<const Symbol>>;

// The symbols that the image lacks. Readers need no lock: a table that has been outgrown stays readable.
struct SymbolTable {
  Slots* make_slots(uint32_t size) { return slot_arena.make<Slots>(slot_arena.make_slice<Ptr<const Symbol>>(size)); }

  std::mutex mutex;
  Arena arena{Region::maps};
  Arena slot_arena;
  Ptr<Slots> slots = make_slots(has_image() ? kInitialSlotsBesideImage : kInitialSlots);
  uint32_t count = 0;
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

const Symbol* find(std::string_view text, uint32_t hash) {
  const Symbol* found = nullptr;
  if (!anchors.symbols.empty()) probe(anchors.symbols, text, hash, found);
  if (found == nullptr) probe(*table().slots.load_acquire(), text, hash, found);
  return found;
}

void copy_symbols(const Slots& from, const Slots& to) {
  for (const Symbol* symbol : from) {
    const Symbol* found = nullptr;
    if (symbol != nullptr) to[probe(to, symbol->view(), symbol->hash, found)] = symbol;
  }
}

}  // namespace

const Symbol* find_symbol(std::string_view text) { return find(text, hash_of(text)); }

const Symbol* intern_symbol(std::string_view text) {
  const uint32_t hash = hash_of(text);
  const Symbol* found = find(text, hash);
  if (found != nullptr) return found;

  SymbolTable& symbols = table();
  const std::lock_guard lock(symbols.mutex);
  if (2 * symbols.count >= symbols.slots->size) {
    Slots* larger = symbols.make_slots(4 * symbols.slots->size);
    copy_symbols(*symbols.slots, *larger);
    symbols.slots.store_release(larger);
  }
  const uint32_t index = probe(*symbols.slots, text, hash, found);
  if (found != nullptr) return found;
  void* memory = symbols.arena.allocate(sizeof(Symbol) + text.size() + 1, alignof(Symbol));
  auto* symbol = new (memory) Symbol{hash, static_cast<uint32_t>(text.size())};
  text.copy(reinterpret_cast<char*>(symbol + 1), text.size());
  (*symbols.slots)[index].store_release(symbol);
  ++symbols.count;
  return symbol;
}

void store_symbol_table() {
  const size_t inherited = std::ranges::count_if(anchors.symbols, [](const Symbol* it) { return it != nullptr; });
  const Slots all = Arena(Region::maps).make_slice<Ptr<const Symbol>>(std::bit_ceil(2 * (inherited + table().count)));
  copy_symbols(anchors.symbols, all);
  copy_symbols(*table().slots, all);
  anchors.symbols = all;
}

}  // namespace hexart
