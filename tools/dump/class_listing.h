// Lists a class as the VM sees it, so a class file's methods appear as the dex code that they translate to.
#pragma once

#include "libdexfile/class_definition.h"
#include "tools/dump/listing.h"

namespace hexart {

// Prints to the standard output. False, with nothing printed, if the filter asks for methods and admits none.
bool list_class_definition(const dex::ClassDefinition& definition, const DumpFilter& filter);

}  // namespace hexart
