"""What users can store since release 1.0.0, and the facts that each thing must show when it is opened."""

import warnings

import vitalife as vl

FUSE = """x = 6, y = 1, rule = Fuse
B5A!
@RULE Fuse
@TABLE
n_states:3
neighborhood:vonNeumann
symmetries:rotate4
1,2,0,1,0,2
2,0,0,1,0,0
"""
SEARCH = {"seed": "k_stored", "rule": "B3/S23/C3"}


def fading(cell, neighbours):
    return (cell + 1) % 3 if cell or 1 in neighbours else 0


def worlds():
    """One of each family of rules."""
    from_function = vl.Rule.from_function(fading, 3, "von-neumann")
    return {
        "wireworld": vl.parse(".BA$C2.6C$.2C!", rule="WireWorld").step(2),
        "table": vl.parse(FUSE).step(),
        "function": vl.pattern("glider", rule=from_function).step(2),
        "ant": vl.pattern("langtons-ant").step(20),
        "larger-than-life": vl.pattern("glider", rule="R2,C3,S2-5,B3,NN").step(2),
        "elementary": vl.pattern("rule-30").step(4),
        "margolus": vl.pattern("glider", rule="Critters", grid="torus:8x8").step(3),
        "forest-fire": vl.World.random("torus:8x6", seed=1, rule="ForestFire,lightning=0.1,seed=7").step(3),
        "epidemic": vl.World.from_array([[1, 2, 1], [1, 1, 1]], "Epidemic,seed=2", "box").step(),
        "history": vl.pattern("glider", rule="LifeHistory").step(5),
        "investigator": vl.parse("3A$C!", rule="LifeInvestigator").step(),
    }


def world_facts(world):
    """The next generations tell whether the rule has come along."""
    later = world.step(3)
    arrays = [world.to_array(), world.marks(), later.to_array(), later.marks()]
    return [
        repr(world.rule),
        str(world.grid),
        world.generation,
        world.bbox,
        *(one.tolist() for one in arrays),
    ]


def values():
    """For each name, a value and the function that tells its facts."""
    each = worlds()
    ash = vl.pattern("t-tetromino").step(10)
    brain = vl.pattern("xq1_03_3@B2/S/C3")
    return {
        **{name: (world, world_facts) for name, world in each.items()},
        **{f"rule of {name}": (world.rule, _rule_facts) for name, world in each.items()},
        "probabilities": (
            each["epidemic"].rule.probabilities,
            lambda each: [(one.key, one.value) for one in each],
        ),
        "matches": (ash.find("blinker"), lambda found: [(repr(one), one.cells.tolist()) for one in found]),
        "profile": (vl.pattern("gosper-gun").profile(), lambda one: [one.to_json(), one.stator.tolist()]),
        "constellation": (ash.objects().constellations[0], lambda one: one.to_json()),
        "objects with states": (brain.objects(), _object_facts),
        "outcome of a row": (vl.pattern("rule-90", grid="torus:8xinf").outcome(), lambda one: one.to_json()),
        "catalogue entry": (
            vl.patterns("glider")[0],
            lambda one: [one.key, one.period, one.world.population],
        ),
    }


def _rule_facts(rule):
    return world_facts(vl.World.from_array([[0, 1, 1, 0], [1, 0, 1, 0]], rule, "torus").replace(generation=2))


def _object_facts(census):
    return [(one.orientation, one.phase, one.states.tolist()) for kind in census for one in kind.instances]


def search_facts(result):
    return [str(result.rule), result.soups, {one.apgcode: one.count for one in result.objects}]


def quietly(work, *arguments):
    with warnings.catch_warnings(action="ignore"):
        return work(*arguments)
