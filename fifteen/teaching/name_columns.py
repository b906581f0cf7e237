"""Which columns of a class list hold the names, where their titles leave no doubt."""

import re

from fifteen.errors import FileError

#: Titles, without spaces or signs.
FULL = re.compile(
    r"(students?|full|display|participant)?names?|nameofstudent|фио|nombre|naam|姓名|氏名"
)
PERSON = re.compile(r"students?|participants?")  # which may head names or numbers
GIVEN = re.compile(
    r"(?!preferred)\w*(first|given|fore|christian|other)names?|initials|vornamen?|prénom|имя|imi[ęe]"
)
FAMILY = re.compile(r"\w*(last|family|sur)names?|(nach|familien)name|apellidos?|фамилия|nazwisko")
EITHER = re.compile(r"name|nom|nombre")  # as in "Vorname, Name" and in "Name, Surname"
IDENTIFIER = re.compile(r"(student|user)?(id|number|no|nr)|e?mail(address)?")


def is_name_title(title: str) -> bool:
    """Whether a title is that of a name, or of a part of one."""
    kinds = FULL, PERSON, GIVEN, FAMILY, EITHER
    return _key(title) == "first" or any(kind.fullmatch(_key(title)) for kind in kinds)


def titled_columns(titles: list[str], wanted: list[str]) -> list[int]:
    """The places of the wanted titles, if all are there."""
    keys = [_key(title) for title in titles]
    for title in wanted:
        if keys.count(_key(title)) > 1:
            raise FileError(f"several columns have the title {title!r}: give --column by number")
    places = [keys.index(key) for key in map(_key, wanted) if key in keys]
    return places if len(places) == len(wanted) else []


def id_column(titles: list[str]) -> int | None:
    """The first column that tells namesakes apart, and is no mark."""
    return next((n for n, title in enumerate(titles) if IDENTIFIER.fullmatch(_key(title))), None)


def name_columns(titles: list[str], rows: list[list[str]]) -> list[int]:
    """One column of whole names, or one of first names and one of surnames. In doubt, none."""
    keys = [_key(title) for title in titles]
    if len(keys) == 1:
        return [0]
    keys = [f"{key}name" if key in ("first", "last", "given", "family") else key for key in keys]
    full, person, given, family, either = (
        [place for place, key in enumerate(keys) if kind.fullmatch(key)]
        for kind in (FULL, PERSON, GIVEN, FAMILY, EITHER)
    )
    parts = given + family
    if len(given) == len(family) == 1:
        return parts
    if len(parts) == len(either) == 1:
        part, name = parts[0], either[0]
        pairs = [(row[part], row[name]) for row in rows if len(row) > max(part, name)]
        if all(piece in whole for piece, whole in pairs):  # "Name" has both parts already
            return either
        return given + either + family
    whole = full or person
    is_parted = any(FAMILY.search(key) for key in keys)  # as in "Primer apellido"
    is_repeated = len({keys[place] for place in whole}) < len(whole)
    return [] if is_parted or is_repeated or (given and not full) else whole[:1]


def _key(title: str) -> str:
    return re.sub(r"[\W_]", "", title.lower())
