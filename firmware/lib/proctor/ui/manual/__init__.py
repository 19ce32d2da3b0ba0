"""The pages of the manual tools, which players know as table tools."""
