"""The page at `/`, for a GM who opens the service's address in a browser."""

from html import escape
from string import Template

POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:"

_PAGE = Template("""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<link rel="icon" href="data:,">
<title>Fight or Flight</title>
<style>
  body { font: 1rem/1.5 system-ui, sans-serif; max-width: 42rem; margin: 2.5rem auto; padding: 0 1rem; }
  h1, h2 { line-height: 1.2; margin: 1.8rem 0 0.5rem; }
  h2 { font-size: 1.2rem; }
  p { margin: 0.6rem 0; }
  code { background: #8882; border-radius: 4px; padding: 0.1rem 0.3rem; overflow-wrap: anywhere; }
  .copy { display: block; margin: 0.6rem 0; padding: 0.6rem; -webkit-user-select: all; user-select: all; }
</style>
<main>
<h1>Fight or Flight is running</h1>
<p>Version $version. Leave the service's window open while you play.</p>

<h2>1. Install the module</h2>
<p>If Foundry's own computer can reach the address below, go to its Add-on Modules, click
Install Module, and paste this as the Manifest URL:</p>
<code class="copy">$manifest</code>
<p>If it cannot, as with a hosted game, <a href="$download">download module.zip</a>, and upload that.</p>

<h2>2. Pair your world</h2>
<p>Open your world as the GM, and turn on Fight or Flight under Manage Modules.
Its set-up window opens. The service's address is:</p>
<code class="copy">$address</code>
<p>Enter the pairing code that the service printed in its own window.</p>
<p>For fresh codes, press Enter in that window. It prints one for a new world,
and one that adds a browser to each paired world.</p>
<p>If it has no window, run <code>python scripts/start.py pair</code> in the project's folder
(<code>fight-or-flight pair</code> if you installed it with pip).
Add <code>--world</code> to join a paired world.</p>
</main>
</html>
""")


def page(**texts: str) -> str:
    return _PAGE.substitute({name: escape(text) for name, text in texts.items()})
