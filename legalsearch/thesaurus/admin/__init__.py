from django.contrib import admin
from django.utils.translation import gettext_lazy as _

from legalsearch.thesaurus.admin import concepts, thesauri  # noqa: F401

admin.site.site_header = _("The librarian’s desk")
admin.site.site_title = "legalsearch"
admin.site.index_title = _("What would you like to do?")
