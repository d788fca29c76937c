"""Prints a bar chart of parcels.csv as SVG: chart.py LANGUAGE"""

import csv
import sys
from pathlib import Path

WORDS = {
    "en": ("Parcels in each month, in thousands", "To the door", "To a locker"),
    "zh": ("每月包裹量（千件）", "送货上门", "投入快递柜"),
}
BASELINE = 300
PARCELS_PER_PIXEL = 3


def text(x, y, words, anchor="start", size=13):
    print(f'<text x="{x}" y="{y}" text-anchor="{anchor}" font-size="{size}">{words}</text>')


def bar(x, bottom, height, fill):
    print(f'<rect x="{x}" y="{bottom - height}" width="18" height="{height}" fill="{fill}"/>')


title, door, locker = WORDS[sys.argv[1]]
with open(Path(__file__).with_name("parcels.csv"), encoding="utf-8") as file:
    months = list(csv.DictReader(file))

print('<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 700 335" font-family="sans-serif">')
text(350, 28, title, "middle", 17)
for count in range(0, 700, 100):
    y = BASELINE - count // PARCELS_PER_PIXEL
    print(f'<path d="M50 {y}H680" stroke="#D0D5DD"/>')
    text(42, y + 4, count, "end")
for place, (column, name, fill) in enumerate([("door", door, "#4C86C6"), ("locker", locker, "#E0A03C")]):
    bar(230 + 130 * place, 62, 12, fill)
    text(254 + 130 * place, 61, name)
    for i, month in enumerate(months):
        bar(60 + 52 * i + 19 * place, BASELINE, int(month[column]) // PARCELS_PER_PIXEL, fill)
for i, month in enumerate(months):
    text(78 + 52 * i, BASELINE + 20, month["month"], "middle")
print("</svg>")
