from itertools import product

import pytest

from bot.engine.rolls.visibility import Actor, Place, Reply, Route, Secrecy, Sees, Situation, decide

# secrecy, actor, route, flags: what the table sees, where, and the private reply
DECISIONS = """
    OPEN         PLAYER        DIRECT          -           PUBLIC   ANSWER     NOTHING
    OPEN         PLAYER        FROM_ELSEWHERE  -           PUBLIC   ANSWER     NOTHING
    OPEN         PLAYER        ON_CARD         -           PUBLIC   OVER_CARD  NOTHING
    OPEN         PLAYER        ON_CARD         gm_typed    MASKED   OVER_CARD  NOTHING
    OPEN         PLAYER        CALL            gm_typed    MASKED   CALL       NOTHING
    OPEN         GM_AS_PLAYER  DIRECT          -           PUBLIC   ANSWER     NOTHING
    OPEN         GM_AS_PLAYER  FROM_ELSEWHERE  -           PUBLIC   POST       NOTE
    OPEN         GM            DIRECT          gm_typed    MASKED   POST       NOTE
    OPEN         GM            CALL            gm_typed    MASKED   CALL       NOTHING
    OPEN         GM            DIRECT          npc         NOTHING  NOWHERE    NOTE
    OPEN         GM_ANSWERING  FROM_ELSEWHERE  -           PUBLIC   POST       NOTE
    OPEN         GM_ANSWERING  CALL            gm_typed    MASKED   CALL       NOTE
    BLIND        PLAYER        DIRECT          -           ATTEMPT  POST       RECEIPT
    BLIND        PLAYER        DIRECT          open_blind  PUBLIC   ANSWER     NOTHING
    BLIND        PLAYER        CALL            gm_typed    ATTEMPT  CALL       NOTHING
    BLIND        GM            DIRECT          gm_typed    ATTEMPT  POST       NOTE
    UNANNOUNCED  PLAYER        DIRECT          -           ATTEMPT  POST       RECEIPT
    UNANNOUNCED  GM            DIRECT          open_blind  NOTHING  NOWHERE    NOTE
    UNANNOUNCED  GM_AS_PLAYER  DIRECT          -           NOTHING  NOWHERE    NOTE
    UNANNOUNCED  GM            CALL            gm_typed    ATTEMPT  CALL       NOTHING
    SECRET       PLAYER        DIRECT          open_blind  ATTEMPT  POST       RECEIPT
    SECRET       PLAYER        CALL            gm_typed    ATTEMPT  CALL       NOTHING
    SECRET       GM            DIRECT          gm_typed    NOTHING  NOWHERE    NOTE
    SECRET       GM_ANSWERING  DIRECT          -           NOTHING  NOWHERE    NOTE
    TO_GM        PLAYER        DIRECT          -           NOTHING  NOWHERE    RESULT
    TO_GM_ALONE  PLAYER        DIRECT          open_blind  NOTHING  NOWHERE    RECEIPT
    TO_GM_ALONE  GM            DIRECT          npc         NOTHING  NOWHERE    NOTE
    TO_ROLLER    PLAYER        DIRECT          -           NOTHING  NOWHERE    RESULT
"""
EVERY = [Situation(*s) for s in product(Secrecy, Actor, Route, *[(False, True)] * 3)]


@pytest.mark.parametrize("row", DECISIONS.strip().splitlines(), ids=lambda row: "-".join(row.split()[:4]))
def test_decisions(row):
    secrecy, actor, route, flag, table, place, reply = row.split()
    flags = {} if flag == "-" else {flag: True}
    seen = decide(Situation(Secrecy[secrecy], Actor[actor], Route[route], **flags))
    assert seen == (Sees[table], Place[place], Reply[reply], secrecy != "TO_ROLLER")


def test_what_holds_in_every_situation():
    for situation in EVERY:
        seen = decide(situation)
        assert (seen.table is Sees.NOTHING) == (seen.place is Place.NOWHERE)
        if situation.npc:
            assert seen.table is Sees.NOTHING
        elif situation.actor is Actor.PLAYER:
            assert seen.reply is not Reply.NOTE
        if situation.gm_typed:
            assert seen.table is not Sees.PUBLIC
        if situation.secrecy not in (Secrecy.OPEN, Secrecy.BLIND, Secrecy.UNANNOUNCED):
            assert seen.hidden
        if seen.place is Place.ANSWER:  # which shows the command's options
            assert seen.table is Sees.PUBLIC
