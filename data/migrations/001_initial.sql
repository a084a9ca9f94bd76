-- A table is a channel with its threads, whether or not it has a campaign. Its id is the channel's.
CREATE TABLE tables (
    id           INTEGER PRIMARY KEY,
    guild_id     INTEGER,           -- NULL in a DM
    absent_since REAL               -- when the bot was first found to have left the server
) STRICT;
CREATE INDEX tables_by_guild ON tables (guild_id);

-- Every channel of a campaign. The key stops two campaigns from claiming one.
CREATE TABLE channels (
    id       INTEGER PRIMARY KEY,
    table_id INTEGER NOT NULL
) STRICT;

-- The present state: one row for each value in bot/model/records.py.
CREATE TABLE records (
    table_id INTEGER NOT NULL,
    kind     TEXT NOT NULL,
    key      TEXT NOT NULL,
    body     TEXT NOT NULL,
    PRIMARY KEY (table_id, kind, key)
) STRICT, WITHOUT ROWID;
CREATE INDEX records_of_people ON records (key) WHERE kind = 'Person';

-- The history. `seq` counts secret events too, so it never leaves the store.
CREATE TABLE events (
    seq          INTEGER PRIMARY KEY,
    id           INTEGER NOT NULL UNIQUE,     -- the interaction's, so a repeated one cannot commit twice
    table_id     INTEGER NOT NULL,
    user_id      INTEGER NOT NULL,
    character_id INTEGER NOT NULL,
    channel_id   INTEGER NOT NULL,
    topic        TEXT NOT NULL,
    has_card     INTEGER NOT NULL,
    has_aside    INTEGER NOT NULL,
    room_id      INTEGER NOT NULL,            -- the channel or private thread whose readers saw it
    urgency      INTEGER NOT NULL,            -- of its note; 0 without one
    undoable     INTEGER NOT NULL,
    spends       TEXT,
    owed         INTEGER NOT NULL,            -- its card is the answer, which is not yet known to have arrived
    message_id   INTEGER NOT NULL DEFAULT 0,
    struck       INTEGER NOT NULL DEFAULT 0,
    faces        BLOB NOT NULL,               -- the dice that the table saw: a byte of sides, a byte of face
    body         TEXT NOT NULL
) STRICT;
CREATE INDEX events_by_table ON events (table_id);
CREATE INDEX events_in_inbox ON events (table_id) WHERE urgency > 1;
CREATE INDEX events_by_spends ON events (spends) WHERE spends IS NOT NULL;
CREATE INDEX events_owed ON events (id) WHERE owed;

-- Messages that the courier has yet to deliver. Rows that share a nonce are one message.
CREATE TABLE outbox (
    seq       INTEGER PRIMARY KEY AUTOINCREMENT,
    table_id  INTEGER NOT NULL,
    post      TEXT NOT NULL,
    recipient INTEGER NOT NULL,
    event_id  INTEGER NOT NULL,
    card      TEXT,
    nonce     TEXT
) STRICT;
CREATE INDEX outbox_by_recipient ON outbox (recipient);

CREATE TABLE dm_channels (
    user_id    INTEGER PRIMARY KEY,
    channel_id INTEGER NOT NULL
) STRICT;
