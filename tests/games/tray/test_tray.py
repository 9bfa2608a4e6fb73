"""The dice tray, through the pins."""


def test_the_tray_is_logged_and_returns_to_the_table(start):
    box = start()
    box.run("hold ap; choose Dice tray; tap ap 4; tap bonus 3; hold penalty; choose Highest 3")
    box.run("hold bonus; choose -2; expect 4d6-2; dice 6 1 4 4; tap roll; expect [4]  12")
    assert (box.last_roll["game"], box.last_roll["total"]) == ("tray", 12)
    box.run("hold penalty; choose Lowest 1; dice 6 3 4 4; tap roll; expect [4]  1")
    box.run("hold ap; choose Back to; expect Ayla; hold ap; choose Dice tray; expect 4d6-2")
    start().run("expect Ayla")


def test_a_coin_lands_on_a_side(start):
    start().run("hold ap; choose Dice tray; tap ap 2; dice 2; tap roll; expect tails")
