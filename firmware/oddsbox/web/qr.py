"""The link with the token, as a QR code."""

from functools import lru_cache

import segno


@lru_cache(maxsize=2)
def rows(link: str) -> tuple[str, ...]:
    """`#` is a light module. Only 29 modules and a thin quiet zone fit the panel at double size."""
    code = segno.make_qr(link, error="L")
    if code.version not in (1, 2, 3):
        # Capitals pack tighter, and mean the same in a scheme and a host name.
        address, mark, token = link.partition("#")
        code = segno.make_qr([address.upper(), mark + token], error="L")  # type: ignore[arg-type]
    return tuple(
        "".join(" " if dark else "#" for dark in row) for row in code.matrix_iter(border=1)
    )
