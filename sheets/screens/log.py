from sheets.screens.fragments import Fragment
from sheets.services.log import Logged


def log_fragment(entry: Logged) -> Fragment:
    context = {"time": entry.created, "events": [event.told() for event in entry.events]}
    css = "entry undone" if entry.undone else "entry"
    return Fragment(f"entry-{entry.key}", "tables/live/entry.html", context, css, "li")
