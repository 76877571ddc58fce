"""The chart in the docs: `python -m benchmarks.chart ROWS.jsonl > docs/images/benchmarks.svg`."""

import json
import math
import sys
from html import escape
from pathlib import Path

GROUPS = {
    "dense": "Dense soups, against lifealg",
    "hashlife": "HashLife, against the faster of lifelib and Golly",
    "tables": "Rule tables, against Golly",
    "larger_than_life": "Larger than Life, against Golly",
    "plane": "Soups on the plane, against QuickLife",
    "census": "Soup census, against apgsearch",
}
LEFT, PER_DOUBLING, LINE, WIDTH = 330, 60, 22, 800
BAR = 'height="15" rx="3" fill="#2453d4"'


def place(ratio: float) -> float:
    return round(LEFT + PER_DOUBLING * math.log2(ratio), 1)


def text(x: float, y: float, words: str, style: str = "") -> str:
    return f'<text x="{x}" y="{y}" {style}>{escape(words)}</text>'


def shortened(name: str) -> str:
    return name.removeprefix("census of ").removesuffix(", one thread")


def chart(rows: list[dict[str, object]]) -> str:
    parts, y = [], 34
    for suite, title in GROUPS.items():
        y += LINE + 8
        parts.append(text(16, y, title, 'font-weight="bold"'))
        for row in rows:
            name, ratio = str(row["name"]), row["ratio"]
            if row["suite"] == suite and isinstance(ratio, float) and not row["own"]:
                y += LINE
                start, end = sorted((LEFT, place(ratio)))
                parts += [
                    text(LEFT - 10, y, shortened(name), 'text-anchor="end"'),
                    f'<rect x="{start}" y="{y - 12}" width="{end - start:.1f}" {BAR}/>',
                    text(end + 6, y, f"{ratio:.1f}×"),
                ]
    scale = [
        f'<path d="M{place(ratio)} 34V{y + 10}" stroke="#dfe3ec"/>'
        + text(place(ratio), 26, f"{ratio}× as fast" if ratio == 1 else f"{ratio}×", 'text-anchor="middle"')
        for ratio in (1, 2, 4, 8, 16, 32, 64, 128)
    ]
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {y + 22}" font-family="sans-serif" '
        'font-size="13" fill="#1b2033"><title>VITA against the fastest peer, on one thread</title>\n'
        + "\n".join(['<rect width="100%" height="100%" rx="8" fill="#fff"/>', *scale, *parts, "</svg>"])
    )


if __name__ == "__main__":
    print(chart([json.loads(line) for line in Path(sys.argv[1]).read_text().splitlines()]))
