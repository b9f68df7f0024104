"""Writes one maze in every form that is read. A maze is rows of the default letters with one S and one D."""
import json


def translate(rows, symbols):
    return [[symbols[".XSD".index(cell)] for cell in row] for row in rows]


def lines(cells, between="", end="\n"):
    return "".join(between.join(map(str, row)) + end for row in cells)


def cell_of(rows, letter):
    row = next(number for number, row in enumerate(rows) if letter in row)
    return row, rows[row].index(letter)


def every_form(rows, time):
    """Gives {name: (body, query)}, each a request for the same exact-time problem."""
    height, width = len(rows), len(rows[0])
    (start_row, start_column), (end_row, end_column) = cell_of(rows, "S"), cell_of(rows, "D")
    ends = {"start": f"{start_row},{start_column}", "end": f"{end_row - height},{end_column - width}"}
    header, bits = f"{height} {width} {time}\n", translate(rows, (0, 1, 0, 0))
    stars, starred = translate(rows, " *AB"), {"wall": "*", "floor": " ", "start": "A", "end": "B"}
    stripped = header + "".join(line.rstrip() + "\n" for line in lines(stars).splitlines())
    forms = {
        "rows": (json.dumps({"grid": rows}), {}),
        "bare rows": (json.dumps(rows), {}),
        "cells": (json.dumps({"grid": [list(row) for row in rows]}), {}),
        "one string": (json.dumps({"grid": lines(rows)}), {}),
        "judge text": (header + lines(rows) + "0 0 0\n", {}),
        "bare text": (lines(rows, end="\r\n"), {}),
        "spaces as floor": (lines(stars), starred),
        "spaces stripped, under a header": (stripped + "0 0 0\n", starred),
        "spaced cells": (lines(translate(rows, "o*AB"), " "), {"wall": "*", "start": "A", "end": "B"}),
        "blocks": (lines(translate(rows, "·█🐭🧀")), {"floor": "·", "start": "🐭", "end": "🧀"}),
        "digits as ends": (header + lines(translate(rows, ".#01")), {"start": "0", "end": "1"}),
        "JSON matrix": (json.dumps({"grid": bits}), {"wall": "1", **ends}),
        "JSON booleans": (json.dumps(translate(rows, (True, False, True, True))), {"floor": "true", **ends}),
        "digits run together": (lines(bits), {"wall": "1", **ends}),
        "matrix under a header": (header + lines(bits, " "), {"wall": "1", **ends}),
        "matrix": (lines(translate(rows, (0, -1, 20, 30)), " "), {"wall": "-1", "start": "20", "end": "30"}),
        "decimals": (lines(translate(rows, ("1.0", "0.0", "1.0", "1.0")), " "), {"floor": "1", **ends}),
        "commas": (lines(bits, ",", "\r\n"), {"wall": "1", **ends}),
        "semicolons": (lines(rows, ";"), {}),
        "spreadsheet": (header + lines(translate(rows, ("", "X", "S", "D")), "\t"), {"floor": " "}),
        "a comma after each row": (lines(bits, ",", ",\n"), {"wall": "1", **ends}),
        "quotes": (lines(translate(rows, ('","', '""""', '"S"', '"D"')), ","), {"wall": '"'}),
        "Excel's separator": ("sep=|\r\n" + lines(rows, "|", "\r\n"), {}),
        "a named separator": (lines(rows, ":"), {"separator": ":"}),
        "all else floor": (lines(translate(rows, "~XSD")).replace("~", "_", 1), {"other": "floor"}),
        "words": (lines(translate(rows, ("open", "wall", "in", "out")), ", "),
                  {"wall": "wall", "start": "in", "end": "out"}),
        "Moving AI": (f"type octile\nheight {height}\nwidth {width}\nmap\n" + lines(translate(rows, ".@GS")),
                      ends),
    }
    return {name: (body, {**query, "time": time}) for name, (body, query) in forms.items()}
