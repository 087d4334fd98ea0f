"""What to say about each known mistake. The words describe behavior, since that is all we saw."""

from collections.abc import Iterable

from gridlib.exercises.exercise import Function, Mistake

ADVICE = {
    "stack_for_queue": "Your search follows the newest cell, as a stack does, so it reaches cells "
    "by long ways round. Add at one end and take from the other: append() and popleft().",
    "marks_too_late": "Your answers are right, but exponentially slow: the queue fills with copies "
    "of the same cells. Mark a cell when it joins the queue, not when it leaves.",
    "never_marks": "Your search goes back to cells that it has already seen, so the work explodes "
    "and the queue never empties. Keep a set of cells seen, and queue only new ones.",
    "tries_every_route": "Your answers are right, but exponentially slow, as if every route were "
    "tried. Keep one record of cells seen for the whole search: only the first arrival matters.",
    "counts_cells": "You count cells, not steps. The start is at distance 0, and each new cell is "
    "one more than the cell that it was reached from.",
    "x_y_swapped": "x and y have changed places somewhere. A cell is (x, y): x counts across, up "
    "to the width, and y counts down. Only a list of rows is indexed [y][x].",
    "bounds_off_by_one": "Your edge is one cell out. Inside means 0 <= x < width and "
    "0 <= y < height.",
    "no_bounds": "Your search walks off the map. Test all four edges: 0 <= x < width and "
    "0 <= y < height.",
    "off_the_map": "You include cells beyond the edge. Inside means 0 <= x < width and "
    "0 <= y < height.",
    "only_right_and_down": "You move only right and down. Some routes must go up or left too.",
    "missing_direction": "One of the four moves is never made. Check your list: right, down, "
    "left and up.",
    "stops_at_once": "Your search gets no farther than the start. Is a `return` indented into the "
    "loop, or do new cells never join the queue?",
    "exit_never_reached": "You always name the first byte, as if even an empty grid had no route. "
    "Is your exit (size - 1, size - 1), and can your search stand on it?",
    "blizzards_in_gates": "A blizzard can hit your walker in a gate. Gates are always safe: look "
    "blizzards up only for interior cells.",
    "wrapped_clock": "You return the time modulo the period. Wrap the time in what you remember, "
    "but return the true count of minutes.",
    "diagonals": "You allow diagonal moves. A step changes x or y, never both.",
    "start_on_wall": "Your search sets out even when the start is a wall. Test the start first.",
    "goal_on_wall": "You accept the goal even when it is a wall. Test for a wall first.",
    "start_is_goal": "When the start is the goal, the answer is 0 steps. Test a cell when it "
    "leaves the queue, and the start gets tested too.",
    "no_route_not_none": "Your search is right, but no route must be reported as None. A number "
    "or False could be taken for an answer.",
    "never_gives_up": "You are right whenever there is a route, but never stop when there is none. "
    "End when nothing new turns up. In a valley, remember states by time % period.",
    "one_byte_late": "You name the byte after the right one. The first n bytes are cells[:n], and "
    "the last of them is cells[n - 1]. Is a count being used as an index?",
    "one_byte_early": "You name the byte before the right one. Do you test one byte too many, or "
    "take the last count that still has a route for the first that has none?",
    "index_for_byte": "You return the byte's place in the list. Return the byte itself, (x, y).",
    "last_byte_untried": "You miss the blocker when it is the very last byte. Counts go up to and "
    "including len(cells).",
    "assumes_a_cut": "You name a byte although the route is never cut. Test all the bytes first, "
    "and return None if a route remains.",
    "wrong_size": "Your grid is not size × size. Coordinates run from 0 to size - 1, and the exit "
    "is (size - 1, size - 1): the real puzzle's exit (70, 70) means a size of 71.",
    "negative_coordinates": "You let x or y go below 0. The formula has a value there, but the "
    "building ends at 0.",
    "zero_left_out": "You leave out row 0 or column 0. They are part of the maze: use >= 0.",
    "cropped_maze": "Your maze has a far edge. It has none: ask the formula about any cell.",
    "limit_excluded": "You stop one step short. Cells exactly `limit` steps away count too.",
    "limit_exceeded": "You go one step too far. Cells at the limit count; their neighbors do not.",
    "start_not_counted": "You leave out the start. It is 0 steps away, so it counts.",
    "walls_inverted": "You have walls and open cells the wrong way round. A wall has an odd count.",
    "position_only": "You never return to a cell, as if `seen` held positions alone. The same cell "
    "at another minute is another state: remember (cell, time).",
    "no_waiting": "You never wait. Staying put is a fifth move.",
    "no_waiting_at_entrance": "You never wait in the entrance. It lies outside the interior, so a "
    "bounds test can shut it out, but it is always safe.",
    "wraps_through_wall": "Your blizzards wrap round the whole map, wall included. They wrap "
    "within the interior, which is 2 narrower and 2 shorter.",
    "directions_reversed": "Your blizzards blow backwards. A > that is at x now began at x - time.",
    "walks_outside": "Your walker leaves by the entrance and goes round the outside. Nothing "
    "beyond the map is open.",
    "minute_before": "You judge a move against the minute in which it starts. Walker and blizzards "
    "move together, so test the new cell at time + 1.",
    "gates_in_corners": "You assume that the gates are in the corners. Look for the gap in the "
    "top row and in the bottom row.",
}


def mistakes(**attempts: Iterable[Function]) -> list[Mistake]:
    return [Mistake(name, ADVICE[name], list(group)) for name, group in attempts.items()]
