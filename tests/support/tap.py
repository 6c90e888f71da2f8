"""Runs one unittest file and reports in TAP: tap.py FILE [PART-OF-A-TEST-NAME]."""

import importlib
import sys
import unittest
from pathlib import Path


def each_test(suite):
    for test in suite:
        yield from each_test(test) if isinstance(test, unittest.TestSuite) else [test]


def main(file, wanted=""):
    sys.path.insert(0, str(Path(file).parent))
    suite = unittest.defaultTestLoader.loadTestsFromModule(importlib.import_module(Path(file).stem))
    tests = [test for test in each_test(suite) if wanted in test.id()]
    print(f"1..{len(tests)}")
    passed = True
    for number, test in enumerate(tests, 1):
        result = unittest.TestResult()
        unittest.TestSuite([test]).run(result)
        skip = f" # SKIP {result.skipped[0][1]}" if result.skipped else ""
        print("ok" if result.wasSuccessful() else "not ok", number, "-", test.id() + skip)
        for case, trace in result.failures + result.errors:
            print("\n".join(f"# {line}" for line in [str(case), *trace.splitlines()]))
        sys.stdout.flush()
        passed &= result.wasSuccessful()
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
