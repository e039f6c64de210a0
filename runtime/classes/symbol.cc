#include "runtime/classes/symbol.h"

#include <xxhash.h>

#include <algorithm>
#include <atomic>
#include <bit>
#include <boost/unordered/unordered_flat_map.hpp>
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

struct Text {
  std::string_view view;
  uint32_t hash;
};

struct SymbolHash {
  using is_transparent = void;
  size_t operator()(const Symbol* symbol) const { return symbol->hash; }
  size_t operator()(const Text& text) const { return text.hash; }
};

struct SymbolEqual {
  using is_transparent = void;
  bool operator()(const Symbol* one, const Symbol* two) const { return one == two; }
  bool operator()(const Text& text, const Symbol* symbol) const { return text.view == symbol->view(); }
};

// The symbols that the image lacks. Readers of the lasting ones need no lock: a table that has been outgrown stays
// readable.
struct SymbolTable {
  Slots* make_slots(uint32_t size) { return slot_arena.make<Slots>(slot_arena.make_slice<Ptr<const Symbol>>(size)); }

  std::mutex mutex;
  Arena arena{Region::maps};
  Arena slot_arena;
  Ptr<Slots> slots = make_slots(has_image() ? kInitialSlotsBesideImage : kInitialSlots);
  uint32_t count = 0;

  // Those that only `SymbolReferences` hold, with the number of references. One moves to `slots` if it is to last.
  boost::unordered_flat_map<const Symbol*, uint32_t, SymbolHash, SymbolEqual> counted;
  std::atomic<bool> has_counted{false};
};

thread_local SymbolReferences* loan = nullptr;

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

size_t size_of_symbol(size_t length) { return sizeof(Symbol) + length + 1; }

const Symbol* make_symbol(void* memory, std::string_view text, uint32_t hash) {
  auto* symbol = new (memory) Symbol{hash, static_cast<uint32_t>(text.size())};
  text.copy(reinterpret_cast<char*>(symbol + 1), text.size());
  return symbol;
}

const Symbol* find_lasting(std::string_view text, uint32_t hash) {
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

const Symbol* find_symbol(std::string_view text) {
  const uint32_t hash = hash_of(text);
  const Symbol* lasting = find_lasting(text, hash);
  SymbolTable& symbols = table();
  if (lasting != nullptr || !symbols.has_counted.load(std::memory_order_acquire)) return lasting;
  const std::lock_guard lock(symbols.mutex);
  const auto found = symbols.counted.find(Text{text, hash});
  if (found == symbols.counted.end()) return find_lasting(text, hash);
  if (loan != nullptr) {
    ++found->second;
    loan->counted_.push_back(found->first);
  }
  return found->first;
}

const Symbol* intern_symbol(std::string_view text) {
  const uint32_t hash = hash_of(text);
  const Symbol* found = find_lasting(text, hash);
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
  const Symbol* symbol = nullptr;
  if (const auto counted = symbols.counted.find(Text{text, hash}); counted != symbols.counted.end()) {
    symbol = counted->first;
    symbols.counted.erase(counted);
  } else {
    symbol = make_symbol(symbols.arena.allocate(size_of_symbol(text.size()), alignof(Symbol)), text, hash);
  }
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

const Symbol* SymbolReferences::intern(std::string_view text) {
  const uint32_t hash = hash_of(text);
  if (const Symbol* lasting = find_lasting(text, hash)) return lasting;
  SymbolTable& symbols = table();
  const std::lock_guard lock(symbols.mutex);
  auto found = symbols.counted.find(Text{text, hash});
  if (found == symbols.counted.end()) {
    if (const Symbol* lasting = find_lasting(text, hash)) return lasting;
    found = symbols.counted.emplace(make_symbol(allocate_metadata(size_of_symbol(text.size())), text, hash), 0).first;
    symbols.has_counted.store(true, std::memory_order_release);
  }
  ++found->second;
  return counted_.emplace_back(found->first);
}

SymbolReferences::~SymbolReferences() {
  if (counted_.empty()) return;
  SymbolTable& symbols = table();
  const std::lock_guard lock(symbols.mutex);
  for (const Symbol* symbol : counted_) {
    const auto found = symbols.counted.find(symbol);
    if (found == symbols.counted.end() || --found->second != 0) continue;
    symbols.counted.erase(found);
    free_metadata(symbol, size_of_symbol(symbol->length));
  }
}

SymbolLoan::SymbolLoan() { loan = this; }
SymbolLoan::~SymbolLoan() { loan = nullptr; }

}  // namespace hexart
