runtime_sources = files(
  'classes/access.cc',
  'classes/class.cc',
  'classes/define.cc',
  'classes/dispatch.cc',
  'classes/initialize.cc',
  'classes/layout.cc',
  'classes/loader.cc',
  'classes/method_body.cc',
  'classes/modules.cc',
  'classes/registry.cc',
  'classes/resolve.cc',
  'classes/symbol.cc',
  'code/stack_map.cc',
  'jdk/known.cc',
  'jdk/mirrors.cc',
  'memory/low_memory.cc',
  'options.cc',
  'profile/method_profile.cc',
)

runtime_needs = [libdexfile_dep, jni_dep, archives['boost_json'], archives['ffi_pic'], unwind_dep, dependency('threads')]
runtime_lib = static_library(
  'runtime',
  runtime_sources,
  dependencies: runtime_needs,
  implicit_include_directories: false,
  override_options: no_rtti,
)
runtime_dep = declare_dependency(link_with: runtime_lib, dependencies: runtime_needs)
