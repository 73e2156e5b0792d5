import re
from pathlib import Path

HERE = Path(__file__).parent


def test_every_numbered_rule_of_the_manual_has_a_test():
    pages = [HERE.parents[1] / "docs" / page for page in ("rules.md", "species.md", "solo.md")]
    manual = "".join(page.read_text("utf-8") for page in pages)
    rules = set(re.findall(r"^\| ([A-Z]+)-(\d+) \|", manual, re.MULTILINE))
    tests = " ".join(
        name
        for path in HERE.rglob("test_*.py")
        for name in re.findall(r"def (test_\w+)", path.read_text("utf-8"))
    )
    assert len(rules) == 133 + 57
    assert not [rule for rule in rules if f"_{rule[0].lower()}_{rule[1]}_" not in tests]
