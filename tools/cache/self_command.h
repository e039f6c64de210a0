// How hexart starts itself.
#pragma once

#include <string>
#include <vector>

namespace hexart {

class Cache;

// Whether the file that this process was started from has since been removed or replaced.
bool is_executable_replaced();

// For a library, whose process is some other program: names the hexart executable to start instead.
void set_own_executable(std::string path);

// The same build, for the same cache and JDK, whatever its working folder. The words of HEXART_LAUNCHER, such as an
// emulator and its options, come first.
class SelfCommand {
 public:
  SelfCommand(const std::vector<std::string>& arguments, const Cache& cache, const std::string& jdk_home);
  SelfCommand(const SelfCommand&) = delete;
  SelfCommand& operator=(const SelfCommand&) = delete;

  // What `execvpe` takes.
  const char* program() const { return word_pointers_.front(); }
  char* const* arguments() const { return word_pointers_.data(); }
  char* const* environment() const { return variable_pointers_.data(); }

 private:
  std::vector<std::string> words_;
  std::string cache_variable_;
  std::string jdk_variable_;
  std::vector<char*> word_pointers_;
  std::vector<char*> variable_pointers_;
};

}  // namespace hexart
