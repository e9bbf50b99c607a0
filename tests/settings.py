"""The product's settings, in a home of the tests' own."""

import atexit
import os
import shutil
import tempfile

os.environ["LEGALSEARCH_HOME"] = tempfile.mkdtemp(prefix="legalsearch-tests-")
atexit.register(shutil.rmtree, os.environ["LEGALSEARCH_HOME"], ignore_errors=True)

from legalsearch.settings import *  # noqa: E402, F403
from legalsearch.settings import DATABASES, HOME  # noqa: E402

if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    # A file, so that a live server's threads share it as they do in production.
    DATABASES["default"]["TEST"] = {"NAME": HOME / "test.sqlite3"}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
