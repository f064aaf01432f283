"""deploy/nginx.conf, in front of two servers."""

import ssl
import subprocess
import tempfile
from contextlib import closing
from pathlib import Path
from urllib.request import Request, urlopen

import psutil
import pytest
from browser.driver import assert_page_works
from browser.relay import Relay
from browser.servers import ROOT, free_port, installed, wait_until
from playwright.sync_api import expect

# What Debian's own nginx.conf provides, kept in a scratch folder.
AROUND = """
daemon off; pid {folder}/pid; error_log {folder}/log;
events {{}}
http {{
    access_log off;
    {temporary}
    {site}
    server {{
        listen 127.0.0.1:{course};
        default_type text/html;
        return 200 '<iframe src="{url}?n=50" width="1200" height="700"></iframe>';
    }}
}}
"""


class Site:
    def __init__(self, start_server, folder):
        nginx = installed("nginx", "/usr/sbin")
        port, nginx_port, self.course_port = free_port(), free_port(), free_port()
        self.relay = Relay(port, nginx_port)  # counts the bytes
        self.url = f"http://localhost:{port}/logisim/"
        options = "--port", 0, "--prefix", "/logisim", "--allow-origin", f"localhost:{port}"
        self.servers = [start_server("logisim", "serve", *options) for _ in range(2)]
        self.tls_port, self.certificate = free_port(), f"{folder}/site.pem"
        subprocess.run(
            [
                *(installed("openssl"), "req", "-x509", "-newkey", "rsa:2048", "-nodes"),
                *(
                    "-subj",
                    "/CN=localhost",
                    "-keyout",
                    f"{folder}/site.key",
                    "-out",
                    self.certificate,
                ),
            ],
            check=True,
            capture_output=True,
        )
        site = (ROOT / "deploy/nginx.conf").read_text()
        for old, new in {
            ":5006": f":{self.servers[0].port}",
            "# server 127.0.0.1:5007": f"server 127.0.0.1:{self.servers[1].port}",
            "listen 80": f"listen 127.0.0.1:{free_port()}",
            # The browser's relay speaks plain http, so the HTTPS server listens for that too.
            "listen 443": f"listen 127.0.0.1:{nginx_port}; listen 127.0.0.1:{self.tls_port}",
            "/etc/ssl/certs/stats.example.edu": f"{folder}/site",
            "/etc/ssl/private/stats.example.edu": f"{folder}/site",
            "/var/cache": folder,
        }.items():
            assert old in site
            site = site.replace(old, new)
        kinds = "client_body", "proxy", "fastcgi", "uwsgi", "scgi"
        temporary = "".join(f"{kind}_temp_path {folder}/{kind};" for kind in kinds)
        whole = AROUND.format(
            folder=folder, temporary=temporary, site=site, course=self.course_port, url=self.url
        )
        Path(folder).chmod(0o755)  # for nginx's workers, which give up root
        Path(folder, "conf").write_text(whole)
        self._nginx = psutil.Popen([nginx, "-c", f"{folder}/conf"], stdin=subprocess.DEVNULL)
        wait_until(lambda: self._nginx.children(), "nginx to start")

    def close(self):
        self.relay.close()
        self._nginx.terminate()
        self._nginx.wait()


@pytest.fixture
def site(start_server):
    with tempfile.TemporaryDirectory() as folder, closing(Site(start_server, folder)) as running:
        yield running


def test_the_page_survives_its_server_being_stopped_mid_drag(site, context, open_url):
    app = open_url(site.url)
    assert context.request.get(f"{site.url}health").ok
    [used] = (
        server
        for server in site.servers
        if context.request.get(f"{server.url}logisim/health").json()["open_pages"]
    )
    app.page.mouse.move(*app.along("beta1", 0.6))
    app.page.mouse.down()
    app.page.mouse.move(*app.along("beta1", 0.75), steps=10)
    app.settle()
    reached = app.value("beta1")
    app.expect_link(beta1=f"{reached:g}")
    with app.coming_back(used.process.kill):
        app.page.mouse.move(*app.along("beta1", 0.8), steps=3)
        app.page.mouse.up()
    assert app.value("beta1") == reached
    assert_page_works(app)


def test_a_first_visit_is_small_and_a_second_almost_nothing(site, new_context, open_url):
    context, totals = new_context(), []
    for _ in range(2):
        open_url(site.url, context).page.close()
        totals.append(site.relay.bytes_to_browser)
    first, second = totals[0], totals[1] - totals[0]
    print(f"{first:,} bytes, then {second:,}")
    assert 500_000 < first <= 1_200_000
    assert second <= 60_000


def test_the_page_works_in_a_course_page(site, context):
    with closing(context.new_page()) as page:
        page.goto(f"http://127.0.0.1:{site.course_port}/")  # another site, to the browser
        frame = page.frame_locator("iframe")
        expect(frame.locator("input[type=text][data-key=n]")).to_have_value("50")
        frame.get_by_role("slider", name="True β₁").press("Home")
        expect(frame.locator("[data-readout=beta1]")).to_contain_text("-")


def test_it_serves_https_to_a_student_with_large_cookies(site):
    cookies = {"Cookie": "campus=" + "x" * 20_000}
    request = Request(f"https://localhost:{site.tls_port}/logisim/", headers=cookies)
    with urlopen(request, context=ssl.create_default_context(cafile=site.certificate)) as page:
        assert b"Logistic regression" in page.read()
