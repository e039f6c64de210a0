#include "tools/cache/inputs.h"

#include <fcntl.h>
#include <unistd.h>
#include <xxhash.h>

#include <algorithm>
#include <ctime>
#include <memory>

#include "tools/cache/record.h"

namespace hexart {
namespace {

using Kind = Input::Kind;

constexpr int64_t kSecond = 1'000'000'000;
// The kernel's clock for files moves at least this often. Times with no fraction may be as coarse as FAT's.
constexpr int64_t kFineTick = kSecond / 50, kCoarseTick = 2 * kSecond + kFineTick;

int64_t nanoseconds(const timespec& time) { return time.tv_sec * kSecond + time.tv_nsec; }

Input stat_only(std::string path) {
  struct stat status {};
  if (stat(path.c_str(), &status) != 0) return {std::move(path)};
  const Kind kind = S_ISREG(status.st_mode) ? Kind::file : S_ISDIR(status.st_mode) ? Kind::folder : Kind::unreadable;
  return {
      std::move(path),
      kind,
      {static_cast<uint64_t>(status.st_size), status.st_ino, nanoseconds(status.st_mtim), nanoseconds(status.st_ctim)}};
}

// It is read rather than mapped, since whoever owns it may cut it short at any moment.
std::optional<uint64_t> hash_file(const std::string& path) {
  const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  const std::unique_ptr<XXH3_state_t, decltype(&XXH3_freeState)> state(XXH3_createState(), XXH3_freeState);
  if (!file.is_open() || XXH3_64bits_reset(state.get()) != XXH_OK) return std::nullopt;
  constexpr size_t kBufferSize = 64U << 10;
  const auto buffer = std::make_unique_for_overwrite<char[]>(kBufferSize);
  for (;;) {
    const ssize_t count = TEMP_FAILURE_RETRY(read(file.number(), buffer.get(), kBufferSize));
    if (count < 0) return std::nullopt;
    if (count == 0) return XXH3_64bits_digest(state.get());
    XXH3_64bits_update(state.get(), buffer.get(), count);
  }
}

std::string describe_change(const Input& then, Kind now) {
  return then.path + (now == Kind::absent ? " is gone" : then.kind == Kind::absent ? " has appeared" : " has changed");
}

}  // namespace

Input Input::observe(std::string path) {
  timespec now{};
  clock_gettime(CLOCK_REALTIME, &now);
  Input input = stat_only(std::move(path));
  if (input.kind == Kind::file) {
    const std::optional<uint64_t> hash = hash_file(input.path);
    input.hash = hash.value_or(0);
    if (!hash) input.kind = Kind::unreadable;
  }
  const int64_t tick = input.stamp.changed % kSecond == 0 ? kCoarseTick : kFineTick;
  if (input.stamp.changed > nanoseconds(now) - tick) input.stamp = {};
  return input;
}

Input Input::observe(std::string path, std::span<const Input> known) {
  const Input now = stat_only(path);
  const auto same = std::ranges::find_if(
      known, [&](const Input& it) { return it.path == path && it.kind == now.kind && it.stamp == now.stamp; });
  return same != known.end() ? *same : observe(std::move(path));
}

void Input::let_changes_settle() {
  const timespec tick{0, kFineTick};
  nanosleep(&tick, nullptr);
}

uint64_t hash_bytes(std::span<const uint8_t> bytes) { return XXH3_64bits(bytes.data(), bytes.size()); }

std::optional<std::string> InputChecker::find_change(std::span<const Input> inputs) {
  std::optional<std::string> change;
  for (size_t i = 0; i < inputs.size() && !change; ++i) {
    const Input& then = inputs[i];
    Input now = stat_only(then.path);
    if (now.kind == then.kind && now.stamp == then.stamp) {
      i += then.implied;
      continue;
    }
    if (now.kind == Kind::file && then.kind != Kind::absent) now = look_closer(now.path, now.stamp);
    if (now.kind != then.kind || now.hash != then.hash) change = describe_change(then, now.kind);
  }
  if (has_hashed_ && !memo_path_.empty()) write_record(memo_path_, learned_);
  return change;
}

Input InputChecker::look_closer(const std::string& path, const Stamp& stamp) {
  if (!remembered_) {
    remembered_ = read_record<Memo>(memo_path_).value_or(Memo()).files;
    std::ranges::sort(*remembered_, {}, &Input::path);
  }
  const auto known = std::ranges::lower_bound(*remembered_, path, {}, &Input::path);
  const bool is_known = known != remembered_->end() && known->path == path && known->stamp == stamp;
  has_hashed_ = has_hashed_ || !is_known;
  return learned_.files.emplace_back(is_known ? *known : Input::observe(path));
}

}  // namespace hexart
