"""The `gmtools` command: Django's command line, with hyphens and a default of `serve`."""

import gc
import io
import os
import sys
from importlib.metadata import version

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line, get_commands, load_command_class

OUR_APPS = ("gmtools", "gmtools.accounts", "sheets")


def main() -> None:
    gc.set_threshold(20_000)  # or a fifth of the start goes on collecting among new modules
    os.environ["DJANGO_SETTINGS_MODULE"] = "gmtools.settings"
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8")  # Windows would pick a code page when piped
    try:
        _run(sys.argv[1:])
    except ImproperlyConfigured as error:
        sys.exit(str(error))


def _run(arguments: list[str]) -> None:
    import django

    django.setup()
    if arguments in (["-h"], ["--help"], ["help"]):
        print(_overview())
    elif arguments == ["--version"]:
        print(version("gmtools-rpg"))
    elif not arguments or arguments[0].startswith("-"):
        execute_from_command_line(["gmtools", "serve", *arguments])
    else:
        execute_from_command_line(["gmtools", arguments[0].replace("-", "_"), *arguments[1:]])


def _overview() -> str:
    ours = sorted((name, app) for name, app in get_commands().items() if app in OUR_APPS)
    lines = [
        f"  {name.replace('_', '-'):<15} {load_command_class(app, name).help}" for name, app in ours
    ]
    return "\n".join(
        [
            "usage: gmtools [COMMAND]",
            "",
            *lines,
            "",
            "With no command it serves. See COMMAND --help.",
        ]
    )
