"""A sight drawn as if by pen. One drawing serves the screen and paper."""
