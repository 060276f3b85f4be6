from typing import Any

from agent_warehouse.engine import Frame, engine_for
from agent_warehouse.prices.model_prices import price_models
from agent_warehouse.prices.own_prices import parse_own_prices
from agent_warehouse.prices.price_list import PriceList


def model(dbt: Any, session: Any) -> Frame:
    engine = engine_for(session)
    own_prices = parse_own_prices(dbt.config.meta_get("model_prices"))
    price_list = PriceList(
        engine.collect(dbt.ref("price_providers")).to_pylist(),
        engine.collect(dbt.ref("list_prices")).to_pylist(),
    )
    names = engine.query(
        "select distinct provider, model_name from {events} where model_name is not null",
        events=dbt.ref("stg_events"),
    )
    return engine.from_arrow(price_models(engine.collect(names), price_list, own_prices))
