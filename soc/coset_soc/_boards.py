"""Reads constraints/, where each file is a board. Needs no LiteX."""

import tomllib
from dataclasses import dataclass
from typing import Any

from coset_soc._rtl import RTL_FOLDER

CONSTRAINTS_FOLDER = RTL_FOLDER.parent / "constraints"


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


def _settings(name: str) -> dict[str, Any]:
    settings = tomllib.loads((CONSTRAINTS_FOLDER / f"{name}.toml").read_text(encoding="utf-8-sig"))
    inherited = _settings(settings.pop("like")) if "like" in settings else {}
    return inherited | settings


def read_board(name: str) -> Board:
    return Board(name=name, **_settings(name))
