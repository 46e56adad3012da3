import re
from pathlib import Path
from string import Formatter

from handrail import inbox
from handrail.inbox.wording import LANGUAGES, sentences


def blanks(sentence):
    return {name for _, name, _, _ in Formatter().parse(sentence) if name}


def test_each_sentence_is_in_each_language_with_the_same_blanks():
    for name, versions in sentences().items():
        assert len(versions) == len(LANGUAGES), name
        assert blanks(versions[0]) == blanks(versions[1]), name


def test_each_sentence_that_is_named_exists():
    files = [path for pattern in ("*.py", "*.html") for path in Path(inbox.__file__).parent.rglob(pattern)]
    named = {name for path in files for name in re.findall(r"""say\(["'](\w+\.\w+)["'][,)]""", path.read_text())}
    assert len(named) > 100
    assert named <= sentences().keys()


def test_the_language_is_the_browsers_until_staff_choose(staff):
    assert "Nadie te está esperando" in staff.get("/inbox", headers={"Accept-Language": "fr, es-MX;q=0.8"}).text
    assert "Nobody is waiting" in staff.read()
    staff.press("/inbox/language", language="es")
    assert '<html lang="es">' in staff.get("/inbox").text
