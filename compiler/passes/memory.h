// Which accesses may meet, and what a loop may write.
#pragma once

#include <algorithm>
#include <vector>

#include "compiler/ir/loops.h"

namespace hexart::compiler {

// What an access touches, with its base and index unrefined.
struct Location {
  Node* base;
  Node* index;
  int32_t offset;
  Alias alias;
  uint8_t shift;
  uint8_t size;

  static Location of(const Node* access);
  bool operator==(const Location&) const = default;
  bool may_overlap(const Location& other) const;
};

// Whether this use of an object lets nothing else get hold of it, and could do without the object being in memory.
bool looks_without_keeping(const Use& use);

class WriteSet {
 public:
  // One for each loop, by its index.
  static std::vector<WriteSet> of_loops(const LoopForest& forest);

  bool may_change(Alias alias) const {
    return everything_ || std::find(aliases_.begin(), aliases_.end(), alias) != aliases_.end();
  }

 private:
  void add(Alias alias);

  bool everything_ = false;
  std::vector<Alias> aliases_;
};

}  // namespace hexart::compiler
