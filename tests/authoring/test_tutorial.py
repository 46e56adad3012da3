"""Follows docs/authoring.md as a reader would, with Handrail installed from a wheel, outside the checkout."""

import os
import re
import subprocess
from pathlib import Path

import pytest
from uv import find_uv_bin

from tests.support import dev as support

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[2]
BLOCK = re.compile(r"(?:Save this as `(?P<file>[^`]+)`:\s+)?```(?P<kind>\w+)\n(?P<body>.*?)```", re.DOTALL)


def run(*command, cwd=ROOT, **variables):
    result = subprocess.run(command, cwd=cwd, env=os.environ | variables, capture_output=True, text=True, check=False)
    assert result.returncode == 0, result.stdout + result.stderr


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """The scripts folder of a new environment that has the wheel and its locked dependencies, and nothing else."""
    folder, uv = tmp_path_factory.mktemp("installed"), find_uv_bin()
    environment = str(folder / "venv")
    run(uv, "build", "--wheel", "--out-dir", folder)
    run(uv, "sync", "--frozen", "--no-dev", "--no-install-project", UV_PROJECT_ENVIRONMENT=environment)
    run(uv, "pip", "install", "--no-deps", *folder.glob("*.whl"), VIRTUAL_ENV=environment)
    return folder / "venv" / "bin"


@pytest.fixture(scope="module")
def project(installed, tmp_path_factory):
    """Saves the tutorial's files and runs its commands. Each must print the lines shown under it."""
    folder, path = tmp_path_factory.mktemp("tutorial"), {"PATH": f"{installed}{os.pathsep}{os.environ['PATH']}"}
    for block in BLOCK.finditer((ROOT / "docs" / "authoring.md").read_text()):
        if block["file"]:
            (folder / block["file"]).parent.mkdir(exist_ok=True)
            (folder / block["file"]).write_text(block["body"])
        elif block["kind"] == "python":
            (folder / "test_bot.py").write_text(block["body"])
        for entry in block["body"].split("$ ")[1:] if block["kind"] == "console" else ():
            command, *expected = entry.splitlines()
            if command.startswith("cd "):
                folder /= command.removeprefix("cd ")
                continue
            result = subprocess.run(
                command, shell=True, cwd=folder, env=os.environ | path, capture_output=True, text=True, check=False
            )
            assert (result.stderr, [line for line in expected if line not in result.stdout]) == ("", []), result.stdout
    return folder


def test_its_python_tests_pass(installed, project):
    calls = "import test_bot; test_bot.test_scripts(); test_bot.test_a_lemon_cake()"
    run(installed / "python", "-c", calls, cwd=project)


def test_dev_serves_the_new_bot(installed, project, monkeypatch):
    monkeypatch.setattr(support, "HANDRAIL", str(installed / "handrail"))
    with support.run_dev(flows=project / "flows") as dev:
        assert [dev.http.get(path).status_code for path in ("/", "/inbox", "/dev/diagram/cakes")] == [200] * 3
        session = {"Authorization": f"Bearer {dev.http.post('/chat/cakes/sessions').json()['token']}"}
        dev.http.post("/chat/cakes/messages", json={"id": "1", "text": "lemon"}, headers=session)
        assert support.eventually(lambda: "collect it?" in dev.http.get("/chat/cakes/messages", headers=session).text)


def test_the_project_synthesises(project):
    with (project / "stages.yaml").open("a") as stages:
        stages.write("    platform: host\n")
    nowhere = {
        "AWS_ENDPOINT_URL": f"http://127.0.0.1:{support.free_port()}",
        "AWS_ACCESS_KEY_ID": "test",
        "AWS_SECRET_ACCESS_KEY": "test",
        "AWS_REGION": "us-east-1",
        "AWS_MAX_ATTEMPTS": "1",
        "AWS_EC2_METADATA_DISABLED": "true",
        "CDK_DISABLE_CLI_TELEMETRY": "true",
    }
    # With the checkout's environment off the path, only the installed copy can run.
    others = [each for each in os.environ["PATH"].split(os.pathsep) if not Path(each).is_relative_to(ROOT)]
    run(
        ROOT / "node_modules/.bin/cdk",
        "synth",
        "-q",
        "--no-notices",
        cwd=project,
        PATH=os.pathsep.join(others),
        **nowhere,
    )
    assert "AWS::Lambda::Function" in (project / "cdk.out" / "handrail-dev.template.json").read_text()
