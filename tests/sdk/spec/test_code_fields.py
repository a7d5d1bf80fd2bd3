import tarfile

import pytest

from oarlock.code.archive import pack, unpack
from oarlock.code.files import CodeFiles
from oarlock.errors import OarlockError, SpecError, UsageError
from oarlock.spec import load_spec, parse_spec
from oarlock.spec.fields.kinds import JobKind
from oarlock.spec.resume_changes import change_spec
from support.inputs.datasets import write

SCRIPT, PLAIN = {"command": ["python", "train.py"]}, {"model": "convnet", "dataset": "s3://data/x"}
KINDS = [
    SCRIPT | {"dataset": "s3://data/x", "ranks": 200},
    {"task": "mine:Task", "taskArgs": {"depth": 2}},
    {"task": "ocr", "dataset": {"uri": "s3://data/x", "alphabet": "chars.txt"}, "initFrom": "older"},
    {"task": "detection", "dataset": "s3://data/x", "optimizer": "sgd"},
    PLAIN | {"model": {"name": "timm/resnet18.a1_in1k", "pretrained": True}},
]


@pytest.mark.parametrize("document", KINDS)
def test_a_stored_spec_reads_back_the_same(document):
    stored = parse_spec(document).model_dump(mode="json")
    assert parse_spec(stored).model_dump(mode="json") == change_spec(stored, {}).model_dump(mode="json") == stored


@pytest.mark.parametrize(
    ("document", "field", "words"),
    [
        (SCRIPT | {"syncInterval": 1, "epochs": 3}, "syncInterval", "So for epochs"),
        (SCRIPT | {"checkpoint": {"every": 100}}, "checkpoint.every", "must be a time"),
        (SCRIPT | {"checkpoint": {"keepBest": 1}}, "checkpoint.keepBest", "cannot apply"),
        (SCRIPT | {"dataset": {"uri": "/x", "imageSize": 32}}, "dataset.imageSize", "cannot apply"),
        ({"command": "torchrun --nproc_per_node 8 train.py --lr 1"}, "command", '["python", "train.py", "--lr", "1"]'),
        (
            {"command": "python -m torch.distributed.launch --nnodes=2 -m my.train"},
            "command",
            '["python", "-m", "my.train", "--local_rank=$LOCAL_RANK"]',
        ),
        ({"command": "python -m torch.distributed.launch --use_env t.py -v"}, "command", '["python", "t.py", "-v"]'),
        ({"command": "deepspeed t.py -v"}, "command", '["python", "t.py", "--local_rank=$LOCAL_RANK", "-v"]'),
        ({"command": "torchrun t.py"}, "command", "`launch: perPod`"),
        ({"command": ["bash", "-c", "cd x&&A=1 accelerate launch t.py"]}, "command", "accelerate launch"),
        ({"command": "python a.py && python b.py"}, "command", '["sh", "-c"'),
        ({"command": ["python train.py"]}, "command", "each argument apart"),
        ({"command": "python t.py $OARLOCK_DATA_DIR"}, "command", "no dataset"),
        (SCRIPT | {"env": {"RANK": 3}}, "env.RANK", "set by Oarlock"),
        (PLAIN | {"env": {"AWS_ENDPOINT_URL": "x"}}, "env.AWS_ENDPOINT_URL", "checkpoints"),
        (PLAIN | {"code": "."}, "code", "used by nothing"),
        (PLAIN | {"model": "nets/my_net.py:build"}, "model.name", "`nets.my_net:build`"),
        (PLAIN | {"model": {"name": "convnet", "pretrained": True}}, "model.pretrained", "neither"),
        (PLAIN | {"task": "ocr"}, "model.name", "`model: crnn`"),
        (PLAIN | {"task": "OCR"}, "task", "Did you mean `ocr`"),
        (PLAIN | {"taskArgs": {"a": 1}}, "taskArgs", "does not apply"),
        (PLAIN | {"checkpoint": {"settle": 1}}, "checkpoint.settle", "does not apply"),
        (PLAIN | {"initFrom": {"uri": "s3://a/b.pt", "checkpoint": 3}}, "initFrom.checkpoint", "only to a job"),
    ],
)
def test_refusals(document, field, words):
    with pytest.raises(SpecError) as caught:
        parse_spec(document)
    [problem] = caught.value.problems
    assert problem.field == field
    assert words in str(problem)


def test_a_secret_given_by_value_is_refused_and_not_repeated():
    with pytest.raises(SpecError, match="never hold its value") as caught:
        parse_spec(SCRIPT | {"secrets": {"HF_TOKEN": "hf_AbC123"}})
    assert "hf_AbC123" not in str(caught.value)


def test_a_launchers_name_may_be_an_argument():
    assert parse_spec({"command": "python t.py --strategy deepspeed"}).command[-1] == "deepspeed"


@pytest.mark.parametrize(("optimizer", "rate"), [({}, 0.01), ({"name": "adamw"}, 1e-4), ({"lr": 0.1}, 0.1)])
def test_fine_tuning_lowers_the_default_rate(optimizer, rate):
    assert parse_spec(KINDS[-1] | {"optimizer": optimizer}).optimizer.lr == rate


def test_arguments_and_variables_stay_as_typed_and_paths_count_from_the_file(tmp_path):
    (file := tmp_path / "job.yaml").write_text(
        "command: [python, t.py, 1.10, 007, true]\nenv: {A: 1e-3, B: no}\ncode: ."
    )
    spec = load_spec(file, overrides=["env.C=010"])
    assert (spec.command[2:], spec.env) == (["1.10", "007", "true"], {"A": "1e-3", "B": "no", "C": "010"})
    assert spec.code == str(tmp_path)


def test_what_is_uploaded(tmp_path):
    kept = ["a.py", "keep.log", "pkg/.gitignore", "pkg/b.py", "pkg/out.txt", ".gitignore"]
    left_out = [
        ".env",
        "pkg/.env.local",
        "venv/pyvenv.cfg",
        "venv/x.py",
        "x.log",
        "out.txt",
        "pkg/c.tmp",
        "big/x",
        "data/x",
    ]
    write(tmp_path, {".git/HEAD": "", ".gitignore": "big/\n"})
    folder = write(tmp_path / "code", dict.fromkeys(kept + left_out, "1"))
    write(folder, {".gitignore": "\ufeff*.log\r\n!keep.log\r\n/out.txt\r\n", "pkg/.gitignore": "*.tmp"})
    (folder / "loop").symlink_to(folder)
    (folder / "hidden").symlink_to(folder / ".env")
    assert sorted(CodeFiles(folder, without=[folder / "data"]).by_name) == sorted(kept)


def test_the_same_files_give_the_same_archive(tmp_path):
    first, second = (write(tmp_path / name, {"run.sh": "x", "é/a.py": "y"}) for name in "ab")
    for folder in (first, second):
        (folder / "run.sh").chmod(0o700)
    (archive := tmp_path / "code.tar.gz").write_bytes(pack(first))
    assert pack(second) == archive.read_bytes()
    unpack(archive, tmp_path / "out")
    assert ((tmp_path / "out/é/a.py").read_text(), (tmp_path / "out/run.sh").stat().st_mode & 0o777) == ("y", 0o755)


def test_unpacking_makes_no_link_and_stays_inside_the_folder(tmp_path):
    link = tarfile.TarInfo("link")
    link.type, link.linkname = tarfile.SYMTYPE, ".."
    with tarfile.open(archive := tmp_path / "code.tar.gz", "w:gz") as tar:
        for member in (link, tarfile.TarInfo("link/inside"), tarfile.TarInfo("../outside")):
            tar.addfile(member)
    with pytest.raises(OarlockError, match="outside"):
        unpack(archive, tmp_path / "out")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["code.tar.gz", "out"]
    assert (tmp_path / "out/link/inside").is_file()


def test_too_much_names_the_largest(tmp_path):
    with (tmp_path / "weights.bin").open("wb") as file:
        file.truncate(101 * 10**6)
    with pytest.raises(UsageError, match=r"over 100 MB.*weights\.bin \(101 MB\)"):
        pack(tmp_path)


@pytest.mark.parametrize(("document", "kind"), [({"command": "python t.py"}, "script"), ({"task": "t:T"}, "training")])
def test_the_kind_follows_from_the_spec_and_is_not_stored(document, kind):
    stored = (spec := parse_spec(document)).model_dump(mode="json")
    assert spec.kind == JobKind.of(stored) == kind
    assert "kind" not in stored
