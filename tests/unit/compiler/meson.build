compiler_test_sources = files(
  'back_end_test.cc',
  'encodings.cc',
  'mips_assembler_test.cc',
  'program_evaluator.cc',
  'program_executor.cc',
  'random_program.cc',
  'x86_assembler_test.cc',
)
