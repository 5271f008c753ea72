import nh3
from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt

# Raw HTML stays text, and pictures are off: one from another host would track whoever reads it.
_MARKDOWN = MarkdownIt("js-default", {"breaks": True}).disable("image")


def render_markdown(text: str) -> SafeString:
    schemes = {"http", "https", "mailto"}
    return mark_safe(nh3.clean(_MARKDOWN.render(text), url_schemes=schemes))
