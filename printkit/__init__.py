"""A home-made Turing Machine box from one YAML layout, proven from the files that it wrote.

Bad input raises `InputError`. The names are listed in __init__.pyi, and each is imported when it is first used.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
