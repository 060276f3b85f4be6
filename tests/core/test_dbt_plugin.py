"""The warehouse as dbt's own connection finds it, once the plugin has opened it."""

import duckdb
import pytest
from dbt.adapters.duckdb.credentials import DuckDBCredentials
from dbt.adapters.duckdb.environments import Environment

from agent_warehouse.dbt_plugin import ROW_GROUP_SIZE


def opened(path, **config):
    profile = {
        "path": str(path),
        "config_options": config,
        "plugins": [{"module": "agent_warehouse.dbt_plugin"}],
    }
    credentials = DuckDBCredentials.from_dict(profile)
    return Environment.initialize_db(credentials, Environment.initialize_plugins(credentials))


def test_rows_are_stored_in_small_groups_whatever_the_file_is_called(tmp_path):
    connection = opened(tmp_path / "o'brien's order.duckdb").cursor()
    connection.execute(f"create table numbers as from range({2 * ROW_GROUP_SIZE}); checkpoint")
    groups = connection.execute("select distinct row_group_id from pragma_storage_info('numbers')")
    assert len(groups.fetchall()) == 2


@pytest.mark.parametrize(
    "config", [{"access_mode": "read_only"}, {"enable_external_access": False}]
)
def test_a_profile_that_forbids_attaching_still_opens_the_file(tmp_path, config):
    with duckdb.connect(tmp_path / "own.duckdb") as connection:
        connection.execute("create table kept as select 7 as number")
    connection = opened(tmp_path / "own.duckdb", **config)
    assert connection.execute("from kept").fetchall() == [(7,)]
