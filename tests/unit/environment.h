// Where the unit tests find their inputs. The build defines these, so a test executable runs from any folder.
#pragma once

#include <string>

namespace hexart::test {

// The top of the source tree.
std::string source_root();
// The OpenJDK 17 folder of the ISA under test.
std::string jdk_home();
// The command that runs llvm-mc, the oracle for instruction encoders.
std::string llvm_mc();

}  // namespace hexart::test
