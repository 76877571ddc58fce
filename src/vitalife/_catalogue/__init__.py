"""Well-known patterns with German and English names.

The patterns are data in `patterns/`, a module for each kind. They are Python and not TOML because a
compiled module loads in a fraction of the time. Listing and searching them needs no NumPy.
"""

from functools import cache

from vitalife._catalogue.entry import CATEGORIES, Category, Claims, Entry
from vitalife._catalogue.patterns import ENTRIES

__all__ = ["CATEGORIES", "Category", "Claims", "Entry", "entries", "lookup", "matching", "names"]

_BY_KEY = {entry.key: entry for entry in ENTRIES}
_WITHOUT_JOINERS = str.maketrans("", "", "-_'’")
_WITHOUT_UMLAUTS = str.maketrans("äöü", "aou")
_UMLAUTS_SPELLED_OUT = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})


def entries() -> tuple[Entry, ...]:
    """All patterns by category, the best known of each first."""
    return ENTRIES


def names() -> list[str]:
    """Every name, for suggestions. Keys come last, since of two that differ in case the last is offered."""
    return [name for entry in ENTRIES for name in reversed(entry.names)]


def lookup(name: str) -> Entry | None:
    """The pattern with this key, name or alias, whatever the case, spaces, hyphens and umlauts."""
    return _BY_KEY.get(name) or _by_name().get(_folded(name))


def matching(words: str) -> list[Entry]:
    """The patterns in whose names, category, discoverer or rule all the words occur, else in their texts."""
    wanted = [_folded(word) for word in words.split()]

    def fits(*texts: str) -> bool:
        spellings = [spelling for text in texts for spelling in _spellings(text)]
        return all(any(word in spelling for spelling in spellings) for word in wanted)

    found = [entry for entry in ENTRIES if fits(*_labels(entry))]
    return found or [entry for entry in ENTRIES if fits(*_labels(entry), *entry.about)]


def _labels(entry: Entry) -> tuple[str, ...]:
    return (*entry.names, *CATEGORIES[entry.category], entry.discoverer or "", entry.rule)


@cache
def _by_name() -> dict[str, Entry]:
    return {spelling: entry for entry in ENTRIES for name in entry.names for spelling in _spellings(name)}


def _folded(text: str) -> str:
    if not text.isascii():
        import unicodedata

        text = unicodedata.normalize("NFC", text).lower().translate(_UMLAUTS_SPELLED_OUT)
    return "".join(text.casefold().translate(_WITHOUT_JOINERS).split())


def _spellings(name: str) -> set[str]:
    """Kröte may be typed as Kroete or Krote."""
    return {_folded(name), _folded(name.lower().translate(_WITHOUT_UMLAUTS))}
