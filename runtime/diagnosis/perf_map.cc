#include "runtime/diagnosis/perf_map.h"

#include <fmt/core.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstring>
#include <vector>

#include "libdexfile/base/printable.h"
#include "runtime/code/compiled_code.h"
#include "runtime/code/image_code.h"
#include "runtime/diagnosis/interrupted_stack.h"
#include "runtime/diagnosis/stub_ranges.h"
#include "runtime/image/anchors.h"
#include "runtime/memory/regions.h"

namespace hexart {
namespace {

std::FILE* map = nullptr;

void add_line(uint32_t address, uint32_t size, std::string_view name) {
  std::fputs(fmt::format("{:x} {:x} {}\n", address, size, printable(name)).c_str(), map);
}

void add_line(const CompiledCode& code) {
  add_line(code.address(), code.size, fmt::format("{} [{}]", describe(code.method), tier_of(code)));
}

// perf would take the names of mapped code from the image's file, which the daemon may have replaced by the time of the
// report. It applies the map only to anonymous memory.
bool make_anonymous(AddressRange range) {
  auto* start = at_address<char>(range.begin);
  const std::vector<char> bytes(start, start + range.size());
  if (mmap(start, bytes.size(), PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED, -1, 0) != start) {
    return false;
  }
  std::memcpy(start, bytes.data(), bytes.size());
  __builtin___clear_cache(start, start + bytes.size());
  return mprotect(start, bytes.size(), PROT_READ | PROT_EXEC) == 0;
}

}  // namespace

Checked<> start_perf_map() {
  const std::string path = fmt::format("/tmp/perf-{}.map", getpid());
  // Anybody may write to that folder, so a file or a link that is there already is never written through.
  unlink(path.c_str());
  map = std::fopen(path.c_str(), "wxe");
  if (map == nullptr) return Error{fmt::format("{}: {}", path, std::strerror(errno))};

  if (const AddressRange stubs = all_stubs(); stubs.size() != 0) add_line(stubs.begin, stubs.size(), "stubs");
  if (anchors.code != nullptr) {
    if (!make_anonymous(used_range(Region::code))) {
      return Error{fmt::format("cannot copy the image's code for perf: {}", std::strerror(errno))};
    }
    const CompiledCode* previous = nullptr;
    for (const CompiledCode* code : anchors.code->owners) {
      if (std::exchange(previous, code) != code && code != nullptr) add_line(*code);
    }
  }
  std::fflush(map);
  return {};
}

void add_to_perf_map(const CompiledCode& code) {
  if (map == nullptr) return;
  add_line(code);
  std::fflush(map);
}

}  // namespace hexart
