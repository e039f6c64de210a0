tools_sources = files(
  'argument_files.cc',
  'cache/cache.cc',
  'cache/cached_run.cc',
  'cache/compiler_process.cc',
  'cache/files.cc',
  'cache/image_keeper.cc',
  'cache/image_key.cc',
  'cache/image_output.cc',
  'cache/inputs.cc',
  'cache/key_recorder.cc',
  'cache/queue.cc',
  'cache/record.cc',
  'cache/self_command.cc',
  'cache/survey.cc',
  'cache/trim.cc',
  'cache_command.cc',
  'art_commands.cc',
  'call_command.cc',
  'call_target.cc',
  'call_values.cc',
  'class_set.cc',
  'command_line.cc',
  'commands.cc',
  'compile_command.cc',
  'compile_options.cc',
  'compile_progress.cc',
  'compile_steps.cc',
  'cross_compile.cc',
  'daemon_command.cc',
  'dex_command.cc',
  'dex_command_inputs.cc',
  'launch.cc',
  'dump/class_listing.cc',
  'dump/compiler_page.cc',
  'dump/disassembler.cc',
  'dump/image_listing.cc',
  'dump_command.cc',
  'main_class.cc',
  'plain_text.cc',
  'profile_command.cc',
  'run_command.cc',
  'run_options.cc',
  'stats_file.cc',
  'status_command.cc',
  'suggestion.cc',
  'terminal.cc',
  'vm_options.cc',
  'verify_command.cc',
  'view_command.cc',
)
tools_sources += custom_target(
  input: [
    'dump/page/compiler.html',
    'dump/page/compiler.css',
    'dump/page/compiler.js',
    'dump/page/flow_graph.js',
    'dump/page/intervals.js',
    common_page_parts,
  ],
  output: 'compiler_page_text.cc',
  command: [embed_page, 'kCompilerPage', '@INPUT@'],
  capture: true,
)

tools_needs = [interpreter_dep, compiler_dep, archives['boost_program_options']]
tools_lib = static_library('tools', tools_sources, dependencies: tools_needs, implicit_include_directories: false)
tools_dep = declare_dependency(link_with: tools_lib, dependencies: tools_needs)

# The executable is itself the libjvm.so that the JDK's native libraries ask for: the dynamic loader finds that soname
# already loaded. Only they call most JVM_* functions, so the whole runtime is linked in.
libjvm_map = files('libjvm.map')
libjvm_link_args = ['-Wl,-soname,libjvm.so', '-Wl,--version-script=' + meson.current_source_dir() / 'libjvm.map']
