"""A name in the letters that an address or a file's name can hold anywhere."""

import re
import unicodedata

# Latin letters that are not a plain one with a mark, then Greek and Cyrillic.
_SPELLINGS = {
    letter: plain
    for each in (
        "æ:ae œ:oe ð:d þ:th ı:i ŋ:ng ə:e",
        "α:a β:v γ:g δ:d ε:e ζ:z η:i θ:th ι:i κ:k λ:l μ:m ν:n ξ:x ο:o π:p ρ:r σ:s τ:t υ:y φ:f",
        "χ:ch ψ:ps ω:o",
        "а:a б:b в:v г:g д:d е:e ж:zh з:z и:i к:k л:l м:m н:n о:o п:p р:r с:s т:t у:u ф:f х:kh",
        "ц:ts ч:ch ш:sh щ:shch ъ: ы:y ь: э:e ю:yu я:ya є:ye і:i ґ:g",
        "ђ:dj ј:j љ:lj њ:nj ћ:c џ:dz ѕ:dz",
    )
    for letter, _, plain in (entry.partition(":") for entry in each.split())
}


def slug_of(name: str) -> str:
    """“Łódź BC” is `lodz-bc`. A script with no spelling here, such as Chinese, is left out."""
    apart = unicodedata.normalize("NFKD", name).casefold()
    bare = "".join(letter for letter in apart if not unicodedata.combining(letter))
    plain = "".join(map(_plain, bare.replace("ου", "ou")))
    return re.sub(r"[-\s]+", "-", re.sub(r"[^\w\s-]", "", plain)).strip("-_")


def _plain(letter: str) -> str:
    if letter.isascii():
        return letter
    if letter in _SPELLINGS:
        return _SPELLINGS[letter]
    # Unicode does not take ł or ø apart, but its name for them says which letter has the stroke.
    if found := re.match(r"LATIN SMALL LETTER (\w) WITH ", unicodedata.name(letter, "")):
        return found[1].lower()
    return "" if letter in "‘’ʼ·" else " "
