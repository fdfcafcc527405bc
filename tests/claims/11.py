# Below: In what order do the three replies arrive?
assert you.mailbox == [(3, 3), (6, 3), (4, 5)]

# Below: It is sent five messages
assert you.mailbox == [("yes", (2, 4)), ("yes", (3, 5)), ("no", (3, 5))]
assert not pawn.mailbox

# Above: The same request gets no, and then yes
assert shell.flush() == [("no", (2, 2)), ("yes", (8, 8))]

# Below: in 81 of these 100 runs
assert winners(race)["Ann and Ben"] == 81


# Above: Ben's question comes in the gap
def sent_to_the_keeper(seed):
    sends = [e for e in race(seed).run().events if e.kind == "send" and e.other == "keeper"]
    return [(e.who, e.text.split("'")[1]) for e in sends]


ann_asks, ann_takes, ben_asks = ("Ann", "free?"), ("Ann", "take"), ("Ben", "free?")
assert sent_to_the_keeper(3) == [ann_asks, ann_takes, ben_asks]
assert sent_to_the_keeper(9) == [ann_asks, ben_asks, ann_takes, ("Ben", "take")]
assert repr(draw_race(9)).count("free?") == 2

# Below: always exactly one winner
assert set(winners(refereed_race)) == {"Ann", "Ben"}
events = refereed_race(seed=11).run().events
arrivals = [e.who for e in events if e.kind == "send" and e.other == "referee"]
readings = [e.other for e in events if e.kind == "take" and e.who == "referee"]
assert arrivals == ["Ann", "Ben", "knight"]
assert readings == ["Ann", "knight", "Ben"]

# Below: neither will ever go on
assert shell.history().outcome == "deadlock"

# Below: How many replies do we get?
assert shell.mailbox == []
assert "referee waits for knight (which has crashed)" in shell.history().reason
assert len(referee.mailbox) == 1

# Below: we get both replies
assert shell.mailbox == ["no", "yes"]
assert [e.who for e in shell.history().events if e.kind == "crash"] == ["knight"]

# Above: It has 32 pieces
assert len(game.position.pieces) == 32

# Below: the pawn beside it still replies
assert not dragon.is_alive
shell.send(pawn, (shell, "location"))
assert shell.flush() == [(2, 2)]

# Below: on 9 by 10 points
assert max(xiangqi.BOARD) == (9, 10)

# Below: capture a black horse with a red cannon
opening = xiangqi.start()
assert [opening.pieces[square].letter for square in [(2, 3), (2, 10)]] == ["C", "h"]
assert any((move.here, move.there) == ((2, 3), (2, 10)) for move in opening.moves())
