import os
import shutil
import subprocess
import sys
import zipfile

import pytest

from coursekit.classroom.copies import COURSE
from coursekit.cli import main
from coursekit.tantalize import example


def notebooks_in(folder, parts=("notebooks", "exercises", "solutions")):
    return {f"{part}/{p.name}" for part in parts for p in (folder / part).glob("*.ipynb")}


@pytest.fixture
def launches(monkeypatch, tmp_path):
    """The options of each JupyterLab that would have started."""
    calls = []
    monkeypatch.setattr("jupyterlab.labapp.LabApp.launch_instance", calls.append)
    monkeypatch.chdir(tmp_path)
    return calls


def test_new_restores_what_is_missing_and_overwrites_nothing(tmp_path, capsys):
    folder = tmp_path / "a folder" / "für mich"
    assert main(["new", str(folder)]) == 0
    assert notebooks_in(folder) == notebooks_in(COURSE)
    mine = folder / "exercises/03-blind-search.ipynb"
    mine.write_text("my work")
    (folder / "notebooks/00-start-here.ipynb").unlink()
    assert main(["new", str(folder)]) == 0
    assert mine.read_text() == "my work" and notebooks_in(folder) == notebooks_in(COURSE)
    assert "Copied 1 notebook to" in capsys.readouterr().out


def test_lab_does_not_bring_back_withheld_solutions(tmp_path, launches):
    main(["new", "class", "--no-solutions"])
    main(["lab", "class"])
    assert notebooks_in(tmp_path / "class") == notebooks_in(COURSE, ["notebooks", "exercises"])
    assert len(launches) == 1


def test_lab_opens_a_copy_that_git_ignores(tmp_path, launches):
    main(["lab"])
    assert notebooks_in(tmp_path / "my-course") == notebooks_in(COURSE)
    assert f"--ServerApp.root_dir={(tmp_path / 'my-course').resolve()}" in launches[0]
    assert "/my-course/" in (COURSE / ".gitignore").read_text().split()


@pytest.mark.parametrize("command", ["new", "lab"])
def test_a_bad_folder_gets_a_message(command, tmp_path, launches, capsys):
    (tmp_path / "file").write_text("keep me")
    assert main([command, "file"]) == main([command, str(COURSE)]) == 2
    errors = capsys.readouterr().err
    assert "cannot be made" in errors and "holds the originals" in errors
    assert (tmp_path / "file").read_text() == "keep me" and not launches


def test_the_wheel_carries_the_course(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", str(tmp_path)]
    subprocess.run(build, cwd=COURSE, check=True, capture_output=True)
    site = tmp_path / "site packages"
    zipfile.ZipFile(next(tmp_path.glob("*.whl"))).extractall(site)
    assert list(site.glob("*.data/data/share/jupyter/labextensions/coursekit/package.json"))
    program = (
        "import coursekit.display.player as p; from coursekit.cli import main\n"
        "assert 'site packages' in p.__file__; main(['new', 'mine'])"
    )
    environment = os.environ | {"PYTHONPATH": str(site)}
    subprocess.run([sys.executable, "-c", program], cwd=tmp_path, env=environment, check=True)
    assert notebooks_in(tmp_path / "mine") == notebooks_in(COURSE)


def test_no_command_depends_on_the_terminals_encoding(tmp_path):
    (tmp_path / "handed in" / "Łukasz").mkdir(parents=True)
    (tmp_path / "Łódź.txt").write_text(example("monkey").replace("MONKEY AND", "Ł"), "utf-8")
    environment = os.environ | {"PYTHONIOENCODING": "cp1252", "PYTHONUTF8": "0"}
    environment |= {"PYTHONWARNDEFAULTENCODING": "1", "PYTHONWARNINGS": "always::EncodingWarning"}
    for arguments in (
        ["new", "Ł"],
        ["tantalize", "Łódź.txt"],
        ["grade", "handed in", "--out", "Ł"],
    ):
        command = [sys.executable, "-m", "coursekit", *arguments]
        done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True)
        assert done.returncode == 0, done.stderr
        assert rb"\u0141" in done.stdout
        assert os.fsencode(COURSE / "coursekit") not in done.stderr
        for notebook in tmp_path.glob("Ł/exercises/02*"):
            shutil.copy(notebook, tmp_path / "handed in" / "Łukasz")


def test_lab_says_what_to_do_if_no_browser_opens(launches, capsys):
    main(["lab"])
    assert "If no browser opens" in capsys.readouterr().out
