#include "tests/fuzz/support.h"

void hexart::fuzzing::fuzz(Input input) {
  for_each_dex_class(input, [](const dex::ClassDefinition& definition) { read_everything(definition); });
}
