#!/usr/bin/env python
from gmtools.cli import main

if __name__ == "__main__":
    main()
