"""The main path in WebKit, the engine of every iPhone, and --lan between two network namespaces."""

import glob
import json
import os
import shlex
import shutil
import subprocess
import sys
import time
from contextlib import suppress

import pytest
from helpers import cannot_run
from selenium import webdriver
from selenium.common import NoSuchFrameException
from selenium.webdriver.support.wait import WebDriverWait


@pytest.fixture
def webkit(monkeypatch):
    programs = glob.glob("/usr/lib/*/webkit2gtk-*/MiniBrowser")
    if not (programs and shutil.which("WebKitWebDriver") and shutil.which("Xvfb")):
        cannot_run("the pages are not tried in WebKit: install webkit2gtk-driver and xvfb")
    with subprocess.Popen(["Xvfb", "-displayfd", "1", "-nolisten", "tcp"], stdout=subprocess.PIPE, text=True) as screen:
        try:
            monkeypatch.setenv("DISPLAY", f":{screen.stdout.readline().strip()}")
            options = webdriver.WebKitGTKOptions()
            options.binary_location = programs[0]
            options.add_argument("--automation")
            service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"), env=os.environ)
            with webdriver.WebKitGTK(options, service) as driver:
                driver.set_window_size(400, 800)
                driver.implicitly_wait(30)
                yield driver
        finally:
            screen.terminate()


def test_a_game_is_started_and_scored_in_webkit(yatzy, server, webkit):
    # WebKit fails a command that is under way when the page is left, as a click that leaves it may be.
    patiently = WebDriverWait(webkit, 30, ignored_exceptions=[NoSuchFrameException])

    def wait_for(selector):
        return webkit.find_element("css selector", selector)

    def text_of(selector):
        return wait_for(selector).get_attribute("textContent")

    def click(selector):
        wait_for(selector).click()

    def follow(selector, path):
        with suppress(NoSuchFrameException):
            click(selector)
        patiently.until(lambda _driver: webkit.current_url.endswith(path))

    webkit.get(server.link()["url"])
    follow(".organiser:not(.loading) a[href='/new']", "/new")
    wait_for(".organiser:not(.loading) #name").send_keys("Anna, Bo")
    follow("[data-starts]", "/games/1")

    # Anna taps her dice, and then a box.
    for face in "66655":
        click(f".scorer:not(.loading) #faces [data-face='{face}']")
    click(".offer[data-field=full_house][data-column='2']")
    wait_for(".players [data-seat='0'] .won")
    assert text_of(".owner b") == "Bo"
    assert yatzy.box(0, "full_house", 2) == 28

    # Bo taps a box, and picks its highest value.
    click("[data-field=fours][data-column='1']")
    time.sleep(0.4)  # Sooner, a tap in the same place counts as the second of a double one.
    click(".choices button:last-child")
    patiently.until(lambda _driver: "Saved. Bo, Fours" in text_of("#status"))
    assert yatzy.box(1, "fours") == 20


# The phone scores a turn with game 1's key, and then visits both games with no key.
PHONE = """
import httpx, json, sys
url = json.loads(sys.argv[1])["url"]
key = json.loads(sys.argv[2])["key"]
print("address:", url)
with httpx.Client(base_url=url, trust_env=False, headers={"Authorization": f"Bearer {key}"}) as client:
    answer = client.post("/api/games/1/entries", json={"text": "yatzy 66666", "version": 0, "request": "a"})
print("a turn:", answer.status_code)
print("the game being played:", httpx.get(f"{url}games/1", trust_env=False).status_code)
print("the private game:", httpx.get(f"{url}games/2", trust_env=False).status_code)
"""
# The laptop also has a virtual machine's network, whose address looks more like a home's.
ROOM = """
set -e
unshare --net sleep 120 & phone=$!
trap 'kill $phone $server' EXIT
until [ "$(readlink /proc/$phone/ns/net)" != "$(readlink /proc/self/ns/net)" ]; do sleep 0.05; done
ip link add wifi type veth peer name radio netns $phone
ip link add machine type veth peer name guest
ip address add 192.168.56.1/24 dev machine
ip address add 172.20.10.2/28 dev wifi
for name in lo wifi machine guest; do ip link set $name up; done
nsenter --target $phone --net sh -c 'ip address add 172.20.10.1/28 dev radio; ip link set radio up'
ip route add default via 172.20.10.1
mkfifo greeting
{serve} >greeting & server=$!
read -r line <greeting
nsenter --target $phone --net {phone} "$line" {key}
"""


IN_A_NETWORK_OF_ITS_OWN = ["unshare", "--map-root-user", "--net"]


def can_make_networks():
    if not all(shutil.which(tool) for tool in ("unshare", "nsenter", "ip")):
        return False
    trial = subprocess.run([*IN_A_NETWORK_OF_ITS_OWN, "ip", "link", "add", "type", "veth"], capture_output=True)
    return trial.returncode == 0


def test_a_phone_on_the_rooms_network_scores_and_sees_no_private_game(game):
    if not can_make_networks():
        cannot_run("--lan is not tried: it takes Linux, iproute2, and the right to make network namespaces")
    game("record Mormor=700 Ida=600")
    script = ROOM.format(
        serve=shlex.join(game.command("serve --lan --json")),
        phone=shlex.join([sys.executable, "-c", PHONE]),
        key=shlex.quote(json.dumps(game.json("link --game 1"))),
    )

    done = subprocess.run([*IN_A_NETWORK_OF_ITS_OWN, "sh", "-c", script], capture_output=True, text=True, timeout=100)

    assert done.stdout.splitlines() == [
        "address: http://172.20.10.2:8045/",
        "a turn: 200",
        "the game being played: 200",
        "the private game: 404",
    ], done.stderr
    assert game.box(0, "yatzy") == 50
