// Sampled stacks, merged where they begin alike, and the two forms in which they are written.
#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <cstdint>
#include <cstdio>
#include <string>
#include <vector>

namespace hexart {

// Each is the letter that marks such a frame in collapsed stacks. async-profiler has the first four too.
enum class FrameKind : char {
  interpreted = '0',
  quick = '1',
  optimized = 'j',
  inlined = 'i',
  ahead_of_time = 'a',
  native = 'n',
  collector = 'g',
  thread = 't',
};

class CallTree {
 public:
  static constexpr uint32_t kRoot = 0;

  // The node for a call from `parent`, which is added if need be.
  uint32_t child(uint32_t parent, FrameKind kind, std::string_view name);
  void charge(uint32_t node, uint64_t milliseconds) { nodes_[node].milliseconds += milliseconds; }

  // A line for each stack: its frames from the oldest, with semicolons between them, and its time.
  void write_collapsed(std::FILE* out) const;
  void write_flame_graph(std::FILE* out, std::string_view title) const;

 private:
  struct Node {
    uint32_t parent;
    uint32_t name;
    FrameKind kind;
    uint64_t milliseconds = 0;  // Its own, without its callees'.
  };

  std::vector<Node> nodes_{Node{kRoot, 0, FrameKind::thread}};  // A parent comes before its children.
  std::vector<std::string> names_;
  boost::unordered_flat_map<std::string, uint32_t> name_numbers_;
  boost::unordered_flat_map<std::tuple<uint32_t, uint32_t, char>, uint32_t> children_;
};

}  // namespace hexart
