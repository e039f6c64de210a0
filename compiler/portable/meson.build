# A cross build has no module: the native one compiles for its ISA.
llvm_config = find_program('llvm-config-19', required: get_option('llvm').disable_auto_if(meson.is_cross_build()))
if llvm_config.found()
  llvm = {}
  foreach question : ['includedir', 'libdir', 'libs']
    llvm += {question: run_command(llvm_config, '--link-shared', '--' + question, check: false).stdout().strip()}
  endforeach
  # Debian's llvm-19 has the program, and only llvm-19-dev the headers.
  has_llvm = get_option('llvm').require(fs.exists(llvm['includedir'] / 'llvm-c/Core.h')).allowed()
else
  has_llvm = false
endif

configure_file(
  output: 'module_folder.h',
  configuration: {'HEXART_MODULE_FOLDER': '"@0@"'.format(get_option('libdir') / 'hexart')},
)
