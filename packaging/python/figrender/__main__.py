"""The `figrender` command of the wheel, and `python -m figrender`."""

import os
import sys

from figrender.program import find_program


def main() -> None:
    try:
        program = find_program()
        os.execv(program, [program, *sys.argv[1:]])
    except OSError as error:
        print(f"figrender: error: {error}", file=sys.stderr)
        sys.exit(2)


if __name__ == "__main__":
    main()
