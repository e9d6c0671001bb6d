"""The odds of a user's own strategy."""

import pytest
from blind_games import COMBINED, SLOTS, VALUES

from letterbase.query import InputError, KnowledgeBase, LimitError, Rules

SMALL = Rules("a-e", 3)


def even_spacing(board, draw):
    below = max((at for at, cell in enumerate(board) if "_" != cell < draw), default=-1)
    above = min((at for at, cell in enumerate(board) if "_" != cell > draw), default=len(board))
    low = ord(board[below]) + 1 if below >= 0 else ord("a")
    end = ord(board[above]) if above < len(board) else ord("z") + 1
    return below + 2 + (ord(draw) - low) * (above - below - 1) // (end - low)


@pytest.mark.thorough
def test_even_spacing_wins_the_published_count(kb):
    """The letter game has some 200,000 positions to ask about."""
    score = kb.blind.score(even_spacing)
    assert (score.wins, score.outcomes, len(score.mistakes)) == (1_905_608, 7_893_600, 20)
    worst = score.mistakes[0]
    odds = {row.slot: row.win_probability for row in kb.blind.rank("_____", "f")}
    assert (worst.board, worst.draw, worst.slot, worst.best_slots) == ("_____", "f", 1, [2])
    assert (worst.reach_probability, worst.loss) == pytest.approx((1 / 26, odds[2] - odds[1]))


@pytest.mark.parametrize("style", ["best", "even"])
def test_every_combination_agrees_with_plain_recursion(house, style):
    def plain(rules, asked):
        def strategy(board, draw, skips_left):
            asked.append((board, draw, skips_left))
            cells = tuple(None if cell == "_" else int(cell) - 1 for cell in board.split(","))
            moves = rules.moves(cells, int(draw) - 1, skips_left, style)
            assert any(moves) and rules.weight_left(cells, int(draw) - 1)
            played = rules._played(cells, int(draw) - 1, skips_left, style)
            return next(slot for slot in moves if moves[slot] == played)

        return strategy

    with KnowledgeBase(house) as kb:
        for name, rules in COMBINED.items():
            score = kb.blind.score(plain(rules, asked := []), name, limit=None)
            won, placed = result = rules.result((None,) * SLOTS, rules.skips, style)
            behind = rules.score(rules.result((None,) * SLOTS, rules.skips)) - rules.score(result)
            costs = [each.cost for each in score.mistakes]
            assert score.win_probability == pytest.approx(float(won), rel=1e-12), name
            assert score.expected_placed == (pytest.approx(float(placed)) if rules.goal == "placed" else None)
            assert score.wins == (score.outcomes and won * score.outcomes)
            assert (sum(costs), costs) == (pytest.approx(float(behind)), sorted(costs, reverse=True)), name
            assert len(set(asked)) == len(asked) > VALUES


def test_only_reached_positions_are_asked(kb):
    asked = []

    def best(board, draw):
        asked.append(board)
        return kb.blind.best(board, draw, SMALL).best_slot

    score = kb.blind.score(best, game=SMALL)
    assert (score.wins, score.mistakes) == (kb.blind.odds(game=SMALL).wins, [])
    assert ("a__" in asked, "_a_" in asked, "b__" in asked and "_b_" in asked) == (True, False, False)


def test_a_slot_out_of_order_loses(kb):
    middle = kb.blind.score(lambda board, _: 2 if board == "___" else board.index("_") + 1, SMALL, limit=None)
    assert middle.wins == 10 and "out of order" in middle.notes[0]
    lost = kb.blind.odds(game=SMALL).win_probability - middle.win_probability
    assert sum(each.cost for each in middle.mistakes) == pytest.approx(lost)


@pytest.mark.parametrize("slot", [0, 4, -1, None, "2", 1.5, True])
def test_an_illegal_slot_shows_the_position(kb, slot):
    with pytest.raises(InputError, match=r"the board '___' and the draw 'a'\. .* empty slot: 1, 2, 3\."):
        kb.blind.score(lambda board, draw: slot, SMALL)


def test_other_faults_of_a_strategy(kb):
    with pytest.raises(InputError, match="the board 'a__' and the draw 'b'"):
        kb.blind.score(lambda board, draw: 1, SMALL)
    with pytest.raises(InputError, match="with 0 skips left"):
        kb.blind.score(lambda board, draw: 0, Rules("a-e", 3, skips=1))
    with pytest.raises(ZeroDivisionError) as caught:
        kb.blind.score(lambda board, draw: 1 // 0, SMALL)
    assert "the board '___' and the draw 'a'" in caught.value.__notes__[0]
    with pytest.raises(InputError, match="A strategy is a function"):
        kb.blind.score("even", SMALL)


@pytest.mark.parametrize("game", ["twenty", "twenty-repeats", Rules("1-60", 5, goal="placed")])
def test_too_many_positions_are_refused(kb, game):
    with pytest.raises(LimitError, match="too many positions"):
        kb.blind.score(even_spacing, game)


def test_a_slot_that_is_given_as_text_is_said_to_be(kb):
    with pytest.raises(InputError, match="returned the text '1' for the board '_____'"):
        kb.blind.score(lambda board, draw: "1")
