#include "compiler/ir/arena.h"

#include <algorithm>

namespace hexart::compiler {

Arena::~Arena() {
  while (chunk_ != nullptr) ::operator delete(std::exchange(chunk_, chunk_->previous));
}

void Arena::grow(size_t bytes) {
  // Below malloc's threshold for mmap, so that the next compilation finds these pages already touched.
  constexpr size_t kChunkBytes = size_t{60} * 1024;
  const size_t size = std::max(kChunkBytes, sizeof(Chunk) + bytes);
  char* memory = static_cast<char*>(::operator new(size));
  chunk_ = new (memory) Chunk{chunk_};
  top_ = memory + sizeof(Chunk);
  end_ = memory + size;
}

}  // namespace hexart::compiler
