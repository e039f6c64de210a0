// Lists an image's compiled code. It is read as plain ELF, so any build of hexart may have written it, for any ISA.
#pragma once

#include "libdexfile/archive/input_file.h"
#include "tools/dump/listing.h"

namespace hexart {

bool is_elf(const dex::InputFile& file);

// Prints to the standard output, and gives the number of methods shown. Errors name the file.
Checked<size_t> list_image(const dex::InputFile& file, const DumpFilter& filter);

}  // namespace hexart
