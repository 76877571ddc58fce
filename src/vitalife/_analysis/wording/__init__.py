"""Outcomes and objects in English and German. It takes plain values, so both can import it.

    kinds              the kinds of object (still life, oscillator, ...), and the one table of their words
    object_names       what one object is called, with or without a name of its own, and its speed
    object_sentences   "On the board: 2 blocks and a glider that flies away."
    outcome_sentences  "The pattern is blinking from generation 9 on: two states alternate."
    profile_sentences  "A gun of period 30.", and the names of its figures
    phrases            counts of cells and generations, directions, and lists with "and"

The names themselves are data, in `_catalogue.object_names`.
"""
