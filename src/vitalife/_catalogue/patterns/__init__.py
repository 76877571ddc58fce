"""The catalogue's data. Cells, discoverers and years are common knowledge among Life enthusiasts."""

from vitalife._catalogue.entry import Claims, Entry
from vitalife._text import Text

ENTRIES = (
    Entry(
        "block", "still-life", Text("Block", "Block"), Text("Block.", "Block."), "2o$2o!", Claims(period=1)
    ),
    Entry(
        "beehive",
        "still-life",
        Text("Beehive", "Bienenstock"),
        Text("Beehive.", "Bienenstock."),
        "b2o$o2bo$b2o!",
        Claims(period=1),
    ),
    Entry(
        "blinker",
        "oscillator",
        Text("Blinker", "Blinker"),
        Text("Blinker.", "Blinker."),
        "3o!",
        Claims(period=2),
    ),
    Entry("toad", "oscillator", Text("Toad", "Kröte"), Text("Toad.", "Kröte."), "b3o$3o!", Claims(period=2)),
    Entry(
        "beacon",
        "oscillator",
        Text("Beacon", "Leuchtfeuer"),
        Text("Beacon.", "Leuchtfeuer."),
        "2o$o$3bo$2b2o!",
        Claims(period=2),
    ),
    Entry(
        "pulsar",
        "oscillator",
        Text("Pulsar", "Pulsar"),
        Text("Pulsar.", "Pulsar."),
        "2b3o3b3o2$o4bobo4bo$o4bobo4bo$o4bobo4bo$2b3o3b3o2$2b3o3b3o$o4bobo4bo$o4bobo4bo$o4bobo4bo2$2b3o3b3o!",
        Claims(period=3),
    ),
    Entry(
        "glider",
        "spaceship",
        Text("Glider", "Gleiter"),
        Text("Glider.", "Gleiter."),
        "bo$2bo$3o!",
        Claims(period=4, shift=(1, 1)),
    ),
    Entry(
        "lwss",
        "spaceship",
        Text("Lightweight spaceship", "Leichtes Raumschiff"),
        Text("Lightweight spaceship.", "Leichtes Raumschiff."),
        "bo2bo$o$o3bo$4o!",
        Claims(period=4, shift=(-2, 0)),
    ),
    Entry(
        "gosper-gun",
        "gun",
        Text("Gosper glider gun", "Gospers Gleiterkanone"),
        Text("Gosper glider gun.", "Gospers Gleiterkanone."),
        "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!",
        Claims(period=30, growth=5),
    ),
    Entry(
        "r-pentomino",
        "methuselah",
        Text("R-pentomino", "R-Pentomino"),
        Text("R-pentomino.", "R-Pentomino."),
        "b2o$2o$bo!",
        Claims(lifespan=1103),
    ),
    Entry(
        "acorn",
        "methuselah",
        Text("Acorn", "Eichel"),
        Text("Acorn.", "Eichel."),
        "bo$3bo$2o2b3o!",
        Claims(lifespan=5206),
    ),
    Entry(
        "diehard",
        "methuselah",
        Text("Diehard", "Diehard"),
        Text("Diehard.", "Diehard."),
        "6bo$2o$bo3b3o!",
        Claims(lifespan=130),
    ),
)
