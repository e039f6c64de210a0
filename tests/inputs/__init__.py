"""Tests with odd, damaged and hostile files, and of the commands that inspect files."""
