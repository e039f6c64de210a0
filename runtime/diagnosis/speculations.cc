#include "runtime/diagnosis/speculations.h"

#include <fmt/core.h>

#include "libdexfile/base/check.h"
#include "runtime/profile/method_profile.h"

namespace hexart {
namespace {

const char* what_happened(Speculation speculation) {
  switch (speculation) {
    case Speculation::not_null: return "a reference was null";
    case Speculation::in_bounds: return "an index was out of bounds";
    case Speculation::cast_succeeds: return "a cast failed";
    case Speculation::store_succeeds: return "an array got an element of an unexpected class";
    case Speculation::nonzero_divisor: return "a divisor was zero";
    case Speculation::nonnegative_size: return "an array's size was negative";
    case Speculation::never_reached: return "a path was taken for the first time";
    case Speculation::receiver_type: return "an object had a class that the profile had not seen";
    case Speculation::null_unseen: return "a null came that the profile had not seen";
    case Speculation::handler_unused: return "an exception reached a handler that was not compiled";
    case Speculation::resolved: return "a class or member was used for the first time";
    case Speculation::loop_limit: return "a check failed that had been moved before the loop";
    case Speculation::intrinsic: return "the arguments did not suit an intrinsic";
    case Speculation::call_target: return "a method handle or call site had a new target";
    case Speculation::loop_predicate: return "a test before the loop could not prove all its checks";
  }
  HEXART_UNREACHABLE();
}

}  // namespace

std::string describe_failure(Speculation speculation) {
  return fmt::format("{} (guard {})", what_happened(speculation), name_of(speculation));
}

}  // namespace hexart
