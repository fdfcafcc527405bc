# Below: So far it has had 618 issues
assert len(mag) == 618
assert set(mag["own"]) >= {0, 1, 2}
assert round((mag["year"].max() - mag["year"].min()) / mag["vol"].max()) == 1

# Above: you need seven issues
assert list(need(volume(mag, 41))["issue"]) == [401, 402, 403, 405, 406, 410, 411]
assert len(few) == 8
assert 0 < len(few[few["value"] > 500]) < 8
assert 0 < len(few[few["year"] == 1929]) < 8

# Above: that row has gone
assert 0 not in wanted.index
assert 411 in list(wanted["issue"])
assert 411 not in wanted["issue"]

# Above: You own five issues of volume 41
assert volume(mag, 41)["own"].sum() == 7
assert set(volume(mag, 41)["price"]) == {0.95}
assert repr(7 * 0.95) == "6.6499999999999995"

# Above: You paid 6.65
assert (cost(volume(mag, 41)), worth(volume(mag, 41))) == (6.65, 35.5)

# Above: two copies of issues 400 and 409
top = sort_down(volume(mag, 41), "own").head(3)
assert list(zip(top["issue"], top["own"])) == [(400, 2), (409, 2), (404, 1)]

# Above: the cost and the worth are 0
assert cost(need(mag)) == worth(need(mag)) == 0
assert list(before(mag, 1950).head(5)["issue"]) == [1, 2, 3, 4, 5]
assert need(before(mag, 1950).head(5)).empty

# Below: Still seven
assert len(need(volume(mag, 41))) == 7
assert len(need(volume(buy(mag, 401), 41))) == 6

# Above: has no gaps left
assert need(volume(bought, 41)).empty
assert mg.edit(mag, 401, own=1).equals(buy(mag, 401))

# Above: each reach the right branch
assert unchanged.equals(mag)

# Below: Let us buy issue 401
assert (len(mag), len(newer)) == (618, 619)
assert 401 in set(need(mag)["issue"]) - set(need(newer)["issue"])

# Below: your five most valuable issues
top = sort_down(mag, "value").head(5)
assert list(top["issue"]) == [1, 2, 3, 4, 5]
assert top["own"].all()
assert set(mg.listing(top).index) == {"GAZ"}

# Above: The early volumes cost very little
assert cost(volume(mag, 1)) < 1 < 1000 < worth(volume(mag, 1))
assert worth(volume(mag, 2)) > 100
assert cost(volume(mag, 58)) == worth(volume(mag, 58))

# Above: It gives 4.32
owned = volume(mag, 41).query("own > 0")
assert round(mg.gain(owned.assign(own=1)) / 100, 2) == 4.32
assert list(owned["own"]).count(2) == 2

# Below: Issue 406 is in the list
assert (406 in wanted["issue"], wanted["issue"][405]) == (False, 406)
assert sorted(volume(mag, 41)["own"])[-6:] == [0, 1, 1, 1, 2, 2]
