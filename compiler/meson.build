compiler_sources = files(
  'target/x86/assembler.cc',
  'codegen/code_buffer.cc',
)

compiler_lib = static_library(
  'compiler',
  compiler_sources,
  dependencies: runtime_dep,
  implicit_include_directories: false,
  override_options: no_rtti,
)
compiler_dep = declare_dependency(link_with: compiler_lib, dependencies: runtime_dep)
