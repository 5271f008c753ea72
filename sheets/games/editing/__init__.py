"""The builder’s forms. They are drawn from a game file’s text, and they change only that."""
