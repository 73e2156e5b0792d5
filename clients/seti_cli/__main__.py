import sys

from seti_cli.main import main

if __name__ == "__main__":
    sys.exit(main())
