from pathlib import Path

from hatchling.builders.wheel import WheelBuilder

ROOT = Path(__file__).resolve().parent.parent


def test_the_wheel_has_the_templates_and_no_format_sample_or_test():
    files = list(WheelBuilder(str(ROOT)).recurse_included_files())
    assert "gmtools/templates/base.html" in {
        Path(one.distribution_path).as_posix() for one in files
    }
    folders = {Path(one.path).relative_to(ROOT).parts[0] for one in files}
    assert folders == {"gmtools", "sheets", "rulesets", "templates"}
