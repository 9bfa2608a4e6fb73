"""Names to choose from on the box, for every game."""


def words(text: str) -> tuple[str, ...]:
    """A comma-separated list, which reads better in the source than a tuple of strings."""
    return tuple(" ".join(word.split()) for word in text.split(","))


CHARACTERS = words(
    """Ada, Bram, Cleo, Dax, Edda, Finch, Gita, Hob, Ines, Juno, Kofi, Lark, Mab, Nico, Oona, Pike,
    Quill, Rook, Sable, Tam, Ulla, Vesper, Wren, Xan, Yara, Zed"""
)
CREATURES = words(
    """Goblin, Bandit, Cultist, Dragon, Ghost, Guard, Ogre, Orc, Pirate, Rat, Robot, Skeleton,
    Soldier, Spider, Thug, Troll, Witch, Wolf, Zombie"""
)
