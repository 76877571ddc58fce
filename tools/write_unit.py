"""Write the teaching unit's pages and pictures into docs/, from src/vitalife/_lessons/unit."""

from collections.abc import Iterator
from pathlib import Path

from vitalife._lessons.unit.lessons import ABOUT, LESSONS, sheet
from vitalife._lessons.unit.parts import Block, Code, Picture, Table, prose
from vitalife._support.job import Job
from vitalife._support.text import LANGUAGES, Language, Text

DOCS = Path(__file__).parent.parent / "docs"
PICTURES = "images/unit"
_ON_THIS_COMPUTER = "http://127.0.0.1:2333/"
_WORKSHEETS = Text("lesson.md", "unterrichtsstunde.md")
_SOLUTIONS = Text("lesson-solutions.md", "unterrichtsstunde-loesungen.md")
_TITLE = Text("A teaching unit on the Game of Life", "Eine Unterrichtsreihe zum Spiel des Lebens")
_SOLVED = Text("Plans and solutions for the teaching unit", "Verlauf und Lösungen zur Unterrichtsreihe")
_USE = prose(
    f"""**Print it from VITA**, under “Learn” and “Teaching unit”: there the sheets have room to write, and
    links and QR codes for your own VITA. The links here lead to a `vita` that runs on this computer;
    elsewhere, put their part from `#` on after your VITA's address. [Plans and solutions]({_SOLUTIONS.en})
    are apart. One laptop can [serve the whole class](quickstart.md#a-whole-class), and you can [set tasks of
    your own](tasks.md).""",
    f"""**Zum Drucken** öffnest du in VITA „Lernen“ und „Unterrichtsreihe“: Dort haben die Blätter Platz zum
    Schreiben sowie Links und QR-Codes für dein eigenes VITA. Die Links hier führen zu einem `vita`, das auf
    diesem Rechner läuft; sonst hängst du den Teil ab `#` an die Adresse deines VITA an. [Verlauf und
    Lösungen]({_SOLUTIONS.de}) stehen getrennt. Ein Laptop genügt als [Server für die ganze
    Klasse](schnellstart.md#mit-einer-ganzen-klasse). Eigene Aufgaben stellst du mit „Teilen“ und
    „Aufgabe“.""",
)
_BACK = Text(f"For the [worksheets]({_WORKSHEETS.en}).", f"Zu den [Arbeitsblättern]({_WORKSHEETS.de}).")


def files() -> dict[str, str]:
    """Each file's text, by its path in docs/."""
    written: dict[str, str] = {}
    for language in LANGUAGES:
        for names, solutions in ((_WORKSHEETS, False), (_SOLUTIONS, True)):
            other = Text(f"*[Deutsche Fassung]({names.de})*", f"*[English version]({names.en})*")
            head = [f"# {(_SOLVED if solutions else _TITLE).in_language(language)}"]
            head += [
                text.in_language(language) for text in (other, *([_BACK] if solutions else [ABOUT, _USE]))
            ]
            head.insert(0, "<!-- Written by tools/write_unit.py from src/vitalife/_lessons/unit. -->")
            body = _lessons(language, solutions, written)
            written[names.in_language(language)] = "\n\n".join([*head, *body]) + "\n"
    return written


def _lessons(language: Language, solutions: bool, pictures: dict[str, str]) -> Iterator[str]:
    for number in range(1, len(LESSONS) + 1):
        lesson = sheet(number, solutions=solutions)
        yield f"## {lesson.title.in_language(language)}"
        yield from (_markdown(block, language, pictures) for block in lesson.introduction)
        for section in lesson.sections:
            yield f"### {section.title.in_language(language)}"
            yield from (_markdown(block, language, pictures) for block in section.blocks)
            if section.link:
                yield f"Link: [`{section.link}`]({_ON_THIS_COMPUTER}{section.link})"


def _markdown(block: Block, language: Language, pictures: dict[str, str]) -> str:
    match block:
        case Picture():
            path = f"{PICTURES}/{block.key}-{language}.svg"
            pictures[path] = block.svg(language, Job())
            return f"![{block.description.in_language(language)}]({path})"
        case Code():
            return f"```{'python' if block.source.startswith('def ') else 'text'}\n{block.source}\n```"
        case Table():
            rows = [
                [cell if isinstance(cell, str) else cell.in_language(language) for cell in row]
                for row in block.rows
            ]
            rows.insert(1, ["---"] * len(rows[0]))
            return "\n".join(f"| {' | '.join(row)} |" for row in rows)
    return block.in_language(language)


def main() -> None:
    (DOCS / PICTURES).mkdir(exist_ok=True)
    for old in (DOCS / PICTURES).iterdir():
        old.unlink()
    for path, text in files().items():
        (DOCS / path).write_text(text, encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
