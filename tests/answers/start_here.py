WRONG = {
    "start.jump": {
        "copies the marble": [('holes[hole] = "_"', "pass")],
        "not a string": [('"".join(holes)', "holes")],
    }
}
RIGHT = {}
