libdexfile_test_sources = files(
)
