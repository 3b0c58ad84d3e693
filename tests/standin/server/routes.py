"""HTTP: status, login, the game page and static files.

Sources: src/foundry/auth.ts of laurigates/foundryvtt-mcp and of TepidSwitch/foundryvtt-mcp;
juvinious/sheet-delver docs/foundry-socket.md and its ADR 0019. A third client's `classifyJoinPost` and
`homeUrl` report the refusals, and that the join page logs a session out.
"""

import json
import mimetypes
from dataclasses import asdict
from pathlib import Path

from aiohttp import web

from .sanitise import ALLOWED
from .schema import COLLECTIONS, EMBEDDED, Refused, random_id
from .sockets import Sockets
from .state import State

PAGE = Path(__file__).parents[1] / "page"
NODE_MODULES = Path(__file__).parents[3] / "node_modules"
_VENDOR = {
    "handlebars": "handlebars/dist",
    "socket.io": "socket.io-client/dist",
    "signika": "@fontsource/signika",
    "fontawesome": "@fortawesome/fontawesome-free",
}
_ICON = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="-5 -5 10 10"><circle r="3" fill="#999"/></svg>'


def _html(text: str) -> web.Response:
    return web.Response(text=text, content_type="text/html")


class Routes:
    def __init__(self, state: State):
        self.state = state

    def application(self, sockets: Sockets) -> web.Application:
        state, prefix = self.state, self.state.prefix
        app = web.Application(middlewares=[self._record, self._host_login], client_max_size=10**8)
        sockets.io.attach(app, socketio_path=f"{prefix}/socket.io")
        app.add_routes(
            [
                web.get("/host-login", self._host_page),
                web.get(f"{prefix}/", self._root),
                web.get(f"{prefix}/api/status", self._status),
                web.get(f"{prefix}/join", self._join_page),
                web.post(f"{prefix}/join", self._join),
                web.get(f"{prefix}/no", self._no_world),
                web.get(f"{prefix}/game", self._game),
                web.post(f"{prefix}/upload", self._upload),
                web.get(prefix + "/{folder:icons|systems}/{path:.*}", self._icon),
                web.static(f"{prefix}/standin", PAGE),
                web.static(f"{prefix}/modules/{state.manifest['id']}", state.module),
            ]
        )
        # Login and sockets work without Node's packages; only the page needs them.
        for name, folder in _VENDOR.items():
            if (NODE_MODULES / folder).is_dir():
                app.router.add_static(f"{prefix}/vendor/{name}", NODE_MODULES / folder)
        app.router.add_get(prefix + "/{path:.*}", self._data_file)
        return app

    @web.middleware
    async def _record(self, request, handler):
        response = await handler(request)
        # The game page names its user in a cookie, which the page's workers send too.
        named = response.cookies.get("standinUser")
        user_id = named.value if named else request.cookies.get("standinUser")
        if isinstance(response, web.FileResponse):
            self.state.served[user_id].append((request.path, response._path))
        elif isinstance(response, web.Response):
            self.state.served[user_id].append((request.path, response.body or b""))
        return response

    async def _data_file(self, request):
        if (body := self.state.files.read(request.match_info["path"])) is None:
            raise web.HTTPNotFound
        kind = mimetypes.guess_type(request.path)[0]
        return web.Response(body=body, content_type=kind, headers={"Cache-Control": "no-cache"})

    async def _upload(self, request):
        state, form = self.state, await request.post()
        session = request.headers.get("Standin-Session") or request.cookies.get("session")
        if not (user := state.database.user(state.sessions.get(session))):
            raise web.HTTPUnauthorized
        name, body = form["upload"].filename, form["upload"].file.read()
        try:
            path = state.files.upload(user, form["source"], form["target"], name, body, state.switches)
        except Refused as error:
            return web.json_response({"error": str(error)})
        return web.json_response({"status": "success", "message": f"{name} saved to {path}", "path": path})

    @web.middleware
    async def _host_login(self, request, handler):
        """A host's own sign-in in front of everything (theripper93/fvtt-player-client issue 30)."""
        if self.state.host_login and request.path != "/host-login":
            raise web.HTTPFound("/host-login")
        return await handler(request)

    async def _host_page(self, _request):
        return _html("<!doctype html><title>Sign in</title><h1>Sign in to your hosting account</h1>")

    async def _no_world(self, _request):
        return _html(
            "<!doctype html><title>Foundry stand-in</title><h1>There is no active game session.</h1>"
        )

    async def _root(self, _request):
        raise web.HTTPFound(f"{self.state.prefix}/join")

    async def _icon(self, _request):
        """Foundry's art is not ours to ship, so every picture is one grey dot."""
        return web.Response(text=_ICON, content_type="image/svg+xml")

    async def _status(self, _request):
        state = self.state
        status = {"active": state.active}
        if state.switches.status_has_version:
            status["version"] = state.version
        if state.active:
            status |= {"world": state.world.id, "system": state.system["id"]}
        return web.json_response(status)

    async def _join_page(self, request):
        state = self.state
        if state.active:
            response = _html((PAGE / "join.html").read_text("utf-8"))
        else:
            response = web.Response(status=302, headers={"Location": f"{state.prefix}/no"})
        if (session := request.cookies.get("session")) not in state.sessions:
            session = random_id()
            response.set_cookie("session", session, path=state.prefix or "/")
        state.sessions[session] = None  # Asking for this page logs a session out.
        return response

    async def _join(self, request):
        state = self.state
        # Only a missing header is reported to fail. A foreign one must too, or the check would guard nothing.
        # Behind a proxy that adds TLS, the origin of Foundry's own page is the proxy's.
        own = request.url.with_scheme(request.headers.get("X-Forwarded-Proto", request.scheme)).origin()
        if state.generation >= 14 and request.headers.get("Origin") != str(own):
            raise web.HTTPBadRequest(text="The request could not be processed.")
        if not state.active:
            return await self._no_world(request)
        body, session = await request.json(), request.cookies.get("session")
        user = state.database.user(body.get(state.switches.join_user_key))
        if session not in state.sessions or body.get("action") != "join":
            raise web.HTTPUnauthorized
        if not user:
            raise web.HTTPUnauthorized(text="JOIN.ErrorUserDoesNotExist")
        if user["role"] == 0:
            raise web.HTTPUnauthorized(text="JOIN.ErrorBanned")
        if body.get("password", "") != state.world.passwords.get(user["name"], ""):
            raise web.HTTPUnauthorized(text="JOIN.ErrorInvalidPassword")
        state.sessions[session] = user["_id"]
        return web.json_response({"status": "success", "redirect": f"{state.prefix}/game"})

    async def _game(self, request):
        state = self.state
        session = request.cookies.get("session")
        if user := state.user_named(request.query.get("as")):
            session = random_id()
            state.sessions[session] = user["_id"]
        user = state.database.user(state.sessions.get(session))
        if not user or not state.active:
            raise web.HTTPFound(f"{state.prefix}/join")
        boot = {
            "session": session,
            "prefix": state.prefix,
            "generation": state.generation,
            "runId": state.run_id,
            "switches": asdict(state.switches),
            "diceSoNice": state.dice_so_nice,
            "clientSettings": state.world.client_settings.get(user["name"], {}),
            "fields": state.database.schema.fields,
            "embedded": EMBEDDED,
            "collections": COLLECTIONS,
            "allowedHTML": ALLOWED,
        }
        page = (PAGE / "game.html").read_text("utf-8")
        response = _html(page.replace("BOOT", json.dumps(boot).replace("<", "\\u003c")))
        response.set_cookie("standinUser", user["_id"])
        return response
