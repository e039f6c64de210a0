"""The test suites behind tests/run.py."""
