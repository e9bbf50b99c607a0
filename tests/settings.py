"""The product's settings, in a home of the tests' own.

LEGALSEARCH_TEST_DATABASE_URL names a PostgreSQL server to run on, and
LEGALSEARCH_TEST_OPENSEARCH_URL an OpenSearch for the tests that need one.
"""

import atexit
import os
import shutil
import tempfile

# Whatever library this shell is set up for, neither the tests nor their commands may reach it.
for _name in list(os.environ):
    if _name.startswith(("LEGALSEARCH_", "DATABASE_URL")) and "_TEST_" not in _name:
        del os.environ[_name]
os.environ["LEGALSEARCH_HOME"] = tempfile.mkdtemp(prefix="legalsearch-tests-")
atexit.register(shutil.rmtree, os.environ["LEGALSEARCH_HOME"], ignore_errors=True)
os.environ["DATABASE_URL"] = os.environ.get("LEGALSEARCH_TEST_DATABASE_URL", "")

from legalsearch.settings import *  # noqa: E402, F403
from legalsearch.settings import DATABASES, HOME  # noqa: E402

del os.environ["DATABASE_URL"]
if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    # A file, so that a live server's threads share it as they do in production.
    DATABASES["default"]["TEST"] = {"NAME": HOME / "test.sqlite3"}
else:
    # A live server's threads end without closing theirs, and an open database cannot be dropped.
    DATABASES["default"]["CONN_MAX_AGE"] = 0
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
