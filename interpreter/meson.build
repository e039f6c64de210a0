interpreter_sources = files(
  'interpreter.cc',
  'link.cc',
  'run.cc',
  'slow_paths.cc',
  'threaded_code.cc',
  'locks.cc',
)

interpreter_lib = static_library(
  'interpreter',
  interpreter_sources,
  # Without these GCC merges the handlers' dispatch jumps, hoists loads across them and packs their stores into vectors.
  # clang-tidy refuses -fno-crossjumping, which the parameter stands for.
  cpp_args: cpp.get_supported_arguments('-fno-gcse', '--param=min-crossjump-insns=1000', '-fno-tree-vectorize'),
  dependencies: runtime_dep,
  implicit_include_directories: false,
  override_options: no_rtti,
)
interpreter_dep = declare_dependency(link_with: interpreter_lib, dependencies: runtime_dep)
