-- Format 2. An event can concern several characters, and keeps what format 1 found by searching its text.
-- Old events gain no facts: their dice stay as words.

-- A game is a channel with its threads, whether or not it has a campaign. Its id is the channel's.
ALTER TABLE tables RENAME TO games;
DROP INDEX tables_by_guild;
CREATE INDEX games_by_guild ON games (guild_id);
ALTER TABLE channels RENAME COLUMN table_id TO game_id;
ALTER TABLE records RENAME COLUMN table_id TO game_id;
ALTER TABLE outbox RENAME COLUMN table_id TO game_id;

CREATE TEMP TABLE renamed (old TEXT PRIMARY KEY, new TEXT);
INSERT INTO renamed VALUES ('Standing', 'PreRolls'), ('Effort', 'Progress'), ('Response', 'CallResult');
UPDATE records SET kind = new FROM renamed WHERE kind = old;

ALTER TABLE events RENAME TO old_events;

-- The history. `seq` counts secret events too, so it never leaves the store.
CREATE TABLE events (
    seq         INTEGER PRIMARY KEY,
    id          INTEGER NOT NULL UNIQUE,     -- one in each turn has the interaction's, so none commits twice
    game_id     INTEGER NOT NULL,
    user_id     INTEGER NOT NULL,
    characters  TEXT NOT NULL,               -- a JSON list of ids
    channel_id  INTEGER NOT NULL,
    topic       TEXT NOT NULL,
    in_campaign INTEGER NOT NULL,            -- what came before is not the GM's to read, undo or delete
    has_card    INTEGER NOT NULL,
    has_aside   INTEGER NOT NULL,
    room_id     INTEGER NOT NULL,            -- the channel or private thread whose readers saw it
    urgency     INTEGER NOT NULL,            -- of its note; 0 without one
    undoable    INTEGER NOT NULL,
    spends      TEXT,
    owed        INTEGER NOT NULL,            -- its answer is not yet known to have arrived: 1 a card, 2 private
    message_id  INTEGER NOT NULL DEFAULT 0,
    struck      INTEGER NOT NULL DEFAULT 0,
    faces       BLOB NOT NULL,               -- the dice that the table saw: a byte of sides, a byte of face
    relies_on   TEXT,                        -- a JSON list, for the table `reliances`
    body        TEXT NOT NULL
) STRICT;

INSERT INTO events
SELECT
    e.seq, e.id, e.table_id, e.user_id,
    iif(e.character_id, json_array(e.character_id), '[]'),
    e.channel_id,
    CASE
        WHEN e.body ->> '$.note.text' GLOB '[*][*]Undone:[*][*]*' AND e.body ->> 'quotes' THEN 'undo'
        WHEN 'Character' IN (SELECT value ->> 'kind' FROM json_each(e.body, '$.changes')) THEN 'sheet'
        WHEN e.body -> 'tickets' IS NOT NULL AND NOT (e.has_card OR e.has_aside OR e.urgency) THEN 'prompt'
        ELSE e.topic
    END,
    coalesce(abs(e.id) >= campaign.body ->> 'founded', 0),
    e.has_card, e.has_aside, e.room_id, e.urgency, e.undoable, e.spends, e.owed, e.message_id, e.struck,
    e.faces, NULL, e.body
FROM old_events e
LEFT JOIN records campaign ON campaign.game_id = e.table_id AND campaign.kind = 'Campaign';
DROP TABLE old_events;

UPDATE events SET body = json_set(
    json_remove(body, '$.character', '$.discloses'),
    '$.characters', json(characters),
    '$.topic', topic,
    '$.room', room_id,
    '$.by_gm', json(iif(body ->> 'discloses' OR user_id IN (
        SELECT gm.value FROM records campaign, json_each(campaign.body, '$.gms') gm
        WHERE campaign.game_id = events.game_id AND campaign.kind = 'Campaign' AND in_campaign
    ), 'true', 'false'))
);

UPDATE events SET body = json_set(
    body,
    '$.changes', json((
        SELECT json_group_array(json_set(value, '$.kind', coalesce(new, value ->> 'kind')))
        FROM json_each(body, '$.changes') LEFT JOIN renamed ON old = value ->> 'kind'
    ))
), relies_on = (
    SELECT json_group_array(what) FROM (
        SELECT coalesce(new, value ->> 'kind') || ':' || (value ->> 'key') AS what
        FROM json_each(body, '$.changes') LEFT JOIN renamed ON old = value ->> 'kind'
        WHERE value ->> 'kind' != 'Seat'
        UNION
        SELECT CAST(part.atom AS TEXT)
        FROM json_each(body, '$.changes') change, json_tree(change.value ->> 'new') part
        WHERE part.type = 'integer' AND part.atom
            AND (part.key IN ('character', 'lock', 'call') OR part.path = '$.characters')
    )
)
WHERE body -> 'changes' IS NOT NULL;

UPDATE events SET body = json_set(
    json_remove(body, '$.note.lock', '$.note.reprieve'),
    '$.note.repeats_card', json(iif(instr(body ->> '$.note.text', body ->> '$.card.text'), 'true', 'false')),
    '$.note.ruled', json(CASE
        WHEN body ->> '$.note.lock' THEN json_object('type', 'Pick', 'lock', body ->> '$.note.lock')
        WHEN body ->> '$.note.reprieve' IS NOT NULL
            THEN json_set(json_remove(body -> '$.tickets[0].request', '$.round'), '$.type', 'Poison')
        ELSE 'null'
    END)
)
WHERE urgency;

CREATE INDEX events_by_game ON events (game_id);
CREATE INDEX events_in_inbox ON events (game_id) WHERE urgency > 1;
CREATE INDEX events_to_undo ON events (game_id, characters) WHERE undoable AND in_campaign AND NOT struck;
CREATE INDEX events_of_erasure ON events (game_id) WHERE topic = 'erasure';
CREATE INDEX events_by_spends ON events (spends) WHERE spends IS NOT NULL;
CREATE INDEX events_owed ON events (id) WHERE owed;

-- What each action changed or used, so that undo finds any that build on an earlier one without a search.
CREATE TABLE reliances (
    game_id INTEGER NOT NULL,
    what    TEXT NOT NULL,
    seq     INTEGER NOT NULL,
    PRIMARY KEY (game_id, what, seq)
) STRICT, WITHOUT ROWID;
INSERT INTO reliances SELECT game_id, value, seq FROM events, json_each(relies_on);
CREATE TRIGGER reliances_come_with_their_event AFTER INSERT ON events WHEN new.relies_on IS NOT NULL
BEGIN
    INSERT INTO reliances SELECT new.game_id, value, new.seq FROM json_each(new.relies_on);
END;
CREATE TRIGGER reliances_go_with_their_event AFTER DELETE ON events WHEN old.relies_on IS NOT NULL
BEGIN
    DELETE FROM reliances
    WHERE game_id = old.game_id AND what IN (SELECT value FROM json_each(old.relies_on)) AND seq = old.seq;
END;

-- The DM that holds each note, and the post that a card shares with others, so that they can be drawn again.
CREATE TABLE message_parts (
    event_id   INTEGER NOT NULL,
    recipient  INTEGER NOT NULL,
    message_id INTEGER NOT NULL,
    PRIMARY KEY (event_id, recipient)
) STRICT, WITHOUT ROWID;
CREATE INDEX message_parts_by_message ON message_parts (message_id);
CREATE TRIGGER message_parts_go_with_their_event AFTER DELETE ON events
BEGIN
    DELETE FROM message_parts WHERE event_id = old.id;
END;

-- Deletions that are committed, and whose events are yet to be swept from the disk.
CREATE TABLE erasures (
    id            INTEGER PRIMARY KEY,
    game_id       INTEGER NOT NULL,
    last_seq      INTEGER NOT NULL,
    campaign_only INTEGER NOT NULL,
    user_id       INTEGER,           -- NULL for everyone's events
    characters    TEXT NOT NULL      -- that user's, as a JSON list of ids
) STRICT;

-- The card that last showed each lock, so that it is kept true from now on.
INSERT INTO records
SELECT lock.game_id, 'LockCards', lock.key, json_object('lock', lock.body ->> 'id', 'cards', json_array(
    json_object('event', e.id, 'channel', e.channel_id, 'room', e.room_id, 'action', 'go:' || e.id || ':0')
))
FROM records lock JOIN events e ON e.id = lock.body ->> 'shown'
WHERE lock.kind = 'Lock' AND e.body ->> '$.tickets[0].holder' = 'each';

-- The campaign's channels in which each person has played.
CREATE TEMP TABLE played AS
SELECT DISTINCT e.game_id, CAST(e.user_id AS TEXT) AS person, e.room_id
FROM events e JOIN channels c ON c.id = e.room_id AND c.game_id = e.game_id;
UPDATE records SET body = json_set(body, '$.channels', json(seen.channels))
FROM (SELECT game_id, person, json_group_array(room_id) AS channels FROM played GROUP BY 1, 2) seen
WHERE kind = 'Person' AND records.game_id = seen.game_id AND key = seen.person;

DROP TABLE renamed;
DROP TABLE played
