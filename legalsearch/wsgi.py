import os

from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "legalsearch.settings")
application = get_wsgi_application()

from legalsearch.index import snapshot  # noqa: E402 (it needs the models)

snapshot.keep_serving()
