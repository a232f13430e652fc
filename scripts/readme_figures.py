"""The README's figures, from the records. They stand between <!-- NAME --> and <!-- /NAME -->."""

from collections.abc import Iterable

from coset._lab.bench.cfs_tables import MAIN_SET, TABLE_3, mean_signature_ms
from coset._lab.bench.mceliece_tables import PUBLISHED
from coset._lab.records import RECORDS
from coset_soc._shapes import PROFILES

_HQC, _STERN = "hqc-1-v5.1", "stern-653"
_MCELIECE, _GOPPA = "mceliece348864", "goppa-niederreiter-2960-56"
_CYCLES_PER_MS = 1000 * PROFILES["hqc"].clock_mhz  # all profiles have one clock


def _time(cycles: int) -> str:
    return f"{cycles / _CYCLES_PER_MS:.{0 if cycles > 10 * _CYCLES_PER_MS else 2}f} ms"


def _row(family: str, status: str, name: str, *counts: int) -> str:
    cells = (f"{_time(cycles)} ({cycles:,})" for cycles in counts)
    return f"| {' | '.join((family, status, f'`{name}`', *cells))} |\n"


def _table() -> str:
    decap, mceliece = RECORDS["quick"].read()["decap"], RECORDS["mceliece"].read()
    hqc = RECORDS["hqc"].read()[_HQC]["soc"]
    stern = RECORDS["ags"].read()["engine"][_STERN]
    stern_keygen = RECORDS["schemes-accelerated"].read()[_STERN]["soc"]["keygen"]["cycles"]

    def goppa(name: str) -> list[int]:
        made = (mceliece[part][name]["cycles"] for part in ("keygen", "encap_from_memory"))
        return [*made, decap[name]["cycles"]]

    kem = hqc["keygen"]["cycles"], hqc["encap"]["cycles"], decap[_HQC]["cycles"]
    return (
        "| Family | [Status](docs/schemes.md) | For example | Key pair | Encapsulate or sign "
        "| Decapsulate or verify |\n|---|---|---|---:|---:|---:|\n"
        + _row("HQC", "draft; no known attack", _HQC, *kem)
        + _row("Stern, AGS", "unaudited", _STERN, stern_keygen, stern["sign"], stern["verify"])
        + _row("Classic McEliece", "disputed", _MCELIECE, *goppa(_MCELIECE))
        + _row("Goppa KEMs", "disputed", _GOPPA, *goppa(_GOPPA))
    )


def _speed_ups() -> str:
    quick, schemes, cfs, ags = (RECORDS[name].read() for name in ("quick", "schemes", "cfs", "ags"))
    schemes |= RECORDS["hqc"].read()

    def decap(name: str) -> str:
        soc, software = quick["decap"][name], schemes[name]["soc-sw"]["decap"]
        return f"`{name}`, decapsulation | {soc['cycles']:,} | {software['cycles']:,}"

    in_software = cfs["soc"][MAIN_SET]["software_cycles_per_attempt"]
    attempt = f"{quick['attempt'][MAIN_SET]:,} | {in_software:,}"
    engine, software = ags["engine"][_STERN], schemes[_STERN]["soc-sw"]["sign"]
    signing = f"{engine['sign']:,} | {software['cycles']:,}"
    return f"""\
| Family | For example | Cycles on the SoC | In software there |
|---|---|---:|---:|
| HQC | {decap(_HQC)} |
| Stern, AGS | `{_STERN}`, signing | {signing} |
| Classic McEliece | {decap(_MCELIECE)} |
| Goppa KEMs | {decap(_GOPPA)} |
| Parallel-CFS, which is broken | `{MAIN_SET}`, each further attempt | {attempt} |
| DAGS, which is broken | {decap("dags-5")} |
| DRANKULA, which is broken | {decap("drankula-128")} |
"""


def _span(values: Iterable[int]) -> str:
    ordered = sorted(values)
    return f"{ordered[0]:,} to {ordered[-1]:,}"


def _figures() -> str:
    decap = RECORDS["quick"].read()["decap"]
    cycles, loading = (
        _span(decap[name][key] for name in PUBLISHED) for key in ("cycles", "key_load_cycles")
    )
    keygen = RECORDS["mceliece"].read()["keygen"]["mceliece348864f"]["cycles"]
    signing_ms = mean_signature_ms(RECORDS["cfs"].read(), MAIN_SET)
    routed = [RECORDS[f"fpga-ulx3s-85f-{name}"].read() for name in ("hqc", "sign", "mceliece")]
    areas = ", ".join(f"{each['lut4']['used']:,} as `{each['profile']}`" for each in routed)
    peers = RECORDS["peers"].read()

    def worst(operation: str, peer: str) -> str:
        rows = (row for row in peers if (row["operation"], row["peer"]) == (operation, peer))
        return f"{max(row['ratio'] for row in rows):.2f}"

    return f"""\
{_speed_ups()}
- **HQC-1** also fits an AVR. **Stern**'s signer checks its own work within its count.
- **Classic McEliece** decapsulates on the SoC in {cycles} cycles, hashing and drivers
  included, and in exactly as many for a bad ciphertext. The fastest published decoder in pure
  hardware takes {_span(PUBLISHED.values())}, though from the bare key; loading ours takes
  {loading} once. A `mceliece348864f` key pair takes {_time(keygen)}.
- **Parallel-CFS** runs its whole guess loop in hardware, so a mean signature takes about
  {signing_ms} ms at 50 MHz. The paper needs {TABLE_3[MAIN_SET][1]} s of a 3.2 GHz Xeon.
- **The whole SoC** meets timing at {routed[0]["clock_mhz"]} MHz on a ULX3S 85F. In LUT4, it takes
  {areas}.
  A small profile fits the 25F.
- **On x86**, measured on an {peers[0]["cpu"]} with the `{peers[0]["backend"]}` back end: Classic
  McEliece's decapsulation with the key loaded takes up to
  {worst("decap", "pqcrypto-classicmceliece")} of the time of `pqcrypto-classicmceliece`, and key
  generation up to {worst("keygen", "pq-mceliece")} of `pq-mceliece`'s.
"""


def with_figures(readme: str) -> str:
    for name, text in (("table", _table()), ("figures", _figures())):
        before, rest = readme.split(f"<!-- {name} -->")
        _, after = rest.split(f"<!-- /{name} -->")
        readme = f"{before}<!-- {name} -->\n\n{text}\n<!-- /{name} -->{after}"
    return readme
