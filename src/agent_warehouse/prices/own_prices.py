"""The prices that users set in the var `model_prices`."""

from datetime import date
from typing import Annotated, Self

import yaml
from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError, model_validator

from agent_warehouse.errors import UserError
from agent_warehouse.prices.schedule import EARLIEST, LATEST, TOKEN_LIMIT, Price

Rate = Annotated[float, Field(ge=0, allow_inf_nan=False)]


class OwnPrice(BaseModel):
    model_config = ConfigDict(extra="forbid", str_strip_whitespace=True, str_min_length=1)

    model: str
    provider: str | None = None
    input_usd_per_mtok: Rate
    # Required even for embeddings: a forgotten rate would make every answer free.
    output_usd_per_mtok: Rate
    cache_read_usd_per_mtok: Rate | None = None
    cache_write_usd_per_mtok: Rate | None = None
    valid_from: date = EARLIEST
    valid_to: date = LATEST
    min_input_tokens: int = Field(default=0, ge=0, lt=TOKEN_LIMIT)

    @model_validator(mode="after")
    def _ends_after_it_starts(self) -> Self:
        if self.valid_to <= self.valid_from:
            raise ValueError("valid_to must be later than valid_from")
        return self

    def price(self, precedence: int) -> Price:
        return Price(**self.model_dump(exclude={"model", "provider"}), precedence=precedence)


def parse_own_prices(setting: str) -> list[OwnPrice]:
    """Read the var from its YAML text. A mistake names the entry and the field."""
    entries = yaml.safe_load(setting) or []
    if not isinstance(entries, list):
        raise UserError(
            "model_prices must list the prices themselves, as in  model_prices: "
            "[{model: my-model, input_usd_per_mtok: 0.2, output_usd_per_mtok: 0.6}]"
        )
    try:
        prices = TypeAdapter(list[OwnPrice]).validate_python(entries)
    except ValidationError as error:
        problems = [
            ", ".join(f"entry {at + 1}" if isinstance(at, int) else at for at in problem["loc"])
            + f": {problem['msg']}"
            for problem in error.errors()
        ]
        raise UserError(f"model_prices {'; '.join(problems)}") from None
    seen: dict[object, int] = {}
    for number, own in enumerate(prices, start=1):
        key = own.model.lower(), (own.provider or "").lower(), own.valid_from, own.min_input_tokens
        if seen.setdefault(key, number) != number:
            raise UserError(
                f"model_prices entries {seen[key]} and {number} both price {own.model}: "
                "give them different values of provider, valid_from or min_input_tokens"
            )
    return prices
