runtime_test_sources = files(
)
