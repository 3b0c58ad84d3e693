"""The screens keep out of their users' way."""

from playwright.sync_api import expect

from .table import click


def test_hovering_lights_a_token_and_a_refused_field_holds_the_roll(table):
    gm = table.gm
    gm.retreat()
    gm.creature("Tor").hover()
    assert gm.evaluate("canvas.tokens.placeables.filter(token => token.hover).map(token => token.name)") == [
        "Tor"
    ]

    gm.fill(gm.unfold("Tor").get_by_label("Speed (ft)"), "99999999")
    expect(gm.window.locator(".fof-refusal")).to_contain_text(
        "Speed (ft) must be a number from 0 to 1,000,000."
    )
    expect(gm.window.get_by_role("button", name="Roll", exact=True)).to_have_attribute(
        "aria-disabled", "true"
    )
    click(gm.window, "Discard what I typed")

    drawer = gm.add("Party")
    gm.fill(drawer.get_by_role("textbox", name="Reason for it"), "Fog")
    gm.fill(drawer.get_by_role("textbox", name="Adjustment"), "5")
    gm.expect_modifier("adjustment", 5)
    click(drawer, "Reset: Adjustment")
    expect(drawer.get_by_role("textbox", name="Reason for it")).to_have_value("")

    gm.roll(10, 9)
    gm.panel.get_by_text("Full breakdown").click()
    click(gm.panel, "Apply the cost")
    expect(gm.card).to_contain_text("hit dice")
    expect(gm.panel.locator(".fof-full")).to_have_attribute("open", "")


def test_a_prompt_leaves_the_keyboard_where_it_is_and_makes_way_for_token_controls(table):
    gm, one = table.gm, table.one
    chat = one.page.get_by_placeholder("Enter message")
    chat.press_sequentially("Run")
    click(gm.retreat(), "Ask the players")
    expect(one.prompt("Mira")).to_be_visible()
    expect(chat).to_be_focused()

    covered = one.prompts.bounding_box()
    one.evaluate(
        """({x, y}) => {
            const hud = Object.assign(document.createElement("div"), {id: "token-hud"});
            hud.style = `position: fixed; left: ${x}px; top: ${y}px; width: 100px; height: 100px`;
            document.body.append(hud);
            Hooks.callAll("renderTokenHUD");
        }""",
        covered,
    )
    one.page.wait_for_function(
        """() => {
            const box = id => document.getElementById(id).getBoundingClientRect();
            const [a, b] = [box("token-hud"), box("fof-prompts")];
            return a.right <= b.left || b.right <= a.left || a.bottom <= b.top || b.bottom <= a.top;
        }"""
    )


def test_a_card_that_foundry_has_replaced_is_not_kept_in_memory(table):
    gm = table.gm
    gm.retreat()
    gm.roll(18, 2)
    expect(gm.panel).to_contain_text("Undo")
    gm.evaluate("""async () => {
        const panel = () => document.querySelector("#chat .fof-panel");
        const painted = () => new Promise(done => requestAnimationFrame(() => setTimeout(done)));
        for (let update = 0; update < 4; update++) {
            const old = new WeakRef(panel());
            window.replaced ??= old;
            await game.messages.contents[0].update({"flags.world.update": update});
            do await painted(); while (!panel() || panel() === old.deref());
            await painted();
        }
    }""")
    for _ in range(3):  # a DOM node can outlive one collection
        gm.page.request_gc()
    assert gm.evaluate("replaced.deref() === undefined")
