"""Reads constraints/, where each file is a board. Needs no LiteX."""

import re
import tomllib
from dataclasses import dataclass, fields
from typing import Any

from coset_soc._rtl import RTL_FOLDER

CONSTRAINTS_FOLDER = RTL_FOLDER.parent / "constraints"

# By their names in a part number, and in nextpnr.
PACKAGES = {"MG285": "CSFBGA285", **{f"BG{n}": f"CABGA{n}" for n in (256, 381, 554, 756)}}


@dataclass(frozen=True, kw_only=True)
class Board:
    name: str
    litex_board: str
    device: str
    profile: str
    oscillator_mhz: float
    sdram: str
    loader: list[str]
    pins: dict[str, str | dict[str, str]]


def board_names() -> list[str]:
    return sorted(file.stem for file in CONSTRAINTS_FOLDER.glob("*.toml"))


def _settings(name: str, heirs: tuple[str, ...] = ()) -> dict[str, Any]:
    if name in heirs:
        raise ValueError(f"`like` leads back to {name}")
    settings = tomllib.loads((CONSTRAINTS_FOLDER / f"{name}.toml").read_text(encoding="utf-8-sig"))
    inherited = _settings(settings.pop("like"), (*heirs, name)) if "like" in settings else {}
    return inherited | settings


def _check_types(board: Board) -> None:
    if type(board.oscillator_mhz) not in (int, float) or not 0 < board.oscillator_mhz < 1000:
        raise ValueError("oscillator_mhz must be a number of MHz, without quotes")
    if not isinstance(board.loader, list) or not isinstance(board.pins, dict):
        raise ValueError("loader must be a list, and pins a table")
    texts = [(key, getattr(board, key)) for key in ("litex_board", "device", "profile", "sdram")]
    texts += [("loader", argument) for argument in board.loader]
    for name, pins in board.pins.items():
        group = pins.values() if isinstance(pins, dict) else [pins]
        texts += [(f"pins.{name}", sites) for sites in group]
    for key, text in texts:
        if not isinstance(text, str):
            raise ValueError(f"{key} must be text, in quotes")


def read_board(name: str) -> Board:
    settings = _settings(name)
    keys = {field.name for field in fields(Board)} - {"name"}
    if wrong := sorted(keys ^ settings.keys()):
        raise ValueError(f"the key {wrong[0]} is {'missing' if wrong[0] in keys else 'unknown'}")
    board = Board(name=name, **settings)
    _check_types(board)
    for pin in ("clk", "reset", "sdram_clock", "serial", "sdram"):
        if pin not in board.pins and f"{pin}_n" not in board.pins:
            raise ValueError(f"pins.{pin} is missing")
    if not re.fullmatch(rf"LFE5U-\d\dF-[678]({'|'.join(PACKAGES)})[CI]", board.device):
        raise ValueError(f"the device {board.device} is not of the form LFE5U-25F-6BG256C")
    return board
