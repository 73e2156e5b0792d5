"""The static files, and the headers of every response."""

from seti_web.static_files import FOLDER, StaticFiles
from tests.support.http_clients import Visitor


async def test_a_file_is_compressed_and_kept_under_its_own_version_alone(server, start_gateway):
    visitor = Visitor((await start_gateway(server)).url)
    url = StaticFiles().url("common/api.js")
    for encoding in ("gzip", "identity"):
        response = await visitor.get(url, accept_encoding=encoding)
        assert response.content == (FOLDER / "common" / "api.js").read_bytes()
        assert response.headers.get("content-encoding", "identity") == encoding
        assert "immutable" in response.headers["cache-control"]
        assert "javascript" in response.headers["content-type"]
    for other in (
        "/static/0123456789ab/common/api.js",
        url.replace("common/api.js", "%2e%2e/app.py"),
    ):
        response = await visitor.get(other)
        assert (response.status_code, response.headers["cache-control"]) == (404, "no-store")
    thai = await visitor.get(url.replace("common/api.js", "messages/th.json"))
    assert any("ก" in text for text in thai.json().values())


def test_a_change_to_any_file_moves_them_all_and_imports_are_followed(tmp_path):
    (tmp_path / "game").mkdir()
    (tmp_path / "game" / "page.js").write_text('import {\n  a,\n} from "../a.js";\n')
    (tmp_path / "a.js").write_text('import "./game/page.js";\nexport { a } from "./b.js";\n')
    (tmp_path / "b.js").write_text("export const a = 1;\n")
    before = StaticFiles(tmp_path)
    assert before.modules("game/page.js") == [
        before.url(n) for n in ("game/page.js", "a.js", "b.js")
    ]
    assert StaticFiles(tmp_path).url("a.js") == before.url("a.js")
    (tmp_path / "b.js").write_text("export const a = 2;\n")
    assert StaticFiles(tmp_path).url("a.js") != before.url("a.js")


async def test_every_kind_of_response_has_the_security_headers(server, start_gateway):
    url = (await start_gateway(server, trusted_proxies=("127.0.0.9",))).url
    visitor = Visitor(url, headers=[("x-forwarded-proto", "https")])
    paths = (
        "/",
        "/nowhere",
        "/healthz",
        "/ready",
        "/static/x/y",
        StaticFiles().url("common/api.js"),
    )
    responses = [await visitor.get(path) for path in paths]
    responses += [await visitor.post(name) for name in ("ListPools", "GetPlayer", "WatchGame")]
    for response in responses:
        policy = response.headers["content-security-policy"]
        assert policy.startswith("default-src 'none'")
        assert "unsafe" not in policy
        assert response.headers["x-content-type-options"] == "nosniff"
        assert response.headers["referrer-policy"] == "no-referrer"
        assert "strict-transport-security" not in response.headers
    visitor.source = "127.0.0.9"
    assert "strict-transport-security" in (await visitor.get("/")).headers
