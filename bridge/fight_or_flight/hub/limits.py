"""The service's limits and waits. `docs/reference/limits.md` lists them for users."""

MESSAGE_BYTES = 4 * 1024 * 1024  # a snapshot of the most creatures, all of them with skills
ANSWER_BYTES = 8 * 1024 * 1024  # a view of the most creatures, with the longest names
HELLO_BYTES = 4 * 1024
MESSAGES_PER_SECOND = 200  # a busy table sends about ten
BURST_SECONDS = 10  # a chat log full of cards asks for their panels all at once
UNPAIRED_SOCKETS = 64  # past this the oldest is closed, so that a flood cannot keep the GM out
TABS = 32  # of one world
COMBATS = 200  # of one world, held in memory
QUEUED_MESSAGES = 2_000  # for a reader that has stopped reading
QUEUED_BYTES = 32 * 1024 * 1024
LOG_PAGE = 20
# A retreat that is read may first have to be fetched, so a reminder and the tracker each read only a few.
REMINDED = 3
RETURNS = 5
NESTING = 200  # of a message; this is the JSON parser's own limit

# A history is copied in pages. A page ends at either bound, so that it fits in a message once compressed.
HISTORY_PAGE_RECORDS = 100
HISTORY_PAGE_BYTES = 2 * 1024 * 1024
HISTORY_UNPACKED_BYTES = 64 * 1024 * 1024
HISTORY_FETCH_COMBATS = 25  # at a time, so that a GM's browser never looks frozen

HELLO_SECONDS = 10
ACK_SECONDS = 20  # a frozen tab still answers pings, so only a missing acknowledgement shows it
HANDOVER_SECONDS = 3  # for a write that was under way when its tab's link dropped
HOST_SECONDS = 1  # after a save began; less than any other tab waits before it takes over
BEAT_SECONDS = 15
SILENCE_SECONDS = 50  # three beats
CODE_SECONDS = 60 * 60  # long enough to install the module and restart Foundry first
RETRY_SECONDS = 20  # before work that the database refused is tried again
LOCK_SECONDS = 2  # the wait for a database that another program has locked
