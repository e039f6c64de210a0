libdexfile_sources = files(
  'base/check.cc',
  'base/fmt.cc',
  'archive/bytes.cc',
  'archive/jimage.cc',
  'archive/zip.cc',
  'bytecode/assembler.cc',
  'bytecode/code.cc',
  'bytecode/flow.cc',
  'bytecode/instruction.cc',
  'descriptor.cc',
  'mutf8.cc',
  'pool.cc',
  'synthetic_class.cc',
  'class_checks.cc',
  'classfile/attributes.cc',
  'classfile/class_file.cc',
  'classfile/constant_pool.cc',
  'classfile/instruction_translator.cc',
  'classfile/jvm_code.cc',
  'classfile/operand_stack.cc',
  'classfile/subroutines.cc',
  'classfile/translator.cc',
  'dex/dex_annotations.cc',
  'dex/dex_class.cc',
  'dex/dex_code.cc',
  'dex/dex_file.cc',
  'dex/dex_tables.cc',
  'dex/encoded_value.cc',
)

libdexfile_needs = declare_dependency(
  include_directories: root_include,
  dependencies: [archives['z'], archives['xxhash'], archives['boost_container']],
)
libdexfile_lib = static_library(
  'dexfile',
  libdexfile_sources,
  dependencies: libdexfile_needs,
  implicit_include_directories: false,
  override_options: no_rtti,
)
libdexfile_dep = declare_dependency(link_with: libdexfile_lib, dependencies: libdexfile_needs)
