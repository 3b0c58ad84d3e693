"""House rules that could stop the Python in a GM's tab."""

from playwright.sync_api import expect

from tests.standin import GM

# A file that holds "crash!" stands for any that would end the worker.
CRASH = """
  window.sent = 0;
  const post = Worker.prototype.postMessage;
  Worker.prototype.postMessage = function (text) {
    if (!String(text).includes(btoa("crash!"))) return post.call(this, text);
    window.sent++;
    this.dispatchEvent(new ErrorEvent("error", {message: "stack overflow"}));
  };
"""


def test_a_deep_file_is_refused_and_one_that_stops_python_is_not_sent_again(start):
    gm = start().sit(GM, sabotage=CRASH)
    gm.wait_until_linked()
    page = gm.open_menu("House rules", "rules")
    expect(page.locator(".fof-samples")).to_be_visible()

    def upload(content):
        file = {"name": "rules.json", "mimeType": "application/json", "buffer": content}
        page.locator("[type=file]").set_input_files(file)

    upload(b"[" * 5000 + b"]" * 5000)
    expect(page.get_by_role("alert")).to_contain_text("nested past the limit of 10 levels")
    gm.evaluate(
        "game.settings.set('fight-or-flight', 'rules', {share: JSON.parse('['.repeat(99) + ']'.repeat(99))})"
    )
    expect(page).to_contain_text("share holds the wrong kind of value")

    upload(b"crash!")
    expect(gm.page.locator("#notifications")).to_contain_text("It was not sent again")
    gm.wait_until_linked()
    expect(page.locator(".fof-samples")).to_be_visible()
    assert gm.evaluate("sent") == 1
