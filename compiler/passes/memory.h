// What a stretch of code may write.
#pragma once

#include <algorithm>
#include <vector>

#include "compiler/ir/loops.h"

namespace hexart::compiler {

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
