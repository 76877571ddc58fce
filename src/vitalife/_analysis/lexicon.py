NAMES: dict[str, tuple[str, str, str, str, str]] = {}
