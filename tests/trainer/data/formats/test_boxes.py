import numpy as np
import pytest

from oarlock_trainer.data.images.ocr_and_box_augmentation import SceneView
from oarlock_trainer.errors import BadDataError
from support.inputs.annotated import annotation, boxes_in, index_of
from support.inputs.datasets import encoded, noise, write

IMAGE = encoded(noise(0, 50, 100))
ROWS = "1 0.25 0.5 0.3 0.2\r\n1 0.25 0.5 0.3 0.2\r\n0 0.5 0.5 0 0.1\r\n\r\n0 0,95 0,5 0,2 0,2\r\n"
BOXES = [[1, 0.1, 0.4, 0.4, 0.6], [0, 0.85, 0.4, 1, 0.6]]


OBJECTS = [("dog", 10, 20, 40, 30)] * 2 + [("cat", 50, 20, 50, 30), ("cat", 85, 20, 105, 30)]
LAYOUTS = {
    "darknet, with another machine's paths": {
        "obj.data": "classes= 2\ntrain  = /home/pj/data/a.txt\nvalid = data\\b.txt\nnames = data/obj.names\n",
        "obj.names": "#names\ncat\ndog\n",
        "a.txt": "#list\nMy images\n/home/pj/data/JPEGImages/1.png\n/home/pj/data/JPEGImages/2.png\n",
        "b.txt": '# copied as a path\n"data\\JPEGImages\\3.png"\n',
        **{f"JPEGImages/{number}.png": IMAGE for number in (1, 2, 3)},
        "labels/1.txt": ROWS,
        "labels/3.txt": "",
    },
    "darknet, by folders": {
        "data.yaml": "names:\n  0: cat\n  1: dog\n",
        **dict.fromkeys(("train/images/1.png", "train/images/2.png", "valid/images/3.png"), IMAGE),
        "train/labels/1.txt": ROWS,
    },
    "VOC": {
        **{f"VOC/JPEGImages/{number}.png": IMAGE for number in (1, 2, 3, 4)},
        **{f"VOC/Annotations/{number}.xml": annotation() for number in (2, 3, 4)},
        "VOC/Annotations/1.xml": annotation(*OBJECTS),
        "VOC/ImageSets/Main/trainval.txt": "1\n2\n",
        "VOC/SegmentationClass/1.png": IMAGE,
        "VOC/ImageSets/Main/test.txt": "3\n",
    },
    "VOC, beside the images and with no size": {
        **dict.fromkeys(("train/1.png", "train/2.png", "test/3.png"), IMAGE),
        **dict.fromkeys(("train/2.xml", "test/3.xml"), annotation()),
        "train/1.xml": annotation(*OBJECTS, size="<size><width>0</width><height>0</height></size>"),
    },
}


@pytest.mark.parametrize("files", LAYOUTS.values(), ids=LAYOUTS)
def test_layouts(tmp_path, files):
    index = index_of(tmp_path / "work", write(tmp_path / "data", files), "detection")
    assert index.summary.classes == ["cat", "dog"]
    assert index.summary.format == ("voc" if any(name.endswith(".xml") for name in files) else "darknet")
    assert (boxes_in(index, "train"), boxes_in(index, "validation")) == ({"1.png": BOXES, "2.png": []}, {"3.png": []})
    counted = "Boxes: 2; 2 images with no objects; 1 box with no area, not used; 1 repeated box, not used; 1 box cut"
    assert any(note.startswith(counted) for note in index.summary.notes)


@pytest.mark.parametrize(
    ("row", "complaint"),
    [
        ("2 .5 .5 .1 .1", "a class from 0 to 1"),
        ("0 50 20 10 10", "shares of the image"),
        ("0 .5 .5 .1", "`class cx cy w h`"),
        ("0 .5 .5 .1 .1 .9", "`class cx cy w h` or a polygon"),
        ("0 10 10 50 10 50 40", "shares of the image"),
        ("0 nan .5 .1 .1", "shares"),
    ],
)
def test_a_bad_row_is_named(tmp_path, row, complaint):
    folder = write(tmp_path / "data", {"classes.txt": "cat\ndog", "1.png": IMAGE, "1.txt": f"0 .5 .5 .1 .1\n{row}"})
    with pytest.raises(BadDataError, match=rf"1\.txt, line 2: expected {complaint}"):
        index_of(tmp_path / "work", folder, "detection")


@pytest.mark.parametrize(
    ("files", "complaint"),
    [
        ({"a.data": "classes = 2", "a.names": "Animals\ncat\ndog"}, "`classes = 2`, and there are 3 names"),
        ({"a.names": "cat\n狗".encode("gbk")}, "a.names, line 2: this is not UTF-8"),
        ({"data.yaml": "names:\n  0: cat\n\t1: dog"}, "data.yaml is not valid YAML"),
        ({"data.yaml": "names: {1: cat, 2: dog}"}, "a name for each number from 0"),
        ({"data.yaml": "names: cat"}, "to be a list"),
    ],
)
def test_unclear_names_are_refused(tmp_path, files, complaint):
    folder = write(tmp_path / "data", {"1.png": IMAGE, "1.txt": "0 .5 .5 .1 .1"} | files)
    with pytest.raises(BadDataError, match=complaint):
        index_of(tmp_path / "work", folder, "detection")


def test_a_title_that_may_shift_the_names_gets_a_note(tmp_path):
    folder = write(tmp_path / "data", {"1.png": IMAGE, "1.txt": ROWS, "classes.txt": "Signs\n#\n#10\n"})
    summary = index_of(tmp_path / "work", folder, "detection").summary
    assert summary.classes == ["Signs", "#", "#10"]
    assert any("'#10', has no box. If the first, 'Signs', is a title" in note for note in summary.notes)


def test_the_uri_chooses_among_data_files(tmp_path):
    files = LAYOUTS["darknet, with another machine's paths"] | {"other.data": "classes = 9"}
    folder = write(tmp_path / "data", files)
    with pytest.raises(BadDataError, match=r"each describe a dataset\. Choose one: end `dataset\.uri` with its name"):
        index_of(tmp_path / "work", folder, "detection")
    assert index_of(tmp_path / "work", folder / "obj.data", "detection").summary.classes == ["cat", "dog"]


def test_voc_is_read_in_the_encoding_that_it_declares(tmp_path):
    files = {f"{number}.png": IMAGE for number in range(3)}
    for number, (encoding, name) in enumerate({"utf-16": "é\u200b", "cp1252": "é\n", "utf-8": "e\u0301"}.items()):
        files[f"{number}.xml"] = annotation((name, 10, 20, 40, 30)).replace("utf-8", encoding).encode(encoding)
    assert index_of(tmp_path / "work", write(tmp_path / "data", files), "detection").summary.classes == ["é"]


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        (annotation(("狗", 1, 2, 4, 3)).replace("utf-8", "GBK").encode("gbk"), "its encoding cannot be read .*UTF-8"),
        (annotation(("狗", 1, 2, 4, 3)).encode("gbk"), "line 1, column .* text that is not in its encoding"),
        (annotation()[:-5], "unclosed token: line 1"),
        (annotation(("dog", 1, 2, "", 3)), "an <object> has no bndbox/xmax"),
    ],
)
def test_voc_that_cannot_be_read_is_explained(tmp_path, content, complaint):
    with pytest.raises(BadDataError, match=rf"1\.xml is not a VOC annotation: .*{complaint}"):
        index_of(tmp_path / "work", write(tmp_path / "data", {"1.png": IMAGE, "1.xml": content}), "detection")


@pytest.mark.parametrize("name", ["few.csv", "few.list"])
@pytest.mark.parametrize("layout", ["darknet, with another machine's paths", "VOC"])
def test_a_label_file_chooses_the_training_images(tmp_path, layout, name):
    folder = write(tmp_path / "data", LAYOUTS[layout] | {name: "JPEGImages/1.png\n"})
    assert boxes_in(index_of(tmp_path / "work", folder, "detection", labelFile=name), "train") == {"1.png": BOXES}


def test_polygons_oriented_boxes_and_poses_give_their_boxes(tmp_path):
    shapes = {"1.png": IMAGE, "1.txt": "0 .2 .2 .7 .3 .3 .8\n0 .5 .1 .9 .5 .5 .9 .1 .5\n0 .5 .5 .2 .2"}
    index = index_of(tmp_path / "work", write(tmp_path / "shapes", shapes), "detection")
    assert boxes_in(index, "train")["1.png"] == [
        [0, 0.2, 0.2, 0.7, 0.8],
        [0, 0.1, 0.1, 0.9, 0.9],
        [0, 0.4, 0.4, 0.6, 0.6],
    ]
    poses = {"1.png": IMAGE, "1.txt": "0 .5 .5 .2 .2 .1 .1 2 .9 .9 0", "a.yml": "names: [a]\nkpt_shape: [2, 3]"}
    index = index_of(tmp_path / "work", write(tmp_path / "poses", poses), "detection")
    assert boxes_in(index, "train")["1.png"] == [[0, 0.4, 0.4, 0.6, 0.6]]
    with pytest.raises(BadDataError, match="and 6 numbers for `kpt_shape`"):
        index_of(tmp_path / "work", write(tmp_path / "poses", {"1.txt": shapes["1.txt"]}), "detection")


def test_an_images_name_never_chooses_its_split(tmp_path):
    stems = ("train", "train_1", "val", "test_1", "bus")
    files = {f"images/{stem}.png": IMAGE for stem in stems} | {f"labels/{stem}.txt": ROWS for stem in stems}
    assert index_of(tmp_path / "work", write(tmp_path / "data", files), "detection").summary.train == len(stems)


@pytest.mark.parametrize("label", [".txt", ".xml"])
def test_a_test_split_is_kept_apart(tmp_path, label):
    content = {".txt": ROWS, ".xml": annotation(*OBJECTS)}[label]
    files = {
        f"all/{number}{suffix}": each for number in range(5) for suffix, each in ((".png", IMAGE), (label, content))
    }
    lists = {"train.txt": "0\n1\n", "val.txt": "2\n", "test.txt": "3\n", "other.txt": "1\n4\n"}
    folder = write(tmp_path / "data", files | lists)

    def splits(**fields):
        index = index_of(tmp_path / "work", folder, "detection", **fields)
        return ["".join(name[0] for name in boxes_in(index, split)) for split in ("train", "validation", "test")]

    assert splits() == ["01", "2", "3"]
    assert splits(test="other.txt") == ["0", "2", "14"]
    assert splits(test="all/4") == ["01", "2", "4"]
    assert splits(validation="test.txt") == ["01", "3", ""]
    assert splits(exclude=["0.png"]) == ["1", "2", "3"]
    summary = index_of(tmp_path / "work", folder, "detection").summary
    assert summary.splits_from == "train.txt and val.txt and test.txt"
    assert summary.labels_from == f"each image's {label} file"


def test_a_test_split_with_no_labels_does_not_serve_as_validation(tmp_path):
    files = {"train/1.png": IMAGE, "train/1.txt": ROWS, "test/2.png": IMAGE}
    summary = index_of(tmp_path / "work", write(tmp_path / "data", files), "detection").summary
    assert (summary.train, summary.validation, summary.test) == (1, 0, 0)


def test_boxes_move_with_the_pixels():
    image = np.zeros((120, 160, 3), np.uint8)
    image[30:72, 40:64] = 255
    view = SceneView(96, 128, 3, crop="resized", flip=True, is_zoomed=True)
    for draws in view.draws(np.arange(50), 0).tolist():
        view.render(image, draws, out := np.empty(view.shape, np.uint8))
        [(_, *box)] = view.moved(np.array([[0, 0.25, 0.25, 0.4, 0.6]], np.float32), draws)
        rows, columns = np.nonzero(out[..., 0] > 150)
        assert box == pytest.approx([columns.min(), rows.min(), columns.max() + 1, rows.max() + 1], abs=1.6)
