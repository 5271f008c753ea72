"""Every write. Pages, the API and commands only call these."""
