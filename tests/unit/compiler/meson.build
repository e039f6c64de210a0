compiler_test_sources = files(
  'back_end_test.cc',
  'encodings.cc',
  'program_evaluator.cc',
  'program_executor.cc',
  'random_program.cc',
)

if host_cpu in ['x86_64', 'x86']
  compiler_test_sources += files('x86_assembler_test.cc')
endif
if host_cpu in ['x86_64', 'mips', 'mips64']
  compiler_test_sources += files('mips_assembler_test.cc')
endif
if host_cpu in ['x86_64', 'aarch64']
  compiler_test_sources += files('arm64_assembler_test.cc')
endif
if host_cpu in ['x86_64', 'arm']
  compiler_test_sources += files('arm_assembler_test.cc')
endif
