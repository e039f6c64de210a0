// A web page that shows one compilation, from dex code through each pass to machine code.
#pragma once

#include <string>
#include <string_view>

namespace hexart {

namespace compiler {
struct Trace;
}
class Disassembler;

// The methods that the trace names are still loaded.
std::string make_compiler_page(const compiler::Trace& trace, std::string_view isa, const Disassembler& disassembler);

}  // namespace hexart
