#include "tests/fuzz/support.h"

void hexart::fuzzing::fuzz(Input input) {
  for_class_file(input, [](const dex::ClassDefinition& definition) { read_everything(definition); });
}
