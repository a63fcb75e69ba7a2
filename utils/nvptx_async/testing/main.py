"""Run lit, and end with one plain line that counts the results."""

from typing import Any

import lit.main


def main(settings: dict[str, str]) -> None:
    """Run lit with `settings` as the parameters that -D can override."""
    print_results = lit.main.print_results

    def print_totals(tests: list[Any], *rest: Any) -> None:
        print_results(tests, *rest)
        codes = [test.result.code for test in tests]
        passed = codes.count(lit.Test.PASS)
        failed = sum(code.isFailure for code in codes)
        print(f"\n{passed} passed, {failed} failed", flush=True)

    lit.main.print_results = print_totals
    lit.main.main(settings)
