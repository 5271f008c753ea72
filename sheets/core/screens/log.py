from sheets.core.log import Logged
from sheets.core.screens.fragments import Fragment


def log_fragment(entry: Logged) -> Fragment:
    context = {"time": entry.created, "events": [event.told() for event in entry.events]}
    context["secrets"] = entry.secrets
    css = "entry undone" if entry.undone else "entry"
    return Fragment(f"entry-{entry.key}", "core/entry.html", context, css, "li")
