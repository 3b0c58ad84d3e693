"""What no public source confirms about Foundry. Each default is the likelier reading."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True, kw_only=True)
class Switches:
    #: A module message goes to its `recipients` alone. Off: to every other socket.
    recipients_honoured: bool = True
    #: The key that POST /join reads. "userId" is reported for 14.367.
    join_user_key: Literal["userid", "userId"] = "userid"
    #: /api/status names the version.
    status_has_version: bool = True
    #: Before login, the `session` event carries null instead of `{sessionId, userId: null}`.
    null_session_payload: bool = False
    #: What creating with `keepId` does when the id is taken.
    repeated_id: Literal["fail", "overwrite"] = "fail"
    #: The server applies the HTML allow-list to chat.
    chat_sanitised: bool = True
    #: `[[…]]` and `@UUID[…]` in chat are expanded at render.
    chat_enriched: bool = True
    #: A message whose content has markup does not draw its rolls. Off: they follow the content.
    markup_replaces_rolls: bool = True
    #: The chat log has the light theme, in dark mode too. Off, as dnd5e 6 allows: the dark theme.
    chat_always_light: bool = True
    #: Core defines --color-border, --color-form-label and --color-form-hint.
    form_colours_defined: bool = True
    #: A player may advance the combat during their own combatant's turn.
    players_end_turns: bool = True
    #: The turn stays with its combatant when others join or leave. Off: the index stays.
    turn_follows_combatant: bool = True
    #: Editing an unlinked token's actor also fires `updateActorDelta`.
    actor_delta_hook: bool = False
    #: `Combatant#isDefeated` is true under the `dead` status too.
    dead_is_defeated: bool = True
    #: The prepared `Combatant#group` is the document. Off: its id.
    group_is_document: bool = True
    #: A token that has chosen no `movementAction` reads "walk". Off: null.
    default_movement_action: bool = True
    #: Changes with no priority apply in the order of their modes, so multiply precedes add.
    changes_ordered_by_mode: bool = True
    #: v14's shim for an effect's `changes` works. The types list it; its numeric modes go in v16.
    legacy_changes_on_v14: bool = True
    #: `clone({effects: [...]})` replaces the collection. Off: entries are merged in by id.
    clone_replaces_embedded: bool = True
    #: getFlag and setFlag throw for a scope that is not core, the world, the system or an active module.
    flag_scope_checked: bool = True
    #: Renders of one window run one at a time.
    renders_queue: bool = True
    #: A redrawn part keeps what was typed into it.
    unsaved_input_restored: bool = False
    #: Dice So Nice offers `waitFor3DAnimationByMessageID`.
    dice_so_nice_waits: bool = True
    #: A GM can change a message's author. Off: the field is ignored.
    author_changeable: bool = True
    #: A chat notification is drawn in `#chat-notifications`. Off: in an element of another name.
    notices_named: bool = True
    #: `RollTable#roll` leaves out the results that are marked as drawn.
    drawn_results_skipped: bool = True
    #: The card of `activity.use` keeps the flags that the caller gave it.
    use_keeps_flags: bool = True
    #: Updating or deleting in a pack first fetches documents that are not cached. Off: it throws.
    pack_writes_fetch: bool = True
    #: A private folder cannot be listed below Assistant. Off, as in a server administrator's browser: it can.
    privacy_honoured: bool = True
    #: The host refuses every upload and every new folder.
    uploads_refused: bool = False
    #: New files and folders are stored under lower-case names.
    names_lower_cased: bool = False
    #: The world runs on The Forge, whose file picker writes to each user's own Assets Library.
    on_the_forge: bool = False
