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
  'jdk/boot.cc',
  'jdk/boot_image.cc',
  'jdk/buffers.cc',
  'jdk/callers.cc',
  'jdk/class_loaders.cc',
  'jdk/known.cc',
  'jdk/libraries.cc',
  'jdk/math.cc',
  'jdk/mirrors.cc',
  'jdk/module_natives.cc',
  'jdk/properties.cc',
  'jdk/signals.cc',
  'jdk/stack_trace.cc',
  'jdk/strings.cc',
  'jdk/system.cc',
  'jdk/throw.cc',
  'jdk/unsafe.cc',
  'jdk/unused_imports.cc',
  'jni/arrays.cc',
  'jni/env.cc',
  'jni/java_vm.cc',
  'jni/members.cc',
  'jni/objects.cc',
  'jni/strings.cc',
  'memory/low_memory.cc',
  'natives/binding.cc',
  'natives/builtin.cc',
  'natives/invoke_native.cc',
  'options.cc',
  'profile/method_profile.cc',
)

# Debian's names for each architecture: in a package, and in a library's path.
debian_names = {
  'x86': ['i386', 'i386-linux-gnu'],
  'x86_64': ['amd64', 'x86_64-linux-gnu'],
  'arm': ['armhf', 'arm-linux-gnueabihf'],
  'aarch64': ['arm64', 'aarch64-linux-gnu'],
  'mips': ['mipsel', 'mipsel-linux-gnu'],
  'mips64': ['mips64el', 'mips64el-linux-gnuabi64'],
}[host_machine.cpu_family()]
configure_file(
  input: 'config.h.in',
  output: 'config.h',
  configuration: {
    'version': meson.project_version(),
    'default_jdk': meson.is_cross_build() ? '/usr/lib/jvm/java-17-openjdk-' + debian_names[0] : build_jdk,
    'multiarch': debian_names[1],
  },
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
