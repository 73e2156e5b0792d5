"""The quick policy: rules of thumb that try nothing out. `easy` and `medium` play by it.

It takes nothing from the tuned evaluation, so those two keep their strength when that changes.
"""

from seti_bots.compiled import prefer_compiled

prefer_compiled(__name__, __path__)
