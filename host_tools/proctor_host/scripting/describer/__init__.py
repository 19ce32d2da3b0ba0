"""Describes the AST in English, for `proctor cards show`, the card page and prompts."""
