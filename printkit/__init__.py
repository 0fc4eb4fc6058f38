"""Everything that the commands do is a typed function of `printkit`. Its other modules are internal.

    import printkit

    result = printkit.build("letter", "api-kit", settings={"cutter.kerf": "0.15mm", "punch.sets": 1})
    assert result.report.lookups == 11_875

    (puzzle,) = printkit.new_puzzles(level="hard", seed=7, reveal=True)
    assert printkit.check_guess(puzzle.code, puzzle.id)

    try:
        printkit.build(settings=["cutter.kerf=4mm"])
    except printkit.InputError as error:
        for problem in error.problems:
            print(problem.place, problem.message, problem.remedy)

A `kit` is a folder, a zip, a key or a booklet's line. A `deck`, and the `layout` of the criteria and puzzle functions,
may also be a mapping in the deck format. printkit calls your `progress` with the stage, the steps done and the steps in
all, and your `warn` with each `Problem` that stops nothing.

Bad input raises `InputError`. A build that fails its proof raises `ProofError`, and leaves the folder as it was.

The PDF libraries aren't thread-safe, so run builds side by side in processes, and not in threads. On Linux, a program
with one thread forks workers while it builds and proves. No script needs a `__main__` guard, on any system.
"""

import lazy_loader

# The names are listed in __init__.pyi, and each is imported when it is first used.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
