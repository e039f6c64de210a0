runtime_test_sources = files(
  'stack_map_test.cc',
  'verifier_test.cc',
)
