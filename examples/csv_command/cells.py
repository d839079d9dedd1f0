"""What one cell is: missing, a number or a category."""

from __future__ import annotations

import re
from collections import Counter
from itertools import filterfalse
from typing import Collection, Iterable
from unicodedata import normalize

# A spreadsheet's errors, in its user's language: #DIV/0!, #NOM ?, #N/A, Err:502. The words are
# listed, so that #FOOD and HTTP:503 stay words. #IT is left off, as it may be a department.
WORDS_FOR_NA = "nv|yok|n/disp|saknas|hiányzik|nedostupný|není_k_dispozici"
WORDS_FOR_ERR = (
    "err|erro|eroare|fehler|feil|fejl|fel|fout|virhe|hiba|hata|chyba|błąd|greška|nap|klaida|kļūda"
    "|galat|lỗi|ошибка|помилка|гр|σφάλμα|エラー|오류|错误|錯誤"
)
ERROR = rf"#\S+\s?[!?]|#\w/\w|#({WORDS_FOR_NA})|###+|({WORDS_FOR_ERR})\s?[:\uff1a]5\d\d"
MISSING = re.compile(rf"|\?|na|n/a|<na>|nan|null|{ERROR}", re.IGNORECASE)
DASH = r"[-\u2010-\u2015\u2212]"
PADDING = r"[ \u2007]"  # LibreOffice writes some of it as figure spaces.
GAP = re.compile(rf"{MISSING.pattern}|none|({DASH}|[.\u2026])+{PADDING}*", re.IGNORECASE)
# A spreadsheet's Comma Style writes zero so. It is the one cell that keeps spaces at its end.
PADDED_DASH = re.compile(DASH + PADDING + "{3,}")

# These two are lists and no patterns, so that A11, 4th and INV 1234 stay text. So does the gene
# variant rs4680, as a rupee has a capital.
CURRENCY_WORDS = r"chf|eur|usd|gbp|inr|zł|kč|kr\.?|(?-i:R)(s\.?|p\.?|m)"
UNITS_WITH_NO_SPACE = "kg|mg|lbs?|oz|km|cm|mm|ml|°c|°f"
CURRENCY = f"([a-z]{{0,3}}[$\xa2-\xa5\u0e3f\u20a0-\u20c0]|{CURRENCY_WORDS})"  # such as $, R$ or €
ACCOUNTING_ZERO = re.compile(rf"{CURRENCY}\s*{DASH}+|{DASH}+\s*{CURRENCY}", re.IGNORECASE)

PLAIN = re.compile(r"-?\d+(?:\.\d+)?")  # Most cells are of this kind, so it gets a quick path.
BARE = re.compile(r"[-+\u2212]?(\d+\.?|\d*[.,]\d+)([eE][-+\u2212]?\d+)?")
WHOLE = re.compile(r"[-+\u2212]?\d{1,15}([.,]00?)?")
OTHER_MARK = {".": ",", ",": "."}
DRESSED = r"""
    (?P<before> [-+]? (%(currency)s \s*)? | %(currency)s \s* [-+] )
    (?P<digits>
        ( \d+
        | [1-9]\d{0,2} (?P<space> [%(other)s '\u2019\xa0\u2009\u202f] )  # in groups of three,
          (\d\d (?P=space))* \d{3} ((?P=space) \d{3})*                   # or of two, as in India
        ) ([%(mark)s] \d*)?
        | [%(mark)s] \d+
    )
    (?P<power> e[-+]?\d+ | \s?%% | )
    (?P<after> \s* %(currency)s | %(unit)s | \s ([^\W\d]|°) [\w/.]* (\s [a-z]{1,3})? | )  # or sq ft
"""
DRESS = {"currency": CURRENCY, "unit": UNITS_WITH_NO_SPACE}
NUMBER = {
    mark: re.compile(DRESSED % dict(DRESS, mark=mark, other=other), re.IGNORECASE | re.VERBOSE)
    for mark, other in OTHER_MARK.items()
}
IP_ADDRESS = re.compile(r"((25[0-5]|2[0-4]\d|1?\d?\d)(\.|$)){4}")


# ---- Missing


def is_missing(cell: str) -> bool:
    return MISSING.fullmatch(cell) is not None


def is_gap(cell: str) -> bool:
    """Say whether a cell is missing among numbers, where None and a dash are no words.

    A padded dash is one too, as it tells nothing of its column's kind. Only to_number sees its 0.
    """
    return GAP.fullmatch(cell) is not None


# ---- Numbers
# A bare number has only digits, a sign, a decimal mark and an exponent. Any other is dressed.


def is_bare(cell: str) -> bool:
    return BARE.fullmatch(cell) is not None


def bare_number(cell: str) -> float:
    return float(cell.replace(",", ".").replace("\u2212", "-"))


def parse(cell: str, mark: str) -> re.Match[str] | None:
    """Take a number apart, given its decimal mark. An accountant's brackets are a minus."""
    if cell.startswith("'-"):  # An export has guarded it from being taken for a formula.
        cell = cell[1:]
    if ACCOUNTING_ZERO.fullmatch(cell):
        cell = re.sub(DASH + "+", "0", cell)
    signed = re.sub(r"\(([^()]*)\)", r"-\1", cell).replace("\u2212", "-")
    return NUMBER[mark].fullmatch(signed)


def to_number(cell: str, mark: str) -> float | None:
    """Return the amount in a cell, or None if it holds none with this decimal mark."""
    if mark == "." and PLAIN.fullmatch(cell):
        return float(cell)
    if is_bare(cell) and OTHER_MARK[mark] not in cell:
        return bare_number(cell)
    parts = parse(cell, mark)
    if not parts:
        return 0.0 if PADDED_DASH.fullmatch(cell) else None
    sign = "-" if "-" in parts["before"] else ""
    digits = re.sub(rf"[^\d{mark}]", "", parts["digits"])
    # Dividing by 100 would round twice, and 18.7% would not be quite 0.187.
    power = "e-2" if "%" in parts["power"] else parts["power"]
    return bare_number(sign + digits + power)


def unit_of(cell: str) -> str | None:
    """Return a number's currency, % or unit, without a plural s: "" for none, None for a word."""
    if is_bare(cell):
        return ""
    parts = parse(cell, ".") or parse(cell, ",")
    if not parts:
        return None
    percent = "%" if "%" in parts["power"] else ""
    return percent + re.sub(r"[-+.\s]|(?<=\w\w)s$", "", fold(parts["before"] + parts["after"]))


def is_currency(unit: str) -> bool:
    return re.fullmatch(CURRENCY, unit.upper(), re.IGNORECASE) is not None


def could_be_number(cell: str) -> bool:
    """Say whether a cell reads as a number. Only its column can tell 63 kg from 12 Broadway."""
    return unit_of(cell) is not None


def dressed_or_words(cells: Iterable[str]) -> list[str]:
    """Return the cells that are neither gaps nor bare numbers."""
    return list(filterfalse(GAP.fullmatch, filterfalse(BARE.fullmatch, cells)))


def shared_unit(cells: Collection[str]) -> str:
    """Return the unit that most of these distinct cells have, or else a currency or %, or ""."""
    for unit, count in Counter(filter(None, map(unit_of, dressed_or_words(cells)))).most_common():
        if 2 * count > len(cells) or is_currency(unit) or unit == "%":
            return unit
    return ""


def words_among(cells: Collection[str]) -> set[str]:
    """Return those of a column's distinct cells that are no numbers in the unit that it shares."""
    others = dressed_or_words(cells)
    if 2 * len(list(filter(IP_ADDRESS.fullmatch, others))) > len(cells):
        return set(cells)
    units = ("", shared_unit(cells))
    return {cell for cell in others if unit_of(cell) not in units}


def are_numbers(cells: Iterable[str]) -> bool:
    """Say whether most of a column's cells are numbers, its gaps aside."""
    filled = [cell for cell in cells if not is_gap(cell)]
    words = words_among(dict.fromkeys(filled))
    return most(cell not in words for cell in filled)


# ---- Words


def fold(cell: str) -> str:
    """Return the form in which text is compared: case, padding and Unicode's variants aside."""
    return normalize("NFKC", cell.rstrip()).lower()


def class_of(cell: str) -> str:
    """Return the form in which labels are compared. Yes and yes are alike, as are 1 and 1.0."""
    return repr(bare_number(cell)) if is_bare(cell) else fold(cell)


def category_of(cell: str) -> str:
    """Return the category that a cell names. Red, red and "red." are one, and "" is missing."""
    return "" if is_missing(cell) else fold(cell).rstrip(".")


def most(facts: Iterable[object]) -> bool:
    counts = Counter(map(bool, facts))
    return counts[True] > counts[False]
