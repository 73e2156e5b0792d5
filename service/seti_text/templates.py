"""Messages in HTML templates: `environment.globals.update(TEMPLATE_FUNCTIONS)`.

A message and its values are escaped, but a value that is already markup, such as a link, is kept.
"""

from collections.abc import Callable

from markupsafe import Markup, escape

from seti_text import language


def _gettext(message: str, /, **values: object) -> Markup:
    return escape(language._(message)).format_map(values)


def _pgettext(context: str, message: str, /, **values: object) -> Markup:
    return escape(language.pgettext(context, message)).format_map(values)


def _ngettext(singular: str, plural: str, count: int, /, **values: object) -> Markup:
    form = language.plural_form(singular, plural, count)
    return escape(form).format_map({"count": count, **values})


TEMPLATE_FUNCTIONS: dict[str, Callable[..., Markup]] = {
    "_": _gettext,
    "pgettext": _pgettext,
    "ngettext": _ngettext,
}
