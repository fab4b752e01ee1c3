"""Failures that the user can act on, shown without a traceback."""

import sys
from collections.abc import Callable
from typing import NoReturn


class ToolError(Exception):
    pass


def exit_with(main: Callable[[], int]) -> NoReturn:
    try:
        sys.exit(main())
    except (ToolError, OSError) as error:
        sys.exit(f"error: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
