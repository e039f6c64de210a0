#include "tools/compile_progress.h"

#include <fmt/core.h>
#include <unistd.h>

namespace hexart {

CompileProgress::CompileProgress(uint32_t threads, int in_flight_file)
    : in_flight_file_(in_flight_file), has_terminal_(isatty(STDERR_FILENO) != 0), in_flight_(threads) {}

void CompileProgress::started(uint32_t thread, const Method* method) { note_in_flight(thread, method); }

void CompileProgress::finished(uint32_t thread, size_t done, size_t total) {
  note_in_flight(thread, nullptr);
  if (has_terminal_) draw(done, total);
}

void CompileProgress::note_in_flight(uint32_t thread, const Method* method) {
  if (in_flight_file_ < 0) return;
  const std::lock_guard lock(mutex_);
  in_flight_[thread] = method != nullptr ? describe(method) + '\n' : std::string();
  std::string text;
  for (const std::string& line : in_flight_) text += line;
  file_size_ = std::max(file_size_, text.size());
  text.resize(file_size_, '\n');
  // The image does not depend on this file, so a failure to write it is no reason to stop.
  [[maybe_unused]] const ssize_t written = pwrite(in_flight_file_, text.data(), text.size(), 0);
}

void CompileProgress::draw(size_t done, size_t total) {
  constexpr size_t kWidth = 40;
  const std::lock_guard lock(mutex_);
  const size_t percent = 100 * done / total;
  if (percent <= drawn_percent_) return;
  drawn_percent_ = percent;
  if (done == total) {
    fmt::print(stderr, "\r\033[K");
  } else {
    fmt::print(stderr, "\rCompiling [{:<{}}] {} of {} methods", std::string(kWidth * done / total, '='), kWidth, done,
               total);
  }
}

}  // namespace hexart
