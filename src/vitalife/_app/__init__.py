"""The app: one session for each browser tab, and the page of plain ES modules in `page/`.

Python does all the simulating. A session takes packets and sends packets, and works in short slices when its
host asks. It knows no thread and no socket; `_server` is one host for it.

    session        takes commands in turn, and shares out the slices
    packets        the form of a message, and the checked reading of its fields
    replies        answers, notes and refusals
    commands/      what the page may ask for
    workspace      what the commands act on
    tasks          slow requests, which go on beside the run
    editing/       changes to the world, the selection, undo and redo
    tab_rules      the rule files that one tab knows
    running/       speed, jumps, the outcome, checkpoints and the population graph
    page_updates   when the page is sent what it shows; `description` is the settings and the selection
    frames         the part in view as bits or `shades`, with the `layers` that some looks need
    square_states  the colours of a zoomed-out frame
    thumbnails     small pictures of patterns and worlds
    explaining     why one cell becomes what it does
    autosave       when the page is sent the drawing to store, in the form of `world_encoding`
    downloads      files for the user; `film` is a GIF under way
    findings       the lists of objects and of search results
    lesson_starts  the worlds that Compare and Print begin with
    unit_pages     the teaching unit, for the page
    solver_queue   the turns that all tabs take at the solver
    profiles       the profile of the board
    library        what all tabs get alike: the catalogue, the `gallery` and `automata`, the first pictures
    page_constants what Python and the page must agree on, such as the `palettes`
    site_address   where share links lead; `qr_codes` shows them
    limits         what one tab may use
"""
