interpreter_sources = files(
)

interpreter_lib = static_library(
  'interpreter',
  interpreter_sources,
  dependencies: runtime_dep,
  implicit_include_directories: false,
  override_options: no_rtti,
)
interpreter_dep = declare_dependency(link_with: interpreter_lib, dependencies: runtime_dep)
