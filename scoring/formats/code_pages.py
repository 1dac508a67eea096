"""Which alphabet text is in, where it is not Unicode and does not say.

A file has only a few accented names, which is too little for the statistics that detection
libraries use. So each code page is judged by how many words it spells as no language would.
"""

import re
from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

USUAL = "cp1252"
# The likeliest first, which settles a tie.
CODE_PAGES = {
    USUAL: "Windows-1252 (Western European)",
    "cp1250": "Windows-1250 (Central European)",
    "cp850": "MS-DOS 850 (Western European)",
    "mac-roman": "Mac Roman",
    "cp852": "MS-DOS 852 (Central European)",
    "cp1251": "Windows-1251 (Cyrillic)",
}
_MOST_WORDS = 300
_WORD = re.compile(rb"[A-Za-z\x80-\xff]{1,60}")

# The accented letters of a word all belong to one of these.
_ALPHABETS = [
    set(letters)
    for letters in (
        *("àâæçéèêëîïôœùûüÿ", "áàâãçéêíóôõúüñ", "àçéèíïòóúüìù", "äöüßéåæøëè", "áðéíóúýþæö"),
        *("ąćęłńóśźż", "áäčďéěíĺľňóôŕřšťúůýž", "áéíóöőúüű", "čćđšž", "ăâîşţ", "äõöüšž"),
        "абвгдеёжзийклмнопрстуфхцчшщъыьэюяєіїґ",
    )
]
_RARE_LETTERS = set("âêîôûëïÿìùòõãœæðþďĺľňŕťźűăşţ")
_LETTER = r"[^\W\d_¹²³¼½¾ºª]"
_STRAY = "[‚ƒ†‡ˆ˜‰‹›¢¤¥¦§¨¬¯±¸³¹¼¾µ¶˘˛ˇ˝˙ı\u2200-\u25ff\ufb01\ufb02\uf8ff\ufffd]"
_MISPLACED_SIGN = re.compile(
    rf"{_LETTER}{_STRAY}|{_STRAY}{_LETTER}|[£”™º]{_LETTER}|{_LETTER}[¡¿£„]|[a-z]º"
    rf"|{_LETTER}[“«»°•©®÷…]+[a-z]|[a-z]\xa0[a-z]{{1,3}}$"
)
# Letters in places where their own languages never put them.
_MISPLACED_LETTER = re.compile(
    "è[aeioukz]|ø[aou]|[ìùò].|ñ(?![aeiouáéíóú])|[ieo]æ$|ê[bdgkz]|õ(?!e)|û[cskz]|ã[^oe]|œ(?![uil])"
    "|ÿ.|^ß|[bdfgjlnrtw][šž][gmnrs]|[a-z][а-џ]|[а-џ][a-z]|[à-ÿ]{4}"
    "|[ai]è$|(?:au|ei|[eou])á$"
)


class Guess(NamedTuple):
    codec: str
    examples: list[str]  # a few words that are in doubt, if any is


def guess_code_page(lines: Iterable[bytes]) -> Guess:
    found = (word[0] for line in lines for word in _WORD.finditer(line) if not word[0].isascii())
    words = list(dict.fromkeys(islice(found, 20 * _MOST_WORDS)))[:_MOST_WORDS]
    spelled = {codec: [word.decode(codec, "replace") for word in words] for codec in CODE_PAGES}

    def oddness(codec: str) -> tuple[int, int]:
        odd = sum(map(_is_odd, spelled[codec]))
        # Where the usual one spells every word properly, a rare letter is no reason to leave it.
        rare = sum(letter in _RARE_LETTERS for letter in "".join(spelled[codec]).lower())
        return odd, 0 if codec == USUAL else rare

    codec = min(CODE_PAGES, key=oddness)
    doubtful = [
        ours
        for ours, usual in zip(spelled[codec], spelled[USUAL], strict=True)
        if ours != usual or _is_odd(ours)
    ]
    return Guess(codec, doubtful[:3])


def _is_odd(word: str) -> bool:
    if _MISPLACED_SIGN.search(word) or _MISPLACED_LETTER.search(word.lower()):
        return True
    for part in re.findall(f"{_LETTER}+", word):
        accented = {letter for letter in part.lower() if not letter.isascii()}
        if not any(accented <= alphabet for alphabet in _ALPHABETS):
            return True
        if not part.replace("ß", "").isupper() and _has_stray_case(part):
            return True
    return False


def _has_stray_case(word: str) -> bool:
    """An accented capital after the first letter, or a small accented letter among capitals."""
    if any(letter.isupper() and not letter.isascii() for letter in word[1:]):
        return True
    return len(word) > 2 and "".join(filter(str.isascii, word[1:])).isupper()
