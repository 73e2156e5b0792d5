"""Rewrite the sample token file: `python -m tests.formats.write_tokens`."""

import os
import shutil
from pathlib import Path

from seti_client.tokens import SavedTokens

SAMPLE = Path(__file__).with_name("tokens-1")
SERVER = "seti.example:443"
NAME = "สมชาย"
TOKENS = ["sample-newer", "sample-older"]


def main():
    shutil.rmtree(SAMPLE, ignore_errors=True)
    os.environ["SETI_CONFIG_DIR"] = str(SAMPLE)
    for token in reversed(TOKENS):
        SavedTokens([SERVER], NAME).save(token)


if __name__ == "__main__":
    main()
