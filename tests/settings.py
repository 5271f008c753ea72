from gmtools.settings import *  # noqa: F403
