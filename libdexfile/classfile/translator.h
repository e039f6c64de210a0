// Turns a method's JVM bytecode into dex code.
#pragma once

#include "libdexfile/class_definition.h"
#include "libdexfile/classfile/class_file.h"
#include "libdexfile/classfile/described_code.h"
#include "libdexfile/classfile/jvm_code.h"

namespace hexart::dex {

class ConstantPool;

struct JvmMethod {
  const ConstantPool& pool;
  const MemberDefinition& definition;
  uint32_t version;
  Trust trust;
  JvmCode code;
  bool has_offsets_for_lines = false;  // The result's lines give each instruction's offset in the bytecode.
};

// The definition is a class file's, and the method has code.
JvmMethod jvm_method_of(const ClassDefinition& definition, uint32_t method);

// The registers are the operand stack, then the other locals, then the arguments. Only the shape of the stack is
// checked here; types are left to the verifier, which sees the result. The same input gives the same pcs.
Checked<OwnedCode> translate(const JvmMethod& method);
// The same code, with its debug information in full.
Checked<DescribedCode> translate_described(const JvmMethod& method);

// The offset of the bytecode that became the instruction at `pc`, which is one that can throw. Translates again.
std::optional<uint32_t> bytecode_offset_of(JvmMethod method, uint32_t pc);

}  // namespace hexart::dex
