#include "runtime/jdk/strings.h"

#include <xxhash.h>

#include <algorithm>
#include <bit>
#include <boost/unordered/unordered_flat_set.hpp>
#include <cstring>

#include "libdexfile/mutf8.h"
#include "runtime/classes/loader.h"
#include "runtime/heap/heap.h"
#include "runtime/heap/root_pool.h"
#include "runtime/image/anchors.h"
#include "runtime/memory/regions.h"
#include "runtime/natives/builtin.h"

namespace hexart {
namespace {

constinit KnownField<Array*> kValue{"java/lang/String", "value"};
constinit KnownField<int8_t> kCoder{"java/lang/String", "coder"};

// The JDK keeps a string in Latin-1 whenever it can, so equal strings have equal contents.
struct Contents {
  std::string_view bytes;
  bool is_utf16;

  static Contents of(Object* string) {
    Array* value = kValue.get(string);
    // JNI and Unsafe can make a string on which no constructor has run.
    if (value == nullptr) return {{}, false};
    return {{value->data<char>(), static_cast<size_t>(value->length)}, kCoder.get(string) != 0};
  }

  std::u16string_view utf16() const { return {reinterpret_cast<const char16_t*>(bytes.data()), bytes.size() / 2}; }
  uint32_t hash() const { return XXH3_64bits(bytes.data(), bytes.size()); }
  bool operator==(const Contents&) const = default;
};

using ContentsUse = Result<Object*> (*)(Thread&, const Contents&);

Result<Object*> with_contents(Thread& self, std::u16string_view text, ContentsUse use) {
  if (std::any_of(text.begin(), text.end(), [](char16_t unit) { return unit > 0xff; })) {
    return use(self, {{reinterpret_cast<const char*>(text.data()), 2 * text.size()}, true});
  }
  return use(self, {std::string(text.begin(), text.end()), false});
}

Result<Object*> with_contents(Thread& self, std::string_view mutf8, ContentsUse use) {
  return dex::is_ascii(mutf8) ? use(self, {mutf8, false}) : with_contents(self, dex::to_utf16(mutf8), use);
}

// The contents do not lie in the heap.
Result<Object*> allocate_string(Thread& self, const Contents& contents) {
  const auto size = static_cast<int32_t>(contents.bytes.size());
  const Handle<Array> value{self, HEXART_TRY(allocate_array(self, primitive_array_class(BasicType::byte), size))};
  contents.bytes.copy(value->data<char>(), contents.bytes.size());
  Object* string = HEXART_TRY(allocate_object(self, kStringClass.peek()));
  kValue.set(string, value);
  kCoder.set(string, contents.is_utf16);
  return string;
}

// Holds its strings weakly. Only threads in managed state use it, and they reach no safepoint inside.
class InternTable {
 public:
  Object* find(const Contents& contents) {
    const Key key{contents};
    if (Object* string = find_in_image(key)) return string;
    const std::lock_guard lock(mutex_);
    const auto found = entries_.find(key);
    return found != entries_.end() ? found->root->get() : nullptr;
  }

  Object* find_or_add(Object* string) {
    const Key key{Contents::of(string)};
    if (Object* earlier = find_in_image(key)) return earlier;
    const std::lock_guard lock(mutex_);
    if (const auto found = entries_.find(key); found != entries_.end()) return *found->root;
    if (entries_.size() >= sweep_at_) sweep();
    entries_.insert({key.hash, roots_.add(string)});
    return string;
  }

 private:
  static constexpr size_t kFirstSweep = 4096;

  struct Key {
    Contents contents;
    size_t hash = contents.hash();
  };
  struct Slot {
    size_t hash;
    Root* root;
  };
  struct Hash {
    using is_transparent = void;
    size_t operator()(const auto& key) const { return key.hash; }
  };
  struct Equal {
    using is_transparent = void;
    bool operator()(const Slot& left, const Slot& right) const { return left.root == right.root; }
    bool operator()(const Key& key, const Slot& slot) const {
      return key.hash == slot.hash && *slot.root != nullptr && Contents::of(*slot.root) == key.contents;
    }
  };

  static Object* find_in_image(const Key& key) {
    const Slice<Ptr<Object>> table = anchors.interned_strings;
    for (uint32_t i = key.hash; !table.empty(); ++i) {
      Object* string = table[i & (table.size - 1)];
      if (string == nullptr || Contents::of(string) == key.contents) return string;
    }
    return nullptr;
  }

  void sweep() {
    erase_if(entries_, [&](const Slot& slot) {
      if (*slot.root != nullptr) return false;
      roots_.remove(slot.root);
      return true;
    });
    sweep_at_ = std::max(kFirstSweep, 2 * entries_.size());
  }

  std::mutex mutex_;
  RootPool roots_{RootPool::Strength::weak};
  boost::unordered_flat_set<Slot, Hash, Equal> entries_{kFirstSweep / 2};
  size_t sweep_at_ = kFirstSweep;
};

InternTable& intern_table() {
  static InternTable& table = *new InternTable;
  return table;
}

Result<Object*> intern_contents(Thread& self, const Contents& contents) {
  if (Object* string = intern_table().find(contents)) return string;
  return intern_table().find_or_add(HEXART_TRY(allocate_string(self, contents)));
}

Object* intern(Thread& /*self*/, Object* string) { return intern_table().find_or_add(string); }

constexpr Builtin kStringBuiltins[] = {{"intern", "", builtin<intern>}};
constexpr Builtin kUtf16Builtins[] = {{"isBigEndian", "", returns<false>}};
const BuiltinTable kStringTable{"java/lang/String", kStringBuiltins};
const BuiltinTable kUtf16Table{"java/lang/StringUTF16", kUtf16Builtins};

}  // namespace

Result<Object*> new_string(Thread& self, std::string_view text) { return with_contents(self, text, allocate_string); }
Result<Object*> new_string(Thread& self, std::u16string_view text) {
  return with_contents(self, text, allocate_string);
}

Result<Object*> intern_string(Thread& self, std::string_view text) {
  return with_contents(self, text, intern_contents);
}
Result<Object*> intern_string(Thread& self, Object* string) { return intern(self, string); }

bool is_interned(Object* string) { return intern_table().find(Contents::of(string)) == string; }

void store_interned_strings(std::span<Object* const> strings) {
  // Sparse, since each probe that finds a string may touch a new page.
  const auto table = Arena(Region::maps).make_slice<Ptr<Object>>(std::bit_ceil(3 * strings.size() + 1));
  for (Object* string : strings) {
    uint32_t i = Contents::of(string).hash();
    while (table[i & (table.size - 1)] != nullptr) ++i;
    table[i & (table.size - 1)] = string;
  }
  anchors.interned_strings = table;
}

Result<Array*> new_string_array(Thread& self, std::span<const std::string> texts) {
  const Handle<Array> array{self, HEXART_TRY(kStringClass.allocate_array(self, static_cast<int32_t>(texts.size())))};
  int32_t index = 0;
  for (const std::string& text : texts) {
    Object* string = HEXART_TRY(new_string(self, text));
    array->set_element(index++, string);
  }
  return array.get();
}

int32_t string_length(Object* string) {
  const Contents contents = Contents::of(string);
  return static_cast<int32_t>(contents.bytes.size() >> (contents.is_utf16 ? 1 : 0));
}

void copy_string_chars(Object* string, int32_t start, int32_t count, char16_t* out) {
  const Contents contents = Contents::of(string);
  if (contents.is_utf16) {
    std::copy_n(contents.utf16().data() + start, count, out);
  } else {
    std::copy_n(reinterpret_cast<const uint8_t*>(contents.bytes.data()) + start, count, out);
  }
}

std::u16string to_utf16(Object* string) {
  std::u16string text(string_length(string), u'\0');
  copy_string_chars(string, 0, string_length(string), text.data());
  return text;
}

std::string to_mutf8(Object* string) {
  const Contents contents = Contents::of(string);
  if (contents.is_utf16) return dex::to_mutf8(contents.utf16());
  if (dex::is_ascii(contents.bytes) && contents.bytes.find('\0') == std::string_view::npos) {
    return std::string(contents.bytes);
  }
  return dex::to_mutf8(to_utf16(string));
}

std::string to_internal_name(Object* string) {
  std::string name = to_mutf8(string);
  std::replace(name.begin(), name.end(), '.', '/');
  return name;
}

}  // namespace hexart
