generate_programs = executable(
  'generate-programs',
  'expressions.cc',
  'generate.cc',
  'loops.cc',
  'members.cc',
  'method_writer.cc',
  'statements.cc',
  dependencies: libdexfile_dep,
  override_options: no_rtti + ['optimization=1'],
  build_by_default: false,
)

# hexart, with a pass that is wrong.
wrapped_pass = '_ZN6hexart8compiler15reduce_strengthERNS0_5GraphE'
faulty_hexart = executable(
  'hexart',
  'miscompile.cc',
  objects: hexart.extract_all_objects(recursive: false),
  cpp_args: '-DWRAPPED_PASS="@0@"'.format(wrapped_pass),
  dependencies: tools_dep,
  link_whole: runtime_lib,
  link_args: [libjvm_link_args, '-Wl,--wrap=' + wrapped_pass],
  export_dynamic: true,
  build_by_default: false,
)
