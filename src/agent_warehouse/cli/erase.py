"""`agent-warehouse erase`"""

from typing import Annotated

import typer

from agent_warehouse.cli.options import WarehouseOption

FILES_SHOWN = 20


def erase(
    user_ids: Annotated[
        list[str], typer.Argument(metavar="USER_ID...", help="The people's exact user ids.")
    ],
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Do not ask first.")] = False,
    warehouse: WarehouseOption = None,
) -> None:
    """Remove people from every layer, and keep them out of later loads.

    It shows what it will remove and asks. It takes about as long as a first build, however many
    people are named.
    """
    from agent_warehouse.privacy.erasure import plan_erasure
    from agent_warehouse.warehouse import locate

    path, people = locate(warehouse), ", ".join(user_ids)
    with plan_erasure(path, user_ids) as erasure:
        if counts := erasure.preview():
            print(f"Erasing {people} removes from {path}, with all that was derived from them:")
            for name, count in counts.items():
                print(f"{count:>9,}  {name}")
        else:
            print(f"{path} holds nothing of {people}. Ids must match exactly, letter case too.")
        if not yes:
            typer.confirm(
                "Later loads will leave them out. This cannot be undone. Go on?", abort=True
            )
        has_same_models = erasure.carry_out()
    print(f"Erased {people}.")
    if not has_same_models:
        print(
            "The last build had other models or settings, such as a parent dbt project's. Run that "
            "build again now: until then its aggregates may be stale and may hold their data."
        )
    print("Not reached: published copies, exported files, backups, Amplitude and LLM providers.")
    if files := erasure.input_files():
        print("Nor were the input files that held their lines:")
        print(*(f"  {name}" for name in files[:FILES_SHOWN]), sep="\n")
        if len(files) > FILES_SHOWN:
            print(f"  and {len(files) - FILES_SHOWN} more")
