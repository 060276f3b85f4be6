"""The rows of `int_model_prices`."""

from collections.abc import Iterator, Sequence

import pyarrow as pa

from agent_warehouse.prices.own_prices import OwnPrice
from agent_warehouse.prices.price_list import PriceList
from agent_warehouse.prices.schedule import RATES, schedule

SCHEMA = pa.schema(
    {
        "provider": pa.string(),
        "model_name": pa.string(),
        "priced_model": pa.string(),
        "valid_from": pa.date32(),
        "valid_to": pa.date32(),
        "min_input_tokens": pa.int64(),
        "max_input_tokens": pa.int64(),
        **dict.fromkeys(RATES, pa.float64()),
    }
)


def price_models(names: pa.Table, price_list: PriceList, own: Sequence[OwnPrice]) -> pa.Table:
    """The price ranges of each (provider, model_name) in `names`; none for an unpriced one."""
    rows = [
        name | price_range
        for name in names.to_pylist()
        for price_range in _ranges(name["provider"], name["model_name"], price_list, own)
    ]
    return pa.Table.from_pylist(rows, schema=SCHEMA)


def _ranges(
    provider: str | None, model_name: str, price_list: PriceList, own: Sequence[OwnPrice]
) -> Iterator[dict[str, object]]:
    listed, names = price_list.find(provider, model_name)
    if listed:
        names.append(listed.name.lower())
    # From the weakest to the strongest. Any of them beats the list price, whose precedence is 0.
    providers = [None, *reversed(price_list.providers_of(provider, model_name))]

    def precedence(entry: OwnPrice) -> int:
        named = entry.provider and price_list.provider_id(entry.provider)
        return providers.index(named) + 1 if named in providers else 0

    applicable = [entry for entry in own if entry.model.lower() in names and precedence(entry)]
    # Between two entries that are otherwise equal, the one closer to the name as sent wins.
    applicable.sort(key=lambda entry: names.index(entry.model.lower()))
    prices = [entry.price(precedence(entry)) for entry in applicable]
    for price_range in schedule(prices + (listed.prices if listed else [])):
        yield {"priced_model": listed.name if listed else applicable[0].model, **price_range}
