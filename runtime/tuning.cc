#include "runtime/tuning.h"

namespace hexart {

Tuning& tuning() {
  static auto* const instance = new Tuning;
  return *instance;
}

}  // namespace hexart
