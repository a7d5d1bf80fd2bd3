import re

from playwright.sync_api import expect

from support.stage import ODD_TEXT, point, progress
from support.sweeps import RATES, SCRIPT, Played

NINE = {"parameters": {"optimizer.lr": RATES, "batchSize": [64]}, "parallel": 1}


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_the_page_follows_a_sweep_to_its_end(page, stage):
    played = Played.submit(stage, NINE, name="rates")
    page.get_by_role("link", name="rates", exact=True).click()
    expect(page.locator("#parameters")).to_contain_text("No trial has a score yet")
    best = played.play(lambda values, step: 0.5 + step / 1000 + values["optimizer.lr"]).best
    expect(page.locator("#heading .badge")).to_have_text("Succeeded")
    expect(page.locator("#best")).to_contain_text(f"trial {best.number}, with optimizer.lr=0.09 batchSize=64")
    expect(page.locator("#best")).to_contain_text(f"oarlock download {played.id}")
    rows = page.locator("#leaderboard tbody tr")
    expect(rows).to_have_count(9)
    expect(rows.first.locator("td")).to_have_text(
        [f"Trial {best.number}", "69.00%", "0.09", "64", "100 of 100", "Completed"]
    )
    expect(page.locator("#curves .curve")).to_have_count(9)
    expect(page.locator("#curves line.rung")).to_have_count(2)
    expect(page.locator("#parameters figcaption")).to_have_text(["optimizer.lr", "batchSize"])

    page.get_by_label("Fit outliers").check()
    expect(page).to_have_url(re.compile("outliers=true"))
    dots = page.locator("#parameters figure").first.locator(".dot circle")
    expect(dots).to_have_count(9)
    heights = [y for _, y in sorted(map(centre, dots.all()))]
    assert heights == sorted(set(heights), reverse=True)  # the higher the rate, the higher the dot
    page.locator("#parameters .dot.best circle").first.click()
    expect(page).to_have_url(re.compile(f"/jobs/{best.job_id}$"))
    page.locator("#sweep a").click()
    expect(page.locator("h1")).to_have_text("rates")

    page.goto("/")
    expect(page.locator("#jobs")).to_contain_text("No other jobs")
    page.get_by_label("Trials", exact=True).check()
    expect(page.locator("#jobs tbody tr")).to_have_count(9)


def test_the_buttons_steer_it_and_a_long_leaderboard_has_pages(page, stage):
    sweep = Played.submit(stage, {"parameters": {"seed": list(range(60))}}, suspend=True)
    page.goto(stage.client.sign_in_link(sweep.id))
    page.get_by_role("link", name="Next").click()
    expect(page.locator("#leaderboard tbody tr")).to_have_count(10)
    page.on("dialog", lambda dialog: dialog.accept())
    for button, phase in (("Resume", "Running"), ("Suspend", "Suspended"), ("Cancel sweep", "Cancelled")):
        page.get_by_role("button", name=button).click()
        expect(page.locator("#heading .badge")).to_have_text(phase)
        assert sweep.look().phase == phase


def test_user_text_stays_text_and_fits_a_phone(page, stage):
    markup, odd = "<img src=x onerror=alert(1)>", ODD_TEXT + "w" * 100
    played = Played.submit(stage, {"parameters": {"lr": [odd, "plain"]}, "rungs": []}, SCRIPT, name=odd)
    for trial in played.trials("Running"):
        metrics = [point(10, trial.number, "val/loss"), point(10, 7, f"val/{markup}")]
        stage.admitted(trial.job_id).report(progress=progress(10), metrics=metrics)
    page.set_viewport_size({"width": 360, "height": 700})
    for path, parts in {
        "/": ["#sweeps"],
        "/sweeps": ["#sweeps"],
        f"/sweeps/{played.id}": ["h1", "#best", "#leaderboard", "#metric", "#parameters", "#spec"],
    }.items():
        page.goto(path)
        for part in parts:
            expect(page.locator(part)).to_contain_text(markup)
        assert "\x1b" not in page.locator("main").inner_text()
        assert page.locator("main img").count() == 0
        assert page.evaluate("document.documentElement.scrollWidth") == 360
    expect(page.locator("#best")).to_contain_text("It has no checkpoint to download.")
    assert page.locator("#spec-text").evaluate(
        "(it) => it.scrollHeight + it.scrollWidth <= it.clientHeight + it.clientWidth"
    )
    page.get_by_label("Metric").select_option(f"val/{markup}")
    expect(page.locator("#curves figcaption")).to_have_text(f"val/{markup} by share of the run")
    expect(page.locator("#curves .curve")).to_have_count(2)


def test_resuming_a_failed_sweep_first_says_that_its_code_is_the_old_one(page, stage, tmp_path):
    (tmp_path / "train.py").write_text("broken")
    stage.observe()
    spec = SCRIPT | {"code": str(tmp_path), "maxRestarts": 0, "sweep": {"parameters": {"lr": [1, 2]}, "rungs": []}}
    sweep, questions = Played(stage, stage.client.submit_sweep(spec).id), []
    while sweep.look().phase == "Running":
        sweep.next()[1].fail("Crashed")
    page.on("dialog", lambda dialog: (questions.append(dialog.message), dialog.dismiss()))
    page.goto(f"/sweeps/{sweep.id}")
    page.get_by_role("button", name="Resume").click()
    assert f"oarlock resume {sweep.id} --set code=." in questions[0]
    assert sweep.look().phase == "Failed"
