"""The charts and the values on a job's page."""

from playwright.sync_api import expect

from oarlock.cli.shared.output import key_metrics
from support.stage import point, progress
from support.sweeps import SCRIPT, Played

RECORD_LABELS = """
const fillText = CanvasRenderingContext2D.prototype.fillText;
window.labels = [];
CanvasRenderingContext2D.prototype.fillText = function (text, x, y) {
  const { actualBoundingBoxLeft: left, actualBoundingBoxRight: right } = this.measureText(text);
  labels.push({ text, isWhole: x - left >= 0 && x + right <= this.canvas.width });
  fillText.call(this, text, x, y);
};
"""


def chart(page, quantity):
    return page.locator(f'.chart[data-quantity="{quantity}"]')


def test_a_scripts_accuracy_of_80_is_80_and_its_restart_is_marked_by_step(page, stage):
    stage.observe()
    first = stage.admitted(stage.client.submit({"command": "python train.py"}).id)
    first.report(progress=progress(0, total=0))
    first.report(metrics=[point(step, 1.0) for step in range(1, 51)], progress=progress(50, total=0))
    second = first.restart()
    second.report(progress=progress(0, total=0))
    later = [point(step, 1.0) for step in range(31, 61)] + [point(2, 80, "val/accuracy")]
    second.report(metrics=later, progress=progress(60, total=0))
    page.add_init_script(RECORD_LABELS)
    page.goto(f"/jobs/{first.job_id}")
    expect(chart(page, "loss")).to_have_attribute("data-restarts", "31")
    expect(chart(page, "accuracy")).to_have_attribute("data-restarts", "2")
    expect(page.locator(".figures div", has_text="val/accuracy").locator("dd")).to_have_text("80")
    expect(page.locator(".figures div", has_text="Step").locator("dd")).to_have_text("60")
    assert not [label for label in page.evaluate("labels") if "%" in label["text"]]
    page.goto("/")
    expect(page.locator("#jobs td.progress")).to_have_text("step 60")


def test_a_scripts_accuracy_below_one_is_no_percentage_on_any_page_and_a_tasks_is(page, stage):
    script = SCRIPT | {"checkpoint": {"metric": "val/accuracy"}}
    sweep = Played.submit(stage, {"parameters": {"lr": [1, 2]}, "rungs": [], "parallel": 1}, script)
    trial, task = sweep.next()[1], stage.start()
    for attempt in (trial, task):
        attempt.report(metrics=[point(10, 0.9, "val/accuracy")], progress=progress(10))
    assert key_metrics(trial.job) == "val/accuracy 0.9"  # as the CLI prints it
    page.add_init_script(RECORD_LABELS)
    for path, values in {
        f"/jobs/{trial.job_id}": {"#summary dd": "0.9", "#value-list strong": "0.9"},
        f"/compare?job={trial.job_id}&job={task.job_id}": {"#results td": "0.9 val/accuracy"},
        f"/jobs/{task.job_id}": {"#value-list strong": "90.00%"},
        "/?trials=true": {"#jobs .score": "0.9 val/accuracy", "#sweeps .score": "0.9 val/accuracy"},
        f"/sweeps/{sweep.id}": dict.fromkeys(
            ["#summary dd", "#leaderboard td", "#curves .up", "#parameters .up"], "0.9"
        ),
    }.items():
        page.goto(path)
        for part, text in values.items():
            assert text in [shown.strip() for shown in page.locator(part).all_text_contents()], (path, part)
        if page.locator("#board").count():
            expect(page.locator(".chart[data-quantity$=accuracy]")).to_have_attribute("data-marks", "")
            assert any("%" in label["text"] for label in page.evaluate("labels")) == (path == f"/jobs/{task.job_id}")


def test_many_metrics_all_have_a_value_and_a_chart_on_request(page, stage):
    attempt, names = stage.start(), [f"train/m{at:02}" for at in range(32)] + ["val/f1", "zebra"]
    attempt.report(metrics=[point(7, 0.25, name) for name in names], progress=progress(7))
    attempt.fail()
    page.goto(f"/jobs/{attempt.job_id}")
    expect(page.locator("#value-list button")).to_have_text(["val/f1", *names[:32], "zebra"])
    expect(page.locator("#value-list li").first).to_have_text("val/f1 0.25 step 7")
    expect(page.locator(".chart")).to_have_count(24)
    expect(chart(page, "f1")).to_have_attribute("data-points", "1")
    expect(page.get_by_label("Add a chart")).to_contain_text("10 more")
    page.get_by_role("button", name="zebra").click()
    expect(chart(page, "zebra")).to_be_in_viewport()
    page.get_by_label("Add a chart").select_option("m31")
    expect(chart(page, "m31")).to_have_attribute("data-points", "1")
    page.reload()
    expect(page.locator(".chart")).to_have_count(26)
    page.goto(f"/compare?job={attempt.job_id}&job={stage.submit()}")
    page.get_by_label("Add a chart").select_option("zebra")
    expect(chart(page, "zebra")).to_have_attribute("data-points", "1")


def test_back_shows_the_zoom_that_the_controls_show(page, stage):
    attempt = stage.start()
    attempt.report(metrics=[point(step, 1 / step) for step in range(1, 101)], progress=progress(100))
    page.goto(f"/jobs/{attempt.job_id}")
    expect(chart(page, "loss")).to_have_attribute("data-points", "100")
    page.get_by_label("Log scale").check()
    page.get_by_label("From step").fill("11")
    page.get_by_label("To step").fill("20")
    page.keyboard.press("Enter")
    expect(chart(page, "loss")).to_have_attribute("data-points", "10")
    page.get_by_label("To step").fill("90")  # and never applied
    page.get_by_role("link", name="Oarlock").click()
    page.wait_for_url("/")
    page.go_back()
    expect(chart(page, "loss")).to_have_attribute("data-points", "10")
    expect(chart(page, "loss")).to_have_attribute("data-view", "step true")
    expect(page.get_by_label("Log scale")).to_be_checked()
    expect(page.get_by_label("To step")).to_have_value("20")
    page.get_by_role("button", name="Show all").click()
    expect(chart(page, "loss")).to_have_attribute("data-points", "100")


def test_every_label_of_a_chart_is_whole_on_a_phone(page, stage):
    attempt = stage.start()
    attempt.report(metrics=[point(step, 1.23e-7 + step * 1e-15) for step in range(0, 2_000_001, 100_000)])
    page.set_viewport_size({"width": 375, "height": 700})
    page.add_init_script(RECORD_LABELS)
    page.goto(f"/jobs/{attempt.job_id}?zoom=1000000&zoom=2000000")
    expect(chart(page, "loss")).to_have_attribute("data-marks", "")
    labels = page.evaluate("labels")
    assert "2,000,000" in [label["text"] for label in labels]
    assert [label["text"] for label in labels if not label["isWhole"]] == []


def test_a_job_that_was_killed_shows_the_step_of_its_last_point(page, stage):
    attempt = stage.start()
    attempt.report(progress=progress(103, total=300), metrics=[point(150, 1.0)])
    page.goto(f"/jobs/{attempt.fail('OutOfMemory').id}")
    expect(page.locator("#summary")).to_contain_text("150 of 300")
