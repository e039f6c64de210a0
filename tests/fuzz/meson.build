# Only scripts/fuzz can link these: it builds with Clang. They take just the parts of the runtime that need no VM.
fuzzed_sources = []
foreach name : [
  'launch/class_path.cc',
  'launch/manifest.cc',
  'options.cc',
  'profile/art_profile.cc',
  'profile/atomic_file.cc',
  'profile/defined_classes.cc',
  'profile/import.cc',
  'profile/method_profile.cc',
  'profile/profile_file.cc',
  'profile/profile_writer.cc',
  'profile/program_classes.cc',
  'profile/saved_profile.cc',
  'profile/text_profile.cc',
  'profile/virtual_calls.cc',
  'verifier/check_types.cc',
  'verifier/instruction_checker.cc',
  'verifier/locking.cc',
  'verifier/types.cc',
]
  fuzzed_sources += meson.project_source_root() / 'runtime' / name
endforeach
fuzzed_lib = static_library(
  'fuzzed',
  fuzzed_sources,
  dependencies: libdexfile_dep,
  override_options: no_rtti,
  build_by_default: false,
)
fuzz_support = static_library(
  'fuzz-support',
  'support.cc',
  dependencies: libdexfile_dep,
  override_options: no_rtti,
  build_by_default: false,
)

foreach parser : ['class_file', 'dex', 'profile', 'verifier', 'zip']
  executable(
    parser,
    parser + '.cc',
    dependencies: libdexfile_dep,
    link_with: fuzzed_lib,
    link_whole: fuzz_support,
    # Some of those files also have functions that do need it, which no parser calls.
    link_args: ['-fsanitize=fuzzer', '-Wl,--unresolved-symbols=ignore-all'],
    override_options: no_rtti,
    build_by_default: false,
  )
endforeach
