"""`python -m vitalife` is the same as `vita`."""

from vitalife._cli import main

if __name__ == "__main__":
    raise SystemExit(main())
