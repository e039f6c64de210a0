unit_environment = configure_file(
  input: 'environment.cc.in',
  output: 'environment.cc',
  configuration: {'source_root': meson.project_source_root(), 'jdk_home': host_jdk, 'llvm_mc': 'llvm-mc-14'},
)

# Catch2's macros take several times longer to optimize than the tests take to run.
unit_options = no_rtti + ['optimization=0']
unit_args = ['-DCATCH_CONFIG_FAST_COMPILE']
unit_main = static_library(
  'unit-main',
  'main.cc',
  unit_environment,
  include_directories: root_include,
  cpp_args: unit_args,
  override_options: unit_options,
  build_by_default: false,
)

subdir('libdexfile')
subdir('runtime')
subdir('compiler')

unit_tests = {}
foreach area, parts : {
  'libdexfile': [libdexfile_test_sources, libdexfile_dep],
  'runtime': [runtime_test_sources, runtime_dep],
  'compiler': [compiler_test_sources, compiler_dep],
}
  unit_tests += {
    area: executable(
      area + '-test',
      parts[0],
      dependencies: parts[1],
      link_whole: unit_main,
      cpp_args: unit_args,
      override_options: unit_options,
      build_by_default: false,
    ),
  }
endforeach
