"""Foundry's socket.io events.

Sources: laurigates/foundryvtt-mcp src/foundry/{auth,client,types}.ts; juvinious/sheet-delver
docs/foundry-socket.md; for the module socket, farling42/foundryvtt-socketlib src/socketlib.js.
"""

from copy import deepcopy
from http.cookies import SimpleCookie
from urllib.parse import parse_qs

import socketio

from .schema import Refused
from .state import BUILDS, State


class Sockets:
    def __init__(self, state: State):
        self.state = state
        # Handlers run in arrival order, and `session` must follow the connect packet.
        self.io = socketio.AsyncServer(
            async_mode="aiohttp",
            async_handlers=False,
            always_connect=True,
            transports=["websocket"],
            max_http_buffer_size=10**8,
        )
        #: Socket id to user id, for sockets that came with a session.
        self.users: dict[str, str | None] = {}
        self.io.on("connect", self._connect)
        self.io.on("disconnect", self._disconnect)
        self.io.on("getJoinData", self._join_data)
        self.io.on("world", self._world)
        self.io.on("modifyDocument", self._modify)
        self.io.on("manageCompendium", self._manage_pack)
        self.io.on("manageFiles", self._manage_files)
        self.io.on("*", self._relay)

    async def _send(self, sid, event, *arguments):
        self.state.sent[self.users.get(sid)].append((event, deepcopy(list(arguments))))
        await self.io.emit(event, arguments, to=sid)

    async def _broadcast(self, sender, event, *arguments, only=None):
        for sid, user_id in list(self.users.items()):
            if user_id and sid != sender and (only is None or user_id in only):
                await self._send(sid, event, *arguments)

    def _answer(self, sid, event, payload):
        payload = deepcopy(payload)
        self.state.sent[self.users.get(sid)].append((event, [payload]))
        return payload

    def _session_of(self, environ):
        """v13 reads the query and v14 the cookie, so a client has to send both."""
        if self.state.generation < 14:
            return parse_qs(environ.get("QUERY_STRING", "")).get("session", [None])[0]
        cookie = SimpleCookie(environ.get("HTTP_COOKIE", "")).get("session")
        return cookie and cookie.value

    async def _connect(self, sid, environ, auth=None):
        # Only the stand-in's page names its session outright, so that one browser can hold several users.
        session = (auth or {}).get("standinSession") or self._session_of(environ)
        if session not in self.state.sessions:
            await self._send(sid, "session", None)
            return
        user_id = self.state.sessions[session]
        arrived = user_id and user_id not in self.users.values()
        self.users[sid] = user_id
        silent = not user_id and self.state.switches.null_session_payload
        await self._send(sid, "session", None if silent else {"sessionId": session, "userId": user_id})
        if arrived:
            await self._broadcast(sid, "userActivity", user_id, {"active": True})

    async def _disconnect(self, sid, _reason=None):
        user_id = self.users.pop(sid, None)
        if user_id and user_id not in self.users.values():
            await self._broadcast(sid, "userActivity", user_id, {"active": False})

    async def _join_data(self, sid, *_):
        if sid not in self.users or not self.state.active:
            return self.io.not_handled  # No acknowledgement ever comes.
        users = [{"_id": u["_id"], "name": u["name"]} for u in self.state.database.documents["users"]]
        return self._answer(sid, "getJoinData", {"users": users})

    async def _world(self, sid, *_):
        state = self.state
        if not self.users.get(sid):
            return self.io.not_handled
        payload = {
            "userId": self.users[sid],
            "release": {"generation": state.generation, "build": BUILDS[state.generation]},
            "world": {"id": state.world.id, "title": state.world.title, "system": state.system["id"]},
            "system": state.system,
            "modules": [state.manifest | {"active": state.module_enabled}],
            "activeUsers": sorted(set(filter(None, self.users.values()))),
            "packs": [pack.at_login() for pack in state.database.packs.values()],
        }
        return self._answer(sid, "world", payload | state.database.documents)

    async def _modify(self, sid, request):
        if not (user := self.state.database.user(self.users.get(sid))):
            return self.io.not_handled
        kind, action, operation = request.get("type"), request.get("action"), request.get("operation", {})
        options = {k: v for k, v in operation.items() if k not in ("data", "updates", "ids")}
        response = {"type": kind, "action": action, "operation": options, "userId": user["_id"]}
        try:
            result = deepcopy(self.state.database.modify(user, kind, action, operation))
        except (Refused, KeyError, TypeError) as error:
            return self._answer(sid, "modifyDocument", response | {"error": {"message": str(error)}})
        response |= {"broadcast": action != "get", "result": result}
        if response["broadcast"]:
            await self._broadcast(sid, "modifyDocument", response)
        return self._answer(sid, "modifyDocument", response)

    async def _manage_pack(self, sid, request):
        state = self.state
        if not (user := state.database.user(self.users.get(sid))):
            return self.io.not_handled
        response = {"request": request, "userId": user["_id"]}
        try:
            result = state.database.manage_pack(user, state.world.id, request["action"], request["data"])
        except (Refused, KeyError) as error:
            return self._answer(sid, "manageCompendium", response | {"error": {"message": str(error)}})
        await self._broadcast(sid, "manageCompendium", response | {"result": result})
        return self._answer(sid, "manageCompendium", response | {"result": result})

    async def _manage_files(self, sid, request, options=None):
        state = self.state
        if not (user := state.database.user(self.users.get(sid))):
            return self.io.not_handled
        try:
            result = state.files.manage(user, request, options or {}, state.switches)
        except Refused as error:
            result = {"error": str(error)}
        return self._answer(sid, "manageFiles", result)

    async def _relay(self, event, sid, data=None, options=None, *_):
        state = self.state
        opened = state.module_enabled and state.manifest.get("socket")
        if opened and event == f"module.{state.manifest['id']}" and self.users.get(sid):
            only = (options or {}).get("recipients") if state.switches.recipients_honoured else None
            await self._broadcast(sid, event, data, self.users[sid], only=only)
