"""The buttons on a job's page: what they do, and what they say when they cannot."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from oarlock.store import layout
from support.stage import ledger, point, progress


def press_twice(page, name):
    """The first press reaches the platform, and the page has not heard of it when the second comes."""
    button = page.get_by_role("button", name=name)
    button.evaluate(
        """async (button) => {
          const body = new URLSearchParams(new FormData(button.form));
          await fetch(button.getAttribute("formaction") ?? button.form.action, { method: "POST", body });
          button.click();
        }"""
    )


def open_still(page, job_id):
    """With no refresh, which would take away the button that is to be pressed again."""
    page.add_init_script("Object.defineProperty(document, 'hidden', { value: true })")
    page.goto(f"/jobs/{job_id}")


def bound_by_sync(stage, **fields):
    stage.has_gpus(2)
    attempt = stage.start(gpus=2, **fields)
    attempt.review(ledgers=[ledger(rank, compute=39, sync=61) for rank in (0, 1)], progress=progress(40))
    return attempt


def diverged(stage, *saved):
    attempt = stage.start()
    losses = [point(step, 2 / step if step <= 20 else 1e4) for step in range(1, 41)]
    attempt.report(metrics=losses, progress=progress(40))
    for step in saved:
        attempt.save(step)
    return attempt.fail("Diverged", "Training diverged: train/loss is nan at step 41.")


def test_a_finding_is_applied_to_a_running_job_once_and_loses_no_step(page, stage):
    attempt = bound_by_sync(stage)
    open_still(page, attempt.job_id)
    press_twice(page, "Apply syncInterval=auto")
    expect(page.locator("#refusal")).to_contain_text("already has these settings")
    attempt.save(42)
    attempt.settle()
    plan = stage.admitted(attempt.job_id).plan
    assert (plan["number"], plan["spec"]["syncInterval"], plan["resumeFrom"][0]["step"]) == (2, "auto", 42)


def test_a_finding_of_a_job_that_has_finished_makes_one_copy(page, stage):
    job = bound_by_sync(stage).succeed()
    open_still(page, job.id)
    press_twice(page, "Start a copy with syncInterval=auto")
    expect(page.locator("#original")).to_contain_text(job.id)
    assert [copy.spec["syncInterval"] for copy in stage.client.reruns(job)] == ["auto"]


def test_a_diverged_job_goes_back_to_a_checkpoint_from_before_the_rise(page, stage):
    job = diverged(stage, 20, 30)
    page.goto(f"/jobs/{job.id}")
    expect(page.locator("#advice code")).to_have_text(
        f"oarlock resume {job.id} --checkpoint 20 --set optimizer.lr=0.01"
    )
    page.get_by_role("button", name="Go back to step 20 with optimizer.lr=0.01").click()
    plan = stage.admitted(job.id).plan
    assert (plan["spec"]["optimizer"]["lr"], plan["resumeFrom"][0]["step"]) == (0.01, 20)


def test_with_no_sound_checkpoint_the_advice_names_none(page, stage):
    job = diverged(stage, 30)
    page.goto(f"/jobs/{job.id}")
    expect(page.locator("#advice code")).to_have_text(f"oarlock rerun {job.id} --set optimizer.lr=0.01")
    expect(page.get_by_role("button", name="Start a copy with optimizer.lr=0.01")).to_be_visible()


def test_a_viewer_gets_the_advice_and_no_buttons(visitor, stage):
    (attempt := bound_by_sync(stage)).save(10)
    visitor.request.post("/sign-in", form={"token": stage.user("vera", default="viewer")})
    visitor.goto(f"/jobs/{attempt.job_id}")
    expect(visitor.locator(".finding")).to_contain_text("syncInterval: auto")
    expect(visitor.locator("main form[method=post]")).to_have_count(0)
    form = {"csrf": visitor.locator("[name=csrf]").input_value(), "changes": "syncInterval=auto"}
    assert visitor.request.post(f"/jobs/{attempt.job_id}/change", form=form).status == 403
    assert attempt.job.phase == "Running"


def test_refused_changes_stay_in_the_form_and_leave_a_running_job_alone(page, stage):
    (attempt := stage.start()).report(progress=progress(5))
    page.on("dialog", lambda dialog: dialog.accept())
    page.goto(f"/jobs/{attempt.job_id}")
    field, refusal = page.get_by_label("Changed fields"), page.locator("#again #refusal")
    for typed, button, sentence in [
        ('epocs=3 "name=<b>x"', "Rerun as a copy", "epochs"),
        ("epochs = 3", "Rerun as a copy", "must be FIELD=VALUE"),
        ("batchSize=8", "Apply to this job", "batchSize: cannot change"),
    ]:
        field.fill(typed)
        page.get_by_role("button", name=button).click()
        expect(refusal).to_contain_text(sentence)
        expect(field).to_have_value(typed)
        expect(page).to_have_url(f"/jobs/{attempt.job_id}")
    assert (attempt.job.phase, attempt.job.attempts[0].ended_at) == ("Running", None)
    attempt.report(progress=progress(6))
    expect(page.locator("#summary")).to_contain_text("6 of 100")
    expect(field).to_have_value("batchSize=8")
    expect(refusal).to_be_in_viewport()
    page.reload()
    expect(refusal).to_have_count(0)


def test_typed_changes_outlive_a_link_until_they_are_sent_or_another_user_comes(page, stage):
    path, field = f"/jobs/{stage.submit(suspend=True)}", page.get_by_label("Changed fields")
    page.goto(path)
    field.fill("priority=0 epochs=7")
    page.get_by_role("link", name="Cluster").click()
    page.go_back()
    expect(field).to_have_value("priority=0 epochs=7")
    page.get_by_role("button", name="Continue with these").click()
    expect(page.locator("#spec")).to_contain_text("epochs: 7")
    page.wait_for_load_state()
    expect(field).to_be_empty()
    field.fill("env.KEY=mine")
    page.request.post("/sign-in", form={"token": stage.user("ann", default="member")})
    page.goto(path)
    expect(field).to_be_empty()
    assert "mine" not in page.evaluate("JSON.stringify(sessionStorage)")


def test_a_refused_evaluation_keeps_its_form(page, stage):
    (attempt := stage.start()).save(10)
    page.goto(f"/jobs/{attempt.job_id}")
    page.get_by_label("Dataset").fill("s3://data/other")
    page.locator("#test-checkpoint").fill("11")
    page.get_by_role("button", name="Evaluate").click()
    expect(page.locator("#evaluations #refusal")).to_contain_text("no checkpoint at step 11")
    attempt.report(progress=progress(12))
    expect(page.locator("#summary")).to_contain_text("12 of 100")
    expect(page.get_by_label("Dataset")).to_have_value("s3://data/other")
    expect(page.locator("#test-checkpoint")).to_have_value("11")


@pytest.mark.parametrize("button", ["Rerun as a copy", "Evaluate"])
def test_a_button_that_is_pressed_twice_makes_one_job(page, stage, button):
    job = stage.start().succeed()
    open_still(page, job.id)
    press_twice(page, button)
    expect(page).not_to_have_url(f"/jobs/{job.id}")
    assert len(stage.http.get("/jobs").json()["items"]) == 2


def test_resume_twice_gives_a_sentence_on_the_jobs_page(page, stage):
    open_still(page, stage.submit(suspend=True))
    press_twice(page, "Resume")
    expect(page.locator("#refusal")).to_contain_text("This job has already been resumed")
    expect(page.get_by_role("button", name="Suspend")).to_be_visible()


def test_resuming_a_failed_script_first_says_that_its_code_is_the_old_one(page, stage, tmp_path):
    (tmp_path / "train.py").write_text("broken")
    stage.observe()
    spec = {"command": "python train.py", "code": str(tmp_path), "maxRestarts": 0}
    job, questions = stage.admitted(stage.client.submit(spec).id).fail("Crashed"), []
    page.on("dialog", lambda dialog: (questions.append(dialog.message), dialog.dismiss()))
    page.goto(f"/jobs/{job.id}")
    page.get_by_role("button", name="Resume").click()
    assert f"oarlock resume {job.id}" in questions[0]
    assert stage.client.job(job.id).phase == "Failed"


def test_a_damaged_checkpoint_gives_a_sentence_on_the_jobs_page(page, stage):
    attempt = stage.start()
    for step in (10, 20):
        attempt.save(step)
    attempt.store.write(layout.checkpoint_file(10, "model.safetensors"), b"rubbish")
    Path(attempt.store.uri(layout.checkpoint_file(20, "model.safetensors"))).unlink()
    page.goto(f"/jobs/{attempt.job_id}")
    for step, why in ((10, "does not match its checksum"), (20, "is missing")):
        page.get_by_role("link", name=f"Download {step}").click()
        expect(page.locator("#refusal")).to_contain_text(f"Checkpoint {step} is damaged")
        expect(page.locator("#refusal")).to_contain_text(why)
        expect(page).to_have_url(f"/jobs/{attempt.job_id}")
