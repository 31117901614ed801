from urllib.parse import urlencode

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

LONG = {"name": "x" * 3_000_000}
MANY = {f"field{number}": "" for number in range(1001)}


@pytest.mark.parametrize("form", [LONG, MANY], ids=["long", "many"])
@pytest.mark.parametrize("multipart", [False, True])
def test_a_form_past_a_limit_gets_413(client, db, form, multipart, caplog):
    encoded = (form,) if multipart else (urlencode(form), "application/x-www-form-urlencoded")
    page = client.post("/tables/new/", *encoded)
    assert page.status_code == 413
    assert "too large" in page.text
    assert "Traceback" not in caplog.text


def test_so_do_too_many_files_or_parameters(client, db):
    files = [SimpleUploadedFile("results.csv", b"x") for _ in range(101)]
    assert client.post("/tables/new/", {"file": files}).status_code == 413
    assert client.get("/join/", MANY).status_code == 413


def test_a_form_that_cannot_be_read_still_gets_400(client, db):
    page = client.generic("POST", "/tables/new/", b"x", "multipart/form-data")
    assert page.status_code == 400
