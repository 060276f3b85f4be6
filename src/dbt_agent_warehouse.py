"""Tunes the process before dbt parses the project. dbt imports every module named `dbt_*`."""

from dbt.plugins.manager import dbtPlugin

from agent_warehouse.tuning import tune_process


class Tuning(dbtPlugin):
    def initialize(self) -> None:
        if self.project_name == "agent_warehouse":
            tune_process()


plugins = [Tuning]
