import io
import json
from base64 import b64encode
from urllib.parse import quote_plus

import pytest

from oarlock_trainer.pod.reports.secret_masking import Masker

KEY = '{\n  "private_key": "p@ss w0rd/é\\n"\n}'


@pytest.mark.parametrize("shown", [KEY, repr(KEY), json.dumps(KEY), repr(KEY.encode()), quote_plus(KEY)])
def test_a_secret_is_masked_as_programs_print_it(shown):
    text = "\n".join(Masker([KEY]).lines(io.BytesIO(shown.encode())))
    assert "***" in text
    assert "w0rd" not in text


@pytest.mark.parametrize("user", ["api", "me", "user"])
def test_and_inside_basic_authentication(user):
    assert "***" in Masker(["a-very-secret-key"])(b64encode(f"{user}:a-very-secret-key".encode()).decode())


def test_also_where_a_long_line_is_cut():
    for padding in range(16_370, 16_390):
        line = "x" * padding + "tøp-secret" + "y" * 20_000
        pieces = list(Masker(["tøp-secret"]).lines(io.BytesIO(line.encode() + b"\n")))
        assert "".join(pieces) == line.replace("tøp-secret", "***")
