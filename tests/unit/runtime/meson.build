runtime_test_sources = files(
  'control_group_test.cc',
  'heap_test.cc',
  'profile_test.cc',
  'range_allocator_test.cc',
  'stack_map_test.cc',
  'verifier_test.cc',
)
