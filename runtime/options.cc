#include "runtime/options.h"

namespace hexart {

Options& options() {
  static auto* const instance = new Options;
  return *instance;
}

}  // namespace hexart
