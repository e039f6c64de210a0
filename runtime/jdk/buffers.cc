#include "runtime/jdk/buffers.h"

#include "runtime/jdk/known.h"
#include "runtime/jdk/throw.h"

namespace hexart {
namespace {

constinit KnownClass kDirectBuffer{"sun/nio/ch/DirectBuffer"};
constinit KnownMethod kNewDirectBuffer{"java/nio/DirectByteBuffer", "<init>", "(JI)V"};
constinit KnownField<int64_t> kAddress{"java/nio/Buffer", "address"};
constinit KnownField<int32_t> kCapacity{"java/nio/Buffer", "capacity"};

}  // namespace

Result<Object*> new_direct_buffer(Thread& self, const void* address, int64_t capacity) {
  if (capacity < 0 || capacity > INT32_MAX) {
    return throw_new(self, "java/lang/IllegalArgumentException",
                     "a buffer cannot have " + std::to_string(capacity) + " bytes");
  }
  return kNewDirectBuffer.construct(self, static_cast<int64_t>(reinterpret_cast<uintptr_t>(address)),
                                    static_cast<int32_t>(capacity));
}

bool is_direct_buffer(Object* object) { return kDirectBuffer.is_instance(object); }

void* direct_buffer_address(Object* buffer) {
  return reinterpret_cast<void*>(static_cast<uintptr_t>(kAddress.get(buffer)));
}

int32_t buffer_capacity(Object* buffer) { return kCapacity.get(buffer); }

}  // namespace hexart
