"""In a real browser: setting a task, answering it, collecting a class's work, and the teaching unit."""

import csv
import json
from urllib.parse import parse_qsl, quote_plus

import pytest
from playwright.sync_api import expect

from tests.app.accessibility import assert_accessible
from tests.app.test_page_learning import DEVICES, Pupil
from vitalife._lessons.unit.lessons import LESSONS
from vitalife._lessons.unit.parts import OnTheBoard

TITLE, QUESTION = "<b>Drei</b> & ../mehr", "<img src=x onerror=alert(1)>\nWhat becomes of it?"
NAME, ANSWER = "=Zoë <i>/..", '@SUM(1); "it",\nblinks'
# As the first release with tasks made and stored them.
WORLD = "H4sIAAAAAAAA_6tQsFUw1lGoBFKGOgpFpTmpQJaTsX6wkbFVgJGBjpEBl3G-IhcAqE886CcAAAA"
TASK = (
    "#v=1&task=1&title=Drei&question=Was+wird+daraus%3F&lock=rule%2Cgrid&hide=verdicts%2Cnames%2Cexplain"
    f"&shape=squares&palette=blue&lines=1&trails=0&speed=5&colours=1&world={WORLD}"
)
HAND_IN = (
    "vita.html#v=1&handin=1&name=J%C3%BCrgen&id=d2854b2e&title=Drei&question=Was+wird+daraus%3F&answer=Es+blinkt."
    f"&time=2026-01-15T09%3A30%3A00.000Z&colours=1&generation=0&start=&world={WORLD}&check=3c8274cd"
)
STORED = {
    "vita.answers": {
        "version": 1,
        "name": "Jürgen",
        "tasks": [{"id": "d2854b2e", "answer": "Es blinkt.", "link": dict(parse_qsl(TASK[1:]))}],
    },
    "vita.handIns": {"version": 1, "handIns": [dict(parse_qsl(HAND_IN.partition("#")[2], True)[:-1])]},
}
DROP = """(files) => {
  const dataTransfer = new DataTransfer();
  for (const [name, text] of files) dataTransfer.items.add(new File([text], name));
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""

# The next question for a sheet names a lesson that there is not.
SPOIL_A_SHEET = """async () => {
  const { transport } = await import("./model/transport.js");
  const { pack, unpack } = await import("./model/packets.js");
  const { send } = transport;
  transport.send = (packet) => {
    const { header } = unpack(packet.buffer);
    if (header.do !== "unit") return send(packet);
    transport.send = send;
    send(pack({ ...header, lesson: 9 }));
  };
}"""


def changed(hand_in, **changes):
    """Another pupil's, with its hash worked out as the docs describe it."""
    *fields, _ = parse_qsl(hand_in.strip().partition("#")[2], True)
    text = "&".join(f"{name}={quote_plus(value, '*')}" for name, value in (dict(fields) | changes).items())
    check = 0x811C9DC5
    for byte in text.encode():
        check = (check ^ byte) * 0x01000193 % 2**32
    return f"vita.html#{text}&check={check:08x}"


def saved(app, user, button):
    with app.page.expect_download() as download:
        user.press(button)
    return download.value.suggested_filename, download.value.path().read_bytes().decode("utf-8-sig")


def set_the_task(app, user):
    app.open_file("x.rle", b"#N Blinker\n#C It has period 2.\nx = 3, y = 1, rule = B3/S23:P20,20\n3o!")
    user.press("Share")
    user.press("Task", "radio")
    user.press("Make the link")
    expect(app.page.get_by_text("Write a question first.")).to_be_visible()
    app.field("Title").fill(TITLE)
    app.page.get_by_role("textbox", name="Question").fill(QUESTION)
    user.press("Make the link")
    expect(app.button("Try it")).to_be_visible()
    link = app.page.get_by_role("textbox", name="Link").input_value()
    user.press("Close")
    return link


def answer_it(app, user, link):
    page, bar = app.page, app.page.locator(".task-bar")
    app.open("2o$2o!", "B36/S23:T30,30")
    own = app.cells()
    page.goto(link)
    expect(bar.locator(".question p").first).to_have_text(QUESTION)
    expect(page.locator(".caption h2")).to_have_text(TITLE)
    app.open("5o!", "B2/S:T50,50")
    (page.touchscreen.tap if user.touch else page.mouse.click)(*app.at(-5, -5))
    user.press("Answer")
    user.press("Hand in")
    expect(app.field("Your name")).to_be_focused()
    app.field("Your name").fill(NAME)
    app.field("Your answer").fill(ANSWER)
    drawn = app.cells()
    page.reload()
    expect(app.population).to_have_text("6")
    for key in ("i", "Control+z", " "):
        app.board.press(key)
    app.field("Speed").fill("11")
    page.wait_for_function("() => document.getElementById('generation').textContent.length > 2")
    expect(page.locator(".fact")).to_have_text(["B3/S23", "Walls 20 × 20"])
    for absent in (app.outcome, *map(app.button, ("Explain", "Objects", "Patterns", "Rule", "Share"))):
        expect(absent).to_be_hidden()
    expect(page.locator(".caption")).not_to_have_attribute("data-explaining", "")
    user.press("World")
    expect(app.field("Width")).to_be_disabled()
    user.press("Answer")
    expect(app.field("Your answer")).to_have_value(ANSWER)
    user.press("Hand in")
    file_name, text = saved(app, user, "Save as a file")
    assert file_name == "vita-Zoë-i-b-Drei-b-mehr.txt"
    handed_link = page.get_by_role("textbox", name="Link").input_value()
    page.keyboard.press("Escape")
    user.press("Leave task")
    expect(page.locator(".fact")).to_have_text(["B36/S23", "Torus 30 × 30"])
    assert (app.cells(), bar.is_visible()) == (own, False)
    return text, handed_link, drawn


def collect_the_class(app, user, text, link, drawn):
    page, cards = app.page, app.page.locator(".hand-in")
    files = [(f"{n}.txt", changed(text, name=f"Pupil {n}")) for n in range(29)]
    files += [("own.txt", text), ("again.txt", text), ("<u>cut.txt", text[:-30]), ("x.rle", "3o!")]
    page.evaluate(DROP, [*files, ("other.txt", HAND_IN), ("new.txt", changed(text, handin="2"))])
    expect(page.locator(".receipt p")).to_have_text(
        [
            "31 hand-ins added. Already here: 1.",
            "<u>cut.txt: This hand-in is damaged, or was cut short.",
            "x.rle: That is no hand-in.",
            "new.txt: This link needs a newer VITA.",
        ]
    )
    late = changed(text, name="Pupil 2", answer="No, it stays.", time="2099-01-01T00:00:00.000Z")
    app.field("Or paste their links").fill(f"Hello!\n{link}\nBest wishes\n{late[:70]}\n{late[70:]}\nBye")
    user.press("Add")
    expect(page.locator(".receipt")).to_have_text("1 hand-in added. Already here: 1.")
    expect(page.locator(".class-work h2")).to_have_text([f"{TITLE} · 31 hand-ins", "Drei · 1 hand-in"])
    expect(cards.locator("canvas")).to_have_count(63)
    expect(cards.nth(3)).to_contain_text("No, it stays.")
    expect(cards.nth(4)).to_contain_text("earlier, same name")
    rows = list(csv.reader(saved(app, user, "CSV")[1].splitlines(keepends=True)))
    assert (len(rows), rows[1][:3]) == (33, [TITLE, f"'{NAME}", f"'{ANSWER}"])
    assert rows[1][4:7] == ["B3/S23", "box:20x20", "6"]
    page.emulate_media(media="print")
    expect(cards.last).to_be_visible()
    expect(page.get_by_role("button")).to_have_count(0)
    page.emulate_media(media="screen")
    user.press("Open the board of =Zo")
    expect(page.locator(".task-bar")).to_contain_text(f"{NAME}: {ANSWER}")
    expect(app.generation).to_have_text(f"{int(rows[1][7]):,}")
    user.press("Stop")
    assert app.cells() == drawn
    user.press("All hand-ins")
    expect(cards).to_have_count(32)


@pytest.mark.parametrize("device", DEVICES)
def test_from_the_teacher_to_the_pupil_and_back(visit, device):
    app = visit(**DEVICES[device])
    user = Pupil(app, touch=device == "tablet")

    collect_the_class(app, user, *answer_it(app, user, set_the_task(app, user)))
    user.press("Overview", "link")
    user.press("Teaching unit", "link")
    user.press("2$", "radio")
    user.press("Open 2.2", "link")
    expect(app.page.locator(".fact")).to_have_text(["B3/S23", "Walls 20 × 20"])
    user.press("Leave task")
    expect(app.page.locator(".worksheet h2")).to_have_text("Lesson 2: Patterns and outcomes")


def test_released_forms_open_on_a_phone_and_each_link_of_the_unit_leads_to_its_task(visit, site):
    stored = [{"name": name, "value": json.dumps(value)} for name, value in STORED.items()]
    state = {"cookies": [], "origins": [{"origin": site.rstrip("/"), "localStorage": stored}]}
    phone = {"viewport": {"width": 360, "height": 700}, "locale": "de", "color_scheme": "dark"}
    app = visit(TASK, storage_state=state, **phone)
    page = app.page
    expect(app.population).to_have_text("3")
    expect(page.get_by_text("Was wird daraus?")).to_be_in_viewport(ratio=1)
    assert app.board.bounding_box()["height"] > 280
    app.button("Antworten").press("Enter")
    expect(app.field("Deine Antwort")).to_have_value("Es blinkt.")
    page.keyboard.press("Escape")
    assert_accessible(page)
    page.goto(site + HAND_IN.removeprefix("vita.html"))
    expect(page.locator(".receipt")).to_have_text("0 Abgaben hinzugefügt. Schon vorhanden: 1.")
    expect(page.locator(".hand-in")).to_contain_text("3 Zellen")
    assert_accessible(page)
    page.goto(f"{site}#learn=unit&task=nowhere")
    expect(page.get_by_text("Diese Aufgabe gibt es in der Reihe nicht.")).to_be_visible()
    assert page.locator(".learn").evaluate("screen => screen.scrollWidth") <= 360
    expect(page.locator(".worksheet h2")).to_be_visible()
    page.evaluate(SPOIL_A_SHEET)
    page.goto(f"{site}#learn=unit&lesson=2")
    expect(page.locator(".unit .problem")).to_contain_text("lesson")
    expect(page.locator(".unit .problem")).to_be_visible()
    expect(page.get_by_text("Wird geöffnet")).to_be_hidden()
    for number, lesson in enumerate(LESSONS, 1):
        page.goto(f"{site}#learn=unit&lesson={number}")
        expect(page.locator(".worksheet h2")).to_contain_text(lesson.title.de)
        for task, link in zip(lesson.tasks, page.locator(".address").all_inner_texts(), strict=True):
            page.goto(link)
            if isinstance(task.place, OnTheBoard):
                expect(page.locator(".caption h2")).to_have_text(task.title.de)
                expect(page.locator(".task-bar")).to_be_visible()
                if task.key == "odd":
                    app.press("Regel")
                    expect(app.field("von Neumann")).to_be_enabled()
                    expect(app.field("Bekannte Regeln")).to_be_hidden()
            else:
                activity = dict(parse_qsl(task.place))["learn"]
                expect(page.locator(f".lesson[data-activity={activity}]")).to_be_visible()
                assert page.url == f"{site}#{task.place}"
