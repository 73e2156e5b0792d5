"""Bring the languages' files up to date with the messages in the code: `make messages`.

Give a code, as in `make messages ARGS=de`, to start a new language. Babel's own extractors for
Python and JavaScript miss a message among the values of another, so calls are found here.
"""

import ast
import re
import sys
from collections.abc import Iterable, Iterator
from io import BytesIO
from itertools import takewhile
from pathlib import Path
from string import Formatter
from typing import NamedTuple

from babel import Locale, UnknownLocaleError
from babel.messages import Catalog, Message
from babel.messages.pofile import PoFileError, read_po, write_po
from jinja2 import Environment, nodes

from seti_text.language import FOLDER, FOR_BROWSER

SOURCES = [Path(__file__).parents[1] / name for name in ("service", "clients")]

# What each function's leading arguments are.
_FUNCTIONS = {
    "_": ("english",),
    "N_": ("english",),
    "ngettext": ("english", "plural"),
    "NN_": ("english", "plural"),
    "NP_": ("context", "english"),
    "pgettext": ("context", "english"),
}
_CALL = re.compile(rf"\b({'|'.join(_FUNCTIONS)})\(")
_STRING = "|".join(rf"{quote}(?:[^{quote}\\\n]|\\.)*{quote}" for quote in "'\"")
_TEXT = rf"(?:{_STRING})(?:\s*\+\s*(?:{_STRING}))*"
_SCRIPT_CALL = re.compile(rf"{_CALL.pattern}\s*({_TEXT})(?:\s*,\s*({_TEXT}))?")
_SCRIPT_COMMENT = re.compile(r"^\s*(//|/?\* ).*|^\s*/\*\*.*", re.MULTILINE)
_HEADER = """\
msgid ""
msgstr ""
"Language: {catalog.locale_identifier}\\n"
"Content-Type: text/plain; charset=utf-8\\n"
"Plural-Forms: {catalog.plural_forms}\\n"

"""


class MessageCall(NamedTuple):
    function: str
    texts: list[str]
    """The leading arguments that are literal strings."""
    values: set[str] | None = None
    """The names of the values given, where they can be told."""


def extract(folders: list[Path]) -> Catalog:
    """Every message in the Python, JavaScript and Jinja files of these folders."""
    found = Catalog()
    readers = {".py": _in_python, ".js": _in_script, ".html": _in_template, ".j2": _in_template}
    for path in sorted(path for folder in folders for path in folder.rglob("*.*")):
        if path.suffix in readers and "node_modules" not in path.parts:
            source = path.read_text("utf-8")
            for call in readers[path.suffix](source) if _CALL.search(source) else ():
                _add(found, call, path)
    return found


def update(path: Path, found: Catalog) -> Catalog:
    """Rewrite a language's file with just these messages, sorted, keeping its translations."""
    catalog = read(path) if path.exists() else Catalog(locale=path.stem)
    catalog.update(found, no_fuzzy_matching=True)
    body = BytesIO()
    catalog_in_order = Catalog(locale=catalog.locale)
    for message in sorted(filter(lambda each: each.id, catalog), key=_key):
        catalog_in_order[message.id] = message
    write_po(body, catalog_in_order, width=0, no_location=True, omit_header=True)
    path.write_bytes(_HEADER.format(catalog=catalog).encode() + body.getvalue())
    return catalog


def read(path: Path) -> Catalog:
    with path.open("rb") as file:
        return read_po(file, abort_invalid=True)


def problems(catalog: Catalog, found: Catalog) -> list[str]:
    """Whatever is missing, obsolete or mismatched in a language."""
    wanted = {_key(message): message for message in found if message.id}
    given = {_key(message): message for message in catalog if message.id}
    faults = dict.fromkeys(wanted.keys() - given.keys(), "missing")
    faults |= dict.fromkeys(map(_key, catalog.obsolete.values()), "obsolete")
    for key, message in given.items():
        faults[key] = _fault(message, wanted[key], catalog) if key in wanted else "obsolete"
    return [f"{fault}: {english}" for (english, _), fault in sorted(faults.items()) if fault]


def _fault(message: Message, wanted: Message, catalog: Catalog) -> str:
    english, forms = _forms(wanted.id), _forms(message.string or "")
    if (_forms(message.id), message.auto_comments) != (english, wanted.auto_comments):
        return "out of date"
    if not all(forms) or message.fuzzy:
        return "not translated"
    if len(forms) != (catalog.num_plurals if wanted.pluralizable else 1):
        return "wrong number of forms"
    # A form for one may leave the number out.
    optional = {"count"} if wanted.pluralizable and len(forms) > 1 else set()
    needed = _placeholders(english[-1])
    try:
        fitting = all(needed - optional <= _placeholders(form) <= needed for form in forms)
    except ValueError:
        fitting = False
    return "" if fitting else "wrong placeholders"


def _key(message: Message) -> tuple[str, str]:
    return _forms(message.id)[0], message.context or ""


def _forms(text: str | tuple[str, ...] | list[str]) -> tuple[str, ...]:
    return (text,) if isinstance(text, str) else tuple(text)


def _placeholders(text: str) -> set[str]:
    return {name for _, name, _, _ in Formatter().parse(text) if name is not None}


def _add(found: Catalog, call: MessageCall, path: Path) -> None:
    roles = _FUNCTIONS[call.function]
    if len(call.texts) < len(roles):
        return  # A message from a table.
    parts = dict(zip(roles, call.texts, strict=False))
    forms = tuple(parts[role] for role in ("english", "plural") if role in parts)
    if call.values is not None and not call.function.startswith("N"):
        given = call.values | ({"count"} if "plural" in parts else set())
        if lacking := set().union(*map(_placeholders, forms)) - given:
            raise ValueError(f'{path}: "{forms[0]}" gets no value for {", ".join(lacking)}')
    known = found.get(forms[0], parts.get("context"))
    if known and _forms(known.id) != forms:
        raise ValueError(f'{path}: "{forms[0]}" has another plural, or none, elsewhere')
    found.add(
        forms if "plural" in parts else forms[0],
        context=parts.get("context"),
        auto_comments=[FOR_BROWSER] if path.suffix == ".js" else [],
    )


def _in_python(source: str) -> Iterator[MessageCall]:
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Call(func=ast.Name(id=name)) if name in _FUNCTIONS:
                texts = [each.value if isinstance(each, ast.Constant) else 0 for each in node.args]
                names = {each.arg or "**" for each in node.keywords}
                yield MessageCall(name, _leading(texts), None if "**" in names else names)


def _in_template(source: str) -> Iterator[MessageCall]:
    for node in Environment().parse(source).find_all(nodes.Call):
        if isinstance(node.node, nodes.Name) and node.node.name in _FUNCTIONS:
            texts = [each.value if isinstance(each, nodes.Const) else 0 for each in node.args]
            names = {each.key for each in node.kwargs}
            yield MessageCall(node.node.name, _leading(texts), None if node.dyn_kwargs else names)


def _leading(arguments: Iterable[object]) -> list[str]:
    return [str(each) for each in takewhile(lambda each: isinstance(each, str), arguments)]


def _in_script(source: str) -> Iterator[MessageCall]:
    for function, *arguments in _SCRIPT_CALL.findall(_SCRIPT_COMMENT.sub("", source)):
        pieces = (re.findall(_STRING, each) for each in arguments if each)
        yield MessageCall(function, ["".join(map(ast.literal_eval, each)) for each in pieces])


def main(new_languages: list[str]) -> int:
    new = [FOLDER / f"{Locale.parse(code.replace('-', '_'))}.po" for code in new_languages]
    found, failed = extract(SOURCES), False
    for path in sorted({*FOLDER.glob("*.po"), *new}):
        update(path, found)
        for problem in problems(read(path), found):
            print(f"{path.name}: {problem}")
            failed = True
    return failed


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except (ValueError, PoFileError, UnknownLocaleError) as error:
        sys.exit(str(error))
