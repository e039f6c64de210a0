libdexfile_test_sources = files(
  'bytecode_test.cc',
  'class_file_test.cc',
  'dex_file_test.cc',
  'dex_writer_test.cc',
)
