"""Describes pandas' tables and numpy's arrays. `mistakes/tables/picture.rs` reads these words.

Only what they already hold is read: selecting a column would fill caches that pandas acts on.
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    Picture = Callable[[Any, int], str]

MOST_COLUMNS, MOST_SHOWN, MOST_SCANNED = 100, 6, 100_000
TEXT_TYPES = ("object", "str", "string")
DECORATIONS = str.maketrans("", "", "$€£%, ")
# How much data may be compared in a run.
bytes_left = 200 << 20


def picture(value: Any, name: str, picture_of: Picture) -> str:
    try:
        if name == "ndarray":
            corner = value[(slice(MOST_SHOWN + 1),) * value.ndim] if 0 < value.ndim < 3 else None
            cut = "" if corner is None else ": " + _items(corner.tolist(), picture_of)
            return f"array(shape {value.shape}, {value.dtype}{cut})"
        if name == "DataFrame":
            rows, width = value.shape
            columns = _items(value.columns._values[: MOST_COLUMNS + 1].tolist(), picture_of, MOST_COLUMNS)
            index = ", ".join(picture_of(key, 80) for key in value.index.names if key is not None)
            size = f"{_count(rows, 'row')} × {_count(width, 'column')}"
            return f"DataFrame({size}: {columns[1:-1] or 'none'}{index and '; index '}{index})"
        if name == "Series" or name.endswith("Index"):
            items = value._values[: MOST_SHOWN + 1].tolist()
            kinds = {type(item) for item in items if type(item) is not float or item == item}
            is_text = str(value.dtype) in TEXT_TYPES and str in kinds and not kinds & {int, float}
            title = picture_of(value.name, 80) + ", " if type(value.name) is str else ""
            size = f"{_count(len(value), 'row')} of {'text' if is_text else value.dtype}"
            return f"{name}({title}{size}: {_items(items, picture_of)[1:-1]})"
        if name.endswith(("GroupBy", "Indexer")):
            whole = picture(value.obj, type(value.obj).__name__, picture_of)
            return f"groups of {whole}" if name.endswith("GroupBy") else whole
        if name in ("Timestamp", "Timedelta", "NAType", "NaTType") or name.endswith("DType"):
            return repr(value)
    except Exception:  # Another version of the library may keep these elsewhere.
        pass
    return f"<{name}>"


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"


def _items(items: list[Any], picture_of: Picture, most: int = MOST_SHOWN) -> str:
    inner = max(most // 2, 2)
    parts = [_items(it, picture_of, inner) if type(it) is list else picture_of(it, 80) for it in items[:most]]
    return f"[{', '.join(parts + ['…'] * (len(items) > most))}]"


def fingerprint(value: Any, name: str) -> str | None:
    """Differs once the data has changed. Unset where that cannot be told."""
    try:
        if name == "ndarray":
            return str(_digest(value))
        if name in ("DataFrame", "Series"):
            labels = tuple(map(object.__hash__, value.axes))
            return str(hash((*labels, *(_digest(block.values) for block in value._mgr.blocks))))
    except Exception:
        pass
    return None


def _digest(array: Any) -> int:
    global bytes_left
    if type(array).__name__ != "ndarray":
        if hasattr(array, "_pa_array"):  # Arrow's arrays never change.
            return object.__hash__(array._pa_array)
        parts = [array._ndarray] if hasattr(array, "_ndarray") else [array._data, array._mask]
        return hash(tuple(map(_digest, parts)))
    if array.nbytes > bytes_left:
        raise MemoryError
    bytes_left -= array.nbytes
    return hash(array.tobytes("A"))


def columns_of_text(values: list[Any]) -> list[tuple[str, bool, str | None]]:
    """For each: its name, whether most of it spells numbers, and the first text that is no plain number."""
    found: dict[str, tuple[str, bool, str | None]] = {}
    for value in values:
        name = type(value).__name__
        try:
            table = value.obj if name.endswith("GroupBy") else value
            is_frame = type(table).__name__ == "DataFrame"
            for title, column in table.iloc[:, :MOST_COLUMNS].items() if is_frame else [(table.name, table)]:
                key = title if type(title) is str else ""
                if key not in found and str(column.dtype) in TEXT_TYPES:
                    texts = [item for item in column.iloc[:MOST_SCANNED].tolist() if type(item) is str]
                    if texts:
                        found[key] = key, *_judge(texts)
        except Exception:
            pass
    return list(found.values())


def _judge(texts: list[str]) -> tuple[bool, str | None]:
    sample = texts[:: len(texts) // 200 + 1]
    numbers = sum(_is_number(text.translate(DECORATIONS)) for text in sample)
    odd = next((text[:40] for text in texts if not _is_number(text)), None)
    return 2 * numbers >= len(sample), odd


def _is_number(text: str) -> bool:
    try:
        float(text)
    except ValueError:
        return False
    return True


def labels_of(series: Any) -> list[str]:
    return [label for label in series.index[:1000].tolist() if type(label) is str]
