"""Write the sample of a class's tokens: `python -m tests.formats.write_class_tokens`."""

from pathlib import Path

from seti_cli.admin.enrolment import TokenSheet

SAMPLE = Path(__file__).with_name("class-tokens-1.csv")
# The last player was being created when the run broke off.
TOKENS = {"Li, José": "first-token", "=สมชาย": "second-token", "Ada": ""}

if __name__ == "__main__":
    SAMPLE.unlink(missing_ok=True)
    sheet = TokenSheet(SAMPLE)
    for name, token in TOKENS.items():
        sheet.save(name, token)
