compiler_sources = files(
  'ir/arena.cc',
  'ir/block.cc',
  'ir/builder.cc',
  'ir/declared_oracle.cc',
  'ir/dominators.cc',
  'ir/facts.cc',
  'ir/graph.cc',
  'ir/loops.cc',
  'ir/node.cc',
  'ir/parser.cc',
  'ir/printer.cc',
  'ir/verifier.cc',
  'passes/dead_code.cc',
  'passes/driver.cc',
  'passes/pipeline.cc',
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
