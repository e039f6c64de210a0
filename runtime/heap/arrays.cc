#include "runtime/heap/arrays.h"

#include <fmt/core.h>

#include <atomic>
#include <cstring>

#include "runtime/heap/object_scan.h"
#include "runtime/heap/spaces.h"
#include "runtime/jdk/throw.h"

namespace hexart {
namespace {

constexpr const char* kArrayStore = "java/lang/ArrayStoreException";

Result<Array*> allocate_dimensions(Thread& self, Class* array_class, std::span<const int32_t> lengths) {
  const Handle<Array> array{self, HEXART_TRY(allocate_array(self, array_class, lengths.front()))};
  for (int32_t i = 0; lengths.size() > 1 && i < lengths.front(); ++i) {
    Array* element = HEXART_TRY(allocate_dimensions(self, array_class->component, lengths.subspan(1)));
    array->set_element(i, element);
  }
  return array.get();
}

std::string element_name(const Class* array_class) {
  return array_class->kind == ClassKind::reference_array ? "object array" : array_class->component->external_name();
}

// These word their messages as HotSpot does.
[[gnu::cold]] Thrown throw_type_mismatch(Thread& self, const Class* source, const Class* target) {
  if (!source->is_array() || !target->is_array()) {
    return throw_new(self, kArrayStore,
                     fmt::format("arraycopy: {} type {} is not an array", source->is_array() ? "destination" : "source",
                                 (source->is_array() ? target : source)->external_name()));
  }
  return throw_new(
      self, kArrayStore,
      fmt::format("arraycopy: type mismatch: can not copy {}[] into {}[]", element_name(source), element_name(target)));
}

[[gnu::cold]] Thrown throw_element_mismatch(Thread& self, const Class* source, const Class* target) {
  const std::string from = source->external_name();
  const std::string to = target->external_name();
  if (!target->is_subtype_of(source)) {
    return throw_new(self, kArrayStore, fmt::format("arraycopy: type mismatch: can not copy {}[] into {}[]", from, to));
  }
  return throw_new(self, kArrayStore,
                   fmt::format("arraycopy: element type mismatch: can not cast one of the elements of {}[] to the type "
                               "of the destination array, {}",
                               from, to));
}

[[gnu::cold]] Thrown throw_bad_range(Thread& self, Array* source, int32_t source_index, Array* target,
                                     int32_t target_index, int32_t count) {
  const auto outside = [](const char* what, int64_t index, Array* array) {
    return fmt::format("arraycopy: {} index {} out of bounds for {}[{}]", what, index, element_name(array->klass),
                       array->length);
  };
  std::string message;
  if (source_index < 0) {
    message = outside("source", source_index, source);
  } else if (target_index < 0) {
    message = outside("destination", target_index, target);
  } else if (count < 0) {
    message = fmt::format("arraycopy: length {} is negative", count);
  } else if (count > source->length - source_index) {
    message = outside("last source", int64_t{source_index} + count, source);
  } else {
    message = outside("last destination", int64_t{target_index} + count, target);
  }
  return throw_new(self, "java/lang/ArrayIndexOutOfBoundsException", message);
}

Result<> copy_checking_types(Thread& self, Array* source, int32_t source_index, Array* target, int32_t target_index,
                             int32_t count) {
  const Class* wanted = target->klass->component;
  for (int32_t i = 0; i < count; ++i) {
    Object* element = source->data<Ptr<Object>>()[source_index + i].load_acquire();
    if (element != nullptr && !element->klass->is_subtype_of(wanted)) {
      return throw_element_mismatch(self, source->klass->component, wanted);
    }
    target->set_element(target_index + i, element);
  }
  return {};
}

// Moves aligned words, none of them in parts. `memmove` makes no such promise.
void move_words(uint32_t to, uint32_t from, uint32_t size) {
  using Chunk [[gnu::vector_size(16), gnu::aligned(4)]] = uint32_t;
  const auto move_chunk = [&](uint32_t offset) {
    *reinterpret_cast<volatile Chunk*>(at_address<void>(to + offset)) =
        *reinterpret_cast<const volatile Chunk*>(at_address<void>(from + offset));
  };
  const auto move_word = [&](uint32_t offset) {
    *at_address<volatile uint32_t>(to + offset) = *at_address<volatile uint32_t>(from + offset);
  };
  if (to - from >= size) {
    uint32_t done = 0;
    for (; size - done >= sizeof(Chunk); done += sizeof(Chunk)) move_chunk(done);
    for (; done < size; done += sizeof(uint32_t)) move_word(done);
  } else {
    while (size >= sizeof(Chunk)) move_chunk(size -= sizeof(Chunk));
    while (size != 0) move_word(size -= sizeof(uint32_t));
  }
}

}  // namespace

Result<Object*> clone_object(Thread& self, Object* object) {
  Class* klass = object->klass;
  if (!klass->is_array() && (!klass->has(flag::kCloneable) || is_reference_kind(klass->kind))) {
    return throw_new(self, "java/lang/CloneNotSupportedException", klass->external_name());
  }
  const Handle<> original{self, object};
  Object* copy = klass->is_array() ? HEXART_TRY(allocate_array(self, klass, static_cast<Array*>(object)->length))
                                   : HEXART_TRY(allocate_object(self, klass));
  const uint32_t to = low_address(copy) + sizeof(Object);
  const uint32_t from = low_address(original.get()) + sizeof(Object);
  const uint32_t size = object_size(copy, klass) - sizeof(Object);
  if (klass->kind == ClassKind::primitive_array) {
    std::memcpy(at_address<void>(to), at_address<void>(from), size);
  } else {
    copy_references(at_address<Root>(to), at_address<Root>(from), size / sizeof(Root));
  }
  return copy;
}

Result<Array*> allocate_multi_array(Thread& self, Class* array_class, std::span<const int32_t> lengths) {
  // The lengths may lie in the heap, or in a frame.
  const std::vector<int32_t> kept(lengths.begin(), lengths.end());
  for (const int32_t length : kept) {
    if (length < 0) return throw_negative_array_size(self, length);
  }
  return allocate_dimensions(self, array_class, kept);
}

Result<> array_copy(Thread& self, Object* source, int32_t source_index, Object* target, int32_t target_index,
                    int32_t count) {
  if (source == nullptr || target == nullptr) return throw_null_pointer(self);
  const Class* from_class = source->klass;
  const Class* to_class = target->klass;
  const bool has_references = from_class->kind == ClassKind::reference_array;
  if (has_references ? to_class->kind != ClassKind::reference_array : from_class != to_class || !to_class->is_array()) {
    return throw_type_mismatch(self, from_class, to_class);
  }
  auto* from = static_cast<Array*>(source);
  auto* to = static_cast<Array*>(target);
  if ((source_index | target_index | count) < 0 || count > from->length - source_index ||
      count > to->length - target_index) {
    return throw_bad_range(self, from, source_index, to, target_index, count);
  }

  if (!has_references) {
    const auto bytes = [&](int32_t elements) {
      return static_cast<uint32_t>(elements) << from_class->log2_element_size;
    };
    std::memmove(to->slot<void>(from_class->instance_size + bytes(target_index)),
                 from->slot<void>(from_class->instance_size + bytes(source_index)), bytes(count));
  } else if (from_class == to_class || from_class->component->is_subtype_of(to_class->component)) {
    copy_references(to->data<Root>() + target_index, from->data<Root>() + source_index, count);
  } else {
    return copy_checking_types(self, from, source_index, to, target_index, count);
  }
  return {};
}

void copy_references(Ptr<Object>* target, const Ptr<Object>* source, uint32_t count) {
  if (count == 0) return;
  const uint32_t size = count * sizeof(Root);
  // Whoever finds these objects through a data race must see their headers.
  std::atomic_thread_fence(std::memory_order_release);
  move_words(low_address(target), low_address(source), size);
  mark_cards({low_address(target), low_address(target) + size});
}

}  // namespace hexart
