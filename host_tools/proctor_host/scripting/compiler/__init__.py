"""Compiles the AST to the code that the device interprets."""
