compiler_test_sources = files(
)
