from oarlock.wire.report import News
from oarlock_trainer.pod.reports import rate_limits
from support.stage import line, point


def test_a_flood_keeps_its_newest_lines_and_every_metrics_newest_point(monkeypatch):
    monkeypatch.setattr(rate_limits, "BURST_POINTS", 100)
    monkeypatch.setattr(rate_limits, "BURST_LOG_BYTES", 10_000)
    points = [point(0, 0.5, "val/accuracy"), *(point(step, 1) for step in range(1000))]
    news = News(metrics=points, logs=[line(f"{number:036}") for number in range(1000)])
    rate_limits.Thinner(pods=1).thin(news)
    assert [item.step for item in news.metrics] == [0, *range(19, 1000, 20)]
    assert news.logs[0].text.startswith("[900 lines were left out")
    assert [int(item.text) for item in news.logs[1:]] == list(range(900, 1000))
    assert [event.reason for event in news.events] == ["TooManyPoints"]


def test_an_ordinary_report_is_left_alone():
    news = News(metrics=[point(step, 1) for step in range(5000)], logs=[line("x" * 200)] * 5000)
    before = news.model_copy(deep=True)
    rate_limits.Thinner(pods=4).thin(news)
    assert news == before
