"""Tells from the bundled price list whether two names can be of one model."""

from functools import cache, lru_cache

from pyarrow import csv

from agent_warehouse.prices.price_list import PriceList, spellings
from agent_warehouse.project import ROOT


def are_different_models(one: str, other: str) -> bool:
    """A name that is not listed, such as a deployment's or a gateway's, may be of any model."""
    return one != other and len({_listed_name(one), _listed_name(other)} - {None}) == 2


def is_alias_of(alias: str, name: str) -> bool:
    return alias != name and _listed_name(alias) is None and _listed_name(name) is not None


@lru_cache(maxsize=1024)
def _listed_name(model_name: str) -> str | None:
    listed, _ = bundled_list().find(None, model_name)
    return spellings(listed.name)[-1] if listed else None


@cache
def bundled_list() -> PriceList:
    options = csv.ConvertOptions(strings_can_be_null=True)
    providers, prices = (
        csv.read_csv(ROOT / "seeds" / f"{name}.csv", convert_options=options).to_pylist()
        for name in ("price_providers", "list_prices")
    )
    return PriceList(providers, prices)
