"""The `gmtools` command: Django's command line, with hyphens and a default of `serve`."""

import os
import sys

from django.core.management import execute_from_command_line


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "gmtools.settings"
    command, *rest = sys.argv[1:] or ["serve"]
    execute_from_command_line(["gmtools", command.replace("-", "_"), *rest])
