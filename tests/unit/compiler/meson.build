compiler_test_sources = files(
  'x86_assembler_test.cc',
)
