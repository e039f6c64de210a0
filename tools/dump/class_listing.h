// Lists a class as the VM sees it, so a class file's methods appear as the dex code that they translate to.
#pragma once

#include "libdexfile/base/function_ref.h"
#include "libdexfile/class_definition.h"
#include "tools/dump/listing.h"

namespace hexart {

// A line has a pc if it is an instruction's.
using CodeLineVisitor = FunctionRef<void(std::optional<uint32_t> pc, const std::string& text)>;
void list_code(const dex::Pool& pool, const dex::Code& code, CodeLineVisitor visit);

// Prints to the standard output. False, with nothing printed, if the filter asks for methods and admits none.
bool list_class_definition(const dex::ClassDefinition& definition, const DumpFilter& filter);

}  // namespace hexart
