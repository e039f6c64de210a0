// How runs hand work to the daemon. Each engine has a queue and a daemon of its own, since it can build only its own
// images; the daemons of one cache take turns.
//
// No request is lost: a run makes it and then looks for a daemon, while a daemon gives up its presence and then looks
// for requests.
#pragma once

#include <string>
#include <vector>

#include "tools/cache/cache.h"
#include "tools/cache/files.h"

namespace hexart {

class WorkQueue {
 public:
  explicit WorkQueue(const Cache& cache) : cache_(cache), prefix_(engine_name() + '.') {}

  // False if the cache cannot be written to.
  bool add(const CacheFolder& folder) const;
  bool has(const CacheFolder& folder) const { return exists(path_of(folder.name())); }
  // The `CacheFolder::name` of each.
  std::vector<std::string> requests() const;
  // Comes before the work, so that a request made meanwhile stays.
  Checked<> remove(std::string_view name) const;

  // The lock that a daemon has for as long as it will see new requests.
  std::string presence_lock() const { return cache_.queue_folder() + '/' + engine_name() + "-daemon.lock"; }
  // The lock that a daemon of any engine has while it works.
  std::string work_lock() const { return cache_.root() + "/daemon.lock"; }

  // Unless there is one. It shares nothing with this process, which does not wait for it.
  void start_daemon(const std::string& jdk_home) const;

 private:
  std::string path_of(std::string_view name) const { return (cache_.queue_folder() + '/' + prefix_).append(name); }

  const Cache& cache_;
  std::string prefix_;
};

}  // namespace hexart
