#include "tools/cache/queue.h"

#include <fcntl.h>
#include <spawn.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>

#include "tools/cache/self_command.h"

namespace hexart {

bool WorkQueue::add(const CacheFolder& folder) const {
  return make_folders(cache_.queue_folder()).ok() && touch(path_of(folder.name()));
}

std::vector<std::string> WorkQueue::requests() const {
  std::vector<std::string> names;
  for (const std::string& file : list_folder(cache_.queue_folder())) {
    if (file.starts_with(prefix_)) names.push_back(file.substr(prefix_.size()));
  }
  return names;
}

Checked<> WorkQueue::remove(std::string_view name) const {
  const std::string path = path_of(name);
  return unlink(path.c_str()) == 0 || errno == ENOENT ? Checked<>() : system_error(path);
}

// A fork would copy the page tables of the whole heap.
void WorkQueue::start_daemon(const std::string& jdk_home) const {
  if (is_locked(presence_lock())) return;
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDWR, 0);
  posix_spawn_file_actions_adddup2(&actions, STDIN_FILENO, STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, STDIN_FILENO, STDERR_FILENO);
  posix_spawn_file_actions_addclosefrom_np(&actions, STDERR_FILENO + 1);
  posix_spawn_file_actions_addchdir_np(&actions, "/");

  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t signals;
  sigemptyset(&signals);
  posix_spawnattr_setsigmask(&attributes, &signals);
  sigfillset(&signals);
  posix_spawnattr_setsigdefault(&attributes, &signals);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);

  const SelfCommand command({"daemon"}, cache_, jdk_home);
  // If it cannot start, the request waits for the next run.
  posix_spawnp(nullptr, command.program(), &actions, &attributes, command.arguments(), command.environment());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
}

}  // namespace hexart
