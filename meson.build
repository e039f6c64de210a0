project(
  'hexart',
  'cpp',
  version: '0.1.0',
  meson_version: '>= 1.0.0',
  default_options: [
    'cpp_std=c++20',
    'buildtype=custom',
    'optimization=2',
    'debug=false',
    'warning_level=2',
    'werror=true',
    'b_pie=true',
    'b_staticpic=true',
  ],
)

fs = import('fs')
cpp = meson.get_compiler('cpp')

add_project_arguments(
  # Java forbids fused multiply-add, and the runtime reads the same memory as several types.
  '-ffp-contract=off',
  '-fno-strict-aliasing',
  '-fvisibility=hidden',
  '-fvisibility-inlines-hidden',
  '-fno-plt',
  '-ftls-model=initial-exec',
  '-funwind-tables',
  '-D_FILE_OFFSET_BITS=64',
  # With no absolute path in its objects, ccache serves every checkout and every build folder.
  '-fdebug-prefix-map=@0@=./build'.format(meson.project_build_root()),
  language: 'cpp',
)
if not get_option('debug')
  # Line tables alone: enough for a backtrace, at little cost in build time.
  add_project_arguments('-g1', language: 'cpp')
endif
if host_machine.cpu_family() == 'x86'
  # The x87's wider registers would round differently from Java.
  add_project_arguments('-msse2', '-mfpmath=sse', '-Wno-psabi', language: 'cpp')
elif host_machine.cpu_family() == 'arm'
  add_project_arguments('-Wno-psabi', language: 'cpp')
endif

# Each shared library costs every launch its mapping and relocation, so we link statically where we can.
add_project_link_arguments('-static-libstdc++', '-static-libgcc', '-Wl,--build-id', language: 'cpp')
if not meson.is_cross_build() and cpp.has_link_argument('-fuse-ld=mold')
  add_project_link_arguments('-fuse-ld=mold', language: 'cpp')
endif

if host_machine.cpu_family() == 'mips'
  # MIPS32 has no 64-bit atomic instructions. Compiled code calls the runtime for them, so that one set of locks serves.
  add_project_link_arguments('-l:libatomic.a', language: 'cpp')
endif

library_dirs = meson.get_external_property('library_dirs', [])
archives = {}
foreach name : ['boost_container', 'boost_json', 'boost_program_options', 'deflate', 'ffi_pic', 'xxhash', 'z']
  archives += {name: cpp.find_library(name, static: true, dirs: library_dirs)}
endforeach

# Only a crash report loads the library.
cpp.has_header('libunwind.h', required: true)

# The class library of the machine that runs hexart, and the JDK that lends jni.h and javac to the build.
build_jdk = get_option('jdk')
if build_jdk == ''
  debian_arch = {'x86': 'i386', 'x86_64': 'amd64', 'aarch64': 'arm64', 'arm': 'armhf'}
  build_jdk = '/usr/lib/jvm/java-17-openjdk-' + debian_arch.get(build_machine.cpu_family(), build_machine.cpu_family())
endif
if not fs.exists(build_jdk / 'include/jni.h')
  error('@0@ has no include/jni.h: install OpenJDK 17, or name its folder with -Djdk'.format(build_jdk))
endif
host_jdk = meson.get_external_property('jdk', build_jdk)
jni_dep = declare_dependency(compile_args: ['-isystem' + build_jdk / 'include', '-isystem' + build_jdk / 'include/linux'])

root_include = include_directories('.')

# Type information is kept only in tools/, where Boost.ProgramOptions needs it.
no_rtti = ['cpp_rtti=false']

# The executable holds the layer. The jar is for programs to compile against.
android_libraries = []
foreach jar, package : {'com.android.json.jar': 'libandroid-json-java', 'kxml2.jar': 'libkxml2-java'}
  android_libraries += get_option('jars') / jar
  if not fs.exists(android_libraries[-1])
    error('@0@ is missing: install @1@, or name its folder with -Djars'.format(android_libraries[-1], package))
  endif
endforeach
android_layer = custom_target(
  input: android_libraries,
  output: ['hexart-android.jar', 'android_layer.cc'],
  depfile: 'hexart-android.d',
  command: [
    files('scripts/build-layer'),
    build_jdk,
    meson.project_source_root() / 'runtime/java',
    android_libraries,
    '@OUTPUT@',
    '@DEPFILE@',
  ],
  install: true,
  install_dir: [get_option('datadir') / 'java', false],
)

subdir('libdexfile')
subdir('runtime')
subdir('interpreter')
subdir('compiler')
subdir('tools')

# The executables are defined here so that they land in the top of the build folder.
hexart = executable(
  'hexart',
  'tools/main.cc',
  cpp_args: '-DHEXART_VERSION="@0@"'.format(meson.project_version()),
  dependencies: tools_dep,
  link_whole: runtime_lib,
  link_args: libjvm_link_args,
  link_depends: libjvm_map,
  export_dynamic: true,
  install: true,
)
# gdb looks for an executable's script at its path below this folder.
install_data(
  'tools/hexart-gdb.py',
  install_dir: get_option('datadir') / 'gdb/auto-load' + get_option('prefix') / get_option('bindir'),
)
foreach link : ['dalvikvm', 'dex2oat', 'hexart-run']
  run_command('ln', '-sfn', 'hexart', meson.project_build_root() / link, check: true)
  install_symlink(link, pointing_to: 'hexart', install_dir: get_option('bindir'))
endforeach

# The same objects once more, for programs that embed the VM. It takes the executable's build id, and so its images.
if get_option('b_staticpic')
  build_id_option = custom_target(
    input: hexart,
    output: 'build-id.option',
    command: ['sh', '-c', 'LC_ALL=C readelf -n "$0" | sed -n "s/.*Build ID: /-Wl,--build-id=0x/p"', '@INPUT@'],
    capture: true,
  )
  libjvm = shared_library(
    'jvm',
    'tools/invocation.cc',
    cpp_args: '-DHEXART_INSTALLED_EXECUTABLE="@0@"'.format(get_option('prefix') / get_option('bindir') / 'hexart'),
    dependencies: tools_dep,
    link_whole: runtime_lib,
    link_args: [libjvm_link_args, '@' + build_id_option.full_path(), '-Wl,-z,nodelete', '-Wl,--wrap=__cxa_atexit'],
    link_depends: [libjvm_map, build_id_option],
    install: true,
    install_dir: get_option('libdir') / 'hexart',
  )
endif

portable_module = []
if has_llvm
  # `hexart compile` loads it when the portable back end is chosen. Its C++ library must not stand in for LLVM's.
  portable_module = shared_module(
    'hexart-portable',
    'compiler/portable/llvm_module.cc',
    name_prefix: '',
    cpp_args: '-isystem' + llvm['includedir'],
    link_args: ['-L' + llvm['libdir'], llvm['libs'].split(), '-Wl,--exclude-libs,ALL'],
    install: true,
    install_dir: get_option('libdir') / 'hexart',
  )
endif

hexart_opt = executable(
  'hexart-opt',
  'tools/hexart_opt.cc',
  dependencies: [compiler_dep, archives['boost_program_options']],
  build_by_default: false,
)

subdir('packaging')
if get_option('tests')
  subdir('tests')
endif
