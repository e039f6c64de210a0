#include "tools/cache/self_command.h"

#include <sys/auxv.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <climits>
#include <cstdlib>

#include "tools/cache/cache.h"
#include "tools/cache/files.h"

namespace hexart {
namespace {

constexpr const char* kOwnFile = "/proc/self/exe";
constexpr std::string_view kCacheVariable = "HEXART_CACHE=", kJdkVariable = "HEXART_JDK=";

std::string chosen_executable;

// By its own name where it still has one, since `ps` shows that.
std::string own_file() {
  if (!chosen_executable.empty()) return chosen_executable;
  std::array<char, PATH_MAX> buffer;
  const std::string_view name(buffer.data(), std::max<ssize_t>(readlink(kOwnFile, buffer.data(), buffer.size()), 0));
  return std::string(name.empty() || name.ends_with(" (deleted)") ? kOwnFile : name);
}

}  // namespace

void set_own_executable(std::string path) { chosen_executable = std::move(path); }

bool is_executable_replaced() { return own_file() == kOwnFile; }

SelfCommand::SelfCommand(const std::vector<std::string>& arguments, const Cache& cache, const std::string& jdk_home)
    : cache_variable_(std::string(kCacheVariable) + cache.root()), jdk_variable_(std::string(kJdkVariable) + jdk_home) {
  const char* chosen = std::getenv("HEXART_LAUNCHER");
  const std::string_view launcher = chosen != nullptr ? chosen : "";
  for (size_t start = 0, end = 0; start < launcher.size(); start = end + 1) {
    end = std::min(launcher.find(' ', start), launcher.size());
    if (end > start) words_.emplace_back(launcher.substr(start, end - start));
  }
  // A launcher that is a dynamic loader is what the kernel takes for our executable.
  words_.push_back(words_.empty() || !chosen_executable.empty()
                       ? own_file()
                       : real_path(reinterpret_cast<const char*>(getauxval(AT_EXECFN))));
  words_.insert(words_.end(), arguments.begin(), arguments.end());
  for (std::string& word : words_) word_pointers_.push_back(word.data());
  word_pointers_.push_back(nullptr);

  for (char** variable = environ; *variable != nullptr; ++variable) {
    const std::string_view text = *variable;
    if (!text.starts_with(kCacheVariable) && !text.starts_with(kJdkVariable)) variable_pointers_.push_back(*variable);
  }
  variable_pointers_.insert(variable_pointers_.end(), {cache_variable_.data(), jdk_variable_.data(), nullptr});
}

}  // namespace hexart
