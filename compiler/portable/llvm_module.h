// The interface of hexart-portable.so, the only part of hexart that links LLVM.
#pragma once

#include <cstddef>
#include <cstdint>

namespace hexart::compiler::portable {

struct LlvmRequest {
  const char* triple;
  const char* cpu;
  const char* features;
  const char* module;  // As text, with one function.
};

// It is valid until the thread's next request.
struct LlvmReply {
  const char* error;  // Null on success.
  const uint8_t* object;
  size_t object_size;
  uint32_t frame_size;  // By how much the function lowers the stack pointer.
};

extern "C" [[gnu::visibility("default")]] void hexart_llvm_compile(const LlvmRequest* request, LlvmReply* reply);

}  // namespace hexart::compiler::portable
