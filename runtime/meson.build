runtime_sources = files(
  'code/stack_map.cc',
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
