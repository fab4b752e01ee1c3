"""The C++ checks of tools/lint tidy."""
