// HotSpot's -XX flags and the like, as far as they mean anything here. Fixed before the VM starts.
#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

namespace hexart {

struct Tuning {
  uint64_t machine_memory = 0;  // Zero for what the machine and the control group allow.
  double heap_percentage = 25;  // Of that memory, where there is no -Xmx.
  uint64_t max_metadata = UINT64_MAX;
  uint32_t processors = 0;  // Zero to count them.
  bool respects_container = true;
  bool describes_null_pointers = true;
  bool ignores_system_gc = false;
  bool exits_on_out_of_memory = false;
  bool enables_preview = false;
  bool leaves_signals_alone = false;
  bool mimics_art = false;  // Errors and thread dumps are ART's where they differ from HotSpot's. dalvikvm sets it.

  // The name and value of every flag given, even of those that change nothing.
  std::vector<std::pair<std::string, std::string>> given;
};

// Only the launcher writes to it.
Tuning& tuning();

}  // namespace hexart
