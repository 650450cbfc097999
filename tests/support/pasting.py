"""Running a fix's command as a person would: in bash, with the real kubectl."""

import os
import re
import subprocess
from pathlib import Path

from tests.support.binaries import binary
from tests.support.processes import PATIENCE


def paste(fix, api_server, **values):
    """Each blank is replaced by its value, or else its default."""
    command = fix.command
    for blank in fix.inputs:
        command = re.sub(rf"\b{blank.name}\b", str(values.get(blank.name, blank.default)), command)
    path = f"{Path(binary('kubectl')).parent}:{os.environ['PATH']}"
    environment = os.environ | {"PATH": path, "KUBECONFIG": str(api_server.kubeconfig()), "KUBE_EDITOR": "false"}
    shell = ["bash", "-eo", "pipefail", "-c", command]
    done = subprocess.run(shell, env=environment, capture_output=True, text=True, timeout=PATIENCE)
    assert done.returncode == 0, f"{command}\n{done.stderr}"
