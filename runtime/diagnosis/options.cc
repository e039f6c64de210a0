#include "runtime/diagnosis/options.h"

namespace hexart {

DiagnosisOptions& diagnosis_options() {
  static auto* const instance = new DiagnosisOptions;
  return *instance;
}

}  // namespace hexart
