"""A run launcher that gives each run an empty disk, as a container has."""

import os
import subprocess
import sys
import tempfile

from dagster._core.launcher import RunLauncher
from dagster._grpc.types import ExecuteRunArgs
from dagster._serdes import ConfigurableClass


class EmptyDiskLauncher(RunLauncher, ConfigurableClass):
    def __init__(self, disks, inst_data):
        super().__init__()
        self._disks, self._inst_data = disks, inst_data

    @property
    def inst_data(self):
        return self._inst_data

    @classmethod
    def config_type(cls):
        return {"disks": str}

    @classmethod
    def from_config_value(cls, inst_data, config_value):
        return cls(config_value["disks"], inst_data)

    def launch_run(self, context):
        disk = tempfile.mkdtemp(dir=self._disks)
        arguments = ExecuteRunArgs(context.job_code_origin, context.dagster_run.run_id, self._instance.get_ref())
        variables = os.environ | dict.fromkeys(("HOME", "TMPDIR", "XDG_CACHE_HOME"), disk)
        subprocess.Popen([sys.executable, "-m", "dagster", *arguments.get_command_args()[-3:]], cwd=disk, env=variables)

    def terminate(self, run_id):
        return False
