#include "runtime/code/code_cache.h"

#include <fmt/core.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <mutex>

#include "libdexfile/base/check.h"
#include "runtime/code/compiled_code.h"
#include "runtime/code/image_code.h"
#include "runtime/diagnosis/debugger_facts.h"
#include "runtime/memory/range_allocator.h"
#include "runtime/threads/process_barrier.h"

namespace hexart {
namespace {

struct CodeCache {
  AddressRange executable;
  uint8_t* writable = nullptr;
  Ptr<CompiledCode>* owners = nullptr;

  std::mutex mutex;
  RangeAllocator* ranges = nullptr;
};

constinit CodeCache cache;

// Maps executable memory at `place`, and gives a writable view of it, or MAP_FAILED.
void* map_file_twice(void* place, uint32_t size) {
  // The limit on files covers this one, and passing it raises a signal that ends the process.
  if (rlimit limit{}; getrlimit(RLIMIT_FSIZE, &limit) == 0 && size > limit.rlim_cur) return MAP_FAILED;
  const int file = memfd_create("hexart-code", MFD_CLOEXEC);
  if (file < 0) return MAP_FAILED;
  const bool is_mapped =
      ftruncate(file, size) == 0 && mmap(place, size, PROT_READ | PROT_EXEC, MAP_SHARED | MAP_FIXED, file, 0) == place;
  void* view = is_mapped ? mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0) : MAP_FAILED;
  close(file);
  return view;
}

void* map_anonymous_twice(void* place, uint32_t size) {
  if (mmap(place, size, PROT_READ | PROT_EXEC, MAP_SHARED | MAP_ANONYMOUS | MAP_FIXED, -1, 0) != place)
    return MAP_FAILED;
  void* view = mremap(place, 0, size, MREMAP_MAYMOVE);
  return view != MAP_FAILED && mprotect(view, size, PROT_READ | PROT_WRITE) == 0 ? view : MAP_FAILED;
}

AddressRange extent_of(const CompiledCode& code) {
  return {code.address(), code.address() + space_for_code(code.size)};
}

void set_owner(AddressRange range, CompiledCode* code) {
  std::fill_n(cache.owners + (range.begin - cache.executable.begin) / kCodeGranule, range.size() / kCodeGranule, code);
}

// qemu-user keeps what it has translated from a page until the page stops being executable, whatever is written through
// the other view. No thread may be running in these pages.
void map_afresh(AddressRange range) {
  const uint32_t begin = range.begin & -static_cast<uint32_t>(getpagesize());
  for (const int access : {PROT_READ, PROT_READ | PROT_EXEC})
    HEXART_CHECK(mprotect(at_address<void>(begin), range.end - begin, access) == 0);
}

}  // namespace

Checked<> initialize_code_cache(uint32_t capacity, bool anonymous) {
  cache.executable = reserve_low_memory(capacity, capacity, kMetadataLimit);
  if (cache.executable.size() == 0) return Error{"no address space is left for the code cache; try -Xint"};
  void* place = at_address<void>(cache.executable.begin);
  void* writable = anonymous ? MAP_FAILED : map_file_twice(place, capacity);
  if (writable == MAP_FAILED) writable = map_anonymous_twice(place, capacity);
  void* owners = mmap(nullptr, capacity / kCodeGranule * sizeof(Ptr<CompiledCode>), PROT_READ | PROT_WRITE,
                      MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (writable == MAP_FAILED || owners == MAP_FAILED) {
    return Error{fmt::format("cannot map the code cache: {}; try -Xint", std::strerror(errno))};
  }
  cache.writable = static_cast<uint8_t*>(writable);
  cache.owners = static_cast<Ptr<CompiledCode>*>(owners);
  code_cache_index = {cache.executable, owners};
  cache.ranges = new RangeAllocator(cache.executable);
  return {};
}

uint32_t copy_to_code_cache(std::span<const uint8_t> bytes) {
  const uint32_t size = space_for_code(bytes.size());
  const std::lock_guard lock(cache.mutex);
  const uint32_t address = cache.ranges->take(size);
  if (address == 0) return 0;
  // A data cache that is indexed by virtual addresses holds the new bytes under those of the writable view.
  auto* written = reinterpret_cast<char*>(cache.writable + (address - cache.executable.begin));
  std::memcpy(written, bytes.data(), bytes.size());
  __builtin___clear_cache(written, written + size);
  __builtin___clear_cache(at_address<char>(address), at_address<char>(address + size));
  publish_to_all_processors();
  return address;
}

bool code_cache_has_room_for(size_t size) {
  const std::lock_guard lock(cache.mutex);
  return cache.ranges->has_room_for(space_for_code(size));
}

std::pair<uint64_t, uint64_t> code_cache_usage() {
  const std::lock_guard lock(cache.mutex);
  return {cache.ranges != nullptr ? cache.ranges->used() : 0, cache.executable.size()};
}

void claim_code_space(CompiledCode& code) { set_owner(extent_of(code), &code); }

void free_code_space(std::span<CompiledCode* const> freed) {
  const std::lock_guard lock(cache.mutex);
  AddressRange all = extent_of(*freed.front());
  for (const CompiledCode* code : freed) {
    const AddressRange range = extent_of(*code);
    set_owner(range, nullptr);
    cache.ranges->give_back(range);
    all = {std::min(all.begin, range.begin), std::max(all.end, range.end)};
  }
  map_afresh(all);
}

CompiledCode* find_code(uintptr_t pc) {
  const uintptr_t offset = pc - cache.executable.begin;
  return offset < cache.executable.size() ? cache.owners[offset / kCodeGranule].get() : find_image_code(pc);
}

}  // namespace hexart
