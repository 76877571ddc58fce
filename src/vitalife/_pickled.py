"""The names under which pickles know our classes, wherever in the package those live.

A pickle stores a class as its module and its name. So each class whose values reach users sets
`__module__ = "vitalife._pickled"` and has a line in `_HOMES`, which is all that changes when it moves.
Pickles of release 1.0.0 name the modules of that time, and `OldModules` stands in for those that are gone.
"""

from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType

#: For each name in a pickle: the module that has it today, and after a colon its name there if that differs.
_HOMES = {
    "Census": "_analysis.objects.species",
    "Elementary": "_rules.elementary",
    "Epidemic": "_rules.chance.models",
    "ForestFire": "_rules.chance.models",
    "Found": "_search.records",
    "Grid": "_geometry.grid",
    "Growth": "_analysis.outcome.result",
    "Instance": "_analysis.objects.species",
    "LargerThanLife": "_rules.larger_than_life.rule",
    "Investigator": "_rules.investigator",
    "LifeLike": "_rules.life_like.rule",
    "Lifespan": "_search.records",
    "Margolus": "_rules.margolus",
    "Noun": "_catalogue.noun",
    "OutOfTimeError": "_support.errors",
    "Picture": "_world.output",
    "Probability": "_rules.chance.rule",
    "Rect": "_geometry.rect",
    "Rule": "_rules.life_like.rule:LifeLike",
    "SearchResult": "_search.result",
    "Soups": "_search.records",
    "Species": "_analysis.objects.species",
    "Text": "_support.text",
    "Window": "_rules.larger_than_life.windows",
    "WireWorld": "_rules.wireworld",
    "WriteError": "_support.file_errors",
    "built_in_table": "_rules.tables.built_in",
    "parse_rule_file": "_rules.tables.rule_file",
}
_OLD_MODULES = ("_analysis.census", "_analysis.names", "_grid", "_rect", "_rules.rule", "_text")


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"vitalife has no class that is pickled as {name!r}")
    module, _, own_name = _HOMES[name].partition(":")
    return getattr(import_module(f"vitalife.{module}"), own_name or name)


class OldModules:
    """An import hook. It comes last, so Python asks it only about modules that it cannot find."""

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        package, _dot, module = name.partition(".")
        known = package == "vitalife" and module in _OLD_MODULES
        return ModuleSpec(name, self) if known else None  # type: ignore[arg-type]

    def create_module(self, _: ModuleSpec) -> None:
        """None asks for an ordinary, empty module."""

    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__getattr__"] = __getattr__
