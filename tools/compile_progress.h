// Shows how `hexart compile` is getting on: to a person at a terminal, and to the process that started it.
#pragma once

#include <atomic>
#include <mutex>
#include <string>
#include <vector>

#include "compiler/aot/parallel.h"

namespace hexart {

class CompileProgress final : public compiler::CompileObserver {
 public:
  // `in_flight_file` is open for writing, or negative. At any moment it has a line for each method that is being
  // compiled, and then only empty lines. So it names the suspects however the process dies.
  CompileProgress(uint32_t threads, int in_flight_file);

  void started(uint32_t thread, const Method* method) override;
  void finished(uint32_t thread, size_t done, size_t total) override;

 private:
  void note_in_flight(uint32_t thread, const Method* method);
  void draw(size_t done, size_t total);

  const int in_flight_file_;
  const bool has_terminal_;
  std::mutex mutex_;
  std::vector<std::string> in_flight_;
  size_t file_size_ = 0;
  size_t drawn_percent_ = 0;
};

}  // namespace hexart
