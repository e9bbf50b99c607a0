#!/usr/bin/env python
from legalsearch.cli import main

if __name__ == "__main__":
    main()
