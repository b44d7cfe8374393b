"""The blog's model, written afresh three ways: petrie_peer.py plain|numba|inlined MEETINGS"""
import json
import random
import sys
import time

CHANCES = [1.0, 0.8, 0.6, 0.4, 0.2, 0.0, 0.0, 0.0, 0.0, 0.0] * 5
SIZES = [2, 2, 2, 3, 3, 4, 5, 6, 7, 8]
MEN, PEOPLE = 40, 50


def plain(meetings):
    heard = [0] * PEOPLE
    everyone = list(range(PEOPLE))
    for _ in range(meetings):
        room = random.sample(everyone, random.choice(SIZES))
        men = [person for person in room if person < MEN]
        women = [person for person in room if person >= MEN]
        speakers, listeners = (men, women) if len(men) >= len(women) else (women, men)
        remarks = sum(random.random() < CHANCES[person] for person in speakers)
        for person in listeners:
            heard[person] += remarks
    return heard


def compiled(inlined):
    import numba
    import numpy as np

    chances, sizes = np.array(CHANCES), np.array(SIZES)

    @numba.njit(inline="always")
    def draw(state):
        if not inlined:
            return state, np.random.random()
        # xorshift64*, whose state stays in a register
        state ^= state >> np.uint64(12)
        state ^= state << np.uint64(25)
        state ^= state >> np.uint64(27)
        return state, np.int64((state * np.uint64(2685821657736338717)) >> np.uint64(11)) * 2.0**-53

    @numba.njit
    def run(meetings):
        state = np.uint64(88172645463325252)
        heard, seats = np.zeros(PEOPLE, np.int64), np.arange(PEOPLE)
        for _ in range(meetings):
            state, luck = draw(state)
            size, men = sizes[int(luck * len(sizes))], 0
            for seat in range(size):
                state, luck = draw(state)
                other = seat + int(luck * (PEOPLE - seat))
                seats[seat], seats[other] = seats[other], seats[seat]
                men += seats[seat] < MEN
            if men == 0 or men == size:
                continue
            men_speak, remarks = 2 * men >= size, 0
            for seat in range(size):
                if (seats[seat] < MEN) == men_speak:
                    state, luck = draw(state)
                    remarks += luck < chances[seats[seat]]
            for seat in range(size):
                heard[seats[seat]] += remarks * ((seats[seat] < MEN) != men_speak)
        return heard

    return run


kind, meetings = sys.argv[1], int(sys.argv[2])
run = plain if kind == "plain" else compiled(kind == "inlined")
run(1000)
start = time.process_time()
heard = run(meetings)
rate = meetings / (time.process_time() - start)
print(json.dumps({"rate": rate, "heard": float(sum(heard[MEN:])) / (PEOPLE - MEN) / meetings}))
