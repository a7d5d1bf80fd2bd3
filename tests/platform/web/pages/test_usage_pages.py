from playwright.sync_api import expect

from support.pruning import Lab
from support.stage import ODD_TEXT


def test_from_usage_to_freeing_what_was_shown(page, stage, tmp_path, monkeypatch):
    monkeypatch.setattr(stage.platform.settings, "gpu_hour_price", 2.5)
    lab = Lab(stage, tmp_path)
    stage.has_gpus(2)
    kept, deleted, unseen = lab.ended(name=ODD_TEXT[:28]), lab.ended(), lab.ended()
    lab.delete(deleted)
    lab.start(gpus=2).age(7200, "created_at")

    page.goto("/usage")
    page.select_option("[name=by]", "job")
    page.get_by_role("button", name="Show").click()
    expect(page.locator("#usage-table")).to_contain_text(ODD_TEXT[:28])
    expect(page.locator("#usage-table")).to_contain_text(f"{deleted.job_id}, deleted")
    expect(page.locator("#totals")).to_contain_text("10.0")

    page.get_by_role("link", name="See what can be freed").click()
    expect(page.locator("#item-table")).to_contain_text(f"2 checkpoints of {ODD_TEXT[:28]}")
    page.select_option("[name=only]", "deleted-jobs")
    page.get_by_role("button", name="Show").click()
    expect(page.locator("#item-table")).not_to_contain_text(kept.job_id)
    lab.delete(unseen)
    page.check("#sure")
    page.click("#free")
    expect(page.locator("#changed")).to_contain_text("Nothing was freed")
    expect(page.locator("#item-table")).to_contain_text(unseen.job_id)
    assert list(unseen.store.list())
    page.check("#sure")
    page.click("#free")
    expect(page.locator("#prunable h2")).to_contain_text("Freed")
    assert (list(deleted.store.list()), lab.steps(kept)) == ([], [10, 20, 30, 40])
