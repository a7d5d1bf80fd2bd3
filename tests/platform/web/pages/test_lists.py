"""The lists of jobs and sweeps, the ticks, and the addresses and controls of every page that has choices."""

import re

from playwright.sync_api import expect

from support.pruning import Lab
from support.stage import SPEC, bearer, now, point
from support.sweeps import Played

TWO = {"parameters": {"seed": [1, 2]}}


def names(page):
    return page.locator("#jobs [id^=job-]:is(a)")


def test_jobs_and_sweeps_are_found_by_label_and_by_owner(page, stage):
    stage.submit(name="mine", labels={"team": "vision"})
    as_ann = bearer(stage.user("ann", default="member"))
    stage.http.post("/jobs", json=SPEC | {"name": "hers", "labels": {"team": "speech"}}, headers=as_ann)
    Played.submit(stage, TWO, name="rates", labels={"team": "speech"}, suspend=True)
    sweeps = page.locator("#sweeps a[id^=sweep-]:not(.labels a)")
    page.reload()
    page.locator("#jobs").get_by_role("link", name="team=speech").click()
    expect(names(page)).to_have_text(["hers"])
    expect(sweeps).to_have_text(["rates"])
    expect(page.get_by_label("Labels")).to_have_value("team=speech")
    page.get_by_role("link", name="All matching sweeps").click()
    expect(page).to_have_url(re.compile(r"/sweeps\?label=team%3Dspeech$"))
    page.get_by_label("Owner", exact=True).select_option("ann")
    expect(page.locator("#sweeps")).to_contain_text("No sweep matches")


def test_menus_apply_at_once_and_after_back_the_controls_match_the_page(page, stage):
    stage.client.team.add_project("vision")
    stage.submit(name="seeing", project="vision")
    stage.submit(name="plain")
    sweep = Played.submit(stage, TWO, suspend=True)
    page.reload()
    page.get_by_label("Project").select_option("vision")
    expect(names(page)).to_have_text(["seeing"])
    for path, menu, choice in [("/", "phase", "Failed"), ("/usage", "by", "job"), ("/prune", "project", "vision")]:
        page.goto(path)
        before = page.input_value(f"[name={menu}]")
        page.select_option(f"[name={menu}]", choice)
        page.wait_for_url(re.compile(f"{menu}={choice}"))
        page.go_back()
        assert page.input_value(f"[name={menu}]") == before, path
    page.goto(f"/sweeps/{sweep.id}?metric=val/typo")
    expect(page.get_by_label("Metric")).to_have_value("val/typo")
    page.get_by_label("Fit outliers").check()
    page.wait_for_url(re.compile("outliers=true"))
    page.go_back()
    expect(page.get_by_label("Fit outliers")).not_to_be_checked()
    page.goto("/?search=plain")
    page.get_by_label("Name or id").fill("typed and left")
    # Playwright turns off the cache from which Back revives a page.
    page.evaluate("dispatchEvent(new PageTransitionEvent('pageshow', {persisted: true}))")
    expect(page.get_by_label("Name or id")).to_have_value("plain")


def test_nothing_is_freed_under_choices_that_are_only_typed(page, stage, tmp_path):
    Lab(stage, tmp_path).ended()
    page.goto("/prune")
    page.get_by_label("Checkpoints to keep").fill("3")
    expect(page.locator("#free")).to_be_disabled()
    page.get_by_label("Checkpoints to keep").fill("1")
    expect(page.locator("#free")).to_be_enabled()


def test_a_typed_address_works_or_gets_a_sentence_and_the_way_back(page, stage):
    stage.submit(name="waiting")
    stage.submit(name="resting", suspend=True)
    page.goto("/?Phase=queued&sort=Name&page=&status=failed")
    expect(names(page)).to_have_text(["waiting"])
    expect(page.get_by_label("Phase")).to_have_value("Queued")
    expect(page.locator("#ignored")).to_contain_text("This page ignores “status” in the address.")
    page.goto("/?phase=runing")
    expect(page.locator("main")).to_contain_text("The address has “runing” for phase. Change it to Running, Starting,")
    page.locator("main a").last.click()
    expect(page.locator("h1")).to_have_text("Jobs")


def test_ticks_are_seen_and_cleared_and_outlive_a_deleted_job(page, stage):
    ids = {name: stage.submit(name=name, suspend=True) for name in ("one", "two", "three", "four")}
    page.reload()
    for name in ids:
        page.get_by_label(f"Compare {name}").check()
    page.get_by_role("button", name="Untick two").click()
    expect(page.get_by_label("Compare two")).not_to_be_checked()
    stage.http.delete(f"/jobs/{ids['three']}").raise_for_status()
    page.goto("/?search=four")
    expect(page.locator("#ticked li")).to_have_text(["one", "four"])
    expect(page.locator("#tick-hint")).to_contain_text("A ticked job is no longer there.")
    page.get_by_role("button", name="Compare 2").click()
    expect(page.locator("#results thead a")).to_have_text(["one", "four"])
    page.go_back()
    page.get_by_role("button", name="Clear ticks").click()
    expect(page.locator("#ticked li")).to_have_count(0)
    expect(page.get_by_label("Compare four")).not_to_be_checked()


def test_a_tick_counts_though_the_list_changes_while_the_button_is_down(page, stage):
    stage.submit(name="first", suspend=True)
    page.reload()
    page.get_by_label("Compare first").hover()
    page.mouse.down()
    stage.submit(name="second", suspend=True)
    with page.expect_response(lambda response: "second" in response.text()):
        pass
    page.mouse.up()
    expect(names(page)).to_have_text(["second", "first"])
    expect(page.locator("#ticked li")).to_have_text(["first"])
    assert [box.is_checked() for box in page.locator("[name=job]").all()] == [False, True]


def test_the_next_user_inherits_no_ticks(page, stage):
    job_id = stage.submit(name="one")
    page.reload()
    page.get_by_label("Compare one").check()
    page.get_by_role("button", name="Sign out").click()
    page.locator("[name=token]").fill(stage.user("ann", default="viewer"))
    page.keyboard.press("Enter")
    page.wait_for_function("() => sessionStorage.ticks?.includes('[]')")
    expect(page.get_by_label("Compare one")).not_to_be_checked()
    assert job_id not in page.evaluate("JSON.stringify(sessionStorage)")


def test_a_phone_shows_all_of_why_a_job_or_a_trial_waits(page, stage):
    stage.observe(nodes=[{"name": "a", "gpus": 4, "taken": 3}, {"name": "b", "gpus": 4, "isReady": False}])
    job = stage.await_job(stage.submit(gpus=4), reason="WaitingForGpus")
    page.set_viewport_size({"width": 360, "height": 700})
    for path in ("/", "/cluster"):
        page.goto(path)
        why = page.get_by_text(job.message)
        assert why.evaluate("(it) => it.scrollHeight <= it.clientHeight && it.getBoundingClientRect().right <= 360")
        assert why.bounding_box()["width"] > 200
    page.goto(f"/sweeps/{Played.submit(stage, TWO, gpus=4).id}")
    expect(page.locator("#leaderboard")).to_contain_text("Waiting for 4 GPUs, behind earlier jobs.")


def test_a_phone_shows_phases_and_scores_whole_and_what_is_left_out_of_a_jobs_page(page, stage):
    attempt = stage.start()
    attempt.report(events=[{"time": now(), "reason": "Note", "message": str(at)} for at in range(60)])
    attempt.report(metrics=[point(1, 1.234e-5)])
    attempt.succeed()
    page.set_viewport_size({"width": 375, "height": 700})
    page.reload()
    assert page.locator("#jobs .badge").bounding_box()["height"] < 30  # one line
    expect(page.locator("#jobs td.score")).to_have_text("1.234e-05 train/loss", use_inner_text=True)
    assert page.locator("#job-table").evaluate("(it) => it.scrollWidth <= it.clientWidth")
    page.goto(f"/jobs/{attempt.job_id}")
    expect(page.locator("#events h2")).to_have_text("Events the newest 50")
    expect(page.locator("#checkpoints h2")).to_have_text("Checkpoints")
    for part in ("#event-list", "#checkpoint-table"):
        expect(page.locator(part)).to_have_css("background-image", re.compile("gradient"))


def test_a_sweep_that_is_resumed_twice_just_runs(page, stage):
    sweep = Played.submit(stage, TWO, suspend=True)
    page.goto(f"/sweeps/{sweep.id}")
    form = {"csrf": page.locator("#heading [name=csrf]").first.input_value()}
    for _ in range(2):
        answer = page.request.post(f"/sweeps/{sweep.id}/resume", form=form)
        assert (answer.status, answer.url) == (200, page.url)
    assert sweep.look().phase == "Running"
