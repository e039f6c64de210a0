// What the user wants to be shown of this process. Fixed before the VM starts.
#pragma once

#include <string>
#include <vector>

namespace hexart {

struct DiagnosisOptions {
  std::vector<std::string> profile_files;  // A flame graph if the name ends in .html, else collapsed stacks.
  bool serves_perf = false;
  bool dumps_heap_on_out_of_memory = false;
  std::string heap_dump_path;  // A file or a folder.

  bool profiles() const { return !profile_files.empty(); }
};

// Only the launcher writes to it.
DiagnosisOptions& diagnosis_options();

}  // namespace hexart
