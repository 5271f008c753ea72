"""What the site says to people is marked for translation. docs/architecture.md has the bounds."""

import ast
import re
from html.parser import HTMLParser
from pathlib import Path

import pytest
from django.template.base import Lexer, TokenType

ROOT = Path(__file__).parent.parent
# These speak to whoever runs the command line, or to nobody.
NOT_FOR_PAGES = re.compile(
    r"/(management|migrations|backups)/"
    # These write an adventure's text, and the adventure's reader knows only English.
    r"|/(cartography/readers/(watabou|donjon_text)|dungeons/generator/(making|rooms))\.py"
    r"|gmtools/(cli|data_folder|database|environment|housekeeping|schema|settings)\.py"
)
MARKERS = {"_", "gettext", "gettext_lazy", "gettext_noop", "ngettext", "ngettext_lazy", "pgettext"}
TELLS_A_PERSON = {
    *("Refusal", "Forbidden", "Unknown", "Malformed", "TooLarge", "ValidationError"),
    *("failure", "try_later", "success"),
}
WRITES_THE_LOG = {"announce", "say", "Event", "_log_mark"}
SENTENCE = re.compile(r"[A-Z“{].* [a-z].*[.?!]”?")
TEXT_ATTRIBUTES = {"alt", "aria-label", "hx-confirm", "label", "placeholder", "title"}
BLOCK_OF_ATTRIBUTES = re.compile(r"{% block (\w*class|saving) %}.*?{% endblock %}")
NOT_PROSE = {"code", "kbd", "pre", "script", "style"}
# Names, and examples of what people type for the site to read.
SAME_IN_ANY_LANGUAGE = re.compile(
    r"gmtools|Excel|PDF|CSV|TSV|JSON|xlsx|A4|mm|\d*d\d+\S*|s, 1 hidden"
)


def is_marker(node):
    return isinstance(node, ast.Call) and getattr(node.func, "id", None) in MARKERS


def is_exempt(node):
    match node:
        case ast.Expr(ast.Constant()):  # a docstring
            return True
        case ast.keyword("description") | ast.Assert():  # the API's description is for programmers
            return True
        case ast.Call(ast.Attribute(ast.Name("logger"))):
            return True
        case ast.Raise(ast.Call(ast.Name("ValueError"))):  # a fault in the program
            return True
        case ast.Call(ast.Name(name) | ast.Attribute(attr=name)):
            return name in MARKERS | WRITES_THE_LOG
    return False


def unmarked_in_python(source):
    def walk(node, told):
        if is_exempt(node):
            return
        match node:
            case ast.Constant(str(text)):
                pass
            case ast.JoinedStr() if any(map(is_marker, ast.walk(node))):
                yield ast.unparse(node)  # xgettext does not look inside an f-string
                return
            case ast.JoinedStr(parts):
                text = "".join(
                    one.value if isinstance(one, ast.Constant) else "{}" for one in parts
                )
            case ast.Dict(keys, values):
                for key, value in zip(keys, values, strict=True):
                    if getattr(key, "value", None) not in (
                        "description",
                        "reason",
                    ):  # OpenAPI, sockets
                        yield from walk(value, told)
                return
            case _:
                if isinstance(node, ast.Call):
                    told = ast.unparse(node.func).rpartition(".")[2] in TELLS_A_PERSON
                for child in ast.iter_child_nodes(node):
                    yield from walk(child, told)
                return
        if SENTENCE.fullmatch(text) or (told and re.search(r"[a-z] |\s[a-z]", text)):
            yield text

    return list(walk(ast.parse(source), told=False))


class _Prose(HTMLParser):
    def __init__(self):
        super().__init__()
        self.texts, self.in_code = [], 0

    def handle_starttag(self, tag, attributes):
        self.in_code += tag in NOT_PROSE
        self.texts += [value for name, value in attributes if name in TEXT_ATTRIBUTES and value]

    def handle_endtag(self, tag):
        self.in_code -= tag in NOT_PROSE

    def handle_data(self, text):
        if not self.in_code:
            self.texts.append(text)


def unmarked_in_template(source):
    markup, skipping, source = [], False, BLOCK_OF_ATTRIBUTES.sub("", source)
    for token in Lexer(source).tokenize():
        tag = token.contents.partition(" ")[0] if token.token_type == TokenType.BLOCK else ""
        if tag.removeprefix("end") in ("blocktranslate", "comment"):
            skipping = not tag.startswith("end")
        markup.append(
            token.contents if token.token_type == TokenType.TEXT and not skipping else " "
        )
    prose = _Prose()
    prose.feed("".join(markup))
    prose.close()
    return [
        " ".join(text.split())
        for text in prose.texts
        if re.search("[A-Za-z]{2}", SAME_IN_ANY_LANGUAGE.sub("", text))
    ]


def findings(find, paths):
    assert paths
    return [
        f"{path.relative_to(ROOT)}: {text}"
        for path in paths
        for text in find(path.read_text("utf-8"))
    ]


def test_no_sentence_in_the_sites_python_is_unmarked():
    paths = [path for app in ("gmtools", "sheets") for path in (ROOT / app).rglob("*.py")]
    paths = [path for path in paths if not NOT_FOR_PAGES.search(path.as_posix())]
    assert findings(unmarked_in_python, paths) == []


def test_no_text_in_the_sites_templates_is_unmarked():
    paths = [path for path in (ROOT / "templates").rglob("*") if path.is_file()]
    assert findings(unmarked_in_template, paths) == []


@pytest.mark.parametrize(
    ("source", "found"),
    [
        ('raise Refusal("not now")', True),
        ('raise Unknown(f"{name} is gone.", field="name")', True),
        ("""title = f'# {_("Log")}'""", True),
        ('GONE = "It is gone."', True),
        ('messages.success(request, "All saved")', True),
        ('raise Refusal(_("%(name)s is gone.") % {"name": name}, field="name")', False),
        ('writer.announce("seat", f"{name} takes a seat.")', False),
    ],
)
def test_the_check_of_python_tells_marked_from_unmarked(source, found):
    assert bool(unmarked_in_python(source)) == found


@pytest.mark.parametrize(
    ("source", "found"),
    [
        ("<p>Hello {{ name }}</p>", True),
        ('<button aria-label="Close">×</button>', True),
        ('<p class="big red">{% translate "Hello" %} <code>gmtools serve</code></p>', False),
        ("{% blocktranslate %}Hello <b>{{ name }}</b>{% endblocktranslate %}", False),
    ],
)
def test_the_check_of_templates_tells_marked_from_unmarked(source, found):
    assert bool(unmarked_in_template(source)) == found
